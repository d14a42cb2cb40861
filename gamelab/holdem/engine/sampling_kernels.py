"""The kernels behind `sampling`: deal hands and boards at random, and tally who wins.

Trials go through in batches. Each card of the deal is a row with a column for each trial, and each
step is a plain loop along rows, which the compiler turns into vector instructions. The casts keep
those loops narrow, and indices unsigned.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint8, uint16, uint32, uint64
from numpy.typing import NDArray

from gamelab.arrays import Bytes, Floats, Ints, Shorts
from gamelab.holdem.ranking.seven_cards import CATEGORY_SHIFT
from gamelab.jit import fast_kernel, inlined, kernel

BATCH = 1024
COPIES = 4
"""Trials take turns among copies of the outcomes, so that no addition waits for the last."""


class Lookups(NamedTuple):
    """The fixed tables; see `combos` and `tables`."""

    combo: Shorts
    grown: Shorts
    first_board: int
    plain: Shorts
    flush: Shorts


class Ranges(NamedTuple):
    """The combos of the players who have a range, end to end, with an alias table for each."""

    players: Bytes
    starts: NDArray[uint32]
    cards: Bytes
    masks: Ints
    chances: Floats
    """How often each combo is proposed; a player's add up to 1."""
    corrections: Floats
    """Its true weight over that chance."""
    thresholds: NDArray[uint64]
    aliases: NDArray[uint32]
    """Two for each slot: the combo that it gives below its threshold, and the one above."""
    in_turn: bool
    """Deal from what is left and weight the trial, rather than start again on a clash."""
    scale: float
    """Keeps those weights near 1."""


class Dealt(NamedTuple):
    cards: Bytes
    """Two for each player and then five for the board, where they are known."""
    gone: Bytes
    """The known and the dead cards, highest first."""
    unknown: Bytes
    """The places in `cards` that ranges fill, and then those that the deck fills."""
    focus: int
    """The player whose combos are tallied, or -1."""
    shares: Floats
    """That player's share for each set of winners."""
    bystanders: int
    """A bit for each player who cannot win."""


class Tally(NamedTuple):
    outcomes: Floats
    """For each set of winners, the sum of weights and of their squares."""
    ranks: Floats
    hands: Floats
    """For each combo of the player in focus, the three sums of `HandEquities`."""


@kernel
def play(
    table: Dealt, ranges: Ranges, lookups: Lookups, state: uint64, trials: int, tally: Tally
) -> None:
    """Add `trials` independent deals to the tally."""
    cards = np.empty((len(table.cards), BATCH), uint8)
    places = np.empty((len(table.gone) + len(table.unknown), BATCH), uint8)
    values = np.empty((len(tally.ranks), BATCH), uint16)
    scratch, weights = np.empty((5, BATCH), uint32), np.empty(BATCH)
    for trial in range(BATCH):
        weights[trial] = 1.0
        for row in range(len(table.cards)):
            cards[row, trial] = table.cards[row]
        for row in range(len(table.gone)):
            places[row, trial] = table.gone[row]
    for done in range(0, trials, BATCH):
        count = min(BATCH, trials - done)
        if ranges.in_turn:
            state = _deal_in_turn(ranges, state, count, cards, weights)
        elif len(ranges.players):
            state = _deal_together(ranges, state, count, cards)
        state = _deal_from_deck(table, 2 * len(ranges.players), state, cards, places)
        _evaluate(lookups, cards, scratch, values)
        _show_down(table, lookups, count, cards, values, weights, ranges.in_turn, tally)


@inlined
def _next(state: uint64) -> tuple[uint64, uint64]:
    """The SplitMix64 generator. Its state only counts, so many words can be made at once."""
    state += uint64(0x9E3779B97F4A7C15)
    word = (state ^ state >> uint64(30)) * uint64(0xBF58476D1CE4E5B9)
    word = (word ^ word >> uint64(27)) * uint64(0x94D049BB133111EB)
    return state, word ^ word >> uint64(31)


@inlined
def _below(limit: uint32, bits: uint32) -> uint64:
    """A number under `limit`. Some are likelier than others, by 3 in 10 million at most."""
    return uint64(limit) * uint64(bits) >> uint64(32)


@inlined
def _propose(ranges: Ranges, start: uint64, end: uint64, word: uint64) -> uint64:
    slot = start + _below(uint32(end - start), uint32(word))
    above = uint64(word >> uint64(32) >= ranges.thresholds[slot])
    return uint64(ranges.aliases[slot + slot + above])


