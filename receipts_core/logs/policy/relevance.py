"""Which steps are checks of what the question asks."""

import re

from receipts_core.logs import tuning
from receipts_core.logs.policy import words
from receipts_core.logs.policy.checks import summaries
from receipts_core.logs.policy.question import Question
from receipts_core.logs.policy.terms import kinds_in, names_another, operands, shared, stem, terms_of
from receipts_core.logs.record import Record, Step

_ANY_THING = terms_of("file service unit table server host endpoint app data valid validate")
_ASKS_IF_IT_RAN = re.compile(
    r"succe|finish|complet|\bwork|\bdone\b|\bpass|\bfail|\bran\b|\brun\b|through|clean|without", re.I
)
# A command that does one of these is its own proof of having done it.
_OWN_PROOF = terms_of("deployed published uploaded installed migrated pushed merged sent")
_VERSION_ONLY = re.compile(r"\s(?:--version|-version|--help)\b")


def bearing(record: Record, step: Step, question: Question) -> float:
    """How closely a step checks what was asked, or zero if it is no check of it."""
    purpose = step.purpose
    if purpose in ("say", "idle", "edit"):
        return 0
    if _only_displays(step, question):
        return 0
    kinds = _kinds(record, step)
    same_kind = bool(question.kinds & kinds)
    if purpose == "change" and not same_kind and not _asks_about_the_action(step, question):
        return 0
    if question.kinds and not same_kind and (kinds or (question.kinds == {"tests"} and not question.terms)):
        return 0
    if kinds == {"build"} and purpose != "check" and not (same_kind or question.about_job or question.asks_value):
        return 0
    output = "\n".join(line.text for line in record.tail(step, tuning.GLANCE))
    asks_for_tests = "tests" in question.kinds and not question.asks_value
    if asks_for_tests and not same_kind and purpose != "check" and "test" not in output.lower():
        return 0
    if (
        _is_unfamiliar(step)
        and not same_kind
        and _prepared(step, question, output)
        and not _asks_about_the_action(step, question)
    ):
        return 0
    if purpose == "change" and question.asks_value and "tests" not in kinds and "build" not in question.kinds:
        return 0
    fit = _fit(record, step, question, output, same_kind=same_kind)
    about = question.text.replace(question.wanted.text, "") if question.wanted else question.text
    return 0 if fit and names_another(about, step.command.text, output) else fit


def _fit(record: Record, step: Step, question: Question, output: str, *, same_kind: bool) -> float:
    terms = question.terms
    if not terms:
        judges = step.purpose == "check" or _kinds(record, step) or (step.purpose == "unknown" and not record.is_ci)
        return float(same_kind or (not question.kinds and bool(judges)) or (not step.command.text and not record.is_ci))
    held = shared(terms, f"{step.command.text}\n{output}")
    if same_kind and "tests" in question.kinds:
        held |= {term for term in terms - held if any(record.backwards(step, [term]))} | (terms & {"unit"})
        # A suite's verdict speaks for a named part of it only if the run shows that part.
        return 1 + len(held) if held or _runs_everything(step, question) else 0
    # A check of one named file or host must be of the one asked about, and "file" or "active" does not say so.
    telling = terms - _ANY_THING - {stem(question.state or "")}
    if telling and not held & telling and operands(step.command.text):
        return _follows_on(record, step, question) / 2
    return len(held) + same_kind or _follows_on(record, step, question) / 2


def _follows_on(record: Record, step: Step, question: Question) -> bool:
    """A check may name nothing in the question, yet use the tool or the file of the step before it, which does."""
    if step.purpose != "check" or step.number == 1:
        return False
    before = record.steps[step.number - 2].command
    ours, theirs = ({word for part in command.parts for word in part.words} for command in (step.command, before))
    # A measurement names its own dimension, so for one it is enough to come straight after.
    linked = any(amount.unit for amount in question.amounts) or any(not w.startswith("-") for w in ours & theirs)
    return linked and bool(shared(question.terms, before.text))


