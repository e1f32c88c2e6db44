"""One claim and one proposal, as every rule sees them."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cached_property

from receipts_core.briefing.evidence import Passage, Proposal, ProposedQuote
from receipts_core.briefing.language.lexicon import lexicon
from receipts_core.briefing.language.statement import Name, Statement, Word, parse, span_of, subject
from receipts_core.briefing.referee.quotes import Sentence, locate, sentences_of
from receipts_core.english.sentences import Span

_UNNAMED = re.compile(r"(?i:\b(?:its?|he|his|she|her|they|their|we|our)\b)|(?:^\W*The|, the)\s+(?=[a-z])")
_INTRODUCES = re.compile(r"\b[Tt]he [a-z]+ $|^The [a-z ]+ of $")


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
            with_tops = filter(None, [*self.passages, *(passage.table_top for passage in self.passages)])
            theirs = [passage for passage in with_tops if passage.source.id == quote.source_id]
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
    def assumed(self) -> Name | None:
        return assumed_subject(self.claim, self.quoted)


def assumed_subject(claim: Statement, quoted: Sequence[Sentence]) -> Name | None:
    """The claim's subject, where the source is an untitled excerpt that says only "it" or "the film"."""
    lead, source = quoted[0], quoted[0].source
    if not source.is_untitled or source.heading or lead.passage.start:
        return None
    found = claim.found_in(parse(lead.passage.text))
    absent = tuple(word for name in claim.names if not is_given(name, found) for word in name)
    if not absent or len(claim.within(span_of(absent))) > len(absent):
        return None
    nameless = not any(subject(sentence.said) for sentence in sentences_of(lead.passage)[: lead.number + 1])
    is_subject = absent[0] in (subject(claim) or ()) or _INTRODUCES.search(claim.text[: absent[0].span.start])
    return absent if nameless and is_subject and _UNNAMED.search(lead.said.text) else None


def is_given(name: Name, found: Set[Word]) -> bool:
    """Whether enough of a name is among the words found. A surname will do, and so will a company's first word."""
    key = name[0] if name[-1].stem in lexicon().corporate else name[-1]
    return key in found and 2 * sum(word in found for word in name) >= len(name)


def named_by_title(claim: Statement, sentence: Sentence) -> set[Word]:
    return {word for word in claim.found_in(sentence.title) if word.is_name}


def overlap(claim: Statement, sentence: Sentence) -> float:
    """How much of the claim one sentence has. Names count for less: many sentences share them."""
    words = sum(word.weight * (0.5 if word.is_name else 1) for word in sentence.has(claim))
    return words + 2 * numbers_in(claim, sentence) + _dates_in(claim, sentence)


def numbers_in(claim: Statement, sentence: Sentence) -> int:
    return sum(any(mine.follows_from(theirs.quantity) for theirs in sentence.figures) for mine in claim.quantities)


def _dates_in(claim: Statement, sentence: Sentence) -> int:
    stated = [when for line in (sentence, *sentence.heads) for when in line.said.dates]
    return sum(any(map(mine.agrees_with, stated)) for mine in claim.dates)
