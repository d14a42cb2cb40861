"""Rounds and matches of both hand games, in SQLite. Only moves and numbers are kept."""

from collections.abc import Sequence
from contextlib import closing

from gamelab.errors import StorageError
from gamelab.players import Keeper, Player
from gamelab.rps.match.played import Played
from gamelab.rps.players.csv_games import TELL_COLUMNS, flatten, unflatten
from gamelab.rps.rules import THREE, Move
from gamelab.storage import Database, file_of
from gamelab.words import counted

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
    # Players now have a file of their own, so rounds no longer refer to the table of that name
    # here. It stays for `gamelab.players` to copy from.
    ";".join(
        f"""
        CREATE TABLE copied (
            player INTEGER NOT NULL,
            number INTEGER NOT NULL,
            thrown TEXT NOT NULL,
            computer TEXT NOT NULL,
            level TEXT NOT NULL,
            time TEXT NOT NULL,
            hand REAL, mouth REAL, eyes REAL, brow REAL, squint REAL, press REAL, smile REAL,
            lean_rock REAL, lean_paper REAL, lean_scissors REAL,
            PRIMARY KEY (player, number)
        ) WITHOUT ROWID;
        INSERT INTO copied SELECT * FROM {table};
        DROP TABLE {table};
        ALTER TABLE copied RENAME TO {table}
        """
        for table in ("rounds", "rpsls_rounds")
    ),
    """
    CREATE TABLE matches (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        moves INTEGER NOT NULL,  -- 3, or 5 for RPSLS.
        player INTEGER,  -- Of two people, one who gave no name or has been forgotten is NULL.
        rival INTEGER,
        level TEXT NOT NULL,  -- The computer's, or empty for a match of two people.
        first_to INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        losses INTEGER NOT NULL,
        ties INTEGER NOT NULL,
        corrected INTEGER NOT NULL,
        time TEXT NOT NULL
    )
    """,
]

_COLUMNS = ("thrown", "computer", "level", "time", *TELL_COLUMNS)


class Records:
    """The rounds of the game that has these `moves`."""

    def __init__(self, database: Database, moves: Sequence[Move] = THREE) -> None:
        self._database = database
        self._rounds = "rounds" if len(moves) == len(THREE) else "rpsls_rounds"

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


def _belongings(player: int) -> list[str]:
    """The guest's rounds are never stored, so only matches can be handed over."""
    if not file_of(NAME).exists():
        return []
    with closing(Database.open(NAME, SCHEMA)) as database:
        ((count,),) = database.read("SELECT count(*) FROM matches WHERE player = ?", (player,))
    return [counted(count, "leaderboard result")] if count else []


def _hand_over(giver: int, taker: int) -> None:
    if file_of(NAME).exists():
        with closing(Database.open(NAME, SCHEMA)) as database, database.writing() as sql:
            sql.execute("UPDATE matches SET player = ? WHERE player = ?", (taker, giver))


def _forget(player: int) -> None:
    if not file_of(NAME).exists():
        return
    with closing(Database.open(NAME, SCHEMA)) as database:
        with database.writing() as sql:
            for table in ("rounds", "rpsls_rounds"):
                sql.execute(f"DELETE FROM {table} WHERE player = ?", (player,))
            sql.execute("DELETE FROM players WHERE id = ?", (player,))
            # A match of two people is the other person's too.
            for side in ("player", "rival"):
                sql.execute(f"UPDATE matches SET {side} = NULL WHERE {side} = ?", (player,))
            sql.execute("DELETE FROM matches WHERE player IS NULL AND rival IS NULL")
        database.wipe_log()


KEEPER = Keeper(_belongings, _hand_over, _forget)
