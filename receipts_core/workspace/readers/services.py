"""The outside services: their keys, what each is sent, and a test of each."""

from dataclasses import dataclass

from receipts_core.config.keys import KeyName, remove_from_keyring, save_to_keyring
from receipts_core.errors import InputError
from receipts_core.frozen import Frozen
from receipts_core.providers.hosted_models.endpoint import Provider
from receipts_core.providers.hosted_models.live_model import LiveModel
from receipts_core.providers.hosted_models.replay import Replay
from receipts_core.workspace.readers.hosted_models import KEY_OF, allowed, endpoint
from receipts_core.workspace.workspace import Workspace

_NETWORK_OFF = "The network is switched off in Settings, so nothing was sent."


@dataclass(frozen=True)
class Service:
    name: str
    does: str
    is_sent: str


SERVICES: dict[KeyName, Service] = {
    "ANTHROPIC_API_KEY": Service(
        "Anthropic",
        "Interprets the question, reviews the finding and explains it. With no OpenAI key it reads the evidence too.",
        "your promise, claim or question, the bill text, source passages or log lines found for it, and for the "
        "review and follow-up questions, the result",
    ),
    "OPENAI_API_KEY": Service(
        "OpenAI",
        "Reads the evidence. With no Anthropic key it fills every role.",
        "the goal of a promise with bill text, claims with source passages, and log lines; with no Anthropic key, "
        "all that Anthropic would be; with a shared index, the words searched for",
    ),
    "MODEL_SERVER_API_KEY": Service(
        "Your own model server",
        "Ollama, llama.cpp or any server that speaks OpenAI's protocol. When set, it fills every role, at no cost.",
        "all that the hosted models would be, and they are then asked nothing",
    ),
    "PINECONE_API_KEY": Service(
        "Pinecone",
        "A newsroom's shared search index of the Senate record. It needs an OpenAI key too.",
        "a vector of the words searched for and the senator's id; when you publish, vectors of the public record",
    ),
    "LINKUP_API_KEY": Service(
        "Linkup",
        "Searches the web for a briefing's sources.",
        "search queries made from the claims that your own files do not settle",
    ),
    "OPENALEX_API_KEY": Service(
        "OpenAlex",
        "Looks up references that Crossref lacks. It works with no key, for a few searches a day.",
        "the title or DOI of each reference, when you ask for a look-up; Crossref is sent the whole reference",
    ),
}


def save_key(workspace: Workspace, name: KeyName, key: str) -> None:
    save_to_keyring(name, key)
    workspace.change_settings(keys_in_keyring=sorted({*workspace.settings.keys_in_keyring, name}))


def remove_key(workspace: Workspace, name: KeyName) -> None:
    remove_from_keyring(name)
    workspace.change_settings(keys_in_keyring=sorted(set(workspace.settings.keys_in_keyring) - {name}))


async def try_service(workspace: Workspace, name: KeyName) -> str:
    """Make the smallest real request, and say what worked. A failure raises the error that a check would meet."""
    key = workspace.keys.get(name) or ""
    if not key and name != "MODEL_SERVER_API_KEY":
        raise InputError("There is no key to test yet.")
    if name == "PINECONE_API_KEY":
        return await _try_pinecone(workspace)
    if name == "LINKUP_API_KEY":
        return await _try_linkup(workspace, key)
    if name == "OPENALEX_API_KEY":
        return await _try_openalex(workspace, key)
    return await _try_models(workspace, next(provider for provider, key in KEY_OF.items() if key == name))


class _Echo(Frozen):
    word: str


async def _try_models(workspace: Workspace, provider: Provider) -> str:
    settings = workspace.settings
    models = [settings.anthropic_fast_model, settings.anthropic_strong_model] if provider == "anthropic" else [None]
    answered = []
    for model in dict.fromkeys(models):
        if not (found := endpoint(provider, settings, workspace.keys, model)):
            raise InputError("Give the server's address first.")
        if not allowed(settings, found.url):
            raise InputError(_NETWORK_OFF)
        # A test is not a check, so it works when the limit on checks has been reached.
        live = LiveModel(found, seconds=settings.model_seconds, spend=None, replay=Replay(workspace.home, fresh=True))
        await live.ask("connection_test", {"word": "receipt"}, _Echo)
        answered.append(found.model)
    return f"{' and '.join(answered)} answered."


async def _try_pinecone(workspace: Workspace) -> str:
    from receipts_core.workspace.readers.shared_index import open_shared_index, pinecone_index

    if not (index := pinecone_index(workspace)):
        raise InputError("Give the index's host first.")
    if not allowed(workspace.settings, index.host):
        raise InputError(_NETWORK_OFF)
    if workspace.record.manifest.sample:
        async with index.connect() as connection:
            await connection.stats()
        return "Pinecone answered. The index is used once the real record is loaded."
    label = await open_shared_index(workspace).check()
    return f"The index matches this record: {label.passages:,} passages, version {label.version}."


async def _try_linkup(workspace: Workspace, key: str) -> str:
    from receipts_core.providers import linkup

    address = linkup.address_in(workspace.keys)
    if not allowed(workspace.settings, address):
        raise InputError(_NETWORK_OFF)
    await linkup.Linkup(key, address, workspace.settings.model_seconds, lambda: None).search("United States Senate", 1)
    return "Linkup answered a search."


async def _try_openalex(workspace: Workspace, key: str) -> str:
    from receipts_core.providers.catalogues.openalex import OpenAlex
    from receipts_core.providers.network import new_async_client

    if workspace.settings.network_forbidden:
        raise InputError(_NETWORK_OFF)
    async with new_async_client() as client:
        await OpenAlex(client, key).search("United States Senate", "")
    return "OpenAlex answered a search."
