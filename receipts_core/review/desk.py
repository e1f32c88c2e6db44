"""What a desk supplies so that its runs can be verified, exported and corrected.

Each function is given a whole run that ended with an answer, and reads nothing but that run. The run may come from
a stranger's file: a `ValueError` (pydantic's too), `LookupError` or `StopIteration` is reported as a failed check.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field

from receipts_core.errors import InputError, ReceiptsError
from receipts_core.frozen import Frozen
from receipts_core.review.report import Report
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import Json, RunStarted
from receipts_core.trace.result import Result
from receipts_core.trace.tracer import Events

if TYPE_CHECKING:
    from receipts_core.record.database import Record
    from receipts_core.record.lookup.run_comparison import Difference

# What a desk's code raises on stored data that it did not write.
UNUSABLE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, StopIteration, ReceiptsError)

NEEDS_REASON = "Give your reason: it is kept with the revision."
NEEDS_QUOTE = "Select the words in the source that show this."

Check = Literal["chain", "quote", "verdict", "record", "signature", "unconfirmed", "wording"]
"""The kinds of discrepancy. "unconfirmed" (the record lacks it) and "wording" do not fail verification."""


class Discrepancy(Frozen):
    """One problem that verification found in a run."""

    step: int
    """The step's number, as `Trace.numbered` gives it."""
    check: Check
    text: str
    words: str = Field(default="", exclude=True)
    """Words that are in doubt. Each sentence of the result that repeats them is marked."""

    @classmethod
    def of(cls, difference: "Difference", step: int) -> Self:
        check: Check = "record" if difference.contradicts else "unconfirmed"
        return cls(step=step, check=check, text=difference.text, words=difference.words)


class Source(Frozen):
    ref: str
    label: str
    text: str


class Correctable(Frozen):
    """One reading that a person may set: a claim of a report, the answer on a log."""

    ref: str
    label: str
    choices: dict[str, str]
    """Each value that may be chosen, with its label."""
    current: str | None = None
    need_quote: tuple[str, ...] = ()
    """The choices that must be backed by words selected in a source."""
    sources: tuple[Source, ...] = ()

    def check(self, correction: "Correction") -> None:
        if correction.choice not in self.choices:
            raise InputError("Choose how you read this.")
        if not correction.reason.strip():
            raise InputError(NEEDS_REASON)
        source = next((source.text for source in self.sources if source.ref == correction.source_ref), "")
        if correction.quote and not source.startswith(correction.quote, correction.start):
            raise InputError("Those words are not at that place in the source.")
        if correction.choice in self.need_quote and not correction.quote.strip():
            raise InputError(NEEDS_QUOTE)


class Correction(Frozen):
    """A person's proposal. Like any reader's, it is checked by the desk's rules and can be lowered."""

    ref: str
    choice: str
    reason: str
    source_ref: str | None = None
    quote: str = ""
    start: int = 0
    """Where the quote begins in `Source.text`, in characters."""


@dataclass(frozen=True)
class Desk:
    recompute: Callable[[Trace], Result | None]
    """Recompute the answer by today's rules from the stored sources and proposals. None if the run has none."""
    decisions: Callable[[Json], Mapping[str, object]]
    """What a result decided, by names that fit "The stored ... is": {"verdict": ..., "quote for claim 2": ...}.

    Never a generated sentence, so that a receipt from a release with other wording still verifies.
    """
    check_quotes: Callable[[Trace], Iterable[Discrepancy]]
    """Check each stored source against its fingerprint, and each quote in the result against its source."""
    report: Callable[[Trace], Report]
    in_todays_words: Callable[[Trace, Result | None], Result | None] = lambda trace, recomputed: recomputed
    """Add the sentences that a live run writes to a recomputed result, so that stored wording can be compared."""
    copied: tuple[str, ...] = ("quote", "quotes", "opposing", "cause", "sources", "text", "step", "record", "fields")
    """The result's keys whose values are copied from the evidence or the question, and so are not generated wording."""
    kept_words: Callable[[Trace], Iterable[str]] = lambda trace: ()
    """Stored sentences that `recompute` can only repeat. They are marked as unconfirmed unless the run is signed."""
    correctables: Callable[[Trace], Sequence[Correctable]] = lambda trace: ()
    correct: Callable[[RunStarted, Trace, Correction], Events] | None = None
    """Make a revision from a correction. It repeats the sources and proposals, so that it can be verified alone."""
    compare_with_record: Callable[[Trace, "Record"], Iterable[Discrepancy] | None] | None = None
    """Compare the run with the Senate record. The function returns None if this is not the record that it used."""
    check_under_any_rules: Callable[[Trace], Iterable[Discrepancy]] = lambda trace: ()
    """Checks that hold under every version of the rules, for an older run that today's rules decide differently."""
    rules: int = field(kw_only=True)
    """The desk's `RULES_VERSION`."""
