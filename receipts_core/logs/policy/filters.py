"""Whether enough of a step's output is in the record to call it done."""

import re

from receipts_core.logs import tuning
from receipts_core.logs.policy import runners, words
from receipts_core.logs.policy.outcome import Outcome
from receipts_core.logs.policy.question import Question
from receipts_core.logs.programs import Part, word_set
from receipts_core.logs.record import Record, Step

_PICKS = word_set("grep egrep fgrep rg findstr select-string sls")
_DROPS_NOTHING = word_set(
    "tee cat less more sort column cut tr nl ts jq yq xcpretty xcbeautify tee-object out-string out-host format-list"
    " format-table"
)
_CUTS = word_set("head tail select-object")
_LINES = re.compile(r"\s(?:-n ?|--lines[= ]|-|-(?:First|Last) )(\d{1,9})\b")
_GAP_CUES = ("truncated", "TRUNCATED", "omitted", "elided", "clipped", "snip")
_GAP = re.compile(
    r"(?i)(?:lines?|output|tokens|chars|characters|log|content|response|bytes)\W(?:\w+ ){0,2}"
    r"(?:truncated|omitted|elided|clipped)|[\[<(.…] ?(?:truncated|snip|elided)"
)


def is_filtered(record: Record, step: Step, question: Question, outcome: Outcome) -> bool:
    """Whether a line that would change the answer could have been left out."""
    line = record.text.shown(outcome.row)[: tuning.LONGEST_READ_LINE] if outcome.row else ""
    # One reading of one thing is so whatever else was printed. A verdict, or a claim about all, is not.
    one_reading = outcome.reason == "value_met" and (
        not question.asks_about_all or any(a.value for a in question.amounts)
    )
    counts = bool(re.search(r"\|\s*wc\b|\bgrep +-\w*c|Measure-Object", step.command.text))
    for index, part in enumerate(step.command.pipeline):
        drops = part.program in _PICKS or (index > 0 and part.program not in _DROPS_NOTHING | _CUTS)
        if part.program in _CUTS and _lost_lines(record, step, part, counts):
            is_last_word = part.program == "tail" and not counts and _sums_up(line, question)
            if not (is_last_word or (one_reading and not counts)):
                return True
        elif drops and not (counts or one_reading) and _can_hide_failure(part, question):
            return True
    if not one_reading and not runners.summary(line) and "2>/dev/null" in step.command.text.replace(" ", ""):
        return outcome.reason == "passed" or question.asks_about_all
    gaps = (x for x in record.backwards(step, _GAP_CUES) if _GAP.search(x.text))
    gap = next(gaps, None)
    return gap is not None and not one_reading and not (gap.row < (outcome.row or 0) and _sums_up(line, question))


def _lost_lines(record: Record, step: Step, part: Part, counts: bool) -> bool:
    """Output shorter than the `head` or `tail` that it went through is whole."""
    limit = _LINES.search(part.text)
    return counts or step.last - step.output + 1 >= (int(limit[1]) if limit else 10)


def _sums_up(line: str, question: Question) -> bool:
    """Whether the line speaks for all that came before it, as a runner's total or an exit status does."""
    if counted := runners.summary(line):
        return counted.kind == "build" or (not line.startswith(("ok ", "test result")))
    if runners.exit_code(line) is not None:
        return True
    return bool(re.search(r"(?i)\b(?:result|total|overall|all|\d+ (?:errors|failed))\b", line)) or (
        not question.asks_about_all and "tests" not in question.kinds
    )


def _can_hide_failure(part: Part, question: Question) -> bool:
    """Picking a labelled line, as `grep Status` does, shows it whichever way it reads. Any other picking may not."""
    pattern = " ".join(word for word in part.words[1:] if not word.startswith("-"))
    drops = part.program not in _PICKS or re.search(r"\s(?:-\w*v|/v|--invert|-NotMatch)", part.text)
    asked = question.state and question.state in pattern.lower()
    good_only = words.reports_success(pattern) or words.reports_ending(pattern) or asked
    return bool(drops or good_only or question.kinds)
