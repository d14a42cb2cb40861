"""The kernels behind `sampling`: deal hands and boards at random, and tally who wins."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamelab.holdem.tables import CATEGORY_SHIFT, ONE_SUIT
from gamelab.jit import fast_kernel, inlined, kernel

BATCH = 256
_LOW_HALF = 0xFFFFFFFF

Ints = NDArray[np.int64]
Shorts = NDArray[np.uint16]
Floats = NDArray[np.float64]
State = tuple[np.uint64, np.uint64, np.uint64, np.uint64]


class Lookups(NamedTuple):
    """The fixed tables; see `combos` and `tables`."""

    combo: Shorts
    masks: Ints
    rank_pairs: NDArray[np.uint8]
    grown: Shorts
    first_board: int
    plain: Shorts
    flush: Shorts


class Ranges(NamedTuple):
    """The combos of the players who have a range, end to end, with an alias table for each."""

    players: NDArray[np.uint8]
    starts: NDArray[np.uint32]
    combos: Shorts
    masks: Ints
    chances: Floats
    """How often each combo is proposed; a player's add up to 1."""
    corrections: Floats
    """Its true weight over that chance."""
    thresholds: Ints
    aliases: NDArray[np.uint32]
    in_turn: bool
    """Deal from what is left and weight the trial, rather than start again on a clash."""
    scale: float
    """Keeps those weights near 1."""


class Table(NamedTuple):
    hands: Shorts
    """Each player's combo, where it is known."""
    blind: NDArray[np.uint8]
    deck: NDArray[np.uint8]
    board: NDArray[np.uint8]
    focus: int
    """The player whose combos are tallied, or -1."""
    shares: Floats
    """That player's share for each set of winners."""


class Tally(NamedTuple):
    outcomes: Floats
    """For each set of winners, the sum of weights and of their squares."""
    ranks: Floats
    hands: Floats
    """For each combo of the player in focus, the three sums of `HandEquities`."""


@kernel
def play(
    table: Table, ranges: Ranges, lookups: Lookups, seed: NDArray[np.uint64], trials: int,
    tally: Tally,
) -> None:  # fmt: skip
    """Add `trials` independent deals to the tally, a batch at a time."""
    hands = np.empty((len(table.hands), BATCH), np.uint16)
    for player in range(len(table.hands)):
        for trial in range(BATCH):
            hands[player, trial] = table.hands[player]
    used, weights = np.empty(BATCH, np.int64), np.empty(BATCH)
    boards, suits = np.empty(BATCH, np.uint16), np.empty((2, BATCH), np.uint16)
    values, winners = (
        np.empty((len(table.hands), BATCH), np.uint16),
        np.empty((2, BATCH), np.uint16),
    )
    deck = table.deck.copy()
    state = (seed[0], seed[1], seed[2], seed[3])
    for done in range(0, trials, BATCH):
        count = min(BATCH, trials - done)
        if ranges.in_turn:
            state = _deal_in_turn(ranges, state, count, hands, used, weights)
        else:
            state = _deal_together(ranges, state, count, hands, used, weights)
        state = _deal_the_rest(table, lookups, state, count, deck, used, hands, boards, suits)
        _show_down(table, lookups, count, hands, boards, suits, weights, values, winners, tally)


@inlined
def _next(state: State) -> tuple[State, np.uint64]:
    """One step of the SFC64 generator."""
    a, b, c, counter = state
    word = a + b + counter
    turned = c << np.uint64(24) | c >> np.uint64(40)
    after = (b ^ b >> np.uint64(11), c + (c << np.uint64(3)), turned + word, counter + np.uint64(1))
    return after, word


@inlined
def _below(limit: int, word: np.uint64) -> np.uint64:
    """A number under `limit` from the top half of a word; uneven by 3 in 10 million at most."""
    return (word >> np.uint64(32)) * np.uint64(limit) >> np.uint64(32)


@inlined
def _propose(ranges: Ranges, which: int, word: np.uint64) -> np.uint64:
    start = ranges.starts[which]
    slot = start + _below(ranges.starts[which + 1] - start, word)
    alias = np.uint64(ranges.aliases[slot])
    return slot if np.int64(word) & _LOW_HALF < ranges.thresholds[slot] else alias


@kernel
def _deal_together(
    ranges: Ranges, state: State, count: int, hands: Shorts, used: Ints, weights: Floats
) -> State:
    """Draw every range at once and keep the deals with no clash; redrawing one would be biased."""
    trial = np.uint64(0)
    while trial < np.uint64(count):
        taken = clashes = 0
        for which in range(len(ranges.players)):
            state, word = _next(state)
            slot = _propose(ranges, which, word)
            hands[ranges.players[which], trial] = ranges.combos[slot]
            clashes |= taken & ranges.masks[slot]
            taken |= ranges.masks[slot]
        used[trial], weights[trial] = taken, 1.0
        trial += np.uint64(clashes == 0)
    return state


