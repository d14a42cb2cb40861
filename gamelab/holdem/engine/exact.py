"""Count every deal and every runout, without visiting them one by one.

The answer is a sum of five views. The first ignores suits, so a hand is just its two ranks. Each
other view adds the difference that flushes in one suit make; there a hand is its two ranks and
which of them are in that suit. No board can flush in two suits, so the differences add up.

Within a view, combos that look alike are one *kind*, and a choice of a kind for each player is a
*line-up*. A line-up is settled once, over classes of runout, and weighted by its deals.
"""

import math
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import cache
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.holdem.engine import exact_kernels, range_conflicts, runouts
from gamelab.holdem.engine.exact_kernels import Kinds
from gamelab.holdem.engine.progress import (
    CHUNK_SECONDS,
    COLUMNS,
    SHARE,
    HandEquities,
    Update,
    in_order,
)
from gamelab.holdem.engine.runouts import NO_SUIT, Runouts
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranking.seven_cards import ONE_SUIT, RANK_KEYS
from gamelab.holdem.results import Result, odds_from
from gamelab.holdem.spot import Spot, swap_suits

# Seconds on one core of an ordinary machine. Fixed, so that every machine picks the same method.
_PER_DEAL = 3e-9
_PER_PLAYER = 1e-7
_PER_CLASS = 8e-10
_PER_RUN = 3e-9
_PER_CHUNK = 1e-4
_MOMENT = 0.01


class _View(NamedTuple):
    suits: list[int]
    """The suit, and those that the spot treats just like it."""
    runouts: Runouts
    order: Ints
    """The players' combos, sorted by player and kind."""
    starts: Ints
    firsts: Ints
    line_ups: int
    seconds: float


