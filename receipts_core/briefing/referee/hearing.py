"""One claim and one proposal, as every rule sees them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from receipts_core.briefing.evidence import Passage, Proposal, ProposedQuote, Source
from receipts_core.briefing.language.figures import figures
from receipts_core.briefing.language.lexicon import lexicon, stem
from receipts_core.briefing.language.sentences import Span
from receipts_core.briefing.language.statement import Name, Statement, Word, parse, span_of
from receipts_core.briefing.referee.quotes import Sentence, locate, sentences_of
from receipts_core.briefing.referee.roles import refers_to, subject


@dataclass(frozen=True)
class Fault:
    """Why a rule fails."""

    detail: str
    sentence: Sentence | None = None
    """The sentence at fault, if it is one sentence."""


@dataclass(frozen=True)
class Hearing:
    claim: Statement
    proposal: Proposal
    passages: Sequence[Passage]
    """Everything that the run retrieved for this claim."""

    @cached_property
    def located(self) -> dict[ProposedQuote, tuple[Passage, Span]]:
        found: dict[ProposedQuote, tuple[Passage, Span]] = {}
        for quote in self.proposal.quotes:
            theirs = [passage for passage in self.passages if passage.source.id == quote.source_id]
            # A heading may repeat part of a sentence. Where the quote is a whole sentence, that is the one meant.
            theirs.sort(key=lambda passage: all(s.text != quote.text for s in sentences_of(passage)))
            if place := next(((p, span) for p in theirs if (span := locate(quote.text, p))), None):
                found[quote] = place
        return found

    @cached_property
    def quoted(self) -> list[Sentence]:
        """The whole sentences that the quotes touch, the one that says most of the claim first."""
        touched = dict.fromkeys(
            sentence
            for passage, span in self.located.values()
            for sentence in sentences_of(passage)
            if sentence.span.start < span.end and span.start < sentence.span.end
        )
        return sorted(touched, key=lambda sentence: -overlap(self.claim, sentence.said))

    @property
    def lead(self) -> Sentence:
        return self.quoted[0]

    @cached_property
    def unmatched(self) -> list[Word]:
        """The claim's words that no quote has."""
        return [word for word in self.claim.words if word not in self._found and word not in self.understood]

    @cached_property
    def _found(self) -> set[Word]:
        return {word for sentence in self.quoted for word in self.claim.found_in(sentence.said)}

    @cached_property
    def understood(self) -> set[Word]:
        """Words that the quotes need not repeat."""
        named = named_by_title(self.claim, self.lead.source).union(self.assumed or ())
        return named | _forenames(self.claim, self._found) | _shown_by_figures(self.claim)

    @cached_property
    def assumed(self) -> Name | None:
        """The claim's subject, where the source is an untitled excerpt that says only "it" or "the film"."""
        claim, lead, source = self.claim, self.lead, self.lead.source
        absent = tuple(word for name in claim.names if self._found.isdisjoint(name) for word in name)
        if not absent or len(claim.within(span_of(absent))) > len(absent):
            return None
        untitled = not source.heading and parse(source.title.lower()).stems <= lexicon().untitled
        earlier = [sentence for sentence in sentences_of(lead.passage) if sentence.position < lead.position]
        nameless = lead.passage.start == 0 and not any(subject(sentence.said) for sentence in earlier)
        return absent if untitled and nameless and refers_to(lead.said, claim, absent) else None


def _forenames(claim: Statement, found: set[Word]) -> set[Word]:
    """After the first mention, a person is known by surname."""
    name = subject(claim)
    return set(name) - found if name and len(name) == 2 and name[-1] in found else set()


def named_by_title(claim: Statement, source: Source) -> set[Word]:
    return {word for word in claim.found_in(parse(f"{source.title} | {source.heading}")) if word.is_name}


def _shown_by_figures(claim: Statement) -> set[Word]:
    """In "rose from 39% to 41%", the figures themselves say "rose"."""
    ends = {figure.role: figure.quantity.value for figure in figures(claim)}
    if "from" not in ends or "to" not in ends or ends["from"] == ends["to"]:
        return set()
    direction = lexicon().alike(stem("rise" if ends["to"] > ends["from"] else "fall"))
    return {word for word in claim.words if word.stem in direction}


def overlap(claim: Statement, said: Statement) -> float:
    """How much of the claim one sentence has. Names count for less: many sentences share them."""
    words = sum(word.weight * (0.5 if word.is_name else 1) for word in claim.found_in(said))
    numbers = sum(any(mine.follows_from(theirs) for theirs in said.quantities) for mine in claim.quantities)
    dates = sum(any(mine.agrees_with(theirs) for theirs in said.dates) for mine in claim.dates)
    return words + 2 * numbers + dates
