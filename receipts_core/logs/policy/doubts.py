"""Why a check's result may not stand: it was a dry run, is out of date, was filtered, or covered only a part."""

import re
from collections.abc import Sequence

from receipts_core.logs import tuning
from receipts_core.logs.policy import jobs, runners, words
from receipts_core.logs.policy.check import Check
from receipts_core.logs.policy.outcome import Outcome
from receipts_core.logs.policy.question import Question
from receipts_core.logs.policy.terms import files_and_hosts, is_about_another, terms_in, terms_of
from receipts_core.logs.programs import Part, word_set
from receipts_core.logs.record import Step
from receipts_core.logs.result import Reason

_ASKS_FOR_A_DRY_RUN = re.compile(r"(?i)\b(?:dry|plan|preview|collect|diff|drift|simulat|would|format|up.to.date)")
_SAYS_DRY_RUN = re.compile(r"(?i)\bdry[ _-]?run\b(?!\W+(?:false|no|off|0))|\bsimulated\b|\bwould [a-z]|\(noop\)")
_SELECTS_SOME = re.compile(r"\s--(?:limit|hosts?|only|target|exclude|ignore|filter|shard)[ =](?!all\b)")
_RERUNS_FAILURES = re.compile(r"\s--(?:lf|last-failed|rerun-failed|only-?[fF]ailures|failed)\b")

_ONLY_COPIES = word_set("git send upload publish archive backup dump export tag push notify commit")
_USES_THE_CODE = word_set("build compile make deploy release package rollout apply start restart up run bump")
_HOUSEKEEPING = word_set("rm mkdir cp mv touch ln chmod scp rsync clean prune")
_DELETES = word_set("delete drop remove purge")
_ALTERS = re.compile(r"(?i)\b(?:replaced|changed|modified|edited|adjusted|swapped|reset|reconfigured)\b")
_UNDOES = re.compile(r"(?i)\b(?:roll(?:ed|ing)?[ -]?back|undo(?:ne)?|revert(?:ed|ing)?|downgrade|destroy|uninstall)\b")
_WINDS_UP = re.compile(
    r"(?i)\b(?:finished|completed|done|ended|exited|terminated|closed|disconnected|saved|saving|wrote|written|writing"
    r"|exported|logged|recorded|stored|sent|uploaded|printed)\b"
)

_SEARCHES = word_set("grep egrep fgrep rg findstr select-string sls")
_CUTS = word_set("head tail select-object")
_KEEPS_ALL_LINES = word_set(
    "tee cat less more sort column cut tr nl ts jq yq xcpretty xcbeautify tee-object out-string out-host format-list"
    " format-table"
)
_TRUNCATION_CUES = ("truncated", "TRUNCATED", "omitted", "elided", "clipped", "snip")
_TRUNCATION = re.compile(
    r"(?i)(?:lines?|output|tokens|chars|characters|log|content|response|bytes)\W(?:\w+ ){0,2}"
    r"(?:truncated|omitted|elided|clipped)|[\[<(.…] ?(?:truncated|snip|elided)"
)


def is_dry_run(check: Check) -> bool:
    """Whether the step only says what it would do, while the question is about the real thing."""
    question = check.question
    # "Was the plan applied?" speaks of a plan, but asks about more.
    about_more = question.asks_about_an_event and "dry" not in question.text
    asked = " ".join(question.key_terms) if about_more else question.text
    if _ASKS_FOR_A_DRY_RUN.search(asked) or (question.asks_if_valid and not question.kinds):
        return False
    says_so = not question.kinds and any(_SAYS_DRY_RUN.search(x.text) for x in check.tail[-tuning.SHORT_TAIL :])
    checks_only = "--check" in check.command.text.split() and not question.asks_for_a_check
    return check.command.is_dry_run or says_so or checks_only


