"""How well the desk has done on the user's own claims, by the user's own labels."""

import math
from collections.abc import Sequence

from receipts_core.briefing.referee.ruling import Verdict
from receipts_core.frozen import Frozen

_Z = 1.96
NO_FALSE_CLAIMS = "Precision not measured: no false claim has been labelled."
NO_TRUE_CLAIMS = "Recall not measured: no true claim has been labelled."


class Rate(Frozen):
    """A share, with its 95% Wilson interval, which stays honest for small counts and for 0 of n."""

    count: int
    of: int
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.count} of {self.of} ({self.count / self.of:.0%}; 95% interval {self.low:.0%} to {self.high:.0%})"


class Planted(Frozen):
    fault: str
    planted: int
    caught: int


class Evaluation(Frozen):
    labelled: int
    recall: Rate | None
    false_kept: Rate | None
    false_contradicted: Rate | None
    precision: Rate | None
    planted: tuple[Planted, ...] | None = None

    @property
    def sentences(self) -> list[str]:
        named = {
            "Recall, or true claims verified": self.recall,
            "True claims called contradicted": self.false_contradicted,
            "False claims verified": self.false_kept,
            "Precision, or verified claims that are true": self.precision,
        }
        lines = [f"{name}: {rate}." for name, rate in named.items() if rate]
        lines += [NO_TRUE_CLAIMS] * (not self.recall) + [NO_FALSE_CLAIMS] * (not self.false_kept)
        if self.planted is not None:
            caught, planted = sum(p.caught for p in self.planted), sum(p.planted for p in self.planted)
            lines.append(
                f"Planted faults caught: {caught} of {planted}." if planted else "No verified claim to plant in."
            )
            lines += [f"{p.fault.capitalize()}: {p.caught} of {p.planted}." for p in self.planted if p.planted]
        return lines


def rate(outcomes: Sequence[bool]) -> Rate | None:
    if not (total := len(outcomes)):
        return None
    count = sum(outcomes)
    centre = (count + _Z**2 / 2) / (total + _Z**2)
    margin = _Z * math.sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return Rate(count=count, of=total, low=round(max(0, centre - margin), 4), high=round(min(1, centre + margin), 4))


def evaluate(labelled: Sequence[tuple[bool, Verdict | None]], planted: Sequence[Planted] | None = None) -> Evaluation:
    """From whether each claim is true, and what the desk said of it."""
    true = [verdict for is_true, verdict in labelled if is_true]
    false = [verdict for is_true, verdict in labelled if not is_true]
    # With no false claim among the labels, precision would be 100% whatever the desk did.
    precision = rate([is_true for is_true, verdict in labelled if verdict == "verified"]) if false else None
    return Evaluation(
        labelled=len(labelled),
        recall=rate([verdict == "verified" for verdict in true]),
        false_kept=rate([verdict == "verified" for verdict in false]),
        false_contradicted=rate([verdict == "contradicted" for verdict in true]),
        precision=precision,
        planted=None if planted is None else tuple(planted),
    )
