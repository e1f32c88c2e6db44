"""An item as a reader is shown it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from receipts_core.matching import tuning
from receipts_core.matching.keywords import keyword_groups
from receipts_core.matching.proposals import Interpretation, Text
from receipts_core.record.guide.passage import paragraphs_of, sentences_of

_OPERATIVE = re.compile(r"\bThis (?:bill|act|section|(?:joint |concurrent )?resolution)\b")


def operative_sentences(passages: Sequence[str]) -> list[str]:
    """From where a summary begins to say what the text does."""
    for place, passage in enumerate(passages):
        if opening := _OPERATIVE.search(passage):
            parts = (passage[opening.start() :], *passages[place + 1 : place + 4])
            return [sentence for part in parts for sentence in sentences_of(part)]
    return []


def key_words(text: Text) -> str:
    """The official words that best show what the text does."""
    if text.key_words and (text.provision or text.key_words != text.title or not text.official_title):
        return text.key_words
    return next(iter(operative_sentences(text.passages)), text.official_title or text.title)


# Copies of a text share their summary, and some run to hundreds of pages.
@lru_cache(maxsize=32)
def passages_of(summary: str, goal: Interpretation) -> tuple[str, ...]:
    paragraphs = paragraphs_of(summary)
    if len(summary) <= tuning.WHOLE_SUMMARY:
        return paragraphs
    nearest = nearest_paragraphs(paragraphs, keyword_groups(goal))
    return tuple(paragraphs[n] for n in sorted({0, 1, *nearest}) if n < len(paragraphs))


def nearest_paragraphs(paragraphs: Sequence[str], groups: Sequence[tuple[str, ...]]) -> list[int]:
    """The paragraphs that hold the most of what the promise mentions, rare things counting for more."""
    lowered = [" " + re.sub(r"[-(\"“]", " ", paragraph.lower()) for paragraph in paragraphs]
    whole = "".join(lowered)
    scores = [0.0] * len(paragraphs)
    for group in groups:
        forms = [" " + keyword.lower().replace("-", " ").removesuffix("s") for keyword in group]
        holders = {n for form in forms if form in whole for n, paragraph in enumerate(lowered) if form in paragraph}
        for n in holders:
            scores[n] += 1 + 1 / len(holders)
    ranked = sorted(range(len(paragraphs)), key=lambda n: -scores[n])
    return [n for n in ranked[: tuning.NEAREST_PASSAGES] if scores[n]]