def reason_to_doubt(check: Check, outcome: Outcome, earlier: Sequence[tuple[Check, Outcome]]) -> Reason | None:
    """Why the last check's done or failed cannot stand, if it cannot."""
    record, question = check.record, check.question
    whole_job = record.is_ci and question.asks_about_whole_job
    line = record.text.shown(outcome.row)[: tuning.LONGEST_READ_LINE] if outcome.row else ""
    if not record.is_ci and _is_stale(check, outcome):
        return "stale"
    if outcome.status == "failed":
        # The job went on to its end with no error, so this failure was allowed.
        return "unclear" if whole_job and jobs.ran_to_its_end(record) else None
    if not check.step.finished or (whole_job and not jobs.ran_to_its_end(record)):
        return "cut_off"
    if not whole_job and _is_filtered(check, outcome, line):
        return "filtered"
    if _lacks_the_version(check):
        return "narrower"
    return "narrower" if _covers_only_part(check, line) or _leaves_out_a_failure(check, earlier) else None


def _lacks_the_version(check: Check) -> bool:
    """Whether tests were asked about "on Python 3.9", and the log up to here has neither 3.9 nor a name like py39."""
    asked = re.search(r"\b(?:on|under|with|against) [A-Za-z.]+ (\d+\.\d+)\b", check.question.text)
    if not asked or "tests" not in check.question.kinds:
        return False
    version = re.compile(rf"(?<![\d.]){re.escape(asked[1])}(?!\d| ?s\b)|[a-z]{asked[1].replace('.', '')}\b")
    lines = check.record.text.backwards(1, check.step.last, [asked[1], asked[1].replace(".", "")])
    return not any(version.search(line.text) for line in lines)


def _covers_only_part(check: Check, line: str) -> bool:
    """Whether the command picks some where all were asked about, or one member (node-1) of the whole (the cluster)."""
    question = check.question
    if re.search(r"\b(?:all|every)\b", question.text) and _SELECTS_SOME.search(check.command.text):
        return True
    member, whole = re.match(r"\s*([a-z]+-?\d+)\b", line), question.terms - question.key_terms
    is_picked = member is not None and member[1] in check.command.arguments
    return is_picked and bool(whole) and not question.kinds and not terms_in(whole, line)


def _leaves_out_a_failure(check: Check, earlier: Sequence[tuple[Check, Outcome]]) -> bool:
    """Whether a suite failed and this run passed fewer tests. With no edit between, rerunning the failures will do."""
    now, edit = _last_test_summary(check), check.record.last_edit
    if check.question.kinds != {"tests"} or check.question.terms or not now or now.passed is None:
        return False
    for command, (run, outcome) in {run.command.text: (run, outcome) for run, outcome in earlier}.items():
        then = _last_test_summary(run) if command != check.command.text and outcome.reason == "failed" else None
        if then and then.passed is not None:
            is_rerun = _RERUNS_FAILURES.search(check.command.text) and not (edit and edit.number > run.step.number)
            if now.passed < then.failed + (0 if is_rerun else then.passed):
                return True
    return False


def _last_test_summary(check: Check) -> runners.Summary | None:
    return next((summary for _, summary in check.summaries() if summary.kind == "tests"), None)


def _is_stale(check: Check, outcome: Outcome) -> bool:
    """Whether something was done after the check that could change what it showed."""
    record, number = check.record, check.step.number
    if check.command.edits_afterwards or (record.last_edit and record.last_edit.number > number):
        return True
    if outcome.status == "done" and _reports_a_later_change(check, outcome):
        return True
    return any(_may_change_the_result(later, check, outcome) for later in record.steps[number:])


def _reports_a_later_change(check: Check, outcome: Outcome) -> bool:
    """Whether the step's own output goes on, after the deciding line, to say that something was undone or altered."""
    question = check.question
    if question.kinds or terms_in(question.terms, "rollback revert undo downgrade destroy uninstall"):
        return False
    after = [line.text for line in check.tail if line.row > (outcome.row or 0)]
    if outcome.reason == "value_met" and check.step.purpose in ("unknown", "change"):
        actions = (words.reports_action(_WINDS_UP.sub("", text)) for text in after if not re.search(r"\d$", text))
        return any(actions) or any(map(_UNDOES.search, after))
    may_be_altered = not check.command.text and question.asks_for_a_check
    return any(_UNDOES.search(text) or (may_be_altered and _ALTERS.search(text)) for text in after)


