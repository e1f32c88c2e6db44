"""The briefing desk, with the reader and the web search that the user's keys and settings allow."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from pydantic import BaseModel

from receipts_core.briefing import pipeline, tuning
from receipts_core.briefing.documents import Document, pasted, read_document
from receipts_core.briefing.readers.hosted import ModelReader
from receipts_core.briefing.readers.local_model import LocalModel
from receipts_core.briefing.readers.offline import OfflineReader
from receipts_core.briefing.readers.roles import Reader, WebSearch
from receipts_core.briefing.similarity import EmbeddedSimilarity
from receipts_core.briefing.sources import Skipped, gather
from receipts_core.bundled import FIXTURES
from receipts_core.config.keys import Keys
from receipts_core.disk.files import fingerprint, real_path
from receipts_core.errors import InputError
from receipts_core.providers import linkup
from receipts_core.providers.local_models import reader_files, search_files
from receipts_core.trace.events import Json, RunStarted
from receipts_core.trace.stamp import Stamp
from receipts_core.trace.tracer import Events, new_run_id
from receipts_core.workspace.readers.hosted_models import allowed, model_for, spend
from receipts_core.workspace.workspace import Workspace

SAMPLE_REPORT = FIXTURES / "briefing" / "report.md"
SAMPLE_SOURCES = FIXTURES / "briefing" / "sources"
SAMPLE_CLAIM = "Brackenfold Dairy bought Quillmere for $85 million in May 2025."

NO_SOURCES = "Give at least one source to check against, or set LINKUP_API_KEY to search the web."

Sources = Sequence[Path | Document]

# Loading takes seconds, so the rows of a batch and the checks of a window share one of each.
_local_model = lru_cache(maxsize=1)(LocalModel)
_similarity = lru_cache(maxsize=1)(EmbeddedSimilarity)


def check_briefing(
    workspace: Workspace,
    report: Document,
    sources: Sources,
    *,
    offline: bool = False,
    web: bool = True,
    fresh: bool = False,
) -> Events:
    """Start a check of a report against its sources.

    `offline` uses no hosted model or web search, whatever keys are set. `web=False` stops only the search. `fresh`
    ignores cached model replies.
    """
    if not report.text.strip():
        raise InputError("The report is empty.")
    if len(report.text) > tuning.LONGEST_REPORT:
        raise InputError(f"{report.name} has more than {tuning.LONGEST_REPORT:,} characters; check it in parts.")
    return _start(workspace, "check", f"Do the sources bear out {report.name}?", report, sources, offline, web, fresh)


def check_claim(
    workspace: Workspace, text: str, sources: Sources, *, offline: bool = False, web: bool = True, fresh: bool = False
) -> Events:
    if not any(map(str.isalnum, text)):
        raise InputError("Type the claim to check.")
    if len(text) > tuning.LONGEST_CLAIM:
        raise InputError(f"A claim can have up to {tuning.LONGEST_CLAIM:,} characters; check this as a briefing.")
    claim = pasted(text, "the claim")
    return _start(workspace, "claim", " ".join(claim.text.split()), claim, sources, offline, web, fresh)


def check_sample(workspace: Workspace) -> Events:
    return check_briefing(workspace, read_document(SAMPLE_REPORT), [SAMPLE_SOURCES], offline=True)


class _RowSource(BaseModel):
    title: str | None = None
    text: str


class _Row(BaseModel):
    text: str
    sources: list[_RowSource] = []


def batch_row(workspace: Workspace, fields: Json) -> Events:
    row = _Row.model_validate(fields)
    sources = [pasted(source.text, source.title or f"Source {n}") for n, source in enumerate(row.sources, start=1)]
    # A row that brings its own sources is asking about those alone.
    return check_claim(workspace, row.text, sources, web=not sources)


def web_search(workspace: Workspace) -> WebSearch | None:
    """A web search function, or None if there is no key or the network may not be used."""
    keys = workspace.keys
    key, address = keys.get("LINKUP_API_KEY"), linkup.address_in(keys)
    if not key or keys.switch("DEMO_MODE") or not allowed(workspace.settings, address):
        return None
    client = linkup.Linkup(key, address, tuning.WEB_SECONDS, spend(workspace).charge)

    async def search(query: str) -> list[Document]:
        pages = await client.search(query, tuning.WEB_RESULTS)
        return [_without_keys(keys, pasted(page.text, page.title or page.url, page.url)) for page in pages]

    return search


def _without_keys(keys: Keys, document: Document) -> Document:
    """Remove API keys before the document is read, so that quote offsets match. Its fingerprint is unchanged."""
    hide = keys.hide
    return replace(document, name=hide(document.name), text=hide(document.text), origin=hide(document.origin))


def _start(
    workspace: Workspace,
    kind: str,
    question: str,
    report: Document,
    sources: Sources,
    offline: bool,
    web: bool,
    fresh: bool,
) -> Events:
    sample = list(sources) == [SAMPLE_SOURCES]
    # The invented company is not on the web, and a real one of the same name must not be taken for it.
    search = web_search(workspace) if web and not offline and not sample else None
    keys = workspace.keys
    report, hide = _without_keys(keys, report), keys.hide
    opened = [
        _without_keys(keys, found)
        if isinstance(found, Document)
        else Skipped(title=hide(found.title), reason=hide(found.reason))
        for found in gather(sources)
    ]
    readable = [source for source in opened if isinstance(source, Document)]
    if not readable and not search:
        unread = [f"{source.title}: {source.reason}" for source in opened if isinstance(source, Skipped)]
        raise InputError(f"None of the sources can be read. {unread[0]}" if unread else NO_SOURCES)
    model = model_for(workspace, "read", offline=offline, fresh=fresh)
    home = workspace.home
    local_model = _local_model(home.reader) if reader_files.is_installed(home.reader) else None
    similarity = _similarity(home.search_model) if search_files.is_installed(home.search_model) else None
    reader: Reader = ModelReader(model) if model else OfflineReader(local_model, similarity)
    names = [hide(source.name) for source in sources] + ["the web"] * bool(search)
    paths = [source for source in sources if isinstance(source, Path)]
    opening = RunStarted(
        run_id=new_run_id(),
        desk="briefing",
        kind=kind,
        question=hide(question),
        subject="" if kind == "claim" else report.name,
        inputs={"report": report.origin, "sources": [hide(str(real_path(path))) for path in paths]},
        record=", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else ""),
        reader=reader.name,
        sample=sample,
        stamp=Stamp.of(
            tuning.RULES_VERSION, reader, record=fingerprint(" ".join(each.fingerprint for each in readable))
        ),
    )
    return workspace.runs.keep(pipeline.check(opening, report, opened, reader, search, similarity))
