"""Measures how much of what a promise mentions is in a text."""

from collections.abc import Sequence

from receipts_core.matching import tuning
from receipts_core.matching.word_reader.goals import Goal, Term
from receipts_core.matching.word_reader.legislation import Legislation, Sentence
from receipts_core.matching.word_reader.tokens import RESTRICTION, Keys


def is_rule(term: Term) -> bool:
    """Whether the term is a word such as "rule", "mandate" or "limits", or a name that has one."""
    return any(RESTRICTION in word.token.keys or word.token.has("nouns.instruments") for word in term.words[-2:])


def presence(term: Term, sentences: Sequence[Sentence], disapproves: bool = False) -> float:
    """1 if a sentence names the term, and less if one only has some of its words."""
    # Whatever a promise calls it, what a disapproval undoes is a rule.
    if disapproves and len(term.words) == 1 and is_rule(term):
        return 1
    return max((_presence(term, sentence.keys) for sentence in sentences), default=0)


def _presence(term: Term, keys: Keys) -> float:
    if not term.keys.isdisjoint(keys):
        return 1
    share = sum(not word.token.own_keys.isdisjoint(keys) for word in term.words) / len(term.words)
    return 1 if share == 1 else share * tuning.PART_OF_A_NAME


def coverage(goal: Goal, sentences: Sequence[Sentence], disapproves: bool = False) -> float:
    """The weighted share of the promise's terms that these sentences hold."""
    held = sum(term.weight * presence(term, sentences, disapproves) for term in goal.terms)
    return held / sum(term.weight for term in goal.terms)


def coverage_of_text(goal: Goal, text: Legislation) -> float:
    """Words scattered over a long summary are not a match, so its best sentence counts as much as the whole."""
    whole, headlines = coverage(goal, text.sentences, text.disapproves), text.headlines
    best = whole if text.disapproves else max(coverage(goal, [*headlines, each]) for each in text.sentences)
    return round((whole + best) / 2, 2)
