"""The rungs that a player climbs, and the matches that win them."""

from collections.abc import Sequence
from functools import cache
from statistics import fmean
from typing import NamedTuple

from gamelab.monkeystud.hosting.entrants import PERSON, Entrant
from gamelab.monkeystud.rules.narration import YOU
from gamelab.monkeystud.table.monkeys import MONKEYS, seat
from gamelab.monkeystud.table.rating import FIRST_RATING
from gamelab.words import joined

WINS_NEEDED = 2


class Rung(NamedTuple):
    name: str
    style: str
    tables: tuple[tuple[str, ...], ...]
    """The rivals of a game. Where there are several tables, a match takes them in turn."""
    games: int
    """The most games that a match can last."""

    @property
    def bots(self) -> tuple[str, ...]:
        return sum(self.tables, ())

    @property
    def entrants(self) -> list[Entrant]:
        """Who sits down for the first game."""
        return _seated(self.tables[0])

    @property
    def rating(self) -> int:
        return round(fmean(MONKEYS[bot].rating for bot in self.bots))


def _seated(bots: Sequence[str]) -> list[Entrant]:
    return seat([(YOU, PERSON), *((bot, bot) for bot in bots)])


def _heads_up(*bots: str) -> Rung:
    """A rung for one monkey, or for several that their games put in no clear order."""
    style = "The three best take turns." if bots[1:] else MONKEYS[bots[0]].style
    name = joined([MONKEYS[bot].name for bot in bots])
    return Rung(name, style, tuple((bot,) for bot in bots), games=3)


def _table(name: str, style: str, bots: str) -> Rung:
    return Rung(name, style, (tuple(f"p_{bot}" for bot in bots.split()),), games=5)


HEADS_UP = (
    _heads_up("p_caller"),
    _heads_up("p_computer"),
    _heads_up("p_random"),
    _heads_up("p_raiser"),
    _heads_up("p_odds"),
    _heads_up("p_shark", "p_solver", "p_master"),
)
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
    wins_needed: int = WINS_NEEDED
    """How many wins took a rung by the rules under which the game was played."""
    accuracy: float | None = None
    """None until the game has been reviewed."""


class Match(NamedTuple):
    rung: Rung
    won: int = 0
    lost: int = 0
    wins_needed: int = WINS_NEEDED

    @property
    def is_won(self) -> bool:
        return self.won >= self.wins_needed

    @property
    def is_lost(self) -> bool:
        return self.rung.games - self.lost < self.wins_needed

    @property
    def is_under_way(self) -> bool:
        return bool(self.won or self.lost) and not (self.is_won or self.is_lost)

    @property
    def words(self) -> str:
        score = f"{self.won}–{self.lost}"
        if self.is_won or self.is_lost:
            return f"Match {'won' if self.is_won else 'lost'} {score}."
        return f"The match stands at {score}."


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

    def matches(self, rung: Rung) -> list[Match]:
        """The matches on a rung, the oldest first. Only the last can be under way."""
        matches: list[Match] = []
        for result in self.results:
            if rung_of(result.bots) == rung:
                so_far = matches.pop() if matches and matches[-1].is_under_way else Match(rung)
                won, lost = so_far.won + result.won, so_far.lost + (not result.won)
                # A loss from before there were matches does not count against the first one.
                if result.won or result.wins_needed > 1:
                    matches.append(Match(rung, won, lost, result.wins_needed))
        return matches

    def match_under_way(self, rung: Rung) -> Match | None:
        return next((match for match in self.matches(rung) if match.is_under_way), None)

    def has_won(self, rung: Rung) -> bool:
        return any(match.is_won for match in self.matches(rung))

    def has_topped(self, ladder: Sequence[Rung]) -> bool:
        return all(map(self.has_won, ladder))

    def next_rung(self, ladder: Sequence[Rung]) -> Rung:
        """The rung whose match was last left open, else the lowest yet to win, else the top."""
        latest = (rung_of(result.bots) for result in reversed(self.results))
        last = next((rung for rung in latest if rung in ladder), None)
        if last and self.match_under_way(last) and not self.has_won(last):
            return last
        return next((rung for rung in ladder if not self.has_won(rung)), ladder[-1])

    def next_table(self, rung: Rung) -> list[Entrant]:
        """Who sits down for the player's next game on a rung."""
        return _seated(rung.tables[sum(self.record(rung)) % len(rung.tables)])

    def standing(self, rung: Rung) -> str:
        """How the player stands on a rung, or what it takes."""
        if match := self.match_under_way(rung):
            return match.words
        if self.has_won(rung):
            return "You have won this rung."
        return f"Win {WINS_NEEDED} games of {rung.games} to take this rung."


@cache
def rung_of(bots: tuple[str, ...]) -> Rung | None:
    rungs = (rung for ladder in LADDERS for rung in ladder)
    return next((rung for rung in rungs if sorted(bots) in map(sorted, rung.tables)), None)


def ladder_of(rung: Rung) -> Sequence[Rung]:
    return next(ladder for ladder in LADDERS if rung in ladder)
