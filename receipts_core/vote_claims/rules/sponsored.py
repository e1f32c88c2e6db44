"""Claims about a senator's bills: "sponsored", "cosponsored", "wrote"."""

import datetime as dt

from receipts_core.record.senate import wire
from receipts_core.text.phrases import counted as count_of
from receipts_core.vote_claims import wording
from receipts_core.vote_claims.claim import Claim
from receipts_core.vote_claims.evidence import Backing, Case, Exhibit, Text
from receipts_core.vote_claims.result import Answer, Finding, Reason
from receipts_core.vote_claims.rules.acts import accurate_unless, counted, every_act, votes_cast


def sponsored(case: Case) -> Answer:
    claim = case.claim
    if not claim.subject:
        return _how_many(case)
    on_point = [exhibit for exhibit in counted(case) if exhibit.match.side > 0]
    backed = [(exhibit, exhibit.text.backing) for exhibit in on_point if exhibit.text.backing]
    if backed:
        return _backed(claim, *max(backed, key=lambda pair: _closeness_to_claim(claim, *pair)), others=len(backed) - 1)
    senate_bills = [each.text for each in on_point if each.match.certainty == "named" and each.text.sponsor]
    if not senate_bills:
        found_none = f"Receipts found no bill on “{claim.subject}” that {claim.surname} sponsored or cosponsored."
        if close := [each.text for each in case.exhibits if each.text.backing]:
            found_none = f"{claim.surname} backed {close[0].name}, which is close, but may not be what the claim means."
        house = on_point and on_point[0].match.certainty == "named"
        no_sponsors = house and f"The record lists no Senate sponsors for {on_point[0].text.name}."
        return Answer(finding="cannot_tell", headline=case.gap or no_sponsors or found_none)
    text = max(senate_bills, key=lambda text: text.introduced or dt.date.min)
    return Answer(
        finding="accurate" if claim.way == "not_for" else "cannot_tell" if claim.beyond_record else "inaccurate",
        headline=f"{claim.surname} is neither the sponsor nor a cosponsor of {text.name}, "
        f"which {text.sponsor} introduced{_on(text.introduced)}.",
        context=[
            *filter(None, [text.fate]),
            "A bill of the same name in an earlier Congress would not be in the record.",
        ],
        rollcalls=votes_cast(every_act(on_point)),
    )


def _on(day: dt.date | None) -> str:
    return f" on {wire.date(day)}" if day else ""


def _in_period(claim: Claim, backing: Backing) -> bool:
    return not (claim.period and backing.date) or backing.date in claim.period


def _in_role(claim: Claim, backing: Backing) -> bool:
    return backing.role == "sponsor" or claim.role == "cosponsor"


def _closeness_to_claim(claim: Claim, exhibit: Exhibit, backing: Backing) -> tuple[object, ...]:
    fits = _in_period(claim, backing), _in_role(claim, backing), not backing.withdrawn
    return *fits, exhibit.match.is_sure, not exhibit.text.non_binding, backing.date or dt.date.min


def _sentence(claim: Claim, text: Text, backing: Backing) -> str:
    clause = wire.sponsored_in_full(backing, text.name)
    if backing.withdrawn:
        clause += f", and withdrew{_on(backing.withdrawn if isinstance(backing.withdrawn, dt.date) else None)}"
    elif backing.role == "cosponsor" and text.sponsor:
        clause += f"; its sponsor is {text.sponsor}"
    return wire.sentence(claim.surname, clause)


def _backed(claim: Claim, exhibit: Exhibit, backing: Backing, others: int) -> Answer:
    text = exhibit.text
    gaps = {
        f"{claim.surname} is a cosponsor, and not the senator who introduced it.": not _in_role(claim, backing),
        "That was outside the period claimed.": not _in_period(claim, backing),
        "The cosponsorship was withdrawn.": bool(backing.withdrawn),
    }
    context = [sentence for sentence, applies in gaps.items() if applies]
    reasons: list[Reason] = ["other"] if context else []
    if text.non_binding and exhibit.match.certainty != "named":
        reasons.append("non_binding")
    finding: Finding = accurate_unless(reasons)
    if claim.way == "not_for":
        finding = "needs_context" if reasons else "inaccurate" if exhibit.match.is_sure else "cannot_tell"
    if text.fate:
        context.append(text.fate)
    if others:
        context.append(f"{claim.surname} also put their name to {count_of(others, 'other bill')} on the point.")
    return Answer(
        finding=finding,
        headline=_sentence(claim, text, backing),
        reasons=reasons,
        context=context,
        rollcalls=votes_cast(every_act([exhibit])),
    )


def _how_many(case: Case) -> Answer:
    """Check "introduced 12 bills". A figure that is right only with resolutions added in needs context."""
    claim, figure = case.claim, case.claim.figure
    texts = [exhibit.text for exhibit in counted(case)]
    bills = sum(text.label.startswith("S. ") for text in texts)
    verb = "cosponsored" if claim.role == "cosponsor" else "introduced"
    finding: Finding = "inaccurate"
    if (
        not figure
        or figure.unit != "count"
        or (claim.beyond_record and not (figure.is_minimum and figure.holds(bills)))
    ):
        finding = "cannot_tell"
    elif figure.holds(bills) or figure.holds(len(texts)):
        finding = "accurate" if figure.holds(bills) else "needs_context"
    elif not claim.period:
        # With no period, the speaker is most likely counting a whole career.
        finding = "cannot_tell"
    return Answer(
        finding=finding,
        headline=f"{claim.surname} {verb} {count_of(bills, 'bill')} and {count_of(len(texts) - bills, 'resolution')} "
        f"{wording.during(claim)}.",
        reasons=["other"] if finding == "needs_context" else [],
        counted=bills,
    )
