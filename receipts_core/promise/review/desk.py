"""The promise desk, as verification and exports see it."""

from receipts_core.promise.review import audit
from receipts_core.promise.review.invariants import check_under_any_rules
from receipts_core.promise.review.record_comparison import compare_with_record
from receipts_core.promise.review.report import report
from receipts_core.promise.tuning import RULES_VERSION
from receipts_core.review.desk import Desk

DESK = Desk(
    recompute=audit.recompute,
    decisions=audit.decisions,
    in_todays_words=audit.in_todays_words,
    copied=audit.COPIED,
    check_quotes=audit.check_quotes,
    compare_with_record=compare_with_record,
    check_under_any_rules=check_under_any_rules,
    report=report,
    rules=RULES_VERSION,
)
