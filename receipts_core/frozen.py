"""The base of every value that is stored, traced or passed between stages."""

from pydantic import BaseModel, ConfigDict, ValidationError


class Frozen(BaseModel):
    """Immutable, so that a later stage cannot quietly change what an earlier one decided."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)


def first_fault(error: ValidationError) -> str:
    """The first validation error, as "field: what is wrong". The value is left out, since it could hold a key."""
    fault = error.errors()[0]
    return ": ".join(filter(None, (".".join(map(str, fault["loc"])), fault["msg"])))
