"""Which model fills which role, given the user's keys and settings."""

from dataclasses import dataclass
from typing import Literal

from receipts_core.config.keys import KeyName, Keys
from receipts_core.config.settings import Settings
from receipts_core.providers.faults import is_loopback
from receipts_core.providers.hosted_models.endpoint import Endpoint, Provider
from receipts_core.providers.hosted_models.live_model import LiveModel
from receipts_core.providers.hosted_models.replay import Replay
from receipts_core.providers.language_model import LanguageModel
from receipts_core.providers.spend import Spend
from receipts_core.text.phrases import counted
from receipts_core.workspace.workspace import Workspace

Role = Literal["interpret", "read", "cross_check", "judge", "explain"]
"""Understand a question; read evidence; read it a second time; review a reading; put a result into words."""

KEY_OF: dict[Provider, KeyName] = {
    "anthropic": "ANTHROPIC_API_KEY",
    "openai": "OPENAI_API_KEY",
    "server": "MODEL_SERVER_API_KEY",
}
_SCRIPTED = (
    "DEMO_MODE is set, so no model is asked: scripts read the gallery's promises, and any other is read offline."
)
_ADDRESSES = {
    "anthropic": ("ANTHROPIC_BASE_URL", "https://api.anthropic.com"),
    "openai": ("OPENAI_BASE_URL", "https://api.openai.com/v1"),
}


@dataclass(frozen=True)
class ReaderMode:
    kind: Literal["offline", "models", "scripted"]
    label: str
    """For the window's badge."""
    detail: str
    """One sentence on who reads, or why no model does."""
    paid: bool = False
    """Checks cost money and count towards the limits."""


def endpoint(provider: Provider, settings: Settings, keys: Keys, model: str | None = None) -> Endpoint | None:
    """The provider's endpoint, or None if it is not set up. This does not check whether the network is allowed."""
    key = keys.get(KEY_OF[provider])
    if provider == "server":
        # The SDK insists on a key, and llama.cpp serves its one model under any name.
        url, model = settings.server_url.strip(), settings.server_model.strip() or "local-model"
        return Endpoint(provider, model, url, key or "none") if url else None
    variable, official = _ADDRESSES[provider]
    usual = settings.openai_model if provider == "openai" else settings.anthropic_fast_model
    url = keys.address(variable, KEY_OF[provider]) or official
    return Endpoint(provider, model or usual, url, key) if key else None


def allowed(settings: Settings, url: str) -> bool:
    return not settings.network_forbidden or is_loopback(url)


def _chosen_endpoints(settings: Settings, keys: Keys) -> dict[Role, Endpoint]:
    def usable(provider: Provider, model: str | None = None) -> Endpoint | None:
        found = endpoint(provider, settings, keys, model)
        return found if found and allowed(settings, found.url) else None

    fast, strong = usable("anthropic"), usable("anthropic", settings.anthropic_strong_model)
    openai = usable("openai")
    if settings.server_url.strip():
        # Whoever chose their own server did not choose to send anything to a hosted one.
        fast, strong, openai = None, None, usable("server")
    roles: dict[Role, Endpoint | None] = {
        "interpret": fast or openai,
        "read": openai or fast,
        "cross_check": fast if openai else None,
        "judge": strong or openai,
        "explain": strong or openai,
    }
    return {role: found for role, found in roles.items() if found}


def endpoints_by_role(workspace: Workspace) -> dict[Role, Endpoint]:
    """The roles that a model fills now. The rest are read offline."""
    settings, keys = workspace.settings, workspace.keys
    return _chosen_endpoints(settings, keys) if settings.use_models and not keys.switch("DEMO_MODE") else {}


def spend(workspace: Workspace) -> Spend:
    """The user's spending limits. Call `.charge()` on the result before each paid request."""
    return Spend(workspace.home, workspace.settings)


def model_for(
    workspace: Workspace, role: Role, *, offline: bool = False, fresh: bool = False, record: str = ""
) -> LanguageModel | None:
    """The model for a role, or None to read offline. `fresh` is "run again"; `record` scopes the replay cache."""
    found = None if offline else endpoints_by_role(workspace).get(role)
    return live_model(workspace, found, fresh=fresh, record=record) if found else None


def live_model(workspace: Workspace, at: Endpoint, *, fresh: bool = False, record: str = "") -> LanguageModel:
    replay = Replay(workspace.home, record, fresh=fresh)
    return LiveModel(at, seconds=workspace.settings.model_seconds, spend=spend(workspace), replay=replay)


def reader_mode(workspace: Workspace) -> ReaderMode:
    settings, keys = workspace.settings, workspace.keys
    if keys.switch("DEMO_MODE"):
        return ReaderMode("scripted", "Scripted", _SCRIPTED)
    if endpoints := endpoints_by_role(workspace).values():
        names = ", ".join(dict.fromkeys(found.model for found in endpoints))
        paid = any(found.paid for found in endpoints)
        return ReaderMode("models", "Models" if paid else "Own model", f"Read by {names}.", paid)
    if not settings.use_models:
        why = "Models are switched off in Settings."
    elif _chosen_endpoints(settings.model_copy(update={"network_forbidden": False}), keys):
        why = "Network use is forbidden in Settings, so no model is asked."
    else:
        why = "No key or model server is set, so everything is read on this computer."
    return ReaderMode("offline", "Offline", why)


def cost_warning(workspace: Workspace, rows: int) -> str | None:
    """What the user must agree to first, if these rows would be paid for."""
    mode = reader_mode(workspace)
    if not mode.paid:
        return None
    limits = " and ".join(f"{limit.checks} {limit.period}" for limit in spend(workspace).limits)
    return (
        f"This makes up to {counted(rows, 'paid check')}. {mode.detail} "
        f"Your limits are {limits}, and a row beyond them is left without an answer."
    )
