"""The answer to a promise, as the window shows it and `--json` prints it."""

from typing import Literal

from receipts_core.frozen import Frozen
from receipts_core.matching.proposals import Direction, Effect, Relevance
from receipts_core.promise.case import Promise, Review
from receipts_core.promise.judgement import ReviewTest, Sentence
from receipts_core.record.guide.entry import Entry
from receipts_core.record.senate.acts import Member, Sponsorship, Vote
from receipts_core.record.senate.items import Kind
from receipts_core.trace.result import Result

State = Literal[
    "not_testable",
    "date_required",
    "not_evaluable",
    "no_matches",
    "below_floor",
    "all_neutral",
    "unread",
    "gated",
    "procedural_switch",
    "withheld_low_confidence",
    "withheld_review",
    "ranked",
    "decided",
    "unknown_senator",
    "rate_limited",
    "error",
]
Reading = Literal["KEPT", "BROKE", "MIXED", "NONE"]
Verdict = Literal["KEPT", "BROKE", "NOT_DETERMINABLE"]
Alignment = Literal["CONSISTENT", "INCONSISTENT", "NEUTRAL", "NOT_EVALUATED"]
Band = Literal["High", "Medium", "Low"]
Gate = Literal[
    "absent",
    "not_in_office",
    "no_position",
    "before_promise",
    "after_window",
    "precondition",
    "leader_switch",
    "vehicle",
    "title_at_odds",
    "namesake",
    "later_bill",
]
Flag = Literal[
    "split_vote",
    "floor_leader",
    "proxied_date",
    "non_binding",
    "title_only",
    "vote_lacks_detail",
    "partial_match",
    "amount_differs",
    "readers_disagree",
    "quote_not_found",
    "precondition_unknown",
    "read_by_person",
    "provision",
    "text_changed",
]
Hold = Literal[
    "low_confidence",
    "broad_promise",
    "non_binding",
    "partial_only",
    "vehicle",
    "precondition",
    "sponsorship_only",
    "other_act",
    "unread_vote",
    "major_vote",
    "may_go_against",
]
"""Why evidence on one side is not enough for a reading."""
ReviewCause = Literal["awaiting_review", "failed_review", "judge_could_not_run", "judge_would_accuse"]


class Card(Frozen):
    item_id: str
    kind: Kind
    measure_id: str | None
    url: str | None
    label: str
    name: str = ""
    """The name as a story gives it: "S. 5, the Laken Riley Act". Empty in runs saved before the vote guide."""
    title: str
    guide: Entry | None = None
    """What the vote guide says of the text. A model wrote it, unless it names a person."""
    section: str | None = None
    """The section number, if the card is one provision of a bill."""
    fingerprint: str
    group: str
    """Cards with the same text share this, and count once."""
    rollcalls: tuple[Vote, ...]
    governing_rollcall: str | None
    sponsorship: Sponsorship | None
    act: str
    """What the senator did, in plain words."""
    relevance: Relevance
    effect: Direction
    reason: str
    """The reader's own account of the effect."""
    second_effect: Effect | None
    alignment: Alignment
    confidence: float | None
    quote: str | None
    passage: str | None
    """The title or paragraph that holds the quote."""
    gate: Gate | None
    gate_reason: str | None
    flags: tuple[Flag, ...]
    weight: float | None
    """None unless the card counts on one side."""

    @property
    def governing_vote(self) -> Vote | None:
        return next((vote for vote in self.rollcalls if vote.id == self.governing_rollcall), None)


class PromiseResult(Result):
    state: State
    verdict: Verdict | None = None
    """The verdict that may be published. None on an early stop or an error."""
    reading: Reading = "NONE"
    """The scorer's outcome, before review."""
    label: str
    """The answer in a word or two."""
    next_step: str
    coverage: str
    caveats: tuple[str, ...] = ()
    """Sentences that belong beside the headline: no date given, nobody has reviewed this."""
    promise: Promise
    senator: Member | None = None
    goal: str | None = None
    other_promises: tuple[str, ...] = ()
    evidence: tuple[Card, ...] = ()
    leads: tuple[Card, ...] = ()
    """Close votes that were not counted, the closest first. Their effect and alignment are only the likely ones."""
    left_unread: int = 0
    band: Band | None = None
    confidence: float | None = None
    weight_for: float = 0
    weight_against: float = 0
    hold: Hold | None = None
    review_cause: ReviewCause | None = None
    checks: tuple[ReviewTest, ...] = ()
    """The seven tests, as far as code can run them."""
    review: Review | None = None
    reviewed: bool = False
    """Whether it has passed a review."""
    counterargument: str | None = None
    judge_reading: Reading | None = None
    """What the judge's corrections would give, where that is an accusation. It is shown and never published."""
    explanation: tuple[Sentence, ...] = ()

    @property
    def outcome(self) -> str:
        return self.label

    @property
    def quoted(self) -> list[str]:
        """The words that are the user's or the record's, to which the wording guard does not apply."""
        return [
            self.promise.text,
            *(words for card in self.evidence for words in (card.name, card.title, card.passage) if words),
        ]

    @property
    def awaits_review(self) -> bool:
        return self.state == "withheld_review"
