"""A result that a step states in words, such as "backup finished", where it gives no runner's summary and no value.

A word of success counts only on a line about the thing that was asked: one that names it or, where the command names
it, one that names nothing else.
"""

import re
from collections.abc import Sequence
from functools import cached_property

from receipts_core.logs import tuning
from receipts_core.logs.policy import words
from receipts_core.logs.policy.check import Check
from receipts_core.logs.policy.outcome import Outcome
from receipts_core.logs.policy.terms import joined, kinds_in, names_other_number, stem, terms_in, terms_of, tokens
from receipts_core.logs.text import Line

_NO_SUBJECT = terms_of(
    "result status state phase summary overall total verdict outcome info notice debug level msg message operation"
    " command execution termination exit end target output time final log congratulations found detected"
)
_REHEARSALS = terms_of("test lint scan audit probe validate verify plan preview precheck preflight syntax config")
_OVERALL = re.compile(r"(?i)\b(?:result|verdict|overall)\b|^\W*(?:status|summary|all|done\. pass)\b")
_TOTAL = re.compile(r"(?i)\b(?:result|status|verdict|summary|overall|total|validation|all)\b")
_JUDGES = re.compile(
    r"(?i)check|verif|valid|\bpass|match|\btest|balanc|\b(?:no|0) [a-z]|\.\w+:\s+OK|\bmet\b|good|clean"
)
_AN_ACT = r"\b(?!complet|finish|validat|verifi|execut|pass|check|test|end)[a-z]+ed\b"
_DID_SOMETHING = re.compile(rf"(?i){_AN_ACT} successfully|successfully {_AN_ACT}")
_RETRY = re.compile(r"(?i)\b(?:retry|retrying|attempt|warning|warn)\b")
_SKIPS = re.compile(r"(?i)\bskipping\b|nothing to|^\D*\bskipped\b(?![:=]? ?\d)")
_AN_EARLIER_RUN = re.compile(r"(?i)\b(?:last|previous|prior) (?:success|good|complet)")
_PROBES = re.compile(r"\b(?:ping|nc|curl|wget|telnet|\w*probe|\w*health\w*|\w*ready|test-netconnection|wait)\b", re.I)


