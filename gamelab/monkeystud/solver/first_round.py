"""The first round's strategy, which `rebuild` computes ahead on a sketch of the game."""

from functools import cache
from importlib import resources

import numpy as np

from gamelab.monkeystud.odds import Floats, Ints
from gamelab.monkeystud.sketch import band, look_at
from gamelab.monkeystud.solver.subgame import Policy
from gamelab.monkeystud.spot import BET, CALL, Turn

FILE = "first_round.npz"

DEPTHS = (1.5, 2.2, 3, 4.5, 6.5, 9, 13, 19, 27, 45, 81, 140, 243)
"""The shorter stack, in antes, of each strategy. Deeper stacks play as the last."""

MOST_RAISES = 5
BOARD_BANDS = (24, 10, 8)
HAND_BANDS = (48, 16, 16)
"""For each round, how finely the sketch tells boards apart, and a player's own strengths."""


def situation(round: int, board: Floats, strength: Floats) -> Ints:
    """All that a player knows of the cards in the sketch, as one number."""
    return band(board, BOARD_BANDS[round]) * HAND_BANDS[round] + band(strength, HAND_BANDS[round])


def first_policy(ups: list[list[int]], turn: Turn, ante: int) -> Policy | None:
    """The policy for a turn in a hand dealt to two, or None after more raises than were solved."""
    if turn.raises > MOST_RAISES:
        return None
    depths = np.array(DEPTHS)
    # Only a depth that allows as many raises has the same decisions.
    raises = min(_most_raises(turn.cap / ante), MOST_RAISES)
    alike = np.array([_most_raises(depth) == raises for depth in DEPTHS])
    nearest = np.where(alike, abs(np.log(depths * ante / turn.cap)), np.inf).argmin()
    both, board = look_at(ups)
    rows = situation(0, np.array(board), both[turn.seat])
    mix, worth = (table[nearest, 2 * turn.raises + turn.seat][:, rows] for table in _shipped())
    mix, worth = mix.astype(np.float64), worth.astype(np.float64)
    if not turn.to_raise:
        mix[CALL] += mix[BET]
        mix[BET], worth[BET] = 0, np.nan
    return Policy(mix / mix.sum(axis=0), worth)


def _most_raises(depth: float) -> int:
    raises = 0
    while 3**raises < depth:
        raises += 1
    return raises


@cache
def _shipped() -> tuple[Ints, Floats]:
    """The mix in 255ths and the worth, as [depth, 2 × raises + player, move, situation]."""
    with (resources.files(__package__) / FILE).open("rb") as file, np.load(file) as saved:
        return saved["mix"], saved["worth"]
