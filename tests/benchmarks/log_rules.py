"""Measures what each rule of the offline log policy earns, by switching the rules off one at a time.

    python -m tests.benchmarks.log_rules [--most 1] [--tries 80] [--only PATTERN]

A rule is one condition: the test of an `if`, or one side of an `and` or an `or`. It earns a log if the answer, its line
or its cause changes without it. The logs are those in the data files of tests/logs and, if present, ../shared/sets.
Rules that earn no more than --most logs are listed. One that guards against a false "done" needs a test, not deleting.
"""

import argparse
import ast
import re
import sys
from collections import Counter, defaultdict
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path

from tests.benchmarks.figure import SHARED

PACKAGE = "receipts_core.logs.policy."


class RuleSwitcher(ast.NodeTransformer):
    """Imports the policy with every condition passed through `check`."""

    def __init__(self):
        self.rules, self.fired, self.off, self.module = [], set(), None, ""

    def check(self, rule, value, neutral):
        if bool(value) == bool(neutral):
            return value
        self.fired.add(rule)
        return neutral if rule == self.off else value

    def wrap(self, node, neutral):
        self.rules.append(f"{self.module}:{node.lineno} {ast.unparse(node)[:100]}")
        arguments = [ast.Constant(len(self.rules) - 1), self.visit(node), ast.Constant(neutral)]
        return ast.Call(ast.Name("check_rule", ast.Load()), arguments, [])

    def visit_BoolOp(self, node):
        node.values = [self.wrap(value, isinstance(node.op, ast.And) or None) for value in node.values]
        return node

    def visit_If(self, node):
        test, node.test = node.test, ast.Constant(None)
        self.generic_visit(node).test = self.wrap(test, None)
        return node

    def visit_IfExp(self, node):
        return self.visit_If(node)

    def visit_comprehension(self, node):
        node.ifs = [self.wrap(test, True) for test in node.ifs]
        return node

    def find_spec(self, name, path, target=None):
        if not name.startswith(PACKAGE):
            return None
        spec, switcher = PathFinder.find_spec(name, path), self

        class Loader(SourceFileLoader):
            def exec_module(self, module):
                switcher.module, module.check_rule = name.removeprefix(PACKAGE), switcher.check
                tree = ast.fix_missing_locations(switcher.visit(ast.parse(self.get_source(name))))
                exec(compile(tree, self.path, "exec"), vars(module))

        spec.loader = Loader(name, spec.origin)
        return spec


def labelled_logs():
    from receipts_core.logs.evaluation.labelled import read_set
    from tests.logs.trades import JOBS, LOOK_ALIKES, logs_of, written_logs

    for path in [Path("tests/logs/other-trades.jsonl"), *sorted(SHARED.glob("sets/logs-*"))]:
        yield from ((row.log.encode(), row.question) for row in read_set(path))
    yield from ((log.encode(), job["question"]) for job in JOBS for log, _, _ in logs_of(job))
    yield from ((case["log"].encode(), case["question"]) for case in LOOK_ALIKES)
    yield from ((case.log.encode(), case.question) for case in written_logs())


def earnings(logs, most, tries, only=""):
    """Each rule with what it earns, as (log's number, answer, answer without it). None if `tries` ran out first."""
    sys.meta_path.insert(0, switcher := RuleSwitcher())
    from receipts_core.logs.formats.detection import read_record
    from receipts_core.logs.policy.answer import read_offline

    def answer(record, question):
        try:
            found = read_offline(record, question).proposal
        except Exception:  # Without one of its conditions, code may fail in any way.
            return ("error",)
        return found.status, found.reason, found.row, found.cause_row

    fires_on = defaultdict(list)
    for number, (log, question) in enumerate(logs()):
        record, switcher.fired = read_record(log, "a log"), set()
        usual = answer(record, question)
        for rule in switcher.fired:
            fires_on[rule].append((len(log), number, record, question, usual))
    for rule, name in enumerate(switcher.rules):
        if not re.search(only, name):
            continue
        switcher.off, earned = rule, []
        for _, number, record, question, usual in sorted(fires_on[rule])[:tries]:
            if (without := answer(record, question)) != usual:
                earned.append((number, usual, without))
            if len(earned) > most:
                break
        yield name, earned if len(earned) > most or len(fires_on[rule]) <= tries else None


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--most", type=int, default=1)
    parser.add_argument("--tries", type=int, default=80, help="how many logs each rule is switched off on")
    parser.add_argument("--only", default="", help="a pattern that a rule's file and text must match")
    args, counts = parser.parse_args(), Counter()
    for name, earned in earnings(labelled_logs, args.most, args.tries, args.only):
        counts["unsettled" if earned is None else len(earned)] += 1
        if earned is not None and len(earned) <= args.most:
            print(name, *(f"[{usual[0]} -> {without[0]}]" for _, usual, without in earned))
    print(
        f"rules={counts.total()}",
        *(f"earning_{n}={counts[n]}" for n in range(args.most + 1)),
        f"unsettled={counts['unsettled']}",
    )


if __name__ == "__main__":
    main()