def _may_change_the_result(later: Step, check: Check, outcome: Outcome) -> bool:
    """Any later step that changes something may, unless it is known to leave the checked thing alone."""
    if later.purpose not in ("change", "unknown") or later.command.is_dry_run:
        return False
    question, verbs, command = check.question, set(later.command.verbs), later.command.text
    output = [line.text for line in check.record.tail(later, tuning.SHORT_TAIL)]
    text = "\n".join([command, *output])
    names_it = bool(terms_in(question.terms | terms_of(" ".join(files_and_hosts(check.command.text))), command))
    if later.purpose == "unknown" and not (any(map(words.reports_action, output)) if output else names_it):
        return False
    undoes = bool(_UNDOES.search(text) or (names_it and verbs & _DELETES))
    if (verbs & _ONLY_COPIES and not undoes) or is_about_another(question.subject, command, ""):
        return False
    if outcome.status != "done" or verbs & _HOUSEKEEPING:
        return names_it and not question.kinds
    if question.kinds:
        return not verbs & _USES_THE_CODE and (later.purpose == "change" or bool(re.search(r"\bfiles?\b|\.\w", text)))
    if question.asks_about_an_event and not question.asks_for_a_check:
        return undoes  # What happened stays so, unless it was undone.
    return later.purpose == "change" or names_it or bool(terms_in(question.terms, text))


def _is_filtered(check: Check, outcome: Outcome, line: str) -> bool:
    """Whether a line that would change the answer could have been left out of the log. `line` is the deciding one."""
    question, command, step = check.question, check.command, check.step
    counts_lines = bool(re.search(r"\|\s*wc\b|\bgrep +-\w*c|Measure-Object", command.text))
    # One measurement of one thing holds whatever else was printed. A pass, or a claim about all, does not.
    stands_alone = outcome.reason == "value_met" and not question.asks_about_all
    if stands_alone and not counts_lines:
        return False
    for index, part in enumerate(command.pipeline):
        drops_lines = part.program in _SEARCHES or (index > 0 and part.program not in _KEEPS_ALL_LINES)
        if part.program in _CUTS:
            # Output shorter than the `head` or `tail` that it went through is whole.
            limit = re.search(r"\s(?:-n ?|--lines[= ]|-|-(?:First|Last) )(\d{1,9})\b", part.text)
            is_cut = step.last - step.output + 1 >= (int(limit[1]) if limit else 10)
            if counts_lines or (is_cut and not (part.program == "tail" and _sums_up(line, question))):
                return True
        elif drops_lines and not counts_lines and _can_hide_a_failure(part, question):
            return True
    if not stands_alone and not runners.summary(line) and "2>/dev/null" in command.text.replace(" ", ""):
        return True
    gap = next((x for x in check.record.backwards(step, _TRUNCATION_CUES) if _TRUNCATION.search(x.text)), None)
    return gap is not None and not (gap.row < (outcome.row or 0) and _sums_up(line, question))


def _sums_up(line: str, question: Question) -> bool:
    """Whether the line speaks for all that came before it. Go's and Cargo's summaries cover one package only."""
    if runners.summary(line):
        return not line.startswith(("ok ", "test result"))
    is_total = re.search(r"(?i)\b(?:result|total|overall|all|\d+ (?:errors|failed))\b", line)
    return bool(is_total) or runners.exit_code(line) == 0 or not (question.asks_about_all or "tests" in question.kinds)


def _can_hide_a_failure(part: Part, question: Question) -> bool:
    """Any filter can, except a search for a label (`grep Status`), which shows that line whether it is good or bad."""
    pattern = " ".join(word for word in part.words[1:] if not word.startswith("-"))
    if part.program not in _SEARCHES or re.search(r"\s(?:-\w*v|/v|--invert|-NotMatch)", part.text) or question.kinds:
        return True
    seeks_the_state = question.state is not None and question.state in pattern.lower()
    return seeks_the_state or words.reports_success(pattern) or words.reports_completion(pattern)
