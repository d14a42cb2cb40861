"""The kernels behind `two_ranges` and `flops`: settle two ranges on a board in one sweep.

Go through the hands from worst to best, keeping the opponent's weight that has been passed, in all
and for each card. What a hand beats is that weight, less the part that holds one of its own cards.
Weights are whole numbers here, so that nothing is lost in the subtraction.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy import uint16, uint64

from gamelab.arrays import Bytes, Floats, Ints, Shorts
from gamelab.holdem.engine.bits import lowest_bit
from gamelab.holdem.engine.progress import RANKS, SHARE, TIE, WIN
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranking import seven_cards
from gamelab.holdem.ranking.seven_cards import CATEGORY_SHIFT, ONE_SUIT
from gamelab.jit import inlined, kernel

FULL_WEIGHT = 2.0**52
"""The whole number for a range's heaviest combo. All 1,326 of them still fit in 63 bits."""
_VALUES = 9 << CATEGORY_SHIFT
_END = 0xFFFF


class Tables(NamedTuple):
    """The fixed tables that the kernels read. `combos` and `seven_cards` describe them."""

    cards: Bytes
    masks: Ints
    rank_pairs: Bytes
    grown: Shorts
    first_board: int
    plain: Shorts
    flush: Shorts


class _Hands(NamedTuple):
    """The combos that either player may hold, and what the last sweep found for each."""

    combos: Ints
    weights: Floats
    units: Ints
    """The weights as whole numbers."""
    values: Shorts
    """Each combo's value on the board, or 0 if the board blocks it."""
    beaten: Ints
    """The opponent's units that a combo beats."""
    reached: Ints
    """The opponent's units that a combo beats or ties."""
    faced: Ints
    """The opponent's units that can be dealt together with a combo."""


class _Order(NamedTuple):
    """Hands by value, with no sorting: a linked list for each value, and a bit if it has any."""

    heads: Shorts
    links: Shorts
    present: Ints
    rising: Shorts
    """The heads of the lists, from the lowest value up."""


@cache
def tables() -> Tables:
    patterns = seven_cards.patterns()
    return Tables(
        combos.CARDS.astype(np.uint8),
        combos.MASKS,
        combos.RANK_PAIR,
        patterns.grown,
        int(patterns.firsts[5]),
        *seven_cards.values(),
    )


@kernel
def survey(weights: Floats, cards: Bytes) -> tuple[int, int, float]:
    """The deals of two ranges, the combos in either, and the least weight over its range's most."""
    holders, others, either, deals, least = np.zeros(52, np.int64), 0, 0, 0, 1.0
    for combo in range(len(cards)):
        held = weights[1, combo] > 0
        others += held
        holders[cards[combo, 0]] += held
        holders[cards[combo, 1]] += held
    for combo in range(len(cards)):
        mine, theirs = weights[0, combo] > 0, weights[1, combo] > 0
        either += mine | theirs
        deals += mine * (others - holders[cards[combo, 0]] - holders[cards[combo, 1]] + theirs)
    for player in range(2):
        lightest, heaviest = np.inf, 0.0
        for weight in weights[player]:
            lightest, heaviest = min(lightest, weight or np.inf), max(heaviest, weight)
        least = min(least, lightest / heaviest)
    return deals, either, least


@kernel
def distinct_boards(board: int, gone: int, size: int, twins: Ints) -> tuple[Ints, Ints]:
    """The ways to add `size` cards to a board, as masks, and how many alike ones each stands for.

    `twins` has, for each suit, the nearest lower one that may change places with it, or -1. Of
    boards that differ only so, the one is kept whose higher suits hold the greater ranks.
    """
    if not size:
        return np.full(1, board), np.ones(1, np.int64)
    most = 1
    for drawn in range(size):
        most = most * (52 - drawn) // (drawn + 1)
    boards, alike = np.empty(most, np.int64), np.empty(most, np.int64)
    found, comes = 0, (1 << size) - 1
    while comes < 1 << 52:
        orders = _orders(comes, twins)
        if orders and not comes & gone:
            boards[found], alike[found] = board | comes, orders
            found += 1
        carried = comes + (comes & -comes)  # Gosper's step to the next mask with as many bits.
        comes = carried | (comes ^ carried) >> 2 + lowest_bit(comes)
    return boards[:found].copy(), alike[:found].copy()


@inlined
def _orders(cards: int, twins: Ints) -> int:
    """How many different sets of cards the twin suits can make of these; 0 if out of order."""
    orders = repeats = 1
    for suit in range(1, 4):
        own, twin, place, equal = cards >> 13 * suit & ONE_SUIT, twins[suit], 1, 1
        while twin >= 0:
            lower = cards >> 13 * twin & ONE_SUIT
            if lower > own:
                return 0
            place, equal, twin = place + 1, equal + (lower == own), twins[twin]
        orders, repeats = orders * place, repeats * equal
    return orders // repeats


@kernel
def settle(weights: Floats, boards: Ints, fixed: Tables, totals: Floats, by_combo: Floats) -> None:
    """Add the boards to each player's `totals`, and to the weight and share of each combo."""
    hands, order, by_card = _hands(weights), _order(), np.empty(52, np.int64)
    for board in boards:
        lists = _arrange(board, hands, fixed, order)
        for player in range(2):
            _sweep(hands, hands.units[1 - player], fixed.cards, order, lists, by_card)
            wins = ties = 0.0
            for each in range(len(hands.combos)):
                value, combo = hands.values[each], uint64(hands.combos[each])
                weight = hands.weights[player, each] * (value > 0)
                win, faced = weight * hands.beaten[each], weight * hands.faced[each]
                tie = weight * (hands.reached[each] - hands.beaten[each])
                wins, ties = wins + win, ties + tie
                totals[player, RANKS + (value >> CATEGORY_SHIFT)] += faced
                by_combo[player, 0, combo] += faced
                by_combo[player, 1, combo] += win + tie / 2
            totals[player, WIN] += wins
            totals[player, TIE] += ties
            totals[player, SHARE] += wins + ties / 2


