"""The user's private signing key: made on first use, and in no receipt, export or backup.

Where there is a system keyring, the file is encrypted with a passphrase that only the keyring holds, so that a copy of
the home folder does not hold the key in the clear.
"""

import secrets
from contextlib import suppress

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from filelock import FileLock

from receipts_core.disk.files import MEGABYTE, read_bytes, replacing
from receipts_core.disk.home import PORTABLE, Home
from receipts_core.disk.sqlite import storage_errors
from receipts_core.errors import StorageError

_IN_KEYRING = "Receipts", "signing passphrase"


def signing_key(home: Home) -> Ed25519PrivateKey:
    path = home.prepare().signing_key
    # Two windows that sign for the first time at once must end up with one key.
    with storage_errors(path), FileLock(path.with_suffix(".lock")):
        if not path.exists():
            _create(home)
    stored = read_bytes(path, MEGABYTE)
    encrypted = b"ENCRYPTED" in stored
    with suppress(ValueError, TypeError, UnsupportedAlgorithm):
        key = serialization.load_pem_private_key(stored, _passphrase(create=False) if encrypted else None)
        if isinstance(key, Ed25519PrivateKey):
            return key
    mend = "Unlock the system keyring and try again, or delete" if encrypted else "It is damaged: delete"
    raise StorageError(f"Cannot open your signing key. {mend} {path} to sign with a new key.")


def _create(home: Home) -> None:
    # A portable home goes from one computer to the next, and the keyring does not.
    passphrase = None if home.folder.name == PORTABLE else _passphrase(create=True)
    encryption = serialization.BestAvailableEncryption(passphrase) if passphrase else serialization.NoEncryption()
    stored = Ed25519PrivateKey.generate().private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, encryption
    )
    with replacing(home.signing_key) as scratch:
        scratch.touch(0o600)
        scratch.write_bytes(stored)


def _passphrase(*, create: bool) -> bytes | None:
    """The signing key's passphrase from the keyring, or None if there is no keyring or it is locked."""
    import keyring

    # Each system's backend raises its own kinds of error.
    with suppress(Exception):
        if create and not keyring.get_password(*_IN_KEYRING):
            keyring.set_password(*_IN_KEYRING, secrets.token_urlsafe(32))
        return (keyring.get_password(*_IN_KEYRING) or "").encode() or None
    return None
