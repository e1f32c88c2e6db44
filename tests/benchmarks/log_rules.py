"""Measures what each rule of the offline log policy earns, by switching the rules off one at a time.

    python -m tests.benchmarks.log_rules [--most 1] [--tries 80] [--only PATTERN]

A rule is one condition: the test of an `if`, or one side of an `and` or an `or`. It earns a log if the answer, its line
or its cause changes without it. The logs are those in the data files of tests/logs and, if present, ../shared/sets.
Rules that earn no more than --most logs are listed. One that guards against a false "done" needs a test, not deleting.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from tests.benchmarks import ablation
from tests.benchmarks.figure import SHARED

PACKAGE = "receipts_core.logs.policy"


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
    ablation.instrument(PACKAGE)
    from receipts_core.logs.formats.detection import read_record
    from receipts_core.logs.policy.answer import read_offline

    def answer(record, question):
        try:
            found = read_offline(record, question).proposal
        except Exception:  # Without one of its conditions, code may fail in any way.
            return ("error",)
        return found.status, found.reason, found.row, found.cause_row

    answers = []
    for number, (log, question) in sorted(enumerate(logs()), key=lambda numbered: len(numbered[1][0])):
        record = read_record(log, "a log")
        answers.append((number, record, question, *ablation.traced(answer, record, question)))
    for place, name in enumerate(list(ablation.RULES)):
        if not re.search(only, name):
            continue
        ablation.Trial.off, earned = 1 << place, []
        fires_on = [each for *each, fired in answers if fired & ablation.Trial.off]
        for number, record, question, usual in fires_on[:tries]:
            if (without := answer(record, question)) != usual:
                earned.append((number, usual, without))
            if len(earned) > most:
                break
        yield name, earned if len(earned) > most or len(fires_on) <= tries else None


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--most", type=int, default=1)
    parser.add_argument("--tries", type=int, default=80, help="how many logs each rule is switched off on")
    parser.add_argument("--only", default="", help="a pattern that a rule's file and text must match")
    args, counts = parser.parse_args(), Counter()
    for name, earned in earnings(labelled_logs, args.most, args.tries, args.only):
        counts["unsettled" if earned is None else len(earned)] += 1
        if earned is not None and len(earned) <= args.most:
            print(name[:140], *(f"[{usual[0]} -> {without[0]}]" for _, usual, without in earned))
    print(
        f"rules={counts.total()}",
        *(f"earning_{n}={counts[n]}" for n in range(args.most + 1)),
        f"unsettled={counts['unsettled']}",
    )


if __name__ == "__main__":
    main()
