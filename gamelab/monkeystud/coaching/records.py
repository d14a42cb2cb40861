"""Kept reviews, and the puzzles that come of them."""

import json
import sqlite3
from itertools import takewhile

from gamelab.monkeystud.coaching.advice import Advice, HandReview, Slip
from gamelab.monkeystud.coaching.puzzles import Puzzle, Tally
from gamelab.monkeystud.rules.hand import View
from gamelab.monkeystud.table.records import Records, SavedGame
from gamelab.storage import Database

REST = 3
"""How many other puzzles are answered before a missed one comes back."""

LATEST = 5
"""How many of the latest games are searched for puzzles without being asked."""

_UNSOLVED = (
    "player = ? AND NOT EXISTS (SELECT 1 FROM answers WHERE puzzle = puzzles.id AND was_right)"
)


class CoachRecords:
    """The reviews and puzzles of whichever player `games` belongs to."""

    def __init__(self, database: Database, games: Records) -> None:
        self._database, self._games = database, games

    def reviews(self, game: int, person: str) -> list[HandReview]:
        query = "SELECT number, decisions, slips FROM reviews WHERE game = ? AND person = ?"
        reviews = []
        for number, decisions, kept in self._database.read(query, (game, person)):
            slips = (Slip(number, move, Advice.from_json(each)) for move, each in json.loads(kept))
            reviews.append(HandReview(number, decisions, tuple(slips)))
        return reviews

    def unreviewed(self, game: int, person: str) -> dict[int, View]:
        """By number, the hands that a person played and that have yet to be judged."""
        query = "SELECT number FROM reviews WHERE game = ? AND person = ?"
        done = {number for (number,) in self._database.read(query, (game, person))}
        hands = (hand for hand in self._games.hands(game) if hand.number not in done)
        return {hand.number: hand.view(person) for hand in hands if person in hand.holes}

    def keep(self, game: SavedGame, person: str, review: HandReview) -> None:
        """Save a hand's review. Its slips become puzzles only if one person played, and so is the
        player."""
        slips = json.dumps([(slip.move, slip.advice.as_json()) for slip in review.slips])
        with self._database.writing() as sql:
            added = sql.execute(
                "INSERT OR IGNORE INTO reviews SELECT id, ?, ?, ?, ? FROM games WHERE id = ?",
                (person, review.number, review.decisions, slips, game.id),
            )
            for slip in review.puzzles if added.rowcount and len(game.people) == 1 else ():
                self._add(sql, Puzzle(slip.advice, None, game.id, slip.number), slip.cost)

    def puzzle_sources(self) -> list[tuple[SavedGame, str]]:
        """The player's latest games on their own, each with their id in it."""
        games = self._games.games(LATEST)
        return [(game, game.people[0].id) for game in games if len(game.people) == 1]

    def due_puzzle(self) -> Puzzle | None:
        """A missed one that has had its rest, or else the costliest slip not yet set.

        None when it is a fresh one's turn, as every other one is.
        """
        query = "SELECT puzzle FROM answers WHERE player = ? ORDER BY id DESC"
        answered = [puzzle for (puzzle,) in self._database.read(query, (self._games.player,))]
        if len(answered) % 2:
            return None
        misses = "(SELECT COUNT(*) FROM answers WHERE puzzle = puzzles.id)"
        last = "(SELECT MAX(id) FROM answers WHERE puzzle = puzzles.id)"
        query = (
            f"SELECT advice, id, game, number, {misses} FROM puzzles WHERE {_UNSOLVED}"
            f" ORDER BY {last} NULLS LAST, cost DESC LIMIT {REST + 1}"
        )
        for advice, *rest in self._database.read(query, (self._games.player,)):
            if rest[0] not in answered[:REST]:
                return Puzzle(Advice.from_json(json.loads(advice)), *rest)
        return None

    def answer(self, puzzle: Puzzle, move: int) -> None:
        """Record an answer. A fresh puzzle is kept only if it is missed."""
        right = puzzle.is_answer(move)
        with self._database.writing() as sql:
            kept = puzzle.id if puzzle.id or right else self._add(sql, puzzle, 0)
            sql.execute(
                "INSERT INTO answers VALUES (NULL, ?, (SELECT id FROM puzzles WHERE id = ?), ?)",
                (self._games.player, kept, right),
            )

    def tally(self) -> Tally:
        player = (self._games.player,)
        query = "SELECT was_right FROM answers WHERE player = ? ORDER BY id DESC"
        rights = [right for (right,) in self._database.read(query, player)]
        [(waiting,)] = self._database.read(
            f"SELECT COUNT(*) FROM puzzles WHERE {_UNSOLVED}", player
        )
        return Tally(sum(rights), len(rights), sum(takewhile(bool, rights)), waiting)

    def _add(self, sql: sqlite3.Connection, puzzle: Puzzle, cost: float) -> int | None:
        advice = json.dumps(puzzle.advice.as_json())
        row = (self._games.player, puzzle.game, puzzle.number, cost, advice)
        return sql.execute("INSERT INTO puzzles VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
