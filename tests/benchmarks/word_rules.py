"""Scores the word reader on labelled pairs of a promise and a text, and measures what each of its rules earns there.

    python -m tests.benchmarks.word_rules [--rules PATTERN] [--enough 3]

RECEIPTS_HOME must hold the real record. A rule is an idiom, or one condition in the code. Each rule whose name matches
PATTERN ("^idiom", "^signs:", ".") is switched off in turn, and listed unless it earns --enough pairs. It earns a pair
that it turns from wrong to declined or right, or from declined to right, and costs one that it turns the other way.
A listed rule that guards against a wrong reading needs a test, not deleting.
"""

import argparse
import re
from collections import Counter
from functools import cache
from typing import NamedTuple

from tests.benchmarks import ablation

PACKAGE = "receipts_core.matching.word_reader"
_WORTH = {"right": 2, "declined": 1, "backwards": 0, "other_subject": 0, "error": 0}


class SwitchableIdiom(NamedTuple):
    pattern: re.Pattern
    bit: int

    def sub(self, plain, sentence):
        rewritten = self.pattern.sub(plain, sentence)
        return rewritten if rewritten == sentence or ablation.applies(self.bit) else sentence


def make_rules_switchable():
    ablation.instrument(PACKAGE)
    from receipts_core.matching.word_reader import idioms

    @cache
    def switchable(section, listed=idioms.idioms):
        return [(SwitchableIdiom(p, ablation.bit_of(f"idiom {p.pattern}")), plain) for p, plain in listed(section)]

    idioms.idioms = switchable


def outcome(pair):
    """Only a reading that would count towards a verdict is right or wrong."""
    from receipts_core.matching.tuning import CONFIDENCE_FLOOR
    from receipts_core.matching.word_reader.interpretation import interpret
    from receipts_core.matching.word_reader.reader import read

    try:
        relevance, effect = read(interpret(pair.promise).wording, pair.text)
    except Exception:  # Without one of its conditions, code may fail in any way.
        return "error"
    if relevance.match != "direct" or not relevance.leaning or effect.confidence < CONFIDENCE_FLOOR:
        return "declined"
    return "right" if effect.direction == pair.direction else "backwards" if pair.direction else "other_subject"


def earnings(bit, results, enough):
    """How many pairs the rule earns and costs. It stops once it has earned `enough`."""
    ablation.Trial.off, earned, cost = bit, 0, 0
    for pair, usual, fired in results:
        if fired & bit:
            gain = _WORTH[usual] - _WORTH[outcome(pair)]
            earned, cost = earned + (gain > 0), cost + (gain < 0)
            if earned >= enough:
                break
    return earned, cost


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rules", metavar="PATTERN")
    parser.add_argument("--enough", type=int, default=3)
    args = parser.parse_args()
    if args.rules:
        make_rules_switchable()
    # These import the word reader, so they come after it has been made switchable.
    from receipts_core.workspace.workspace import Workspace
    from tests.benchmarks.word_pairs import pairs

    with Workspace() as workspace:
        results = [(pair, *ablation.traced(outcome, pair)) for pair in list(pairs(workspace))]
    counts = Counter(usual for _, usual, _ in results)
    print(f"pairs_n={len(results)}", *(f"{name}_n={counts[name]}" for name in _WORTH), flush=True)
    # A rule that earns anything usually shows it soonest on the pairs that were read.
    results.sort(key=lambda result: result[1] == "declined")
    for number, rule in enumerate(list(ablation.RULES)):
        if re.search(args.rules, rule):
            earned, cost = earnings(1 << number, results, args.enough)
            if earned < args.enough:
                print(f"earns={earned} costs={cost} {rule[:140]}", flush=True)


if __name__ == "__main__":
    main()
