"""What this installation would do with a check, and what is set up wrongly. It sends nothing anywhere."""

from importlib.metadata import version

from receipts_core.config.keys import KEY_NAMES, Source
from receipts_core.errors import ReceiptsError
from receipts_core.frozen import Frozen
from receipts_core.providers.local_models import reader_files
from receipts_core.record.lookup.status import Status
from receipts_core.workspace.readers.hosted_models import endpoints_by_role, reader_mode, spend
from receipts_core.workspace.readers.shared_index import pinecone_index, shared_index
from receipts_core.workspace.records import record_status
from receipts_core.workspace.workspace import Workspace


class Modes(Frozen):
    record: str
    """One of sample, real and unreadable."""
    reader: str
    """One of offline, models and scripted."""
    network_forbidden: bool


class PaidChecks(Frozen):
    period: str
    used: int
    limit: int


class Diagnosis(Frozen):
    version: str
    home: str
    modes: Modes
    reader: str
    roles: dict[str, str]
    """The model that fills each role."""
    record: Status | None
    congresses: tuple[int, ...]
    """The Congresses that checks cover."""
    shared_index: bool
    keys: dict[str, bool]
    key_sources: dict[str, Source]
    paid_checks: tuple[PaidChecks, ...]
    problems: tuple[str, ...]


def diagnose(workspace: Workspace) -> Diagnosis:
    settings, keys, mode = workspace.settings, workspace.keys, reader_mode(workspace)
    problems = _key_problems(workspace)
    record: Status | None = None
    congresses: tuple[int, ...] = ()
    paid: list[PaidChecks] = []
    try:
        record = record_status(workspace)
        problems += _model_problems(workspace, record)
        congresses = workspace.congresses
    except ReceiptsError as error:
        problems.append(str(error))
    try:
        workspace.runs.mark_interrupted()
        paid = [PaidChecks(period=k.period, used=used, limit=k.checks) for k, used in spend(workspace).used().items()]
    except ReceiptsError as error:
        problems.append(str(error))
    kind = "unreadable" if not record else "sample" if record.sample else "real"
    return Diagnosis(
        version=version("receipts"),
        home=str(workspace.home.folder),
        modes=Modes(record=kind, reader=mode.kind, network_forbidden=settings.network_forbidden),
        reader=mode.detail,
        roles={role: endpoint.model for role, endpoint in endpoints_by_role(workspace).items()},
        record=record,
        congresses=congresses,
        shared_index=bool(record and shared_index(workspace)),
        keys={name: bool(keys.source(name)) for name in KEY_NAMES},
        key_sources={name: source for name in KEY_NAMES if (source := keys.source(name))},
        paid_checks=tuple(paid),
        problems=tuple(problems),
    )


def _model_problems(workspace: Workspace, record: Status) -> list[str]:
    from receipts_core.providers.local_models.embeddings import model_works

    problems = [reader_files.DAMAGED] * (record.models.reader.state == "damaged")
    if record.indexed and not model_works(workspace.home.search_model):
        problems.append("The search model is damaged; get it again with “receipts record index”.")
    return problems


def _key_problems(workspace: Workspace) -> list[str]:
    keys = workspace.keys
    problems = [
        f"{name} was saved in the system keyring and cannot be read from it now; unlock it, or save the key again."
        for name in workspace.settings.keys_in_keyring
        if not keys.source(name)
    ]
    if keys.source("PINECONE_API_KEY") and not pinecone_index(workspace):
        problems.append("PINECONE_API_KEY is set and PINECONE_HOST is not, so the shared index is not used.")
    if pinecone_index(workspace) and not keys.source("OPENAI_API_KEY"):
        problems.append("The shared Pinecone index needs OPENAI_API_KEY too.")
    return problems
