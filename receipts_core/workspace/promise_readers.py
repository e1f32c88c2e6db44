"""Which readers check a promise."""

from receipts_core.promise.halts import Question
from receipts_core.promise.offline.reader import OfflineReader
from receipts_core.promise.readers import Readers
from receipts_core.workspace.models import cast, live_model
from receipts_core.workspace.workspace import Workspace


def promise_readers(
    workspace: Workspace, question: Question | None = None, *, offline: bool = False, fresh: bool = False
) -> Readers:
    """`fresh` is "run again": no saved reply is used."""
    if workspace.keys.switch("DEMO_MODE") and not offline:
        from receipts_core.promise.gallery.readers import demo_readers

        return demo_readers(question)
    if offline or not (endpoints := cast(workspace)):
        return Readers(statement=OfflineReader(), items=OfflineReader())

    from receipts_core.promise.models.items import ModelItemReader
    from receipts_core.promise.models.judge import ModelJudge
    from receipts_core.promise.models.narrator import ModelNarrator
    from receipts_core.promise.models.statement import ModelStatementReader

    models = {
        role: live_model(workspace, at, fresh=fresh, record=workspace.record.id) for role, at in endpoints.items()
    }
    second = models.get("cross_check")
    return Readers(
        statement=ModelStatementReader(models["interpret"]),
        items=ModelItemReader(models["read"]),
        cross_check=ModelItemReader(second) if second else OfflineReader(),
        judge=ModelJudge(models["judge"], unproven=endpoints["judge"].provider == "server"),
        narrator=ModelNarrator(models["explain"]),
    )
