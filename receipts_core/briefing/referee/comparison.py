"""One claim and one proposal, as every rule sees them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from receipts_core.briefing.evidence import Passage, Proposal, ProposedQuote
from receipts_core.briefing.language.figures import figures
from receipts_core.briefing.language.lexicon import lexicon, stem
from receipts_core.briefing.language.statement import Name, Statement, Word, parse, span_of, stems_of
from receipts_core.briefing.referee.quotes import Sentence, locate, sentences_of
from receipts_core.briefing.referee.roles import refers_to, subject
from receipts_core.english.negation import cues
from receipts_core.english.sentences import Span


@dataclass(frozen=True)
class Fault:
    """Why a rule fails."""

    detail: str
    sentence: Sentence | None = None
    """The sentence at fault, if it is one sentence."""


@dataclass(frozen=True)
class Comparison:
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
        """The whole sentences that the quotes touch, the one that says most of the claim first; then their heads."""
        touched = dict.fromkeys(
            sentence
            for passage, span in self.located.values()
            for sentence in sentences_of(passage)
            if sentence.span.start < span.end and span.start < sentence.span.end
        )
        ranked = sorted(touched, key=lambda sentence: -overlap(self.claim, sentence))
        return list(dict.fromkeys([*ranked, *(head for sentence in ranked for head in sentence.heads)]))

    @property
    def lead(self) -> Sentence:
        return self.quoted[0]

    @cached_property
    def unmatched(self) -> list[Word]:
        """The claim's words that no quote has."""
        return [word for word in self.claim.words if word not in self._found and word not in self.understood]

    @cached_property
    def _found(self) -> set[Word]:
        return set(self.claim.found_in(self.lead.said)).union(*(states(self.claim, other) for other in self.quoted[1:]))

    @cached_property
    def understood(self) -> set[Word]:
        """Words that the quotes need not repeat."""
        named = named_by_title(self.claim, self.lead).union(self.assumed or ())
        return named | _forenames(self.claim, self._found) | _shown_by_figures(self.claim) | _stand_ins(self.claim)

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
    if not name or len(name) != 2 or name[-1].stem in lexicon().corporate:
        return set()
    return set(name) - found if name[-1] in found else set()


def _stand_ins(claim: Statement) -> set[Word]:
    """ "The band" stands for a name that the report gave earlier, and that a source may give in its place."""
    nouns = (word for word in claim.words if word.stem in lexicon().stand_ins and not word.is_name)
    return {word for word in nouns if claim.text[: word.span.start].lower().endswith("the ")}


def named_by_title(claim: Statement, sentence: Sentence) -> set[Word]:
    return {word for word in claim.found_in(sentence.title) if word.is_name}


def _shown_by_figures(claim: Statement) -> set[Word]:
    """In "rose from 39% to 41%", the figures themselves say "rose"."""
    ends = {figure.role: figure.quantity.value for figure in figures(claim)}
    if "from" not in ends or "to" not in ends or ends["from"] == ends["to"]:
        return set()
    direction = lexicon().alike(stem("rise" if ends["to"] > ends["from"] else "fall"))
    return {word for word in claim.words if word.stem in direction}


def asserted(said: Statement) -> Statement:
    reaches = [cue.reach for cue in cues(said.text)]
    plain = tuple(word for word in said.words if not any(reach.holds(word.span.start) for reach in reaches))
    return replace(said, words=plain) if reaches else said


def states(claim: Statement, sentence: Sentence) -> frozenset[Word]:
    """The claim's words that a further quote lends. Outside names, what it only floats or denies lends nothing."""
    found = sentence.has(claim)
    if cues(claim.text) or not cues(sentence.text):
        return found
    return claim.found_in(asserted(sentence.said)).union(word for word in found if word.is_name)


def overlap(claim: Statement, sentence: Sentence) -> float:
    """How much of the claim one sentence has. Names count for less: many sentences share them."""
    words = sum(word.weight * (0.5 if word.is_name else 1) for word in sentence.has(claim))
    return words + 2 * numbers_in(claim, sentence) + _dates_in(claim, sentence)


def shared(claim: Statement, sentence: Sentence) -> int:
    """How many of the claim's telling words, numbers and dates one sentence has."""
    words = stems_of(word for word in sentence.has(claim) if not word.is_light)
    return len(words) + numbers_in(claim, sentence) + _dates_in(claim, sentence)


def numbers_in(claim: Statement, sentence: Sentence) -> int:
    return sum(any(mine.follows_from(theirs.quantity) for theirs in sentence.figures) for mine in claim.quantities)


def _dates_in(claim: Statement, sentence: Sentence) -> int:
    stated = [when for line in (sentence, *sentence.heads) for when in line.said.dates]
    return sum(any(map(mine.agrees_with, stated)) for mine in claim.dates)