@kernel
def settle_flops(
    weights: Floats, boards: Ints, alike: Ints, fixed: Tables, rows: Shorts, sums: Floats
) -> None:
    """Add each board's weight, and the first player's share of it, to each of its ten flops.

    `rows` gives a flop's row of `sums`, by its cards from the lowest up.
    """
    hands, order, by_card = _hands(weights), _order(), np.empty(52, np.int64)
    cards = np.empty(5, np.int64)
    for number, board in enumerate(boards):
        lists = _arrange(board, hands, fixed, order)
        _sweep(hands, hands.units[1], fixed.cards, order, lists, by_card)
        whole = share = 0.0
        for each in range(len(hands.combos)):
            weight = hands.weights[0, each] * (hands.values[each] > 0)
            whole += weight * hands.faced[each]
            share += weight * (float(hands.beaten[each]) + float(hands.reached[each]))
        for place in range(5):
            cards[place] = lowest_bit(board)
            board &= board - 1
        for high in range(2, 5):
            for middle in range(1, high):
                for low in range(middle):
                    row = rows[cards[low], cards[middle], cards[high]]
                    sums[row, 0] += alike[number] * whole
                    sums[row, 1] += alike[number] * share / 2


@kernel
def _hands(weights: Floats) -> _Hands:
    held, count = np.empty(weights.shape[1], np.int64), 0
    for combo in range(len(held)):
        held[count] = combo
        count += weights[0, combo] + weights[1, combo] > 0
    scaled, units = np.empty((2, count)), np.empty((2, count), np.int64)
    for player in range(2):
        heaviest = 0.0
        for each in range(count):
            heaviest = max(heaviest, weights[player, held[each]])
        for each in range(count):
            scaled[player, each] = weights[player, held[each]] / heaviest
            units[player, each] = np.ceil(scaled[player, each] * FULL_WEIGHT)
    beaten, reached, faced = (
        np.zeros(count, np.int64), np.zeros(count, np.int64), np.zeros(count, np.int64),
    )  # fmt: skip
    return _Hands(held[:count], scaled, units, np.zeros(count, uint16), beaten, reached, faced)


@kernel
def _order() -> _Order:
    return _Order(
        np.full(_VALUES, _END, uint16),
        np.empty(combos.COUNT, uint16),
        np.zeros(_VALUES // 64, np.int64),
        np.empty(combos.COUNT, uint16),
    )


@kernel
def _arrange(board: int, hands: _Hands, fixed: Tables, order: _Order) -> int:
    """Value every hand on a board and put them in order. Returns how many lists they make."""
    pattern = suit_start = shown = 0
    for start in range(0, 52, 13):
        ranks, size = board >> start & ONE_SUIT, 0
        while ranks:
            pattern, size = fixed.grown[pattern, lowest_bit(ranks)], size + 1
            ranks &= ranks - 1
        if size >= 3:
            suit_start, shown = start, board >> start & ONE_SUIT
    plain, flush = fixed.plain[pattern - fixed.first_board], fixed.flush
    heads, links, present, rising = order
    for each in range(len(hands.combos)):
        combo = uint64(hands.combos[each])
        mask = fixed.masks[combo]
        suited = uint64(mask >> suit_start & ONE_SUIT | shown)
        value = uint64(max(plain[fixed.rank_pairs[combo]], flush[suited]) * (mask & board == 0))
        hands.values[each], links[each], heads[value] = value, heads[value], each
        present[value >> uint64(6)] |= 1 << np.int64(value & uint64(63))
    present[0] &= ~1
    lists = 0
    for word in range(len(present)):
        bits, present[word] = present[word], 0
        while bits:
            value = uint64(64 * word + lowest_bit(bits))
            rising[lists], heads[value] = heads[value], _END
            lists += 1
            bits &= bits - 1
    return lists


@kernel
def _sweep(
    hands: _Hands, units: Ints, cards: Bytes, order: _Order, lists: int, by_card: Ints
) -> None:
    """Find what each hand beats, ties and faces of a range with these `units`."""
    held, links, passed = hands.combos, order.links, 0
    by_card[:] = 0
    for head in order.rising[:lists]:
        each = head
        while each != _END:
            combo = uint64(held[each])
            hands.beaten[each] = passed - by_card[cards[combo, 0]] - by_card[cards[combo, 1]]
            each = links[each]
        each = head
        while each != _END:
            combo, weight = uint64(held[each]), units[each]
            passed += weight
            by_card[cards[combo, 0]] += weight
            by_card[cards[combo, 1]] += weight
            each = links[each]
        each = head
        while each != _END:
            combo = uint64(held[each])
            # The opponent's copy of this very combo is taken off twice, once for each card.
            blocked = by_card[cards[combo, 0]] + by_card[cards[combo, 1]] - units[each]
            hands.reached[each] = passed - blocked
            each = links[each]
    for each in range(len(held)):
        combo = uint64(held[each])
        blocked = by_card[cards[combo, 0]] + by_card[cards[combo, 1]] - units[each]
        hands.faced[each] = passed - blocked
