"""Rating a check, and keeping outside evidence with it."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from receipts_core.disk.files import read_bytes
from receipts_core.disk.outputs import Written, write_output
from receipts_core.errors import InputError
from receipts_core.review.editor import outside, rating
from receipts_core.review.editor.addition import Addition
from receipts_core.review.editor.outside import OutsideEvidence
from receipts_core.review.editor.rating import Draft, Rating
from receipts_core.review.editor.saved_additions import outside_evidence
from receipts_core.review.export.page import web_address
from receipts_core.review.export.story import chosen_evidence
from receipts_core.review.report import Report
from receipts_core.store.additions import remove_addition
from receipts_core.text.user_input import optional_text, person_name, required_text
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import Event
from receipts_core.workspace.saved.desks import desk_for
from receipts_core.workspace.saved.reviews import page_of, revisable_trace
from receipts_core.workspace.saved.signatures import signer_for
from receipts_core.workspace.workspace import Workspace

A = TypeVar("A", bound=Addition)

_WHY_NAMED = "this is published as yours"


def rate(
    workspace: Workspace,
    run_id: str,
    editor: str,
    value: str,
    *,
    headline: str = "",
    summary: str = "",
    evidence: Sequence[str] | None = None,
    draft: Draft | None = None,
) -> Rating:
    """Add to the history of ratings. `evidence` lists the acts and outside evidence that the story is to tell."""
    trace, report = _open_to_editing(workspace, run_id)
    value = next((known for known in rating.MEANINGS if known.lower() == " ".join(value.lower().split())), value)
    if refusal := rating.rating_refusal(value, report.narrative):
        raise InputError(refusal)
    acts = report.narrative.acts if report.narrative else ()
    known = [each.ref for each in acts] + [each.ref for each in outside_evidence(workspace.database, run_id)]
    if unknown := [ref for ref in evidence or () if ref not in known]:
        raise InputError(f"“{unknown[0][:60]}” is not in this check's evidence, which is: {', '.join(known)}.")
    hide = workspace.keys.hide
    given = Rating(
        revision_id=trace.opening.run_id,
        editor=person_name(hide(editor), _WHY_NAMED),
        value=value,
        headline=" ".join(optional_text("headline", hide(headline), rating.LONGEST_HEADLINE).split()),
        summary=optional_text("summary", hide(summary), rating.LONGEST_SUMMARY),
        evidence=None if evidence is None else tuple(dict.fromkeys(evidence)),
        counterargument=report.counterargument if value in rating.ACCUSATIONS else None,
        by_model=bool(report.narrative and report.narrative.counterargument_by_model),
        draft=draft and Draft(counterargument=hide(draft.counterargument), reply=hide(draft.reply)),
    )
    return _keep(workspace, given, trace)


def chosen_refs(workspace: Workspace, run_id: str) -> list[str] | None:
    """The refs of the evidence in the current story, for the next rating to keep. None if no editor has chosen."""
    page = page_of(workspace, run_id)
    if not (page.report.narrative and page.edit and page.edit.evidence is not None):
        return None
    return [each.ref for each in chosen_evidence(page.report.narrative, page.outside, page.edit)]


def attach(
    workspace: Workspace,
    run_id: str,
    editor: str,
    title: str,
    *,
    url: str = "",
    quote: str = "",
    file: Path | None = None,
    is_reply: bool = False,
) -> OutsideEvidence:
    """Keep a link, a quotation or a file with a check."""
    trace, _ = _open_to_editing(workspace, run_id)
    hide = workspace.keys.hide
    link = optional_text("link", hide(url), outside.LONGEST_LINK)
    link = f"https://{link}" if link.lower().startswith("www.") else link
    quote = optional_text("quotation", hide(quote), outside.LONGEST_QUOTATION)
    if link and not web_address(link):
        raise InputError("A link must begin with https:// or http://, and have no spaces.")
    if not (link or quote or file):
        raise InputError("Give a link, a quotation or a file.")
    content = read_bytes(file, outside.LARGEST_FILE) if file else None
    if file and not content:
        raise InputError(f"{file.name} is empty.")
    evidence = OutsideEvidence(
        revision_id=trace.opening.run_id,
        editor=person_name(hide(editor), _WHY_NAMED),
        title=" ".join(required_text("name of the source", hide(title), outside.LONGEST_TITLE).split()),
        url=link or None,
        quote=quote,
        file_name=required_text("file's name", file.name, outside.LONGEST_TITLE) if file else None,
        fingerprint=outside.fingerprint_of(content, quote, link),
        is_reply=is_reply,
    )
    return _keep(workspace, evidence, trace, [outside.kept_file(evidence, content)] if content else [])


def detach(workspace: Workspace, evidence_id: str) -> None:
    """Delete outside evidence for good, so that a file attached by mistake is in no later receipt."""
    remove_addition(workspace.database, evidence_id, OutsideEvidence.KIND)


def save_file(workspace: Workspace, evidence_id: str, path: Path) -> Written:
    trace = workspace.runs.trace(evidence_id)
    try:
        content = outside.file_in(trace)
    except (ValueError, LookupError, TypeError) as error:
        raise InputError("This file is damaged; verify the check to see more.") from error
    if content is None:
        raise InputError("This evidence has no file.")
    return write_output(workspace.home, path, lambda to: to.write_bytes(content))


def _open_to_editing(workspace: Workspace, run_id: str) -> tuple[Trace, Report]:
    trace = revisable_trace(workspace, run_id)
    return trace, desk_for(trace.opening).report(trace)


def _keep(workspace: Workspace, added: A, parent: Trace, kept: Sequence[Event] = ()) -> A:
    workspace.runs.add([added.as_run(parent, signer_for(workspace, added.editor), kept)], "here")
    workspace.remember_reviewer(added.editor)
    return added
