"""The reader that needs no key and no network. With the local model it reads for meaning; without, word for word."""

import asyncio
from collections.abc import Sequence

from receipts_core.briefing import tuning
from receipts_core.briefing.claims import Claim
from receipts_core.briefing.evidence import Part, Passage, Proposal, ProposedQuote, Stance
from receipts_core.briefing.language.figures import figures
from receipts_core.briefing.language.parts import parts_of
from receipts_core.briefing.language.rows import has_cells
from receipts_core.briefing.language.statement import Statement, parse
from receipts_core.briefing.readers.evidence import evidence_for, from_best_source
from receipts_core.briefing.readers.local_model import Entailment
from receipts_core.briefing.readers.model_input import as_pair
from receipts_core.briefing.readers.roles import Attempt
from receipts_core.briefing.readers.word_for_word import all_but_quoted, has_every_word
from receipts_core.briefing.referee.comparison import overlap
from receipts_core.briefing.referee.conflict import conflicts
from receipts_core.briefing.referee.numbers import number_fault, workings
from receipts_core.briefing.referee.quotes import Sentence, sentences_of
from receipts_core.briefing.referee.ruling import rule_on
from receipts_core.briefing.referee.timing import is_dated
from receipts_core.briefing.similarity import Similarity


class OfflineReader:
    name = "offline"

    def __init__(self, model: Entailment | None = None, similarity: Similarity | None = None) -> None:
        self._model, self._similarity = model, similarity
        self.version = f"local model {model.version}" if model else "word for word"

    async def plan(self, claim: Claim, earlier: Sequence[Attempt]) -> str:
        return claim.wording

    async def propose(self, claim: Claim, passages: Sequence[Passage], earlier: Sequence[Attempt]) -> Proposal | None:
        said = parse(claim.wording)
        found = [] if said.is_crowded else [sentence for passage in passages for sentence in sentences_of(passage)]
        # Where one source bears the claim out and another does not, that is for a person to weigh.
        if any(list(attempt.ruling.failed) == ["R9"] for attempt in earlier):
            return None
        if earlier and (against := [fault.sentence for fault in conflicts(said, found) if fault.sentence]):
            proposal = _proposal("contradicts", against[:1])
        elif aside := _doubtful_asides(earlier):
            proposal = await asyncio.to_thread(self._read, said, [s for s in found if s not in aside])
        elif earlier and list(earlier[-1].passages) == list(passages):
            return None
        else:
            proposal = _quoted(said, found, passages) or await asyncio.to_thread(self._read, said, found)
        return None if any(proposal == attempt.proposal for attempt in earlier) else proposal

    def _read(self, claim: Statement, found: Sequence[Sentence]) -> Proposal:
        found = from_best_source(claim, found)
        parts = [parse(part) for part in parts_of(claim.text)]
        quoted = [_word_for_word(part, found) for part in parts]
        evidence = [own or evidence_for(part, found, self._similarity) for part, own in zip(parts, quoted, strict=True)]
        # Each part's best sentence first, so that none goes without if there are too many.
        ranked = (own[rank] for rank in range(tuning.MOST_QUOTES) for own in evidence if rank < len(own))
        quotes = list(dict.fromkeys(ranked))[: tuning.MOST_QUOTES]
        judged = tuple(
            Part(text=part.text, borne_out=True) if is_quoted else self._judge(part, [s for s in own if s in quotes])
            for part, is_quoted, own in zip(parts, quoted, evidence, strict=True)
        )
        return _proposal("supports" if all(part.borne_out for part in judged) else "not_found", quotes, judged)

    def _judge(self, part: Statement, evidence: Sequence[Sentence]) -> Part:
        if not (self._model and evidence):
            return Part(text=part.text, borne_out=False, confidence=0 if self._model else None)
        confidence, doubted = self._model(*as_pair(part, evidence))
        borne_out = confidence >= tuning.SURE_ENOUGH
        # The model is given the source's figures, so its words may not be the claim's.
        doubted = doubted if doubted in part.text and not borne_out else ""
        return Part(text=part.text, borne_out=borne_out, confidence=round(confidence, 4), doubted=doubted)


def _doubtful_asides(earlier: Sequence[Attempt]) -> set[Sentence]:
    """The side quotes that sank earlier tries by hedging or looking ahead. The rest may bear the claim out alone."""
    return {
        fault.sentence
        for attempt in earlier
        if attempt.proposal.stance == "supports" and attempt.ruling.failed.keys() <= {"R6", "R7"}
        for fault in attempt.ruling.failed.values()
        if fault.sentence and fault.sentence != attempt.ruling.quoted[0]
    }


def _word_for_word(claim: Statement, found: Sequence[Sentence]) -> list[Sentence]:
    whole = (quotes for quotes in _quotations(claim, found) if all(is_dated(when, quotes) for when in claim.dates))
    return next((quotes for quotes in whole if not any(number_fault(claim, f, quotes) for f in figures(claim))), [])


def _quotations(claim: Statement, found: Sequence[Sentence]) -> list[list[Sentence]]:
    nearest = sorted(found, key=lambda sentence: -overlap(claim, sentence))[: tuning.SENTENCES_WEIGHED]
    quotations = [all_but_quoted(claim, sentence) for sentence in nearest]
    # A share or a sum takes two rows.
    rows = evidence_for(claim, [sentence for sentence in found if has_cells(sentence.text)])
    if len(rows) == 2 and workings(claim, rows) and has_every_word(claim, rows):
        quotations.append(rows)
    return list(filter(None, quotations))


def _quoted(claim: Statement, found: Sequence[Sentence], passages: Sequence[Passage]) -> Proposal | None:
    """A sentence that all but quotes the whole claim, and that the referee finds no fault of figure or name in."""
    part = Part(text=claim.text, borne_out=True)
    proposals = [_proposal("supports", quotes, (part,)) for quotes in _quotations(claim, found)]
    failures = [rule_on(claim.text, proposal, passages).failed.keys() for proposal in proposals]
    sound = [(len(failed), at) for at, failed in enumerate(failures) if failed <= {"R7", "R9"}]
    return proposals[min(sound)[1]] if sound else None


def _proposal(stance: Stance, chosen: Sequence[Sentence], parts: tuple[Part, ...] = ()) -> Proposal:
    quotes = tuple(ProposedQuote(source_id=sentence.source.id, text=sentence.text) for sentence in chosen)
    return Proposal(stance=stance, quotes=quotes, parts=parts if quotes else ())
