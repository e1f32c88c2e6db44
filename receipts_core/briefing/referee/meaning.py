"""R5: the quotes are about the same subject, and say the same thing of it."""

from collections.abc import Sequence
from itertools import pairwise

from receipts_core.briefing.language.lexicon import lexicon
from receipts_core.briefing.language.measures import measures
from receipts_core.briefing.language.statement import Name, Statement, Word, parse, span_of
from receipts_core.briefing.referee.comparison import Comparison, Fault, numbers_in
from receipts_core.briefing.referee.coverage import enough_said
from receipts_core.briefing.referee.roles import (
    done_to_the_doer,
    only_a_share,
    other_doer,
    other_object,
    other_post,
    other_subject,
    reversed_comparison,
    subject,
    swapped_parties,
    was_replaced,
)
from receipts_core.briefing.referee.same_figure import other_measure


def same_meaning(comparison: Comparison) -> Fault | None:
    checks = (_same_subject, _same_direction, _same_measure, _same_roles, _nothing_replaced, enough_said)
    return next(filter(None, (check(comparison) for check in checks)), None)


def _same_subject(comparison: Comparison) -> Fault | None:
    claim, lead = comparison.claim, comparison.lead
    if other := other_subject(claim, lead):
        return Fault(f"The main quote is about {' '.join(word.text for word in other)}.", lead)
    if stray := _not_the_topic(comparison):
        return Fault(f"The main quote does not say that it is about {claim.show(span_of(stray))}.", lead)
    for name in claim.names:
        # A surname can stand for a whole name, and a company's first word for the company.
        present = [word for word in name if word not in comparison.unmatched]
        if name[-1].stem in lexicon().corporate:
            short_for_it = name[0] in present
        else:
            quoted = any(name[-1] in sentence.has(claim) for sentence in comparison.quoted)
            short_for_it = quoted or len(present) == len(name) or name[-1] in present[1:]
        if not short_for_it or 2 * len(present) < len(name):
            return Fault(f"The quotes do not name {claim.show(span_of(name))}.")
    return None


def _not_the_topic(comparison: Comparison) -> Name | None:
    """In Acme's report, "revenue rose" is Acme's revenue, though another page may name its supplier."""
    claim, lead = comparison.claim, comparison.lead
    mine = subject(claim)
    if not mine or mine[0] in comparison.unmatched or not comparison.understood.isdisjoint(mine):
        return None
    if not claim.found_in(lead.said).union(claim.found_in(parse(lead.before))).isdisjoint(mine):
        return None
    leads_a_quote = (
        sentence.said.found_in(claim).intersection(subject(sentence.said) or ()) for sentence in comparison.quoted
    )
    return mine if subject(parse(lead.source.heading)) or not any(leads_a_quote) else None


def _same_direction(comparison: Comparison) -> Fault | None:
    # In "Net income (loss)", the brackets round the figure say which, and R3 reads those.
    if comparison.claim.quantities and "(loss)" in comparison.lead.text.lower():
        return None
    if clash := opposed(comparison.claim, comparison.lead.said, lexicon().rivals):
        return Fault(f"The claim says “{clash[0].text}” where the quote says “{clash[1].text}”.", comparison.lead)
    return None


def _same_measure(comparison: Comparison) -> Fault | None:
    """ "Sales fell" has no figure for R3 to follow, and is still not borne out by "sales in China fell"."""
    claim, lead = comparison.claim, comparison.lead
    if claim.quantities or lexicon().movements.isdisjoint(claim.stems):
        return None
    difference = other_measure(claim, measures(claim), lead, measures(lead.said))
    return Fault(f"The quote tells of a change, but {difference}.", lead) if difference else None


