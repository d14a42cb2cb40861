"""Ranges compete for cards: how often they can be dealt together, and whether at all."""

from collections.abc import Sequence

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.holdem.ranges import combos
from gamelab.holdem.spot import Misplaced, Spot

PILOT_DEALS = 2_000
HEDGE = 0.1
"""The share of proposals that ignore weights, in case the tilt overlooks a way for all to fit."""
_PRIME = 2**31 - 1


def dealable_share(spot: Spot) -> float:
    """Roughly how often independent draws from the ranges do not clash. Raises if always."""
    share = fitting_share(spot.weights[spot.ranged]) if len(spot.ranged) > 1 else 1.0
    if not share:
        check_dealable(spot)
    return share


def check_dealable(spot: Spot) -> None:
    """Name the seats whose ranges cannot be dealt together, if there are any.

    Known hands are out of the ranges already; blind ones fit anywhere.
    """
    if len(spot.ranged) < 2 or _can_deal(spot.weights[spot.ranged]):
        return
    guilty = list(spot.ranged)
    for player in reversed(spot.ranged):
        others = [other for other in guilty if other != player]
        if not _can_deal(spot.weights[others]):
            guilty = others
    *rivals, last = (spot.seats[player] for player in guilty)
    raise Misplaced(
        last, f"this range cannot be dealt together with {_listed(rivals)}: too few cards are left."
    )


def look_ahead(weights: Floats) -> Floats:
    """Chances for dealing ranges in turn, each tilted away from the cards that later ones need.

    Belief propagation finds each range's claim on each card: the odds that it takes the card, if
    no other range wanted it. Any tilt gives a right answer; a good one keeps trials of like weight.
    """
    square = np.zeros((len(weights), 52, 52))
    first, second = combos.CARDS.T
    square[:, first, second] = square[:, second, first] = weights
    rivals, apart = 1 - np.eye(len(weights)), 1 - np.eye(52)
    claims = np.full((len(weights), 52), 0.04)
    for _ in range(100):
        free = 1 / (1 + rivals @ claims)
        partners = square * free[:, None, :]
        # Summed rather than subtracted from the whole, which would lose the small terms.
        without = ((partners @ apart) * apart * free[:, :, None]).sum(axis=1) / 2
        step = np.clip(partners.sum(axis=2) / (without + 1e-200), 1e-30, 1e30) / claims
        claims *= np.sqrt(step)
        if np.abs(np.log(step[claims > 1e-6])).max(initial=0) < 0.01:
            break
    free = 1 / (1 + np.triu(rivals) @ claims)
    tilted = weights * free[:, first] * free[:, second]
    return (1 - HEDGE) * _as_chances(tilted) + HEDGE * _as_chances(np.sign(weights))


def _as_chances(weights: Floats) -> Floats:
    chances: Floats = weights / weights.sum(axis=1, keepdims=True)
    return chances


def fitting_share(weights: Floats) -> float:
    """How often a draw from each of these ranges gave no clash, in a short trial."""
    random = np.random.default_rng(0)
    taken, clashes = np.zeros((2, PILOT_DEALS), np.int64)
    for row in weights:
        held = np.flatnonzero(row > 0)
        drawn = combos.MASKS[random.choice(held, PILOT_DEALS, p=row[held] / row.sum())]
        clashes |= taken & drawn
        taken |= drawn
    return float((clashes == 0).mean())


def _can_deal(weights: Floats) -> bool:
    return _deals_by_luck(weights) or _deals_by_algebra(weights)


def _deals_by_luck(weights: Floats) -> bool:
    """A few tries at giving each range, the narrowest first, any combo that is left."""
    random = np.random.default_rng(0)
    ranges = sorted((combos.MASKS[row > 0] for row in weights), key=len)
    for _ in range(10):
        taken = 0
        for masks in ranges:
            if not len(left := masks[masks & taken == 0]):
                break
            taken |= left[random.integers(len(left))]
        else:
            return True
    return False


def _deals_by_algebra(weights: Floats) -> bool:
    """Whether each range can have a combo of its own. A search could take for ever; this cannot.

    Give each range a skew matrix over the cards with a random entry for each of its combos, and
    project all of them at random onto 2n dimensions. The Pfaffian of their sum has a term for each
    choice of n disjoint combos. Adding it up over every subset of the ranges, with alternating
    signs, cancels all terms but those with one combo from each. Modulo a large prime, that sum
    is 0 by accident about once in 100,000 times at worst.
    """
    random, count = np.random.default_rng(0), len(weights)
    projection = random.integers(1 << 24, size=(52, 2 * count))
    sums, signs = np.zeros((1, 2 * count, 2 * count), np.int64), np.ones(1, np.int64)
    for row in weights:
        skew = np.zeros((52, 52), np.int64)
        skew[tuple(combos.CARDS.T)] = random.integers(1, 1 << 24, combos.COUNT) * (row > 0)
        projected = projection.T @ ((skew - skew.T) @ projection % _PRIME)
        sums = np.concatenate((sums, (sums + projected) % _PRIME))
        signs = np.concatenate((signs, -signs))
    return bool(signs @ _pfaffians(sums) % _PRIME)


def _pfaffians(matrices: Ints) -> Ints:
    """Each matrix's Pfaffian, by elimination. After a random projection a pivot is 0 only if that
    is."""
    product = np.ones(len(matrices), np.int64)
    while matrices.shape[1]:
        pivots = matrices[:, 0, 1]
        product = product * pivots % _PRIME
        inverses = np.array([pow(pivot, -1, _PRIME) if pivot else 0 for pivot in pivots.tolist()])
        cross = (matrices[:, 1, 2:] * inverses[:, None] % _PRIME)[:, :, None] * matrices[:, :1, 2:]
        matrices = (matrices[:, 2:, 2:] + cross - cross.transpose(0, 2, 1)) % _PRIME
    return product


def _listed(seats: Sequence[int]) -> str:
    *others, last = (str(seat + 1) for seat in seats)
    return f"seats {', '.join(others)} and {last}" if others else f"seat {last}"
