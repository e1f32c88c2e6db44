"""The files of the model behind search by meaning: the published one, or another that the user brings."""

import shutil
from pathlib import Path

from receipts_core.disk.files import replacing
from receipts_core.providers.local_models.hub import PinnedFile, PinnedModel

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"

WEIGHTS, TOKENIZER = "model.onnx", "tokenizer.json"
FILES = (
    PinnedFile(TOKENIZER, 711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"),
    PinnedFile(
        WEIGHTS,
        22_972_370,
        "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
        on_hub="onnx/model_quantized.onnx",
    ),
)


def published() -> PinnedModel:
    return PinnedModel("the search model", REPOSITORY, REVISION, FILES)


def is_installed(folder: Path) -> bool:
    return (folder / WEIGHTS).is_file()


def _weights_in(folder: Path) -> Path | None:
    """In a folder laid out as Hugging Face or Receipts leaves it."""
    usual = [folder / place / name for name in ("model_quantized.onnx", WEIGHTS) for place in ("", "onnx")]
    return next((path for path in [*usual, *sorted(folder.glob("*.onnx"))] if path.is_file()), None)


def find_in(source: Path, *, other_than: Path | None = None) -> Path | None:
    """The folder that holds an ONNX model and its tokenizer: `source`, or one directly inside it."""
    folders = [path.parent for path in [*source.glob(TOKENIZER), *sorted(source.glob(f"*/{TOKENIZER}"))]]
    left_out = (other_than, other_than / "onnx") if other_than else ()
    return next((folder for folder in folders if folder not in left_out and _weights_in(folder)), None)


def copy(source: Path, folder: Path) -> None:
    """`source` is a folder that `find_in` gave."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, path in {WEIGHTS: _weights_in(source) or source / WEIGHTS, TOKENIZER: source / TOKENIZER}.items():
        with replacing(folder / name) as scratch:
            shutil.copyfile(path, scratch)
