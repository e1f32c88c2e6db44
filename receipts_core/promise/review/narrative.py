"""A promise check as a story: the promise with its source, the acts, and what an accusing rating still needs."""

from receipts_core.promise.case import Case, Promise
from receipts_core.promise.result import PromiseResult
from receipts_core.promise.review.person_review import needed_to_accuse
from receipts_core.promise.review.story_cards import StoryCard, acts_of, most_important, story_cards
from receipts_core.record.senate import wire
from receipts_core.record.senate.acts import Member
from receipts_core.review.editor.rating import PROMISE_SCALE
from receipts_core.review.export.page import site_of, web_address
from receipts_core.review.report import Citation, Narrative, Paragraph, Section, paragraph, paragraphs

_LONGEST_HEADLINE = 130


def narrative(result: PromiseResult, case: Case | None) -> Narrative | None:
    """The story of a promise check, or None if it has no senator. `case` is None after an early stop."""
    senator, promise, review = result.senator, result.promise, result.review
    if senator is None:
        return None
    cards = story_cards(case, result) if case else []
    # Without a source Receipts does not know that the senator said it, so the words are not put in their mouth.
    said = bool(promise.said_at)
    return Narrative(
        senator=senator,
        headline=_headline(senator, result, cards),
        statement=f"{wire.plain_name(senator) if said else 'The position checked'}: “{promise.text}”",
        opening=Section(
            title="The promise" if said else "The position checked",
            blocks=(*paragraphs(promise.text, style="quotation"), *_attribution(senator, promise)),
        ),
        acts=acts_of(cards, wire.later_mention(senator)),
        scale=PROMISE_SCALE,
        needed_to_accuse=needed_to_accuse(result),
        counterargument_by_model=bool(review and review.by == "model"),
        reply=review and review.office_reply,
    )


def _headline(senator: Member, result: PromiseResult, cards: list[StoryCard]) -> str:
    """State the deciding act. With no clear reading the headline is neutral, since one act would mislead."""
    name = wire.plain_name(senator)
    if result.reading in ("KEPT", "BROKE") and cards:
        headline = f"{name} {most_important(cards)[0].short_clause}"
        if len(headline) <= _LONGEST_HEADLINE:
            return headline
    return (
        f"{name}'s Senate record runs both ways" if result.reading == "MIXED" else f"What {name}'s Senate record shows"
    )


def _attribution(senator: Member, promise: Promise) -> list[Paragraph]:
    if not promise.said_at:
        return []
    url = web_address(promise.said_at)
    parts = (
        wire.plain_name(senator),
        wire.date(promise.date) if promise.date else None,
        None if url else promise.said_at,
    )
    source = Citation(source="The promise", place=site_of(url) if url else promise.said_at, url=url)
    return [paragraph(", ".join(filter(None, parts)), source, style="attribution")]
