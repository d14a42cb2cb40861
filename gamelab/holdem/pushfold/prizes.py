"""What stacks are worth in prize money, by the independent chip model of Malmuth and Harville."""

from collections.abc import Sequence

import numpy as np

from gamelab.arrays import Floats


def prize_money(stacks: Floats, before: Sequence[float], prizes: Sequence[float]) -> Floats:
    """Each seat's expected prize, for each row of stacks. `prizes` has one for each place.

    The best place that is open goes to each seat in proportion to its chips. Of the seats that
    have just lost all, the one that had more `before` the hand finishes higher.
    """
    seats = len(before)
    chips = np.ascontiguousarray(stacks.T)
    money = np.zeros(chips.shape)
    # By the seats that are still to be placed.
    chances: dict[frozenset[int], Floats] = {frozenset(range(seats)): np.ones(len(stacks))}
    for prize in filter(None, prizes):
        following: dict[frozenset[int], Floats] = {}
        for unplaced, chance in chances.items():
            total = chips[list(unplaced)].sum(axis=0)
            per_chip = chance / np.where(total > 0, total, np.inf)
            for seat in unplaced:
                takes, rest = per_chip * chips[seat], unplaced - {seat}
                money[seat] += prize * takes
                following[rest] = following.get(rest, 0) + takes
        chances = following

    out, had = stacks == 0, np.array(before)
    above = (~out).sum(axis=1, keepdims=True) + out.astype(int) @ (had[:, None] > had)
    level = (out.astype(int) @ (had[:, None] == had)).clip(1)
    paid = np.cumsum([0, *prizes])
    shared = (paid.take(above + level, mode="clip") - paid.take(above, mode="clip")) / level
    return np.where(out, shared, money.T)
