"""Keys and environment switches: the environment wins over `.env`, which wins over the system keyring."""

import io
import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from receipts_core.disk.files import MEGABYTE, printable, read_text
from receipts_core.disk.home import Home
from receipts_core.errors import InputError, StorageError

KeyName = Literal[
    "ANTHROPIC_API_KEY",
    "OPENAI_API_KEY",
    "PINECONE_API_KEY",
    "LINKUP_API_KEY",
    "OPENALEX_API_KEY",
    "MODEL_SERVER_API_KEY",
]
KEY_NAMES: tuple[KeyName, ...] = get_args(KeyName)
Source = Literal["environment", ".env", "keyring"]

HIDDEN = "[key hidden]"
_KEYRING_SERVICE = "Receipts"
# Anything shorter is a placeholder such as "ollama", and hiding it would garble ordinary words.
_SHORTEST_SECRET = 8

_secrets: set[str] = set()


def redact(text: str) -> str:
    """The text with every API key that this process has read replaced by a placeholder."""
    for secret in sorted(_secrets, key=len, reverse=True):
        text = text.replace(secret, HIDDEN)
    return text


def as_secret(key: str) -> str:
    """Register a key so that `redact` removes it from now on, and return it."""
    if len(key) >= _SHORTEST_SECRET:
        _secrets.add(key)
    return key


def _register_secrets(variables: Mapping[str, str]) -> None:
    """Register every key in `variables`. Even an unused one can turn up in a log that is sent to a model."""
    for name in KEY_NAMES:
        as_secret(variables.get(name, "").strip())


class _Found(NamedTuple):
    value: str
    source: Source


class Keys:
    def __init__(self, home: Home, in_keyring: Collection[str] = ()) -> None:
        """The keyring is opened only for the names `in_keyring`: opening it is slow, and may ask for a password."""
        self._home = home
        self._in_keyring = in_keyring
        self._from_keyring: dict[str, str] = {}
        _register_secrets(os.environ)

    def get(self, name: KeyName) -> str | None:
        found = self._find(name)
        return as_secret(found.value) if found else None

    def hide(self, text: str) -> str:
        """Make a user's text safe to store: remove all their keys, and any bytes that are not valid Unicode."""
        for name in KEY_NAMES:
            self.get(name)
        return redact(printable(text))

    def source(self, name: str) -> Source | None:
        found = self._find(name)
        return found.source if found else None

    def variable(self, name: str) -> str | None:
        """The value of a variable that is not secret, such as COVERAGE_CONGRESSES."""
        found = self._find(name)
        return found.value if found else None

    def switch(self, name: str) -> bool:
        """Whether DEMO_MODE, or another such variable, is on."""
        return (self.variable(name) or "0").lower() not in ("0", "false", "no", "off")

    def address(self, name: str, key: KeyName) -> str | None:
        """The URL in the variable `name`, to which `key` will be sent.

        A `.env` in the working folder can set the URL only if it also supplies the key, so it cannot divert another
        key.
        """
        if from_environment := os.environ.get(name, "").strip():
            return from_environment
        own, nearby = self._files
        return (nearby.get(name) if self.source(key) == ".env" and key in nearby else None) or own.get(name)

    def _find(self, name: str) -> _Found | None:
        if value := os.environ.get(name, "").strip():
            return _Found(value, "environment")
        own, nearby = self._files
        if in_file := nearby.get(name) or own.get(name):
            return _Found(in_file, ".env")
        if name in self._in_keyring and name not in self._from_keyring:
            self._from_keyring[name] = _read_keyring(name)
        return _Found(value, "keyring") if (value := self._from_keyring.get(name, "")) else None

    @cached_property
    def _files(self) -> tuple[dict[str, str], dict[str, str]]:
        return _read_dotenv(self._home.folder / ".env"), _read_dotenv(Path(".env"))


def _read_dotenv(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    from dotenv.parser import parse_stream

    values = {}
    for line in parse_stream(io.StringIO(read_text(path, MEGABYTE), newline=None)):
        if line.key:
            values[line.key] = line.value
        # The file may be another program's, whose odd lines are no concern of ours.
        elif line.error and (name := next((name for name in KEY_NAMES if name in line.original.string), None)):
            raise InputError(f"The line for {name} in {path} cannot be read; write it as {name}=the-key.")
    # TextEdit curls the quotation marks as they are typed.
    found = {name: bare for name, value in values.items() if (bare := (value or "").strip().strip("“”‘’").strip())}
    _register_secrets(found)
    return found


@contextmanager
def _keyring_faults(name: str, advice: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # Each system's backend raises its own kinds, and their text may hold the key.
        cause = type(error).__name__
        raise StorageError(f"Cannot use the system keyring for {name} ({cause}); {advice}.") from None


def _read_keyring(name: str) -> str:
    import keyring

    try:
        return (keyring.get_password(_KEYRING_SERVICE, name) or "").strip()
    except Exception:
        # A locked keyring must not stop offline work. The badge and `receipts doctor` show the key as absent.
        return ""


def save_to_keyring(name: KeyName, key: str) -> None:
    import keyring

    key = as_secret(key.strip())
    if not key or not (key.isascii() and key.isprintable()) or " " in key:
        raise InputError("That is not a key: a key is one unbroken run of letters, digits and punctuation.")
    with _keyring_faults(name, "set it in the environment or in .env instead"):
        keyring.set_password(_KEYRING_SERVICE, name, key)
        if keyring.get_password(_KEYRING_SERVICE, name) != key:
            raise keyring.errors.PasswordSetError


def remove_from_keyring(name: KeyName) -> None:
    import keyring

    with _keyring_faults(name, "remove it with the system's own keyring program"):
        if keyring.get_password(_KEYRING_SERVICE, name) is not None:
            keyring.delete_password(_KEYRING_SERVICE, name)
