"""Exact Omaha odds: every deal of the hands, each settled over classes of runout.

The classes are those of `known_hands`: runouts by their pattern of ranks, less those that give
someone a flush, which are settled apart by the ranks that come in the suit.
"""

import math
from collections.abc import Generator
from contextlib import closing
from functools import cache

import numpy as np

from gamelab import cards
from gamelab.arrays import Floats, Ints, Shorts
from gamelab.holdem.engine import known_hands
from gamelab.holdem.engine.bits import bit_count, lowest_bit
from gamelab.holdem.engine.known_hands import Tables
from gamelab.holdem.engine.progress import CHUNK_SECONDS, Update, in_order
from gamelab.holdem.omaha_spot import OmahaSpot
from gamelab.holdem.ranking import omaha
from gamelab.holdem.ranking.seven_cards import ONE_SUIT, Values
from gamelab.holdem.results import Result, odds_from
from gamelab.jit import inlined, kernel

_PER_PLAYER = (2e-7, 5e-7, 2.5e-6, 1.5e-5, 1e-4, 4e-4)
"""Seconds for one deal on one core of an ordinary machine, by the number of cards to come."""


class OmahaCount:
    """An exact count of one spot. Ask how many `seconds` it would take, and then `run` it."""

    def __init__(self, spot: OmahaSpot) -> None:
        self._spot, self._deals = spot, math.prod(spot.sizes)
        self._each = len(spot.seats) * _PER_PLAYER[spot.to_come]
        self.seconds = self._deals * self._each * max(min(1.0, 3 * spot.dealable_share), 0.05)

    def run(self, threads: int) -> Generator[float | Update, None, None]:
        """Yield the fraction done, and last the answer."""
        spot, players = self._spot, len(self._spot.seats)
        hands = np.concatenate([spot.hands_of(player) for player in range(players)])
        starts = np.cumsum([0, *spot.sizes])
        board, dead = cards.mask_of(spot.board), cards.mask_of(spot.dead)
        bystanders = sum(1 << player for player in spot.bystanders)
        size = max(1, int(CHUNK_SECONDS / self._each))

        def settle(start: int) -> tuple[Ints, Ints]:
            tally = np.zeros(1 << players, np.int64), np.zeros((players, 9), np.int64)
            numbers = start, min(start + size, self._deals)
            _count(hands, starts, *numbers, board, dead, bystanders, *_tables(), *tally)
            return tally

        outcomes, ranks = np.zeros(1 << players, np.int64), np.zeros((players, 9), np.int64)
        chunks = range(0, self._deals, size)
        with closing(in_order(settle, chunks, threads)) as tallies:
            for done, (more_outcomes, more_ranks) in enumerate(tallies):
                outcomes += more_outcomes
                ranks += more_ranks
                yield done / len(chunks)
        odds = tuple(map(odds_from, _chances(outcomes, ranks).tolist()))
        yield Update(Result("exact", int(outcomes.sum()), odds), 1.0)


@cache
def _tables() -> tuple[Tables, Values]:
    return known_hands.tables(), omaha.values()


@kernel
def _chances(outcomes: Ints, ranks: Ints) -> Floats:
    return known_hands.chances_of(outcomes, ranks)


