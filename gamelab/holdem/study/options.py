"""What calling and raising gain over folding, in one betting state."""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats
from gamelab.holdem.betting import Betting
from gamelab.holdem.pushfold.prizes import prize_money
from gamelab.holdem.study.question import Question
from gamelab.holdem.study.showdown import Showdowns
from gamelab.holdem.study.values import Span, Steps, Value

_EVERY_MIX = 3
"""With up to this many seats yet to act, every mix of calls and folds is weighed."""


class Call(NamedTuple):
    """A call or a check, after which the hand is shown down."""

    before: Betting[float]
    after: Betting[float]
    """Once everyone has called."""
    cost: float
    if_all_call: Value
    if_they_fold: Value | None
    """None where no one is yet to act."""
    equity: Value
    """The share of the pots that the caller plays for, if all call."""
    equity_needed: float
    price: float
    """The equity that is needed if no one else calls."""
    for_one_card: Value | None
    """On the flop with chips behind: the value, were the hand shown down on the turn."""
    span: Span

    @property
    def ahead_next(self) -> float:
        """The share of the pots after the next card, where the call pays for just that one."""
        if self.for_one_card is None:
            return self.equity.mean
        return (self.for_one_card.mean / self.cost + 1) * self.equity_needed

    @property
    def must_win_later(self) -> float:
        """What must be won on later streets, each time the hand is ahead, to make up its loss."""
        loss = -(self.for_one_card or self.if_all_call).mean
        return max(0.0, loss) / self.ahead_next if self.ahead_next > 1e-9 else math.inf


class Raise(NamedTuple):
    """A bet or a raise that each rival calls or folds to, after which the hand is shown down."""

    chips: float
    value: Value
    folds: Value
    """The chance that everyone folds."""
    if_they_fold: float
    if_called: Value | None
    """None if no one ever calls."""
    equity: Value | None = None
    """The share of the pot when the one rival calls. None where there are several."""
    equity_needed: float | None = None
    """The share at which it is worth what folding is, with as many folds as these."""

    @property
    def folds_needed(self) -> Value | None:
        """The chance of folds at which it is worth what folding is, with callers this strong."""
        if self.if_called is None:
            return None
        loss, pot = max(0.0, -self.if_called.mean), self.if_they_fold
        error = self.if_called.error * pot / (loss + pot) ** 2
        return Value(loss / (loss + pot), error) if loss else Value(0.0)


