"""Splits a bill's titles and summary into sentences, and tells from its opening words what each describes."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from receipts_core.english.sentences import split_sentences
from receipts_core.matching.proposals import Text
from receipts_core.matching.word_reader.idioms import rewritten
from receipts_core.matching.word_reader.signs import Word, signed
from receipts_core.matching.word_reader.tokens import Keys, keys_in, tokenise

# What follows "However," is an exception to what the text does.
_LEAD_IN = r"(?:\(Sec\. \d+\) )?(?:(?!However)[A-Z]\w+(?: \w+){0,2}, )?"
_ITSELF = r"(?:bill|act|(?:joint |concurrent )?resolution|section|title|subtitle|division|amendment)"
_RULE = r"(?:final |interim |[A-Z\d]\w+ ){0,6}(?:rule|notice|order|plan|policy|guidance|decision|act|ROD|RMP|Amendment)"
_THIS_BILL = re.compile(rf"{_LEAD_IN}(?:(?:[Tt]his|[Tt]he) {_ITSELF}\b|[Ii]t\b|[Uu]nder (?:this|the) {_ITSELF},)")
_THE_RULE = re.compile(rf"{_LEAD_IN}(?:(?:[Tt]his|[Tt]he) {_RULE}\b|[Ii]t\b|[Uu]nder (?:this|the) {_RULE}[^,]*,)")
_PURPOSE = re.compile(rf"(?:An? (?:original )?{_ITSELF} )?(?=to |(?!relating|regarding|concerning)\w+ing )", re.I)
_DISAPPROVES = re.compile(
    r"(?:disapprov\w+|nullifies|prohibits .{0,80}? from [\w, ]*(?:implementing|enforcing))\b.{0,70}?"
    r"\b(?:rule|notice|action of|order|policy|legislation|Act of|decision)|^This (?:joint resolution|act) nullifies",
    re.IGNORECASE,
)
_NAME_OF_RULE = re.compile(r"(?:.*?\b(?:titled|relat(?:ing|ed) to|in approving|concerning)|.*?\bnullifies) (.+)")
_AFTER_NAME = re.compile(r",? (?:and (?:published|issued|submitted)|which was|published on|enacted by)\b.*")
# The Federal Register titles a rule that undoes another "That Rule's Title: Final Repeal".
_ENDS_IN_REPEAL = re.compile(r"(.*)[:;] (?:Final )?(?:Repeal|Rescission|Withdrawal)\W*")
_GIVES_ONLY_A_TOPIC = re.compile(r"[^,]{0,40}? (?:relates to|concerns|applies to) ")
_DATED = re.compile(r"\b(?:published|issued|submitted) on \w+ \d+, (\d{4})")
_WHAT_RULE_DID = re.compile(r",? (?:that|which) (?=\w+(?:s|ed|ew) )(?!was|is )")


@dataclass(frozen=True)
class Sentence:
    quote: str
    """Word for word as in the record."""
    role: Literal["enacts", "undone_rule", "rule_title", "background"]
    """It says what the text does, what a rule that the text undoes did, or that rule's title; or none of these."""
    parsed_part: str
    headline: bool = False
    """A title, or the sentence that opens the summary."""

    @cached_property
    def words(self) -> list[Word]:
        tokens = tokenise(rewritten(self.parsed_part, "legislation"))
        # A subject such as "This bill" has been taken off, but "Under this bill," leaves the real one in place.
        opens_with_verb = self.role != "rule_title" and not re.match(f"{_LEAD_IN}[Uu]nder ", self.quote)
        return signed(tokens, 1 if self.role == "enacts" else -1, opens_with_verb=opens_with_verb)

    @cached_property
    def keys(self) -> Keys:
        """Of the words as they stand and as they are rewritten, since an idiom can hide a word or supply one."""
        return frozenset().union(*map(keys_in, {self.quote, rewritten(self.quote, "legislation")}))


@dataclass(frozen=True)
class Legislation:
    summary: tuple[Sentence, ...]
    titles: tuple[Sentence, ...]
    disapproves: bool
    """It undoes a rule or a law that someone else made, so its effect is the reverse of that thing's."""

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        return self.summary + self.titles

    @property
    def headlines(self) -> list[Sentence]:
        return [sentence for sentence in self.sentences if sentence.headline]

    @property
    def year_of_rule(self) -> int | None:
        """When the rule that it undoes was published, if its summary says."""
        dated = (_DATED.search(sentence.quote) for sentence in self.headlines if self.disapproves)
        return next((int(found[1]) for found in dated if found), None)


@lru_cache(maxsize=512)
def legislation(text: Text) -> Legislation:
    titles = tuple(dict.fromkeys(filter(None, (text.official_title, text.title, *text.short_titles))))
    prose = [part for each in text.passages for part in ([each] if each.startswith("- ") else split_sentences(each))]
    lead = next(filter(_THIS_BILL.match, prose), "")
    disapproves = text.kind == "measure" and any(map(_DISAPPROVES.search, (lead, *titles[:1])))
    summary: list[Sentence] = []
    for sentence in prose:
        if sentence.startswith("- ") and summary:
            # An entry in a list carries on the sentence that introduced the list.
            opening = summary[-1].parsed_part.partition(" - ")[0].rstrip(":")
            summary.append(Sentence(sentence, summary[-1].role, f"{opening} {sentence}"))
        else:
            summary += _of_summary(sentence, disapproves, sentence is lead)
    named = [part for title in titles for part in (_of_disapproval(title) if disapproves else [_of_title(title)])]
    return Legislation(tuple(summary), tuple(named), disapproves)


def _of_title(title: str) -> Sentence:
    # A short title is a slogan. It says what a bill is about, and cannot be trusted for what it does.
    if (purpose := _PURPOSE.match(title)) and (purpose[0] or not re.match(r"\w+ [A-Z].* Act\b", title)):
        return Sentence(title, "enacts", title[purpose.end() :], headline=True)
    return Sentence(title, "background", title, headline=True)


def _of_summary(sentence: str, disapproves: bool, is_lead: bool) -> list[Sentence]:
    enacts = _THIS_BILL.match(sentence)
    if disapproves and enacts and (is_lead or " nullifies " in sentence):
        return _of_disapproval(sentence)
    if _GIVES_ONLY_A_TOPIC.match(sentence):
        return [Sentence(sentence, "background", sentence)]
    if disapproves and (rule := _THE_RULE.match(sentence)):
        return [Sentence(sentence, "undone_rule", sentence[rule.end() :])]
    if enacts:
        return [Sentence(sentence, "enacts", sentence[enacts.end() :], is_lead)]
    return [Sentence(sentence, "background", sentence)]


def _of_disapproval(sentence: str) -> list[Sentence]:
    """Splits "nullifies the rule titled A, which does B" into the rule's title and what the rule did."""
    naming, *effects = [sentence] if '"' in sentence else _WHAT_RULE_DID.split(sentence, maxsplit=1)
    name = _NAME_OF_RULE.match(naming)
    words = _AFTER_NAME.sub("", name[1] if name else "")
    if repealed := _ENDS_IN_REPEAL.fullmatch(words):
        words = f"Repeal of {re.sub('[:;]', ',', repealed[1])}"
    title = Sentence(sentence, "rule_title" if name else "background", words, headline=True)
    return [title, *(Sentence(sentence, "undone_rule", effect, headline=True) for effect in effects)]
