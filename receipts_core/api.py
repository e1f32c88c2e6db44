"""The public Python interface. Every other module is internal, and may change between releases.

Each check is saved to History, and returns what the command of the same name prints with `--json`.
"""

import asyncio
import datetime as dt
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Self

from receipts_core.briefing.documents import read_document
from receipts_core.disk.files import real_path
from receipts_core.disk.home import Home
from receipts_core.errors import InputError, ReceiptsError
from receipts_core.review.receipt import read_receipt
from receipts_core.trace.events import Json
from receipts_core.trace.tracer import Events, final
from receipts_core.workspace.checks.briefings import check_briefing, check_claim
from receipts_core.workspace.checks.logs import check_log, read_log
from receipts_core.workspace.checks.promises import check_promise
from receipts_core.workspace.checks.vote_claims import check_vote_claim
from receipts_core.workspace.records import import_record
from receipts_core.workspace.saved.reviews import export_run
from receipts_core.workspace.saved.verification import verify_runs
from receipts_core.workspace.workspace import Workspace

__all__ = ["InputError", "Receipts", "ReceiptsError"]

File = str | Path


class Receipts:
    """Runs checks and saves them in one home folder. With `offline`, no hosted model or service is called."""

    def __init__(self, home: File | None = None, *, offline: bool = False) -> None:
        self._workspace = Workspace(Home(real_path(Path(home).expanduser())) if home else None)
        self._offline = offline

    def promise(
        self, text: str, senator: str = "", date: dt.date | str | None = None, said_at: str | None = None
    ) -> Json:
        """Check a promise.

        `senator` may be left out if the text names one: "Did Hawley keep his promise on Medicaid?".
        """
        return _result(check_promise(self._workspace, text, senator, date, said_at, offline=self._offline))

    def vote_claim(
        self,
        text: str = "",
        senator: str | None = None,
        date: dt.date | str | None = None,
        said_at: str | None = None,
        *,
        speaker: str | None = None,
        **fields: str,
    ) -> Json:
        """Check a claim about a senator's votes.

        `fields` (kind, way, subject, figure, period, group, role) override what is parsed from the text.
        """
        events = check_vote_claim(
            self._workspace, text, senator, date, said_at, speaker=speaker, fields=fields, offline=self._offline
        )
        return _result(events)

    def claim(self, text: str, sources: File | Iterable[File] = ()) -> Json:
        return _result(check_claim(self._workspace, text, _paths(sources), offline=self._offline))

    def briefing(self, report: File, sources: File | Iterable[File] = ()) -> Json:
        document = read_document(Path(report))
        return _result(check_briefing(self._workspace, document, _paths(sources), offline=self._offline))

    def log(self, file: File, question: str) -> Json:
        path = Path(file)
        return _result(check_log(self._workspace, read_log(path), path.name, question, offline=self._offline))

    def import_record(self, path: File) -> None:
        """Load a record pack or a folder of official files."""
        import_record(self._workspace, Path(path))

    def export(self, run_id: str, to: File, *, appendix: bool = False) -> None:
        """Export a saved run. The file's extension sets the format, as for `receipts export`."""
        export_run(self._workspace, run_id, Path(to), appendix=appendix)

    def verify(self, file: File) -> Json:
        return verify_runs(self._workspace, read_receipt(Path(file))).as_json()

    def close(self) -> None:
        self._workspace.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()


def _paths(files: File | Iterable[File]) -> list[Path]:
    return [Path(files)] if isinstance(files, File) else list(map(Path, files))


def _result(events: Events) -> Json:
    # On a thread of its own, since a notebook's thread already has an event loop.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, final(events)).result().result
