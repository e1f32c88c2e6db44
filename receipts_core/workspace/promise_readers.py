"""Which readers check a promise."""

from receipts_core.promise.offline.reader import OfflineReader
from receipts_core.promise.readers import Readers
from receipts_core.workspace.workspace import Workspace


def promise_readers(workspace: Workspace, *, offline: bool = False, fresh: bool = False) -> Readers:
    return Readers(statement=OfflineReader(), items=OfflineReader())
