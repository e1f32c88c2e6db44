"""The words around a promise that deny it, doubt it, or put it in another's mouth."""

import re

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
    r"\b(?:not|no|never|nobody|doubt|deny|whether|why(?<!is why)(?<!'s why)"
    r"|absurd|wrong|false|myth|lie|used to|opponent)\b"
    r"|n't\b|(?<!\bI )(?<!\bwe )\b(?:say|says|thinks?|believes?|claims?|insists?|argues?|suggests?)\b",
    re.IGNORECASE,
)
_HEDGES = re.compile(
    r"(?:(?:\w+ly|also) )?(?:consider|maybe|perhaps|think about"
    r"|look (?:at|into)|be open to|(?:not|never|won't) rule out)\b"
)


def without_denial(sentence: str) -> tuple[str, bool]:
    """The sentence as its opposite would be put, and whether that took a denial off it."""
    if denial := _DENIAL.match(sentence):
        return re.sub(r"^(will|would) (I|we) ", r"\2 \1 ", sentence[denial.end() :]), True
    plain, denials = _DENIED_COMMITMENT.subn("I will", sentence)
    return plain, bool(denials)


def disowns(lead_in: str) -> bool:
    """Of the words before "I will" or "we should". What a comma sets off ("Make no mistake,") does not govern them."""
    return bool(_DISOWNS.search(re.split(r"[,—–]| - ", lead_in)[-1]))


def is_hedged(action: str) -> bool:
    return bool(_HEDGES.match(action))
