"""A senator's votes on the texts that were found, each weighed and turned to face the claim's subject."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from receipts_core.record.senate.acts import support
from receipts_core.vote_claims import wording
from receipts_core.vote_claims.claim import Claim
from receipts_core.vote_claims.evidence import Ballot, Case, Exhibit, Match, Text
from receipts_core.vote_claims.result import Answer, Finding, Reason, Total, VoteCast


@dataclass(frozen=True)
class Act:
    text: Text
    match: Match
    vote: Ballot

    @property
    def side(self) -> int:
        """1 for the claim's subject, -1 against it, 0 if no side was taken."""
        return support(self.vote) * self.match.side

    @property
    def weaknesses(self) -> tuple[Reason, ...]:
        """What keeps it from being a plain vote on the point."""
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
        return -sum(costs[reason] for reason in self.weaknesses) - (self.text.kind == "amendment")

    def rivals(self, other: "Act") -> bool:
        """It says as much about the subject as the other does, and is as surely on it."""
        return self.weight >= other.weight and self.match.is_sure >= other.match.is_sure

    def sentence(self, claim: Claim) -> str:
        return wording.vote_sentence(claim.surname, self.text, self.vote)


def every_act(exhibits: Iterable[Exhibit]) -> list[Act]:
    """In the order held. A vote that says nothing about its text, such as a ruling of the chair, is left out."""
    acts = [Act(each.text, each.match, vote) for each in exhibits for vote in each.text.votes if vote.motion.yea]
    return sorted(acts, key=lambda act: order(act.vote))


def order(vote: Ballot) -> tuple[object, int]:
    return vote.date, int(vote.id.rpartition("-")[2])


def governing(acts: Sequence[Act]) -> list[Act]:
    """On each text, the votes on its substance or, if it had none, those on procedure."""

    def is_asked(act: Act) -> bool:
        return act.vote.motion.substance == (act.match.stage != "procedure")

    answered = {act.text.ref for act in acts if is_asked(act)}
    return [act for act in acts if is_asked(act) or act.text.ref not in answered]


def counted_acts(case: Case) -> list[Act]:
    """A Nay on a big bill that works against the subject is no vote for it, where the subject had votes of its own."""
    acts = every_act(counted(case))
    if all(act.text.provision for act in acts):
        return acts
    return [act for act in acts if not (act.text.provision and act.match.side < 0 < act.side)]


def counted(case: Case) -> list[Exhibit]:
    return [exhibit for exhibit in case.exhibits if exhibit.match.counts]


def leads(case: Case) -> list[Exhibit]:
    """Texts that may be on the point, with the way that they would cut."""
    return [exhibit for exhibit in case.exhibits if exhibit.match.side and not exhibit.match.counts]


def strongest(acts: Sequence[Act]) -> Act:
    """The act to lead with: a vote that was cast, the surest match, the weightiest, and of equals the latest."""
    return max(acts, key=lambda act: (act.side != 0, act.match.is_sure, act.weight, order(act.vote)))


def can_accuse(case: Case, acts: Iterable[Act]) -> bool:
    """One of these is surely the vote that the speaker meant, or should have."""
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
    return Total(label=label, rollcalls=tuple(cast.id for cast in votes_cast(acts)))


def literally_so(reasons: Sequence[Reason]) -> Finding:
    return "needs_context" if reasons else "accurate"


def nothing_found(case: Case) -> Answer:
    claim = case.claim
    searched = f"Receipts found no roll call on “{claim.subject}” {wording.during(claim)}."
    close = ["The closest texts are listed, and were not counted."] if case.exhibits and not case.gap else []
    return Answer(finding="cannot_tell", headline=case.gap or searched, context=close)


def unsure(act: Act, claim: Claim, acts: Iterable[Act]) -> Answer:
    """The votes found do not bear the claim out, and are not surely the ones that it means."""
    later = claim.date is not None and act.vote.date > claim.date
    why = "That vote came after the claim was made." if later else "The speaker may mean another vote."
    return Answer(
        finding="cannot_tell",
        headline=f"No vote found bears the claim out: {act.sentence(claim)}",
        context=[f"{why} If this is the text that was meant, correct its card to say so."],
        rollcalls=votes_cast(acts),
    )
