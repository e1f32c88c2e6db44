"""Signing with the user's own key, and the colleagues' keys that they know."""

from receipts_core.review.verifying.signed_by import SignedBy, who_signed
from receipts_core.store.known_signers import KnownSigner, KnownSigners
from receipts_core.trace.signature import Signature, Signer
from receipts_core.workspace.workspace import Workspace


def signer_for(workspace: Workspace, name: str) -> Signer:
    """A signer with the user's key, which is created if need be and recorded as known under this name."""
    from receipts_core.config.signing_key import signing_key

    key = signing_key(workspace.home)
    signer = Signer(name, key.public_key().public_bytes_raw().hex(), key.sign)
    KnownSigners(workspace.database).add(name, signer.key)
    return signer


def known_signers(workspace: Workspace) -> list[KnownSigner]:
    # Verifying a file must not make a database in a home that has none.
    return KnownSigners(workspace.database).all() if workspace.home.database.exists() else []


def signed_by(workspace: Workspace, name: str, signature: Signature | None) -> SignedBy:
    """Compare a signer with the user's known keys. `signature` must be verified, as `Trace.signature` is."""
    return who_signed(name, signature, known_signers(workspace))
