"""What is said and logged of an exception that is no `ReceiptsError`. Its text could hold a key."""

import logging
from traceback import format_exception

from receipts_core.config.keys import redact

_log = logging.getLogger(__name__)


def report_bug(error: Exception) -> str:
    """Log the traceback without any key, and give a sentence that names only the type."""
    _log.error("%s", redact("".join(format_exception(error)).rstrip()))
    return f"Receipts met a fault of its own ({type(error).__name__})."
