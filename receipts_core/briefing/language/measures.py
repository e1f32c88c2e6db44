"""What a sentence measures, and for which part of the whole: "adjusted operating income", "sales in China"."""

import re
from dataclasses import dataclass
from functools import lru_cache

from receipts_core.briefing.language.lexicon import lexicon, stem
from receipts_core.briefing.language.statement import Statement, Word
from receipts_core.english.sentences import Span

_JOINED = re.compile(r"[\s-]+")
_NAME = r"(?:the\s+|our\s+|its\s+)?[A-Z][\w.&]*(?:\s+[A-Z][\w.&]*)*"
PLACE = re.compile(rf"\s+(?:in|outside(?:\s+of)?|within|across)\s+{_NAME}")
_NARROWED_AFTER = re.compile(
    rf"(?:\s+flows?)?(?:{PLACE.pattern}|\s+(?:from|to|at|of|for)\s+{_NAME}|\s+per\s+\w+(?:\s+share)?"
    r"|\s+(?:provided\s+by|used\s+(?:in|for)|from|before|after|under|attributable\s+to)\s+[a-z]+)"
)
BASIS = re.compile(r"\b(?:excluding|pro forma|constant[\s-]currency|on an? [\w -]{1,30}(?= basis\b))", re.IGNORECASE)
_PERIODS = {
    3: r"(?<!by a )(?<!a (?=quarter of (?!\d)))quarter(?:ly)?|Q[1-4]|three[\s-]months?|(?:13|thirteen)[\s-]weeks?",
    6: r"(?:first|second)[\s-]half|half[\s-]year|H[12]|six[\s-]months?",
    9: r"nine[\s-]months?",
    12: r"annual(?!\s+(?:report|meeting))|full[\s-]year|years?\s+ended|for\s+the\s+year|(?:twelve|12)[\s-]months?",
}
_PERIOD = re.compile(
    rf"\b(?:{'|'.join(f'(?P<m{n}>{words})' for n, words in _PERIODS.items())})\b(?!\s+of\s+(?:an?|the|its)\b)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Measure:
    head: Word
    narrowing: tuple[Word, ...]


@lru_cache(maxsize=20_000)
def measures(said: Statement) -> tuple[Measure, ...]:
    found: list[Measure] = []
    for at, word in enumerate(said.words):
        # Tables and headlines write "Net Sales"; in prose, capitals make it a name.
        if word.stem in lexicon().measures and not word.is_past_verb and not (word.is_name and said.text[-1] == "."):
            before = _before(said, at)
            after = _NARROWED_AFTER.match(said.text, word.span.end)
            behind = said.within(Span(*after.span())) if after else []
            # Airlines and utilities call all their revenue "operating".
            if word.stem in lexicon().alike(stem("revenue")):
                before = [other for other in before if other.text.lower() != "operating"]
            # "Cost of sales" and "income tax" are one measure each.
            if found and found[-1].head in before:
                before += found.pop().narrowing
            if not (found and word in found[-1].narrowing):
                found.append(Measure(word, tuple(w for w in (*before, *behind) if narrows(w) or _is_compound(said, w))))
    return tuple(found)


def narrows(word: Word) -> bool:
    return word.stem not in lexicon().whole and (not word.is_light or word.text.lower() == "used")


def _is_compound(said: Statement, word: Word) -> bool:
    """Whether a word ends a hyphenated phrase, which narrows a measure even if it is as light as "like-for-like"."""
    return said.text.endswith("-", 0, word.span.start) and word.stem not in lexicon().whole


def _before(said: Statement, at: int) -> list[Word]:
    run: list[Word] = []
    last = said.words[at]
    for word in reversed(said.words[:at]):
        link = said.between(word.span, last.span)
        if not (
            _JOINED.fullmatch(link)
            or link in ("-for-", "-on-", "-over-")
            or (link == " of " and word.stem in lexicon().measures)
        ):
            break
        listed = word.stem in lexicon().narrowing or word.stem in lexicon().measures
        is_verb = word.is_past_verb or (not word.is_name and re.search(r"[^isu]s$", word.text))
        if not listed and (is_verb or word.stem in lexicon().opposites):
            break
        run.append(last := word)
    return run


def periods(text: str) -> list[int]:
    """The length, in months, of each reporting period that the text names."""
    return [int(str(found.lastgroup)[1:]) for found in _PERIOD.finditer(text)]
