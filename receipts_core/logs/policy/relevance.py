"""Which steps could answer a question. A step counts only if it names the very thing that was asked about."""

import re

from receipts_core.logs import tuning
from receipts_core.logs.policy import words
from receipts_core.logs.policy.question import Question
from receipts_core.logs.policy.runner_results import summaries
from receipts_core.logs.policy.terms import CATEGORIES, kinds_in, names_another, operands, shared, stem, terms_of
from receipts_core.logs.record import Record, Step

# A command that does one of these is its own proof that the thing now is so.
_OWN_PROOF = terms_of("deployed published uploaded installed migrated pushed merged sent applied built verified")
_VERSION_ONLY = re.compile(r"\s(?:--version|-version|--help)\b")


def relevance(record: Record, step: Step, question: Question) -> float:
    """How closely a step matches what was asked, or zero if it cannot answer it."""
    if step.purpose in ("say", "idle", "edit") or _only_displays(step, question):
        return 0
    kinds = kinds_of(record, step)
    same_kind = bool(question.kinds & kinds)
    if step.purpose == "change" and not same_kind and "tests" in question.kinds:
        return 0
    glance = tuning.GLANCE if step.command.text else tuning.RESULT_TAIL
    output = "\n".join(line.text for line in record.tail(step, glance))
    if not same_kind:
        if question.kinds and kinds - {"build"} and not question.asks_value:
            return 0
        if "tests" in question.kinds and not question.asks_value and not _speaks_of_tests(step, output):
            return 0
        if acts(step, question, output) and not _asks_about_its_act(step, question, output):
            return 0
    elif step.purpose == "change" and question.asks_value and not kinds & {"tests", "build"}:
        return 0
    # The prompt may name the host.
    command = f"{record.text.shown(step.first)[:200]}\n{step.command.text}" if step.command.text else ""
    fit = _fit(record, step, question, f"{command}\n{output}", same_kind=same_kind)
    return 0 if fit and names_another(question.about, command, output) else fit


def _speaks_of_tests(step: Step, output: str) -> bool:
    return "test" in output.lower() or (step.purpose == "check" and "test" in step.command.program)


def kinds_of(record: Record, step: Step) -> frozenset[str]:
    """Whether the step is a run of tests, a build, a linter..., by its command or by a runner's summary."""
    part = step.command.main_part
    kinds = kinds_in(" ".join(part.verbs)) if part and step.purpose != "look" else frozenset()
    if step.purpose == "change":
        kinds &= {"build"}
    if step.purpose != "change" or kinds:
        for _, counted in summaries(record, step):
            kinds |= {counted.kind}
            if counted.kind == "tests":
                break
    return kinds


def acts(step: Step, question: Question, output: str) -> bool:
    """Whether the step does something, and does not just look. An unfamiliar program is judged by what it prints."""
    part = step.command.main_part
    if step.purpose != "unknown" and not (step.purpose == "look" and part and part.is_script):
        return step.purpose == "change"
    lines = output.split("\n")
    if not part or re.search(r"(?i)\b(?:pass(?:ed)?|fail(?:ed)?|result|verdict|validation|verification)\b", lines[-1]):
        return False
    # A program that is handed the very value that was asked for is setting it.
    values = [question.wanted.text] if question.wanted else [a.written for a in question.amounts if a.comparison == "="]
    if any(re.search(rf"[ =:@]v?{re.escape(value)}(?!\S)", step.command.text) for value in values):
        return True
    if shared(question.terms, words.label_of_reading(lines[-1])):
        return False
    asked = question.verbs | {stem(word) for word in question.text.lower().split() if words.reports_action(word)}
    unasked = (" ".join(w for w in line.split() if stem(w.lower().strip(",.")) not in asked) for line in lines)
    return any(map(words.reports_action, unasked))


