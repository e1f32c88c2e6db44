"""What the model is shown of a text. It was trained on exactly these forms, so a change here needs new training."""

import re
from collections.abc import Sequence

from receipts_core.english.words import content_stems
from receipts_core.matching.proposals import Text
from receipts_core.matching.texts import operative_sentences
from receipts_core.record.guide.entry import Entry
from receipts_core.record.index_text import render

_MOST_WORDS, _MOST_PHRASES = 60, 3
_HOME_STATE = re.compile(r",? of [^,]+,? to be ")
# Dates, citations and asides take the model's time, and code checks what matters in them.
_BOILERPLATE = re.compile(
    r" \([^()]*\)|,? (?:and )?(?:published|issued|submitted) on \w+ \d+, \d{4},?"
    r"|,? under chapter 8 of title 5, United States Code,?|^(?:To )?provid\w+ for (?=congressional disapproval)",
    re.IGNORECASE,
)


def side_of(text: Text, wording: str) -> str:
    """What a vote for the text says, as the sentence that the promise is compared with."""
    if text.entry:
        return yea_side(text.entry) + also_called(text.entry, wording)
    if text.kind == "nomination":
        return nominee_side(text.title)
    if text.provision:
        return official_side(" ".join(text.passages), None)
    return official_side(text.title, text.official_title, text.passages)


def yea_side(entry: Entry) -> str:
    name = f"{entry.names[0]} and " if entry.names and entry.names[0].endswith(" Act") else ""
    return f"I am for {name and 'the '}{name}{entry.yea}."


def also_called(entry: Entry, wording: str) -> str:
    """The entry's names and keywords that the promise uses, where the Yea side has other words for the thing."""
    said, stated = content_stems(wording), content_stems(yea_side(entry))
    phrases = dict.fromkeys((*entry.names, entry.topic, *entry.keywords))
    used = [phrase for phrase in phrases if (new := content_stems(phrase) - stated) and new <= said]
    return f" It concerns {', '.join(used[:_MOST_PHRASES])}." if used else ""


def nay_side(entry: Entry) -> str:
    return f"I am for {entry.nay}."


def nominee_side(description: str) -> str:
    return f"I am for confirming {_HOME_STATE.sub(' to be ', description, count=1).rstrip('.')}."


def official_side(title: str, official_title: str | None, passages: Sequence[str] = ()) -> str:
    """A text with no guide entry, in its own words: its short title, then its summary or else its long title."""
    body = " ".join(operative_sentences(passages)) or official_title or title
    short = title if body != title and len(title.split()) <= 14 else None
    words = render(short, _BOILERPLATE.sub("", render(body))).split()
    return f"I am for this: {' '.join(words[:_MOST_WORDS])}."
