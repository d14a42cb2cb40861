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
from gamelab.monkeystud.table.ladder import WINS_NEEDED, Career, Result
from gamelab.monkeystud.table.rating import (
    final_scores,
    is_at_stake,
    is_behind,
    rating_after,
    scores_on_giving_up,
)
from gamelab.monkeystud.table.session import Session
from gamelab.storage import Database


class SavedGame(NamedTuple):
    id: int
    started: float
    entrants: list[Entrant]
    chips: dict[str, int]
    hands: int
    quick: bool
    at_stake: bool = False
    """Whether giving it up, or deleting it, would be a rated loss."""
    given_up: bool = False
    coached: bool = False

    @property
    def winner(self) -> Entrant | None:
        left = [entrant for entrant in self.entrants if self.chips[entrant.id]]
        return left[0] if len(left) == 1 else None

    @property
    def people(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.is_person]

    @property
    def is_decided(self) -> bool:
        """Whether it is over for those who sat down: won, given up, or lost by them all."""
        all_out = bool(self.people) and not any(self.chips[each.id] for each in self.people)
        return all_out or self.given_up or self.winner is not None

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
            if session.coached and self._game(game).at_stake and is_behind(session):
                self._lose(sql, self._game(game), now)
            sql.execute(
                "UPDATE games SET chips = ?, hands = ?, deal = ?, moves = ?, last_played = ?,"
                " coached = ?, at_stake = ? AND NOT given_up WHERE id = ?",
                (
                    json.dumps(session.game.chips),
                    session.game.hands,
                    None if ended else json.dumps(session.deal),
                    "" if ended else session.moves,
                    now,
                    session.coached,
                    is_at_stake(session),
                    game,
                ),
            )
            if ended:
                hand = session.played
                holes = json.dumps(hand.holes), json.dumps(session.hand.holes)
                row = (game, hand.number, hand.history, *holes)
                sql.execute("REPLACE INTO hands VALUES (?, ?, ?, ?, ?)", row)
            if scores := final_scores(session):
                self._rate(sql, game, session.bots, scores, bool(session.people_left), now)
        return game

    def at_stake(self) -> list[SavedGame]:
        """The player's rated games that have been put down, the last played first."""
        return self._games("WHERE player = ? AND at_stake ORDER BY last_played DESC", self.player)

    def give_up(self, game: int, now: float) -> None:
        """End a rated game as a loss. Its hands stay, to be replayed and reviewed."""
        with self._database.writing() as sql:
            for saved in self._games("WHERE id = ? AND at_stake", game):
                self._lose(sql, saved, now)
                sql.execute("UPDATE games SET at_stake = 0, given_up = 1 WHERE id = ?", (game,))

    def resume(self, game: int, rng: random.Random) -> Session | None:
        """The game at the very turn that it was left, unless it has since ended or been deleted."""
        with self._database.writing() as sql:
            sql.execute("UPDATE games SET writer = ? WHERE id = ?", (self._writer, game))
            found = self._games("WHERE id = ?", game)
            if not found or found[0].winner is not None or found[0].given_up:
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
        columns = "game, bots, won, rating_before, rating_after, wins_needed, accuracy"
        query = f"SELECT {columns} FROM results WHERE player = ? ORDER BY id"
        rows = self._database.read(query, (self.player,))
        return Career(
            [
                Result(game, tuple(json.loads(bots)), bool(won), *rest)
                for game, bots, won, *rest in rows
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

    def delete(self, game: int, now: float) -> None:
        """Delete a game and its hands. One that is at stake is given up."""
        with self._database.writing() as sql:
            for saved in self._games("WHERE id = ? AND at_stake", game):
                self._lose(sql, saved, now)
            sql.execute("DELETE FROM games WHERE id = ?", (game,))

    def _session(self, saved: SavedGame, rng: random.Random) -> Session:
        [(deal, moves)] = self._database.read(
            "SELECT deal, moves FROM games WHERE id = ?", (saved.id,)
        )
        game = Game(saved.chips, rng, saved.hands, saved.quick)
        session = Session(saved.entrants, game, Deal(*json.loads(deal)) if deal else None, moves)
        session.coached = saved.coached
        return session

    def _lose(self, sql: sqlite3.Connection, game: SavedGame, now: float) -> None:
        rivals = [each for each in game.entrants if not each.is_person]
        self._rate(sql, game.id, rivals, scores_on_giving_up(rivals, game.chips), False, now)

    def _rate(
        self,
        sql: sqlite3.Connection,
        game: int,
        rivals: list[Entrant],
        scores: dict[str, float],
        won: bool,
        now: float,
    ) -> None:
        """Record a game's result, unless it already has one."""
        bots, before = json.dumps([each.bot for each in rivals]), self.career().rating
        after = rating_after(before, rivals, scores)
        sql.execute(
            "INSERT OR IGNORE INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
            (self.player, game, now, bots, won, before, after, WINS_NEEDED),
        )

    def _game(self, game: int) -> SavedGame:
        return self._games("WHERE id = ?", game)[0]

    def _games(self, clause: str, *values: int) -> list[SavedGame]:
        columns = "id, started, entrants, chips, hands, quick, at_stake, given_up, coached"
        games = []
        for row in self._database.read(f"SELECT {columns} FROM games {clause}", values):
            game, started, who, chips, hands, *flags = row
            entrants = [Entrant(*each) for each in json.loads(who)]
            games.append(
                SavedGame(game, started, entrants, json.loads(chips), hands, *map(bool, flags))
            )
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