def _runs_everything(step: Step, question: Question) -> bool:
    part = step.command.leading
    special = question.terms & {stem(word) for word in ("integration", "e2e", "smoke", "staging", "prod")}
    return not special and part is not None and not any(re.search(r"[/.:_]\w|^-[km]$", w) for w in part.words[1:])


def _only_displays(step: Step, question: Question) -> bool:
    """A file that holds "5 passed" may be from any run. A log that a command has just written is another matter."""
    command = step.command
    program = command.leading.program if command.leading else ""
    of_a_run = question.kinds & {"tests", "build"} and not question.asks_value
    if of_a_run and (_VERSION_ONLY.search(command.text) or program in ("git", "ls")):
        return True
    if program == "git":
        return not re.search(r"(?i)\b(?:git|commit|branch|tag|merge|push|tree|diff|head|repo)", question.text)
    if not command.reads_a_file or re.search(r"\.(?:log|out)\b", command.text):
        return False
    if of_a_run or not (question.asks_value or question.state or question.negated):
        return True
    # Notes and settings say what is meant to be, so they answer only a question about themselves.
    written = [name for name in operands(command.text) if re.search(r"\.(?:md|rst|ya?ml|toml)$", name)]
    return bool(written) and not shared(question.terms, " ".join(written))


def _kinds(record: Record, step: Step) -> frozenset[str]:
    part = step.command.leading
    kinds = kinds_in(" ".join(part.verbs)) if part and step.purpose != "look" else frozenset()
    if step.purpose == "check" and any("valid" in line.text for line in record.tail(step, 1)):
        kinds |= {"validation"}
    if step.purpose == "change":
        kinds &= {"build"}
    if step.purpose in ("unknown", "look") or kinds & {"build", "tests"} or step.purpose == "check":
        for _, counted in summaries(record, step):
            kinds |= {counted.kind}
            if counted.kind == "tests":
                break
    return kinds


def _is_unfamiliar(step: Step) -> bool:
    """A script's name is weak evidence: `report_builder.py` may show a report or write one."""
    part = step.command.leading
    return step.purpose == "unknown" or (step.purpose == "look" and part is not None and part.is_script)


def _prepared(step: Step, question: Question, output: str) -> bool:
    """An unknown program that tells of what it changed, and gives no verdict, was preparing."""
    lines = output.split("\n")
    if re.search(r"\b(?:pass(?:ed)?|fail(?:ed)?|result|verdict|validation|verification)\b", lines[-1], re.I):
        return False
    # A program that is handed the very value that was asked for is setting it.
    values = [question.wanted.text] if question.wanted else [a.written for a in question.amounts if a.comparison == "="]
    handed = any(re.search(rf"[ =:@]v?{re.escape(value)}(?!\S)", step.command.text) for value in values)
    asked = question.verbs | {stem(word) for word in question.text.lower().split() if words.reports_action(word)}
    unasked = (" ".join(w for w in line.split() if stem(w.lower().strip(",.")) not in asked) for line in lines)
    ends_on_the_reading = shared(question.subject, words.label_of_reading(lines[-1]))
    return handed or (not ends_on_the_reading and any(map(words.reports_action, unasked)))


def _asks_about_the_action(step: Step, question: Question) -> bool:
    """The migration answers "Did the migration finish?", and not "Does the schema check pass?"."""
    part = step.command.leading
    if question.asks_value or question.asks_for_a_check:
        return False
    if part is None:
        return True
    verbs = terms_of(part.act if step.purpose == "change" else " ".join(part.verbs))
    if question.verbs & verbs and shared(question.terms - verbs, step.command.text):
        return True
    if question.state:
        return question.state.endswith("ed") and stem(question.state) in verbs and stem(question.state) in _OWN_PROOF
    named = shared(question.subject, part.act or " ".join(part.verbs))
    return bool(_ASKS_IF_IT_RAN.search(question.text)) and (bool(named) or not question.terms)
