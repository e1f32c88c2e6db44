"""The texts on a subject that is given in people's words. This desk reads for meaning nowhere else."""

from dataclasses import dataclass

from receipts_core.matching.proposals import Text
from receipts_core.matching.retrieval import Library
from receipts_core.matching.roles import ItemReader, StatementReader
from receipts_core.matching.texts import passages_of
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
        rankings = [await self.library.rank(goal, who) for who in dict.fromkeys([None, sponsor])] if goal.goal else []
        found = []
        for item in self.library.record.items(
            key for each in rankings for group in each.groups[:_MOST_READ] for key in group
        ):
            text = Text(
                item_id=item.id,
                passages=passages_of(item.summary or "", goal),
                **item.model_dump(include={"kind", "label", "title", "official_title", "short_titles"}),
            )
            if (await self.items.relevance(goal, text)).match == "direct":
                effect = await self.items.effect(goal, text)
                confidence = effect.confidence or 0
                match = Match(
                    side={"ADVANCE": 1, "HINDER": -1}.get(effect.direction, 0),
                    certainty="sure"
                    if confidence >= tuning.SURE
                    else "likely"
                    if confidence >= CONFIDENCE_FLOOR
                    else "possible",
                    reason=effect.reason,
                )
                entry = next((entry for entry in self.guide.of(item) if entry.kind != "provision"), None)
                found.append(Found(item, entry, match))
        return found
