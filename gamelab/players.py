"""The people who play, whom every game shares.

A game keeps a player's records under their id. It takes part in forgetting a player, and in handing
the guest's things to one, through a `Keeper`.
"""

import sqlite3
import unicodedata
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from time import time_ns
from typing import NamedTuple

from gamelab import storage, terminal
from gamelab.errors import BadInput, StorageError
from gamelab.storage import Database

NAME = "players"
SCHEMA = [
    """
    CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,  -- A forgotten player's id is never given out again.
        name TEXT NOT NULL
    );
    CREATE TABLE imports (file TEXT PRIMARY KEY)  -- Older files whose players have been copied in.
    """
]
LONGEST_NAME = 40


@dataclass(frozen=True)
class Player:
    """A player is the same person under any name, so only ids are compared."""

    id: int
    name: str = field(compare=False)

    @property
    def is_guest(self) -> bool:
        return self.id == 0


GUEST = Player(0, "Guest")


class Keeper(NamedTuple):
    """How one game looks after what it has stored for players.

    Each function takes players' ids, opens the files that it needs, and may run on any thread.
    """

    belongings: Callable[[int], list[str]]
    """Phrases for what a player has, such as "3 MonkeyStud games"."""
    hand_over: Callable[[int, int], None]
    """Gives all that the first player has to the second."""
    forget: Callable[[int], None]


class PlayerList:
    """The named players."""

    def __init__(self, database: Database) -> None:
        self.database = database
        if not database.read("SELECT 1 FROM imports"):
            self._import_from_rps()

    def everyone(self) -> list[Player]:
        """The guest, and then the others by name."""
        named = (Player(*row) for row in self.database.read("SELECT id, name FROM players"))
        return [GUEST, *sorted(named, key=lambda player: player.name.casefold())]

    def with_id(self, id: int) -> Player | None:
        return next((player for player in self.everyone() if player.id == id), None)

    def with_name(self, typed: str) -> Player | None:
        name = _one_spelling(typed).casefold()
        return next((each for each in self.everyone() if each.name.casefold() == name), None)

    def add(self, typed: str) -> Player:
        with self.database.writing() as sql:
            name = self._free_name(typed)
            # The games' files are kept by id, and outlive this one if it is lost or damaged. An
            # id from the clock cannot be one of theirs.
            (last,) = sql.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence").fetchone()
            player = Player(max(last + 1, time_ns() // 1000), name)
            sql.execute("INSERT INTO players VALUES (?, ?)", (player.id, name))
        return player

    def enrol(self, typed: str) -> Player:
        """The player with this name, who is added if there is none."""
        return self.with_name(typed) or self.add(typed)

    def rename(self, player: Player, typed: str) -> Player:
        with self.database.writing() as sql:
            name = self._free_name(typed, player)
            changed = sql.execute("UPDATE players SET name = ? WHERE id = ?", (name, player.id))
            if not changed.rowcount:
                raise BadInput(f"{player.name} is not in the list of players.")
        return Player(player.id, name)

    def remove(self, player: Player) -> None:
        """Remove the name alone. Each game's `Keeper` deletes the rest."""
        with self.database.writing() as sql:
            sql.execute("DELETE FROM players WHERE id = ?", (player.id,))
        self.database.wipe_log()

    def _free_name(self, typed: str, owner: Player | None = None) -> str:
        name = _one_spelling(typed)
        if not name:
            raise BadInput("Type a name.")
        if len(name) > LONGEST_NAME:
            raise BadInput(
                f"A name has at most {LONGEST_NAME} characters; this one has {len(name):,}."
            )
        if terminal.plain(name) != name:
            raise BadInput(f"A name cannot hold control characters: {terminal.plain(name)}")
        other = self.with_name(name)
        if other == GUEST:
            raise BadInput(f"{GUEST.name} is whoever has not given a name. Choose another name.")
        if other is not None and other != owner:
            raise BadInput(f"There is already a player called {other.name}.")
        return name

    def _import_from_rps(self) -> None:
        """Formats 1 and 2 kept the players in `rps.sqlite3`. They are copied from there once."""
        path, rows = storage.file_of("rps"), []
        try:
            if path.exists():
                with closing(storage.open_without_writing(path)) as old:
                    rows = old.execute("SELECT id, name FROM players").fetchall()
            with self.database.writing() as sql:
                if sql.execute("INSERT OR IGNORE INTO imports VALUES (?)", (path.name,)).rowcount:
                    sql.executemany("INSERT OR IGNORE INTO players VALUES (?, ?)", rows)
        except (OSError, UnicodeDecodeError, sqlite3.Error, StorageError):
            return  # The hand games say what is wrong with their file. The next launch tries again.


def _one_spelling(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFC", typed).split())