class Count:
    """An exact count of one spot. Ask how many `seconds` it would take, and then `run` it."""

    def __init__(self, spot: Spot, focus: int | None) -> None:
        self._spot, self._focus = spot, focus
        self._players, self._combos = np.divmod(np.flatnonzero(spot.weights > 0), combos.COUNT)
        self._weights = spot.weights[self._players, self._combos]
        self._weights /= spot.weights.max(axis=1)[self._players]
        self._pot = math.lcm(*range(1, len(spot.seats) + 1))
        self._views = [
            self._view(suits, classes)
            for suits in [[NO_SUIT], *spot.alike_suits]
            if (classes := runouts.runouts(spot.board, suits[0])) is not None
        ]
        self.seconds = sum(view.seconds for view in self._views)
        if self.seconds > _MOMENT and len(spot.ranged) > 2:
            # Clashes are skipped in bulk, though each chunk is still started.
            fitting = range_conflicts.fitting_share(np.sign(spot.weights[spot.ranged]))
            self.seconds *= max(min(1.0, 3 * fitting), _PER_CHUNK / CHUNK_SECONDS)

    def run(self, threads: int) -> Generator[float | Update, None, None]:
        """Yield the fraction done, and last the answer."""
        spot, focus = self._spot, self._focus
        totals = np.zeros((len(spot.seats), COLUMNS))
        weight, share = np.zeros((2, combos.COUNT))
        mine = focus or 0
        deals, done, work = 0, 0.0, sum(view.seconds for view in self._views)
        with closing(in_order(self._settle, self._chunks(), threads)) as tallies:
            for view, line_ups, its_deals, its_totals, hands in tallies:
                totals += its_totals * len(view.suits)
                own = slice(view.starts[view.firsts[mine]], view.starts[view.firsts[mine + 1]])
                held = self._combos[view.order[own]]
                if view.suits[0] == NO_SUIT:
                    deals += its_deals
                    weight[held] += hands[0, own] * spot.runouts
                if focus is not None:
                    for suit in view.suits:
                        share[swap_suits(view.suits[0], suit)[held]] += hands[1, own] / self._pot
                done += view.seconds * line_ups / view.line_ups
                yield done / work
        totals[:, SHARE] /= self._pot
        players = tuple(map(odds_from, (totals / weight.sum()).tolist()))
        hand_equities = None if focus is None else HandEquities(weight, share, 0 * weight)
        yield Update(Result("exact", deals * spot.runouts, players), 1.0, hand_equities)

    def _view(self, suits: list[int], classes: Runouts) -> _View:
        players = len(self._spot.seats)
        order, starts, firsts = self._group(suits[0], apart=0)
        if math.prod(self._spot.sizes) * _PER_DEAL > _MOMENT:
            # A line-up cannot be interrupted: keep enough players' combos apart to make it brief.
            largest = np.maximum.reduceat(np.diff(starts), firsts[:-1])
            too_slow = np.cumprod(largest[::-1]) * _PER_DEAL > _MOMENT
            order, starts, firsts = self._group(suits[0], apart=int(too_slow.sum()))
        line_ups = math.prod((firsts[1:] - firsts[:-1]).tolist())
        each = players * (_PER_PLAYER + _PER_CLASS * len(classes.suited) * min(players, 4) / 3)
        seconds = line_ups * (each + _PER_RUN * len(classes.runs))
        seconds += math.prod(self._spot.sizes) * _PER_DEAL
        return _View(suits, classes, order, starts, firsts, line_ups, seconds)

    def _group(self, suit: int, apart: int) -> tuple[Ints, Ints, Ints]:
        """Sort the combos into kinds. The first `apart` players' combos are each a kind alone."""
        rank_pairs, holdings, *_ = _looks(suit)
        players, held, count = self._players, self._combos, len(self._spot.seats)
        keys = players << 16 | np.where(players < apart, held, (rank_pairs << 8 | holdings)[held])
        order = keys.argsort(kind="stable")
        keys = np.concatenate(([-1], keys[order], [count << 16]))
        starts = (keys[1:] != keys[:-1]).nonzero()[0]
        return order, starts, keys[starts + 1].searchsorted(np.arange(count + 1) << 16)

    def _chunks(self) -> Iterator[tuple[_View, Kinds, range]]:
        for view in self._views:
            kinds = self._kinds(view)
            size = max(1, int(view.line_ups * CHUNK_SECONDS / view.seconds))
            for start in range(0, view.line_ups, size):
                yield view, kinds, range(start, min(start + size, view.line_ups))

    def _kinds(self, view: _View) -> Kinds:
        suit, held = view.suits[0], self._combos[view.order]
        sizes = (view.firsts[1:] - view.firsts[:-1]).tolist()
        gone = self._spot.board + self._spot.dead
        unsuited = runouts.pattern_key([card for card in gone if card // 13 != suit])
        whole_deck = runouts.pattern_key(range(13)) * (4 if suit == NO_SUIT else 3)
        rank_pairs, holdings, suited, others = _looks(suit).take(held[view.starts[:-1]], axis=1)
        return Kinds(
            firsts=view.firsts,
            strides=np.array([math.prod(sizes[player + 1 :]) for player in range(len(sizes))]),
            starts=view.starts,
            masks=combos.MASKS[held],
            weights=self._weights[view.order],
            rank_pairs=rank_pairs,
            holdings=holdings,
            suited=suited,
            unsuited=others,
            gone_suited=runouts.in_suit(gone, suit),
            gone_unsuited=exact_kernels.FULL - whole_deck + unsuited,
            flushes=suit != NO_SUIT,
            pot=self._pot,
            bystanders=sum(1 << player for player in self._spot.bystanders),
        )

    def _settle(self, chunk: tuple[_View, Kinds, range]) -> tuple[_View, int, int, Floats, Floats]:
        view, kinds, numbers = chunk
        totals = np.zeros((len(self._spot.seats), COLUMNS))
        hands = np.zeros((2, len(self._combos)))
        deals = exact_kernels.settle(
            kinds, view.runouts, runouts.ways(), numbers.start, numbers.stop, totals, hands
        )
        return view, len(numbers), deals, totals, hands


@cache
def _looks(suit: int) -> Ints:
    """Each combo as seen from a suit, in the four rows that `Kinds` has for it."""
    suited = combos.MASKS >> 13 * suit & ONE_SUIT
    suits, ranks = np.divmod(combos.CARDS, 13)
    unsuited = (RANK_KEYS[ranks] * (suits != suit)).sum(axis=1)
    return np.array([combos.RANK_PAIR, runouts.HOLDINGS.searchsorted(suited), suited, unsuited])
