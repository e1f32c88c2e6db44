"""100 claims against 500 pages, through the command line: start-up, reading the file and saving the run included."""

import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from reportlab.pdfgen.canvas import Canvas

from tests.benchmarks.figure import Figure

PAGES, LINES, CLAIMS = 500, 40, 100
SYLLABLES = ["nor", "tav", "quil", "bra", "vel", "har", "dun", "mor", "pel", "zan", "ock", "ola", "mere", "ick", "low"]
SHAPES = [
    "{a} reported revenue of ${n} million in {year}, helped by strong demand in {b}.",
    "{a} opened {n} stores in {b} during {year} and hired local managers to run them.",
    "In {year}, {a} acquired {b} for ${n} million after a long contest with its rivals.",
    "{a} employed {n} people at its {b} plant in {year}, most of them on night shifts.",
]


def measure(scratch: Path) -> Iterator[Figure]:
    chance = random.Random(1)

    def name() -> str:
        return "".join(chance.sample(SYLLABLES, 3)).title()

    facts = [
        (
            chance.choice(SHAPES),
            {"a": name(), "b": name(), "n": chance.randint(11, 990), "year": chance.randint(2001, 2025)},
        )
        for _ in range(PAGES * LINES)
    ]
    lines = [shape.format(**fields) for shape, fields in facts]
    # Every other claim has a wrong number, so that retries are timed too.
    chosen = enumerate(chance.sample(facts, CLAIMS))
    claims = [shape.format(**fields | {"n": fields["n"] + at % 2 * 7}) for at, (shape, fields) in chosen]
    (scratch / "report.txt").write_text("\n\n".join(claims), encoding="utf-8")
    (scratch / "source.txt").write_text("\n".join(lines), encoding="utf-8")
    canvas = Canvas(str(scratch / "source.pdf"))
    for page in range(PAGES):
        text = canvas.beginText(40, 780)
        text.textLines(lines[page * LINES : (page + 1) * LINES])
        canvas.drawText(text)
        canvas.showPage()
    canvas.save()

    for source, kind in (("source.txt", "text"), ("source.pdf", "PDF")):
        command = [Path(sys.executable).with_name("receipts"), "briefing", "report.txt", "--source", source]
        environment = os.environ | {"RECEIPTS_HOME": str(scratch / "briefing-home")}
        started = time.perf_counter()
        done = subprocess.run(
            [*command, "--offline", "--json"], cwd=scratch, env=environment, capture_output=True, check=True
        )
        seconds = time.perf_counter() - started
        verdicts = [claim["verdict"] for claim in json.loads(done.stdout)["claims"]]
        assert (len(verdicts), verdicts.count("verified")) == (CLAIMS, CLAIMS // 2)
        yield Figure(f"{CLAIMS} claims against {PAGES} pages of {kind}", seconds, "s", at_most=10)
