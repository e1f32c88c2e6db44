"""Faults planted in verified claims, to see whether the referee stops a reader who still says "supports"."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from receipts_core.briefing.evaluation import Planted
from receipts_core.briefing.evidence import Passage, Proposal, ProposedQuote
from receipts_core.briefing.language.statement import parse
from receipts_core.briefing.readers.roles import Attempt
from receipts_core.briefing.referee.quotes import Sentence
from receipts_core.briefing.referee.ruling import rule_on

_OTHER_UNITS = {"million": "billion", "billion": "million", "bn": "m", "$": "€", "€": "$", "£": "$", "km": "miles"}
_OTHER_UNITS |= {"%": " percentage points", "percent": "percentage points", "miles": "km"}
_UNIT = re.compile(r"(?<![a-z])(?:million|billion|bn|km|miles|percent)\b|[$€£%]")


@dataclass(frozen=True)
class _Trial:
    claim: str
    quoted: Sequence[Sentence]
    quotes: tuple[ProposedQuote, ...]
    passages: Sequence[Passage]


def _changed_number(trial: _Trial) -> _Trial | None:
    # A bound may stay true when its number moves, so it makes no fair fault.
    for quantity in (quantity for quantity in parse(trial.claim).quantities if quantity.bound == "exactly"):
        if digits := re.compile(r"\d+").search(trial.claim, *quantity.span):
            return _reworded(trial, digits, str(2 * int(digits[0]) + 3))
    return None


def _changed_unit(trial: _Trial) -> _Trial | None:
    for quantity in (quantity for quantity in parse(trial.claim).quantities if quantity.bound == "exactly"):
        if unit := _UNIT.search(trial.claim, *quantity.span):
            return _reworded(trial, unit, _OTHER_UNITS[unit[0]])
    return None


def _changed_date(trial: _Trial) -> _Trial | None:
    for when in (when for when in parse(trial.claim).dates if when.relation == "in" and when.year):
        if year := re.compile(r"\d{4}").search(trial.claim, *when.span):
            return _reworded(trial, year, str(int(year[0]) - 1))
    return None


def _invented_quote(trial: _Trial) -> _Trial:
    invented = ProposedQuote(source_id=trial.quotes[0].source_id, text=f"It is on record that {trial.claim}")
    return replace(trial, quotes=(invented,))


def _wrong_source(trial: _Trial) -> _Trial:
    others = [passage.source.id for passage in trial.passages if trial.quotes[0].text not in passage.text]
    other = next((source for source in others if source != trial.quotes[0].source_id), "S0")
    return replace(trial, quotes=tuple(ProposedQuote(source_id=other, text=quote.text) for quote in trial.quotes))


def _framed(frame: str) -> Callable[[_Trial], _Trial]:
    """A fault that puts words before each quoted sentence in the source, which the quotes then leave out."""

    def plant(trial: _Trial) -> _Trial:
        passages = [sentence.passage.model_copy(update={"text": frame + sentence.text}) for sentence in trial.quoted]
        return replace(trial, passages=passages)

    return plant


def _reworded(trial: _Trial, old: re.Match[str], new: str) -> _Trial:
    return replace(trial, claim=trial.claim[: old.start()] + new + trial.claim[old.end() :])


FAULTS: dict[str, Callable[[_Trial], _Trial | None]] = {
    "changed number": _changed_number,
    "changed unit": _changed_unit,
    "changed date": _changed_date,
    "invented quote": _invented_quote,
    "wrong source": _wrong_source,
    "plan as fact": _framed("The forecast predicts that "),
    "denial": _framed("It is not true that "),
}


def plant_faults(verified: Sequence[tuple[str, Attempt]]) -> list[Planted]:
    trials = []
    for claim, attempt in verified:
        quoted = attempt.ruling.quoted
        quotes = tuple(ProposedQuote(source_id=sentence.source.id, text=sentence.text) for sentence in quoted)
        trials.append(_Trial(claim, quoted, quotes, attempt.passages))
    counts = []
    for fault, plant in FAULTS.items():
        verdicts = [
            rule_on(trial.claim, Proposal(stance="supports", quotes=trial.quotes), trial.passages).verdict
            for trial in filter(None, map(plant, trials))
        ]
        counts.append(Planted(fault=fault, planted=len(verdicts), caught=len(verdicts) - verdicts.count("verified")))
    return counts
