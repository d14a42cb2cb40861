"""Two ranges on every flop at once, exactly.

A finished board holds ten flops, and boards that differ only in suits that both ranges treat alike
are the same. So each distinct board is settled once, and added to each of its flops.
"""

from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from itertools import combinations, pairwise
from math import comb
from typing import NamedTuple

import numpy as np

from gamelab import cards
from gamelab.arrays import Floats, Shorts
from gamelab.errors import BadInput
from gamelab.holdem.engine import range_conflicts, sweep_kernels, two_ranges
from gamelab.holdem.engine.equity import Options, answer
from gamelab.holdem.engine.progress import CHUNK_SECONDS, in_order
from gamelab.holdem.ranking.seven_cards import ONE_SUIT
from gamelab.holdem.spot import Spot

_FAINT = 1e-3
"""A flop that leaves the ranges less weight than this would feel a sweep's rounding."""


class Flop(NamedTuple):
    cards: tuple[int, ...]
    """Its three cards, from the highest down."""
    flops: int
    """How many of the 22,100 flops it stands for."""
    equity: float
    """The first player's equity on it."""
    chance: float
    """The chance that one of those flops comes, given the cards that the two players hold."""


class FlopsUpdate(NamedTuple):
    done: float
    """The share that is done, from 0 to 1. Only the last update has 1."""
    flops: tuple[Flop, ...] = ()
    """In the last update: every flop that can come, from the highest down."""


def every_flop(
    spot: Spot, threads: int | None = None, spare_cores: int = 0
) -> Generator[FlopsUpdate, None, None]:
    """Progress every few milliseconds, and last the flops. Closing the generator cancels it."""
    if len(spot.seats) != 2 or spot.board:
        raise BadInput("Every flop takes two players and no board.")
    threads = Options(threads=threads, spare_cores=spare_cores).thread_count
    fixed = sweep_kernels.tables()
    deals, held, least = sweep_kernels.survey(spot.weights, fixed.cards)
    if not deals:
        range_conflicts.check_dealable(spot)
    yield FlopsUpdate(0.0)

    masks, sizes, rows = _distinct_flops(spot.alike_suits)
    twins, gone = np.full(4, -1), cards.mask_of(spot.dead)
    for group in spot.alike_suits:
        for lower, suit in pairwise(group):
            twins[suit] = lower
    boards, alike = sweep_kernels.distinct_boards(0, gone, 5, twins)

    def settle(chunk: slice) -> Floats:
        sums = np.zeros((len(masks), 2))
        sweep_kernels.settle_flops(spot.weights, boards[chunk], alike[chunk], fixed, rows, sums)
        return sums

    size = int(2 * CHUNK_SECONDS / two_ranges.board_seconds(held))
    chunks = [slice(at, at + size) for at in range(0, len(boards), size)]
    sums = np.zeros((len(masks), 2))
    with closing(in_order(settle, chunks, threads)) as tallies:
        for done, more in enumerate(tallies):
            sums += more
            yield FlopsUpdate(done / len(chunks))

    flops, whole = [], float(sums[:, 0].sum())
    one_deal = sweep_kernels.FULL_WEIGHT * comb(45 - len(spot.dead), 2)
    for mask, count, (weight, share) in zip(masks, sizes, sums.tolist(), strict=True):
        if not weight:
            continue
        flop, equity = _from_highest(mask), min(1.0, share / weight)
        if least < two_ranges.LEAST_WEIGHT and weight < _FAINT * count * one_deal:
            on_flop = replace(spot, board=flop).unblocked()
            equity = answer(on_flop, Options(exact=True, threads=1)).players[0].equity
            yield FlopsUpdate(1 - 1 / len(chunks))
        flops.append(Flop(flop, count, equity, weight / whole))
    flops.sort(key=lambda flop: [*map(cards.rank_of, flop.cards), *flop.cards], reverse=True)
    yield FlopsUpdate(1.0, tuple(flops))


def _distinct_flops(alike_suits: list[list[int]]) -> tuple[list[int], list[int], Shorts]:
    """Each distinct flop's mask and how many it stands for, and which of them any flop is."""
    flops = np.array(list(combinations(cards.DECK, 3)))
    starts = 13 * np.arange(4)
    by_suit = (1 << flops).sum(axis=1)[:, None] >> starts & ONE_SUIT
    for group in alike_suits:
        by_suit[:, group] = np.sort(by_suit[:, group])
    masks, which, sizes = np.unique(
        by_suit @ (1 << starts), return_inverse=True, return_counts=True
    )
    rows = np.zeros((52, 52, 52), np.uint16)
    rows[tuple(flops.T)] = which
    return masks.tolist(), sizes.tolist(), rows


def _from_highest(mask: int) -> tuple[int, ...]:
    held = [card for card in reversed(cards.DECK) if mask >> card & 1]
    return tuple(sorted(held, key=cards.rank_of, reverse=True))
