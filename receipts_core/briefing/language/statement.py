"""One sentence, taken apart into the words, names, numbers and dates that it asserts."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from receipts_core.briefing import tuning
from receipts_core.briefing.language.lexicon import Stems, function_words, lexicon, past_forms, stem
from receipts_core.english.dates import WrittenDate, find_dates, month_terms
from receipts_core.english.dictionary import could_be_a_name
from receipts_core.english.numbers import find_quantities
from receipts_core.english.quantity import Quantity
from receipts_core.english.sentences import Span, unwrapped
from receipts_core.english.table_figures import value_terms

# Initials with stops, a compound whose halves say little, or a word that a PDF may have split over two lines.
_TOKEN = re.compile(
    r"(?:[A-Z][.&])+[A-Z]\b|[A-Z]{2}&[A-Z]\b|(?i:(?:full|part)-time|(?:long|short)-term)\b"
    r"|(?:co-)?[^\W_]+(?:(?:-[\n\f]\s*|\u00ad\s*)[a-z]+)*(?:['’]t\b)?"
)
_APPARATUS = re.compile(
    r"\[\^?\d{1,3}(?:\s?[,–-]\s?\d{1,3}){0,9}\]|\[[a-z]\]|https?://\S+"
    # A raised digit is a footnote mark, except as a power or on a unit.
    r"|(?:(?<=\d\d\d)|(?<!10)(?<![\s(]2)(?<![⁰¹²³⁴-⁹⁻m]))[⁰¹²³⁴-⁹]+"
)
_LINE_BREAK = re.compile(r"(?<!-)[\n\f]")
_INSIDE_NAME = re.compile(r"[\s.&'’-]*")
_AFTER_THE = re.compile(r"\b[Tt]he [\"“]?$")
_POSSESSIVE = re.compile(r"(?i:\b(?:its|their|his|her|our|my|your)|['’]s?)\s+$")
_MAKES = re.compile(r"\bma(?:de|kes?|king)\s+$")
_OPENING_PHRASE = re.compile(
    r"\W*(?:(?:In|On|By|During|For|Since|As of|Last|Based on|According to)\b.{0,50}?,(?!\s*\d)\s*)?"
)
_DATELINE = re.compile(r"[A-Z][^–—]{0,50}?(?:[A-Z]{2}|\)|\d{4}|[A-Z][a-z]+\.?)\s+(?:[–—]|--?)\s")
_ARTICLE = re.compile(
    r"(?:(?:[Tt]he|An?|Its|Our|Their)\s+)?"
    r"(?:(?:\w+\s+)?(?:rival|competitor|peer|supplier|customer|partner|subsidiary|parent|owner|founder),?\s+)?"
)
_LEGAL_FORMS = frozenset(["inc", "corp", "co", "ltd", "plc", "llc", "gmbh", "mr", "mrs", "ms", "dr", "jr", "sr"])


@dataclass(frozen=True, eq=False)
class Word:
    span: Span
    text: str
    stem: str
    is_name: bool

    @cached_property
    def is_light(self) -> bool:
        adverb = self.text.endswith("ally") and self.stem not in lexicon().known
        return not self.is_name and (self.stem in lexicon().light or adverb)

    @property
    def weight(self) -> float:
        return tuning.LIGHT_WORD_WEIGHT if self.is_light else 1.0

    @cached_property
    def alike(self) -> Stems:
        return frozenset([self.stem]) if self.is_name else lexicon().alike(self.stem)

    @property
    def is_past_verb(self) -> bool:
        return not self.is_name and (self.text.endswith("ed") or self.text in past_forms())


Name = tuple[Word, ...]


@dataclass(frozen=True, eq=False)
class Statement:
    text: str
    words: tuple[Word, ...]
    """Those that carry meaning, in order, leaving out numbers and dates."""
    quantities: tuple[Quantity, ...]
    dates: tuple[WrittenDate, ...]

    @property
    def is_crowded(self) -> bool:
        """It has too many figures and dates to tell which goes with what."""
        return len(self.quantities) + len(self.dates) > tuning.MOST_FIGURES

    @cached_property
    def names(self) -> tuple[Name, ...]:
        """Runs of capitalised words."""
        runs: list[Name] = []
        for word in self.words:
            if word.is_name and runs and _INSIDE_NAME.fullmatch(self.between(runs[-1][-1].span, word.span)):
                runs[-1] += (word,)
            elif word.is_name:
                runs.append((word,))
        return tuple(runs)

    @cached_property
    def stems(self) -> Stems:
        """The stems of its words, with "startup" for "start-up" and "us" for "United States"."""
        pairs = pairwise(self.words)
        joined = [stem(a.text + b.text) for a, b in pairs if b.span.start - a.span.end == 1]
        return stems_of(self.words).union(joined, (stem(initials) for initials, _ in self.initials))

    @cached_property
    def initials(self) -> tuple[tuple[str, Name], ...]:
        named = [word for word in self.words if word.is_name]
        runs = (tuple(named[at : at + n]) for n in range(2, 6) for at in range(len(named) - n + 1))
        close = (run for run in runs if run[-1].span.end - run[0].span.start <= sum(len(w.text) + 4 for w in run))
        found = [("".join(word.text[0] for word in run).lower(), run) for run in close]
        for first, second in pairwise(self.words):
            # "R&D" and "EPS".
            if (link := {" and ": "", " per ": "p"}.get(self.between(first.span, second.span))) is not None:
                found.append((f"{first.text[0]}{link}{second.text[0]}".lower(), (first, second)))
        for first, second, third in zip(self.words, self.words[1:], self.words[2:], strict=False):
            # "SG&A".
            if self.between(first.span, second.span) == ", " and self.between(second.span, third.span) == " and ":
                found.append((f"{first.text[0]}{second.text[0]}{third.text[0]}".lower(), (first, second, third)))
        return tuple(found)

    @cached_property
    def other_forms(self) -> list[tuple[Word, set[str]]]:
        forms: dict[Word, set[str]] = {word: set(word.alike) for word in self.words}
        for word in self.words:
            if word.is_name:
                forms[word] |= _place_and_people(word.text)
        for first, second in pairwise(self.words):
            if second.span.start - first.span.end == 1:
                for word in (first, second):
                    forms[word].add(stem(first.text + second.text))
        return list(forms.items())

    def found_in(self, other: "Statement") -> frozenset[Word]:
        """Those of this statement's words that `other` has, itself or in another form."""
        return _found_in(self, other)

    def within(self, span: Span) -> list[Word]:
        return [word for word in self.words if span.holds(word.span.start)]

    def between(self, first: Span, second: Span) -> str:
        return self.text[first.end : second.start]

    def show(self, span: Span) -> str:
        return " ".join(span.of(self.text).split())


