"""Whether something was done after a check that could change what it showed."""

import re

from receipts_core.logs import tuning
from receipts_core.logs.policy import words
from receipts_core.logs.policy.outcome import Outcome
from receipts_core.logs.policy.question import Question
from receipts_core.logs.policy.terms import names_another, operands, shared, terms_of
from receipts_core.logs.programs import word_set
from receipts_core.logs.record import Record, Step

_ONLY_COPIES = word_set("git send upload publish archive backup dump export tag push notify commit")
_USES_THE_CODE = word_set("build compile make deploy release package rollout apply start restart up run bump")
_HOUSEKEEPING = word_set("rm mkdir cp mv touch ln chmod scp rsync clean prune")
_WINDS_UP = re.compile(
    r"(?i)\b(?:finished|completed|done|ended|exited|terminated|closed|disconnected|saved|saving|wrote|written|writing"
    r"|exported|logged|recorded|stored|sent|uploaded|printed)\b"
)
_ALTERS = re.compile(r"(?i)\b(?:replaced|changed|modified|edited|adjusted|swapped|reset|reconfigured)\b")
_UNDOES = re.compile(r"(?i)\b(?:roll(?:ed|ing)?[ -]?back|undo(?:ne)?|revert(?:ed|ing)?|downgrade|destroy|uninstall)\b")


def is_stale(record: Record, check: Step, question: Question, outcome: Outcome) -> bool:
    if record.is_ci:
        return False
    if check.command.edits_afterwards or (record.last_edit and record.last_edit.number > check.number):
        return True
    if outcome.status == "done" and _changed_within(record, check, question, outcome):
        return True
    later = record.steps[check.number :]
    return any(_may_change_it(record, step, check, question, outcome) for step in later)


def _changed_within(record: Record, check: Step, question: Question, outcome: Outcome) -> bool:
    """A log with no commands, or one script's output, tells of later changes in its own lines."""
    if question.kinds or shared(question.terms, "rollback revert undo downgrade destroy uninstall"):
        return False
    after = [line.text for line in record.tail(check, tuning.RESULT_TAIL) if line.row > (outcome.row or 0)]
    if any(_UNDOES.search(text) for text in after):
        return True
    if not check.command.text and question.asks_for_a_check and any(_ALTERS.search(text) for text in after):
        return True
    narrates = check.purpose in ("unknown", "change") and outcome.reason == "value_met"
    return narrates and any(
        words.reports_action(_WINDS_UP.sub("", text)) for text in after if not re.search(r"\d$", text)
    )


def _may_change_it(record: Record, step: Step, check: Step, question: Question, outcome: Outcome) -> bool:
    """Any later change may, unless it is known to leave the thing alone."""
    if step.purpose not in ("change", "unknown") or step.command.is_dry_run:
        return False
    verbs, command = set(step.command.verbs), step.command.text
    output = [line.text for line in record.tail(step, tuning.GLANCE)]
    text = "\n".join([command, *output])
    names_it = bool(shared(question.terms | terms_of(" ".join(operands(check.command.text))), command))
    if step.purpose == "unknown" and not (any(map(words.reports_action, output)) or (names_it and not output)):
        return False
    if (verbs & _ONLY_COPIES and not _UNDOES.search(command)) or names_another(question.about, command, ""):
        return False
    if outcome.status != "done":
        return names_it and not question.kinds
    if verbs & _HOUSEKEEPING:
        return names_it and not question.kinds
    if question.kinds:
        return not verbs & _USES_THE_CODE and (step.purpose == "change" or bool(re.search(r"\bfiles?\b|\.\w", text)))
    if question.asks_about_an_event and not question.asks_for_a_check:
        # What happened stays so, unless it was undone.
        return bool(_UNDOES.search(text)) or (names_it and bool(verbs & {"delete", "drop", "remove", "purge"}))
    return step.purpose == "change" or names_it or bool(shared(question.terms, text))
