"""A shove into several players, by dealing it out: there are too many ways to be called to count.

Each opponent calls with their own range, whoever has called before them.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from gamelab.arrays import Floats, Ints
from gamelab.errors import BadInput
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranking import seven_cards
from gamelab.holdem.spot import Spot
from gamelab.holdem.study.showdown import Value
from gamelab.holdem.study.stakes import Stakes

BATCH, BATCHES = 10_000, 60
LEAST_DEALS = 200


def sample_shoves(
    spot: Spot, stakes: Stakes, chips: float, calling: Floats
) -> Iterator[tuple[Value, Value, Value | None]]:
    """The value so far, the chance that all fold, and the value when called."""
    rng, players = np.random.default_rng(1), np.arange(len(spot.seats))
    gains, folds, called = _Mean(), _Mean(), _Mean()
    for _ in range(BATCHES):
        hands, boards = _deal(spot, rng)
        stays = rng.random(hands.shape) * spot.weights[players, hands] < calling[players, hands]
        gained = _winnings(stakes, chips, stays, _values(hands, boards) * stays) - chips
        is_called = stays.sum(axis=1) > 1
        gains.add(gained)
        folds.add(1.0 - is_called)
        called.add(gained[is_called])
        if gains.count >= LEAST_DEALS:
            yield gains.value, folds.value, called.value if called.count else None
    if gains.count < LEAST_DEALS:
        raise BadInput(
            "These ranges fit together too rarely to sample. Widen them, or fold a seat."
        )


class _Mean:
    def __init__(self) -> None:
        self.count, self._sum, self._squares = 0, 0.0, 0.0

    def add(self, values: Floats) -> None:
        self.count += len(values)
        self._sum += float(values.sum())
        self._squares += float(np.square(values).sum())

    @property
    def value(self) -> Value:
        mean = self._sum / self.count
        variance = max(0.0, self._squares / self.count - mean**2)
        # A sample that never varied has still not counted everything.
        return Value(mean, math.sqrt(variance / self.count + 1 / self.count**2))


def _deal(spot: Spot, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """A combo for each player, and five cards. Where ranges clash, the whole deal is dropped."""
    hands = np.zeros((BATCH, len(spot.seats)), np.intp)
    taken, fits = np.zeros(BATCH, np.int64), np.ones(BATCH, bool)
    for player in (*spot.known, *spot.ranged):
        weights = spot.weights[player]
        hands[:, player] = rng.choice(combos.COUNT, BATCH, p=weights / weights.sum())
        masks = combos.MASKS[hands[:, player]]
        fits &= taken & masks == 0
        taken |= masks
    hands, deck = hands[fits], np.array(spot.deck)
    places = rng.random((len(hands), len(deck))) + (taken[fits, None] >> deck & 1)
    shuffled = deck[places.argsort(axis=1)]
    for turn, player in enumerate(each for each in spot.blind if each not in spot.known):
        first = spot.to_come + 2 * turn
        hands[:, player] = combos.COMBO[shuffled[:, first], shuffled[:, first + 1]]
    shown = np.tile(np.array(spot.board, np.intp), (len(hands), 1))
    return hands, np.hstack([shown, shuffled[:, : spot.to_come]])


def _values(hands: Ints, boards: Ints) -> Ints:
    """Each hand's value on its board, above 0."""
    patterns, tables = seven_cards.patterns(), seven_cards.values()
    pattern: Ints = np.zeros(len(boards), np.intp)
    for card in boards.T:
        pattern = patterns.grown[pattern, card % 13]
    best: Ints = tables.plain[pattern[:, None] - patterns.firsts[5], combos.RANK_PAIR[hands]]
    held = combos.MASKS[hands] | (1 << boards).sum(axis=1, keepdims=True)
    for suit in range(4):
        best = np.maximum(best, tables.flush[held >> 13 * suit & seven_cards.ONE_SUIT])
    return best


def _winnings(stakes: Stakes, chips: float, stays: NDArray[np.bool_], values: Ints) -> Floats:
    """What the bettor takes from each layer of the pot."""
    matched = stakes.matched(chips)
    paid = np.where(stays, matched, stakes.paid)
    won, below, middle = np.zeros(len(paid)), 0.0, stakes.middle
    for level in sorted(set(matched)):
        layer = (paid.clip(below, level) - below).sum(axis=1) + middle
        layer += sum(min(max(each, below), level) - below for each in stakes.folded)
        contending = values * (paid >= level)
        is_best = contending == contending.max(axis=1, keepdims=True)
        won += layer * is_best[:, stakes.player] / is_best.sum(axis=1)
        below, middle = level, 0.0
    return won
