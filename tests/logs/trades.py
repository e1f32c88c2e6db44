"""The invented logs of trades.toml, look_alikes.toml and jobs.txt."""

import tomllib
from pathlib import Path
from typing import NamedTuple

JOBS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["job"]
LOOK_ALIKES = tomllib.loads(Path(__file__).with_name("look_alikes.toml").read_text(encoding="utf-8"))["case"]


def logs_of(job):
    """(log, status, line) with the check passed, failed and never run."""
    for output, status in ((job["passing"], "done"), (job["failing"], "failed")):
        lines = f"{job['preparation']}\n$ {job['check']}\n{output}".split("\n")
        marked = next((n for n, line in enumerate(lines, start=1) if line.startswith("»")), len(lines))
        yield "\n".join(lines).replace("»", ""), status, marked
    yield job["preparation"], "not_shown", None


class WrittenLog(NamedTuple):
    question: str
    log: str
    answers: list[str]
    missed: bool


def written_logs():
    for block in Path(__file__).with_name("jobs.txt").read_text(encoding="utf-8").split("\n@@ ")[1:]:
        heading, _, log = block.partition("\n")
        answers, question = heading.split(" | ", 1)
        yield WrittenLog(question, log, answers.split()[0].split("/"), answers.endswith(" missed"))
