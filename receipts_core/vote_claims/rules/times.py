"""Claims that count a senator's votes on one subject: "voted against it five times"."""

from collections.abc import Sequence

from receipts_core.text.phrases import counted as count_of
from receipts_core.text.phrases import series
from receipts_core.vote_claims import wording
from receipts_core.vote_claims.claim import Claim
from receipts_core.vote_claims.evidence import Case
from receipts_core.vote_claims.result import Answer, Finding, Reason
from receipts_core.vote_claims.rules.acts import (
    Act,
    can_accuse,
    counted_acts,
    every_act,
    nothing_found,
    total,
    uncounted_exhibits,
    votes_cast,
)

_CATEGORIES = {
    "passage": "On passage or confirmation",
    "amendment": "On amendments",
    "procedure": "On procedure",
    "non_binding": "On non-binding text",
}


def _category_of(act: Act) -> str:
    if act.text.non_binding:
        return "non_binding"
    if not act.vote.motion.substance:
        return "procedure"
    return "amendment" if act.text.kind == "amendment" else "passage"


def _once_each(acts: Sequence[Act]) -> list[Act]:
    """Keep only the weightiest act of each roll call, since a bill may have several provisions on the subject."""
    best = {act.vote.id: act for act in sorted(acts, key=lambda act: act.weight)}
    return [act for act in acts if best[act.vote.id] is act]


def times(case: Case) -> Answer:
    claim, acts = case.claim, _once_each(counted_acts(case))
    if not acts:
        return nothing_found(case)
    found = [act for act in acts if act.side == claim.side]
    opposite = [act for act in acts if act.side == -claim.side]
    known = {act.vote.id for act in acts}
    maybe = [
        act
        for act in _once_each(every_act(uncounted_exhibits(case)))
        if act.side == claim.side and act.vote.id not in known
    ]
    texts = len({act.text.item_id for act in found})
    as_share = claim.figure is not None and claim.figure.unit == "percent"
    share = 100 * len(found) / max(1, len(found) + len(opposite))
    finding, reasons = _share_finding(case, share, acts) if as_share else _count_finding(case, found, maybe, acts)
    categories = [
        total(label, [act for act in found if _category_of(act) == category]) for category, label in _CATEGORIES.items()
    ]
    categories = [category for category in categories if category.rollcalls]
    split = series(
        f"{len(category.rollcalls)} {category.label[0].lower()}{category.label[1:]}" for category in categories
    )
    context = [f"Those votes were on {count_of(texts, 'distinct text')}: {split}."] if found else []
    context.append(f"{claim.surname} voted the other way {wording.times(len(opposite))}." if opposite else "")
    if maybe:
        context.append(f"{count_of(len(maybe), 'further vote')} may belong in the count; see the texts not counted.")
    totals = [total("Votes as claimed", found), *categories, total("Votes the other way", opposite)]
    return Answer(
        finding=finding,
        headline=_headline(claim, len(found), len(found) + len(opposite), at_least=bool(maybe or case.unread)),
        reasons=reasons,
        context=list(filter(None, context)),
        rollcalls=votes_cast(found or acts),
        # With votes that may or may not belong, the true figure is not known.
        counted=None if maybe or case.unread else round(share, 1) if as_share else len(found),
        totals=[*totals, *([total("Votes that may belong", maybe)] if maybe else [])],
    )


def _headline(claim: Claim, found: int, votes: int, *, at_least: bool) -> str:
    how_often = f"{'at least ' if at_least else ''}{wording.times(found)}"
    way, when = wording.on_subject(claim, claim.side), wording.during(claim)
    if not found:
        return f"{claim.surname} did not vote {way} in any roll call found {when}."
    return f"{claim.surname} voted {way} {how_often} {when}" + (
        f", out of {votes} votes cast ({wording.percent(100 * found / votes)})." if votes > found else "."
    )


def _share_finding(case: Case, share: float, acts: Sequence[Act]) -> tuple[Finding, list[Reason]]:
    figure = case.claim.figure
    if case.claim.beyond_record or not figure or not any(act.side for act in acts):
        return "cannot_tell", []
    if figure.holds(share):
        doubted = any(act.side == -case.claim.side for act in every_act(uncounted_exhibits(case)))
        return ("needs_context", ["other"]) if doubted else ("accurate", [])
    return "inaccurate" if can_accuse(case, acts) else "cannot_tell", []


def _count_finding(
    case: Case, found: Sequence[Act], maybe: Sequence[Act], acts: Sequence[Act]
) -> tuple[Finding, list[Reason]]:
    claim, figure = case.claim, case.claim.figure
    if figure is None or (claim.beyond_record and not (figure.is_minimum and figure.holds(len(found)))):
        return "cannot_tell", []
    plain = {act.text.item_id for act in found if not act.caveats}
    texts = {act.text.item_id for act in found}
    caveats = sorted({reason for act in found for reason in act.caveats})
    reasons: list[Reason] = [*caveats, *(["repeats"] if len(texts) < len(found) else [])]  # type: ignore[list-item]
    on_its_own = [act for act in found if not act.text.provision and act.match.is_sure]
    if figure.holds(len(on_its_own)) and len(on_its_own) == len(plain) and (figure.is_minimum or not maybe):
        return "accurate", []
    if figure.holds(len(found)):
        if figure.holds(len(plain)) and (figure.is_minimum or not maybe):
            return "accurate", []
        return "needs_context", reasons or ["other"]
    # A speaker who counts each bill once, or only the votes on passage, has counted fairly.
    fair_counts = (len(texts), len(plain), len(on_its_own), sum(not act.caveats for act in found))
    if any(count and figure.holds(count) for count in fair_counts):
        return "needs_context", reasons
    could_hold = any(figure.holds(count) for count in range(len(on_its_own), len(found) + len(maybe) + case.unread + 1))
    return "inaccurate" if can_accuse(case, acts) and not could_hold else "cannot_tell", []
