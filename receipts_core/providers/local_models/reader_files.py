"""The published model that the local reader is built on, pinned by revision and hash."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from receipts_core.errors import ServiceError
from receipts_core.providers.local_models.hub import PinnedFile, PinnedModel

REPOSITORY = "cross-encoder/nli-deberta-v3-base"
REVISION = "6c749ce3425cd33b46d187e45b92bbf96ee12ec7"

WEIGHTS = PinnedFile(
    "model.safetensors", 737_726_552, "d8148c6d49e0a7925134294c56326c71fe0ab1dc390e37355e00c7efbb488afa"
)
TOKENIZER = PinnedFile("tokenizer.json", 8_656_624, "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964")
FILES = (TOKENIZER, WEIGHTS)

DAMAGED = "The reading model is damaged; get it again on the Record screen, or with “receipts record index”."
_CHECKED = "checked.txt"

State = Literal["ready", "missing", "damaged"]


def published() -> PinnedModel:
    return PinnedModel("the reading model", REPOSITORY, REVISION, FILES)


def is_installed(folder: Path) -> bool:
    """Something is there. If it is not whole, a check says so instead of quietly reading less well."""
    return any((folder / file.name).exists() for file in FILES)


def state_of(folder: Path) -> State:
    if not is_installed(folder):
        return "missing"
    try:
        verify(folder)
    except ServiceError:
        return "damaged"
    return "ready"


def find_in(source: Path) -> Path | None:
    """The folder that holds a copy: `source`, or one directly inside it. Other models use the same file names."""
    folders = [source, *sorted(path.parent for path in source.glob(f"*/{FILES[0].name}"))]

    def has_any(folder: Path) -> bool:
        return any((path := folder / file.name).is_file() and path.stat().st_size == file.size for file in FILES)

    return next(filter(has_any, folders), None)


def verify(folder: Path) -> None:
    """Hashing takes seconds, so it is done again only when a file has been written to since it last passed."""
    try:
        stats = [(file, (folder / file.name).stat()) for file in FILES]
        state = "".join(f"{file.sha256} {stat.st_size} {stat.st_mtime_ns}\n" for file, stat in stats).encode()
        if (folder / _CHECKED).is_file() and (folder / _CHECKED).read_bytes() == state:
            return
        whole = all(file.is_at(folder / file.name) for file in FILES)
    except OSError as error:
        raise ServiceError(DAMAGED) from error
    if not whole:
        raise ServiceError(DAMAGED)
    with suppress(OSError):
        (folder / _CHECKED).write_bytes(state)