@kernel
def _deal_together(ranges: Ranges, state: uint64, count: int, cards: Bytes) -> uint64:
    """Draw every range at once and keep the deals with no clash; redrawing one would be biased."""
    slots, kept = np.empty((len(ranges.players), BATCH), uint32), np.empty(BATCH, uint32)
    taken, clashes = np.empty(BATCH, np.int64), np.empty(BATCH, np.int64)
    words = np.empty(BATCH, uint64)
    dealt = 0
    while dealt < count:
        tries = min(BATCH, count - dealt + 64)
        for each in range(tries):
            taken[each] = clashes[each] = 0
        for which in range(len(slots)):
            start, end = uint64(ranges.starts[which]), uint64(ranges.starts[which + 1])
            drawn = slots[which]
            for each in range(tries):
                state, words[each] = _next(state)
            for each in range(tries):
                slot = drawn[each] = _propose(ranges, start, end, words[each])
                mask, before = ranges.masks[slot], taken[each]
                clashes[each] |= before & mask
                taken[each] = before | mask
        found = uint64(0)
        for each in range(tries):
            kept[found] = each
            found += uint64(clashes[each] == 0)
        wanted = min(int(np.int64(found)), count - dealt)
        for which in range(len(slots)):
            row, drawn = 2 * ranges.players[which], slots[which]
            first, second = cards[row, dealt:], cards[row + 1, dealt:]
            for each in range(wanted):
                slot = drawn[kept[each]]
                first[each], second[each] = ranges.cards[0, slot], ranges.cards[1, slot]
        dealt += wanted
    return state


@fast_kernel
def _deal_in_turn(
    ranges: Ranges, state: uint64, count: int, cards: Bytes, weights: Floats
) -> uint64:
    """Draw each range from what is left, and weight the deal to undo the bias of that."""
    for trial in range(uint64(count)):
        taken, weight = 0, ranges.scale
        for which in range(len(ranges.players)):
            start, end = uint64(ranges.starts[which]), uint64(ranges.starts[which + 1])
            left = 0.0
            for each in range(start, end):
                chance = ranges.chances[each]
                left += 0.0 if ranges.masks[each] & taken else chance
            if left == 0:
                weight = 0.0
                break
            slot = start
            for _ in range(40 if left > 0.05 else 0):
                state, word = _next(state)
                slot = _propose(ranges, start, end, word)
                if not ranges.masks[slot] & taken:
                    break
            else:  # Too little is left to hit by chance, so walk through it.
                state, word = _next(state)
                target = left * (word >> uint64(11)) * 2.0**-53
                for each in range(start, end):
                    if not ranges.masks[each] & taken:
                        slot = uint64(each)
                        target -= ranges.chances[each]
                        if target < 0:
                            break
            row = 2 * ranges.players[which]
            cards[row, trial], cards[row + 1, trial] = ranges.cards[0, slot], ranges.cards[1, slot]
            taken |= ranges.masks[slot]
            weight *= left * ranges.corrections[slot]
        weights[trial] = weight
    return state


@kernel
def _deal_from_deck(
    table: Dealt, from_ranges: int, state: uint64, cards: Bytes, places: Bytes
) -> uint64:
    """Deal with no deck to shuffle and no card to redraw.

    Think of cards being pulled from a sorted deck that closes up after each. A card is then just
    a place in what is left, and putting the earlier cards back, last first, shows which it is.
    """
    half = BATCH // 2
    for number in range(len(table.unknown)):
        row, pulled = table.unknown[number], len(table.gone) + number
        if number < from_ranges:
            _copy(cards[row], places[pulled])
            for earlier in range(pulled):
                _close_up(places[pulled], places[earlier])
            continue
        left = uint32(52 - pulled)
        for trial in range(half):
            state, word = _next(state)
            places[pulled, trial] = _below(left, uint32(word))
            places[pulled, trial + half] = _below(left, uint32(word >> uint64(32)))
        _copy(places[pulled], cards[row])
        for earlier in range(pulled - 1, -1, -1):
            _put_back(cards[row], places[earlier])
    return state


@kernel
def _copy(source: Bytes, target: Bytes) -> None:
    for trial in range(len(source)):
        target[trial] = source[trial]


@kernel
def _close_up(places: Bytes, pulled: Bytes) -> None:
    for trial in range(len(places)):
        places[trial] -= uint8(places[trial] > pulled[trial])


