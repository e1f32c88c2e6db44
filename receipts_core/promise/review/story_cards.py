"""The evidence cards of a promise check, as a story tells them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from receipts_core.matching.proposals import Text
from receipts_core.promise.case import Case
from receipts_core.promise.result import Card, PromiseResult
from receipts_core.promise.rules.leads import lead_of
from receipts_core.promise.rules.weights import can_decide
from receipts_core.promise.wording import phrasing
from receipts_core.record.guide.passage import sentences_of
from receipts_core.record.senate import wire
from receipts_core.record.senate.acts import Vote, support
from receipts_core.review.report import MODEL_WRITTEN, Citation, Span, StoryAct

_MOST_TOLD, _MOST_TOLD_UNCOUNTED = 6, 3
"""How many acts a story includes by default, when some count and when none does. The editor can add the rest."""
_LONGEST_QUOTE = 600
_KIND_OF_TEXT = re.compile(r"^An? (?:bill|act|(?:joint |concurrent )?resolution) ", re.IGNORECASE)
_AIM = re.compile(rf"(?:{_KIND_OF_TEXT.pattern})?to (.+)", re.IGNORECASE)
_NUMBER_OR_BULLET = re.compile(r"^(?:\(Sec\. \w+\)|-) ")


@dataclass(frozen=True)
class StoryCard:
    """A card, with the text that it was read from."""

    card: Card
    text: Text
    name: str
    is_lead: bool = False
    """The card is a close match that was not counted. An editor may still include it."""

    @property
    def is_own_bill(self) -> bool:
        return self.card.sponsorship is not None and self.card.sponsorship.role == "sponsor"

    @property
    def is_rebuttal(self) -> bool:
        """Whether this is the senator's own uncounted bill, unread or likely helpful, and so worth citing in reply."""
        wanted = "CONSISTENT" if self.is_lead else "NOT_EVALUATED"
        return self.is_own_bill and self.card.alignment == wanted and not self.card.gate

    @property
    def vote(self) -> Vote | None:
        """The vote that the story describes. None if the act was a sponsorship."""
        card = self.card
        return card.governing_vote or (None if card.sponsorship else phrasing.telling_vote(card.rollcalls))

    @property
    def short_clause(self) -> str:
        if self.vote:
            return wire.voted(self.vote, self.name)
        sponsorship = self.card.sponsorship
        return wire.sponsored(sponsorship, self.name) if sponsorship else f"took no position on {self.name}"

    @property
    def clause(self) -> str:
        if self.vote:
            return wire.voted_in_full(self.vote, self.name)
        sponsorship = self.card.sponsorship
        return wire.sponsored_in_full(sponsorship, self.name) if sponsorship else self.short_clause

    @property
    def source(self) -> Citation:
        card = self.card
        return Citation(source=f"{card.label}: {card.title}" if card.title else card.label, url=card.url)

    @property
    def official_words(self) -> str | None:
        """A sentence that quotes what the reading rests on, unless the item's name already does."""
        card = self.card
        passage = card.passage or (self.text.official_title if card.kind == "measure" else None)
        if not passage or card.kind == "nomination":
            return None
        if passage in self.text.passages:
            part = f"{card.section.replace('Sec.', 'Section')} of {card.label}" if card.section else card.label
            return f"The official summary of {part} says: “{_whole_sentences(card.quote or '', passage)}”"
        aim = _AIM.fullmatch(passage)
        if _KIND_OF_TEXT.sub("", passage).lower().removesuffix(".") in self.name.lower():
            return None
        words = f"The stated aim of {card.label} is “to {aim[1]}" if aim else f"The title of {card.label} is “{passage}"
        return f"{words.removesuffix('.')}.”"


def _whole_sentences(quote: str, passage: str) -> str:
    """Extend a quote to the whole sentence that contains it."""
    whole = next((each for each in sentences_of(passage) if quote in each and len(each) <= _LONGEST_QUOTE), None)
    words = _NUMBER_OR_BULLET.sub("", whole or quote).rstrip(",;:")
    return words if words.endswith(".") else f"{words} …"


def story_cards(case: Case, result: PromiseResult) -> list[StoryCard]:
    texts = {exhibit.text.item_id: exhibit.text for exhibit in case.exhibits}
    # The provisions of one bill may each name it a little differently, and a story calls it one thing.
    names: dict[tuple[str, str], str] = {}
    told = []
    for card in (*result.evidence, *result.leads, *_own_bills_left_out(case, result)):
        text = texts[card.item_id]
        own = card.name or wire.item_name(card.kind, card.label, card.title, (card.title, *text.short_titles))
        name = names.setdefault((card.label, card.governing_rollcall or card.item_id), own)
        told.append(StoryCard(card, text, name, is_lead=card not in result.evidence))
    return told


