"""A language model as the reader. It sees only the retrieved passages, and the referee checks its quotes."""

from collections.abc import Sequence

from pydantic import Field

from receipts_core.briefing.claims import Claim
from receipts_core.briefing.evidence import Part, Passage, Proposal, ProposedQuote, Stance
from receipts_core.briefing.readers.roles import Attempt
from receipts_core.frozen import Frozen
from receipts_core.providers.language_model import LanguageModel
from receipts_core.trace.events import Json

_LONGEST_QUERY = 300


class SearchPlan(Frozen):
    query: str


class PartReading(Frozen):
    text: str
    borne_out: bool


class ClaimReading(Frozen):
    stance: Stance
    quotes: list[ProposedQuote]
    parts: list[PartReading] = []
    reason: str = Field(description="One sentence, from the passages.")


class ModelReader:
    def __init__(self, model: LanguageModel) -> None:
        self._model = model

    @property
    def name(self) -> str:
        return self._model.name

    async def plan(self, claim: Claim, earlier: Sequence[Attempt]) -> str:
        """The claim's own words are the best first query, and cost nothing."""
        if not earlier or _is_settled(earlier):
            return claim.wording
        data = {"claim": claim.wording, "failed_tries": _failures(earlier)}
        plan = await self._model.ask("claim_search", data, SearchPlan, ref=claim.ref)
        return plan.query.strip()[:_LONGEST_QUERY] or claim.wording

    async def propose(self, claim: Claim, passages: Sequence[Passage], earlier: Sequence[Attempt]) -> Proposal | None:
        if earlier and (_is_settled(earlier) or not passages):
            return None
        if not passages:
            return Proposal(stance="not_found")
        with_tops = dict.fromkeys(each for p in passages for each in (p.table_top, p) if each)
        shown = [{"source_id": p.source.id, "title": p.source.title, "text": p.text} for p in with_tops]
        data = {"claim": claim.wording, "passages": shown, "failed_tries": _failures(earlier)}
        reading = await self._model.ask("claim_reading", data, ClaimReading, ref=claim.ref)
        parts = tuple(Part(text=part.text, borne_out=part.borne_out) for part in reading.parts)
        return Proposal(stance=reading.stance, quotes=tuple(reading.quotes), reason=reading.reason, parts=parts)


def _is_settled(earlier: Sequence[Attempt]) -> bool:
    """Whether another paid try could add nothing: it is a plan, sources disagree, or the model repeats itself."""
    last = earlier[-1]
    repeats = len(earlier) > 1 and last.proposal.quotes == earlier[-2].proposal.quotes
    return last.ruling.verdict == "plan" or list(last.ruling.failed) == ["R9"] or repeats


def _failures(earlier: Sequence[Attempt]) -> list[Json]:
    return [
        {
            "stance": attempt.proposal.stance,
            "quotes": [quote.text for quote in attempt.proposal.quotes],
            "why_it_failed": [fault.detail for fault in attempt.ruling.failed.values()] or [attempt.ruling.reason],
        }
        for attempt in earlier
    ]
