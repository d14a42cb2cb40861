"""What a round of betting between two mimics is worth to the first seat, in antes.

Between two players every bet trebles the stake, so the count of bets says what is at stake.
"""

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.jit import inlined, kernel
from gamelab.monkeystud.arena.compare.mimic import (
    CHECKED_TO,
    FACING_BET,
    FACING_RAISE,
    FIRST_TO_ACT,
    SIZES,
)
from gamelab.monkeystud.rules.hand_state import BET_INDEX, CALL_INDEX, FOLD_INDEX

_MOST_BETS = SIZES.bets - 1


@kernel
def stakes_by_bets(depth: float) -> Floats:
    """The stake after each count of bets, up to all in."""
    stakes = [1.0]
    while stakes[-1] < depth:
        stakes.append(min(3 * stakes[-1], depth))
    return np.array(stakes)


@inlined
def value_round(
    first: Floats,
    second: Floats,
    ratings: Ints,
    strata: Ints,
    stakes: Floats,
    worth: Floats,
    round: int,
) -> None:
    """Fill in `worth[round]`, by bets so far, from `worth[round + 1]`, the highest stake first."""
    one = first[round, ratings[round, 0, 0], ratings[round, 0, 1]]
    two = second[round, ratings[round, 1, 0], ratings[round, 1, 1]]
    top = len(stakes) - 1
    # What it is worth when that seat raises. Against all in, a raise is a call.
    worth[round, top] = one_raises = two_raises = worth[round + 1, top]
    for bets in range(top, 0, -1):
        called, staked, all_in = worth[round + 1, bets], stakes[bets - 1], int(bets == top)
        seen, stratum_one, stratum_two = (
            min(bets, _MOST_BETS),
            strata[0, 1, bets],
            strata[1, 1, bets],
        )
        two_bets = _mix(one, (stratum_one, FACING_BET, seen, all_in), -staked, called, one_raises)
        one_bets = _mix(two, (stratum_two, FACING_BET, seen, all_in), staked, called, two_raises)
        two_raises, one_raises = (
            _mix(one, (stratum_one, FACING_RAISE, seen, all_in), -staked, called, one_raises),
            _mix(two, (stratum_two, FACING_RAISE, seen, all_in), staked, called, two_raises),
        )
        checked, seen = worth[round + 1, bets - 1], min(bets - 1, _MOST_BETS)
        stratum_one, stratum_two = strata[0, 0, bets - 1], strata[1, 0, bets - 1]
        one_checks = _mix(two, (stratum_two, CHECKED_TO, seen, 0), checked, checked, two_bets)
        worth[round, bets - 1] = _mix(
            one, (stratum_one, FIRST_TO_ACT, seen, 0), one_checks, one_checks, one_bets
        )


@inlined
def _mix(
    mimic: Floats, where: tuple[int, int, int, int], fold: float, call: float, bet: float
) -> float:
    """The mean of the three moves' worths, by how often the mimic makes each."""
    stratum, setting, bets, all_in = where
    mixed: float = (
        mimic[stratum, setting, bets, all_in, FOLD_INDEX] * fold
        + mimic[stratum, setting, bets, all_in, CALL_INDEX] * call
        + mimic[stratum, setting, bets, all_in, BET_INDEX] * bet
    )
    return mixed
