"""Reading a scanned page with RapidOCR, which is an optional part of Receipts. It runs on this machine."""

import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import Any

from receipts_core.briefing.documents.layout import Box

HOW_TO_INSTALL = "To read scans, install Receipts with its “ocr” extra, or run the file through OCR first."

# Pixels along the page's longer side: 150 to the inch on A4, and a bound for a poster.
_PIXELS = 1750
# Below this confidence a line is more often a smudge or a signature than words.
_SURE_ENOUGH = 0.8


def is_installed() -> bool:
    return find_spec("rapidocr") is not None


@cache
def _engine() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import rapidocr

    # Given the models that came with it, it has no cause to download any.
    folder = Path(rapidocr.__file__).with_name("models")
    models = {f"{part.title()}.model_path": str(max(folder.glob(f"*_{part}_*.onnx"))) for part in ("det", "cls", "rec")}
    return rapidocr.RapidOCR(params={"Global.log_level": "critical", "Global.text_score": _SURE_ENOUGH, **models})


def read_page(page: Any) -> list[Box]:
    """The lines of a PDF page, from top to bottom. There are none if OCR is not installed or does not work."""
    if not is_installed():
        return []
    scale = _PIXELS / max(page.get_size())
    try:
        found = _engine()(page.render(scale=scale).to_numpy())
    except Exception:  # Its libraries share no base class, and the page is then named as unread.
        return []
    if not found.txts:
        return []
    corners = [(*(box.min(axis=0) / scale).tolist(), *(box.max(axis=0) / scale).tolist()) for box in found.boxes]
    usual = median(bottom - top for _, top, _, bottom in corners)
    lines = []
    for text, (left, top, right, bottom) in zip(found.txts, corners, strict=True):
        # The boxes hug the ink, so lines in one size of type come in several heights.
        half = (usual if 0.65 < (bottom - top) / usual < 1.4 else bottom - top) / 2
        lines.append(Box(text, left, (top + bottom) / 2 - half, right, (top + bottom) / 2 + half))
    return lines
