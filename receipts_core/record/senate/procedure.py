"""The procedure table: what a Yea means on each kind of Senate vote.

The question alone is not enough, since many say only "On the Motion". A form that is not recognised counts for nothing.
"""

import re
from typing import Literal

from receipts_core.frozen import Frozen
from receipts_core.record.senate.models import RollCall


class Motion(Frozen):
    """The question put to the Senate, and what a Yea on it means for the measure, amendment or nomination."""

    form: str
    yea: Literal[1, -1, 0]
    """A Yea is for the text, against it, or says nothing about it."""
    substance: bool = False
    """The vote was on the text itself, not on whether to take it up."""
    words: str
    """Completes "voted Yea on ..."."""
    meaning: str


def _on_substance(form: str, words: str) -> Motion:
    return Motion(form=form, yea=1, substance=True, words=words, meaning="A Yea is for the text itself.")


def _on_procedure(form: str, words: str) -> Motion:
    return Motion(form=form, yea=1, words=words, meaning="A Yea is for moving the text on.")


def _says_nothing(form: str, words: str, meaning: str = "It says nothing about policy.") -> Motion:
    return Motion(form=form, yea=0, words=words, meaning=meaning)


PASSAGE = _on_substance("passage", "passage")
CONCUR = _on_substance("passage", "final passage (a motion to concur with the House)")
CONFERENCE = _on_substance("passage", "final passage (the conference report)")
OVERRIDE = _on_substance("passage", "overriding the veto")
RATIFICATION = _on_substance("passage", "ratification")
CONFIRMATION = _on_substance("confirmation", "confirmation")
AMENDMENT = _on_substance("amendment", "the amendment")
CLOTURE = _on_procedure("cloture", "ending debate (cloture)")
PROCEED = _on_procedure("proceed", "taking it up (a motion to proceed)")
DISCHARGE = _on_procedure("discharge", "bringing it out of committee (a motion to discharge)")
WAIVE = _on_procedure("waive", "letting it go forward (a motion to waive)")
TABLE = Motion(form="table", yea=-1, words="killing it (a motion to table)", meaning="A Yea is against the text.")
POINT_OF_ORDER = Motion(
    form="point_of_order", yea=-1, words="a point of order against it", meaning="A Yea is against the text."
)
COMMIT = _says_nothing(
    "commit", "sending it to a committee", "A Yea is for instructions that the record does not give."
)
CHAIR = _says_nothing("chair", "a ruling of the chair")
HOUSEKEEPING = _says_nothing("housekeeping", "the Senate's own business")
RECONSIDER = _says_nothing("reconsider", "whether to vote again")
UNRECOGNISED = _says_nothing(
    "unrecognised", "a motion of a kind that Receipts does not know", "It is counted for nothing."
)
UNDETAILED = _says_nothing(
    "unrecognised", "a motion whose object the record does not give", "It is counted for nothing."
)

# The first row that matches wins, so a motion that can wrap another comes before what it wraps.
_FORMS = [
    (r"decision of the chair|\bappeal\b", CHAIR),
    (r"\b(adjourn|recess|attendance|sergeant.at.arms|close the doors|legislative session)\b", HOUSEKEEPING),
    (r"suspend (the )?rules?\b", UNRECOGNISED),
    (r"motion to reconsider", RECONSIDER),
    (r"motion to (re)?commit\b|motion to refer\b", COMMIT),
    (r"cloture", CLOTURE),
    (r"motion to waive", WAIVE),
    (r"point of order.*well taken", POINT_OF_ORDER),
    (r"motion to proceed", PROCEED),
    (r"motion to discharge", DISCHARGE),
    (r"motion to concur", CONCUR),
    (r"^on the amendment", AMENDMENT),
    (r"^on the nomination", CONFIRMATION),
    (r"^on overriding the veto", OVERRIDE),
    (r"^on the conference report", CONFERENCE),
    (r"^on the resolution of ratification", RATIFICATION),
    (r"^on (passage|the (joint |concurrent )?resolution)", PASSAGE),
]
_TABLE = re.compile(r"motion to table\b:?")
_NUMBERED_AMENDMENT = re.compile(r"\b(?:amdt|amendment)\.? (?:no?\.? ?)?(\d+)", re.IGNORECASE)


def amendment_number(vote: RollCall) -> int | None:
    """The number of the amendment that the vote was on, if any."""
    if vote.amendment_number:
        return vote.amendment_number
    named = _NUMBERED_AMENDMENT.search(vote.title or "")
    # Once it is agreed to, a motion to concur with an amendment is the Senate's passage of the measure.
    passed = "concur" in (vote.title or "").lower() and (vote.result or "").lower().endswith("agreed to")
    return int(named[1]) if named and not passed else None


def classify(vote: RollCall) -> Motion:
    question = vote.question.lower()
    if vote.lacks_detail and _needs_detail(vote):
        return UNDETAILED
    # After the motion, a title goes on to name its subject, whose words ("Court of Appeal") are not procedure.
    title = (vote.title or vote.question_text or "").lower().replace((vote.description or "\0").lower(), "")
    if _TABLE.search(f"{question} {title}"):
        return _tabled(_TABLE.split(title)[-1]) if title else UNRECOGNISED
    if "executive session" in title and not (vote.nomination and "consider" in title):
        return HOUSEKEEPING
    plain = not re.search(r"motion|point of order", question)
    motion = _form(question if plain else f"{question} | {title}")
    return AMENDMENT if motion is CONCUR and amendment_number(vote) else motion


def _needs_detail(vote: RollCall) -> bool:
    """Whether the question is ambiguous without a title, as cloture is between a bill and its amendment."""
    asked = vote.question.lower().removeprefix("on the ")
    unclear = ("motion", "motion to proceed", "motion to table", "point of order")
    return asked in unclear or (asked == "cloture motion" and not vote.nomination)


def _form(words: str) -> Motion:
    return next((motion for pattern, motion in _FORMS if re.search(pattern, words)), UNRECOGNISED)


def _tabled(target: str) -> Motion:
    """Classify a motion to table `target`. A Yea is against the target, which may itself be a motion."""
    if re.search(r"points? of order", target):
        if re.search(r"point of order re\b", target):
            return _on_procedure("table", "setting aside a point of order against it")
        return CHAIR
    inner = _form(target)
    if inner.yea == 0 and (inner is not UNRECOGNISED or "motion" in target):
        return inner.model_copy(update={"words": f"tabling a motion on {inner.words}"})
    return TABLE
