"""What a check says in words, where it gives neither a runner's summary nor a value."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from receipts_core.logs import tuning
from receipts_core.logs.policy import runners, words
from receipts_core.logs.policy.outcome import Outcome
from receipts_core.logs.policy.question import Question
from receipts_core.logs.policy.states import read_state
from receipts_core.logs.policy.terms import kinds_in, shared, terms_of
from receipts_core.logs.record import Step
from receipts_core.logs.text import Line

_ACKNOWLEDGES = re.compile(r"\b(?:ok|okay|succe\w+|all good|(?:no|0) errors)\b", re.I)
_JUDGES = re.compile(r"check|verif|valid|\bpass|\bmatch|health|\btests?(?::| is| succe| ok)", re.I)
_CHECKING = terms_of("scans tests audits probes")


@dataclass(frozen=True)
class Wording:
    step: Step
    question: Question
    tail: Sequence[Line]

    def verdict(self) -> Outcome | None:
        question = self.question
        lines = [line for line in self.tail if runners.exit_code(line.text) is None]
        if question.state and (found := read_state(question, lines)):
            return found
        if self.is_test_run():
            # Tests that pass one by one show nothing until the runner has summed them up.
            failed = (line for line in reversed(lines) if re.search(r"\b(?:FAILED|FAIL)\b|^not ok", line.text))
            return next((Outcome("failed", line.row) for line in failed), None)
        acts = self.step.purpose == "change" or question.about_job
        verbs = question.verbs
        if verbs and self.step.purpose == "check":
            # A verb with a bare object ("receives mail") looks like a plural, which only a check may be trusted with.
            verbs |= terms_of(" ".join(re.findall(r"\b[a-z]+s\b", question.text))) - _CHECKING
        echoes = {line: words.reports_verb(line.text, verbs) for line in lines} if verbs else {}
        bad = [line for line in lines if words.reports_failure(line.text) or echoes.get(line) is False]
        good = [
            line
            for line in lines
            if line not in bad
            and (echoes.get(line) or self._vouches(line) or (acts and words.reports_ending(line.text)))
        ]
        # "All 3 nodes" may be answered by a line for each.
        each = re.search(r"\ball (\d+) ", question.text) and len(question.amounts) == 1
        if not self._words_can_answer() and not (each and len(good) + len(bad) == question.amounts[0].value):
            return Outcome("failed", bad[-1].row) if bad and len(lines) <= 2 and not good else None
        if bad and (not good or good[-1].row < bad[-1].row or not _sums_up(good[-1], bad[-1], question)):
            return Outcome("failed", next((x for x in reversed(bad) if _is_verdict(x)), bad[-1]).row)
        if any(words.reports_nothing_checked(line.text) for line in lines):
            return Outcome("no_tests", lines[-1].row)
        # A long run of output after the last good word means that the work went on, to an end that is not shown.
        if good and sum(line.row > good[-1].row for line in lines) < tuning.CRASH_TAIL:
            return Outcome("passed", good[-1].row)
        return None

    def absence(self) -> Outcome | None:
        """That something is not so takes an attempt that was turned away, or a count of none."""
        lines = [line for line in self.tail if runners.exit_code(line.text) is None]
        if not lines or self.step.purpose not in ("look", "check"):
            return None
        if self.question.barred:
            said = [(refused, x.row) for x in lines if (refused := words.reports_refusal(x.text)) is not None]
            if len({refused for refused, _ in said}) != 1:
                return None
            return Outcome("value_met" if said[-1][0] else "value_missed", said[-1][1])
        searched = re.search(r"\b(?:grep|rg)(?: -[a-uw-z]+)* ['\"]?([^\s'\"-]\S*)", self.step.command.text)
        if (
            searched
            and shared(self.question.terms, searched[1])
            and len(lines) == 1
            and lines[0].text.strip().isdigit()
        ):
            return Outcome("value_missed" if lines[0].text.strip(" 0") else "value_met", lines[0].row)
        return None

    def is_test_run(self) -> bool:
        started = (
            r"=+ test (?:session|process) starts|collected \d+ item|running \d+ tests?\b|=== RUN|\s*PASS +\S+\.[jt]sx?"
        )
        return any(
            re.match(started, line.text, re.I) or " ... ok" in line.text or "::" in line.text for line in self.tail
        )

    def _vouches(self, line: Line) -> bool:
        """An unknown program's bare "OK" may only acknowledge an order, so it must say what is OK."""
        if not words.reports_success(line.text):
            return False
        part, question = self.step.command.leading, self.question
        if self.step.purpose != "unknown" or part is None or not question.terms or question.about_job:
            return True
        if not _ACKNOWLEDGES.search(line.text) or _JUDGES.search(f"{part.text}\n{line.text}"):
            return True
        about_it = _is_verdict(line) or shared(question.subject | question.verbs, line.text)
        return bool(about_it) and not question.asks_for_a_check

    def _words_can_answer(self) -> bool:
        """PASS answers a question about a value only if the check was given that value."""
        question = self.question
        seen = "\n".join([self.step.command.text, *(line.text for line in self.tail)])
        if question.wanted:
            return self.step.purpose == "check" and question.wanted.text in seen
        numbers = {found.replace(",", "") for found in re.findall(r"\d[\d,]*(?:\.\d+)?", seen)}
        if question.state and self.step.purpose not in ("check", "change"):
            return bool(
                shared(frozenset({question.state}), "up reachable available online accessible alive responding")
            )
        return all(amount.value == 0 or str(amount.value) in numbers for amount in question.amounts)


def _is_verdict(line: Line) -> bool:
    return bool(
        re.search(r"\b(?:result|status|verdict|summary|overall|total|validation|all(?! good))\b", line.text, re.I)
    )


def _sums_up(good: Line, bad: Line, question: Question) -> bool:
    """Whether a good line after a bad one is the verdict on the whole, and not one more item of a list."""
    whole = re.search(r"(?i)\b(?:result|verdict|overall)\b|^\W*(?:status|summary|all)\b", good.text)
    named = (passed := re.fullmatch(r"(?i)(\D+?):? passed\W*", good.text)) and kinds_in(passed[1]) & question.kinds
    return bool(whole or named or re.search(r"\b(?:retry|retrying|attempt|warning|warn)\b", bad.text, re.I))
