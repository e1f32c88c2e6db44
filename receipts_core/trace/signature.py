"""An Ed25519 signature. It shows which key signed; whose key that is, each user decides for themselves."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pydantic import Field

from receipts_core.disk.files import fingerprint
from receipts_core.frozen import Frozen


def key_fingerprint(key: str) -> str:
    """128 bits of the public key's SHA-256, in groups that can be read out over the phone."""
    digits = fingerprint(bytes.fromhex(key)).upper()
    return " ".join(digits[start : start + 4] for start in range(0, 32, 4))


def _message(name: str, content: str) -> bytes:
    return f"Receipts signature 1\n{fingerprint(name)}\n{content}".encode()


class Signature(Frozen):
    name: str
    """The signer's name, as they typed it."""
    key: str = Field(pattern="^[0-9a-f]{64}$")
    value: str = Field(pattern="^[0-9a-f]{128}$")

    @property
    def fingerprint(self) -> str:
        return key_fingerprint(self.key)

    def covers(self, content: str) -> bool:
        from cryptography.exceptions import InvalidSignature
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(self.key))
        try:
            key.verify(bytes.fromhex(self.value), _message(self.name, content))
        except InvalidSignature:
            return False
        return True


@dataclass(frozen=True)
class Signer:
    name: str
    key: str
    """The public key, in hex."""
    sign_bytes: Callable[[bytes], bytes] = field(repr=False)

    def sign(self, content: str) -> Signature:
        return Signature(name=self.name, key=self.key, value=self.sign_bytes(_message(self.name, content)).hex())
