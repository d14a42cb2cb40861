"""Where each player's samples and models are kept. A player is an id, and the guest's is 0."""

import shutil
import sqlite3
from collections.abc import Generator
from pathlib import Path

from gamelab import paths
from gamelab.errors import StorageError
from gamelab.vision.steps import finish

GUEST = 0


def player_folder(player: int = GUEST) -> Path:
    top = paths.home() / "rpsls"
    return top if player == GUEST else top / "players" / str(player)


def lock_imports(player: int) -> Generator[float, None, sqlite3.Connection]:
    """Wait until no import for this player runs. Closing the answer lets the next one start.

    SQLite's lock works on every system, and ends with the process that holds it.
    """
    folder = player_folder(player)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while True:
            lock = sqlite3.connect(folder / "import.lock", timeout=0.05, isolation_level=None)
            try:
                lock.execute("BEGIN IMMEDIATE")
                return lock
            except sqlite3.Error as error:
                lock.close()
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                    raise
            yield 0.0
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise StorageError(f"Could not write in {folder}: {reason}.") from error


def forget_player(player: int) -> None:
    """Delete a named player's samples and models for good."""
    folder = player_folder(player)
    try:
        if player != GUEST and folder.exists():
            finish(lock_imports(player)).close()
            shutil.rmtree(folder)
    except OSError as error:
        raise StorageError(f"Could not delete {folder}: {error.strerror}.") from error
