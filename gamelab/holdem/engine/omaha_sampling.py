"""Sampled Omaha odds. Only the patterns and the ranking differ from `sampling_kernels`."""

from typing import NamedTuple

import numpy as np
from numpy import uint8, uint16, uint32, uint64
from numpy.typing import NDArray

from gamelab import cards as deck
from gamelab.arrays import Bytes, Ints, Shorts
from gamelab.holdem.engine import sampling_kernels as shared
from gamelab.holdem.engine.bits import lowest_bit
from gamelab.holdem.engine.omaha_exact import best_flush
from gamelab.holdem.engine.sampling import Sampler
from gamelab.holdem.engine.sampling_kernels import BATCH, Dealt, Tally
from gamelab.holdem.omaha_spot import OmahaSpot
from gamelab.holdem.ranking import omaha
from gamelab.holdem.ranking.seven_cards import Values
from gamelab.jit import kernel

# Seconds on one core of an ordinary machine. Fixed, so that a seed repeats on any other.
_PER_TRIAL = 6e-9
_PER_CARD = 2.5e-9
_PER_PROPOSAL = 1e-8


class Patterns(NamedTuple):
    """The hands of the players who have a pattern, end to end, less their known cards."""

    starts: Ints
    masks: Ints
    cards: int
    """How many cards they deal in all."""


class OmahaSampler(Sampler):
    def __init__(self, spot: OmahaSpot) -> None:
        size, players = spot.game.hand_size, len(spot.seats)
        seconds = _PER_TRIAL + _PER_CARD * size * players
        super().__init__(
            players, None, seconds + _PER_PROPOSAL * len(spot.ranged) / spot.dealable_share
        )
        shown = [*(pattern.cards for pattern in spot.patterns), spot.board]
        known, blanks = np.zeros(size * players + 5, uint8), []
        for place, held in enumerate(shown):
            first, last = size * place, size * (place + 1) if place < players else len(known)
            known[first : first + len(held)] = held
            blanks.append(range(first + len(held), last))
        order = [*spot.ranged, *(place for place in range(len(shown)) if place not in spot.ranged)]
        self._table = Dealt(
            cards=known,
            gone=np.array(sorted(set(deck.DECK) - set(spot.deck), reverse=True), uint8),
            unknown=np.array([row for place in order for row in blanks[place]], uint8),
            focus=-1,
            shares=np.zeros(0),
            bystanders=sum(1 << player for player in spot.bystanders),
        )
        hands = [np.zeros(0, np.int64), *spot.ranged.values()]
        self._patterns = Patterns(
            np.cumsum([len(each) for each in hands]),
            np.concatenate(hands) & deck.mask_of(spot.deck),
            sum(len(blanks[player]) for player in spot.ranged),
        )
        # A known hand's best pair on each board is found once, and not in every trial.
        plain = omaha.values().plain
        self._is_known = np.array([player in spot.hands for player in range(players)])
        self._known_values = np.zeros((players, len(plain)), uint16)
        for player, held in spot.hands.items():
            ranks = np.sort(np.array(held) % 13)
            high, low = ranks[np.array(np.tril_indices(size, -1))]
            self._known_values[player] = plain.T[high * (high + 1) // 2 + low].max(axis=0)

    def _deal(self, state: uint64, trials: int, tally: Tally) -> None:
        known = self._is_known, self._known_values
        _play(self._table, self._patterns, omaha.values(), *known, state, trials, tally)


@kernel
def _play(
    table: Dealt, patterns: Patterns, lookups: Values, is_known: NDArray[np.bool_],
    known_values: Shorts, state: uint64, trials: int, tally: Tally,
) -> None:  # fmt: skip
    """Add `trials` independent deals to the tally."""
    cards, places = shared.lay_out(table)
    values, scratch = np.empty((len(is_known), BATCH), uint16), np.empty((5, BATCH), uint32)
    size = (len(cards) - 5) // len(values)
    for done in range(0, trials, BATCH):
        count = min(BATCH, trials - done)
        if patterns.cards:
            state = _deal_patterns(patterns, table.unknown, state, count, cards)
        state = shared.deal_from_deck(table, patterns.cards, state, cards, places)
        shared.read_boards(cards, scratch)
        for player in range(len(values)):
            hand, value = cards[size * player : size * (player + 1)], values[player]
            if is_known[player]:
                for trial in range(BATCH):
                    value[trial] = known_values[player, scratch[0, trial]]
            else:
                _best_pairs(lookups.plain.ravel(), hand, scratch, value)
            _add_flushes(lookups.flush, hand, scratch, value)
        shared.tally_evenly(count, values, shared.find_winners(table, count, values), tally)


@kernel
def _deal_patterns(
    patterns: Patterns, rows: Bytes, state: uint64, count: int, cards: Bytes
) -> uint64:
    """Draw every pattern at once and keep the deals with no clash. Redrawing one is biased."""
    starts, drawn, trial = patterns.starts, np.empty(len(patterns.starts) - 1, np.int64), 0
    while trial < count:
        taken = clashes = 0
        for which in range(len(drawn)):
            state, word = shared.next_word(state)
            # All 53 bits, since a pattern can hold millions of hands.
            pick = int((word >> uint64(11)) * 2.0**-53 * (starts[which + 1] - starts[which]))
            drawn[which] = patterns.masks[starts[which] + pick]
            clashes |= taken & drawn[which]
            taken |= drawn[which]
        if clashes:
            continue
        row = 0
        for hand in drawn:
            while hand:
                cards[rows[row], trial] = lowest_bit(int(hand))
                hand, row = hand & hand - 1, row + 1
        trial += 1
    return state


@kernel
def _best_pairs(plain: Shorts, hand: Bytes, scratch: NDArray[uint32], value: Shorts) -> None:
    boards, at, found = scratch[0], scratch[3], np.empty(BATCH, uint16)
    for trial in range(BATCH):
        value[trial] = 0
    for one in range(len(hand)):
        for other in range(one):
            first, second = hand[one], hand[other]
            for trial in range(BATCH):
                at[trial] = 91 * boards[trial] + shared.rank_pair(first[trial], second[trial])
            for trial in range(BATCH):  # Alone, since a look-up keeps its loop from vectorising.
                found[trial] = plain[at[trial]]
            for trial in range(BATCH):
                value[trial] = max(value[trial], found[trial])


@kernel
def _add_flushes(flush: Shorts, hand: Bytes, scratch: NDArray[uint32], value: Shorts) -> None:
    """Few trials have a flush, so those are listed first, without a branch."""
    suit_starts, suited, held, listed = scratch[1], scratch[2], scratch[3], scratch[4]
    for trial in range(BATCH):
        held[trial] = 0
    for row in range(len(hand)):
        for trial in range(BATCH):
            held[trial] |= shared.bit_in_suit(hand[row, trial], suit_starts[trial])
    has_flush = np.empty(BATCH, uint8)
    for trial in range(BATCH):
        own, board = held[trial], uint32(suited[trial] & uint32(suited[trial] - 1))
        has_flush[trial] = (uint32(own & uint32(own - 1)) != 0) & (
            uint32(board & uint32(board - 1)) != 0
        )
    found = uint64(0)
    for trial in range(BATCH):
        listed[found] = trial
        found += uint64(has_flush[trial])
    for trial in listed[:found]:
        made = best_flush(flush, int(np.int64(suited[trial])), int(np.int64(held[trial])))
        value[trial] = max(value[trial], made)
