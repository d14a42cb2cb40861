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


class Lookups(NamedTuple):
    """The fixed tables; see `combos` and `seven_cards`."""

    combo: Shorts
    plain: Shorts
    flush: Shorts


class Ranges(NamedTuple):
    """The combos of the players who have a range, end to end, with an alias table for each."""

    players: Bytes
    starts: NDArray[uint32]
    hands: Shorts
    """A combo's two cards, a byte each."""
    masks: Ints
    chances: Floats
    """How often each combo is proposed; a player's add up to 1."""
    corrections: Floats
    """Each combo's true weight over the chance that it is proposed."""
    slots: NDArray[uint64]
    """From the top: a threshold of 32 bits, the combo to give below it, and the one above it.

    Ranges that are dealt together give a combo's `hands`, and those dealt in turn its number.
    """
    unweighted: NDArray[np.bool_]
    """For each range, whether its combos are all as likely, so that it needs no `slots`."""
    in_turn: bool
    """Deal from what is left and weight the trial, rather than start again on a clash."""
    scale: float
    """A factor that keeps the trials' weights near 1."""


class Dealt(NamedTuple):
    cards: Bytes
    """Each player's hand and then five for the board, where they are known."""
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
    cards, places = lay_out(table)
    values = np.empty((len(tally.ranks), BATCH), uint16)
    scratch, weights = np.empty((5, BATCH), uint32), np.ones(BATCH)
    for done in range(0, trials, BATCH):
        count = min(BATCH, trials - done)
        if ranges.in_turn:
            state = _deal_in_turn(ranges, state, count, cards, weights)
        elif len(ranges.players):
            state = _deal_together(ranges, state, count, cards)
        state = deal_from_deck(table, 2 * len(ranges.players), state, cards, places)
        _evaluate(lookups, cards, scratch, values)
        _show_down(table, lookups, count, cards, values, weights, ranges.in_turn, tally)


@kernel
def lay_out(table: Dealt) -> tuple[Bytes, Bytes]:
    """A batch's rows of cards and of places in the deck, with the known ones filled in."""
    cards = np.empty((len(table.cards), BATCH), uint8)
    places = np.empty((len(table.gone) + len(table.unknown), BATCH), uint8)
    for trial in range(BATCH):
        for row in range(len(table.cards)):
            cards[row, trial] = table.cards[row]
        for row in range(len(table.gone)):
            places[row, trial] = table.gone[row]
    return cards, places


@inlined
def next_word(state: uint64) -> tuple[uint64, uint64]:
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
def _choose(slot: uint64, word: uint64) -> uint16:
    """Pick within an alias slot by the high half of a random word. Its low half chose the slot."""
    return uint16(slot >> uint64(16) if word >> uint64(32) < slot >> uint64(32) else slot)


@inlined
def _share_a_card(one: uint16, other: uint16) -> bool:
    a, b, c, d = uint8(one), uint8(one >> 8), uint8(other), uint8(other >> 8)
    return bool((a == c) | (a == d) | (b == c) | (b == d))


