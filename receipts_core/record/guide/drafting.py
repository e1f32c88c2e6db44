"""Drafting a guide entry with a model. Code validates the draft, and a second model call checks its direction."""

import re
from typing import Literal, NamedTuple

from pydantic import ValidationError

from receipts_core.disk.files import fingerprint
from receipts_core.frozen import Frozen, first_fault
from receipts_core.providers.language_model import LanguageModel
from receipts_core.record.guide.entry import Entry
from receipts_core.record.guide.validation import exact_passage
from receipts_core.record.senate.items import Item
from receipts_core.text.phrases import padded_words
from receipts_core.text.wording_guard import objection
from receipts_core.trace.events import Json

# About 3,000 tokens. A longer summary is of a package, and its opening outlines the whole.
_LONGEST_SUMMARY = 12_000
_MOST_KEYWORDS = 10
_SPONSOR = re.compile(
    r"\b(?:Senators?|Sen\.) (?:[A-Z][\w'.-]+ ?){1,3}"
    r"|(?:\b[A-Z][\w'-]+ ){1,2}(?=(?:Substitute )?(?:Amdt\b|Amendment No|Motion to))"
)
_PARTIES = re.compile(r"\b(?:democrats?|democratic party|republicans?|gop|liberals?|conservatives?)\b", re.IGNORECASE)


class DraftAnswer(Frozen):
    what_it_does: str
    can_tell: bool
    passage: str
    spans_subjects: bool
    topic: str
    yea: str
    nay: str
    names: list[str]
    keywords: list[str]
    president: str | None


class DirectionAnswer(Frozen):
    what_it_does: str
    adopting_it_is: Literal["first", "second", "cannot_tell"]
    both_fair: bool


class Declined(NamedTuple):
    reason: str


def official_words(item: Item) -> Json:
    """The titles and summary that the model is shown, with no sponsor, party, result or tally."""
    titles = dict.fromkeys(filter(None, (item.title, item.official_title, *item.short_titles)))
    shown = [_SPONSOR.sub("[a senator] ", words) for words in (*titles, (item.summary or "")[:_LONGEST_SUMMARY])]
    return {"kind": item.kind, "label": item.label, "titles": shown[:-1], "summary": shown[-1] or None}


async def draft(item: Item, writer: LanguageModel, checker: LanguageModel, *, is_package: bool) -> Entry | Declined:
    """Draft an entry for the item, or say why not. The model cannot override an `is_package` of True."""
    text = official_words(item)
    answer = await writer.ask("guide_draft", {"text": text}, DraftAnswer, ref=item.id)
    if not answer.can_tell:
        return Declined("the record does not tell its effect")
    official = " ".join([*text["titles"], text["summary"] or ""])
    try:
        entry = _entry_of(answer, item, official, is_package)
    except ValidationError as error:
        return Declined(f"the draft is not a whole entry ({first_fault(error)})")
    if not exact_passage(entry, item):
        return Declined("the words that the draft points to are not in the record")
    own_words = f"{entry.topic}. {entry.yea}. {entry.nay}"
    parties = (party for party in _PARTIES.findall(own_words) if padded_words(party) not in padded_words(official))
    if any(parties) or objection(own_words, quoted=[official]):
        return Declined("the draft speaks of a party or a motive")
    return await _second_reading(entry, text, checker) or entry


def _entry_of(answer: DraftAnswer, item: Item, official: str, is_package: bool) -> Entry:
    def is_official(words: str | None) -> bool:
        return bool(words and words.strip()) and padded_words(words or "") in padded_words(official)

    return Entry(
        id=item.id,
        rollcalls=tuple(vote.id for vote in item.rollcalls),
        kind="package" if is_package or answer.spans_subjects else "text",
        topic=answer.topic,
        yea=answer.yea.rstrip(". "),
        nay=answer.nay.rstrip(". "),
        # A name or a president from the model's memory could be a namesake's.
        names=tuple(filter(is_official, answer.names)),
        president=answer.president if is_official(answer.president) else None,
        keywords=tuple(filter(str.strip, answer.keywords))[:_MOST_KEYWORDS],
        passage=answer.passage,
    )


async def _second_reading(entry: Entry, text: Json, checker: LanguageModel) -> Declined | None:
    """Ask `checker` which side adopting the text is, without saying which is the Yea. None if it agrees.

    The sides are shuffled the same way each time for an entry, so that a cached reply can be reused.
    """
    yea_is_first = int(fingerprint(entry.id + entry.yea), 16) % 2 == 0
    first, second = (entry.yea, entry.nay) if yea_is_first else (entry.nay, entry.yea)
    data = {"text": text, "first": first, "second": second}
    answer = await checker.ask("guide_direction", data, DirectionAnswer, ref=entry.id)
    if answer.adopting_it_is == "cannot_tell":
        return Declined("a second reading could not tell which side is which")
    if (answer.adopting_it_is == "first") != yea_is_first:
        return Declined("a second reading took the sides the other way round")
    return None if answer.both_fair else Declined("a second reading found one side unfairly worded")
