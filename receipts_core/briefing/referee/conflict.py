"""R9, and the test of any "contradicted": a sentence that makes the claim's own statement and differs on it.

A false accusation is the worst result, so a sentence that adds anything (a region, a quarter, another year) is taken
to be about something else.
"""

from collections.abc import Iterator, Sequence

from receipts_core.briefing.language.figures import Figure, figures
from receipts_core.briefing.language.lexicon import lexicon
from receipts_core.briefing.language.measures import measures
from receipts_core.briefing.language.statement import Statement, Word, parse, span_of
from receipts_core.briefing.referee.comparison import Comparison, Fault, named_by_title
from receipts_core.briefing.referee.names import opposed
from receipts_core.briefing.referee.numbers import number_fault
from receipts_core.briefing.referee.quotes import Sentence, sentences_of
from receipts_core.briefing.referee.roles import other_doer, other_subject
from receipts_core.briefing.referee.same_figure import other_measure, what_differs
from receipts_core.briefing.referee.timing import is_dated
from receipts_core.english.cues import cues, refutation
from receipts_core.english.dates import WrittenDate


def uncontradicted(comparison: Comparison) -> Fault | None:
    # Quoting a sentence that disagrees does not silence it.
    settled = [comparison.lead] if _same_numbers(comparison.claim, comparison.lead) else []
    others = (s for passage in comparison.passages for s in sentences_of(passage) if s not in settled)
    found = next(conflicts(comparison.claim, list(others)), None)
    if not (found and found.sentence):
        return None
    return Fault(f"{found.sentence.source.title} disagrees. {found.detail}", found.sentence)


def conflicts(claim: Statement, sentences: Sequence[Sentence]) -> Iterator[Fault]:
    """Each sentence that makes the claim's own statement with another figure, date or direction, or denies it."""
    if any(cue.kind != "denial" for cue in cues(claim.text)):
        return
    for sentence in sentences:
        if detail := _conflict(claim, sentence):
            yield Fault(detail, sentence)


def restates(claim: Statement, sentence: Sentence) -> bool:
    """Whether a sentence has nearly all of the claim's words, and so may be a source that agrees with it."""
    found = sentence.has(claim) | named_by_title(claim, sentence)
    return bool(found) and sum(not word.is_light and word not in found for word in claim.words) <= 1


def may_be_of_a_part(claim: Statement, sentence: Sentence) -> bool:
    """Whether a sentence's heading, such as "Wealth Management", may name only one part of the business."""
    section = parse("" if sentence.section == sentence.source.heading else sentence.section)
    return any(word.stem not in lexicon().sections for word in _adds(claim, section, section.words))


def _conflict(claim: Statement, sentence: Sentence) -> str | None:
    said = sentence.said
    found = claim.found_in(said)
    if len(found) < 2 and not (found and claim.quantities):
        return None
    absent = [w for w in claim.words if not w.is_light and w not in found | named_by_title(claim, sentence)]
    if len(absent) > 1 or other_subject(claim, sentence) or any(cue.kind != "denial" for cue in cues(said.text)):
        return None
    if _negates(claim) != _negates(said):
        return None if absent else _denial(claim, sentence)
    if _negates(claim):
        return None
    if absent:
        return _reversal(claim, sentence)
    return _other_number(claim, sentence) or _other_date(claim, sentence) or _reversal(claim, sentence)


def _negates(said: Statement) -> bool:
    return any(cue.kind == "denial" for cue in cues(said.text))


def _same_time(claim: Statement, sentence: Sentence) -> bool:
    stated = sentence.said.dates
    if not claim.dates:
        return not stated
    return all(any(_as_precise(mine, theirs) for theirs in stated) for mine in claim.dates)


def _as_precise(mine: WrittenDate, theirs: WrittenDate) -> bool:
    """Whether two dates name the same stretch of time. A year and one of its quarters do not."""
    return mine.fields == theirs.fields or bool(mine.month and mine.agrees_with(theirs))


def _same_numbers(claim: Statement, sentence: Sentence) -> bool:
    return not any(number_fault(claim, mine, [sentence]) for mine in figures(claim))


