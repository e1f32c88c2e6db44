"""How a long job reports itself to a terminal or a window."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with what is being done, how much is done, and the total (0 if unknown).

It may raise `CancelledByUserError` to stop the job.
"""


def silent(doing: str, done: int, total: int) -> None:
    """The progress callback of a caller that shows none."""
