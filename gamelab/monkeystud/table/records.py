"""The games played in the window, and every hand of them."""

import json
import os
import random
import sqlite3
from typing import NamedTuple

from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.rules.game import Deal, Game
from gamelab.monkeystud.rules.history import SEAT, amounts
from gamelab.monkeystud.table.session import PlayedHand, Session
from gamelab.storage import Database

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
    """
]


class SavedGame(NamedTuple):
    id: int
    started: float
    entrants: list[Entrant]
    chips: dict[str, int]
    hands: int

    @property
    def winner(self) -> Entrant | None:
        left = [entrant for entrant in self.entrants if self.chips[entrant.id]]
        return left[0] if len(left) == 1 else None

    @property
    def people(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.is_person]

    @property
    def is_decided(self) -> bool:
        """Whether it is over for those who sat down: won, or lost by every one of them."""
        all_out = bool(self.people) and not any(self.chips[each.id] for each in self.people)
        return all_out or self.winner is not None

    @property
    def is_open_book(self) -> bool:
        """Whether the people's hole cards may be shown: not while they still play each other."""
        return self.winner is not None or sum(self.chips[each.id] > 0 for each in self.people) < 2

    @property
    def names(self) -> dict[str, str]:
        return {entrant.id: entrant.name for entrant in self.entrants}


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._writer = os.urandom(8).hex()

    def save(self, game: int | None, session: Session, now: float) -> int:
        """Save where a game stands, and its hand if that has ended. Returns the game's id."""
        ended = session.hand.to_act is None
        with self._database.writing() as sql:
            game = self._own_row(sql, game, session, now)
            sql.execute(
                "UPDATE games SET chips = ?, hands = ?, deal = ?, moves = ? WHERE id = ?",
                (
                    json.dumps(session.game.chips),
                    session.game.hands,
                    None if ended else json.dumps(session.deal),
                    "" if ended else session.moves,
                    game,
                ),
            )
            if ended:
                number, history, holes = session.played
                row = (game, number, history, json.dumps(holes))
                sql.execute("REPLACE INTO hands VALUES (?, ?, ?, ?)", row)
        return game

    def resume(self, game: int, rng: random.Random) -> Session | None:
        """The game at the very turn that it was left, unless it has since been won or deleted."""
        with self._database.writing() as sql:
            sql.execute("UPDATE games SET writer = ? WHERE id = ?", (self._writer, game))
            found = self._games("WHERE id = ?", game)
            if not found or found[0].winner is not None:
                return None
            [(deal, moves)] = sql.execute("SELECT deal, moves FROM games WHERE id = ?", (game,))
        saved = found[0]
        unfinished = Deal(*json.loads(deal)) if deal else None
        return Session(saved.entrants, Game(saved.chips, rng, saved.hands), unfinished, moves)

    def games(self, limit: int = -1) -> list[SavedGame]:
        """The newest first."""
        return self._games("ORDER BY id DESC LIMIT ?", limit)

    def hands(self, game: int) -> list[PlayedHand]:
        query = "SELECT number, history, holes FROM hands WHERE game = ? ORDER BY number"
        rows = self._database.read(query, (game,))
        return [PlayedHand(number, history, json.loads(holes)) for number, history, holes in rows]

    def delete(self, game: int) -> None:
        with self._database.writing() as sql:
            sql.execute("DELETE FROM games WHERE id = ?", (game,))

    def _games(self, clause: str, value: int) -> list[SavedGame]:
        query = f"SELECT id, started, entrants, chips, hands FROM games {clause}"
        return [
            SavedGame(game, started, [Entrant(*x) for x in json.loads(who)], json.loads(chips), n)
            for game, started, who, chips, n in self._database.read(query, (value,))
        ]

    def _own_row(
        self, sql: sqlite3.Connection, game: int | None, session: Session, now: float
    ) -> int:
        """The row to write. If another copy of the program took the game up, ours branches off."""
        mine = "SELECT id FROM games WHERE id = ? AND writer = ?"
        if row := sql.execute(mine, (game, self._writer)).fetchone():
            return int(row[0])
        added = sql.execute(
            "INSERT INTO games (started, entrants, chips, writer) VALUES (?, ?, '{}', ?)",
            (now, json.dumps(list(session.entrants.values())), self._writer),
        )
        sql.execute(
            "INSERT INTO hands SELECT ?, number, history, holes FROM hands"
            " WHERE game = ? AND number < ?",
            (added.lastrowid, game, session.number),
        )
        return int(added.lastrowid or 0)


def stacks_over_time(game: SavedGame, hands: list[PlayedHand]) -> dict[str, list[int]]:
    """By name, each player's chips before each of the hands, and after the last."""
    seated = [amounts(hand.history, SEAT) for hand in hands]
    return {
        name: [row.get(each, 0) for row in (*seated, game.chips)]
        for each, name in game.names.items()
    }