def opposed(claim: Statement, said: Statement, against: dict[str, frozenset[str]]) -> tuple[Word, Word] | None:
    """A word of the claim, and the word at odds with it that the sentence has in its place."""
    found = claim.found_in(said)
    for at, word in enumerate(claim.words):
        others = [other for other in said.words if other.stem in against.get(word.stem, ())]
        if not others or (word.is_name and word in found):
            continue
        if word not in found:
            if unclaimed := [other for other in others if other.alike.isdisjoint(claim.stems)]:
                return word, unclaimed[0]
        # "Sales rose while profit fell" has both words: the one that follows the claim's noun decides.
        elif at and (nearest := _following(said, claim.words[at - 1], word, others)):
            return word, nearest
    return None


def _following(said: Statement, noun: Word, word: Word, others: Sequence[Word]) -> Word | None:
    after = [next_word for this, next_word in pairwise(said.words) if this.stem in noun.alike]
    # In "public and private", both words go with the noun.
    paired = any(said.between(a.span, b.span) in (" and ", " or ") for a, b in pairwise(said.words) if a in after)
    agreeing = any(other.stem in word.alike for other in after) or (paired and word.stem not in lexicon().opposites)
    return None if agreeing or noun.is_name else next((other for other in after if other in others), None)


def _same_roles(comparison: Comparison) -> Fault | None:
    claim, lead = comparison.claim, comparison.lead
    if swap := other_doer(claim, lead.said):
        return Fault(f"In the quote, the one who “{swap[0].text}” is {lead.said.show(span_of(swap[1]))}.", lead)
    if swap := other_object(claim, lead.said):
        return Fault(f"In the quote, the one who is “{swap[0].text}” is {lead.said.show(span_of(swap[1]))}.", lead)
    if whole := only_a_share(claim, lead.said):
        return Fault(f"The quote is about only a part of {lead.said.show(span_of(whole))}.", lead)
    for sentence in comparison.quoted:
        if post := other_post(claim, sentence.said):
            return Fault(f"The quote says “{sentence.said.show(span_of(post))}”.", sentence)
    if any(test(claim, lead.said) for test in (reversed_comparison, done_to_the_doer, was_replaced, swapped_parties)):
        return Fault("The quote has the names the other way round.", lead)
    return None


def _nothing_replaced(comparison: Comparison) -> Fault | None:
    """Where the quote runs word for word with the claim but for one word, that word is the point."""
    claim, said = comparison.claim, comparison.lead.said
    mine, theirs = _outline(claim), _outline(said)
    found, claimed = comparison.lead.has(claim), said.found_in(claim)
    for at, word in enumerate(mine):
        if not isinstance(word, Word) or word in found or (word in comparison.understood and not word.is_name):
            continue
        # What stands round a figure cannot be borrowed from another quote.
        if not (word.is_name or word in comparison.unmatched or numbers_in(claim, comparison.lead)):
            continue
        for place, other in enumerate(theirs):
            if not isinstance(other, Word) or other in claimed or _kind(other) != _kind(word):
                continue
            before, after = _same(mine[at - 1], theirs[place - 1]), _same(mine[at + 1], theirs[place + 1])
            # What was done to a sum is always the point: shares issued are not shares bought back.
            if after and (before or (mine[at + 1] == "number" and word.is_past_verb)):
                return Fault(f"The claim says “{word.text}” where the quote says “{other.text}”.", comparison.lead)
    return None


def _kind(word: Word) -> tuple[bool, bool]:
    return word.is_name, word.is_past_verb


def _outline(said: Statement) -> list[Word | str]:
    """The telling words in order, with a mark for each number and date and for both ends."""
    parts: list[tuple[int, Word | str]] = [(word.span.start, word) for word in said.words if not word.is_light]
    parts += [(quantity.span.start, "number") for quantity in said.quantities]
    parts += [(when.span.start, "date") for when in said.dates]
    return ["start", *(part for _, part in sorted(parts, key=lambda pair: pair[0])), "end"]


def _same(mine: Word | str, theirs: Word | str) -> bool:
    return theirs.stem in mine.alike if isinstance(mine, Word) and isinstance(theirs, Word) else mine == theirs
