"""The published model that the local reader is built on, pinned by revision and hash."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from receipts_core.errors import ServiceError

REPOSITORY = "cross-encoder/nli-deberta-v3-base"
REVISION = "6c749ce3425cd33b46d187e45b92bbf96ee12ec7"


class PinnedFile(NamedTuple):
    name: str
    size: int
    sha256: str


WEIGHTS = PinnedFile(
    "model.safetensors", 737_726_552, "d8148c6d49e0a7925134294c56326c71fe0ab1dc390e37355e00c7efbb488afa"
)
TOKENIZER = PinnedFile("tokenizer.json", 8_656_624, "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964")
FILES = (TOKENIZER, WEIGHTS)

DAMAGED = "The local reader's model is damaged; get it again on the Record screen, or with “receipts record index”."
_CHECKED = "checked.txt"


def is_installed(folder: Path) -> bool:
    """Something is there. If it is not whole, a check says so instead of quietly reading less well."""
    return any((folder / file.name).exists() for file in FILES)


def has_hash(path: Path, sha256: str) -> bool:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == sha256


def verify(folder: Path) -> None:
    """Hashing takes seconds, so it is done again only when a file has been written to since it last passed."""
    try:
        stats = [(file, (folder / file.name).stat()) for file in FILES]
        state = "".join(f"{file.sha256} {stat.st_size} {stat.st_mtime_ns}\n" for file, stat in stats).encode()
        if (folder / _CHECKED).is_file() and (folder / _CHECKED).read_bytes() == state:
            return
        whole = all(stat.st_size == file.size and has_hash(folder / file.name, file.sha256) for file, stat in stats)
    except OSError as error:
        raise ServiceError(DAMAGED) from error
    if not whole:
        raise ServiceError(DAMAGED)
    with suppress(OSError):
        (folder / _CHECKED).write_bytes(state)
