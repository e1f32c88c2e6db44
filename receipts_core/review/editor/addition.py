"""An editor's addition is saved as a short run under the revision that they were looking at.

So it is chained, signed, backed up, sent in a receipt and merged like any other run.
"""

import datetime as dt
from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from pydantic import AwareDatetime, Field

from receipts_core.frozen import Frozen
from receipts_core.text.user_input import LONGEST_PERSON_NAME
from receipts_core.trace.chain import Step, Trace, link
from receipts_core.trace.events import Event, RunFinished
from receipts_core.trace.signature import Signer
from receipts_core.trace.tracer import new_run_id

# A stranger's receipt could give a year that no calendar can show.
_EARLIEST, _LATEST = (dt.datetime(year, 1, 1, tzinfo=dt.UTC) for year in (2000, 2200))


class Addition(Frozen):
    KIND: ClassVar[str]
    """The `kind` of its run."""

    run_id: str = Field(default_factory=new_run_id)
    revision_id: str
    """The revision of the check that the editor had in front of them."""
    editor: str = Field(min_length=1, max_length=LONGEST_PERSON_NAME)
    at: AwareDatetime = Field(default_factory=lambda: dt.datetime.now(dt.UTC), gt=_EARLIEST, lt=_LATEST)

    @property
    @abstractmethod
    def outcome(self) -> str:
        """What was added, in a few words."""

    @property
    def day(self) -> dt.date:
        """The date of the addition, in this computer's time zone."""
        return self.at.astimezone().date()

    def as_run(self, parent: Trace, signer: Signer, kept: Sequence[Event] = ()) -> Trace:
        opening = parent.opening.model_copy(
            update={**parent.as_parent(), "run_id": self.run_id, "kind": self.KIND, "reader": self.editor, "inputs": {}}
        )
        steps: list[Step] = []
        for event in (opening, *kept, self.as_event()):
            steps.append(link(event, steps[-1] if steps else None, signer))
        return Trace(steps)

    def as_event(self) -> RunFinished:
        headline = f"{self.outcome} ({self.editor})"
        return RunFinished(
            state=self.KIND, outcome=self.outcome, headline=headline, result=self.model_dump(mode="json")
        )
