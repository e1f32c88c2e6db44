"""Takes the deadline and the condition ("if...") out of a promise's sentence."""

import re

from receipts_core.english.number_words import NUMBER, value_of
from receipts_core.matching.proposals import Window

# Each is as long as it can be, so that an act on the last day is never too late.
_DAYS = {"day": 1, "week": 7, "month": 31, "year": 366, "term": 2192}
_WITHIN = re.compile(
    r"\b(?:within|(?:in|during|over|for) (?=(?:my|the) (?:first|next)))\s*(?:(?:my|the) (?:first|next) )?"
    rf"(?P<count>{NUMBER}|hundred|a)? ?(?P<unit>{'|'.join(_DAYS)})s?\b"
    r"(?: (?:in|of taking) office| in the Senate)?|\bon (?:day one|my first day(?: in office)?)\b",
    re.IGNORECASE,
)
_BY_YEAR_END = re.compile(
    r"\b(?:(?:by|before) (?:the )?end of (?:the|this|(?P<next>next)) year|(?:by )?(?:this|(?P<following>next)) year"
    r"|by (?:year'?s?[- ]end|Christmas)|before the year is out|"
    r"(?:by|before) (?:the end of )?(?P<year>20\d\d))\b(?!')",
    re.IGNORECASE,
)
_THIS_PERIOD = re.compile(
    r"\b(?:before (?:the|this) (?P<out>week|month) (?:is (?:out|over|up)|ends)"
    r"|(?:(?:by|before) (?:the )?end of (?:the|this)|(?:by |later )?this) (?P<unit>week|month)"
    r"|(?:by |before )?(?:the end of )?next (?P<next>week|month)"
    r"|(?:by )?(?P<soon>today|tonight|tomorrow)(?=\W*$))\b(?!')",
    re.IGNORECASE,
)
_CONDITION = re.compile(
    r"(?:\b(?:(?:only )?if|as long as|so long as|provided that|assuming|unless|except|(?<!rest )(?<!stop )until"
    r"|(?:when|once) (?!they|you|I |we |it comes|and for all|again|\w+ing )|after the (?:\w+ )?election"
    r"|(?<=\w )should (?=it|they|he|she))|^as (?:president|governor))\b[^,;]*?(?=,|;| I(?:'ll| will)|$)",
    re.IGNORECASE,
)
# Everyone in the record was elected, and neither "as long as I serve" nor "unless Congress agrees" limits a vote.
_LIMITS_NOTHING = re.compile(
    r"\b(?:re-?)?elect(?:ed)?\b|\bsworn in\b|\bI win\b|\bsend me\b|\bnecessary\b|\bneed be\b"
    r"|\bI (?:must|can help it|(?:have|get) (?:to|a vote|a say|my way|anything to))\b"
    r"|long as I(?: am|'m| serve| live| have)\b|^(?:unless|until) (?:Congress|the Senate)\b",
    re.IGNORECASE,
)


def without_deadline(sentence: str) -> tuple[str, Window | None]:
    if said := _WITHIN.search(sentence):
        days = int(value_of(said["count"] or "a") * _DAYS[(said["unit"] or "day").lower()])
        window = Window(days=min(days, 36_500))
    elif said := _BY_YEAR_END.search(sentence):
        ahead = int(bool(said["next"] or said["following"]))
        window = Window(year=int(said["year"])) if said["year"] else Window(years_ahead=ahead)
    elif said := _THIS_PERIOD.search(sentence):
        unit = (said["out"] or said["unit"] or said["next"] or "day").lower()
        window = Window(days=_DAYS[unit] * (2 if said["next"] else 1))
    else:
        return sentence, None
    return _cut(sentence, said), window


def without_condition(sentence: str) -> tuple[str, str | None]:
    if not (said := _CONDITION.search(sentence)):
        return sentence, None
    return _cut(sentence, said), None if _LIMITS_NOTHING.search(said[0]) else said[0].strip()


def _cut(sentence: str, part: re.Match[str]) -> str:
    return " ".join(f"{sentence[: part.start()]} {sentence[part.end() :]}".split()).strip(" ,")
