"""Stage 4, offline: how much of what a promise mentions is in a text."""

import re
from collections.abc import Hashable, Iterable, Sequence

from receipts_core.matching import tuning
from receipts_core.matching.lexicon import lexicon
from receipts_core.matching.names import out_of_office
from receipts_core.matching.word_reader.goals import Goal, Term
from receipts_core.matching.word_reader.legislation import Legislation, Sentence
from receipts_core.matching.word_reader.signs import Word, phrase_after
from receipts_core.matching.word_reader.tokens import RESTRICTION, YEAR

Keys = frozenset[Hashable]


def presence(term: Term, sentences: Iterable[Sentence]) -> float:
    """1 if a sentence names the term, and less if one only has some of its words."""
    return max((_presence(term, sentence.keys) for sentence in sentences), default=0)


def _presence(term: Term, keys: Keys) -> float:
    if not term.keys.isdisjoint(keys):
        return 1
    parts = [word.token for word in term.words if len(word.token.text) > 3 or word.token.proper] or [term.head.token]
    share = sum(not part.own_keys.isdisjoint(keys) for part in parts) / len(parts)
    return 1 if share == 1 else share * tuning.PART_OF_A_NAME


def coverage(goal: Goal, sentences: Sequence[Sentence], disapproves: bool = False) -> float:
    """The weighted share of the promise's terms that these sentences hold."""
    held = sum(term.weight * _held(term, sentences, disapproves, goal) for term in goal.terms)
    return held / sum(term.weight for term in goal.terms)


def _held(term: Term, sentences: Sequence[Sentence], disapproves: bool, goal: Goal) -> float:
    token = term.head.token
    # Whatever a promise calls it, what a disapproval undoes is a rule.
    if disapproves and len(term.words) == 1 and (RESTRICTION in token.keys or token.has("nouns.instruments")):
        return 1
    # "The Obamacare premium tax credit" is the premium tax credit, whether or not the text says whose it is.
    head = goal.object[-1]
    whose = term in goal.object[:-1] and token.proper
    if whose and len(head.words) > 1 and _same_topic(term, head) and presence(head, sentences) == 1:
        return 1
    return presence(term, sentences)


def _same_topic(one: Term, other: Term) -> bool:
    return one.concept is not None and other.concept is not None and one.concept.topic is other.concept.topic


def best_coverage(goal: Goal, text: Legislation) -> float:
    """Of a whole text. Words scattered over a long summary are not a match, so the best sentence counts too."""
    headlines = text.headlines
    whole = coverage(goal, text.sentences, text.disapproves)
    if text.disapproves:
        return round(whole, 2)
    local = max((coverage(goal, [*headlines, sentence], text.disapproves) for sentence in text.sentences), default=0)
    return round((whole + local) / 2, 2)


def missing(goal: Goal, text: Legislation) -> list[Term]:
    return [term for term in goal.terms if _held(term, text.sentences, text.disapproves, goal) < 1]


def is_decisive_name(term: Term, text: Legislation) -> bool:
    """Tariffs on one country are not tariffs on another, however much else the two have in common."""
    word = term.head
    # A disapproval always says whose rule it undoes.
    if word.owner and term.concept and text.disapproves:
        return word.token.proper
    return word.token.proper and not (word.owner or word.agent or word.aside) and term.weight >= tuning.NAME_WEIGHT


def is_displaced(term: Term, goal: Goal, text: Legislation) -> bool:
    """Of a term that the text lacks: another word stands in its place, as "beef imports" for "poultry imports"."""
    word = term.head
    bystander = "words.bystanders" in lexicon().tags(word.token.text)
    colour = word.aside or word.owner or word.agent or bystander or word.token.word.endswith("ed")
    if colour or word.token.role != "content" or presence(term, text.sentences):
        return False
    place = goal.terms.index(term)
    for anchor in (*goal.terms[place + 1 : place + 2], *goal.terms[max(0, place - 1) : place]):
        # Beside a modifier stands its noun, and before a phrase stands what it qualifies.
        modifies = anchor.head.phrase == word.phrase
        if modifies or anchor.head.phrase < word.phrase:
            links = ("of",) if modifies else (word.link,)
            if any(_has_rival(goal, anchor, sentence.words, links, modifies) for sentence in text.headlines):
                return True
    return False


def _has_rival(goal: Goal, anchor: Term, words: Sequence[Word], links: tuple[str, ...], beside: bool) -> bool:
    for n, word in enumerate(words):
        if not anchor.keys.isdisjoint(word.token.keys):
            modifiers = [other for other in words[:n] if beside and other.phrase == word.phrase]
            after = [other for other in phrase_after(word, words) if other.link in links]
            for slot in (modifiers, after):
                if slot and all(other.token.keys.isdisjoint(goal.keys) for other in slot):
                    return True
    return False


def is_anothers_rule(goal: Goal, text: Legislation) -> bool:
    """Successive presidents make opposite rules under one title, so "Obama's" or "the 2015" must fit its date."""
    if (year := text.year_of_rule) is None:
        return False
    dated = [int(term.text) for term in goal.object if YEAR.fullmatch(term.text)]
    # A rule is often known by the year in which it was announced, or took effect.
    return any(abs(said - year) > 1 for said in dated) or any(out_of_office(w, year) for w in goal.attributed)


def is_local_law(goal: Goal, text: Legislation) -> bool:
    """The text undoes one place's law, and the promise names no place."""
    local = text.disapproves and any(re.search(r"\b(Council|legislature)\b", title.quote) for title in text.titles)
    return local and not any(term.head.token.proper for term in goal.terms)
