"""The wording guard. It checks generated sentences, and does not apply to the user's words or to quotes."""

import re
from collections.abc import Iterable

_STATISTICS = re.compile(
    r"\d ?(%|percent)|\b0\.\d+|\b\d+ ?[-–] ?\d{1,2}\b|\b\d+ (out )?of \d+\b|\b(confidence|probability|score)\b"
)
_MOTIVES = re.compile(
    r"\b(lied|liar|lying|hypocri\w+|betray\w*|caved|pander\w*|corrupt\w*|cynical\w*|deliberately|secretly|flip.flop\w*"
    r"|sold out|never (meant|intended)|(wanted|hoped|intended|meant) to|(to|would) (please|appease|placate)"
    r"|for political (reasons|gain)|bowed to|under pressure|motiv\w+|donors?|afraid|does(n't| not) care)\b"
)
_EXCULPATORY = re.compile(
    r"\b(innocent|cleared|exonerat\w+|vindicat\w+|blameless|did nothing wrong|no wrongdoing|in good faith"
    r"|(did not|didn't|has not|hasn't|never) (break|broke|broken|violate\w*)|no evidence (of|that)|kept (his|her|their|the|this))\b"
)


def objection(
    sentence: str, *, first_level: bool = False, withheld: bool = False, quoted: Iterable[str] = ()
) -> str | None:
    """Why the sentence may not be shown, or None. `quoted` is the text that came from the user or the record."""
    for words in sorted(filter(None, quoted), key=len, reverse=True):
        sentence = sentence.replace(words, " ")
    own = sentence.lower().replace("’", "'")
    if _MOTIVES.search(own):
        return "it speaks of a motive"
    if first_level and _STATISTICS.search(own):
        return "it gives a statistic at the first level"
    if withheld and _EXCULPATORY.search(own):
        return "it suggests innocence where the verdict is only withheld"
    return None
