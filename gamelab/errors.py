"""Failures that a user can act on. The message names the cause and is shown as it is."""


class GameLabError(Exception):
    """The job could not be done."""

    exit_status = 1


class BadInput(GameLabError, ValueError):
    """What the user typed or handed over is wrong."""

    exit_status = 2


class StorageError(GameLabError):
    """Something could not be saved or read back."""
