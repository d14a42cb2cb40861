"""A check on the push-or-fold solver that shares none of its model, tables or accounting.

Real cards are dealt to every seat, so folded cards count too. Each seat then plays each deal both
ways while the others keep to the solution.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, Ints, Shorts
from gamelab.holdem.engine.bits import lowest_bit
from gamelab.holdem.pushfold.solution import Solution
from gamelab.holdem.pushfold.table import Table
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranking import seven_cards
from gamelab.jit import inlined, kernel


class Reply(NamedTuple):
    gains: Floats
    """By spot and hand: the mean of going all in less folding."""
    errors: Floats
    least: float
    """The most that a seat gains, in big blinds a hand, by a reply chosen on other deals."""
    most: float
    """The same when it is scored on the deals that it was chosen on, which flatters it."""


def best_reply(solution: Solution, deals: int, seed: int = 0) -> Reply:
    table, spots = solution.table, solution.spots
    rows = np.full((table.seats, 1 << table.seats), -1)
    for row, spot in enumerate(spots):
        rows[spot.seat, sum(1 << seat for seat in spot.after)] = row
    strategy = np.array([spot.all_in for spot in spots], float)
    sums = np.zeros((2, 3, len(spots), 169))
    random, patterns = np.random.default_rng(seed), seven_cards.patterns()
    lookups = (patterns.grown, int(patterns.firsts[5]), *seven_cards.values())
    hands = np.array([combos.CELL[combos.COMBO], combos.RANK_PAIR[combos.COMBO]])
    paid = _payoffs(table)
    for half in sums:
        _deal(deals // 2, random, rows, strategy, paid, lookups, hands, half)

    def gained(chosen_on: Floats, scored_on: Floats) -> Floats:
        by_spot = (((chosen_on > 0) - strategy) * scored_on).sum(axis=1) / deals
        by_spot[[spot.locked for spot in spots]] = 0
        return np.bincount([spot.seat for spot in spots], by_spot) / table.big_blind_worth

    (count, total, squares), (one, other) = sums.sum(axis=0), sums[:, 1]
    gains = total / count.clip(1)
    errors = np.sqrt((squares / count.clip(1) - gains**2).clip(0) / count.clip(1))
    least = (gained(one, other) + gained(other, one)).max()
    return Reply(gains, np.where(count > 30, errors, np.inf), least, gained(total, total).max())


def plain_icm(stacks: Sequence[float], before: Sequence[float], prizes: Sequence[float]) -> Floats:
    @cache
    def share_out(left: frozenset[int]) -> Floats:
        money, place = np.zeros(len(stacks)), len(stacks) - len(left)
        if not left or place >= len(prizes):
            return money
        weights = {seat: stacks[seat] for seat in left if stacks[seat] > 1e-9}
        most = max(before[seat] for seat in left)
        weights = weights or {seat: 1 for seat in left if before[seat] == most}
        for seat, weight in weights.items():
            chance = weight / sum(weights.values())
            money += chance * share_out(left - {seat})
            money[seat] += chance * prizes[place]
        return money

    return share_out(frozenset(range(len(stacks))))


def _payoffs(table: Table) -> Floats:
    """By the seats that are all in, how many of them beat each, and seat. Nobody is all in by
    posting."""
    seats = range(table.seats)
    paid = np.zeros((1 << table.seats, 27, table.seats))
    posted = np.array([0] * (table.seats - 2) + [*table.blinds]) + table.ante
    for size in (1, 2, 3):
        for shown, beaten in product(combinations(seats, size), product(range(size), repeat=size)):
            if any(sum(other < own for other in beaten) != own for own in beaten):
                continue
            put_in = np.array([table.stacks[at] if at in shown else posted[at] for at in seats])
            stacks = table.stacks - put_in
            while put_in.any():
                layer = put_in[put_in > 0].min()
                within = {seat: by for seat, by in zip(shown, beaten, strict=True) if put_in[seat]}
                winners = [seat for seat, by in within.items() if by == min(within.values())]
                winners = winners or [seat for seat in seats if put_in[seat]]
                stacks[winners] += layer * np.count_nonzero(put_in) / len(winners)
                put_in = (put_in - layer).clip(0)
            worth = plain_icm(stacks, table.stacks, table.payouts) if table.payouts else stacks
            finish = sum(by * 3**player for player, by in enumerate(beaten))
            paid[sum(1 << seat for seat in shown), finish] = worth
    return paid


@kernel
def _deal(
    deals: int, random: np.random.Generator, rows: Ints, strategy: Floats, paid: Floats,
    lookups: tuple[Shorts, int, Shorts, Shorts], hands: Ints, sums: Floats,
) -> None:  # fmt: skip
    grown, first, plain, flush = lookups
    seats, deck = len(rows), np.arange(52)
    cells, values, dice = np.empty(seats, np.int64), np.empty(seats, np.int64), np.empty(seats)
    for _ in range(deals):
        for at in range(5 + 2 * seats):
            other = at + int(random.random() * (52 - at))
            deck[at], deck[other] = deck[other], deck[at]
        pattern = board = 0
        for at in range(5):
            pattern, board = np.int64(grown[pattern, deck[at] % 13]), board | 1 << deck[at]
        for seat in range(seats):
            one, other = deck[5 + 2 * seat], deck[6 + 2 * seat]
            cells[seat], dice[seat] = hands[0, one, other], random.random()
            values[seat] = plain[pattern - first, hands[1, one, other]]
            for suit in range(4):
                suited = (board | 1 << one | 1 << other) >> 13 * suit & 0x1FFF
                values[seat] = max(values[seat], flush[suited])
        all_in = 0
        for seat in range(seats):
            row = rows[seat, all_in]
            if row < 0:
                continue
            gain = 0.0
            for goes_in in range(2):
                shown = np.int64(all_in | goes_in << seat)
                for later in range(seat + 1, seats):
                    its = rows[later, shown]
                    if its >= 0 and dice[later] < strategy[its, cells[later]]:
                        shown |= 1 << later
                shown = shown if shown else 1 << seats - 1
                gain += (2 * goes_in - 1) * paid[shown, _finish(shown, values), seat]
            for power, term in enumerate((1.0, gain, gain * gain)):
                sums[power, row, cells[seat]] += term
            if dice[seat] < strategy[row, cells[seat]]:
                all_in |= 1 << seat


@inlined
def _finish(shown: int, values: Ints) -> int:
    finish, step, seats = 0, 1, shown
    while seats:
        own, rivals = values[lowest_bit(seats)], shown
        while rivals:
            if values[lowest_bit(rivals)] > own:
                finish += step
            rivals &= rivals - 1
        seats, step = seats & seats - 1, 3 * step
    return finish
