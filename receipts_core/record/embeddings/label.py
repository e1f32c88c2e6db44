"""The label inside a file of vectors, which can be read without NumPy."""

import zipfile
from pathlib import Path

from receipts_core.frozen import Frozen
from receipts_core.record import index_text
from receipts_core.record.pack import UNREADABLE

FORMAT = 1
LABEL = "label.json"


class Label(Frozen):
    """What a file of vectors was made from."""

    format: int = FORMAT
    template: int = index_text.VERSION
    record: str
    model: str


def read_label(vectors: Path) -> Label | None:
    """The label of a file of vectors, or None if the file is unreadable or of another version."""
    try:
        with zipfile.ZipFile(vectors) as archive, archive.open(LABEL) as file:
            label = Label.model_validate_json(file.read(10_000))
    except (*UNREADABLE, KeyError, ValueError):
        return None
    return label if (label.format, label.template) == (FORMAT, index_text.VERSION) else None