@kernel
def _draw_evenly(hands: Shorts, state: uint64, drawn: Shorts) -> uint64:
    """Draw from an unweighted range. Each random word gives two hands, so `drawn` has an even
    length."""
    words = np.empty(len(drawn) // 2, uint64)
    for each in range(len(words)):
        state, words[each] = next_word(state)
    picks = words.view(uint32)
    for each in range(len(picks)):
        picks[each] = _below(uint32(len(hands)), picks[each])
    for each in range(len(picks)):
        drawn[each] = hands[picks[each]]
    return state


@kernel
def _draw_by_weight(slots: NDArray[uint64], state: uint64, drawn: Shorts) -> uint64:
    count = len(drawn)
    words, picks, picked = np.empty(count, uint64), np.empty(count, uint32), np.empty(count, uint64)
    for each in range(count):
        state, words[each] = next_word(state)
    for each in range(count):
        picks[each] = _below(uint32(len(slots)), uint32(words[each]))
    for each in range(count):  # Alone, since a look-up keeps its loop from vectorising.
        picked[each] = slots[picks[each]]
    for each in range(count):
        drawn[each] = _choose(picked[each], words[each])
    return state


@kernel
def _deal_together(ranges: Ranges, state: uint64, count: int, cards: Bytes) -> uint64:
    """Draw every range at once and keep the deals with no clash; redrawing one would be biased."""
    hands, clashes = np.empty((len(ranges.players), BATCH), uint16), np.empty(BATCH, uint8)
    kept, dealt = np.empty(BATCH, uint16), 0
    while dealt < count:
        tries = min(BATCH, (count - dealt) // 64 * 64 + 64)
        for each in range(tries):
            clashes[each] = 0
        for which in range(len(hands)):
            start, end = ranges.starts[which], ranges.starts[which + 1]
            if ranges.unweighted[which]:
                state = _draw_evenly(ranges.hands[start:end], state, hands[which, :tries])
            else:
                state = _draw_by_weight(ranges.slots[start:end], state, hands[which, :tries])
            for earlier in range(which):
                for each in range(tries):
                    clashes[each] |= _share_a_card(hands[which, each], hands[earlier, each])
        found = uint64(0)
        for each in range(tries):
            kept[found] = each
            found += uint64(clashes[each] ^ 1)
        wanted = min(int(np.int64(found)), count - dealt)
        for which in range(len(hands)):
            row = 2 * ranges.players[which]
            first, second, drawn = cards[row, dealt:], cards[row + 1, dealt:], hands[which]
            for each in range(wanted):
                hand = drawn[kept[each]]
                first[each], second[each] = hand >> 8, hand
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
                state, word = next_word(state)
                pick = start + _below(uint32(end - start), uint32(word))
                slot = uint64(_choose(ranges.slots[pick], word))
                if not ranges.masks[slot] & taken:
                    break
            else:  # Too little is left to hit by chance, so walk through it.
                state, word = next_word(state)
                target = left * (word >> uint64(11)) * 2.0**-53
                for each in range(start, end):
                    if not ranges.masks[each] & taken:
                        slot = uint64(each)
                        target -= ranges.chances[each]
                        if target < 0:
                            break
            row = 2 * ranges.players[which]
            cards[row, trial], cards[row + 1, trial] = ranges.hands[slot] >> 8, ranges.hands[slot]
            taken |= ranges.masks[slot]
            weight *= left * ranges.corrections[slot]
        weights[trial] = weight
    return state


@kernel
def deal_from_deck(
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
            state, word = next_word(state)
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
def rank_pair(first: uint8, second: uint8) -> uint8:
    """Which of the 91 pairs of ranks two cards hold."""
    one, other = _rank(first), _rank(second)
    top = max(one, other)
    return uint8((uint8(top * (top + 1)) >> 1) + min(one, other))


@inlined
def bit_in_suit(card: uint8, suit_start: uint32) -> uint32:
    rank = uint32(card - suit_start)
    return uint32(1 << (rank & 15)) if rank < 13 else uint32(0)


@inlined
def _in_order(one: uint8, other: uint8) -> tuple[uint8, uint8]:
    return min(one, other), max(one, other)


@inlined
def _patterns_below(rank: uint8, size: int) -> uint16:
    """How many patterns of `size` cards hold only lower ranks."""
    count = uint16(rank)
    for more in range(1, size):
        count = uint16(uint16(count * uint16(rank + more)) // uint16(more + 1))
    return count


@inlined
def _pattern(a: uint8, b: uint8, c: uint8, d: uint8, e: uint8) -> uint16:
    """The number of five ranks' pattern: sort them, and count the patterns that come before."""
    (a, d), (b, e) = _in_order(a, d), _in_order(b, e)
    (a, c), (b, d) = _in_order(a, c), _in_order(b, d)
    (a, b), (c, e) = _in_order(a, b), _in_order(c, e)
    (b, c), (d, e) = _in_order(b, c), _in_order(d, e)
    c, d = _in_order(c, d)
    low = uint16(a + _patterns_below(b, 2) + _patterns_below(c, 3))
    return uint16(low + _patterns_below(d, 4) + _patterns_below(e, 5))


@kernel
def read_boards(cards: Bytes, scratch: NDArray[uint32]) -> None:
    """Fill three rows of `scratch`: each board's pattern, the first card of the one suit that it
    might flush in, and its ranks in that suit."""
    boards, suit_starts, suited = scratch[0], scratch[1], scratch[2]
    a, b, c, d, e = cards[-5], cards[-4], cards[-3], cards[-2], cards[-1]
    for trial in range(BATCH):
        # Three of five cards in one suit always include the middle one.
        low = max(min(a[trial], b[trial]), min(c[trial], d[trial]))
        high = min(max(a[trial], b[trial]), max(c[trial], d[trial]))
        middle = max(min(low, high), min(max(low, high), e[trial]))
        suit_starts[trial], suited[trial] = uint8(middle - _rank(middle)), 0
    for trial in range(BATCH):
        boards[trial] = _pattern(
            _rank(a[trial]), _rank(b[trial]), _rank(c[trial]), _rank(d[trial]), _rank(e[trial])
        )
    for row in range(len(cards) - 5, len(cards)):
        for trial in range(BATCH):
            suited[trial] |= bit_in_suit(cards[row, trial], suit_starts[trial])


@kernel
def _evaluate(lookups: Lookups, cards: Bytes, scratch: NDArray[uint32], values: Shorts) -> None:
    read_boards(cards, scratch)
    boards, suit_starts, suited, plain_at, flush_at = (
        scratch[0], scratch[1], scratch[2], scratch[3], scratch[4],
    )  # fmt: skip
    plain, flush = lookups.plain.ravel(), lookups.flush
    for player in range(len(values)):
        first, second, value = cards[2 * player], cards[2 * player + 1], values[player]
        for trial in range(BATCH):
            plain_at[trial] = 91 * boards[trial] + rank_pair(first[trial], second[trial])
        for trial in range(BATCH):
            start = suit_starts[trial]
            held = bit_in_suit(first[trial], start) | bit_in_suit(second[trial], start)
            flush_at[trial] = suited[trial] | held
        for trial in range(BATCH):
            value[trial] = max(plain[plain_at[trial]], flush[flush_at[trial]])


@kernel
def find_winners(table: Dealt, count: int, values: Shorts) -> Shorts:
    """For each trial, a bit for each player who has the best hand."""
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
    return winners


@kernel
def _show_down(
    table: Dealt, lookups: Lookups, count: int, cards: Bytes, values: Shorts, weights: Floats,
    weighted: bool, tally: Tally,
) -> None:  # fmt: skip
    winners = find_winners(table, count, values)
    if weighted:
        _tally_weighted(count, values, winners, weights, tally)
    else:
        tally_evenly(count, values, winners, tally)
    if table.focus >= 0:
        first, second = cards[2 * table.focus], cards[2 * table.focus + 1]
        for trial in range(count):
            weight, combo = weights[trial], lookups.combo[first[trial], second[trial]]
            tally.hands[0, combo] += weight
            tally.hands[1, combo] += weight * table.shares[winners[trial]]
            tally.hands[2, combo] += weight * weight


@kernel
def tally_evenly(count: int, values: Shorts, winners: Shorts, tally: Tally) -> None:
    """Add a batch to the tally. A vector pass for each thing counted beats an addition for each
    trial."""
    for player in range(len(values)):
        alone, found = uint16(1 << player), uint16(0)
        for trial in range(count):
            found = uint16(found + (winners[trial] == alone))
        tally.outcomes[alone, 0] += found
        tally.outcomes[alone, 1] += found
        for category in range(9):
            found = uint16(0)
            for trial in range(count):
                made = uint16(values[player, trial] >> CATEGORY_SHIFT)
                found = uint16(found + (made == uint16(category)))
            tally.ranks[player, category] += found
    for trial in range(count):
        among = winners[trial]
        if among & among - 1:
            tally.outcomes[among, 0] += 1
            tally.outcomes[among, 1] += 1


@kernel
def _tally_weighted(
    count: int, values: Shorts, winners: Shorts, weights: Floats, tally: Tally
) -> None:
    for trial in range(count):
        weight = weights[trial]
        tally.outcomes[winners[trial], 0] += weight
        tally.outcomes[winners[trial], 1] += weight * weight
        for player in range(len(values)):
            tally.ranks[player, values[player, trial] >> CATEGORY_SHIFT] += weight
