"""Searching the sections of a big bill's summary."""

from typing import TYPE_CHECKING

from receipts_core.matching import tuning
from receipts_core.matching.candidates import Candidate, section_candidate
from receipts_core.matching.keywords import keyword_groups
from receipts_core.matching.proposals import Interpretation
from receipts_core.matching.texts import nearest_paragraphs
from receipts_core.record.guide.passage import paragraphs_of

if TYPE_CHECKING:
    from receipts_core.record.embeddings.text_vectors import TextVectors


def closest_section(whole: Candidate, goal: Interpretation, vectors: "TextVectors | None") -> Candidate | None:
    """Keywords choose a few paragraphs and, if the search model is here, it says whether any is close."""
    summary = paragraphs_of(whole.item.summary or "")
    # The first two are the bill's name and an outline of the whole.
    places = [n for n in nearest_paragraphs(summary, keyword_groups(goal)) if n > 1 and summary[n].endswith(".")]
    if vectors:
        closeness = {place: vectors.closeness(goal.wording, summary[place]) for place in places}
        places = sorted((n for n in places if closeness[n] >= tuning.SECTION_FLOOR), key=lambda n: -closeness[n])
    return section_candidate(whole, places[0]) if places else None
