"""Named players and their rounds, in SQLite. Only moves and numbers are kept, never a picture."""

import unicodedata
from collections.abc import Sequence
from time import time_ns
from typing import NamedTuple

from gamelab import terminal
from gamelab.errors import BadInput, StorageError
from gamelab.rps.match.played import Played
from gamelab.rps.players.csv_games import TELL_COLUMNS, flatten, unflatten
from gamelab.rps.rules import THREE, Move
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
    """,
    """
    CREATE TABLE rpsls_rounds (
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
    """,
]
LONGEST_NAME = 40

_COLUMNS = ("thrown", "computer", "level", "time", *TELL_COLUMNS)


class Player(NamedTuple):
    id: int
    name: str

    @property
    def is_guest(self) -> bool:
        return self.id == 0


GUEST = Player(0, "Guest")


class Records:
    """The players, whom both games share, and their rounds in the game of these `moves`."""

    def __init__(self, database: Database, moves: Sequence[Move] = THREE) -> None:
        self._database = database
        self._rounds = "rounds" if len(moves) == len(THREE) else "rpsls_rounds"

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
            # Other files are kept by id, and outlive this one if it is lost or damaged. An id
            # from the clock cannot be one of theirs.
            (last,) = sql.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence").fetchone()
            id = max(last + 1, time_ns() // 1000)
            sql.execute("INSERT INTO players (id, name) VALUES (?, ?)", (id, name))
        return Player(id, name)

    def forget(self, player: Player) -> None:
        with self._database.writing() as sql:
            sql.execute("DELETE FROM players WHERE id = ?", (player.id,))
        self._database.read("PRAGMA wal_checkpoint(TRUNCATE)")  # The log holds copies too.

    def count(self, player: Player) -> int:
        query = f"SELECT count(*) FROM {self._rounds} WHERE player = ?"
        return int(self._database.read(query, (player.id,))[0][0])

    def rounds(self, player: Player, last: int = -1) -> list[Played]:
        """The player's rounds, oldest first: all of them, or the `last` so many."""
        rows = self._database.read(
            f"SELECT {', '.join(_COLUMNS)} FROM {self._rounds} WHERE player = ? "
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
            query = f"SELECT coalesce(max(number), 0) FROM {self._rounds} WHERE player = ?"
            (last,) = sql.execute(query, (player.id,)).fetchone()
            sql.executemany(
                f"INSERT INTO {self._rounds} (player, number, {', '.join(_COLUMNS)}) "
                f"VALUES (?, ?{', ?' * len(_COLUMNS)})",
                (
                    (player.id, number, thrown, computer, level, time, *flatten(tells))
                    for number, (thrown, computer, tells, level, time) in enumerate(
                        rounds, last + 1
                    )
                ),
            )

    def take_back(self, player: Player, played: Played) -> None:
        """Delete a saved round. Another window may have saved later ones."""
        with self._database.writing() as sql:
            sql.execute(
                f"DELETE FROM {self._rounds} WHERE player = :player AND number = ("
                f"SELECT max(number) FROM {self._rounds} WHERE player = :player "
                "AND thrown = :thrown AND computer = :computer AND time = :time)",
                {
                    "player": player.id,
                    "thrown": played.player,
                    "computer": played.computer,
                    "time": played.time,
                },
            )


def _tidy_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not name:
        raise BadInput("Type a name.")
    if len(name) > LONGEST_NAME:
        raise BadInput(f"A name has at most {LONGEST_NAME} characters; this one has {len(name):,}.")
    if terminal.plain(name) != name:
        raise BadInput(f"A name cannot hold control characters: {terminal.plain(name)}")
    if name.casefold() == GUEST.name.casefold():
        raise BadInput(f"{GUEST.name} is whoever has not given a name. Choose another name.")
    return name
