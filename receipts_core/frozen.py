"""The base of every value that is stored, traced or passed between stages."""

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    """Immutable, so that a later stage cannot quietly change what an earlier one decided."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)
