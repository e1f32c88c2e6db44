"""Whether this user searches the newsroom's shared index, and publishing the record to it."""

from receipts_core.errors import InputError
from receipts_core.progress import Progress, silent
from receipts_core.providers.hosted_models.hosted_embeddings import HostedEmbeddings
from receipts_core.providers.hosted_models.replay import Replay
from receipts_core.providers.pinecone_api import PineconeIndex
from receipts_core.record.embeddings.shared_index import Published, SharedIndex
from receipts_core.workspace.readers.hosted_models import allowed, endpoint, spend
from receipts_core.workspace.workspace import Workspace


def pinecone_index(workspace: Workspace) -> PineconeIndex | None:
    keys, settings = workspace.keys, workspace.settings
    key = keys.get("PINECONE_API_KEY")
    host = keys.address("PINECONE_HOST", "PINECONE_API_KEY") or settings.pinecone_host.strip()
    return PineconeIndex(host, key, settings.model_seconds) if key and host else None


def open_shared_index(workspace: Workspace) -> SharedIndex:
    """The shared index, or an `InputError` that says why there is none."""
    settings, keys = workspace.settings, workspace.keys
    if not (index := pinecone_index(workspace)):
        raise InputError("The shared index needs both PINECONE_API_KEY and PINECONE_HOST; set them in Settings.")
    openai = endpoint("openai", settings, keys, settings.openai_embedding_model)
    if not allowed(settings, index.host) or (openai and not allowed(settings, openai.url)):
        raise InputError("The shared index needs the network, which is switched off in Settings.")
    if workspace.record.manifest.sample:
        raise InputError("The invented sample never goes with the shared index; download or import the record first.")
    replay = Replay(workspace.home)
    embeddings = (
        HostedEmbeddings(openai, seconds=settings.model_seconds, spend=spend(workspace), replay=replay)
        if openai
        else None
    )
    return SharedIndex(workspace.record, index, embeddings, keys.variable("PINECONE_EMBEDDING_VERSION"))


def shared_index(workspace: Workspace) -> SharedIndex | None:
    """The shared index, if checks should use it. A faulty one is still returned, so that the check reports it."""
    if not workspace.settings.use_models or workspace.keys.switch("DEMO_MODE"):
        return None
    try:
        return open_shared_index(workspace)
    except InputError:
        return None


async def publish_record(workspace: Workspace, progress: Progress = silent) -> Published:
    return await open_shared_index(workspace).publish(progress)
