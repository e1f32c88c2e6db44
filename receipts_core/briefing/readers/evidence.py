"""Choosing the few sentences that together say most of a statement."""

import re
from collections.abc import Sequence
from itertools import groupby

from receipts_core.briefing import tuning
from receipts_core.briefing.language.figures import figures
from receipts_core.briefing.language.statement import Statement, Word
from receipts_core.briefing.referee.comparison import is_given, named_by_title, overlap
from receipts_core.briefing.referee.numbers import number_fault
from receipts_core.briefing.referee.quotes import Sentence, sentences_of
from receipts_core.briefing.referee.timing import is_dated
from receipts_core.briefing.similarity import Similarity
from receipts_core.english.cues import cues

_POINTS_BACK = re.compile(r"\W*(?:Its?|He|His|She|Her|They|Their|This|These)\b")


def from_best_source(claim: Statement, found: Sequence[Sentence]) -> list[Sentence]:
    """The sentences of the one source that says most, so that no firm's name is joined to another's figures."""
    by_source = [list(group) for _, group in groupby(found, key=lambda sentence: sentence.source.id)]

    def merit(sentences: list[Sentence]) -> tuple[float, int]:
        chosen = evidence_for(claim, sentences)
        return (_said(claim, chosen) + overlap(claim, chosen[0]), -len(chosen)) if chosen else (0, 0)

    return max(by_source, key=merit) if len(by_source) > 1 else list(found)


def evidence_for(claim: Statement, found: Sequence[Sentence], similarity: Similarity | None = None) -> list[Sentence]:
    """The nearest sentence, and then those that add what it lacks."""
    size = sum(word.weight for word in claim.words) + 2 * len(claim.quantities) + len(claim.dates) or 1
    appeal = {sentence: (overlap(claim, sentence) + _numbers(claim, [sentence])) / size for sentence in found}
    ranked = sorted(_wordy(found), key=lambda s: (-appeal[s], len(cues(s.text)), len(s.text)))
    if similarity:
        nearest = ranked[: 2 * tuning.SENTENCES_WEIGHED]
        for sentence, nearness in zip(nearest, similarity(claim.text, [s.text for s in nearest]), strict=True):
            appeal[sentence] += nearness
        ranked.sort(key=lambda sentence: -appeal[sentence])
    if not ranked or appeal[ranked[0]] < tuning.LEAST_APPEAL:
        return []
    chosen = ranked[:1]
    if _POINTS_BACK.match(chosen[0].text):
        chosen += _wordy(sentences_of(chosen[0].passage)[: chosen[0].number][-1:])
    while len(chosen) < tuning.MOST_QUOTES:
        gains = _gains(claim, chosen, ranked)
        best = max(ranked, key=lambda other: gains[other] and gains[other] + tuning.APPEAL_WEIGHT * appeal[other])
        if not gains[best]:
            break
        chosen.append(best)
    # A paraphrase shares no words with the claim, so it shows no gain.
    lacking = any(not word.is_light for word in set(claim.words) - words_found(claim, chosen))
    if similarity and lacking and len(chosen) < tuning.QUOTES_FOR_A_PART:
        chosen += [sentence for sentence in ranked[:2] if sentence not in chosen]
    return chosen


def _wordy(sentences: Sequence[Sentence]) -> list[Sentence]:
    return [sentence for sentence in sentences if any(map(str.isalnum, sentence.text))]


def _gains(claim: Statement, chosen: Sequence[Sentence], others: Sequence[Sentence]) -> dict[Sentence, float]:
    """How much of what the chosen sentences lack each other one has. One stray word, far from them, is no gain.

    Once enough are chosen, only what the referee requires is a gain: a figure, a date or a name.
    """
    found = words_found(claim, chosen)
    names = [name for name in claim.names if not is_given(name, found)]
    numbers = [figure for figure in figures(claim) if number_fault(claim, figure, chosen)]
    dates = [when for when in claim.dates if not is_dated(when, chosen)]

    def gain(other: Sentence) -> float:
        new = [word for word in other.has(claim) - found if not word.is_light]
        facts = sum(not number_fault(claim, figure, [*chosen, other]) for figure in numbers if other.figures)
        facts += sum(is_dated(when, [*chosen, other]) for when in dates if other.said.dates)
        facts += sum(is_given(name, found | other.has(claim)) for name in names)
        is_near = any(other.text in (sentence.before, sentence.after) for sentence in chosen)
        is_stray = len(other.has(claim)) < 2 and not is_near and not any(word.is_name for word in new)
        words = 0 if is_stray or len(chosen) >= tuning.QUOTES_FOR_A_PART else len(new)
        return (2 * facts + words) * (0.9 if cues(other.text) else 1)

    return {other: gain(other) for other in others}


def words_found(claim: Statement, chosen: Sequence[Sentence]) -> set[Word]:
    return set[Word]().union(*(sentence.has(claim) | named_by_title(claim, sentence) for sentence in chosen))


def _numbers(claim: Statement, chosen: Sequence[Sentence]) -> int:
    return sum(not number_fault(claim, figure, chosen) for figure in figures(claim))


def _said(claim: Statement, chosen: Sequence[Sentence]) -> float:
    """How much of the claim the sentences have between them. A figure or a date counts as two words."""
    dates = sum(is_dated(when, chosen) for when in claim.dates)
    return sum(word.weight for word in words_found(claim, chosen)) + 2 * (_numbers(claim, chosen) + dates)
