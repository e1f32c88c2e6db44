"""A senator's votes on the texts found: whether each was for or against the claim's subject, and how much it shows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from receipts_core.record.senate.acts import support
from receipts_core.vote_claims import wording
from receipts_core.vote_claims.claim import Claim
from receipts_core.vote_claims.evidence import Ballot, Case, Exhibit, Match, Text
from receipts_core.vote_claims.result import Answer, Finding, Reason, Total, VoteCast


@dataclass(frozen=True)
class Act:
    """One vote by the senator, with the text that it was on and how that text bears on the claim."""

    text: Text
    match: Match
    vote: Ballot

    @property
    def side(self) -> int:
        """1 for the claim's subject, -1 against it, 0 if no side was taken."""
        return support(self.vote) * self.match.side

    @property
    def caveats(self) -> tuple[Reason, ...]:
        """Each reason why this is less than a direct, binding vote on the subject."""
        flags: dict[Reason, bool] = {
            "switch": self.vote.switch,
            "provision": self.text.provision,
            # Whoever names a budget resolution, or speaks of advancing a bill, has already given that context.
            "non_binding": self.text.non_binding and self.match.certainty != "named",
            "procedure": not self.vote.motion.substance and self.match.stage != "procedure",
        }
        return tuple(reason for reason, flagged in flags.items() if flagged)

    @property
    def weight(self) -> int:
        """Higher for a vote that says more about the subject. Passage outweighs an amendment."""
        costs = {"switch": 16, "non_binding": 8, "provision": 4, "procedure": 2}
        return -sum(costs[reason] for reason in self.caveats) - (self.text.kind == "amendment")

    def weighs_as_much_as(self, other: "Act") -> bool:
        """Whether this vote shows at least as much as the other, and is at least as surely on the subject."""
        return self.weight >= other.weight and self.match.is_sure >= other.match.is_sure

    def sentence(self, claim: Claim) -> str:
        return wording.vote_sentence(claim.surname, self.text, self.vote)


def every_act(exhibits: Iterable[Exhibit]) -> list[Act]:
    """The votes in the order held, without any that says nothing of its text, such as one on a ruling of the chair."""
    acts = [Act(each.text, each.match, vote) for each in exhibits for vote in each.text.votes if vote.motion.yea]
    return sorted(acts, key=lambda act: order_held(act.vote))


def order_held(vote: Ballot) -> tuple[object, int]:
    return vote.date, int(vote.id.rpartition("-")[2])


def governing(acts: Sequence[Act]) -> list[Act]:
    """For each text, the votes at the stage claimed (substance, unless it says procedure), or else its other votes."""

    def is_asked(act: Act) -> bool:
        return act.vote.motion.substance == (act.match.stage != "procedure")

    answered = {act.text.ref for act in acts if is_asked(act)}
    return [act for act in acts if is_asked(act) or act.text.ref not in answered]


def counted_acts(case: Case) -> list[Act]:
    """The senator's votes on the texts that count."""
    acts = every_act(counted(case))
    if all(act.text.provision for act in acts):
        return acts
    # The subject had votes of its own, so a Nay on a big bill with a provision against it is not taken as support.
    return [act for act in acts if not (act.text.provision and act.match.side < 0 < act.side)]


def counted(case: Case) -> list[Exhibit]:
    return [exhibit for exhibit in case.exhibits if exhibit.match.counts]


def uncounted_exhibits(case: Case) -> list[Exhibit]:
    """Texts that seem to be for or against the subject, but not surely enough to be counted."""
    return [exhibit for exhibit in case.exhibits if exhibit.match.side and not exhibit.match.counts]


def strongest(acts: Sequence[Act]) -> Act:
    """The vote for the headline: a Yea or Nay before an absence, then the surest, the weightiest and the latest."""
    return max(acts, key=lambda act: (act.side != 0, act.match.is_sure, act.weight, order_held(act.vote)))


def can_accuse(case: Case, acts: Iterable[Act]) -> bool:
    """Whether one of these is so surely the vote meant that the claim can be called inaccurate on it."""
    claim = case.claim
    return any(
        act.match.is_sure
        and (act.match.certainty == "named" or not (claim.beyond_record or act.text.non_binding))
        and (claim.date is None or act.vote.date <= claim.date)
        for act in acts
    )


def votes_cast(acts: Iterable[Act]) -> tuple[VoteCast, ...]:
    return tuple({act.vote.id: VoteCast(id=act.vote.id, position=act.vote.position) for act in acts}.values())


def total(label: str, acts: Iterable[Act]) -> Total:
    return Total(label=label, rollcalls=tuple(vote.id for vote in votes_cast(acts)))


def accurate_unless(reasons: Sequence[Reason]) -> Finding:
    """The finding for a claim that is literally true."""
    return "needs_context" if reasons else "accurate"


def nothing_found(case: Case) -> Answer:
    claim = case.claim
    searched = f"Receipts found no roll call on “{claim.subject}” {wording.during(claim)}."
    close = ["The closest texts are listed, and were not counted."] if case.exhibits and not case.gap else []
    return Answer(finding="cannot_tell", headline=case.gap or searched, context=close)


def may_mean_another_vote(act: Act, claim: Claim, acts: Iterable[Act]) -> Answer:
    """The answer when the votes found go against the claim, but the speaker may have meant others."""
    later = claim.date is not None and act.vote.date > claim.date
    why = "That vote came after the claim was made." if later else "The speaker may mean another vote."
    return Answer(
        finding="cannot_tell",
        headline=f"No vote found bears the claim out: {act.sentence(claim)}",
        context=[f"{why} If this is the text that was meant, correct its card to say so."],
        rollcalls=votes_cast(acts),
    )
