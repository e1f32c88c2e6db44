"""A tracker or a batch as a spreadsheet. Each row stands alone, with its caveats, because rows get copied out."""

from receipts_core.promise.result import PromiseResult
from receipts_core.promise.tracker.lines import Line
from receipts_core.review.standing import ONLY_ITSELF
from receipts_core.trace.sheet import SAMPLE

_NOT_VERIFIED = "It came in a receipt that failed verification."


def cells(line: Line, result: PromiseResult | None) -> dict[str, str]:
    row = line.row
    place = {"Place": row.place} | ({"Id": row.own_id} if row.own_id else {})
    asked = {"Senator": row.senator, "Promise": row.text, "Date": line.date, "Source": line.said_at}
    answer = {"Answer": line.answer, "Sentence": line.sentence}
    return place | asked | answer | (_details(line, result) | _editing(line) if result else {})


def _details(line: Line, result: PromiseResult) -> dict[str, str]:
    senator, card = result.senator, next(iter(result.evidence), None)
    doubt = line.latest and {"unverified": _NOT_VERIFIED, "imported": ONLY_ITSELF}.get(line.latest.origin)
    warnings = (result.sample and SAMPLE, doubt, *result.caveats)
    return {
        # An editor's "Broken" keeps its counterargument after an update has outdated the review.
        "Counterargument": result.counterargument or (line.edit and line.edit.counterargument) or "",
        "Bear in mind": " ".join(warning for warning in warnings if warning),
        "Checked as": f"{senator.name} ({senator.party}, {senator.state})" if senator else "",
        "First item": card.label if card else "",
        "Its words": (card and card.quote) or "",
        "Its link": (card and card.url) or "",
        "Coverage": result.coverage,
        "State": result.state,
        "Run": result.run_id,
    }


def _editing(line: Line) -> dict[str, str]:
    edit = line.edit
    since = " The check has been revised since." if line.rated_earlier else ""
    return {
        "Editor's rating": line.rating,
        "Rated by": f"{edit.editor}, {edit.day}.{since}" if edit and edit.is_given else "",
        "Editor's headline": edit.headline if edit else "",
        "Editor's summary": edit.summary if edit else "",
        "Votes checked through": line.row.checked_through,
        "New acts": " ".join(act.sentence for act in line.row.news.acts),
    }
