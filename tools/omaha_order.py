"""Write the order of Omaha's starting hands again: `python -m tools.omaha_order`.

A hand's score is the share of all hands that it beats, on average over random boards.
"""

import numpy as np

from gamelab import cards
from gamelab.arrays import Floats, Ints
from gamelab.holdem.games import OMAHA, OMAHA5
from gamelab.holdem.hits import omaha_strength
from gamelab.holdem.ranges.patterns import Pattern
from gamelab.holdem.ranking.omaha import Hands
from gamelab.paths import atomic_write

BOARDS = 4000


def scores(classes: Ints, sizes: Ints, boards: int) -> Floats:
    hands, random = Hands.of(classes), np.random.default_rng(0)
    total, seen = np.zeros((2, len(classes)))
    for _ in range(boards):
        board = tuple(random.choice(52, 5, replace=False).tolist())
        live, values = classes & cards.mask_of(board) == 0, hands.values(board)
        equal = np.bincount(values, sizes * live)
        total += ((equal.cumsum() - equal / 2) / equal.sum())[values] * live
        seen += live
    return total / seen


if __name__ == "__main__":
    tables = {}
    for game in (OMAHA, OMAHA5):
        every_hand = omaha_strength.without_suit_names(Pattern().hands(game.hand_size, 0))
        classes, sizes = np.unique(every_hand, return_counts=True)
        tables[f"{game.name}_steps"] = np.diff(classes, prepend=0)  # Steps compress well.
        tables[game.name] = np.round(1000 * scores(classes, sizes, BOARDS)).astype(np.uint16)
    with atomic_write(omaha_strength.FILE) as file:
        np.savez_compressed(file, **tables)  # type: ignore[arg-type]
