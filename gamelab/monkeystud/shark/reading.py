"""What a hand's betting says about the hole cards."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.monkeystud.analysis import odds
from gamelab.monkeystud.analysis.abstraction import band
from gamelab.monkeystud.analysis.spot import Spot
from gamelab.monkeystud.rules.hand_state import Turn
from gamelab.monkeystud.shark.habits import Choice, Habits, choices


def bands_at(spot: Spot, turn: Turn) -> Ints:
    """The band of strength of each [player still in, hole card] at a turn."""
    return _bands(tuple(map(tuple, spot.showing(turn.round))), turn.live)


def choices_at(spot: Spot, turn: Turn, move: int) -> list[Choice]:
    return choices(turn, move, bands_at(spot, turn)[turn.position])


def choices_of(spot: Spot, seat: int) -> list[Choice]:
    moves = [(turn, move) for turn, move in spot.moves if turn.seat == seat]
    return [choice for turn, move in moves for choice in choices_at(spot, turn, move)]


def weigh(holes: Floats, made: Sequence[Choice], habits: Habits) -> Floats:
    """A range after its owner's choices, by Bayes' rule."""
    for choice in made:
        holes = holes * habits.likelihood(choice)
        holes /= holes.sum()
    return holes


def read_ranges(spot: Spot, habits: Sequence[Habits]) -> Floats:
    """What each seat may hold, as this one sees it."""
    left = odds.unseen(spot.ups, spot.hole)
    ranges = np.array([left / left.sum()] * len(spot.players))
    for seat in spot.turn.rivals:
        ranges[seat] = weigh(ranges[seat], choices_of(spot, seat), habits[seat])
    return ranges


@lru_cache(maxsize=4096)  # A hand asks about the same few boards at each of its turns.
def _bands(ups: tuple[tuple[int, ...], ...], live: tuple[int, ...]) -> Ints:
    return band(odds.strengths([ups[seat] for seat in live], odds.unseen(ups)))