class StatedResult:
    def __init__(self, check: Check) -> None:
        self.check, self.question, self.command, self.purpose = check, check.question, check.command, check.step.purpose

    @cached_property
    def lines(self) -> list[Line]:
        """The output, less lines about another of a numbered series, with UPDATE_COMPLETE and the like as words."""
        kept = (line for line in self.check.output if not names_other_number(self.question.subject, line.text))
        return [Line(row, words.split_statuses(text)) for row, text in kept]

    def read(self) -> Outcome | None:
        question, lines = self.question, self.lines
        asked = question.state or question.verbs or question.asks_value or question.kinds or not question.terms
        if not (asked or question.asks_about_an_event or question.asks_for_a_check):
            return None  # No pass or failure can answer "does it have a fix?".
        says_verb = {line: words.reports_verb(line.text, question.key_terms) for line in lines}
        bad = [line for line in lines if words.reports_failure(line.text) or says_verb[line] is False]
        good = [line for line in lines if line not in bad and self._shows_success(line, bool(says_verb[line]))]
        if bad and not (good and self._overrides(good[-1], bad[-1])):
            # A failure of something else leaves the question open.
            ours = [line for line in bad if self._is_failure_of_the_subject(line)]
            if not ours or all(map(self._names_a_counterpart, bad)):
                return Outcome("unclear", bad[-1].row)
            return Outcome("failed", ([line for line in ours if _TOTAL.search(line.text)] or ours)[-1].row)
        if any(words.NOTHING_CHECKED.search(line.text) for line in lines):
            return Outcome("no_tests", lines[-1].row)
        if not good:
            return None
        if not self._names_the_subject(good[-1]) and (short := self._shortfall()):
            return Outcome("unclear", short.row)
        # Work that goes on after the last success has an end that is not shown.
        after = [line for line in lines if line.row > good[-1].row]
        if self._names_the_subject(good[-1]) and not self.command_is_the_subject:
            after = [line for line in after if self._names_the_subject(line)]
        if going_on := next((line for line in reversed(after) if words.reports_under_way(line.text)), None):
            return Outcome("cut_off", going_on.row)
        return Outcome("passed", good[-1].row) if len(after) < tuning.CRASH_TAIL else None

    def _shortfall(self) -> Line | None:
        """A line that says that the work was skipped, or that only part was done ("imported 9 of 12")."""
        skipped = [x for x in self.lines if _SKIPS.search(x.text)]
        counts = [x for x in self.lines if re.search(r"[a-z]ed [\d,]+ of \d", x.text)][-1:]
        partial = (line for line in counts if words.reports_under_way(line.text))
        return next(filter(self._names_the_subject, skipped), None) or next(partial, None)

    def exit_status_can_answer(self) -> bool:
        """Whether an exit status of 0 would be enough, because the command is the very thing that was asked about."""
        if "tests" in self.question.kinds and self.check.output:
            return False
        judges = self.purpose in ("check", "change") or self.question.asks_about_an_event
        unfinished = any(words.reports_only_started(line.text) for line in self.lines[-2:])
        ends_on_it = self.purpose == "change" and any(map(self._names_the_subject, self.lines[-1:]))
        return judges and (self.command_is_the_subject or ends_on_it) and not unfinished and not self._shortfall()

    @cached_property
    def command_is_the_subject(self) -> bool:
        """Whether the command itself is what was asked about, so that a bare "OK" from it answers the question."""
        question, command = self.question, self.command
        if self.check.is_kind_asked or not question.key_terms:
            return self.check.is_kind_asked or not question.kinds
        if question.asks_if_valid or question.asks_if_reachable:
            can_tell = command.text if question.asks_if_valid else _PROBES.search(command.text)
            return bool(can_tell) and not self.check.changes_something
        if self.purpose == "check" and not (question.asks_for_a_check or question.asks_value):
            return bool(
                question.verbs and not question.asks_about_an_event and terms_in(question.terms, command.program)
            )
        if self.purpose == "change":
            # `backup create` is the backup, and `backup schedule` is not.
            return bool(terms_in(question.key_terms, f"{command.action} {command.program}"))
        names = [word for word in question.noun_phrase if not word.isalpha() and self.purpose != "look"]
        return bool(terms_in(question.key_terms, command.text)) or any(name in command.text.lower() for name in names)

    def _is_failure_of_the_subject(self, line: Line) -> bool:
        named = self.command_is_the_subject or self.purpose == "check" or terms_in(self.question.key_terms, line.text)
        # A log of the thing itself, with no commands, that ends on an error.
        ends_it = line in self.lines[-3:] and not self.command.text and any(map(self._names_the_subject, self.lines))
        return bool(named or ends_it) or not self._has_other_subject(line)

    def _shows_success(self, line: Line, says_verb: bool) -> bool:
        """Whether the line reports a success, and that of the thing asked about."""
        question, text = self.question, line.text
        asks_if_started = says_verb and words.reports_only_started(question.state or "")  # "Was the request accepted?"
        if (words.reports_under_way(text) and not asks_if_started) or self._names_a_counterpart(line):
            return False
        if _AN_EARLIER_RUN.search(text) and not re.search(r"\b(?:last|previous|ever)\b", question.text):
            return False
        if question.asks_for_a_check:
            # A check must pass. That it finished, or that something else was done successfully, is not enough.
            passes = words.reports_success(text) and (says_verb or not _DID_SOMETHING.search(text))
            succeeds = passes or (says_verb and (question.verbs or question.state))
        else:
            succeeds = says_verb or words.reports_success(text) or words.reports_completion(text)
        return bool(succeeds) and (self._names_the_subject(line) or self._implies_the_subject(line))

    def _implies_the_subject(self, line: Line) -> bool:
        """Whether a line that does not name the thing asked about is about it all the same."""
        question, text = self.question, line.text
        if not self.command_is_the_subject:
            # In a log with no commands, "Run complete" answers for a run, and a bare "Done" for what the log opens on.
            run = re.search(r"\b(?:run|job|pipeline|workflow|script|task)\b", question.text)
            opens_on_it = terms_in(question.key_terms, " ".join(x.text for x in self.lines[:3]))
            is_named = opens_on_it or (run and run[0] in tokens(text))
            return bool(is_named) and not self.command.text and not self._has_other_subject(line)
        if "tests" in question.kinds:
            # A script called "test" may run only the linter.
            lints = kinds_in(" ".join(line.text for line in self.lines)) & {"lint", "types"}
            return not lints and bool(re.search(r"(?i)pass|\bok\b|succe|fail", text))
        if not self._has_other_subject(line):
            return not question.asks_if_valid or self.purpose != "unknown" or bool(_JUDGES.search(text))
        # A check lists what it looked at under names of its own.
        judges = question.asks_if_reachable or (question.asks_if_valid and _JUDGES.search(text))
        return (bool(judges) and not self.check.changes_something) or self.purpose == "check"

    def _names_the_subject(self, line: Line) -> bool:
        """Whether the line is about the thing itself: "backup finished", and not "backup request accepted"."""
        question = self.question
        if "tests" in question.kinds and not self.check.is_kind_asked and not re.search(r"(?i)\btests?\b", line.text):
            return False
        said = re.findall(r"[^\W_][\w./@-]*|[:,;()|=]", joined(line.text.lower()))
        for word, following in zip(said, [*said[1:], ""], strict=True):
            if terms_in(question.key_terms or terms_of(" ".join(question.kinds)), word):
                is_verb = word.endswith(("ed", "ing", "lt", "nt"))
                if is_verb or not self._has_new_word([following]) or words.is_result_word(following):
                    return not (terms_of(line.text) & _REHEARSALS) - question.terms or question.asks_for_a_check
        return False

    def _names_a_counterpart(self, line: Line) -> bool:
        """Whether it names another thing of the same sort: the positive control, where the negative was asked about."""
        phrase, said = self.question.noun_phrase, tokens(line.text)
        if self._never_says_which:
            targets = re.findall(r"\b(?:of|for) (?:the )?(\S+)", line.text.lower())
            if self._has_other_subject(line) or self._has_new_word(tokens(" ".join(targets))):
                return self.purpose != "check"
        if len(phrase) < 2 or terms_in(frozenset(phrase[:-1]), f"{line.text} {self.command.text}"):
            return False
        qualifiers = [said[at - 1] for at in range(1, len(said)) if stem(said[at]) == phrase[-1]]
        return self._has_new_word([word for word in qualifiers if not words.is_result_word(word)])

    @cached_property
    def _never_says_which(self) -> bool:
        """Whether the question says which one it means ("the payroll backup") and the step nowhere does."""
        names, text = self.question.identifiers, "\n".join([self.command.text, *(line.text for line in self.lines)])
        return bool(names) and not self.check.is_kind_asked and not terms_in(names, text)

    def _has_other_subject(self, line: Line) -> bool:
        return self._has_new_word(words.subject_of(line.text))

    def _has_new_word(self, said: Sequence[str]) -> bool:
        """Whether any of these is an ordinary word that neither the question nor the command uses."""
        plain = terms_of(" ".join(word for word in said if word.replace("-", "").isalpha())) - _NO_SUBJECT
        return bool(plain - terms_in(plain, f"{self.question.text} {self.command.text}"))

    def _overrides(self, good: Line, bad: Line) -> bool:
        """Whether a later success is the result of the whole or of a retry, and not one more item of a list."""
        passes = self._names_the_subject(good) and re.search(r"(?i)\bpass(?:ed)?\W*$", good.text)
        retried = any(bad.row <= line.row < good.row and _RETRY.search(line.text) for line in self.lines)
        return good.row > bad.row and bool(_OVERALL.search(good.text) or passes or retried)
