"""Terminal and CI logs: a step starts at each prompt."""

import re
from collections.abc import Iterator

from receipts_core.errors import InputError
from receipts_core.logs import tuning
from receipts_core.logs.commands import HEREDOC, PRINTS_EXIT_STATUS, Command
from receipts_core.logs.record import Record, Step
from receipts_core.logs.text import JOB_COLUMNS, Line, Text

_HEAD = 200_000
_CI_MARKERS = {
    "GitHub Actions": (b"##[group]", b"##[error]"),
    "Travis CI": (b"travis_fold:", b"travis_time:", b"Done. Your build exited with"),
    "GitLab CI": (b"Running with gitlab-runner", b"section_start:"),
    "Jenkins": (b"[Pipeline] ",),
}
_SHELL = re.compile(
    r"\n(?:\([\w. -]{1,40}+\) ?)?"
    r"(?:[$❯] |➜ +\S+ (?:git:\(\S+\) )?(?:✗ )?|PS(?: [^>\n]{1,200})?> |[A-Z]:\\[^>\n]{0,200}>"
    r"|[\w.-]{1,40}+@[\w.-]{1,60}+[: ][^\n$#%]{0,200}[$#%] |\[[\w.-]+@[^\]\n]{1,200}\][$#] |(?:ba)?sh-[\d.]+[$#] "
    r"|~[\w/.-]{0,200} ?[$%] )(.*)"
)
_ACTIONS = re.compile(r"\n(?:##\[group\]Run |(?=Post job cleanup\.))(.*)")
_TRACED = re.compile(r"\n\+{1,3} (.*)")


def read_terminal(data: bytes, name: str) -> Record:
    if data.count(b"\n") > tuning.MOST_LINES:
        raise InputError(f"{name} has more than the limit of {tuning.MOST_LINES:,} lines; give one job's log.")
    head = data[:_HEAD]
    _refuse_several_jobs(head, data[-_HEAD:], name)
    kind = next((kind for kind, signs in _CI_MARKERS.items() if any(sign in head for sign in signs)), "terminal log")
    text = Text(data)
    traced = kind == "Jenkins" or text.shown(1).startswith("+ ")
    prompt = _ACTIONS if kind == "GitHub Actions" else _TRACED if traced else _SHELL
    steps: list[Step] = []
    command, first, output = "", 1, 1
    for found in _prompts(text, prompt, name):
        # `echo $?` belongs to the command whose status it shows.
        if found.row < output or (command and PRINTS_EXIT_STATUS.match(found.text)):
            continue
        if found.row > first:
            steps.append(Step(len(steps) + 1, Command(command), first, output, found.row - 1))
        first = found.row
        command, output = _actions_script(text, found) if prompt is _ACTIONS else _typed_command(text, found)
    steps.append(Step(len(steps) + 1, Command(command), first, output, text.rows))
    return Record(kind, text, steps)


def _refuse_several_jobs(head: bytes, tail: bytes, name: str) -> None:
    start, end = "\n" + head.decode(errors="replace"), tail.decode(errors="replace")
    if JOB_COLUMNS.match(start) and len({*JOB_COLUMNS.findall(start), *JOB_COLUMNS.findall(end)}) > 1:
        raise InputError(
            f"{name} holds several jobs, which are never merged; save one with `gh run view --job ID --log`."
        )


def _prompts(text: Text, prompt: re.Pattern[str], name: str) -> Iterator[Line]:
    count = 0
    for row, block in text.blocks():
        lines, seen = "\n" + block, 0
        for match in prompt.finditer(lines):
            row += lines.count("\n", seen, match.start())
            seen, count = match.start(), count + 1
            if count > tuning.MOST_STEPS:
                raise InputError(
                    f"{name} has more than the limit of {tuning.MOST_STEPS:,} commands; give one job's log."
                )
            yield Line(row, match[1][: tuning.LONGEST_COMMAND].rstrip())


def _typed_command(text: Text, prompt: Line) -> tuple[str, int]:
    """The whole command, with its continued lines and its here-document, and the row after it."""
    lines, row = [prompt.text], prompt.row + 1
    while lines[-1].endswith("\\") and row <= text.rows:
        lines.append(text.shown(row).removeprefix("> ").rstrip())
        row += 1
    if opened := HEREDOC.search(lines[-1]):
        body = []
        for ahead in range(row, min(row + tuning.LONGEST_HEREDOC, text.rows + 1)):
            body.append(text.shown(ahead).removeprefix("> "))
            if body[-1].strip() == opened[1]:
                lines, row = lines + body, ahead + 1
                break
    return "\n".join(lines)[: tuning.LONGEST_COMMAND], row


def _actions_script(text: Text, prompt: Line) -> tuple[str, int]:
    """A GitHub Actions step's script, from the group printed before its output, and the row after that group."""
    header: list[str] = []
    for row in range(prompt.row + 1, min(prompt.row + tuning.LONGEST_HEREDOC, text.rows + 1)):
        line = text.shown(row)
        if line.startswith("##[endgroup]"):
            end = next((at for at, held in enumerate(header) if held.startswith("shell: ")), 0)
            return ("\n".join(header[:end]) or prompt.text)[: tuning.LONGEST_COMMAND], row + 1
        if line.startswith("##["):
            break
        header.append(line)
    return prompt.text, prompt.row + 1
