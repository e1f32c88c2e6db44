"""The callback through which a long job reports its progress."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with what is being done, how much is done, and the total (0 if unknown).

It may raise `CancelledByUserError` to stop the job.
"""


def silent(doing: str, done: int, total: int) -> None:
    """A progress callback that does nothing."""
