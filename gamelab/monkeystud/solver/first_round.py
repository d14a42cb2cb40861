"""The first round's strategy, which was computed ahead on an abstraction of the game."""

import math
from functools import cache
from importlib import resources

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.monkeystud.analysis.abstraction import band, look_at
from gamelab.monkeystud.analysis.spot import Spot
from gamelab.monkeystud.rules.hand_state import CALL_INDEX, FOLD_INDEX, Turn, ladder
from gamelab.monkeystud.solver.subgame import Policy

FILE = "first_round.npz"

DEPTHS = (1.5, 2.2, 3, 4.5, 6.5, 9, 13, 19, 27, 45, 81, 140, 243)
"""The shorter stack, in antes, of each strategy. Deeper stacks play as the last."""

MOST_RAISES = 5
BOARD_BANDS = (24, 10, 8)
HAND_BANDS = (48, 16, 16)
"""For each round, how finely the abstraction tells boards apart, and a player's own strengths."""


def situation(round: int, board: Floats, strength: Floats) -> Ints:
    """All that a player knows of the cards in the abstraction, as one number."""
    return band(board, BOARD_BANDS[round]) * HAND_BANDS[round] + band(strength, HAND_BANDS[round])


def first_policy(spot: Spot, turn: Turn) -> Policy | None:
    """The policy for a turn at which two are left, or None if nothing like it was solved.

    A hand that others have folded plays as one dealt to two, with the ante that gives its pot.
    """
    cut_short = turn.to_raise and 0 < turn.to_call < turn.pot - turn.to_call
    if turn.raises + (turn.to_raise > 0) > MOST_RAISES or cut_short:
        return None
    before = (turn.pot - turn.to_call) / 2
    ante = before / 3 ** max(turn.raises - 1, 0)
    depth = (turn.cap + turn.dead / 2) / ante
    # Only a depth that allows as many more raises has the same decisions.
    raises = min(turn.raises + len(ladder(turn.stake, turn.dead, turn.cap, 9)) - 1, MOST_RAISES)
    alike = [each for each in DEPTHS if 3 ** (raises - 1) < each <= 3**raises]
    nearest = min(alike, key=lambda each: abs(math.log(each / depth)))

    both, board = look_at([spot.ups[seat][:1] for seat in turn.live])
    rows = situation(0, np.array(board), both[turn.position])
    decision = DEPTHS.index(nearest), 2 * turn.raises + turn.position
    mix, worth = (table[decision][:, rows].astype(np.float64) for table in _shipped())
    worth *= ante
    if not turn.to_raise:
        # The price of the last call changes much between depths, so reckon with the real one.
        share = (worth[CALL_INDEX] + nearest * ante - before) / (2 * nearest * ante)
        worth[CALL_INDEX] = share * (turn.pot + turn.to_call) - turn.to_call
        mix[FOLD_INDEX], mix[CALL_INDEX] = worth[CALL_INDEX] < 0, worth[CALL_INDEX] >= 0
    return Policy(mix / mix.sum(axis=0), worth / spot.ante)


@cache
def _shipped() -> tuple[Ints, Floats]:
    """The mix in 255ths and the worth, as [depth, 2 × raises + player, move, situation]."""
    with (resources.files(__package__) / FILE).open("rb") as file, np.load(file) as saved:
        return saved["mix"], saved["worth"]
