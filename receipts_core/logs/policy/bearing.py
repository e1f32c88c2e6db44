"""Which steps are checks of what the question asks."""

import re

from receipts_core.logs import tuning
from receipts_core.logs.policy import runners, words
from receipts_core.logs.policy.question import Question
from receipts_core.logs.policy.terms import kinds_in, names_another, shared, stem, terms_of
from receipts_core.logs.record import Record, Step

_ASKS_FOR_A_CHECK = re.compile(r"\b(?:check|verif\w+|valid\w*|match\w*|health\w*|probe)\b", re.I)
_ASKS_IF_IT_RAN = re.compile(
    r"succe|finish|complet|\bwork|\bdone\b|\bpass|\bfail|\bran\b|\brun\b|through|clean|without", re.I
)
_VERSION_ONLY = re.compile(r"\s(?:--version|-version|--help)\b")


def bearing(record: Record, step: Step, question: Question) -> float:
    """How closely a step checks what was asked, or zero if it is no check of it."""
    purpose = step.purpose
    if purpose in ("say", "idle", "edit"):
        return 0
    if question.kinds & {"tests", "build"} and not question.asks_value and _only_displays(step):
        return 0
    kinds = _kinds(record, step)
    same_kind = bool(question.kinds & kinds)
    if purpose == "change" and not same_kind and not _asks_about_the_action(step, question):
        return 0
    if question.kinds and not same_kind and (kinds or (question.kinds == {"tests"} and not question.terms)):
        return 0
    output = "\n".join(line.text for line in record.tail(step, tuning.GLANCE))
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
    return 0 if fit and names_another(question.text, step.command.text, output) else fit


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
    return len(held) + same_kind or _follows_on(record, step, question) / 2


def _follows_on(record: Record, step: Step, question: Question) -> bool:
    """A check may name nothing in the question, yet use the tool or the file of the step before it, which does."""
    if step.purpose != "check" or step.number == 1:
        return False
    before = record.steps[step.number - 2].command
    ours, theirs = ({word for part in command.parts for word in part.words} for command in (step.command, before))
    return any(not word.startswith("-") for word in ours & theirs) and bool(shared(question.terms, before.text))


def _runs_everything(step: Step, question: Question) -> bool:
    part = step.command.leading
    special = question.terms & {stem(word) for word in ("integration", "e2e", "smoke", "staging", "prod")}
    return not special and part is not None and not any(re.search(r"[/.:_]\w|^-[km]$", w) for w in part.words[1:])


def _only_displays(step: Step) -> bool:
    """A file that holds "5 passed" may be from any run. A log that a command has just written is another matter."""
    command = step.command
    if _VERSION_ONLY.search(command.text) or (command.leading and command.leading.program in ("git", "ls")):
        return True
    return command.reads_a_file and not re.search(r"\.(?:log|out)\b", command.text)


def _kinds(record: Record, step: Step) -> frozenset[str]:
    part = step.command.leading
    kinds = kinds_in(" ".join(part.verbs)) if part and step.purpose != "look" else frozenset()
    if step.purpose == "change":
        kinds &= {"build"}
    if step.purpose in ("unknown", "look") or kinds & {"build", "tests"} or step.purpose == "check":
        for line in record.backwards(step, runners.CUES):
            # A bare OK is any program's word, unless unittest's count stands above it.
            counted = runners.summary(line.text)
            if counted and (line.text != "OK" or any(record.backwards(step, ["\nRan "]))):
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
    if re.search(r"\b(?:pass(?:ed)?|fail(?:ed)?|result|verdict)\b", lines[-1], re.I):
        return False
    # A program that is handed the very value that was asked for is setting it.
    values = [question.wanted.text] if question.wanted else [a.written for a in question.amounts if a.comparison == "="]
    handed = any(re.search(rf"[ =]{re.escape(value)}(?!\S)", step.command.text) for value in values)
    # A reading may use a participle as its label ("translated: 96"), so a last line of that form is no act.
    reading = re.fullmatch(r"[^:=]{1,60}[:=]\s*[-$€£]?\d[\d.,]* ?\S{0,6}", lines[-1])
    asked = {word for word in question.text.lower().split() if words.reports_action(word)}
    unasked = (" ".join(w for w in line.split() if w.lower().strip(",.") not in asked) for line in lines)
    return handed or (not reading and any(map(words.reports_action, unasked)))


def _asks_about_the_action(step: Step, question: Question) -> bool:
    """"Did the migration finish?" is answered by the migration. "Does the schema check pass?" is not."""  # fmt: skip
    part = step.command.leading
    if question.kinds - {"build"} or question.asks_value or _ASKS_FOR_A_CHECK.search(question.text):
        return False
    if part is None:
        return True
    verbs = terms_of(" ".join(part.verbs))
    if question.state:
        return question.state.endswith("ed") and stem(question.state) in verbs and stem(question.state) in _OWN_PROOF
    return bool(_ASKS_IF_IT_RAN.search(question.text)) and (bool(question.terms & verbs) or not question.terms)


_OWN_PROOF = terms_of("deployed published uploaded installed migrated pushed merged sent")
