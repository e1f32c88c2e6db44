"""The answer to a claim about a senator's record, as `--json` prints it."""

from typing import Literal

from receipts_core.frozen import Frozen
from receipts_core.record.senate.acts import Member
from receipts_core.record.senate.models import Position
from receipts_core.trace.result import Result
from receipts_core.vote_claims.claim import Fields, Kind
from receipts_core.vote_claims.evidence import Exhibit, Standing

Finding = Literal["accurate", "needs_context", "inaccurate", "cannot_tell"]
Reason = Literal["provision", "procedure", "non_binding", "switch", "both_ways", "repeats", "record_dates", "other"]
EarlyStop = Literal[
    "not_a_claim", "no_senator", "unknown_senator", "ambiguous_senator", "house", "outside_record", "unclear"
]

FINDINGS: dict[Finding, str] = {
    "accurate": "Accurate",
    "needs_context": "Needs context",
    "inaccurate": "Inaccurate",
    "cannot_tell": "Cannot tell",
}


class VoteCast(Frozen):
    id: str
    position: Position | None
    """As in the record. None if the senator was not in office."""


class Total(Frozen):
    """A figure of the answer, with the roll calls behind it."""

    label: str
    rollcalls: tuple[str, ...]


class Margin(Frozen):
    rollcall: str
    yeas: int
    nays: int
    needed: int
    """The Yeas that it took to carry."""
    switches: int
    """How many on the winning side would have had to change sides to undo the result, or to tie it."""
    tie_breaker: str | None = None


class Answer(Frozen):
    """What the rule for one kind of claim concludes. `decide` makes a full result of it."""

    finding: Finding
    headline: str
    context: tuple[str, ...] = ()
    reasons: tuple[Reason, ...] = ()
    """Why a claim that is literally true needs context."""
    rollcalls: tuple[VoteCast, ...] = ()
    counted: float | int | None = None
    totals: tuple[Total, ...] = ()
    margin: Margin | None = None


class VoteClaimResult(Result):
    finding: Finding | None = None
    """None only if the run failed."""
    claim_kind: Kind | None = None
    senator: Member | None = None
    understood: Fields = Fields()
    rollcalls: tuple[VoteCast, ...] = ()
    """The roll calls that the finding rests on."""
    counted: float | int | None = None
    """The true figure, in the claim's own unit."""
    reasons: tuple[Reason, ...] = ()
    context: tuple[str, ...] = ()
    coverage: str = ""
    totals: tuple[Total, ...] = ()
    margin: Margin | None = None
    standings: tuple[Standing, ...] = ()
    texts: tuple[Exhibit, ...] = ()
    """The texts that were counted, the most telling first, and then those that were only close."""
    senators: tuple[str, ...] = ()
    """Whom an unknown or ambiguous name could mean."""

    @property
    def outcome(self) -> str:
        return FINDINGS[self.finding] if self.finding else "No answer"

    @property
    def awaits_review(self) -> bool:
        return self.finding == "inaccurate"
