"""The words that say no, as patterns for building into others. Each expects `re.IGNORECASE` or lower-case text."""

import re

CONTRACTED_NOT = r"(?:\b\w+n['’]t|\bcannot)\b"
"""A whole word that has "not" joined to it: "didn't", "won't", "cannot"."""
NOT = r"(?:\b(?:not|never|cannot)|n['’]t)\b"
"""What negates a verb. Of "didn't" it matches the "n't" alone, so put no word boundary before it."""
DID_NOT = r"(?:\b(?:did|does|do|has|have|had|is|are|was|were|would|will|could) not|\bcannot|n['’]t)\b(?! only| just)"
"""A "not" that follows a helping verb. It leaves out "not surprisingly" and "did not only"."""
NEGATIVE = rf"(?:{NOT}|\b(?:no|none|nobody|neither|nor|hardly)\b)"
"""What negates a verb or a noun."""
NEVER = r"\b(?:never|not once|not ever|yet to|not (?:a single|one) time|at no (?:point|time))\b"
CANNOT = r"\b(?:cannot|can['’]t|could(?: not|n['’]t)|unable to)\b"
FAILS_TO = r"\b(?:fail|refus|declin)(?:e|s|es|ed|ing)?\s+to\b"

_ANY = re.compile(f"{NEGATIVE}|{FAILS_TO}", re.IGNORECASE)


def has_negation(text: str) -> bool:
    """Whether the text holds a word such as "not", "no" or "failed to". `cues` also tells what each applies to."""
    return bool(_ANY.search(text))
