"""Which readers check a promise."""

from receipts_core.matching.word_reader.reader import OfflineReader
from receipts_core.promise.question import Question
from receipts_core.promise.readers.roles import Readers
from receipts_core.workspace.readers.hosted_models import endpoints_by_role, live_model
from receipts_core.workspace.readers.matching import offline_reader
from receipts_core.workspace.workspace import Workspace


def promise_readers(
    workspace: Workspace, question: Question | None = None, *, offline: bool = False, fresh: bool = False
) -> Readers:
    """The readers that the user's keys, settings and downloads allow. `fresh` ignores cached model replies."""
    if workspace.keys.switch("DEMO_MODE") and not offline:
        from receipts_core.promise.gallery.readers import demo_readers

        return demo_readers(question)
    local = offline_reader(workspace)
    if offline or not (endpoints := endpoints_by_role(workspace)):
        return Readers(statement=local, items=local, leads=local, by_words_alone=isinstance(local, OfflineReader))

    from receipts_core.matching.hosted_reader.items import ModelItemReader
    from receipts_core.matching.hosted_reader.statement import ModelStatementReader
    from receipts_core.promise.readers.judge import ModelJudge
    from receipts_core.promise.readers.narrator import ModelNarrator

    models = {
        role: live_model(workspace, at, fresh=fresh, record=workspace.record.id) for role, at in endpoints.items()
    }
    second = models.get("cross_check")
    return Readers(
        statement=ModelStatementReader(models["interpret"]),
        items=ModelItemReader(models["read"]),
        cross_check=ModelItemReader(second) if second else local,
        leads=local,
        judge=ModelJudge(models["judge"], unproven=endpoints["judge"].provider == "server"),
        narrator=ModelNarrator(models["explain"]),
    )
