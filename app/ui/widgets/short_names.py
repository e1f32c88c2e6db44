"""Bill titles, motions and outcomes, cut to fit a narrow column."""

import re

from receipts_core.record.senate.models import RollCall
from receipts_core.record.senate.procedure import classify
from receipts_core.text.phrases import capitalized

_STOCK_OPENING = re.compile(r"^An? (original )?(bill|act|(joint |concurrent |executive )?resolution) ", re.IGNORECASE)
_DISAPPROVAL = re.compile(
    r"providing for congressional disapproval (under chapter 8 .{0,40}?Code, )?of ", re.IGNORECASE
)


def short_title(title: str) -> str:
    """A bill's title without the stock opening ("A bill to ...") that makes many look alike in a narrow column."""
    return capitalized(_STOCK_OPENING.sub("", _DISAPPROVAL.sub("disapproving ", title)))


def motion_name(vote: RollCall) -> str:
    """The Senate's own term, where the plain words give one in brackets."""
    motion = classify(vote)
    words = re.sub(r"^On (the )?", "", vote.question) if motion.form == "unrecognised" else motion.words
    return senate_term(words)


def senate_term(words: str) -> str:
    """As "Cloture" for "ending debate (cloture)". Words with no term in brackets are only capitalised."""
    term = re.search(r"\((?:an? |the )?(.+)\)", words)
    return capitalized(term[1] if term else words)


def outcome(vote: RollCall) -> str:
    return short_result(vote.result or "")


def short_result(result: str) -> str:
    return re.sub(r"^Cloture (on the Motion to Proceed|Motion)", "Cloture", result)
