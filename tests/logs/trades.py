"""The jobs of trades.toml as logs, and the cases of look_alikes.toml."""

import tomllib
from pathlib import Path

JOBS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["job"]
LOOK_ALIKES = tomllib.loads(Path(__file__).with_name("look_alikes.toml").read_text(encoding="utf-8"))["case"]


def logs_of(job):
    """(log, status, line) with the check passed, failed and never run."""
    for output, status in ((job["passing"], "done"), (job["failing"], "failed")):
        lines = f"{job['preparation']}\n$ {job['check']}\n{output}".split("\n")
        marked = next((n for n, line in enumerate(lines, start=1) if line.startswith("»")), len(lines))
        yield "\n".join(lines).replace("»", ""), status, marked
    yield job["preparation"], "not_shown", None
