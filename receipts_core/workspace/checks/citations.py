"""Citations mode, with the catalogues that the user has asked for."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from receipts_core.briefing.citations import tuning, wording
from receipts_core.briefing.citations.library import Library, read_library
from receipts_core.briefing.citations.pipeline import Catalogue, check_references
from receipts_core.briefing.citations.reference_list import read_references
from receipts_core.briefing.documents import Document, read_document
from receipts_core.bundled import FIXTURES
from receipts_core.disk.files import read_text, real_path
from receipts_core.errors import InputError
from receipts_core.text.phrases import counted, series
from receipts_core.trace.events import RunStarted
from receipts_core.trace.stamp import Stamp
from receipts_core.trace.tracer import Events, Tracer, new_run_id
from receipts_core.workspace.workspace import Workspace

SAMPLE_LIST = FIXTURES / "citations" / "references.txt"
SAMPLE_LIBRARY = FIXTURES / "citations" / "library.bib"

NOTHING_TO_COMPARE = "Give a library file to compare the references with, or ask for them to be looked up online."
NETWORK_FORBIDDEN = "The network is switched off in Settings; allow it there, or compare with a library file."
# Bibliography formats, read as plain text. Any other file is opened as a document.
_EXPORTS = (".bib", ".bibtex", ".ris", ".json")


def check_citations(
    workspace: Workspace, listed: Document, library_file: Path | None = None, *, online: bool = False
) -> Events:
    """Start a check of a reference list. Only with `online` are entries that the library lacks looked up."""
    if not (library_file or online):
        raise InputError(NOTHING_TO_COMPARE)
    if online and workspace.settings.network_forbidden:
        raise InputError(NETWORK_FORBIDDEN)
    if library_file and listed.origin and real_path(Path(listed.origin)) == real_path(library_file):
        raise InputError("A list cannot be its own library: every entry would match itself.")
    hide = workspace.keys.hide
    references = read_references(hide(listed.text), listed.name)
    library = _open_library(library_file, hide) if library_file else None
    consulted = ([hide(library_file.name)] if library_file else []) + ["Crossref", "OpenAlex"] * online
    opening = RunStarted(
        run_id=new_run_id(),
        desk="briefing",
        kind="citations",
        question=f"Are the references real and rightly cited? ({counted(len(references), 'reference')})",
        subject=hide(listed.name),
        inputs={"fingerprint": listed.fingerprint, "online": online},
        record=hide(series(consulted)),
        sample=library_file == SAMPLE_LIBRARY,
        stamp=Stamp.of(tuning.RULES_VERSION, "offline", record=library.fingerprint if library else ""),
    )
    return workspace.runs.keep(check_references(opening, references, partial(_catalogues, workspace, library, online)))


def check_sample(workspace: Workspace) -> Events:
    return check_citations(workspace, read_document(SAMPLE_LIST), SAMPLE_LIBRARY)


def _open_library(path: Path, hide: Callable[[str], str]) -> Library:
    exported = path.suffix.lower() in _EXPORTS
    text = read_text(path, tuning.LIBRARY_LIMIT) if exported else read_document(path).text
    return read_library(hide(text), hide(path.name))


@asynccontextmanager
async def _catalogues(
    workspace: Workspace, library: Library | None, online: bool, tracer: Tracer
) -> AsyncIterator[Sequence[Catalogue]]:
    own = [library] if library else []
    if library:
        tracer.note(wording.library_size(len(library.works), [entry.text for entry in library.unread]))
    if not online:
        yield own
        return
    from receipts_core.providers.catalogues.crossref import Crossref
    from receipts_core.providers.catalogues.openalex import OpenAlex
    from receipts_core.providers.network import new_async_client

    mailto = workspace.keys.variable("CROSSREF_MAILTO") or workspace.settings.crossref_mailto
    async with new_async_client() as client:
        yield [*own, Crossref(client, mailto), OpenAlex(client, workspace.keys.get("OPENALEX_API_KEY") or "")]
