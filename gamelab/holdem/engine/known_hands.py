"""Exact odds when every hand is known, in one call of one kernel.

Runouts are counted by their pattern of ranks, as if suits did not exist. Those that give someone
a flush are taken out of that count and settled apart, by the ranks that come in the suit.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Bytes, Floats, Ints, Shorts
from gamelab.holdem.engine import runouts
from gamelab.holdem.engine.bits import bit_count, lowest_bit
from gamelab.holdem.engine.progress import COLUMNS, RANKS, SHARE, TIE, WIN, HandEquities, Update
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranking import seven_cards
from gamelab.holdem.ranking.seven_cards import CATEGORY_SHIFT, ONE_SUIT
from gamelab.holdem.results import Result, odds_from
from gamelab.holdem.spot import Spot
from gamelab.jit import inlined, kernel


class Tables(NamedTuple):
    """The fixed tables that the kernel reads. `seven_cards` and `runouts.Ways` describe them."""

    firsts: Ints
    grown: Shorts
    plain: Shorts
    flush: Shorts
    parents: Shorts
    top_ranks: Bytes
    top_counts: Bytes
    choose: Shorts
    shrunk: Shorts
    """Each pattern less one card of its top rank."""


def count(spot: Spot, focus: int | None) -> Update:
    """The answer for a spot whose players are all `known`."""
    held = np.array([*spot.known.values()])
    gone = np.array((*spot.board, *spot.dead), np.int64)
    chances = _count(combos.CARDS, held, gone, len(spot.board), tables())
    result = Result("exact", spot.runouts, tuple(map(odds_from, chances.tolist())))
    if focus is None:
        return Update(result, 1.0)
    weight = np.sign(spot.weights[focus])
    share = weight * result.players[focus].equity
    return Update(result, 1.0, HandEquities(weight, share, 0 * weight))


@cache
def tables() -> Tables:
    patterns, ways = seven_cards.patterns(), runouts.ways()
    order = patterns.keys.argsort()
    less_one = patterns.keys - seven_cards.RANK_KEYS[ways.top_ranks]
    shrunk = order[patterns.keys.searchsorted(less_one, sorter=order)].astype(np.uint16)
    plain, flush = seven_cards.values()
    return Tables(patterns.firsts, patterns.grown, plain, flush, *ways, shrunk)


@kernel
def _count(cards: Ints, held: Ints, gone: Ints, shown: int, tables: Tables) -> Floats:
    """Each player's chances. `gone` is the `shown` cards of the board, and then the dead ones."""
    players, to_come, firsts = len(held), 5 - shown, tables.firsts
    pairs, holdings = np.empty(players, np.int64), np.zeros((4, players), np.int64)
    left, taken, on_board = np.full(13, 4), np.zeros(4, np.int64), np.zeros(4, np.int64)
    board = 0
    for number, card in enumerate(gone):
        left[card % 13] -= 1
        taken[card // 13] |= 1 << card % 13
        if number < shown:
            on_board[card // 13] |= 1 << card % 13
            board = tables.grown[board, card % 13]
    for player, combo in enumerate(held):
        high, low = cards[combo, 0] % 13, cards[combo, 1] % 13
        pairs[player] = high * (high + 1) // 2 + low
        for card in cards[combo]:
            left[card % 13] -= 1
            taken[card // 13] |= 1 << card % 13
            holdings[card // 13, player] |= 1 << card % 13

    outcomes, ranks = np.zeros(1 << players, np.int64), np.zeros((players, 9), np.int64)
    ways, boards = np.empty(firsts[to_come + 1], np.int64), np.empty(firsts[to_come + 1], np.int64)
    flushes, with_flush = np.zeros(players, np.uint16), np.zeros(firsts[6] - firsts[5], np.int32)
    for suit in range(4):
        longest = 0
        for holding in holdings[suit]:
            longest = max(longest, bit_count(holding | on_board[suit]))
        for suited in range(max(0, 5 - longest), to_come + 1):
            others = to_come - suited
            draw(tables, left, ONE_SUIT & ~taken[suit], others, ways)
            comes = (1 << suited) - 1
            while comes <= ONE_SUIT:
                if not comes & taken[suit]:
                    for player in range(players):
                        mask = comes | on_board[suit] | holdings[suit, player]
                        flushes[player] = tables.flush[mask]
                    join(tables, with_ranks(tables, board, comes), others, boards)
                    for each in range(firsts[others], firsts[others + 1]):
                        finished, number = boards[each] - firsts[5], ways[each]
                        with_flush[finished] += number
                        show_down(tables.plain, finished, pairs, flushes, number, outcomes, ranks)
                comes = next_of_size(comes)

    flushes[:] = 0
    draw(tables, left, 0, to_come, ways)
    join(tables, board, to_come, boards)
    for each in range(firsts[to_come], firsts[to_come + 1]):
        finished = boards[each] - firsts[5]
        number = ways[each] - with_flush[finished]
        show_down(tables.plain, finished, pairs, flushes, number, outcomes, ranks)
    return chances_of(outcomes, ranks)


@inlined
def next_of_size(ranks: int) -> int:
    """The next larger mask with as many bits, by Gosper's method."""
    if not ranks:
        return ONE_SUIT + 1
    carried = ranks + (ranks & -ranks)
    return carried | (ranks ^ carried) >> 2 + lowest_bit(ranks)


@inlined
def with_ranks(tables: Tables, pattern: int, ranks: int) -> int:
    while ranks:
        pattern = tables.grown[pattern, lowest_bit(ranks)]
        ranks &= ranks - 1
    return pattern


@inlined
def draw(tables: Tables, left: Ints, set_aside: int, size: int, ways: Ints) -> None:
    """The ways to draw each pattern up to `size`, with a card of some ranks `set_aside`."""
    ways[0] = 1
    for pattern in range(np.uint64(1), np.uint64(tables.firsts[size + 1])):
        rank = tables.top_ranks[pattern]
        top = tables.choose[left[rank] - (set_aside >> rank & 1), tables.top_counts[pattern]]
        ways[pattern] = ways[tables.parents[pattern]] * top


@inlined
def join(tables: Tables, start: int, size: int, joined: Ints) -> None:
    """What `start` becomes with each pattern up to `size`."""
    joined[0] = start
    for pattern in range(np.uint64(1), np.uint64(tables.firsts[size + 1])):
        before = np.uint64(joined[tables.shrunk[pattern]])
        joined[pattern] = tables.grown[before, tables.top_ranks[pattern]]


@inlined
def show_down(
    plain: Shorts, board: int, pairs: Ints, flushes: Shorts, ways: int, outcomes: Ints, ranks: Ints
) -> None:
    best = winners = 0
    for player in range(len(pairs)):
        made = max(plain[np.uint64(board), np.uint64(pairs[player])], flushes[player])
        value = int(np.int64(made))
        ranks[player, np.uint64(value >> CATEGORY_SHIFT)] += ways
        winners = winners * (value <= best) | (value >= best) << player
        best = max(best, value)
    outcomes[np.uint64(winners)] += ways


@inlined
def chances_of(outcomes: Ints, ranks: Ints) -> Floats:
    """Each player's chances, from the number of runouts that each set of winners has."""
    chances, whole = np.zeros((len(ranks), COLUMNS)), outcomes.sum()
    for player in range(len(ranks)):
        for winners, number in enumerate(outcomes):
            if number and winners >> player & 1:
                chances[player, WIN if winners == 1 << player else TIE] += number
                chances[player, SHARE] += number / bit_count(winners)
        for category in range(9):
            chances[player, RANKS + category] = ranks[player, category]
        for column in range(COLUMNS):
            chances[player, column] /= whole
    return chances
