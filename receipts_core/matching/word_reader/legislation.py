"""A bill's titles and summary as sentences, each with the standing that its opening words give it."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from receipts_core.matching.proposals import Text
from receipts_core.matching.word_reader.idioms import plain_legislation
from receipts_core.matching.word_reader.signs import Word, signed
from receipts_core.matching.word_reader.tokens import Token, keys_in, tokenise

Standing = Literal["enacts", "undone", "subject", "background"]
"""What the text does; what the thing that it undoes did; the title of that thing; or none of these."""

_SENTENCE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\bNo)(?<!\bSec)(?<!\bFed)(?<!\bReg)(?<!\bRes)(?<!\bCon)(?<!\bv)[.]\"?\)?\s+(?=[A-Z(])"
)
_LEAD_IN = (
    r"(?:\(Sec\. \d+\) )?(?:(?:Specifically|Additionally|In addition|Further(?:more)?|Also|Finally|First|Next"
    r"|Thus|Therefore"
    r"|For example|In particular|Generally|As a result|Among other \w+),? )?"
)
_ITSELF = r"(?:bill|act|(?:joint |concurrent )?resolution|section|title|subtitle|division|amendment)"
_RULE = (
    r"(?:\d{4} |interim |final |executive |[A-Z]\w+ ){0,6}(?:rule|notice|order|plan|ROD|RMP|[Aa]mendment"
    r"|bulletin|policy|guidance|decision|legislation)"
)
_ENACTS = re.compile(rf"{_LEAD_IN}(?:(?:[Tt]his|[Tt]he) {_ITSELF}\b|[Ii]t\b|[Uu]nder (?:this|the) {_ITSELF},)")
_UNDONE = re.compile(
    rf"{_LEAD_IN}(?:(?:[Tt]his|[Tt]he) (?:{_RULE}|act)\b|[Uu]nder (?:this|the) (?:{_RULE}|program)[^,]{{0,40}},"
    r"|[Ii]t\b)"
)
_UNDER = re.compile(rf"{_LEAD_IN}[Uu]nder ")
_PURPOSE = re.compile(
    r"(?:An? (?:original )?(?:bill|act|(?:joint |concurrent )?resolution) )?(?=to |(?!relating|regarding"
    r"|concerning)\w+ing )",
    re.IGNORECASE,
)
_DISAPPROVES = re.compile(
    r"(?:disapprov\w+|nullifies|prohibits .{0,80}? from [\w, ]*(?:implementing|enforcing))\b.{0,70}?"
    r"\b(?:rule|notice|action of|order|policy|legislation|Act of|decision)|^This (?:joint resolution|act) nullifies",
    re.IGNORECASE,
)
_NAME_OF_RULE = re.compile(r"(?:\btitled|\brelat(?:ing|ed) to|\bin approving|\bconcerning|\bnullifies) (?P<name>.+)")
_AFTER_NAME = re.compile(r",? (?:and (?:published|issued|submitted)|which was|published on|enacted by)\b.*")
_DATED = re.compile(r"\b(?:published|issued|submitted) on \w+ \d+, (\d{4})")
_DESCRIBES_RULE = re.compile(r",? (?:that|which) (?=\w+(?:s|ed|ew) )(?!was|is )")


@dataclass(frozen=True)
class Sentence:
    quote: str
    """Word for word as in the record."""
    standing: Standing
    operative: str
    """The part of it that is parsed."""
    headline: bool = False
    """A title, or the sentence that opens the summary."""

    @cached_property
    def words(self) -> list[Word]:
        base = -1 if self.standing in ("undone", "subject") else 1
        tokens = tokenise(plain_legislation(self.operative))
        if self.standing not in ("enacts", "undone"):
            return signed(tokens, base, opens_with="name")
        # A subject such as "This bill" has been taken off, but "Under this bill," leaves the real one in place.
        return signed(tokens, base, opens_with="subject" if _UNDER.match(self.quote) else "verb")

    @cached_property
    def keys(self) -> frozenset[Hashable]:
        """Of the words as they stand and as they are parsed, since an idiom can hide a word or supply one."""
        return frozenset().union(*map(keys_in, {self.quote, plain_legislation(self.quote)}))


@dataclass(frozen=True)
class Legislation:
    sentences: tuple[Sentence, ...]
    """The summary's, then the titles'."""
    titles: tuple[Sentence, ...]
    disapproves: bool
    """It undoes a rule or a law that someone else made, so its effect is the reverse of that thing's."""
    summarised: bool

    @property
    def headlines(self) -> list[Sentence]:
        return [sentence for sentence in self.sentences if sentence.headline]

    @property
    def renews(self) -> bool:
        return any(sentence.operative.strip().startswith("reauthorize") for sentence in self.headlines)

    @property
    def year_of_rule(self) -> int | None:
        """When the rule that it undoes was published, if its summary says."""
        dated = (_DATED.search(sentence.quote) for sentence in self.headlines if self.disapproves)
        return next((int(found[1]) for found in dated if found), None)

    def titled(self, token: Token) -> bool:
        return any(not token.keys.isdisjoint(title.keys) for title in self.titles)


