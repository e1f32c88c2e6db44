"""A comparison as one web page that needs no network: every reply, by arm, with a filter for the misses."""

from datetime import datetime
from pathlib import Path

import jinja2

from receipts_core.bundled import RESOURCES
from receipts_core.disk.files import replacing
from receipts_core.disk.home import Home
from receipts_core.errors import InputError
from receipts_core.logs.evaluation.comparison import Comparison
from receipts_core.logs.result import LABELS
from receipts_core.trace.log_sheet import SAMPLE


def default_destination(home: Home) -> Path:
    return home.prepare().folder / f"comparison-{datetime.now():%Y%m%d-%H%M%S}.html"


def check_destination(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".json") or not path.parent.is_dir():
        raise InputError("Save the comparison in a folder that exists, as .html (the viewer) or .json.")


def save(comparison: Comparison, path: Path) -> None:
    check_destination(path)
    text = page(comparison) if path.suffix.lower() == ".html" else comparison.model_dump_json(indent=1)
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def page(comparison: Comparison) -> str:
    source = (RESOURCES / "logs" / "viewer.html").read_text(encoding="utf-8")
    template = jinja2.Environment(autoescape=True).from_string(source)
    return template.render(comparison=comparison.model_dump(mode="json"), labels=LABELS, sample=SAMPLE)