def _adds(claim: Statement, said: Statement, words: Sequence[Word]) -> list[Word]:
    claimed = said.found_in(claim)
    return [word for word in words if word not in claimed and not word.is_light]


def _denial(claim: Statement, sentence: Sentence) -> str | None:
    said = sentence.said
    if not (_same_time(claim, sentence) and _same_numbers(claim, sentence)) or other_doer(claim, said):
        return None
    if _negates(claim):
        cue = next(cue for cue in cues(claim.text) if cue.kind == "denial")
        return None if _adds(claim, said, said.words) else f"The claim says “{cue.words}”; the source says it is so."
    for cue in cues(said.text):
        reached = [word for word in said.within(cue.scope) if not cue.span.holds(word.span.start)]
        added = _adds(claim, said, reached)
        # "Acme denied reports that…" needs a word or two of its own; "did not buy the rest of it" is another matter.
        if len(added) <= bool(refutation(said.text)) and 2 * (len(reached) - len(added)) > len(claim.words):
            return f"The source denies it: “{cue.words}”."
    return None


def _other_number(claim: Statement, sentence: Sentence) -> str | None:
    said = sentence.said
    if not _same_time(claim, sentence) or other_doer(claim, said):
        return None
    for mine in figures(claim):
        same_thing = [theirs for theirs in sentence.figures if _same_thing(claim, mine, sentence, theirs)]
        if same_thing and all(mine.quantity.excludes(theirs.quantity) for theirs in same_thing):
            stated = said.show(same_thing[0].quantity.span)
            if not any(mine.quantity.follows_from(quantity) for quantity in said.quantities) or len(same_thing) == 1:
                return f"The claim says “{claim.show(mine.quantity.span)}”; the source says “{stated}”."
    return None


def _same_thing(claim: Statement, mine: Figure, sentence: Sentence, theirs: Figure) -> bool:
    narrower = any(not any(_as_precise(own, when) for own in claim.dates) for when in theirs.dates)
    if what_differs(claim, mine, sentence, theirs) or theirs.column or narrower or mine.quantity.unit == "place":
        return False
    return not _adds(claim, sentence.said, theirs.about) and bool(mine.thing) == bool(theirs.thing)


def _other_date(claim: Statement, sentence: Sentence) -> str | None:
    said = sentence.said
    if len(claim.dates) != 1 or len(said.dates) != 1 or is_dated(claim.dates[0], [sentence]):
        return None
    happens_once = any(word.stem in lexicon().once for word in claim.words)
    same_event = _same_numbers(claim, sentence) and not other_doer(claim, said)
    added = _adds(claim, said, [word for word in said.words if word.span.start < said.dates[0].span.start])
    if happens_once and same_event and not added and claim.dates[0].excludes(said.dates[0]):
        return f"The claim says “{claim.show(claim.dates[0].span)}”; the source says “{said.show(said.dates[0].span)}”."
    return None


def _reversal(claim: Statement, sentence: Sentence) -> str | None:
    """How the sentence reverses the claim, if it does: "rose" for "fell", or the buyer for the bought."""
    said = sentence.said
    if not _same_time(claim, sentence):
        return None
    absent = set(claim.words) - claim.found_in(said) - named_by_title(claim, sentence)
    if clash := opposed(claim, said):
        mine, theirs = clash
        leading = [word for word in said.words if word.span.start < theirs.span.start]
        # Sales cannot both rise and fall, but a chain can open four shops and close ten.
        if mine.stem in lexicon().movements:
            same_matter = not other_measure(claim, measures(claim), sentence, measures(said))
        else:
            same_matter = _same_numbers(claim, sentence) and _adds(claim, said, said.words) == [theirs]
        if same_matter and all(w == mine or w.is_light for w in absent) and not _adds(claim, said, leading):
            return f"The claim says “{mine.text}”; the source says “{theirs.text}”."
    swap = other_doer(claim, said)
    if swap and not absent and not said.found_in(claim).isdisjoint(swap[1]) and swap[0].stem in lexicon().once:
        return f"The source has it the other way round: {said.show(span_of(swap[1]))} did this."
    return None