@kernel
def _put_back(places: Bytes, pulled: Bytes) -> None:
    for trial in range(len(places)):
        places[trial] += uint8(places[trial] >= pulled[trial])


@inlined
def _rank(card: uint8) -> uint8:
    card = min(card, uint8(card - 26))
    return min(card, uint8(card - 13))


@inlined
def _bit_in_suit(card: uint8, suit_start: uint32) -> uint32:
    rank = uint32(card - suit_start)
    return uint32(1 << (rank & 15)) if rank < 13 else uint32(0)


@kernel
def _evaluate(lookups: Lookups, cards: Bytes, scratch: NDArray[uint32], values: Shorts) -> None:
    boards, suit_starts, suited, plain_at, flush_at = (
        scratch[0], scratch[1], scratch[2], scratch[3], scratch[4],
    )  # fmt: skip
    a, b, c, d, e = cards[-5], cards[-4], cards[-3], cards[-2], cards[-1]
    for trial in range(BATCH):
        # Three of five cards in one suit always include the middle one.
        low = max(min(a[trial], b[trial]), min(c[trial], d[trial]))
        high = min(max(a[trial], b[trial]), max(c[trial], d[trial]))
        middle = max(min(low, high), min(max(low, high), e[trial]))
        suit_starts[trial], boards[trial], suited[trial] = uint8(middle - _rank(middle)), 0, 0
    grown = lookups.grown.ravel()
    for row in range(len(cards) - 5, len(cards)):
        dealt = cards[row]
        for trial in range(BATCH):
            suited[trial] |= _bit_in_suit(dealt[trial], suit_starts[trial])
            boards[trial] = 13 * boards[trial] + _rank(dealt[trial])
        for trial in range(BATCH):
            boards[trial] = grown[boards[trial]]
    plain, flush = lookups.plain.ravel(), lookups.flush
    for player in range(len(values)):
        first, second, value = cards[2 * player], cards[2 * player + 1], values[player]
        for trial in range(BATCH):
            one, other = _rank(first[trial]), _rank(second[trial])
            top = max(one, other)
            pair = (uint8(top * (top + 1)) >> 1) + min(one, other)
            plain_at[trial] = 91 * (boards[trial] - lookups.first_board) + pair
        for trial in range(BATCH):
            start = suit_starts[trial]
            held = _bit_in_suit(first[trial], start) | _bit_in_suit(second[trial], start)
            flush_at[trial] = suited[trial] | held
        for trial in range(BATCH):
            value[trial] = max(plain[plain_at[trial]], flush[flush_at[trial]])


@kernel
def _show_down(
    table: Dealt, lookups: Lookups, count: int, cards: Bytes, values: Shorts, weights: Floats,
    weighted: bool, tally: Tally,
) -> None:  # fmt: skip
    winners, best = np.empty(BATCH, uint16), np.empty(BATCH, uint16)
    for trial in range(count):
        winners[trial] = best[trial] = 0
    for player in range(len(values)):
        if table.bystanders >> player & 1:
            continue
        bit, own = uint16(1 << player), values[player]
        for trial in range(count):
            value, top, leaders = own[trial], best[trial], winners[trial]
            kept = uint16(0) if value > top else leaders
            winners[trial] = kept | (bit if value >= top else uint16(0))
            best[trial] = max(value, top)
    for trial in range(count):
        weight, copy = weights[trial], trial & COPIES - 1
        tally.outcomes[winners[trial], copy, 0] += weight
        tally.outcomes[winners[trial], copy, 1] += weight * weight
    for player in range(len(values)):
        own = values[player]
        if weighted:
            for trial in range(count):
                tally.ranks[player, own[trial] >> CATEGORY_SHIFT] += weights[trial]
            continue
        for category in range(9):
            found = uint16(0)
            for trial in range(count):
                found = uint16(found + (uint16(own[trial] >> CATEGORY_SHIFT) == uint16(category)))
            tally.ranks[player, category] += found
    if table.focus >= 0:
        first, second = cards[2 * table.focus], cards[2 * table.focus + 1]
        for trial in range(count):
            weight, combo = weights[trial], lookups.combo[first[trial], second[trial]]
            tally.hands[0, combo] += weight
            tally.hands[1, combo] += weight * table.shares[winners[trial]]
            tally.hands[2, combo] += weight * weight
