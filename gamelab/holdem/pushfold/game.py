"""What each hand gains by going all in, given how every seat plays.

Values are worked back from the endings, for all seats and all 169 hands at once. The cards of a
seat that is deciding, and of those all in, are out of the deck. Folded hands are mostly
low cards, so each fold makes the high ones likelier in the other hands and on the board.
"""

from functools import cache
from itertools import groupby

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.errors import BadInput
from gamelab.holdem.pushfold import matchups, tree
from gamelab.holdem.pushfold.table import Table, Turn
from gamelab.holdem.ranges import combos, top_percent

HANDS = 169
DEALT = (combos.CELL_SIZES / combos.COUNT).astype(np.float32)
"""The chance of being dealt each hand."""
_TREMBLE = 1e-7
"""A seat that never goes all in is taken to do so this rarely, with its best hands."""
_IMPOSSIBLE = 1e-3
"""Three hands that can be dealt together less often than this are lost in the table's error."""


class Game:
    """A table's tree as arrays. A strategy has a row for each of `turns`: how often each hand goes
    all in. Nodes are numbered with the turns first, and then the endings."""

    def __init__(self, table: Table) -> None:
        branches = tree.branches_of(table)
        if all(each.fold is None for each in branches.values()):
            raise BadInput("No seat has a choice: the blinds have left nothing to bet.")
        self.turns = list(branches)
        self.forced = np.array([each.fold is None for each in branches.values()])
        """Which turns leave no choice."""
        self.seats = np.array([turn.seat for turn in self.turns])

        following = (node for each in branches.values() for node in each if node is not None)
        endings = list(dict.fromkeys(node for node in following if not isinstance(node, Turn)))
        nodes: list[Turn | tree.Ending] = [*self.turns, *endings]
        number = {node: index for index, node in enumerate(nodes)}
        self._all_in = np.array([number[each.all_in] for each in branches.values()])
        self._fold = np.array([number[each.fold or each.all_in] for each in branches.values()])
        self._by_seat = _runs(self.seats)
        self._faced = np.array(
            [
                (row, turn.after[place], number[Turn(turn.after[place], turn.after[:place])])
                for row, turn in enumerate(self.turns)
                for place in range(len(turn.after))
            ]
        ).T
        """For each shove that a turn faces: that turn, the shover's seat, and the shover's turn."""

        self._folds = np.zeros((len(nodes), len(self.turns)), np.float32)
        """For each node, 1 at the turns that were folded on the way to it."""
        for row, each in enumerate(branches.values()):
            self._folds[[self._all_in[row], self._fold[row]]] = self._folds[row]
            if each.fold is not None:
                self._folds[self._fold[row], row] = 1

        self._values = np.zeros((len(number), table.seats, HANDS), np.float32)
        payoffs = dict(zip(endings, tree.payoffs(table, endings), strict=True))
        for ending in endings:
            if len(ending) == 1:
                self._values[number[ending]] = payoffs[ending].T
        self._showdowns = [
            kind({each: payoffs[each] for each in sorted(endings) if len(each) == size}, number)
            for size, kind in ((2, _TwoWay), (3, _ThreeWay))
            if size in map(len, endings)
        ]
        self._fitting = matchups.fitting().astype(np.float32)
        self._rival = _as_chances(self._fitting * DEALT).T
        """The chance of each hand for a rival, by the hand that one holds."""
        self._tremble = np.empty(HANDS, np.float32)
        self._tremble[top_percent.top_cells(100)] = _TREMBLE / np.arange(1, HANDS + 1)

    def gains(self, strategy: Floats) -> tuple[Floats, Floats]:
        """At each turn, what each hand gains by going all in rather than folding, and the chance
        that the turn comes to a seat that holds it."""
        values, strategy = self._values, strategy + self._tremble
        # At each node, the logarithm of the chance of its folds, by a hand that is held elsewhere.
        bunching = self._folds @ np.log(((1 - strategy) @ self._rival).clip(1e-3))
        bunching -= bunching.max(axis=1, keepdims=True)
        dealt = _as_chances(DEALT * np.exp(bunching))
        ranges = _as_chances(strategy * dealt[: len(strategy)])
        for showdowns in self._showdowns:
            showdowns.settle(strategy, ranges, bunching, values)

        chances = self._chances(strategy, ranges, dealt[: len(strategy)])
        for rows in reversed(self._by_seat):
            folded = values[self._fold[rows]]
            values[rows] = folded + chances[rows] * (values[self._all_in[rows]] - folded)
        gains = values[self._all_in, self.seats] - values[self._fold, self.seats]

        reach = np.ones_like(values)
        for rows in self._by_seat:
            goes_in = reach[rows] * chances[rows]
            reach[self._fold[rows]] = reach[rows] - goes_in
            reach[self._all_in[rows]] = goes_in
        return gains, reach[np.arange(len(self.turns)), self.seats]

    def _chances(self, strategy: Floats, ranges: Floats, dealt: Floats) -> Floats:
        """The chance of an all-in at each turn, as each seat sees it when holding each hand."""
        blocked = (strategy * dealt) @ self._fitting / (dealt @ self._fitting)
        rows, shovers, shoves = self._faced
        # The hands that are all in block some of the range too. A shover knows their own.
        factors = np.ones((len(rows), self._values.shape[1]), np.float32)
        factors *= (
            (blocked[rows] * ranges[shoves]).sum(axis=1) / (strategy * dealt).sum(axis=1)[rows]
        )[:, None]
        factors[np.arange(len(rows)), shovers] = 1
        by_seat = np.ones((len(self.turns), self._values.shape[1]), np.float32)
        np.multiply.at(by_seat, rows, factors)
        chances: Floats = np.minimum(by_seat[:, :, None] * blocked[:, None, :], 1)
        chances[np.arange(len(self.turns)), self.seats] = strategy
        return chances


