"""Failures that are not bugs. Each message is one sentence that a user can act on."""


class ReceiptsError(Exception):
    """Something outside the program went wrong. Anything else that is raised is a bug."""


class InputError(ReceiptsError):
    """What the user typed or supplied cannot be used."""


class StorageError(ReceiptsError):
    """The home folder or a database in it cannot be read or written."""


class ServiceError(ReceiptsError):
    """A model, an index or another service failed. This is never evidence of anything."""


class RateLimitError(ReceiptsError):
    """The user's own limit on paid checks was reached. The message says when to retry."""


class CancelledByUserError(ReceiptsError):
    """Raised from a progress callback to stop a long job and keep what was there before."""
