"""Named players and their rounds, in SQLite. Only moves and numbers are kept, never a picture."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from gamelab import terminal
from gamelab.errors import BadInput, StorageError
from gamelab.rps.match.played import Played
from gamelab.rps.players.csv_games import TELL_COLUMNS, flatten, unflatten
from gamelab.rps.rules import Move
from gamelab.storage import Database

NAME = "rps"
SCHEMA = [
    """
    CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,  -- A forgotten player's id is never given out again.
        name TEXT NOT NULL
    );
    CREATE TABLE rounds (
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        number INTEGER NOT NULL,
        thrown TEXT NOT NULL,
        computer TEXT NOT NULL,
        level TEXT NOT NULL,
        time TEXT NOT NULL,
        hand REAL, mouth REAL, eyes REAL, brow REAL, squint REAL, press REAL, smile REAL,
        lean_rock REAL, lean_paper REAL, lean_scissors REAL,
        PRIMARY KEY (player, number)
    ) WITHOUT ROWID
    """
]
GUEST = "Guest"
LONGEST_NAME = 40

_COLUMNS = ("thrown", "computer", "level", "time", *TELL_COLUMNS)
_COUNT = "SELECT coalesce(max(number), 0) FROM rounds WHERE player = ?"


class Player(NamedTuple):
    id: int
    name: str


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database

    @property
    def is_in_a_file(self) -> bool:
        """False when the file could not be used, and records last only until the window closes."""
        return bool(self._database.read("PRAGMA database_list")[0][2])

    def players(self) -> list[Player]:
        rows = self._database.read("SELECT id, name FROM players")
        return sorted((Player(*row) for row in rows), key=lambda player: player.name.casefold())

    def add_player(self, typed: str) -> Player:
        name = _tidy_name(typed)
        with self._database.writing() as sql:
            for other in self.players():
                if other.name.casefold() == name.casefold():
                    raise BadInput(f"There is already a player called {other.name}.")
            added = sql.execute("INSERT INTO players (name) VALUES (?)", (name,))
        return Player(added.lastrowid or 0, name)

    def forget(self, player: Player) -> None:
        with self._database.writing() as sql:
            sql.execute("DELETE FROM players WHERE id = ?", (player.id,))
        self._database.read("PRAGMA wal_checkpoint(TRUNCATE)")  # The log holds copies too.

    def count(self, player: Player) -> int:
        return int(self._database.read(_COUNT, (player.id,))[0][0])

    def rounds(self, player: Player, last: int = -1) -> list[Played]:
        """The player's rounds, oldest first: all of them, or the `last` so many."""
        rows = self._database.read(
            f"SELECT {', '.join(_COLUMNS)} FROM rounds WHERE player = ? "
            "ORDER BY number DESC LIMIT ?",
            (player.id, last),
        )
        try:
            return [
                Played(Move(thrown), Move(computer), unflatten(tells), level, time)
                for thrown, computer, level, time, *tells in reversed(rows)
            ]
        except ValueError as error:
            raise StorageError(f"A saved round of {player.name} is damaged: {error}.") from error

    def save(self, player: Player, rounds: Sequence[Played]) -> None:
        """Append rounds. They are numbered under the lock, so two windows can share a player."""
        with self._database.writing() as sql:
            if not sql.execute("SELECT 1 FROM players WHERE id = ?", (player.id,)).fetchone():
                raise StorageError(f"{player.name} was forgotten in another window.")
            sql.executemany(
                f"INSERT INTO rounds (player, number, {', '.join(_COLUMNS)}) "
                f"VALUES (?, ?{', ?' * len(_COLUMNS)})",
                (
                    (player.id, number, thrown, computer, level, time, *flatten(tells))
                    for number, (thrown, computer, tells, level, time) in enumerate(
                        rounds, self.count(player) + 1
                    )
                ),
            )


def _tidy_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not name:
        raise BadInput("Type a name.")
    if len(name) > LONGEST_NAME:
        raise BadInput(f"A name has at most {LONGEST_NAME} characters; this one has {len(name):,}.")
    if terminal.plain(name) != name:
        raise BadInput(f"A name cannot hold control characters: {terminal.plain(name)}")
    if name.casefold() == GUEST.casefold():
        raise BadInput(f"{GUEST} is for playing without a record. Choose another name.")
    return name
