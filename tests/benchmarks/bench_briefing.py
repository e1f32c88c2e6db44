"""The briefing desk through the command line: start-up, reading the files and saving the run included.

With RECEIPTS_MODELS_HOME set to a home that has the local models, it is timed with them too.
"""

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
# As the source has it, and reworded so that only the model can verify it.
SHAPES = {
    "{a} reported revenue of ${n} million in {year}, helped by strong demand in {b}.":
        "Brisk business in {b} helped {a} to take in revenue of ${n} million in {year}.",
    "{a} opened {n} stores in {b} during {year} and hired local managers to run them.":
        "In {year}, {a} set up {n} shops in {b} and recruited locals to manage them.",
    "In {year}, {a} acquired {b} for ${n} million after a long contest with its rivals.":
        "{a} took control of {b} for ${n} million in {year}, following a lengthy fight with competitors.",
    "{a} employed {n} people at its {b} plant in {year}, most of them on night shifts.":
        "In {year}, {n} people worked for {a} at the {b} factory, mainly at night.",
}  # fmt: skip
# It prints the peak of its own memory last. Linux gives that in kilobytes.
RUN = (
    "import atexit, resource, sys; from app.cli.main import main;"
    "atexit.register(lambda: print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, file=sys.stderr)); main()"
)


def _facts(count):
    chance = random.Random(1)

    def name():
        return "".join(chance.sample(SYLLABLES, 3)).title()

    def fields():
        return {"a": name(), "b": name(), "n": chance.randint(11, 990), "year": chance.randint(2001, 2025)}

    return [(chance.choice(list(SHAPES)), fields()) for _ in range(count)]


def _write(scratch, pages, claims):
    """Every other claim has a wrong number, so that retries are timed too."""
    facts = _facts(pages * LINES)
    lines = [shape.format(**fields) for shape, fields in facts]
    chosen = [(s, f | {"n": f["n"] + at % 2 * 7}) for at, (s, f) in enumerate(random.Random(2).sample(facts, claims))]
    (scratch / "quoted.txt").write_text("\n\n".join(s.format(**f) for s, f in chosen), encoding="utf-8")
    (scratch / "reworded.txt").write_text("\n\n".join(SHAPES[s].format(**f) for s, f in chosen), encoding="utf-8")
    canvas = Canvas(str(scratch / "source.pdf"))
    for page in range(pages):
        text = canvas.beginText(30, 720)
        text.setFont("Helvetica", 10)
        text.textLines(lines[page * LINES : (page + 1) * LINES])
        canvas.drawText(text)
        canvas.showPage()
    canvas.save()


def _run(scratch, home, *args):
    """The result, the seconds taken, the seconds to the first finding, and the peak of memory in MB."""
    root = str(Path(__file__).resolve().parents[2])
    environment = os.environ | {"RECEIPTS_HOME": str(home), "PYTHONPATH": root}
    started, first, line = time.perf_counter(), None, ""
    with (scratch / "result.json").open("wb") as output:
        command = [sys.executable, "-c", RUN, *args, "--offline", "--json"]
        with subprocess.Popen(command, cwd=scratch, env=environment, stdout=output, stderr=subprocess.PIPE) as process:
            for line in process.stderr:
                first = first or (b"once tested" in line and time.perf_counter() - started)
    return json.loads((scratch / "result.json").read_bytes()), time.perf_counter() - started, first, int(line) / 1000


def _with_models(scratch):
    if not (models := os.environ.get("RECEIPTS_MODELS_HOME")):
        return
    (home := scratch / "with-models").mkdir()
    (home / "models").symlink_to(Path(models, "models").resolve())
    result, seconds, first, _ = _run(scratch, home, "briefing", "reworded.txt", "--source", "source.pdf")
    verified = sum(claim["verdict"] == "verified" for claim in result["claims"])
    assert CLAIMS // 4 <= verified <= CLAIMS // 2
    yield Figure(f"{CLAIMS} reworded claims against {PAGES} pages of PDF, with the local model", seconds, "s", 60)
    yield Figure("The first of those findings appears after", first, "s")


def measure(scratch: Path) -> Iterator[Figure]:
    home, times = scratch / "briefing-home", []
    for pages, claims in ((PAGES // 10, CLAIMS // 10), (PAGES, CLAIMS)):
        _write(scratch, pages, claims)
        result, seconds, *_ = _run(scratch, home, "briefing", "quoted.txt", "--source", "source.pdf")
        assert [claim["verdict"] for claim in result["claims"]].count("verified") == claims // 2
        times.append(seconds)
    yield Figure(f"{CLAIMS} claims against {PAGES} pages of PDF, with no model", times[1], "s", 15)
    yield Figure("Briefings: time for ten times the claims and pages", times[1] / times[0], "times", 12)
    yield from _with_models(scratch)

    lines = [shape.format(**fields) for shape, fields in _facts(82_000)]
    blocks = (f'<div class="item"><p>{line.replace(" in ", " <b>in</b> ", 1)}</p></div>\n' for line in lines)
    assert (scratch / "page.html").write_text("".join(blocks), encoding="utf-8") > 9_500_000
    result, seconds, _, memory = _run(scratch, home, "claim", lines[-1], "--source", "page.html")
    assert result["verdict"] == "verified"
    yield Figure("One claim against 10 MB of HTML", seconds, "s", 5)
    yield Figure("Memory for that", memory, "MB", 500)

    (scratch / "ones.txt").write_text("1," * 750, encoding="utf-8")
    _, seconds, *_ = _run(scratch, home, "claim", "1," * 750, "--source", "ones.txt")
    yield Figure("A claim of “1,” 750 times, against itself", seconds, "s", 5)