@lru_cache(maxsize=20_000)
def _found_in(said: Statement, other: Statement) -> frozenset[Word]:
    found = {word for word, forms in said.other_forms if not forms.isdisjoint(other.stems)}
    capitals = {re.sub(r"[.&]", "", word.text).lower() for word in other.words if word.text.isupper()}
    found.update(word for initials, run in said.initials if initials in capitals for word in run)
    roots = {root[: tuning.SHARED_ROOT] for root in other.stems if len(root) >= tuning.SHARED_ROOT}
    found.update(word for word in said.words if not word.is_name and word.stem[: tuning.SHARED_ROOT] in roots)
    return frozenset(found)


def _place_and_people(name: str) -> set[str]:
    """The stems by which a place and its people are known: "Pakistan" and "Pakistani"."""
    endings = ("n", "an", "ian", "i", "ese")
    forms = [name + ending for ending in endings] + [name.removesuffix(ending) for ending in endings]
    return {stem(form) for form in forms if len(form) > 4} | lexicon().places.get(stem(name), frozenset())


def stems_of(words: Iterable[Word]) -> Stems:
    return frozenset(word.stem for word in words)


def span_of(name: Name) -> Span:
    return Span(name[0].span.start, name[-1].span.end)


def subject(said: Statement) -> Name | None:
    """The name that a sentence opens with, after any date or place."""
    article = _ARTICLE.match(said.text, _after_opening(said))
    return next((name for name in said.names if article and name[0].span.start == article.end()), None)


def _after_opening(said: Statement) -> int:
    """Where the sentence proper begins: after a dateline, or a phrase such as "In 2024,"."""
    dateline = _DATELINE.match(said.text)
    opening = _OPENING_PHRASE.match(said.text, dateline.end() if dateline else 0)
    return opening.end() if opening else 0


def index_terms(text: str) -> set[str]:
    """The terms that search indexes a text by: stems, digits and months. It is far quicker than `parse`."""
    return set[str]().union(*map(_terms_of, unwrapped(text).split()))


@lru_cache(maxsize=200_000)
def _terms_of(written: str) -> frozenset[str]:
    words = {stem(token) for token in _TOKEN.findall(written.replace(",", "")) if token.lower() not in function_words()}
    return frozenset(words | month_terms(written) | value_terms(written))


@lru_cache(maxsize=20_000)
def parse(text: str) -> Statement:
    # No rule need know where a PDF broke its lines. Every character keeps its place.
    text = _LINE_BREAK.sub(" ", text)
    rest = _blank(text, (Span(*mark.span()) for mark in _APPARATUS.finditer(text)))
    # Alone in a table's cell, 1250 is an amount.
    dates = find_dates(re.sub(r"(?<=\| )1[0-4]\d\d(?= \|)", "¤¤¤¤", rest))
    rest = _blank(rest, (when.span for when in dates))
    quantities = find_quantities(rest)
    rest = _blank(rest, (quantity.span for quantity in quantities))
    return Statement(text, tuple(_words(rest)), tuple(quantities), tuple(dates))


def _blank(text: str, spans: Iterable[Span]) -> str:
    letters = list(text)
    for start, end in spans:
        letters[start:end] = "¤" * (end - start)
    return "".join(letters)


def _words(text: str) -> Iterator[Word]:
    for token in _TOKEN.finditer(text):
        written, lower = token[0], token[0].lower()
        initials = written.isupper() and len(written) > 1 and lower in ("us", "it", "who")
        owns = lower == "own" and not _POSSESSIVE.search(text[: token.start()][-8:])
        if (
            (lower in function_words() and not (initials or owns))
            or lower in _LEGAL_FORMS
            or lower.endswith(("'t", "’t"))
        ):
            continue
        if lower == "up" and _MAKES.search(text[: token.start()][-8:]):
            continue
        if len(written) > 1 or written.isupper():
            yield Word(Span(*token.span()), written, stem(written), _is_name(token))


def _is_name(token: re.Match[str]) -> bool:
    written = token[0]
    if not written[1:].islower() or any(map(str.isdigit, written)):
        return not written.islower() or not written.isalpha()
    # Filings write "the Company" for whoever files them.
    if written[0].islower() or (written in ("Company", "Group") and _AFTER_THE.search(token.string[: token.start()])):
        return False
    if token.string[: token.start()].rstrip("\"'“‘`( ")[-1:] not in ("", "|"):
        return True
    # Any word is capitalised at the start of a sentence or a cell.
    ordinary = stem(written) in lexicon().known or not could_be_a_name(written)
    opens_a_name = re.match(r" [A-Z][a-z]", token.string[token.end() :]) and written not in ("Before", "After")
    return not ordinary or bool(opens_a_name)
