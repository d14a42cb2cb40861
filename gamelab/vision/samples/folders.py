"""Where each player's samples and models are kept. A player is an id, and the guest's is 0."""

import shutil
import sqlite3
from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from gamelab import paths, players
from gamelab.errors import StorageError
from gamelab.words import counted
from gamelab.work import finish

GUEST = players.GUEST.id
SHELVES = ("samples", "questioned", "deleted")
_OWN_FOLDERS = (*SHELVES, "models")
"""All in a player's folder but what can be worked out again."""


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


def _forget(player: int) -> None:
    """Delete a named player's samples and models for good."""
    folder = player_folder(player)
    try:
        if player != GUEST and folder.exists():
            finish(lock_imports(player)).close()
            shutil.rmtree(folder)
    except OSError as error:
        raise StorageError(f"Could not delete {folder}: {error.strerror}.") from error


def _belongings(player: int) -> list[str]:
    folder = player_folder(player)
    counts = {
        "RPSLS sample": sum(
            1 for shelf in _OWN_FOLDERS[:2] for _ in (folder / shelf).rglob("*.png")
        ),
        "RPSLS model": len(list((folder / "models").glob("*.npz"))),
    }
    return [counted(count, thing) for thing, count in counts.items() if count]


def _hand_over(giver: int, taker: int) -> None:
    """Every step is a rename, so whenever this stops, each file is one player's or the other's."""
    source, target = player_folder(giver), player_folder(taker)
    try:
        with closing(finish(lock_imports(giver))), closing(finish(lock_imports(taker))):
            for name in _OWN_FOLDERS:
                if (source / name).exists():
                    merge(source / name, target / name)
    except OSError as error:
        raise StorageError(f"Could not move {source} to {target}: {error.strerror}.") from error


def merge(source: Path, target: Path) -> None:
    """Move a file or a folder, and replace nothing. A file whose name is taken gets another."""
    if source.is_dir() and target.is_dir():
        for entry in list(source.iterdir()):
            merge(entry, target / entry.name)
        source.rmdir()
    elif source.suffix == ".json" and target.exists():  # Both have the marker, or the gesture.
        source.unlink()
    else:
        while target.exists():
            target = target.with_stem(f"{target.stem}+")
        source.rename(target)


KEEPER = players.Keeper(_belongings, _hand_over, _forget)