class Options:
    """Weighs the options of one question."""

    def __init__(self, question: Question, showdowns: Showdowns) -> None:
        self._question, self._hero, self._showdowns = question, question.hero, showdowns

    def call(self, before: Betting[float], weights: Floats) -> Steps[Call]:
        waiting, values = before.waiting(self._hero), []
        endings = [self.called(before, callers) for callers in _mixes(waiting)]
        for after in endings:
            values.append((yield from self.gain(before, after, weights)))
        after, if_all_call, for_one_card = endings[0], values[0], None
        if_they_fold = values[-1] if waiting else None
        if self._pays_for_one_card(before, after):
            early = [self._gain_after_one_card(before, each, weights) for each in endings]
            for_one_card = early[0]
            for ending, one_card, two_cards in zip(endings, early, list(values), strict=True):
                # A lead after one card can still be lost, so that figure only lowers the span.
                # Nor can the river cost more than the chips that are behind.
                if one_card < two_cards:
                    all_in = yield from self._gain_all_in(before, ending, weights)
                    values.append(min(two_cards, max(one_card, all_in)))
        equity, needed = self.equity_in(before, after, if_all_call)
        _, price = self.equity_in(before, endings[-1], values[0])
        return Call(
            before, after, round(before.to_call(self._hero), 9), if_all_call, if_they_fold,
            equity, needed, price, for_one_card, Span.of(values),
        )  # fmt: skip

    def raise_(
        self, before: Betting[float], chips: float, weights: Floats, calling: Floats
    ) -> Steps[Raise]:
        raised = before.copy()
        raised.bet(self._hero, chips)
        rivals = [seat for seat in raised.left if seat != self._hero]
        value, folds = yield from self._answered(before, raised, rivals, weights, calling)
        uncalled = self._worth(raised, [self._hero]) - self._if_folded(before)
        if not (called := 1 - folds.mean):
            return Raise(chips, value, folds, uncalled, None)
        if_called = Value((value.mean - folds.mean * uncalled) / called, value.error / called)
        if len(rivals) > 1:
            return Raise(chips, value, folds, uncalled, if_called)
        raised.call(rivals[0])
        equity, _ = self.equity_in(before, raised, if_called)
        needed, _ = self.equity_in(before, raised, Value(-folds.mean * uncalled / called))
        return Raise(chips, value, folds, uncalled, if_called, equity, max(0.0, needed.mean))

    def called(self, before: Betting[float], callers: Collection[int]) -> Betting[float]:
        """The state once the hero calls, and of those yet to act only these do."""
        after = before.copy()
        for seat in before.waiting(self._hero):
            (after.call if seat in callers else after.fold)(seat)
        after.call(self._hero)
        return after

    def gain(self, before: Betting[float], after: Betting[float], weights: Floats) -> Steps[Value]:
        """What the hero gains over folding, if the betting ends like this."""
        if self._question.prizes and len(after.left) > 1:
            odds = yield from self._showdowns.odds(weights, self._rivals(after.left))
            [rival] = set(after.left) - {self._hero}
            win, tie, lose = (
                self._worth(after, each) for each in ([self._hero], after.left, [rival])
            )
            worth = odds.win * win + odds.tie * tie + odds.lose * lose
            return Value(worth - self._if_folded(before), odds.std_error * (win - lose))
        if len(after.left) == 1:
            return Value(self._worth(after, after.left) - self._if_folded(before))
        chips, error = before.paid[self._hero] - after.paid[self._hero], 0.0
        for amount, rivals in self._pots(after):
            share = Value(1.0)
            if rivals:
                odds = yield from self._showdowns.odds(weights, rivals)
                share = Value(odds.equity, odds.std_error)
            chips, error = chips + amount * share.mean, error + amount * share.error
        return Value(chips, error)

    def equity_in(
        self, before: Betting[float], after: Betting[float], gain: Value
    ) -> tuple[Value, float]:
        """The share of the pots that a gain stands for, and the share that would break even."""
        others = [seat for seat in after.left if seat != self._hero]
        win, lose = self._worth(after, [self._hero]), self._worth(after, others)
        stake, risked = (win - lose) or 1.0, self._if_folded(before) - lose
        return Value((gain.mean + risked) / stake, gain.error / stake), risked / stake

    def _answered(
        self,
        before: Betting[float],
        betting: Betting[float],
        rivals: Sequence[int],
        weights: Floats,
        calling: Floats,
    ) -> Steps[tuple[Value, Value]]:
        """The gain, and the chance that all fold, once these rivals have answered in turn.

        A call or a fold says which part of the range a rival holds, and so what is left for others.
        """
        if not rivals:
            gain = yield from self.gain(before, betting, weights)
            return gain, Value(float(len(betting.left) == 1))
        seat, player = rivals[0], self._question.spot.seats.index(rivals[0])
        calls = yield from self._showdowns.chance(weights, player, calling[player])
        branches = []
        for chance, part, act in (
            (calls.mean, calling[player], Betting.call),
            (1 - calls.mean, weights[player] - calling[player], Betting.fold),
        ):
            if chance:
                after, narrowed = betting.copy(), weights.copy()
                act(after, seat)
                narrowed[player] = part
                branches.append(
                    (yield from self._answered(before, after, rivals[1:], narrowed, calling))
                )
        (gain, folds), (other_gain, other_folds) = branches[0], branches[-1]
        return _mixed(calls, gain, other_gain), _mixed(calls, folds, other_folds)

    def _pays_for_one_card(self, before: Betting[float], after: Betting[float]) -> bool:
        question = self._question
        if question.scenario.rules.is_omaha and question.player not in question.spot.hands:
            return False
        is_flop_call = len(question.spot.board) == 3 and question.cost > 0
        return is_flop_call and not question.prizes and chips_behind(after, self._hero) > 0

    def _gain_after_one_card(
        self, before: Betting[float], after: Betting[float], weights: Floats
    ) -> Value:
        won = sum(
            amount * self._showdowns.lead(weights, rivals) for amount, rivals in self._pots(after)
        )
        return Value(won - before.to_call(self._hero))

    def _gain_all_in(
        self, before: Betting[float], after: Betting[float], weights: Floats
    ) -> Steps[Value]:
        """The gain if all that is behind goes in as well."""
        if (behind := chips_behind(after, self._hero)) == math.inf:
            return Value(-math.inf)
        all_in = after.copy()
        all_in.bet(self._hero, behind)
        for seat in all_in.waiting(self._hero):
            all_in.call(seat)
        return (yield from self.gain(before, all_in, weights))

    def _pots(self, after: Betting[float]) -> Iterator[tuple[float, list[int]]]:
        """The pots that the hero plays for, each with the rival players in it."""
        left = after.left
        for pot in after.pots():
            if self._hero in (seats := [left[place] for place in pot.players]):
                yield pot.amount, self._rivals(seats)

    def _rivals(self, seats: Collection[int]) -> list[int]:
        return [self._question.spot.seats.index(seat) for seat in seats if seat != self._hero]

    def _if_folded(self, before: Betting[float]) -> float:
        return self._worth(before, [seat for seat in before.left if seat != self._hero])

    def _worth(self, after: Betting[float], winners: Collection[int]) -> float:
        """The hero's chips from the hand, or their prize money, if these seats tie for best."""
        won, left = np.zeros(len(after.stacks)), after.left
        for pot in after.pots():
            seats = [left[place] for place in pot.players]
            takers = [seat for seat in seats if seat in winners] or seats
            won[takers] += pot.amount / len(takers)
        if not (prizes := self._question.prizes):
            return float(won[self._hero]) - after.paid[self._hero]
        places = (prizes + [0.0] * len(won))[: len(won)]
        stacks = (won + after.behind).round(9)
        return float(prize_money(stacks[None], after.stacks, places)[0, self._hero])


def chips_behind(after: Betting[float], hero: int) -> float:
    """The most that the hero could still win from one rival on later streets."""
    most = max((after.behind[seat] for seat in after.left if seat != hero), default=0)
    return round(min(after.behind[hero], most), 9)


def _mixes(waiting: list[int]) -> list[tuple[int, ...]]:
    """Who of those yet to act might call: all of them first, and none of them last."""
    sizes = range(len(waiting), -1, -1) if len(waiting) <= _EVERY_MIX else (len(waiting), 1, 0)
    return [callers for size in sizes for callers in combinations(waiting, size)]


def _mixed(chance: Value, first: Value, second: Value) -> Value:
    """`first` by that chance, and else `second`. Their samples share a seed, so errors add."""
    mean = chance.mean * first.mean + (1 - chance.mean) * second.mean
    error = chance.mean * first.error + (1 - chance.mean) * second.error
    return Value(mean, error + chance.error * abs(first.mean - second.mean))
