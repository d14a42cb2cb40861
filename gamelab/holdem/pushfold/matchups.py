"""How the 169 starting hands fare all in against one another, in twos and in threes.

Every figure is a joint chance: that hands drawn apart share no card, and then finish in a given
order. So card removal comes with it. `tools/holdem_matchups.py` makes the file.
"""

from functools import cache
from itertools import permutations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamelab.arrays import Floats
from gamelab.holdem.ranges import combos

FILE = Path(__file__).with_name("matchups.npz")
STEP, TILT_STEP = 2e-5, 0.005
"""The units in which the file holds the three-way table and the tilts."""

SHAPES = ((0, 1, 2), (0, 0, 1), (0, 1, 1), (0, 0, 0))
"""The places of three hands, best first: no tie, a tie for first, for last, and of all three."""
_ORDERS = {
    tuple(shape[axis] for axis in axes): (number, axes)
    for number, shape in enumerate(SHAPES)
    for axes in permutations(range(3))
}
FINISHES: dict[int, list[tuple[int, ...]]] = {
    1: [(0,)],
    2: [(0, 1), (1, 0), (0, 0)],
    3: list(_ORDERS),
}
"""Every way for one, two or three hands to finish, as each hand's place. The lowest place wins."""


class ThreeWay(NamedTuple):
    """The 169 × 169 × 169 table of each finish, as a small one over mixtures of hands."""

    basis: Floats
    """Each hand as a mixture."""
    by_first: Floats
    """By the first player's mixture, and then by finish and the other two players' mixtures."""
    by_second: Floats
    """Likewise by the second player's."""


@cache
def two_way() -> Floats:
    """The exact table, by finish and by the two hands."""
    with np.load(FILE) as file:
        wins = file["wins"]
    return np.asarray(np.array([wins, wins.T, 1 - wins - wins.T]) * fitting(), np.float32)


@cache
def tilts() -> Floats:
    """How `two_way` changes as a rank grows likelier on the board, for each unit of the logarithm
    of its cards' weight. It is by rank, then by a win or a loss, and by the two hands."""
    with np.load(FILE) as file:
        wins = file["tilts"] * TILT_STEP * fitting()
    return np.stack([wins, wins.transpose(0, 2, 1)], axis=1).astype(np.float32)


@cache
def fitting() -> Floats:
    """The chance that a combo of each of two hands share no card."""
    # Suits are alike, so one combo stands for its hand.
    masks = combos.MASKS[[each[0] for each in combos.CELL_COMBOS]]
    apart = masks[:, None] & combos.MASKS == 0
    return np.array([combos.by_cell(row) for row in apart]) / combos.CELL_SIZES


@cache
def three_way() -> ThreeWay:
    with np.load(FILE) as file:
        basis, core = file["basis"], in_every_order((file["core"] * STEP).astype(np.float32))
    by_first, by_second = (
        np.moveaxis(core, axis, 0).reshape(basis.shape[1], -1) for axis in (1, 2)
    )
    return ThreeWay(basis, by_first, by_second)


def in_every_order(shapes: NDArray[Any]) -> NDArray[Any]:
    """Turn a table for each of the four `SHAPES` into one for each of the thirteen finishes."""
    return np.array([shapes[number].transpose(axes) for number, axes in _ORDERS.values()])
