"""The evidence cards of a promise check, as a story tells them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from receipts_core.matching.proposals import Text
from receipts_core.promise.case import Case
from receipts_core.promise.result import Card, PromiseResult
from receipts_core.promise.wording import phrasing
from receipts_core.record import wire
from receipts_core.record.acts import Vote, support
from receipts_core.record.guide.passage import sentences_of
from receipts_core.review.report import Act, Citation, Span

_MOST_TOLD, _MOST_TOLD_UNCOUNTED = 6, 3
"""A story tells the acts that matter most. The editor can add the rest."""
_LONGEST_QUOTE = 600
_AIM = re.compile(r"(?:An? (?:bill|act|(?:joint |concurrent )?resolution) )?to (.+)", re.IGNORECASE)
_SECTION_NUMBER = re.compile(r"^\(Sec\. \w+\) ")


@dataclass(frozen=True)
class Told:
    """A card, with the text that it was read from."""

    card: Card
    text: Text

    @property
    def name(self) -> str:
        card = self.card
        return wire.item_name(card.kind, card.label, card.title, (card.title, *self.text.short_titles))

    @property
    def vote(self) -> Vote | None:
        """The vote to speak of. None where the act was to sponsor."""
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
            return f"The official summary of {card.label} says: “{_whole_sentences(card.quote or '', passage)}”"
        aim = _AIM.fullmatch(passage)
        if (aim[1] if aim else passage).lower().removesuffix(".") in self.name.lower():
            return None
        words = f"The stated aim of {card.label} is “to {aim[1]}" if aim else f"The title of {card.label} is “{passage}"
        return f"{words.removesuffix('.')}.”"


def _whole_sentences(quote: str, passage: str) -> str:
    """A reader may have marked only a few words, and a story quotes the sentence that holds them."""
    whole = next((each for each in sentences_of(passage) if quote in each and len(each) <= _LONGEST_QUOTE), None)
    return _SECTION_NUMBER.sub("", whole) if whole else quote if quote.endswith(".") else f"{quote} …"


def told_cards(case: Case, result: PromiseResult) -> list[Told]:
    texts = {exhibit.text.item_id: exhibit.text for exhibit in case.exhibits}
    return [Told(card, texts[card.item_id]) for card in result.evidence]


def most_telling(cards: list[Told]) -> list[Told]:
    """Each text that counts, once, with both sides among them. If none counts, the closest."""
    distinct = list({each.card.group: each for each in reversed(cards) if each.card.weight}.values())[::-1]
    other_side = [each for each in distinct if each.card.alignment != distinct[0].card.alignment]
    leading = [each for each in distinct if each not in other_side]
    held = [each for each in cards if each.card.gate in ("vehicle", "leader_switch")][:1]
    if distinct:
        other_side = other_side[: _MOST_TOLD // 2]
        return [*leading[: _MOST_TOLD - len(other_side)], *other_side, *held]
    return [*held, *(each for each in cards if not each.card.gate)][:_MOST_TOLD_UNCOUNTED]


def acts_of(cards: list[Told], surname: str) -> list[Act]:
    chosen = most_telling(cards)
    return [
        Act(
            ref=each.card.item_id,
            label=phrasing.standing(each.card),
            clause=each.clause,
            citations=(roll_call(each.vote) if each.vote else each.source,),
            detail=tuple(_detail(each, surname)),
            counts=bool(each.card.weight),
            told=each in chosen,
        )
        for each in (*chosen, *(each for each in cards if each not in chosen))
    ]


def roll_call(vote: Vote) -> Citation:
    number = vote.id.rpartition("-")[2]
    return Citation(source=f"Senate roll call {number}", place=wire.date(vote.date), url=vote.url)


def _detail(told: Told, surname: str) -> Iterator[Span]:
    card, vote = told.card, told.vote
    if vote and "split_vote" in card.flags:
        other = [each for each in card.rollcalls if support(each) == -support(vote)][-1]
        clause = f"also {wire.voted_in_full(other, 'it')}"
        yield Span(text=f" {wire.sentence(surname, clause)}", citations=(roll_call(other),))
    if not card.rollcalls:
        yield Span(text=" It has had no roll-call vote in the Senate.")
    if words := told.official_words:
        yield Span(text=f" {words}", citations=(told.source,))
    if "non_binding" in card.flags:
        yield Span(text=" The text is not binding.")
    if card.gate:
        yield Span(text=f" The computed verdict does not count this. {card.gate_reason}")
    elif not card.weight:
        yield Span(text=" The computed verdict counts this for neither side.")
