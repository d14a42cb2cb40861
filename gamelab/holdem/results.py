"""What a calculation answers. Every chance is a fraction of 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

HAND_RANKS = (
    "high_card", "one_pair", "two_pair", "three_of_a_kind", "straight",
    "flush", "full_house", "four_of_a_kind", "straight_flush",
)  # fmt: skip


@dataclass(frozen=True)
class Odds:
    """One player's prospects at showdown."""

    win: float
    """The chance of winning alone."""
    tie: float
    """The chance of sharing the pot."""
    lose: float
    equity: float
    """The expected share of the pot."""
    std_error: float
    """The standard error of `equity`, or 0 when it is exact."""
    hand_ranks: dict[str, float]
    """The chance of finishing with exactly each rank."""


def odds_from(chances: Sequence[float], std_error: float = 0.0) -> Odds:
    """Make `Odds` from the chances to win and to tie, the equity, and the nine hand ranks."""
    # Clear away rounding, so that what cannot happen is 0 and what must is 1.
    lose, win, tie, equity, *ranks = [
        0.0 if chance < 1e-13 else 1.0 if chance > 1 - 1e-13 else chance
        for chance in (1 - chances[0] - chances[1], *chances)
    ]
    return Odds(win, tie, lose, equity, std_error, dict(zip(HAND_RANKS, ranks, strict=True)))


@dataclass(frozen=True)
class Result:
    method: Literal["exact", "monte_carlo"]
    trials: int
    """How many showdowns were counted or sampled."""
    players: tuple[Odds, ...]


@dataclass(frozen=True)
class OddsWithChips(Odds):
    """The odds for the main pot, and what all the pots are worth."""

    expected: float
    """The chips that the player ends with on average, an uncalled excess included."""
    expected_error: float
    """Its standard error; 0 when it is exact."""


@dataclass(frozen=True)
class PotOdds:
    amount: float
    players: tuple[int, ...]
    """The players who can win the pot, counted from 0."""
    equities: tuple[float, ...]
    """For every player at the table: 0 for one who is not in it."""
    std_errors: tuple[float, ...]


@dataclass(frozen=True)
class ResultWithPots(Result):
    players: tuple[OddsWithChips, ...]
    pots: tuple[PotOdds, ...]
    """The main pot first. An uncalled excess is a last one with one player."""
