"""The texts on a subject that is given in people's words. This desk reads for meaning nowhere else."""

from dataclasses import dataclass

from receipts_core.matching.library import Library
from receipts_core.matching.roles import ItemReader, StatementReader
from receipts_core.matching.topics import votes_on
from receipts_core.matching.tuning import CONFIDENCE_FLOOR
from receipts_core.record.guide.guide import Guide
from receipts_core.vote_claims import tuning
from receipts_core.vote_claims.evidence import Match
from receipts_core.vote_claims.search.texts import Found

_MOST_READ = 20


@dataclass(frozen=True)
class Search:
    library: Library
    guide: Guide
    statements: StatementReader
    items: ItemReader

    @property
    def reader(self) -> str:
        return self.items.name

    async def on_subject(self, subject: str, sponsor: str | None = None) -> list[Found]:
        """Texts that had a vote or, given a `sponsor`, that senator's own bills too."""
        goal = await self.statements.interpret(f"I will vote {'' if subject.startswith('to ') else 'for '}{subject}")
        matches = (await votes_on(self.library, self.items, goal, _MOST_READ)).read if goal.goal else []
        found = []
        for each in matches:
            if effect := each.effect:
                confidence = effect.confidence or 0
                likely = "likely" if confidence >= CONFIDENCE_FLOOR else "possible"
                match = Match.model_validate(
                    {
                        "side": {"ADVANCE": 1, "HINDER": -1}.get(effect.direction, 0),
                        "certainty": "sure" if confidence >= tuning.SURE else likely,
                        "reason": effect.reason,
                    }
                )
                found.append(Found(each.candidate.item, each.candidate.entry, match))
        return found