def _own_bills_left_out(case: Case, result: PromiseResult) -> list[Card]:
    """The senator's own helpful bills that were too loosely related to count, but that their office would cite."""
    shown = {card.item_id for card in (*result.evidence, *result.leads)}
    return [
        lead_of(exhibit, case)
        for exhibit in case.exhibits
        if exhibit.text.item_id not in shown and exhibit.sponsorship and exhibit.sponsorship.role == "sponsor"
        if exhibit.relevance and exhibit.relevance.match != "unrelated" and exhibit.relevance.leaning == "ADVANCE"
    ]


def most_important(cards: list[StoryCard]) -> list[StoryCard]:
    """The cards that a story includes: those that count, the heavier side first, or else the closest."""
    own_bills = [each for each in cards if each.is_rebuttal]
    cards = [each for each in cards if not each.is_lead]
    held = [each for each in cards if each.card.gate in ("vehicle", "leader_switch")][:1]
    counted = [each for each in cards if each.card.weight]
    if not counted:
        return [*held, *(each for each in cards if not each.card.gate)][:_MOST_TOLD_UNCOUNTED]
    leading = _best([each for each in counted if each.card.alignment == counted[0].card.alignment])
    other = _best([each for each in counted if each.card.alignment != counted[0].card.alignment])[: _MOST_TOLD // 2]
    if not other and counted[0].card.alignment == "INCONSISTENT":
        other = own_bills[:1]
    if not any(can_decide(each.card) for each in counted):
        return [*held, *leading, *other]
    return [*leading[: _MOST_TOLD - len(other)], *other]


def _best(side: list[StoryCard]) -> list[StoryCard]:
    """One card for each text. A partial match or non-binding text is used only if its side has nothing better."""
    firm = [each for each in side if can_decide(each.card)] or side[:1]
    return [each for place, each in enumerate(firm) if all(each.card.group != o.card.group for o in firm[:place])]


def acts_of(cards: list[StoryCard], surname: str) -> list[StoryAct]:
    chosen = most_important(cards)
    return [
        StoryAct(
            ref=each.card.item_id,
            label="Close, not counted" if each.is_lead else phrasing.standing(each.card),
            clause=each.clause,
            cited_as={each.card.label: each.source},
            citations=(roll_call(each.vote) if each.vote else each.source,),
            detail=tuple(_detail(each, surname)),
            counts=bool(each.card.weight) and not each.is_lead,
            told=each in chosen,
        )
        for each in (*chosen, *(each for each in cards if each not in chosen))
    ]


def roll_call(vote: Vote) -> Citation:
    number = vote.id.rpartition("-")[2]
    return Citation(source=f"Senate roll call {number}", place=wire.date(vote.date), url=vote.url)


def _detail(told: StoryCard, surname: str) -> Iterator[Span]:
    card, vote = told.card, told.vote
    if vote and "split_vote" in card.flags:
        other = [each for each in card.rollcalls if support(each) == -support(vote)][-1]
        clause = f"also {wire.voted_in_full(other, 'it')}"
        yield Span(text=f" {wire.sentence(surname, clause)}", citations=(roll_call(other),))
    if card.sponsorship and not card.rollcalls:
        yield Span(text=f" It {phrasing.FATES[card.sponsorship.fate]}.")
    if guide := card.guide:
        text = card.label if card.kind == "measure" else f"the {card.kind}"
        among = ", among other things," if guide.kind == "provision" else ""
        author = f"written by {guide.written_by}" if guide.written_by else MODEL_WRITTEN
        yield Span(text=f" Supporting {text} meant{among} {guide.yea.removesuffix('.')}.", label=author)
    if words := told.official_words:
        yield Span(text=f" {words}", citations=(told.source,))
    if "partial_match" in card.flags:
        yield Span(text=" Receipts takes it to be only partly about the promise.")
    if "non_binding" in card.flags and not (guide and "non-binding" in guide.yea):
        yield Span(text=" The text is not binding.")
    if card.gate:
        yield Span(text=f" The computed verdict does not count this. {card.gate_reason}")
    elif told.is_lead or not card.weight:
        yield Span(text=" The computed verdict counts this for neither side.")
