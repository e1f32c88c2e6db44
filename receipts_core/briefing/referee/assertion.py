"""R6 to R8: the quotes assert the claim, and do not float it, plan it or deny it."""

import re
from collections.abc import Sequence

from receipts_core.briefing.language.statement import Statement, parse
from receipts_core.briefing.referee.comparison import Comparison, Fault, numbers_in, overlap
from receipts_core.briefing.referee.framing import only_reported, rated_false
from receipts_core.briefing.referee.quotes import Sentence
from receipts_core.english.cues import Cue, Kind, cues, refutation
from receipts_core.english.negation import has_negation
from receipts_core.english.sentences import Span

_POINTS_BACK = re.compile(r"\W*(?:But |However,? )?(?:[Tt]hat|[Tt]his|[Tt]hese|[Tt]hose|[Ii]t)\b")
_OF_A_REPORT = re.compile(r"\b(?:it|this|that|so|(?:the|these|those) (?:claim|report|figure|story)s?)\W*$")


def not_hedged(comparison: Comparison) -> Fault | None:
    """R6: the source does not give the claim as a doubt, a rumour or someone's allegation."""
    if _own(comparison.claim, "hedge"):
        return None
    for sentence in comparison.quoted:
        if (label := only_reported(sentence)) and _matters(comparison, sentence):
            return Fault(f"The source gives this only as “{label}”.", sentence)
    if not (found := governing(comparison, "hedge")):
        return None
    cue, sentence = found
    return Fault("The quote is a question." if cue.words == "?" else f"The quote hedges: “{cue.words}”.", sentence)


def not_a_plan(comparison: Comparison) -> Fault | None:
    """R7: neither the quotes nor the claim look ahead."""
    own = _own(comparison.claim, "plan")
    found = governing(comparison, "plan") or _under_a_forecast(comparison)
    # That something was once planned is itself a fact, and a claim may report it as one.
    if found and not (own and all(cue.past for cue in own)):
        return Fault(f"The quote looks ahead: “{found[0].words}”.", found[1])
    ahead = next((cue for cue in own if not cue.past), None)
    return Fault(f"The claim looks ahead (“{ahead.words}”), and the quotes do not.") if ahead else None


def _under_a_forecast(comparison: Comparison) -> tuple[Cue, Sentence] | None:
    """A quoted figure that stands under a heading such as "Outlook for 2026:", which makes it a forecast."""
    items = (sentence for sentence in comparison.quoted if numbers_in(comparison.claim, sentence))
    return next(((cue, item) for item in items for head in item.heads for cue in _own(head.said, "plan")), None)


def not_denied(comparison: Comparison) -> Fault | None:
    """R8: the claim and the quotes agree in what they deny."""
    claim, lead = comparison.claim, comparison.lead
    if (words := refutation(claim.text)) and not any(_calls_false(sentence) for sentence in comparison.quoted):
        return Fault(f"The claim says “{words}”, and the quotes do not.", lead)
    for sentence in () if refutation(claim.text) else comparison.quoted:
        if (rating := rated_false(sentence)) and _matters(comparison, sentence):
            return Fault(f"The source marks this as “{rating}”.", sentence)
    if own := _own(claim, "denial"):
        negations = (cue for cue in own if not words and (has_negation(cue.words) or cue.words.lower() == "without"))
        if cue := next((cue for cue in negations if _is_affirmed(comparison, cue)), None):
            return Fault(f"The claim says “{cue.words}”, and the quotes do not.", lead)
        if refutation(claim.text) or not refutation(lead.text):
            return None
    if found := governing(comparison, "denial") or _cut_off(comparison):
        return Fault(f"The sentence around the quote says “{found[0].words}”.", found[1])
    if words := denied_afterwards(lead):
        return Fault(f"The sentence after the quote says “{words}”.", lead)
    return None


def _matters(comparison: Comparison, sentence: Sentence) -> bool:
    return sentence is comparison.lead or overlap(comparison.claim, sentence) >= 2


def _calls_false(sentence: Sentence) -> bool:
    return bool(_own(sentence.said, "denial") or rated_false(sentence) or denied_afterwards(sentence))


def denied_afterwards(sentence: Sentence) -> str | None:
    """The words with which the next sentence denies this one, as in "That is not true"."""
    following = sentence.after
    return refutation(following) if _POINTS_BACK.match(following) or _OF_A_REPORT.search(following) else None