@lru_cache(maxsize=512)
def legislation(text: Text) -> Legislation:
    titles = tuple(dict.fromkeys(filter(None, (text.official_title, text.title, *text.short_titles))))
    prose = [sentence for passage in text.passages for sentence in _sentences(passage)]
    lead = next((sentence for sentence in prose if _ENACTS.match(sentence)), None)
    disapproves = text.kind == "measure" and any(_DISAPPROVES.search(line) for line in (lead or "", *titles[:1]))
    summary: list[Sentence] = []
    for sentence in prose:
        if disapproves and (sentence is lead or (_ENACTS.match(sentence) and " nullifies " in sentence)):
            summary += _disapproval(sentence)
        else:
            summary.append(_sentence(sentence, disapproves, summary[-1] if summary else None, sentence is lead))
    named = [part for title in titles for part in (_disapproval(title) if disapproves else [_title(title, text)])]
    return Legislation((*summary, *named), tuple(named), disapproves, bool(prose))


def _sentences(passage: str) -> Iterator[str]:
    start = 0
    for end in _SENTENCE_END.finditer(passage):
        yield passage[start : end.end()].strip()
        start = end.end()
    yield passage[start:]


def _title(title: str, text: Text) -> Sentence:
    purpose = _PURPOSE.match(title)
    # A short title is a slogan. It says what a bill is about, and cannot be trusted for what it does.
    if purpose and (text.kind == "amendment" or not re.search(r"\bAct(?: of \d+|, \d+)?$", title) or purpose[0]):
        return Sentence(title, "enacts", title[purpose.end() :], headline=True)
    return Sentence(title, "background", title, headline=True)


def _disapproval(sentence: str) -> list[Sentence]:
    """ "Nullifies the rule titled A, which does B" gives the rule's name, and perhaps what it did."""
    naming, *described = _DESCRIBES_RULE.split(sentence, maxsplit=1)
    if re.search(r'"[^"]*\b(?:that|which)\b[^"]*"|titled', sentence, re.IGNORECASE) and '"' in sentence:
        naming, described = sentence, []
    name = _NAME_OF_RULE.search(naming)
    while name and name[0].startswith("nullifies") and (inner := _NAME_OF_RULE.search(name["name"])):
        name = inner
    subject = _AFTER_NAME.sub("", name["name"] if name else naming)
    # "...: Final Repeal" undoes all that the title named before it.
    subject = re.sub(
        r"^(.*)[:;] (?:Final )?(Repeal|Rescission|Withdrawal)\W*$",
        lambda m: f"{m[2]} of {re.sub('[:;]', ',', m[1])}",
        subject,
    )
    parts = [Sentence(sentence, "subject" if name else "background", subject, headline=True)]
    return parts + [Sentence(sentence, "undone", clause, headline=True) for clause in described]


def _sentence(sentence: str, disapproves: bool, previous: Sentence | None, headline: bool) -> Sentence:
    if sentence.startswith("- ") and previous:
        # An entry in a list carries on the sentence that introduced the list.
        opening = previous.operative.partition(" - ")[0]
        return Sentence(sentence, previous.standing, f"{opening.rstrip(':')} {sentence}")
    undone = _UNDONE.match(sentence) if disapproves else None
    if re.match(r"[^,]{0,40}? (?:relates to|concerns|applies to) ", sentence):
        return Sentence(sentence, "background", sentence)
    if undone and not re.search(r"\bresolution\b", undone[0]):
        return Sentence(sentence, "undone", _what_it_did(sentence[undone.end() :]))
    if enacts := _ENACTS.match(sentence):
        return Sentence(sentence, "enacts", sentence[enacts.end() :], headline)
    return Sentence(sentence, "background", sentence)


def _what_it_did(rest: str) -> str:
    """A rule that replaced an earlier one undid it."""
    rest = re.sub(r"^ that is being nullified by this (?:joint )?resolution", "", rest)
    return re.sub(r"\breplace([sd])\b", r"reverse\1", rest)
