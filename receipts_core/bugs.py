"""Reporting unexpected exceptions without showing their text, which could hold an API key."""

import logging
from traceback import format_exception

from receipts_core.config.keys import redact

_log = logging.getLogger(__name__)


def report_bug(error: Exception) -> str:
    """Log the traceback with keys redacted, and return a message that names only the exception's type."""
    _log.error("%s", redact("".join(format_exception(error)).rstrip()))
    return f"Receipts met a fault of its own ({type(error).__name__})."
