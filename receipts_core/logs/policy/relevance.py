"""Which steps could answer a question. A step counts only if it names the very thing that was asked about."""

import re

from receipts_core.logs.policy import words
from receipts_core.logs.policy.check import Check
from receipts_core.logs.policy.terms import CATEGORIES, files_and_hosts, is_about_another, terms_in, terms_of

# "Is it deployed?" is shown by the command that deploys it, as "is it running?" is not by the one that starts it.
_SHOWN_BY_DOING = terms_of("deployed published uploaded installed migrated pushed merged sent applied built verified")
_RUN_SEPARATELY = terms_of("integration e2e smoke staging prod load acceptance security browser ui")


def relevance(check: Check) -> float:
    """How closely a step matches what was asked, or zero if it cannot answer it."""
    step = check.step
    if step.purpose in ("echo", "idle", "edit") or _only_displays(check) or _only_cleans(check):
        return 0
    if not check.is_kind_asked and _is_another_kind_of_work(check):
        return 0
    # The prompt may name the host.
    command = f"{check.record.text.shown(step.first)[:200]}\n{check.command.text}" if check.command.text else ""
    score = _score(check, f"{command}\n{check.closing_text}")
    return 0 if score and is_about_another(check.question.subject, command, check.closing_text) else score


def _only_cleans(check: Check) -> bool:
    """Whether a build was asked about and the build tool was only told to clean up, as in `make clean`."""
    targets = check.command.verbs[1:]
    cleans = bool(targets) and all(re.fullmatch(r"\w*clean|clobber", target) for target in targets)
    return cleans and "build" in check.question.kinds


def _is_another_kind_of_work(check: Check) -> bool:
    """Whether the step is, say, a linter where tests were asked about, or a change where a look was needed."""
    question = check.question
    if "tests" in question.kinds and check.step.purpose == "change":
        return True
    if question.kinds and not question.asks_value:
        mentions_tests = "test" in f"{check.closing_text.lower()} {check.command.program}"
        if check.kinds - {"build"} or ("tests" in question.kinds and not mentions_tests):
            return True
    return check.changes_something and not _asks_about_the_change(check)


def _asks_about_the_change(check: Check) -> bool:
    """A migration answers "Did the migration finish?", and not "Is the schema valid?" or "Is the site up?"."""
    question, output = check.question, check.closing_text
    if not question.key_terms or question.literal:
        return not question.asks_value
    if question.asks_about_an_event:
        # Of numbers, only its own count of what it did: "loaded 5000 rows" for "did it load all 5,000 rows".
        if question.amounts:
            return bool(terms_in(question.verbs, output))
    elif question.state:
        if question.amounts or not question.key_terms & _SHOWN_BY_DOING:
            return False
    elif question.amounts:
        # Only a measurement that it ends on, where that line names all that the question does.
        terms, is_bound = question.terms - CATEGORIES, all(amount.comparison != "=" for amount in question.amounts)
        label = re.sub(r"[\d.]+\W*\w{0,3}$", "", last := output.rpartition("\n")[2])
        return is_bound and label != last and terms_in(terms, label) == terms and not words.reports_action(last)
    else:
        return bool(terms_in(question.verbs, " ".join(check.command.verbs)))
    return bool(terms_in(question.key_terms, f"{check.command.text}\n{output}"))


def _score(check: Check, text: str) -> float:
    """How many of the question's terms the text holds, and one more if the step is the kind of check asked for."""
    question, step, command, terms = check.question, check.step, check.command, check.question.terms
    if not command.text and not check.record.is_ci:
        return 1
    if not terms:
        judges = step.purpose == "check" or check.kinds or (step.purpose == "unknown" and not check.record.is_ci)
        return float(check.is_kind_asked or (not question.kinds and bool(judges)))
    # Whatever is fetched by its address is a site or an endpoint, though the command does not say so.
    found = terms_in(terms, f"{text} website endpoint page respond" if re.search("https?://", command.text) else text)
    if check.is_kind_asked and "tests" in question.kinds:
        found |= {term for term in terms - found if term == "unit" or any(check.record.backwards(step, [term]))}
        # A suite's result speaks for a named part of it only if the run shows that part.
        part = [word for word in question.noun_phrase if word != "unit"] or question.noun_phrase
        shows_the_part = terms_in(found, " ".join(part)) if question.key_terms else found
        return 1 + len(found) if shows_the_part or _runs_all_tests(check) else 0
    # A command that is given something to work on must have been given the one asked about.
    others = terms_of(" ".join(command.arguments)) - CATEGORIES - terms_of("prod staging dev")
    others -= {term for term in others if any(asked.startswith(term) for asked in terms)}
    has_target = files_and_hosts(command.text) or (others and not question.asks_value)
    is_mistargeted = has_target and question.identifiers and not found & question.identifiers
    score = 0 if is_mistargeted and not check.is_kind_asked else len(found) + check.is_kind_asked
    return score or _checks_the_step_before(check) / 2


def _checks_the_step_before(check: Check) -> bool:
    """Whether a check that names nothing in the question uses the tool or the file of the step before, which does."""
    if check.step.purpose != "check" or check.step.number == 1:
        return False
    before = check.record.steps[check.step.number - 2].command
    ours, theirs = ({word for part in command.parts for word in part.words} for command in (check.command, before))
    # A measurement's unit says what it measures, so for one it is enough to come straight after.
    linked = any(amount.unit for amount in check.question.amounts) or any(not w.startswith("-") for w in ours & theirs)
    return linked and bool(terms_in(check.question.terms, before.text))


def _runs_all_tests(check: Check) -> bool:
    """Whether the run must include the tests asked about, because it selects none and they are not run separately."""
    part, question = check.command.main_part, check.question
    selects = part is None or any(re.search(r"[/.:_]\w|^-[km]$", word) for word in part.words[1:])
    return not (selects or question.terms & _RUN_SEPARATELY or re.search(r"\btest\b(?! suite)", question.text))


def _only_displays(check: Check) -> bool:
    """Whether the step shows stored text that proves nothing: "5 passed" in a file may be from any run but a log's."""
    command, question = check.command, check.question
    asks_about_a_run = question.kinds & {"tests", "build"} and not question.asks_value
    if asks_about_a_run and (re.search(r"\s--?(?:version|help)\b", command.text) or command.program in ("git", "ls")):
        return True
    if question.asks_about_an_event and "--help" in command.text.split() and "help" not in question.text:
        return True
    if command.program == "git":
        return not re.search(r"(?i)\b(?:git|commit|branch|tag|merge|push|tree|diff|head|repo)", question.text)
    if not command.reads_a_file or re.search(r"\.(?:log|out)\b|/logs?/", command.text):
        return False
    is_live = re.search(r"(?i)\b(?:running|runs|serv(?:es|ing)|live|deployed|reports|returns)\b", question.text)
    # What the system keeps in these folders is its state at this moment.
    is_current = re.search(r"\s(?:/var)?/(?:proc|sys|run)/", command.text)
    if asks_about_a_run or (is_live and not is_current):
        return True
    if not (question.asks_value or question.state or question.negated):
        return True
    # Notes and settings say what is meant to be, so they answer only a question about themselves.
    notes = [name for name in files_and_hosts(command.text) if re.search(r"\.(?:md|rst|ya?ml|toml)$", name)]
    return bool(notes) and not terms_in(question.terms, " ".join(notes))
