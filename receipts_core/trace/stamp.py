"""What a run was made with: the rules, the readers and the record."""

from functools import cache
from importlib.metadata import version
from typing import Self

from pydantic import Field

from receipts_core.frozen import Frozen


@cache
def release() -> str:
    return version("receipts")


class Stamp(Frozen):
    """The defaults are those of a run that was saved before runs were stamped."""

    rules: int = Field(default=1, ge=1)
    """The desk's `RULES_VERSION`."""
    readers: dict[str, str] = {}
    """Each reader's version, by its name."""
    record: str = ""
    """The fingerprint of what was consulted: the Senate record, the sources or the log."""

    @classmethod
    def of(cls, rules: int, *readers: object, record: str = "") -> Self:
        """Stamp a run. Each reader is a string or has a `name`; one with no `version` gets that of Receipts."""
        versions = {
            str(getattr(reader, "name", reader)): getattr(reader, "version", f"Receipts {release()}")
            for reader in readers
            if reader
        }
        return cls(rules=rules, readers=versions, record=record)

    def with_rules(self, rules: int) -> Self:
        """A copy with another rules version."""
        return self.model_copy(update={"rules": rules})
