"""The promise desk, as verification and exports see it."""

from receipts_core.promise.review import audit
from receipts_core.promise.review.report import report
from receipts_core.review.desk import Desk

DESK = Desk(
    recompute=audit.recompute,
    decisions=audit.decisions,
    wording=audit.wording,
    check_quotes=audit.check_quotes,
    compare_with_record=audit.compare_with_record,
    report=report,
)
