"""Finds the words around a promise that deny it, hedge it, or attribute it to someone else."""

import re

from receipts_core.english.negation import NOT

# Each denies the sentence after it, whose words may be the other way round ("will I").
_DENIAL = re.compile(
    r"^(?:I (?:don't|do not) (?:think|believe)(?: that)?|(?:there is |there's )?no (?:way|chance)(?: that)?"
    r"|under no circumstances|never|I see no reason(?: why| that)?),? (?=(?:I|we|will|would|Congress|the Senate) )",
    re.IGNORECASE,
)
_DENIED_COMMITMENT = re.compile(
    r"^(?:I have no (?:intention of|plans? to)"
    r"|the last thing I(?: will|'ll| would|'d| want to)(?: ever)? do is(?: to)?)",
    re.IGNORECASE,
)
_DISOWNS = re.compile(
    rf"{NOT}|\b(?:no|nobody|doubt|deny|whether|why(?<!is why)(?<!'s why)"
    r"|absurd|wrong|false|myth|lie|used to|opponent)\b"
    r"|(?<!\bI )(?<!\bwe )\b(?:say|says|thinks?|believes?|claims?|insists?|argues?|suggests?)\b",
    re.IGNORECASE,
)
_HEDGES = re.compile(
    r"(?:(?:\w+ly|also) )?(?:consider|maybe|perhaps|think about"
    rf"|look (?:at|into)|be open to|\w*{NOT} rule out)\b"
)


def without_denial(sentence: str) -> tuple[str, bool]:
    """The sentence without an opening such as "There is no way", and whether it had one."""
    if denial := _DENIAL.match(sentence):
        return re.sub(r"^(will|would) (I|we) ", r"\2 \1 ", sentence[denial.end() :]), True
    plain, denials = _DENIED_COMMITMENT.subn("I will", sentence)
    return plain, bool(denials)


def disowns(lead_in: str) -> bool:
    """Whether the words before "I will" or "we should" deny it or attribute it to someone else."""
    # What a comma sets off ("Make no mistake,") does not govern the rest.
    return bool(_DISOWNS.search(re.split(r"[,—–]| - ", lead_in)[-1]))


def is_hedged(action: str) -> bool:
    """Whether the action begins with words such as "consider", which commit to nothing."""
    return bool(_HEDGES.match(action))
