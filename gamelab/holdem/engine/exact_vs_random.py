"""Exact odds after the flop for known hands against two to four random ones.

Four random hands can be dealt in nearly a trillion ways, but they are all alike, so it is enough to
know how often the best of them has each value, and how many share it. On a finished board, and
for one such value, most cards are interchangeable: the deals are counted over a few groups of them.
"""

from collections.abc import Generator, Sequence
from contextlib import closing
from itertools import combinations
from math import comb, prod
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, Ints, Shorts
from gamelab.cards import rank_of, suit_of
from gamelab.holdem.engine import runouts
from gamelab.holdem.engine.progress import CHUNK_SECONDS, Update, in_order
from gamelab.holdem.engine.runouts import NO_SUIT
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranking import seven_cards
from gamelab.holdem.ranking.seven_cards import CATEGORY_SHIFT, ONE_SUIT
from gamelab.holdem.results import Result, odds_from
from gamelab.holdem.spot import Spot
from gamelab.jit import kernel

BELOW, LEVEL, ABOVE = 0, 1, 2

_PER_BOARD = {2: 3e-4, 3: 4e-4, 4: 1e-3}
"""Seconds on one core of an ordinary machine, by the number of random hands."""


class _Board(NamedTuple):
    cards: list[int]
    flush_suit: int
    alike: int
    """How many finished boards it stands for."""


class CountVsRandom:
    """An exact count of one spot. Ask how many `seconds` it would take, and then `run` it."""

    @staticmethod
    def can_answer(spot: Spot) -> bool:
        return len(spot.board) >= 3 and not spot.ranged and len(spot.blind) in _PER_BOARD

    def __init__(self, spot: Spot) -> None:
        self._spot = spot
        self._boards = _finished_boards(spot)
        self.seconds = len(self._boards) * _PER_BOARD[len(spot.blind)]

    def run(self, threads: int) -> Generator[float | Update, None, None]:
        """Yield the fraction done, and last the answer."""
        spot, size = self._spot, int(CHUNK_SECONDS / _PER_BOARD[len(self._spot.blind)])
        chunks = [self._boards[at : at + size] for at in range(0, len(self._boards), size)]
        totals = np.zeros((len(spot.seats), 12))
        with closing(in_order(self._settle, chunks, threads)) as tallies:
            for done, chances in enumerate(tallies, 1):
                totals += chances
                yield done / len(chunks)
        boards = comb(len(spot.deck), spot.to_come)
        players = tuple(map(odds_from, (totals / boards).tolist()))
        yield Update(Result("exact", boards * self._deals(), players), 1.0)

    def _deals(self) -> int:
        left = len(self._spot.deck) - self._spot.to_come
        return prod(comb(left - 2 * dealt, 2) for dealt in range(len(self._spot.blind)))

    def _settle(self, chunk: list[_Board]) -> Floats:
        return np.asarray(sum(alike * self._chances(cards, suit) for cards, suit, alike in chunk))

    def _chances(self, board: list[int], suit: int) -> Floats:
        """Each player's chances on one finished board, as `Odds` takes them."""
        spot, randoms = self._spot, len(self._spot.blind)
        groups: dict[tuple[int, bool], list[int]] = {}
        for card in set(spot.deck) - set(board):
            groups.setdefault((rank_of(card), suit_of(card) == suit), []).append(card)
        sizes = np.array([len(group) for group in groups.values()])
        firsts, lasts = ([group[end] for group in groups.values()] for end in (0, -1))
        by_combo = _values(board, suit)
        values = by_combo[combos.COMBO[firsts][:, lasts]]
        known = {player: int(by_combo[combo]) for player, combo in spot.known.items()}
        best = max(known.values(), default=0)
        leaders = [player for player, value in known.items() if value == best]

        counts = np.zeros((2, randoms))
        _count_leading(values, sizes, best, counts)
        # How often one given random hand is the best of them, by how many of it share that.
        level, above = counts / self._deals()
        sharing = np.arange(1, randoms + 1)
        chances = np.zeros((len(spot.seats), 12))
        share = above @ (1 / sharing) + level @ (1 / (sharing + len(leaders)))
        chances[spot.blind, :3] = above[0], above[1:].sum() + level.sum(), share
        pairs = np.outer(sizes, sizes) - np.diag(sizes)
        ranks = np.bincount(values.ravel() >> CATEGORY_SHIFT, pairs.ravel(), 9)
        chances[spot.blind, 3:] = ranks / pairs.sum()

        matched = level * randoms / sharing
        unmatched = 1 - matched.sum() - above @ (randoms / sharing)
        for player, value in known.items():
            chances[player, 3 + (value >> CATEGORY_SHIFT)] = 1
        if leaders:
            win = unmatched if len(leaders) == 1 else 0
            share = unmatched / len(leaders) + matched @ (1 / (sharing + len(leaders)))
            chances[leaders, :3] = win, unmatched + matched.sum() - win, share
        return chances


