"""Looking things up in the record by hand."""

import re
from itertools import chain

from receipts_core.record.database import Record
from receipts_core.record.guide.guide import bundled_guide
from receipts_core.record.search import Pool
from receipts_core.record.senate import wire
from receipts_core.record.senate.items import Item, item_id, measure_label
from receipts_core.record.senate.models import RollCall
from receipts_core.text.phrases import capitalized

MOST_FOUND = 60
_MOST_WORDS = 30
_CITATION = re.compile(r"(s|hr|[sh](?:j|con)?res|samdt|pn)(\d+(?:-\d+)?)")
_ROLLCALL = re.compile(r"s\d+-[12]-\d+|(?:rollcall|roll|vote)(?:no|#)?(\d{1,4})")


def _compact(typed: str) -> str:
    return re.sub(r"[.\s]", "", typed.lower())


def is_citation(typed: str) -> bool:
    compact = _compact(typed)
    return bool(_ROLLCALL.fullmatch(compact) or _CITATION.fullmatch(compact))


def find(record: Record, typed: str) -> list[Item | RollCall]:
    """Search by citation ("H.R. 815", "PN11-7", "vote 618") or by words. Empty text gives the latest roll calls."""
    compact = _compact(typed)
    newest_first = sorted(record.manifest.congresses, reverse=True)
    if not compact:
        return [*record.latest_rollcalls(MOST_FOUND)]
    if named := _ROLLCALL.fullmatch(compact):
        ids = [f"s{congress}-{session}-{int(named[1] or 0)}" for congress in newest_first for session in (2, 1)]
        return [*record.rollcalls_by_id(ids if named[1] else [compact])]
    if _CITATION.fullmatch(compact):
        ids = [compact, *(f"{compact}-{congress}" for congress in newest_first)]
        return [texts[-1] for each in ids if (texts := record.texts(each))]
    words = typed.split()[:_MOST_WORDS]
    for every in (True, False):
        # What was voted on comes first: it is a fifteenth of the record, and most of what is looked for.
        pools = (
            record.keyword_search(words, pool, MOST_FOUND, every=every) for pool in (Pool(), Pool(any_sponsor=True))
        )
        if hits := list(chain(*pools)):
            return [*record.items(hit.item_id for hit in hits[:MOST_FOUND])]
    return []


def item_voted_on(record: Record, vote: RollCall) -> Item | None:
    return next((text for text in record.texts(item_id(vote) or "") if vote in text.rollcalls), None)


def known_as(record: Record, vote: RollCall) -> str | None:
    """The everyday name of the bill that was voted on, if the vote guide has one that the official title may lack."""
    if not vote.measure_id or item_id(vote) != vote.measure_id:
        return None
    entries = [entry for entry in bundled_guide(record.manifest.sample).on(vote.id) if entry.kind != "provision"]
    if not (entries and entries[0].id.partition("#")[0] == vote.measure_id):
        return None
    label = measure_label(vote.measure_id)
    if (name := wire.item_name("measure", label, "", entries[0].names)) != label:
        return name.removeprefix(f"{label}, the ")
    # The bill was emptied and refilled, so its official title is of another text.
    return capitalized(entries[0].topic) if entries[0].old_title else None


def title_of(record: Record, item: Item) -> str:
    """What a list calls the item: its everyday name, or else its title in the record."""
    return (known_as(record, item.rollcalls[-1]) if item.rollcalls else None) or item.title or item.label


def subject_of(record: Record, vote: RollCall) -> str:
    """What the vote was about: the bill's name, or the record's own words. Where it has none, that is said."""
    cited = measure_label(vote.measure_id) if vote.measure_id else ", ".join(vote.nomination or ())
    if name := known_as(record, vote):
        return f"{cited}: {name}"
    if vote.amendment_purpose and cited:
        return f"Amendment to {cited}: {vote.amendment_purpose}"
    if described := vote.amendment_purpose or vote.description or vote.title or vote.question_text:
        return described
    if (item := item_voted_on(record, vote)) and item.title:
        return f"{item.label}: {item.title}"
    if cited:
        return f"{vote.question} {cited}"
    if "nomination" in vote.question.lower():
        return "A nomination; the record does not name the nominee"
    return f"{vote.question}; the record does not give its subject"
