"""What the briefing desk answers, as `--json` prints it."""

from collections import Counter
from typing import Literal

from receipts_core.briefing.claims import Unchecked
from receipts_core.briefing.evidence import Part, Source
from receipts_core.briefing.referee.ruling import Verdict
from receipts_core.briefing.sources import Skipped
from receipts_core.frozen import Frozen
from receipts_core.trace.result import Result

VERDICTS: dict[Verdict, str] = {
    "verified": "Verified",
    "contradicted": "Contradicted",
    "plan": "Plan",
    "needs_check": "Needs your check",
}
NOT_TRUSTED = "The model’s own reason (not trusted)"


class Quote(Frozen):
    """A receipt: one whole sentence of a source."""

    text: str
    source: str
    """The source's title."""
    source_id: str
    fingerprint: str
    url: str | None = None
    start: int
    """Where it begins in the source's text, in characters."""
    page: int | None = None
    before: str = ""
    after: str = ""
    scanned: bool = False
    """Its page was read by OCR, so its letters and digits may be misread."""

    @property
    def place(self) -> str:
        return f"page {self.page}{', read by OCR' * self.scanned}" if self.page else f"character {self.start + 1:,}"


class RuleOutcome(Frozen):
    id: str
    name: str
    outcome: Literal["passed", "failed", "not_run", "overruled"]
    sentence: str


class Consulted(Result):
    """What was and was not looked at. Within a briefing, only the whole has it."""

    coverage: str = ""
    sources: tuple[Source, ...] = ()
    skipped_sources: tuple[Skipped, ...] = ()

    @property
    def _no_answer(self) -> str:
        return "Limit reached" if self.state == "rate_limited" else "Error"


class ClaimResult(Consulted):
    ref: str = "C1"
    text: str
    start: int = 0
    page: int | None = None
    read_as: str | None = None
    verdict: Verdict | None = None
    reason: str = ""
    quotes: tuple[Quote, ...] = ()
    opposing: Quote | None = None
    """The sentence on the other side, where the sources disagree."""
    parts: tuple[Part, ...] = ()
    """The statements that the claim makes, each with whether the reader found it in the quotes."""
    working: tuple[str, ...] = ()
    """Each sum by which the quoted figures bear out one that they do not state."""
    rules: tuple[RuleOutcome, ...] = ()
    attempts: int = 0
    reader: str = ""
    untrusted_reason: str = ""
    """Why a model proposed what it did. It plays no part in the verdict."""
    reviewer_reason: str = ""

    @property
    def outcome(self) -> str:
        return VERDICTS[self.verdict] if self.verdict else self._no_answer

    @property
    def listed_parts(self) -> tuple[Part, ...]:
        """The parts to show: none, for a claim that has only one."""
        return self.parts if len(self.parts) > 1 else ()

    @property
    def awaits_review(self) -> bool:
        return self.verdict == "needs_check" and not self.reviewer_reason


class BriefingResult(Consulted):
    name: str
    fingerprint: str = ""
    text: str = ""
    """The report as it was read. Each claim's `start` counts into this."""
    claims: tuple[ClaimResult, ...] = ()
    not_checked: tuple[Unchecked, ...] = ()

    @property
    def counts(self) -> Counter[Verdict | None]:
        return Counter(claim.verdict for claim in self.claims)

    @property
    def outcome(self) -> str:
        return self._no_answer if self.error else f"{self.counts['verified']} of {len(self.claims)} verified"

    @property
    def awaits_review(self) -> bool:
        return any(claim.awaits_review for claim in self.claims)


def part_in_words(part: Part) -> str:
    return f"{'Found in the quotes' if part.borne_out else 'Not borne out'}: {part.text}"


def claims_in(result: ClaimResult | BriefingResult) -> list[ClaimResult]:
    """The claims of a result, in the order of the report."""
    return sorted(result.claims, key=lambda claim: claim.start) if isinstance(result, BriefingResult) else [result]


def read_result(stored: dict[str, object]) -> ClaimResult | BriefingResult:
    return (BriefingResult if "claims" in stored else ClaimResult).model_validate(stored)
