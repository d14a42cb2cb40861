"""The rungs that a player climbs, and the rating that follows their games."""

from collections.abc import Mapping, Sequence
from functools import cache
from statistics import fmean
from typing import NamedTuple

from gamelab.monkeystud.hosting.entrants import PERSON, Entrant
from gamelab.monkeystud.rules.narration import YOU
from gamelab.monkeystud.table.monkeys import MONKEYS, seat
from gamelab.monkeystud.table.session import Session

FIRST_RATING = 1000
MOST_CHANGE = 40
"""Elo's K: the most that one game can move a rating."""


class Rung(NamedTuple):
    name: str
    style: str
    bots: tuple[str, ...]

    @property
    def entrants(self) -> list[Entrant]:
        return seat([(YOU, PERSON), *((bot, bot) for bot in self.bots)])

    @property
    def rating(self) -> int:
        return round(fmean(MONKEYS[bot].rating for bot in self.bots))


def _table(name: str, style: str, bots: str) -> Rung:
    return Rung(name, style, tuple(f"p_{bot}" for bot in bots.split()))


HEADS_UP = tuple(Rung(monkey.name, monkey.style, (bot,)) for bot, monkey in MONKEYS.items())
FULL_TABLES = (
    _table("The Nursery", "Four seats, and nobody watches your cards.", "caller computer random"),
    _table(
        "The Watering Hole", "Six seats, wild but for Abacus.", "caller computer random raiser odds"
    ),
    _table("The Canopy", "Six seats, and Shades is watching.", "computer random raiser odds shark"),
    _table(
        "The Treetop",
        "Eight seats, with the three best monkeys.",
        "computer random raiser odds shark solver master",
    ),
)
LADDERS = (HEADS_UP, FULL_TABLES)


class Result(NamedTuple):
    """How a rated game ended for the player."""

    game: int | None
    """The game's id, or None once the game itself has been deleted."""
    bots: tuple[str, ...]
    won: bool
    before: float
    after: float
    """The player's rating before and after the game."""


class Career(NamedTuple):
    results: Sequence[Result]
    """The player's rated games, the oldest first."""

    @property
    def rating(self) -> float:
        return self.results[-1].after if self.results else FIRST_RATING

    def record(self, rung: Rung | None = None) -> tuple[int, int]:
        """Games won and lost, on one rung or in all."""
        won = [each.won for each in self.results if rung in (None, rung_of(each.bots))]
        return sum(won), len(won) - sum(won)

    def words(self, rung: Rung | None = None) -> str:
        """The record, if there is one."""
        won, lost = self.record(rung)
        return f"Won {won:,}, lost {lost:,}" if won or lost else ""

    def result_of(self, game: int | None) -> Result | None:
        return next((each for each in self.results if game and each.game == game), None)

    def next_rung(self, ladder: Sequence[Rung]) -> Rung:
        """The rung above the highest that has been beaten, or else the top one again."""
        beaten = [place for place, rung in enumerate(ladder) if self.record(rung)[0]]
        return ladder[min(max(beaten, default=-1) + 1, len(ladder) - 1)]


@cache
def rung_of(bots: tuple[str, ...]) -> Rung | None:
    rungs = (rung for ladder in LADDERS for rung in ladder)
    return next((rung for rung in rungs if sorted(rung.bots) == sorted(bots)), None)


def rung_above(rung: Rung) -> Rung | None:
    ladder = next(ladder for ladder in LADDERS if rung in ladder)
    return next(iter(ladder[ladder.index(rung) + 1 :]), None)


def is_rated(entrants: Sequence[Entrant]) -> bool:
    """Whether this is one person against monkeys. Nobody else has a rating to measure by."""
    return [each.bot for each in entrants if each.bot not in MONKEYS] == [PERSON]


def final_scores(session: Session) -> dict[str, float]:
    """If this hand ended a rated game for the person, their score against each rival.

    That is 1 for outlasting them, a half for going out in the same hand, and otherwise 0.
    """
    chips, hand = session.game.chips, session.hand
    if hand.to_act is not None or session.is_watched or not is_rated([*session.entrants.values()]):
        return {}
    if session.game.winner in session.people:
        return {bot.id: 1.0 for bot in session.bots}
    if session.people_left:
        return {}
    return {
        bot.id: 0.0 if chips[bot.id] else 0.5 if hand.cards(bot.id) else 1.0 for bot in session.bots
    }


def rating_after(rating: float, session: Session, scores: Mapping[str, float]) -> float:
    """Elo's update, averaged over the rivals."""
    surprises = (
        scores[rival.id] - 1 / (1 + 10 ** ((MONKEYS[rival.bot].rating - rating) / 400))
        for rival in session.bots
    )
    return rating + MOST_CHANGE * fmean(surprises)