def _asks_about_its_act(step: Step, question: Question, output: str) -> bool:
    """A migration answers "Did the migration finish?", and not "Is the schema valid?" or "Is the site up?"."""
    if not question.focus:
        return not question.asks_value
    now = not question.asks_about_an_event
    if now and question.state and not question.focus & _OWN_PROOF:
        return False
    if question.asks_value:
        # Only its own count of what it did: "loaded 5000 rows" for "did it load all 5,000 rows".
        if question.wanted or not now:
            return not question.wanted and bool(shared(question.verbs, output))
        # Or a measurement that it ends on, where that line names all that the question does.
        terms, bounded = question.terms - CATEGORIES, all(amount.comparison != "=" for amount in question.amounts)
        label = re.sub(r"[\d.]+\W*\w{0,3}$", "", last := output.rpartition("\n")[2])
        return bounded and label != last and shared(terms, label) == terms and not words.reports_action(last)
    if now and not question.state:
        return bool(shared(question.verbs, " ".join(step.command.verbs)))
    return bool(shared(question.focus, f"{step.command.text}\n{output}"))


def _fit(record: Record, step: Step, question: Question, text: str, *, same_kind: bool) -> float:
    terms = question.terms
    if not step.command.text and not record.is_ci:
        return 1
    if not terms:
        judges = step.purpose == "check" or kinds_of(record, step) or (step.purpose == "unknown" and not record.is_ci)
        return float(same_kind or (not question.kinds and bool(judges)))
    # Whatever is fetched by its address is a site or an endpoint, though the command does not say so.
    held = shared(
        terms, f"{text} website endpoint page respond" if re.search(r"https?://", step.command.text) else text
    )
    if same_kind and "tests" in question.kinds:
        held |= {term for term in terms - held if any(record.backwards(step, [term]))} | (terms & {"unit"})
        # A suite's verdict speaks for a named part of it only if the run shows that part.
        named = not question.focus or shared(held, " ".join(question.topic)) or question.focus & {"unit"}
        return 1 + len(held) if (held and named) or _runs_everything(step, question) else 0
    # A command that is given something to work on must have been given the one asked about.
    others = terms_of(" ".join(step.command.arguments)) - CATEGORIES - terms_of("prod staging dev")
    others -= {term for term in others if any(asked.startswith(term) for asked in terms)}
    given = operands(step.command.text) or (others and not question.asks_value)
    if question.names and not held & question.names and given and not same_kind:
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
    """Whether a run that picks no tests must hold the ones asked about. Those of another sort are often run apart."""
    part = step.command.main_part
    apart = question.terms & terms_of("integration e2e smoke staging prod load acceptance security browser ui")
    picks = part is None or any(re.search(r"[/.:_]\w|^-[km]$", word) for word in part.words[1:])
    return not (apart or picks or re.search(r"\btest\b(?! suite)", question.text))


def _only_displays(step: Step, question: Question) -> bool:
    """A file that holds "5 passed" may be from any run. A log that a command has just written is another matter."""
    command = step.command
    program = command.main_part.program if command.main_part else ""
    of_a_run = question.kinds & {"tests", "build"} and not question.asks_value
    if of_a_run and (_VERSION_ONLY.search(command.text) or program in ("git", "ls")):
        return True
    if program == "git":
        return not re.search(r"(?i)\b(?:git|commit|branch|tag|merge|push|tree|diff|head|repo)", question.text)
    if not command.reads_a_file or re.search(r"\.(?:log|out)\b|/logs?/", command.text):
        return False
    is_live = re.search(r"(?i)\b(?:running|runs|serv(?:es|ing)|live|deployed|reports|returns)\b", question.text)
    if of_a_run or (is_live and not re.search(r"/(?:proc|sys|run)/", command.text)):
        return True
    if not (question.asks_value or question.state or question.negated):
        return True
    # Notes and settings say what is meant to be, so they answer only a question about themselves.
    written = [name for name in operands(command.text) if re.search(r"\.(?:md|rst|ya?ml|toml)$", name)]
    return bool(written) and not shared(question.terms, " ".join(written))
