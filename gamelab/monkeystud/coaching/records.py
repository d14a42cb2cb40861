"""Kept reviews, and the puzzles that come of them."""

import json
import sqlite3
from itertools import takewhile

from gamelab.monkeystud.coaching.accuracy import accuracy
from gamelab.monkeystud.coaching.advice import Advice, HandReview, Slip
from gamelab.monkeystud.coaching.puzzles import Puzzle, Tally
from gamelab.monkeystud.rules.hand import View
from gamelab.monkeystud.table.rating import FIRST_RATING, elo_change
from gamelab.monkeystud.table.records import Records, SavedGame
from gamelab.storage import Database

REST = 3
"""How many other puzzles are answered before a missed one comes back."""

LATEST = 5
"""How many of the latest games are reviewed without being asked."""

_UNSOLVED = (
    "player = ? AND NOT EXISTS (SELECT 1 FROM answers WHERE puzzle = puzzles.id AND was_right)"
)


class CoachRecords:
    """The reviews and puzzles of whichever player `games` belongs to."""

    def __init__(self, database: Database, games: Records) -> None:
        self._database, self._games = database, games

    def reviews(self, game: int, person: str) -> list[HandReview]:
        query = "SELECT number, decisions, slips, weight FROM reviews WHERE game = ? AND person = ?"
        reviews = []
        for number, decisions, kept, weight in self._database.read(query, (game, person)):
            slips = (Slip(number, move, Advice.from_json(each)) for move, each in json.loads(kept))
            reviews.append(HandReview(number, decisions, tuple(slips), weight=weight))
        return reviews

    def unreviewed(self, game: int, person: str) -> dict[int, View]:
        """By number, the hands that a person played and that this coach has yet to judge."""
        query = "SELECT number FROM reviews WHERE game = ? AND person = ? AND weight IS NOT NULL"
        done = {number for (number,) in self._database.read(query, (game, person))}
        hands = (hand for hand in self._games.hands(game) if hand.number not in done)
        return {hand.number: hand.view(person) for hand in hands if person in hand.holes}

    def keep(self, game: SavedGame, person: str, review: HandReview) -> None:
        """Save a hand's review. Its slips become puzzles only if one person played, and so is the
        player."""
        slips = json.dumps([(slip.move, slip.advice.as_json()) for slip in review.slips])
        with self._database.writing() as sql:
            added = sql.execute(
                "INSERT INTO reviews SELECT id, ?, ?, ?, ?, ? FROM games WHERE id = ?"
                " ON CONFLICT (game, person, number) DO UPDATE"
                " SET slips = excluded.slips, weight = excluded.weight WHERE weight IS NULL",
                (person, review.number, review.decisions, slips, review.weight, game.id),
            )
            if not added.rowcount or len(game.people) > 1:
                return
            for slip in review.puzzles:
                self._add(sql, Puzzle(slip.advice, None, game.id, slip.number), slip.cost)

    def keep_accuracy(self, game: SavedGame, person: str) -> None:
        """Put a game's accuracy with its result, once all its hands have been reviewed. A game that
        was played on with the coach gets none."""
        result = self._games.career().result_of(game.id)
        if result is None or result.accuracy is not None or game.coached:
            return
        if (score := accuracy(self.reviews(game.id, person))) is not None:
            with self._database.writing() as sql:
                sql.execute("UPDATE results SET accuracy = ? WHERE game = ?", (score, game.id))

    def latest_games(self) -> list[tuple[SavedGame, str]]:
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
            rating = self.tally().rating
            if not puzzle.misses:
                rating += elo_change(rating, puzzle.rating, right)
            sql.execute(
                "INSERT INTO answers VALUES (NULL, ?, (SELECT id FROM puzzles WHERE id = ?), ?, ?)",
                (self._games.player, kept, right, rating),
            )

    def tally(self) -> Tally:
        player = (self._games.player,)
        query = "SELECT was_right, rating FROM answers WHERE player = ? ORDER BY id DESC"
        answers = self._database.read(query, player)
        rights, rating = [right for right, _ in answers], answers[0][1] if answers else FIRST_RATING
        [(waiting,)] = self._database.read(
            f"SELECT COUNT(*) FROM puzzles WHERE {_UNSOLVED}", player
        )
        return Tally(sum(rights), len(rights), sum(takewhile(bool, rights)), waiting, rating)

    def _add(self, sql: sqlite3.Connection, puzzle: Puzzle, cost: float) -> int | None:
        """Keep a puzzle. If an earlier coach set the same turn, this advice replaces its own."""
        advice = json.dumps(puzzle.advice.as_json())
        query = "SELECT id, advice FROM puzzles WHERE game = ? AND number = ?"
        for known, kept in sql.execute(query, (puzzle.game, puzzle.number)).fetchall():
            if Advice.from_json(json.loads(kept)).view == puzzle.advice.view:
                sql.execute("UPDATE puzzles SET advice = ? WHERE id = ?", (advice, known))
                return int(known)
        row = (self._games.player, puzzle.game, puzzle.number, cost, advice)
        return sql.execute("INSERT INTO puzzles VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
