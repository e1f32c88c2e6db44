"""A small sentence-embedding model, run on this machine with ONNX Runtime."""

import hashlib
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from receipts_core.errors import InputError, ServiceError
from receipts_core.files import replacing
from receipts_core.progress import Progress

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
WEIGHTS, TOKENIZER = "model.onnx", "tokenizer.json"
_HUB_FILES = {TOKENIZER: TOKENIZER, WEIGHTS: "onnx/model_quantized.onnx"}

# The length that the model was trained on.
_MOST_TOKENS = 128

Vectors = NDArray[np.float32]


def model_works(folder: Path) -> bool:
    try:
        Embedder(folder, threads=1)
    except ServiceError:
        return False
    return True


def download_model(folder: Path, progress: Progress) -> None:
    """Fetch the default model (23 MB) into an existing folder."""
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils import disable_progress_bars  # type: ignore[attr-defined]

    for done, (name, remote) in enumerate(_HUB_FILES.items()):
        progress("Downloading the embedding model", done, len(_HUB_FILES))
        try:
            with disable_progress_bars():
                fetched = hf_hub_download(REPOSITORY, remote, local_dir=folder / "hub", token=False)
        except Exception as error:  # The hub's errors and those of its HTTP client share no base class.
            raise ServiceError(
                f"Cannot download {REPOSITORY} from Hugging Face ({type(error).__name__}); "
                "try again, or give a folder that holds the model."
            ) from error
        Path(fetched).replace(folder / name)


def copy_model(source: Path, folder: Path) -> None:
    """Take a model from a folder laid out as Hugging Face or Receipts leaves it."""
    usual = [source / place / name for name in ("model_quantized.onnx", WEIGHTS) for place in ("", "onnx")]
    weights = next((path for path in [*usual, *sorted(source.glob("*.onnx"))] if path.is_file()), None)
    if not weights or not (source / TOKENIZER).is_file():
        raise InputError(f"{source} does not hold an embedding model: it needs an .onnx file and {TOKENIZER}.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, path in {WEIGHTS: weights, TOKENIZER: source / TOKENIZER}.items():
        with replacing(folder / name) as scratch:
            shutil.copyfile(path, scratch)


def model_fingerprint(folder: Path) -> str:
    with (folder / WEIGHTS).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


class Embedder:
    def __init__(self, folder: Path, *, threads: int = 0) -> None:
        """With `threads` at 0, it uses every core."""
        # Its official builds report to Microsoft from the moment of import. The call below is for Windows' own tracing.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime  # type: ignore[import-untyped]
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 4
        # Idle threads would otherwise spin, and take the processor from the window.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            self.fingerprint = model_fingerprint(folder)
            self._session = onnxruntime.InferenceSession(folder / WEIGHTS, options, ["CPUExecutionProvider"])
            tokenizer = Tokenizer.from_file(folder / TOKENIZER)
            tokenizer.padding, tokenizer.truncation = None, Truncation(_MOST_TOKENS)
            self._tokenizer = tokenizer.compile()
            self._inputs = [wanted.name for wanted in self._session.get_inputs()]
            self.width = len(self._embed("a trial"))
        except Exception as error:  # Both libraries raise bare exceptions.
            raise ServiceError("The embedding model is damaged or of another kind; index the record again.") from error

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One unit vector for each text."""
        # One at a time: a quantised model scales by the whole batch, so a text's vector would depend on its neighbours.
        return np.array([self._embed(text) for text in texts], dtype=np.float32).reshape(len(texts), self.width)

    def _embed(self, text: str) -> Vectors:
        tokens = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        feed = {"input_ids": tokens, "attention_mask": np.ones_like(tokens), "token_type_ids": np.zeros_like(tokens)}
        mean = self._session.run(None, {name: feed[name] for name in self._inputs})[0][0].mean(axis=0)
        unit: Vectors = mean / np.linalg.norm(mean)
        return unit
