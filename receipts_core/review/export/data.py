"""Exports for programs: the result as JSON, and schema.org's ClaimReview."""

import json

from receipts_core.errors import InputError
from receipts_core.review.export.page import Page, web_address
from receipts_core.trace.events import Json

FORMAT = 1


def as_json(page: Page) -> str:
    """The result as `--json` prints it, with what every export must carry."""
    context = {
        "format": FORMAT,
        "question": page.question,
        "marks": page.marks,
        "coverage": page.report.coverage,
        "counterargument": page.report.counterargument,
        "sign_off": page.sign_off and page.sign_off.model_dump(),
        "stamp": page.trace.opening.stamp.model_dump(),
        "both_answers": page.both and page.both.model_dump(),
        "verification": page.status.as_json(),
        "ratings": [rating.model_dump(mode="json", exclude={"draft"}) for rating in page.ratings],
        "outside_evidence": [each.model_dump(mode="json") for each in page.outside],
        "last_hash": page.trace.steps[-1].hash,
    }
    return _dumped(page.ending.result | context)


def why_no_claim_review(page: Page) -> str | None:
    if not page.reviewed:
        return "ClaimReview is only for a result that has passed review; sign it first."
    if page.replaced_by:
        return f"Revision {page.replaced_by} has replaced this result; export that one."
    if not page.verified:
        return "ClaimReview is not for a result that fails verification."
    if page.both and not page.both.same_outcome:
        return "ClaimReview is not for a result that today's rules decide otherwise; review it again."
    if page.edited_earlier:
        return "The check was revised after it was rated; rate it again first."
    if page.report.claim is None or not (page.rating or page.ending.state == "decided"):
        return "ClaimReview needs a verdict or a rating on one claim and, for a promise, its date and source."
    return None


def as_claim_review(page: Page) -> str:
    """The result as ClaimReview JSON-LD. The publisher adds `url`, the address of their own article."""
    claim, sign_off = page.report.claim, page.sign_off
    if (reason := why_no_claim_review(page)) or not claim or not sign_off:
        raise InputError(reason)
    against = page.report.counterargument
    body = [*page.marks, page.ending.headline, *page.lead, against and f"The counterargument: {against}"]
    appearance = {"@type": "CreativeWork", "url" if web_address(claim.said_at) else "name": claim.said_at}
    reviewed = {
        "@type": "Claim",
        "author": claim.author and {"@type": "Person", "name": claim.author},
        "datePublished": claim.date and claim.date.isoformat(),
        "appearance": claim.said_at and appearance,
    }
    rating = page.rating
    # A model is never named as the author. The publisher fills the field in instead.
    author = rating.editor if rating else sign_off.reviewer if sign_off.by == "person" else None
    verdict = rating.value if rating else page.ending.outcome
    return _dumped(
        {
            "@context": "https://schema.org",
            "@type": "ClaimReview",
            "identifier": page.trace.opening.run_id,
            "datePublished": page.day,
            **({"author": {"@type": "Person", "name": author}} if author else {}),
            "claimReviewed": claim.text,
            "itemReviewed": {name: value for name, value in reviewed.items() if value},
            "reviewRating": {
                "@type": "Rating",
                "alternateName": verdict + (" (sample data)" if page.trace.opening.sample else ""),
                "ratingExplanation": (rating and (rating.summary or rating.headline)) or page.ending.headline,
            },
            "reviewBody": " ".join(filter(None, body)),
        }
    )


def _dumped(value: Json) -> str:
    # This gets pasted inside a script element, which "</script>" in a promise would otherwise close.
    return json.dumps(value, indent=2).replace("<", "\\u003c") + "\n"
