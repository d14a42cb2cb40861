"""The games played in the window, and every hand of them."""

import json
import os
import random
import sqlite3
from typing import NamedTuple

from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.rules.game import Deal, Game
from gamelab.monkeystud.rules.history import SEAT, amounts
from gamelab.monkeystud.rules.recorded_hand import RecordedHand
from gamelab.monkeystud.table.ladder import Career, Result, final_scores, rating_after
from gamelab.monkeystud.table.session import Session
from gamelab.storage import Database


class SavedGame(NamedTuple):
    id: int
    started: float
    entrants: list[Entrant]
    chips: dict[str, int]
    hands: int
    quick: bool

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

    def as_shown(self, hand: RecordedHand) -> RecordedHand:
        """One of its hands, with only the hole cards that may go on the screen."""
        return hand if self.is_open_book else hand._replace(holes={})


class Records:
    def __init__(self, database: Database, player: int = 0) -> None:
        self.player = player
        """Whose games are listed, and who owns a new one."""
        self._database = database
        self._writer = os.urandom(8).hex()

    def save(self, game: int | None, session: Session, now: float) -> int:
        """Save where a game stands, and its hand if that has ended. Returns the game's id."""
        ended = session.hand.to_act is None
        with self._database.writing() as sql:
            game = self._own_row(sql, game, session, now)
            sql.execute(
                "UPDATE games SET chips = ?, hands = ?, deal = ?, moves = ?, last_played = ?"
                " WHERE id = ?",
                (
                    json.dumps(session.game.chips),
                    session.game.hands,
                    None if ended else json.dumps(session.deal),
                    "" if ended else session.moves,
                    now,
                    game,
                ),
            )
            if ended:
                hand = session.played
                holes = json.dumps(hand.holes), json.dumps(session.hand.holes)
                row = (game, hand.number, hand.history, *holes)
                sql.execute("REPLACE INTO hands VALUES (?, ?, ?, ?, ?)", row)
                self._rate(sql, game, session, now)
        return game

    def resume(self, game: int, rng: random.Random) -> Session | None:
        """The game at the very turn that it was left, unless it has since been won or deleted."""
        with self._database.writing() as sql:
            sql.execute("UPDATE games SET writer = ? WHERE id = ?", (self._writer, game))
            found = self._games("WHERE id = ?", game)
            if not found or found[0].winner is not None:
                return None
            return self._session(found[0], rng)

    def as_left(self, game: SavedGame) -> RecordedHand:
        """The hand that was on the table when an unfinished game was left."""
        [(deal,)] = self._database.read("SELECT deal FROM games WHERE id = ?", (game.id,))
        hand = self._session(game, random.Random()).played if deal else self.hands(game.id)[-1]
        return game.as_shown(hand)

    def is_newcomer(self) -> bool:
        """Whether the player has yet to finish a hand."""
        return not any(game.people and game.hands for game in self.games())

    def games(self, limit: int = -1) -> list[SavedGame]:
        """The player's games, the last played first."""
        order = "ORDER BY last_played DESC, id DESC"
        return self._games(f"WHERE player = ? {order} LIMIT ?", self.player, limit)

    def career(self) -> Career:
        columns = "game, bots, won, rating_before, rating_after"
        query = f"SELECT {columns} FROM results WHERE player = ? ORDER BY id"
        rows = self._database.read(query, (self.player,))
        return Career(
            [
                Result(game, tuple(json.loads(bots)), bool(won), *ratings)
                for game, bots, won, *ratings in rows
            ]
        )

    def hands(self, game: int) -> list[RecordedHand]:
        query = "SELECT number, history, holes FROM hands WHERE game = ? ORDER BY number"
        rows = self._database.read(query, (game,))
        return [
            RecordedHand(history, json.loads(holes), number=number)
            for number, history, holes in rows
        ]

    def hands_as_dealt(self, game: int) -> list[RecordedHand]:
        """A game's hands with every hole card, but for any that were saved without them."""
        query = "SELECT history, all_holes FROM hands WHERE game = ? ORDER BY number"
        rows = self._database.read(query, (game,))
        return [RecordedHand(history, json.loads(holes)) for history, holes in rows if holes]

    def delete(self, game: int) -> None:
        with self._database.writing() as sql:
            sql.execute("DELETE FROM games WHERE id = ?", (game,))

    def _session(self, saved: SavedGame, rng: random.Random) -> Session:
        [(deal, moves)] = self._database.read(
            "SELECT deal, moves FROM games WHERE id = ?", (saved.id,)
        )
        game = Game(saved.chips, rng, saved.hands, saved.quick)
        return Session(saved.entrants, game, Deal(*json.loads(deal)) if deal else None, moves)

    def _rate(self, sql: sqlite3.Connection, game: int, session: Session, now: float) -> None:
        if scores := final_scores(session):
            bots, before = json.dumps([each.bot for each in session.bots]), self.career().rating
            won, after = bool(session.people_left), rating_after(before, session, scores)
            sql.execute(
                "INSERT OR IGNORE INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                (self.player, game, now, bots, won, before, after),
            )

    def _games(self, clause: str, *values: int) -> list[SavedGame]:
        query = f"SELECT id, started, entrants, chips, hands, quick FROM games {clause}"
        games = []
        for game, started, who, chips, hands, quick in self._database.read(query, values):
            entrants = [Entrant(*each) for each in json.loads(who)]
            games.append(SavedGame(game, started, entrants, json.loads(chips), hands, bool(quick)))
        return games

    def _own_row(
        self, sql: sqlite3.Connection, game: int | None, session: Session, now: float
    ) -> int:
        """The row to write. If another copy of the program took the game up, ours branches off."""
        mine = "SELECT id FROM games WHERE id = ? AND writer = ?"
        if row := sql.execute(mine, (game, self._writer)).fetchone():
            return int(row[0])
        added = sql.execute(
            "INSERT INTO games (started, entrants, chips, writer, player, quick)"
            " VALUES (?, ?, '{}', ?, ?, ?)",
            (
                now,
                json.dumps(list(session.entrants.values())),
                self._writer,
                self.player,
                session.game.quick,
            ),
        )
        sql.execute(
            "INSERT INTO hands SELECT ?, number, history, holes, all_holes FROM hands"
            " WHERE game = ? AND number < ?",
            (added.lastrowid, game, session.number),
        )
        return int(added.lastrowid or 0)


def stacks_over_time(game: SavedGame, hands: list[RecordedHand]) -> dict[str, list[int]]:
    """By name, each player's chips before each of the hands, and after the last."""
    seated = [amounts(hand.history, SEAT) for hand in hands]
    return {
        name: [row.get(each, 0) for row in (*seated, game.chips)]
        for each, name in game.names.items()
    }