@kernel
def _count(
    hands: Ints, starts: Ints, start: int, stop: int, board: int, dead: int, bystanders: int,
    tables: Tables, values: Values, outcomes: Ints, ranks: Ints,
) -> None:  # fmt: skip
    """Tally deals `start` to `stop`, numbered like an odometer over the players' hands."""
    players, to_come, firsts = len(ranks), 5 - bit_count(board), tables.firsts
    shown = 0
    for suit in range(4):
        shown = known_hands.with_ranks(tables, shown, board >> 13 * suit & ONE_SUIT)
    patterns = firsts[to_come + 1]
    finished, joined = np.empty(patterns, np.int64), np.empty(patterns, np.int64)
    known_hands.join(tables, shown, to_come, finished)
    finished = finished[firsts[to_come] :] - firsts[5]

    held, left, ways = (
        np.empty(players, np.int64),
        np.empty(13, np.int64),
        np.empty(patterns, np.int64),
    )
    pairs, columns = np.empty(10, np.int64), np.arange(players)
    plain = np.empty((firsts[6] - firsts[5], players), np.uint16)
    flushes, with_flush = np.empty(players, np.uint16), np.empty(len(plain), np.int32)
    for number in range(start, stop):
        taken = _deal(hands, starts, number, board | dead, held)
        if not taken:
            continue
        for rank in range(13):
            left[rank] = 4 - bit_count(taken >> rank & 0x8004002001)
        for player in range(players):
            if bystanders >> player & 1:
                held[player] = 0
            count = _list_pairs(held[player], pairs)
            for pattern in finished:
                best = np.uint16(0)
                for each in range(count):
                    best = max(best, values.plain[np.uint64(pattern), np.uint64(pairs[each])])
                plain[pattern, player], with_flush[pattern] = best, 0

        for suit in range(4):
            gone, on_board = taken >> 13 * suit & ONE_SUIT, board >> 13 * suit & ONE_SUIT
            longest = 0
            for hand in held:
                longest = max(longest, bit_count(int(hand) >> 13 * suit & ONE_SUIT))
            if longest < 2:
                continue
            for suited in range(max(0, 3 - bit_count(on_board)), to_come + 1):
                others = to_come - suited
                known_hands.draw(tables, left, ONE_SUIT & ~gone, others, ways)
                comes = (1 << suited) - 1
                while comes <= ONE_SUIT:
                    if not comes & gone:
                        for player in range(players):
                            own = held[player] >> 13 * suit & ONE_SUIT
                            flushes[player] = best_flush(values.flush, on_board | comes, own)
                        known_hands.join(
                            tables, known_hands.with_ranks(tables, shown, comes), others, joined
                        )
                        for each in range(firsts[others], firsts[others + 1]):
                            pattern, count = joined[each] - firsts[5], ways[each]
                            with_flush[pattern] += count
                            known_hands.show_down(
                                plain, pattern, columns, flushes, count, outcomes, ranks
                            )
                    comes = known_hands.next_of_size(comes)

        for player in range(players):
            flushes[player] = 0
        known_hands.draw(tables, left, 0, to_come, ways)
        for each, pattern in enumerate(finished):
            count = ways[firsts[to_come] + each] - with_flush[pattern]
            known_hands.show_down(plain, pattern, columns, flushes, count, outcomes, ranks)


@inlined
def _deal(hands: Ints, starts: Ints, number: int, taken: int, held: Ints) -> int:
    """Put one deal in `held`, and return all the cards that are out, or 0 if two hands clash."""
    for player in range(len(held)):
        number, place = divmod(number, starts[player + 1] - starts[player])
        held[player] = hands[starts[player] + place]
        if held[player] & taken:
            return 0
        taken |= held[player]
    return taken


@inlined
def _list_pairs(hand: int, pairs: Ints) -> int:
    """Write the pair of ranks of each two cards in a hand, and return how many there are."""
    count = 0
    while hand:
        one, rest = lowest_bit(hand) % 13, hand & hand - 1
        hand = rest
        while rest:
            other, rest = lowest_bit(rest) % 13, rest & rest - 1
            high = max(one, other)
            pairs[count] = high * (high + 1) // 2 + min(one, other)
            count += 1
    return count


@inlined
def best_flush(flush: Shorts, board: int, held: int) -> np.uint16:
    """The best flush of two of the ranks `held` in a suit, with three of the board's; or 0."""
    best = np.uint16(0)
    while held:
        low, rest = lowest_bit(held), held & held - 1
        held = rest
        while rest:
            high, rest = lowest_bit(rest), rest & rest - 1
            best = max(best, flush[np.uint64(board), np.uint64(high * (high + 1) // 2 + low)])
    return best
