"""Who signed, as far as this user can tell from the keys that they know."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from anyascii import anyascii
from pydantic import Field

from receipts_core.frozen import Frozen
from receipts_core.store.known_signers import KnownSigner
from receipts_core.trace.signature import Signature

Status = Literal["known", "unknown", "other_key", "other_name", "unsigned", "unsigned_known_name"]

_SENTENCES: dict[Status, str] = {
    "known": "Signed by {name} with key {fingerprint}, which you know as theirs.",
    "unknown": "Signed by {name} with key {fingerprint}, which you have not marked as known.",
    "other_key": "Signed as {name} with key {fingerprint}, but you know {name} by another key. Ask them about it.",
    "other_name": "Signed as {name} with key {fingerprint}, which you know as someone else's. Ask them about it.",
    "unsigned": "Unsigned: the name {name} was typed, and no signature backs it.",
    "unsigned_known_name": "Unsigned, though you know {name} by a key. Unless it is old, ask them about it.",
}


class SignedBy(Frozen):
    name: str
    status: Status
    key: str | None = None
    fingerprint: str | None = None
    signature: Signature | None = Field(default=None, exclude=True)

    @property
    def is_warning(self) -> bool:
        return self.status in ("other_key", "other_name", "unsigned_known_name")

    @property
    def sentence(self) -> str:
        """The status as the user is told it."""
        return _SENTENCES[self.status].format(name=self.name, fingerprint=self.fingerprint)

    @property
    def in_print(self) -> str:
        """The status as an export prints it, for an audience that does not share the user's known keys."""
        if not self.key:
            return _SENTENCES["unsigned"].format(name=self.name)
        doubt = " The person who exported this knows that name or that key otherwise." if self.is_warning else ""
        return f"Signed by {self.name} with key {self.fingerprint}.{doubt}"


def distinct_signers(signers: Iterable[SignedBy | None]) -> list[SignedBy]:
    """The distinct signers by name and key, those with a warning first."""
    distinct = {(signer.name, signer.key): signer for signer in signers if signer}
    return sorted(distinct.values(), key=lambda signer: not signer.is_warning)


def who_signed(name: str, signature: Signature | None, known: Sequence[KnownSigner]) -> SignedBy:
    """Compare a signer with the known keys. `signature` must already have been verified."""
    their_keys = {each.key for each in known if _normalised(each.name) == _normalised(name)}
    if signature is None:
        return SignedBy(name=name, status="unsigned_known_name" if their_keys else "unsigned")
    status: Status = "unknown"
    if their_keys:
        status = "known" if signature.key in their_keys else "other_key"
    elif any(each.key == signature.key for each in known):
        status = "other_name"
    return SignedBy(name=name, status=status, key=signature.key, fingerprint=signature.fingerprint, signature=signature)


def _normalised(name: str) -> list[str]:
    """Normalise a name, ignoring case, accents, punctuation and word order."""
    return sorted(re.findall(r"[a-z0-9]+", anyascii(name).lower()))
