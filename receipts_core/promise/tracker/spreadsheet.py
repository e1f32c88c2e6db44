"""A tracker or a batch as a spreadsheet. Each row stands alone, with its caveats, because rows get copied out."""

from receipts_core.promise.result import PromiseResult
from receipts_core.promise.tracker.lines import TrackerLine
from receipts_core.promise.wording import names
from receipts_core.review.export.page import Page


def cells(line: TrackerLine, page: Page | None, *, is_batch: bool) -> dict[str, str]:
    """One spreadsheet row. A batch's includes its place in the source file; a tracker's puts the rating first."""
    row = line.row
    place = ({"Place": row.place} if is_batch else {}) | ({"Id": row.own_id} if row.own_id else {})
    asked = {"Senator": row.senator, "Promise": row.text, "Date": line.date, "Source": line.said_at}
    run = {"State": line.latest.state, "Run": line.latest.id} if line.latest else {}
    answer = {"Answer": line.answer, "Sentence": line.sentence} | (_details(line, page) if page else {}) | run
    rating = _rating(line) if line.edit or not is_batch else {}
    return place | asked | (answer | rating if is_batch else rating | answer) | _news(line)


def _details(line: TrackerLine, page: Page) -> dict[str, str]:
    result = PromiseResult.model_validate(page.ending.result)
    senator, card = result.senator, next(iter(result.evidence), None)
    return {
        "Sentence": result.headline,
        # An editor's "Broken" keeps its counterargument after an update has outdated the review.
        "Counterargument": result.counterargument or (line.edit and line.edit.counterargument) or "",
        "Bear in mind": " ".join([*page.marks, *(each for each in page.lead if each != result.coverage)]),
        "Checked as": f"{senator.name} ({senator.party}, {senator.state})" if senator else "",
        "First item": names.of_card(card) if card else "",
        "Its words": (card and card.quote) or "",
        "Its link": (card and card.url) or "",
        "Coverage": result.coverage,
    }


def _rating(line: TrackerLine) -> dict[str, str]:
    edit = line.edit
    return {
        "Editor's rating": line.rating,
        "Rated by": f"{edit.editor}, {edit.day}" if edit and edit.is_given else "",
        "Editor's headline": edit.headline if edit else "",
        "Editor's summary": edit.summary if edit else "",
    }


def _news(line: TrackerLine) -> dict[str, str]:
    news = {
        "Votes checked through": line.row.checked_through,
        "New acts": " ".join(act.sentence for act in line.row.news.acts),
    }
    return {heading: words for heading, words in news.items() if words}
