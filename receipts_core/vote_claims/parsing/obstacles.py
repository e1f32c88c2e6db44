"""What a claim may rest on that the record cannot show: a motive, the House, a committee."""

from receipts_core.english.negation import NOT
from receipts_core.vote_claims.claim import Obstacle
from receipts_core.vote_claims.parsing.acts import ANY_ACT, search, without

_MOTIVES = (
    r"\b(?:only |just |simply )?because\b(?! of \S+(?: \S+)?'s (?:\S+ )?vote)",
    r"\b(?:(?:only|real|sole|one|the) reason|motiv\w+|secretly|deep down)\b",
    r"\b(?:at the behest|under (?:pressure|orders) from)\b",
    r"\bout of (?:\w+ ){0,2}(?:spite|fear|loyalty|greed|cowardice|ambition|calculation|self-interest|conviction)",
    r"\b(?:in (?:exchange|return) for|as (?:a favou?r|payback)|for (?:political|personal|selfish) \w+)",
    r"\b(?:just|simply|purely|solely) (?:to|so|for)\b",
    r"\b(?<!not )only (?:voted|backed|supported|opposed|co-?sponsored)\b",
    # "Voted for it to protect her donors" gives a motive. "Voted to protect her voters" says what the vote was on.
    r"(?<!voted)(?<!vote)(?<!voting) (?:in order |in a bid )?to "
    r"(?:please|appease|curry|spite|impress|placate|pander|win|get re-?elected|look \w+|score"
    r"|(?:repay|reward|thank) (?-i:[A-Z])\w+"
    r"|\w+ (?:\w+ )?(?:his|her|himself|herself|a primary|donors|lobbyists))\b",
    r"\bso (?:that )?s?he (?:could|can|would)\b",
    r"\b(?:s?he|who) (?:\w+ly )?(?:wants|wanted|hates|fears|feared|was (?:afraid|scared))\b",
    rf"{NOT} care\b",
)
_THE_HOUSE = (
    r"\b(?:in|(?:member|floor) of) the (?:u\.?s\.? )?house\b(?!['-]| (?:bill|version|plan|gop|republican|democrat))",
    r"\b(?:as|was) a (?:congress(?:wo)?man|representative|house member)",
    r"(?<!white )\bhouse (?:votes?|floor|record|days|years)\b",
)
_OFF_THE_FLOOR = (
    r"\bin (?:the )?(?:\w+ )?committee\b|\bcommittee (?:votes?|meetings?|hearings)\b",
    r"\b(?:miss|skip|attend)\w* .*\b(?:hearings|briefings|meetings)\b",
    r"\bas (?:governor|mayor|a state \w+)\b|\bin the state (?:senate|legislature)\b|\bvoice vote\b",
)
_OBSTACLES: dict[Obstacle, str] = {
    "house": "|".join(_THE_HOUSE),
    "motive": "|".join(_MOTIVES),
    "other_measure": "|".join(_OFF_THE_FLOOR),
}


def obstacle_in(words: str, rest: str) -> tuple[Obstacle | None, str]:
    """The obstacle in a sentence, if any, and the words after the senator's name (`rest`) with it cut out."""
    for obstacle, pattern in _OBSTACLES.items():
        if search(pattern, words):
            found = search(pattern, rest)
            shorter = rest[: found.start()] if found and obstacle == "motive" else without(found, rest)
            return obstacle, shorter if ANY_ACT.search(shorter) else rest
    return None, rest
