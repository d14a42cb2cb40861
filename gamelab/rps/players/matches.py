"""Finished matches, and the leaderboards that they make."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from gamelab.players import Player
from gamelab.rps.match.score import Score
from gamelab.rps.players.profile import time_now
from gamelab.rps.rules import Move
from gamelab.storage import Database


class Standing(NamedTuple):
    """One player's record against one level of the computer, over matches of one length."""

    place: int
    player: Player
    best: tuple[int, int]
    """The player's wins and losses in their best match."""
    played: int
    won: int
    margin: float
    """Their wins minus their losses in an average match."""


class Rivalry(NamedTuple):
    """How many matches each of two people has won against the other, the leader first."""

    players: tuple[Player, Player]
    won: tuple[int, int]


class Matches:
    """The matches of the game that has these `moves`. Corrected ones are kept, and never rank."""

    def __init__(self, database: Database, moves: Sequence[Move]) -> None:
        self._database, self._size = database, len(moves)

    def save(
        self, score: Score, player: Player | None, rival: Player | None = None, level: str = ""
    ) -> int:
        """Keep a match against a `level` of the computer, or else against a `rival`, and return
        its id. In a match of two people, one who gave no name is None."""
        ids = (each.id if each else None for each in (player, rival))
        tally = score.first_to, score.wins, score.losses, score.ties, score.corrected
        with self._database.writing() as sql:
            saved = sql.execute(
                "INSERT INTO matches (moves, player, rival, level, first_to, wins, losses, ties, "
                "corrected, time) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (self._size, *ids, level, *tally, time_now()),
            )
        assert saved.lastrowid is not None
        return saved.lastrowid

    def delete(self, id: int) -> None:
        with self._database.writing() as sql:
            sql.execute("DELETE FROM matches WHERE id = ?", (id,))

    def forget(self, player: Player) -> None:
        """Delete a player's matches against the computer."""
        with self._database.writing() as sql:
            sql.execute(
                "DELETE FROM matches WHERE moves = ? AND player = ? AND level != ''",
                (self._size, player.id),
            )

    def leaderboard(self, everyone: Sequence[Player], level: str, first_to: int) -> list[Standing]:
        """Players by the margin of their best match, and those who share one by their average."""
        scores: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for id, wins, losses in self._database.read(
            "SELECT player, wins, losses FROM matches "
            "WHERE moves = ? AND level = ? AND first_to = ? AND NOT corrected",
            (self._size, level, first_to),
        ):
            scores[id].append((wins, losses))
        standings = [_standing(each, scores[each.id]) for each in everyone if each.id in scores]
        merits = [(_margin(each.best), each.margin) for each in standings]
        placed = (
            standing._replace(place=1 + sum(other > merit for other in merits))
            for standing, merit in zip(standings, merits, strict=True)
        )
        return sorted(placed, key=lambda standing: standing.place)

    def rivalries(self, everyone: Sequence[Player]) -> list[Rivalry]:
        """Each pair of named people who have played each other, the latest pair first."""
        named = {player.id: player for player in everyone}
        pairs: dict[frozenset[int], Counter[int]] = defaultdict(Counter)
        for left, right, left_won in self._database.read(
            "SELECT player, rival, wins > losses FROM matches "
            "WHERE moves = ? AND level = '' AND NOT corrected ORDER BY id DESC",
            (self._size,),
        ):
            if left in named and right in named:
                pairs[frozenset((left, right))].update({left: left_won, right: 1 - left_won})
        return [
            Rivalry((named[leader], named[other]), (more, fewer))
            for (leader, more), (other, fewer) in (won.most_common() for won in pairs.values())
        ]


def _standing(player: Player, scores: Sequence[tuple[int, int]]) -> Standing:
    margins = [_margin(score) for score in scores]
    won = sum(margin > 0 for margin in margins)
    return Standing(
        0, player, max(scores, key=_margin), len(scores), won, sum(margins) / len(scores)
    )


def _margin(score: tuple[int, int]) -> int:
    return score[0] - score[1]