class _Showdowns:
    """The endings in which one number of hands is shown."""

    def __init__(
        self, payoffs: dict[tree.Ending, Floats], number: dict[Turn | tree.Ending, int]
    ) -> None:
        self._nodes = np.array([number[ending] for ending in payoffs])
        self._seats = np.array(list(payoffs))
        self._turns = np.array(
            [[number[Turn(seat, each[:at])] for at, seat in enumerate(each)] for each in payoffs]
        )
        self._payoffs = np.array(list(payoffs.values()), np.float32)
        self._own = np.take_along_axis(self._payoffs.transpose(0, 2, 1), self._seats[:, :, None], 1)
        """By ending, player and finish."""

    def settle(self, strategy: Floats, ranges: Floats, bunching: Floats, values: Floats) -> None:
        """Write what each ending is worth to every seat, by the hand that it holds."""
        overall, by_hand = self._odds(strategy, ranges, bunching[self._nodes])
        overall /= overall.sum(axis=1, keepdims=True)
        values[self._nodes] = (overall[:, None, :] @ self._payoffs).transpose(0, 2, 1)
        values[self._nodes[:, None], self._seats] = by_hand

    def _odds(self, strategy: Floats, ranges: Floats, bunching: Floats) -> tuple[Floats, Floats]:
        """The odds of each finish, and each player's payoff by the hand that they hold."""
        raise NotImplementedError


class _TwoWay(_Showdowns):
    def _odds(self, strategy: Floats, ranges: Floats, bunching: Floats) -> tuple[Floats, Floats]:
        held = _as_chances(strategy[self._turns] * DEALT * np.exp(bunching)[:, None])
        rivals = held[:, ::-1].reshape(-1, HANDS)
        odds = (rivals @ matchups.two_way().reshape(-1, HANDS).T).reshape(-1, 2, 3, HANDS)
        if bunching.any():
            by_rank = (rivals @ matchups.tilts().reshape(-1, HANDS).T).reshape(len(held), 2, 13, -1)
            change = ((bunching @ _by_card())[:, None, None] @ by_rank).reshape(-1, 2, 2, HANDS)
            odds[:, :, :2] += change
            odds[:, :, 2] -= change.sum(axis=2)
        odds[:, 1] = odds[:, 1, [1, 0, 2]]  # The second player's win is the first one's loss.
        overall = (odds[:, 0] @ held[:, 0, :, None])[:, :, 0]
        return overall, (self._own[:, :, None, :] @ odds)[:, :, 0] / odds.sum(axis=2)


class _ThreeWay(_Showdowns):
    def _odds(self, strategy: Floats, ranges: Floats, bunching: Floats) -> tuple[Floats, Floats]:
        basis, by_first, by_second = matchups.three_way()
        mixtures, size = ranges[self._turns] @ basis, basis.shape[1]
        first, second, third = mixtures.transpose(1, 0, 2)
        odds = np.empty((len(mixtures), 3, 13, size), np.float32)
        # Many endings share their first range or their second, so each is applied only once.
        runs = _runs(self._turns[:, 0])
        for rows, left in zip(runs, first[[run.start for run in runs]] @ by_first, strict=True):
            left = left.reshape(13, size, size)
            odds[rows, 1] = (third[rows] @ left.transpose(0, 2, 1)).transpose(1, 0, 2)
            odds[rows, 2] = (second[rows] @ left).transpose(1, 0, 2)
        runs = _runs(self._turns[:, 1])
        for rows, left in zip(runs, second[[run.start for run in runs]] @ by_second, strict=True):
            odds[rows, 0] = (third[rows] @ left.reshape(-1, size).T).reshape(-1, 13, size)

        overall = (odds[:, 0] @ first[:, :, None])[:, :, 0].clip(0) + _TREMBLE
        paid = (self._own[:, :, None, :] @ odds)[:, :, 0] @ basis.T
        fits = odds.sum(axis=2) @ basis.T
        least, most = self._own.min(axis=2, keepdims=True), self._own.max(axis=2, keepdims=True)
        by_hand = np.where(fits > _IMPOSSIBLE, paid / fits.clip(_IMPOSSIBLE), least)
        return overall, by_hand.clip(least, most)


def _as_chances(weights: Floats) -> Floats:
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


@cache
def _by_card() -> Floats:
    """The matrix that splits a figure for each hand into one for each rank, so that a hand's two
    cards add up to about its own."""
    counts = np.eye(13)[combos.CARDS % 13].sum(axis=1)
    return np.asarray(np.eye(HANDS)[combos.CELL].T @ np.linalg.pinv(counts).T, np.float32)


def _runs(values: Ints) -> list[slice]:
    """The stretches of equal values."""
    ends = np.cumsum([len(list(run)) for _, run in groupby(values.tolist())]).tolist()
    return list(map(slice, [0, *ends], ends))
