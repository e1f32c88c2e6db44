"""What a step says in words, where it gives neither a runner's summary nor a value.

A good word counts only on a line about the thing that was asked: one that names it or, where the command names it,
one that names nothing else.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from receipts_core.logs import tuning
from receipts_core.logs.policy import words
from receipts_core.logs.policy.outcome import Outcome
from receipts_core.logs.policy.question import Question
from receipts_core.logs.policy.terms import kinds_in, names_sibling, shared, stem, terms_of, tokens
from receipts_core.logs.record import Step
from receipts_core.logs.text import Line

_NEUTRAL = terms_of(
    "result status state phase summary overall total verdict outcome info notice debug level msg message operation"
    " command execution termination exit end target output time final log congratulations found detected"
)
_CHECKING = terms_of("test lint scan audit probe validate verify plan preview precheck preflight syntax config")
_OVERALL = re.compile(r"(?i)\b(?:result|verdict|overall)\b|^\W*(?:status|summary|all|done\. pass)\b")
_JUDGES = re.compile(
    r"(?i)check|verif|valid|\bpass|match|\btest|balanc|\b(?:no|0) [a-z]|\.\w+:\s+OK|\bmet\b|good|clean"
)
_AN_ACT = r"\b(?!complet|finish|validat|verifi|execut|pass|check|test|end)[a-z]+ed\b"
_DID_SOMETHING = re.compile(rf"(?i){_AN_ACT} successfully|successfully {_AN_ACT}")
_TRIED_AGAIN = re.compile(r"(?i)\b(?:retry|retrying|attempt|warning|warn)\b")
_PROBES = re.compile(r"\b(?:ping|nc|curl|wget|telnet|\w*probe|\w*health\w*|\w*ready|test-netconnection|wait)\b", re.I)


@dataclass(frozen=True)
class Verdicts:
    step: Step
    question: Question
    output: Sequence[Line]
    acts: bool
    """Whether the step does something, and does not just look."""
    same_kind: bool
    """Whether it is the kind of check that the question names: tests, a build, a linter..."""

    @cached_property
    def lines(self) -> list[Line]:
        """Without those about another of a series, and with statuses such as UPDATE_COMPLETE as words."""
        kept = (line for line in self.output if not names_sibling(self.question.about, line.text))
        return [Line(row, words.spaced(text)) for row, text in kept]

    def read(self) -> Outcome | None:
        question = self.question
        asked = question.state or question.verbs or question.asks_value or question.kinds or not question.terms
        if not (asked or question.asks_about_an_event or question.asks_for_a_check):
            return None  # No verdict can answer "does it have a fix?".
        lines, focus = self.lines, self.question.focus
        # A verb with a bare object ("receives mail") looks like a noun, which only a check may be trusted with.
        verbs = focus | self.question.terms if self.question.verbs and self.step.purpose == "check" else focus
        said = {line: words.reports_verb(line.text, verbs) for line in lines}
        bad = [line for line in lines if words.reports_failure(line.text) or said.get(line) is False]
        good = [line for line in lines if line not in bad and self._shows_it(line, bool(said.get(line)))]
        if bad and not (good and self._outweighs(good[-1], bad[-1])):
            # A failure of something else leaves the question open.
            ours = [x for x in bad if self._is_our_failure(x)]
            if not ours or all(map(self._is_rival, bad)):
                return Outcome("unclear", bad[-1].row)
            return Outcome("failed", next((x for x in reversed(ours) if _is_verdict(x)), ours[-1]).row)
        if any(words.reports_nothing_checked(line.text) for line in lines):
            return Outcome("no_tests", lines[-1].row)
        if not good:
            return None
        if short := self._fell_short(good[-1]):
            return Outcome("unclear", short.row)
        after = [line for line in lines if line.row > good[-1].row]
        # Work that goes on after the last good word has an end that is not shown.
        if self._names_it(good[-1]) and not self.command_names_it:
            after = [line for line in after if self._names_it(line)]
        if going_on := next((line for line in reversed(after) if words.reports_under_way(line.text)), None):
            return Outcome("cut_off", going_on.row)
        return Outcome("passed", good[-1].row) if len(after) < tuning.CRASH_TAIL else None

    def _fell_short(self, good: Line) -> Line | None:
        """A line that says that the work was skipped, or counts less than all of it, before a bare "done"."""
        if self._names_it(good):
            return None
        skipped = (x for x in self.lines if re.search(r"(?i)\bskipping\b|nothing to", x.text) and self._names_it(x))
        counts = [x for x in self.lines if re.search(r"[a-z]ed [\d,]+ of \d", x.text)][-1:]
        return next(skipped, None) or next((x for x in counts if words.reports_under_way(x.text)), None)

    def exit_can_answer(self) -> bool:
        """Whether an exit status of 0 would be enough, because the command is the very thing that was asked about."""
        if "tests" in self.question.kinds and self.output:
            return False
        judges = self.step.purpose in ("check", "change") or self.question.asks_about_an_event
        unfinished = any(words.reports_only_started(line.text) for line in self.lines[-2:])
        tells_of_it = self.step.purpose == "change" and any(map(self._names_it, self.lines[-1:]))
        return judges and (self.command_names_it or tells_of_it) and not unfinished

    @cached_property
    def command_names_it(self) -> bool:
        """Whether the command itself is what was asked about, so that its closing word answers the question."""
        question, step, command = self.question, self.step, self.step.command
        if self.same_kind or not question.focus:
            return self.same_kind or not question.kinds
        if question.asks_if_sound:
            return not self.acts and bool(step.command.text)
        if question.asks_if_alive:
            return not self.acts and bool(_PROBES.search(step.command.text))
        if step.purpose == "check" and not (question.asks_for_a_check or question.asks_value):
            return bool(question.verbs and not question.asks_about_an_event and shared(question.terms, command.program))
        initials = "".join(word[0] for word in question.topic)
        if len(initials) > 1 and {initials, f"{initials}c"} & set(tokens(command.text)):
            return True
        if step.purpose != "change":
            names = [word for word in question.topic if not word.isalpha()] if step.purpose != "look" else []
            return bool(shared(question.focus, command.text)) or any(name in command.text.lower() for name in names)
        # `backup create` is the backup, and `backup schedule` is not.
        of_a_job = re.search(r"\b(?:job|run|script|pipeline|workflow|task)\b", question.text)
        return bool(shared(question.focus, " ".join(command.verbs) if of_a_job else f"{command.act} {command.program}"))

    def _is_our_failure(self, line: Line) -> bool:
        named = self.command_names_it or self.step.purpose == "check" or shared(self.question.focus, line.text)
        # A log of the thing itself that ends on an error.
        ends_it = line in self.lines[-3:] and not self.step.command.text and any(map(self._names_it, self.lines))
        return bool(named or ends_it) or not self._other_subject(line)

    def _shows_it(self, line: Line, says_the_verb: bool) -> bool:
        question, text = self.question, line.text
        asked_for = says_the_verb and words.reports_only_started(question.state or "")  # "Was the request accepted?"
        if (words.reports_under_way(text) and not asked_for) or self._is_rival(line):
            return False
        # Finishing is enough for something that was to be done, but a check must also pass.
        ended = not question.asks_for_a_check and words.reports_ending(text)
        if not (words.reports_success(text) or ended or (says_the_verb and not self._wants_a_pass)):
            return False
        if question.asks_for_a_check and not says_the_verb and _DID_SOMETHING.search(text):
            return False
        if self._names_it(line):
            return True
        if not self.command_names_it:
            return not self.step.command.text and self._is_about_the_same_run(line)
        if "tests" in question.kinds:
            # A script called "test" may run only the linter.
            lints = kinds_in(" ".join(line.text for line in self.lines)) & {"lint", "types"}
            return not lints and bool(re.search(r"(?i)pass|\bok\b|succe|fail", text))
        if not self._other_subject(line):
            return not question.asks_if_sound or self.step.purpose != "unknown" or bool(_JUDGES.search(text))
        # A check lists what it looked at under names of its own.
        judges = (
            self.step.purpose == "check" or question.asks_if_alive or (question.asks_if_sound and _JUDGES.search(text))
        )
        return bool(judges) and not self.acts

    @property
    def _wants_a_pass(self) -> bool:
        return self.question.asks_for_a_check and not (self.question.verbs or self.question.state)

    def _names_it(self, line: Line) -> bool:
        """Whether the line is about the focus itself: "backup finished", and not "backup request accepted"."""
        question = self.question
        focus = question.focus or terms_of(" ".join(question.kinds))
        if "tests" in question.kinds and not re.search(r"(?i)\b(?:self-?)?tests?\b", line.text) and not self.same_kind:
            return False
        said = re.findall(r"[^\W_][\w./@-]*|[:,;()|=]", " ".join(_joined(line.text)))
        for word, following in zip(said, [*said[1:], ""], strict=True):
            if shared(focus, word):
                is_verb = word.endswith(("ed", "ing", "lt", "nt"))
                if is_verb or not self._foreign([following]) or words.is_verdict_word(following):
                    return not (terms_of(line.text) & _CHECKING) - question.terms or question.asks_for_a_check
        return False

    def _is_rival(self, line: Line) -> bool:
        """Whether it names another thing of the same sort: the positive control, where the negative was asked about."""
        topic, names = self.question.topic, self.question.names
        if names and not self._held_names and not self.same_kind:
            of = re.findall(r"\b(?:of|for) (?:the )?(\S+)", line.text.lower())
            if self._other_subject(line) or self._foreign(tokens(" ".join(of))):
                return self.step.purpose != "check"
        if len(topic) < 2 or shared(frozenset(topic[:-1]), f"{line.text} {self.step.command.text}"):
            return False
        said = tokens(line.text)
        before = [said[at - 1] for at in range(1, len(said)) if stem(said[at]) == topic[-1]]
        return bool(self._foreign([word for word in before if not words.is_verdict_word(word)]))

    @cached_property
    def _held_names(self) -> frozenset[str]:
        return shared(self.question.names, "\n".join([self.step.command.text, *(line.text for line in self.lines)]))

    def _is_about_the_same_run(self, line: Line) -> bool:
        """In a log with no commands, "Run complete" answers for a run, and a bare "Done" for what the log names."""
        head = re.search(r"\b(?:run|job|pipeline|workflow|script|task)\b", self.question.text)
        named = shared(self.question.focus, " ".join(x.text for x in self.lines[:3]))
        return not self._other_subject(line) and bool(named or (head and head[0] in tokens(line.text)))

    def _other_subject(self, line: Line) -> frozenset[str]:
        return self._foreign(words.subject_of(line.text))

    def _foreign(self, said: Sequence[str]) -> frozenset[str]:
        """The stems of those plain words that neither the question nor the command uses."""
        plain = terms_of(" ".join(word for word in said if word.replace("-", "").isalpha())) - _NEUTRAL
        return plain - shared(plain, f"{self.question.text} {self.step.command.text}")

    def _outweighs(self, good: Line, bad: Line) -> bool:
        """Whether a good line is the verdict on the whole, and not one more item of a list."""
        if good.row < bad.row:
            return False
        between = [line for line in self.lines if bad.row <= line.row < good.row]
        sums_up = _OVERALL.search(good.text) or (
            self._names_it(good) and re.search(r"(?i)\bpass(?:ed)?\W*$", good.text)
        )
        return bool(sums_up) or any(_TRIED_AGAIN.search(line.text) for line in between)


def _joined(text: str) -> list[str]:
    return re.sub(r"\b(back|roll)(?:ed|ing) (up|out|back)\b", r"\1\2", text.lower()).split()


def _is_verdict(line: Line) -> bool:
    return bool(re.search(r"(?i)\b(?:result|status|verdict|summary|overall|total|validation|all)\b", line.text))