def _finished_boards(spot: Spot) -> list[_Board]:
    """One board for each pattern of ranks and set of cards in a suit that can flush."""
    boards = np.array([spot.board + runout for runout in combinations(spot.deck, spot.to_come)])
    suits, ranks = np.divmod(boards, 13)
    middle = np.sort(suits)[:, 2]  # Three of five in one suit always include the middle one.
    long = np.where((suits == middle[:, None]).sum(axis=1) >= 3, middle, NO_SUIT)
    suited = ((suits == long[:, None]) << boards).sum(axis=1)
    looks = np.column_stack((seven_cards.RANK_KEYS[ranks].sum(axis=1), suited))
    _, firsts, alike = np.unique(looks, axis=0, return_index=True, return_counts=True)
    return list(map(_Board, boards[firsts].tolist(), long[firsts].tolist(), alike.tolist()))


def _values(board: Sequence[int], suit: int) -> Shorts:
    """The value of every combo on a finished board."""
    plain, flush = seven_cards.values()
    pattern = seven_cards.pattern_keys(5).searchsorted(runouts.pattern_key(board))
    suited = combos.MASKS >> 13 * suit & ONE_SUIT | runouts.in_suit(board, suit)
    return np.asarray(np.maximum(plain[pattern][combos.RANK_PAIR], flush[suited]))


@kernel
def _count_leading(values: Shorts, sizes: Ints, least: int, counts: Floats) -> None:
    """Count the deals in which no hand beats the first, and it is worth `least` or more.

    `values` is by the groups of a hand's two cards, and `sizes` counts the cards in each group.
    `counts` is by whether the first hand is worth more than `least`, and by how many tie with it.
    """
    groups = len(sizes)
    sides, left = np.empty((groups, groups), np.int64), np.empty(groups, np.int64)
    value = least
    while value < 1 << 16:
        following = 1 << 16
        for a in range(groups):
            left[a] = sizes[a]
            for b in range(groups):
                sides[a, b] = (values[a, b] >= value) + (values[a, b] > value)
                if value < values[a, b] < following:
                    following = values[a, b]
        merged, found = _merge(sides, left), counts[1 if value > least else 0]
        value = following
        for a in range(merged):
            for b in range(a + 1):
                ways = _take(left, a, b)
                if ways and sides[a, b] == LEVEL:
                    _count_others(sides, left, merged, ways, found)
                _give_back(left, a, b)


@kernel
def _merge(sides: Ints, sizes: Ints) -> int:
    """Join the groups that fare alike with every other card, and return how many remain."""
    groups, a = len(sizes), 0
    while a < groups:
        for b in range(groups - 1, a, -1):
            within = sides[a, b]
            alike = (sizes[a] == 1 or sides[a, a] == within) and (
                sizes[b] == 1 or sides[b, b] == within
            )
            for other in range(groups):
                if not alike:
                    break
                alike = other in (a, b) or sides[a, other] == sides[b, other]
            if alike:
                sides[a, a] = within
                sizes[a] += sizes[b]
                groups -= 1  # The last group moves into the gap.
                sizes[b] = sizes[groups]
                for other in range(groups):
                    sides[b, other] = sides[other, b] = sides[groups, other]
                sides[b, b] = sides[groups, groups]
        a += 1
    return groups


@kernel
def _take(left: Ints, a: int, b: int) -> int:
    """Deal a card from each of two groups, and return in how many ways that can be done."""
    ways: int = left[a] * (left[a] - 1) // 2 if a == b else left[a] * left[b]
    left[a] -= 1
    left[b] -= 1
    return ways


@kernel
def _give_back(left: Ints, a: int, b: int) -> None:
    left[a] += 1
    left[b] += 1


@kernel
def _count_others(sides: Ints, left: Ints, groups: int, ways: int, counts: Floats) -> None:
    others = len(counts) - 1
    if others < 3:
        _count_last(others, sides, left, groups, ways, counts)
        return
    for a in range(groups):
        for b in range(a + 1):
            more = _take(left, a, b)
            if more and sides[a, b] != ABOVE:
                _count_last(others - 1, sides, left, groups, ways * more, counts[sides[a, b] :])
            _give_back(left, a, b)


@kernel
def _count_last(
    hands: int, sides: Ints, left: Ints, groups: int, ways: int, counts: Floats
) -> None:
    """Add the ways to deal one or two last hands, none above the level, by how many are on it.

    Two hands are any two, less those that share a card. A hand shares both with itself.
    """
    below = level = both_below = mixed = both_level = 0
    for a in range(groups):
        # The hands that one card of this group is in.
        under, on = -int(sides[a, a] == BELOW), -int(sides[a, a] == LEVEL)
        for b in range(groups):
            under += left[b] * (sides[a, b] == BELOW)
            on += left[b] * (sides[a, b] == LEVEL)
        below += left[a] * under
        level += left[a] * on
        both_below += left[a] * under * under
        mixed += left[a] * under * on
        both_level += left[a] * on * on
    below, level = below // 2, level // 2
    if hands == 1:
        counts[0] += ways * below
        counts[1] += ways * level
    else:
        counts[0] += ways * (below * below - both_below + below)
        counts[1] += ways * 2 * (below * level - mixed)
        counts[2] += ways * (level * level - both_level + level)