@fast_kernel
def _deal_in_turn(
    ranges: Ranges, state: State, count: int, hands: Shorts, used: Ints, weights: Floats
) -> State:
    """Draw each range from what is left, and weight the deal to undo the bias of that."""
    for trial in range(count):
        taken, weight = 0, ranges.scale
        for which in range(len(ranges.players)):
            start, end = np.uint64(ranges.starts[which]), np.uint64(ranges.starts[which + 1])
            left = 0.0
            for each in range(start, end):
                chance = ranges.chances[each]
                left += 0.0 if ranges.masks[each] & taken else chance
            if left == 0:
                weight = 0.0
                break
            slot = start
            for _ in range(12):
                state, word = _next(state)
                slot = _propose(ranges, which, word)
                if not ranges.masks[slot] & taken:
                    break
            else:  # Little is left, so walk through it.
                state, word = _next(state)
                target = left * (word >> np.uint64(11)) * 2.0**-53
                for each in range(start, end):
                    if not ranges.masks[each] & taken:
                        slot = each
                        target -= ranges.chances[each]
                        if target < 0:
                            break
            hands[ranges.players[which], trial] = ranges.combos[slot]
            taken |= ranges.masks[slot]
            weight *= left * ranges.corrections[slot]
        used[trial], weights[trial] = taken, weight
    return state


@inlined
def _draw(deck: NDArray[np.uint8], dealt: np.uint64, used: int, state: State) -> tuple[State, int]:
    """One step of a Fisher-Yates shuffle. Any order is as good a start, so it is never reset."""
    while True:
        state, word = _next(state)
        place = dealt + _below(np.uint64(len(deck)) - dealt, word)
        card = deck[place]
        if not used >> card & 1:
            break
    deck[place] = deck[dealt]
    deck[dealt] = card
    return state, card


@kernel
def _deal_the_rest(
    table: Table, lookups: Lookups, state: State, count: int, deck: NDArray[np.uint8], used: Ints,
    hands: Shorts, boards: Shorts, suits: Shorts,
) -> State:  # fmt: skip
    """Deal the blind hands and the board. `suits` gets where its long suit starts, and its ranks."""
    one = np.uint64(1)
    shown_pattern, shown_mask, shown_suits = np.uint16(0), 0, 0
    for card in table.board:
        shown_pattern = lookups.grown[shown_pattern, card % 13]
        shown_mask |= 1 << card
        shown_suits += 1 << 4 * (card // 13)
    for trial in range(count):
        dealt, taken = np.uint64(0), used[trial]
        pattern, mask, suit_counts = shown_pattern, shown_mask, shown_suits
        for _ in range(5 - len(table.board)):
            state, card = _draw(deck, dealt, taken, state)
            dealt += one
            suit = card * 20 >> 8  # The same as card // 13, for cards.
            pattern = lookups.grown[pattern, np.uint64(card - 13 * suit)]
            mask |= 1 << card
            suit_counts += 1 << 4 * suit
        for which in range(len(table.blind)):
            state, first = _draw(deck, dealt, taken, state)
            state, second = _draw(deck, dealt + one, taken, state)
            dealt += one + one
            hands[table.blind[which], trial] = lookups.combo[first, second]
        long = suit_counts + 0x5555  # Three cards of a suit carry into its top bit.
        shift = 13 * (long >> 7 & 1) + 26 * (long >> 11 & 1) + 39 * (long >> 15 & 1)
        boards[trial] = pattern - lookups.first_board
        suits[0, trial], suits[1, trial] = shift, mask >> shift & ONE_SUIT
    return state


@kernel
def _show_down(
    table: Table, lookups: Lookups, count: int, hands: Shorts, boards: Shorts, suits: Shorts,
    weights: Floats, values: Shorts, winners: Shorts, tally: Tally,
) -> None:  # fmt: skip
    for player in range(len(hands)):
        for trial in range(count):
            combo = hands[player, trial]
            suited = lookups.masks[combo] >> suits[0, trial] & ONE_SUIT | suits[1, trial]
            plain = lookups.plain[boards[trial], lookups.rank_pairs[combo]]
            values[player, trial] = max(plain, lookups.flush[suited])
    for trial in range(count):
        winners[0, trial], winners[1, trial] = 1, values[0, trial]
    for player in range(1, len(hands)):
        bit = np.uint16(1 << player)
        for trial in range(count):
            value, best = values[player, trial], winners[1, trial]
            kept = np.uint16(0) if value > best else winners[0, trial]
            winners[0, trial] = kept | (bit if value >= best else np.uint16(0))
            winners[1, trial] = max(value, best)
    for trial in range(count):
        weight, won = weights[trial], winners[0, trial]
        tally.outcomes[won, 0] += weight
        tally.outcomes[won, 1] += weight * weight
        for player in range(len(hands)):
            tally.ranks[player, values[player, trial] >> CATEGORY_SHIFT] += weight
    if table.focus >= 0:
        for trial in range(count):
            weight, combo = weights[trial], hands[table.focus, trial]
            tally.hands[0, combo] += weight
            tally.hands[1, combo] += weight * table.shares[winners[0, trial]]
            tally.hands[2, combo] += weight * weight
