"""The editor's rating of a result, with the headline, summary and evidence of their story."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, Self

from pydantic import Field, model_validator

from receipts_core.frozen import Frozen
from receipts_core.record.senate import wire
from receipts_core.review.editor.addition import Addition
from receipts_core.review.report import Narrative

NOT_RATED = "Not yet rated"
PROMISE_SCALE = ("Kept", "Broken", "Compromise", "In the works", "Stalled", NOT_RATED)
CLAIM_SCALE = ("True", "Mostly true", "Half true", "Mostly false", "False", NOT_RATED)
ACCUSATIONS = ("Broken", "Mostly false", "False")
LONGEST_HEADLINE, LONGEST_SUMMARY = 200, 10_000

Tone = Literal["good", "bad", "caution", "neutral"]
MEANINGS = {
    "Kept": "The senator did what was promised.",
    "Broken": "The senator acted against the promise.",
    "Compromise": "The senator did part of what was promised.",
    "In the works": "The senator has begun, and it is not settled.",
    "Stalled": "Nothing has moved for some time.",
    "True": "The claim is accurate, and nothing that matters is missing.",
    "Mostly true": "The claim is accurate, and needs some context.",
    "Half true": "The claim is partly accurate, or leaves out much that matters.",
    "Mostly false": "The claim has some truth in it, and gives a wrong impression.",
    "False": "The claim is not accurate.",
    NOT_RATED: "No editor has given a rating.",
}


def tone_of(value: str) -> Tone:
    if value in ACCUSATIONS:
        return "bad"
    if value in ("Kept", "True", "Mostly true"):
        return "good"
    return "caution" if value in ("Compromise", "Stalled", "Half true") else "neutral"


class Draft(Frozen):
    """The counterargument and reply from a review that was saved without signing. They are never exported."""

    counterargument: str = ""
    reply: str = ""


class Rating(Addition):
    KIND = "rating"

    value: str
    """One of the ratings on the desk's scale."""
    headline: str = Field(default="", max_length=LONGEST_HEADLINE)
    summary: str = Field(default="", max_length=LONGEST_SUMMARY)
    evidence: tuple[str, ...] | None = None
    """The acts and outside evidence that the story tells, in order. None means whatever counts."""
    counterargument: str | None = None
    """The counterargument that an accusing rating rests on. It stays with the rating if its review is voided."""
    by_model: bool = False
    """A model wrote that counterargument."""
    draft: Draft | None = None
    """None unless this was saved from the review page."""

    @model_validator(mode="after")
    def _is_on_a_scale(self) -> Self:
        if self.value not in MEANINGS:
            raise ValueError("not a rating")
        return self

    @property
    def outcome(self) -> str:
        return self.value

    @property
    def is_given(self) -> bool:
        return self.value != NOT_RATED

    @property
    def byline(self) -> str:
        return f"{'Rated' if self.is_given else 'Edited'} by {self.editor}, {wire.date(self.day)}"


def rating_refusal(value: str, narrative: Narrative | None) -> str | None:
    """Why a result may not be given this rating."""
    if narrative is None:
        return "Only a check of one senator can be rated."
    if value not in narrative.scale:
        return f"Choose one of these ratings: {', '.join(narrative.scale)}."
    if value in ACCUSATIONS and narrative.needed_to_accuse:
        return f"“{value}” is an accusation. {narrative.needed_to_accuse}"
    return None


def rating_changes(history: Sequence[Rating]) -> list[Rating]:
    """The ratings that differ from the one before. A new headline alone is no change."""
    before = [NOT_RATED, *(rating.value for rating in history)]
    return [rating for rating, (was, now) in zip(history, pairwise(before), strict=True) if was != now]
