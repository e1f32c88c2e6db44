"""R5: the reader found every part borne out, and the names and the direction of any change agree."""

import re
from itertools import pairwise

from receipts_core.briefing.language.lexicon import lexicon
from receipts_core.briefing.language.measures import measures
from receipts_core.briefing.language.statement import Name, Statement, Word, parse, span_of, stems_of, subject
from receipts_core.briefing.referee.comparison import Comparison, Fault, is_given, named_by_title
from receipts_core.briefing.referee.numbers import workings
from receipts_core.briefing.referee.roles import (
    doer_is_the_object,
    only_a_share,
    other_doer,
    other_subject,
    reversed_comparison,
)
from receipts_core.briefing.referee.same_figure import is_converse, other_measure
from receipts_core.english.dictionary import base_forms
from receipts_core.text.phrases import series


def same_statement(comparison: Comparison) -> Fault | None:
    checks = (_names_given, _same_subject, _same_direction, _same_measure, _same_roles, _parts_borne_out)
    return next(filter(None, (check(comparison) for check in checks)), None)


def _parts_borne_out(comparison: Comparison) -> Fault | None:
    parts = comparison.proposal.parts
    wanting = [f"“{part.text.rstrip('.')}”" for part in parts if not part.borne_out]
    if not wanting:
        return None
    doubted = series(f"“{part.doubted}”" for part in parts if part.doubted)
    hint = f" Look first at {doubted}." if doubted else ""
    if len(parts) == 1:
        return Fault(f"The nearest quotes do not say this, or not plainly enough.{hint}")
    which = "this part" if len(wanting) == 1 else "these parts"
    return Fault(f"The quotes do not bear out {which}: {series(wanting)}.{hint}")


def _names_given(comparison: Comparison) -> Fault | None:
    claim = comparison.claim
    found = set(comparison.assumed or ()).union(*(s.has(claim) | named_by_title(claim, s) for s in comparison.quoted))
    for name in (name for name in claim.names if not _may_be_an_ordinary_word(name, comparison)):
        if not is_given(name, found):
            return Fault(f"The quotes do not name {claim.show(span_of(name))}.")
        for sentence in comparison.quoted if name[0] not in found else ():
            if other := next((theirs for theirs in sentence.said.names if _is_a_namesake(name, theirs)), None):
                return Fault(
                    f"The quote names {sentence.said.show(span_of(other))}, not {claim.show(span_of(name))}.", sentence
                )
    return None


def _may_be_an_ordinary_word(name: Name, comparison: Comparison) -> bool:
    """Whether "Completion" or "Marsh" owes its capital to opening the claim. The sources may show that it does not."""
    word, text = name[0], comparison.claim.text
    if len(name) > 1 or word.span.start or not base_forms(word.text) or text.startswith(("'", "’"), word.span.end):
        return False
    return not any(re.search(rf"[a-z,] {re.escape(word.text)}\b", passage.text) for passage in comparison.passages)


def _is_a_namesake(mine: Name, theirs: Name) -> bool:
    """Whether two names share only a surname. Tom Marsh is not Ida Marsh, but Judge Marsh and I. Marsh may be."""
    if len(mine) != 2 or len(theirs) != 2 or mine[1].stem != theirs[1].stem:
        return False
    return mine[0].text[:2] != theirs[0].text[:2] and not any(
        len(w.text) < 3 or w.stem in lexicon().titles for w in (mine[0], theirs[0])
    )


def _same_subject(comparison: Comparison) -> Fault | None:
    claim, lead = comparison.claim, comparison.lead
    mine = subject(claim)
    if mine and _may_be_an_ordinary_word(mine, comparison) and not _is_before_a_verb(claim, mine[0]):
        return None
    if other := other_subject(claim, lead):
        return Fault(f"The main quote is about {' '.join(word.text for word in other)}.", lead)
    if stray := _not_the_topic(comparison):
        return Fault(f"The main quote does not say that it is about {claim.show(span_of(stray))}.", lead)
    return None


def _is_before_a_verb(claim: Statement, word: Word) -> bool:
    """Whether a word stands as "Shell" does in "Shell cut jobs". There, even an ordinary word may name a company."""
    following = claim.text[word.span.end :].split(maxsplit=1)
    return bool(following) and "VERB" in base_forms(following[0].strip(",."))


def _not_the_topic(comparison: Comparison) -> Name | None:
    """The claim's subject, if the main quote neither names it nor stands in a document about it.

    In Acme's report, "revenue rose" is Acme's revenue, though another page may name its supplier.
    """
    claim, lead = comparison.claim, comparison.lead
    mine = subject(claim)
    topic = subject(parse(lead.source.heading))
    if not (mine and topic and claim.quantities) or topic[0].stem in lexicon().sections:
        return None
    near = lead.has(claim) | claim.found_in(parse(lead.before)) | named_by_title(claim, lead)
    return mine if near.isdisjoint(mine) else None


def _same_direction(comparison: Comparison) -> Fault | None:
    claim, lead = comparison.claim, comparison.lead
    # In "Net income (loss)", the brackets round the figure say which, and R3 reads those.
    if (claim.quantities and "(loss)" in lead.text.lower()) or workings(claim, comparison.quoted):
        return None
    clash = opposed(claim, lead.said)
    # In a sentence with little else of the claim's, the opposite word is about something else.
    if clash and not is_converse(claim, lead.said) and 2 * (len(lead.has(claim)) + 1) >= len(claim.words):
        return Fault(f"The claim says “{clash[0].text}” where the quote says “{clash[1].text}”.", lead)
    return None


def _same_measure(comparison: Comparison) -> Fault | None:
    """Checks a change that has no figure for R3 to follow: "sales in China fell" is not "sales fell"."""
    claim, lead = comparison.claim, comparison.lead
    # "Up" and "down" may only end a verb: "paid down".
    if (
        claim.quantities
        or lexicon().movements.isdisjoint(claim.stems - {"up", "down"})
        or workings(claim, comparison.quoted)
    ):
        return None
    difference = other_measure(claim, measures(claim), lead, measures(lead.said))
    return Fault(f"The quote tells of a change, but {difference}.", lead) if difference else None


def opposed(claim: Statement, said: Statement) -> tuple[Word, Word] | None:
    """A word of the claim, and its opposite, which the sentence has in its place."""
    found = claim.found_in(said)
    for at, word in enumerate(claim.words):
        others = [other for other in said.words if other.stem in lexicon().opposites.get(word.stem, ())]
        if word not in found:
            others = [other for other in others if other.alike.isdisjoint(claim.stems)]
        else:
            # "Sales rose while profit fell" has both words: the one that follows the claim's noun decides.
            noun = claim.words[at - 1].alike if at and not claim.words[at - 1].is_name else frozenset()
            after = [following for this, following in pairwise(said.words) if this.stem in noun]
            others = [other for other in others if other in after and word.alike.isdisjoint(stems_of(after))]
        if others and not word.is_name:
            return word, others[0]
    return None


def _same_roles(comparison: Comparison) -> Fault | None:
    claim, lead = comparison.claim, comparison.lead
    if swap := other_doer(claim, lead.said):
        return Fault(f"In the quote, the one who “{swap[0].text}” is {lead.said.show(span_of(swap[1]))}.", lead)
    if whole := only_a_share(claim, lead.said):
        return Fault(f"The quote is about only a part of {lead.said.show(span_of(whole))}.", lead)
    if reversed_comparison(claim, lead.said) or doer_is_the_object(claim, lead.said):
        return Fault("The quote has the names the other way round.", lead)
    return None
