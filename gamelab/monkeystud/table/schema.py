"""The card room's database. A released script is never edited."""

from contextlib import closing

from gamelab.players import Keeper
from gamelab.storage import Database, file_of
from gamelab.words import counted

NAME = "monkeystud"

SCHEMA = [
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        started REAL NOT NULL,            -- seconds since 1970
        entrants TEXT NOT NULL,           -- JSON: [[id, name, bot], ...]
        chips TEXT NOT NULL,              -- JSON: {id: stack} after the last whole hand
        hands INTEGER NOT NULL DEFAULT 0,
        deal TEXT,                        -- JSON: [seats, ante, deck] of an unfinished hand
        moves TEXT NOT NULL DEFAULT '',   -- its replies so far, a letter each
        writer TEXT NOT NULL              -- the copy of the program that last took the game up
    );
    CREATE TABLE hands (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        history TEXT NOT NULL,
        holes TEXT NOT NULL,              -- JSON: {id: card} for the people
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    """,
    # Players, quick games, results, reviews and puzzles. Older games become the guest's.
    """
    ALTER TABLE games ADD COLUMN player INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN quick INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN last_played REAL NOT NULL DEFAULT 0;
    UPDATE games SET last_played = started;
    CREATE TABLE results (
        id INTEGER PRIMARY KEY,
        player INTEGER NOT NULL,
        game INTEGER UNIQUE REFERENCES games ON DELETE SET NULL,
        finished REAL NOT NULL,
        bots TEXT NOT NULL,               -- JSON: [bot, ...]
        won INTEGER NOT NULL,
        rating_before REAL NOT NULL,
        rating_after REAL NOT NULL
    );
    CREATE TABLE reviews (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        person TEXT NOT NULL,             -- an entrant's id
        number INTEGER NOT NULL,          -- of the hand
        decisions INTEGER NOT NULL,
        slips TEXT NOT NULL,              -- JSON: [[move made, advice], ...]
        PRIMARY KEY (game, person, number)
    ) WITHOUT ROWID;
    CREATE TABLE puzzles (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        player INTEGER NOT NULL,
        game INTEGER REFERENCES games ON DELETE CASCADE,  -- NULL for a fresh spot
        number INTEGER NOT NULL,          -- of the hand in that game
        cost REAL NOT NULL,               -- in chips, of the move made there
        advice TEXT NOT NULL              -- JSON
    );
    CREATE TABLE answers (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        player INTEGER NOT NULL,
        puzzle INTEGER REFERENCES puzzles ON DELETE SET NULL,
        was_right INTEGER NOT NULL
    );
    CREATE INDEX answers_by_puzzle ON answers (puzzle);
    """,
    # Every hole card, as JSON. It is never shown, but lets the bots recall a game that is resumed.
    "ALTER TABLE hands ADD COLUMN all_holes TEXT;",
    # Matches, giving up, accuracy and puzzle ratings. An older win keeps the rung that it took, and
    # an older unfinished game is not at stake until it is played on.
    """
    ALTER TABLE games ADD COLUMN coached INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN at_stake INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN given_up INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE results ADD COLUMN wins_needed INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE results ADD COLUMN accuracy REAL;
    ALTER TABLE reviews ADD COLUMN weight REAL;
    ALTER TABLE answers ADD COLUMN rating REAL NOT NULL DEFAULT 1000;
    """,
]
_BY_PLAYER = ("answers", "puzzles", "results", "games")
"""The tables that have a `player` column."""


def _belongings(player: int) -> list[str]:
    if not file_of(NAME).exists():
        return []
    with closing(Database.open_or_memory(NAME, SCHEMA)) as database:
        [(games,)] = database.read("SELECT count(*) FROM games WHERE player = ?", (player,))
    return [counted(games, "MonkeyStud game")] if games else []


def _hand_over(giver: int, taker: int) -> None:
    with closing(Database.open(NAME, SCHEMA)) as database, database.writing() as sql:
        for table in _BY_PLAYER:
            sql.execute(f"UPDATE {table} SET player = ? WHERE player = ?", (taker, giver))


def _forget(player: int) -> None:
    with closing(Database.open(NAME, SCHEMA)) as database:
        with database.writing() as sql:
            for table in _BY_PLAYER:
                sql.execute(f"DELETE FROM {table} WHERE player = ?", (player,))
        database.wipe_log()


KEEPER = Keeper(_belongings, _hand_over, _forget)
