"""The words that the record is searched for. Synonyms are looked up in the taxonomy, never generated."""

from receipts_core.english.words import words
from receipts_core.matching.lexicon import lexicon
from receipts_core.matching.proposals import Interpretation
from receipts_core.matching.taxonomy import taxonomy


def keyword_groups(goal: Interpretation) -> list[tuple[str, ...]]:
    """One group of interchangeable keywords for each thing that the promise is about."""
    return _groups(goal.subject or goal.goal or goal.wording)


def _groups(text: str) -> list[tuple[str, ...]]:
    said = words(text)
    groups = [mention.concept.names for mention in taxonomy().longest_mentions(said)]
    groups += [lexicon().synonyms(word) for word in said if lexicon().is_searchable(word)]
    return list(dict.fromkeys(groups))


def typed_keywords(goal: Interpretation) -> list[str]:
    """From the whole promise, reasons and all. The guide is in everyday words, so these match it too."""
    return list(dict.fromkeys(keyword for group in _groups(goal.wording) for keyword in group))


def keywords(goal: Interpretation) -> list[str]:
    return list(dict.fromkeys(keyword for group in keyword_groups(goal) for keyword in group))


def topic_keywords(goal: Interpretation) -> list[str]:
    """The wider vocabulary of the promise's topic, for when its own words find nothing."""
    topic = taxonomy().topic(goal.area, goal.topic)
    return [topic.name, *topic.related] if topic else []