def governing(comparison: Comparison, kind: Kind) -> tuple[Cue, Sentence] | None:
    """A hedge, plan or denial that applies to some part of the claim that no quote also states plainly."""
    claim, lead = comparison.claim, comparison.lead
    parts = {sentence: _parts(claim, sentence.said) for sentence in comparison.quoted}
    plain = {s: {part for part, span in found if not _reached(cues(s.text), span)} for s, found in parts.items()}
    plain[lead] |= {part for part, span in parts[lead] if not _reached(_own(lead.said, kind), span)}
    for sentence, found in parts.items():
        for cue in _own(sentence.said, kind):
            inside = {part for part, span in found if cue.scope.holds(span.start)} - plain[sentence]
            if sentence is lead:
                is_stated = any(inside <= stated for stated in plain.values())
                if _is_bare(cue, lead.said) or (not is_stated and _is_the_point(claim, inside, cue.scope.start == 0)):
                    return cue, sentence
            elif (unstated := inside.difference(*plain.values())) and (
                _is_the_point(claim, unstated, is_main_clause=False) or _denies_its_verb(claim, cue, sentence.said)
            ):
                return cue, sentence
    return None


def _denies_its_verb(claim: Statement, cue: Cue, said: Statement) -> bool:
    """Whether a denial stands just before the claim's verb, even one that says little alone: "never took"."""
    denied = {word.stem for word in said.within(Span(cue.span.end, cue.scope.end))[:2]}
    return cue.kind == "denial" and any(word.is_past_verb and word.stem in denied for word in claim.words)


def _is_the_point(claim: Statement, parts: set[object], is_main_clause: bool) -> bool:
    """Whether a clause holds the claim's figure, date or verb, or much of its wording, and not just a name."""
    ordinary = [word for word in claim.words if not (word.is_name or word.is_light)]
    shared = [word for word in ordinary if word.stem in parts]
    if any(not isinstance(part, str) for part in parts) or (parts and is_main_clause):
        return True
    return any(word.is_past_verb for word in shared) or 3 * len(shared) > len(ordinary)


def _own(said: Statement, kind: Kind) -> list[Cue]:
    return [cue for cue in cues(said.text) if cue.kind == kind]


def _reached(governed: Sequence[Cue], span: Span) -> bool:
    return any(cue.scope.holds(span.start) for cue in governed)


def _parts(claim: Statement, said: Statement) -> list[tuple[object, Span]]:
    """Each word, number and date of the claim that the sentence has, with where it has it."""
    parts: list[tuple[object, Span]] = [
        (mine.stem, theirs.span)
        for mine in claim.words
        for theirs in said.words
        if theirs.stem in mine.alike and not mine.is_light
    ]
    parts += [(mine, q.span) for mine in claim.quantities for q in said.quantities if mine.follows_from(q)]
    return parts + [(mine, when.span) for mine in claim.dates for when in said.dates if mine.agrees_with(when)]


def _is_bare(cue: Cue, said: Statement) -> bool:
    """Whether a denial has no matter of its own, like "but it did not", and so denies what came before."""
    runs_out = cue.scope.end >= len(said.text) - 1 and len(said.within(Span(cue.span.end, cue.scope.end))) <= 1
    return cue.kind == "denial" and cue.scope.start < cue.span.start and runs_out


def _is_affirmed(comparison: Comparison, own: Cue) -> bool:
    """Whether the quotes state what the claim negates. If they use other words for it, the reader judges them."""
    claim = comparison.claim
    negated = claim.within(Span(own.span.end, own.scope.end))[:3] or claim.within(own.scope)

    def has_it(said: Statement) -> bool:
        return 2 * len(claim.found_in(said).intersection(negated)) >= len(negated)

    quoted = [sentence.said for sentence in comparison.quoted]
    echoed = any(has_it(parse(cue.scope.of(said.text))) for said in quoted for cue in _own(said, "denial"))
    is_zero = own.words.lower() == "no" and any(not quantity.value for said in quoted for quantity in said.quantities)
    return any(map(has_it, quoted)) and not (echoed or is_zero)


def _cut_off(comparison: Comparison) -> tuple[Cue, Sentence] | None:
    """A negation that stands in a quoted sentence but was left out of the quote."""
    for sentence in comparison.quoted:
        covered = [span for passage, span in comparison.located.values() if passage == sentence.passage]
        for cue in _own(sentence.said, "denial"):
            if not any(span.holds(sentence.span.start + cue.span.start) for span in covered):
                return cue, sentence
    return None
