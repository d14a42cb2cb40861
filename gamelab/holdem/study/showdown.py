"""What the engine says of the showdowns that a decision can lead to."""

import math
from collections.abc import Collection, Generator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats
from gamelab.errors import BadInput
from gamelab.holdem.engine.progress import Update
from gamelab.holdem.hits.strength import lead_after_next_card
from gamelab.holdem.omaha_spot import AnySpot, OmahaSpot
from gamelab.holdem.pots import Pot
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranges.combos import Range
from gamelab.holdem.results import Odds, ResultWithPots
from gamelab.holdem.spot import Spot
from gamelab.holdem.study import omaha_ranges
from gamelab.holdem.study.values import Steps, Value

_PLANNING = 0.005
"""With fewer seconds than this, it would take longer to plan an exact count than to sample."""


class Effort(NamedTuple):
    """What one showdown may take."""

    seconds: float
    error: float
    spare_cores: int = 0


def narrowed(spot: AnySpot, weights: Floats) -> AnySpot:
    """The spot in which each player holds the range in their row."""
    if isinstance(spot, OmahaSpot):
        return omaha_ranges.narrowed(spot, weights)
    return replace(spot, weights=weights).unblocked()


class Showdowns:
    """One player's odds as the ranges and the rivals vary. Seats with one range share answers.

    `weights` always has a row for each player of the spot, whether or not they are still in.
    """

    def __init__(self, spot: AnySpot, player: int, effort: Effort) -> None:
        self.effort = effort
        self._spot, self._player = spot, player
        self._numbers: dict[object, int] = {}
        self._odds: dict[object, tuple[Effort, Odds]] = {}
        self._chances: dict[object, Value] = {}
        self._leads: dict[object, float] = {}

    def odds(self, weights: Floats, rivals: Collection[int]) -> Steps[Odds]:
        key = self._contest(weights, rivals)
        effort, odds = self._odds.get(key, (self.effort, None))
        if odds is None or (odds.std_error and effort != self.effort):
            spot = narrowed(self._spot, weights).among([self._player, *rivals])
            update = yield from self._run(spot)
            odds = update.result.players[spot.seats.index(self._spot.seats[self._player])]
            self._odds[key] = self.effort, odds
        return odds

    def adopt(self, weights: Floats, shown: ResultWithPots) -> None:
        """Take the equity in each of these pots as final, so that it is not worked out twice."""
        player = self._player
        for pot in shown.pots:
            if player in pot.players:
                equity, error = pot.equities[player], pot.std_errors[player]
                odds = replace(shown.players[player], equity=equity, std_error=error)
                self._odds[self._contest(weights, set(pot.players) - {player})] = self.effort, odds

    def lead(self, weights: Floats, rivals: Collection[int]) -> float:
        """The share of the pot if the hand were shown down after the next card."""
        if (key := self._name(weights, rivals)) not in self._leads:
            spot, player = self._spot, self._player
            if isinstance(spot, OmahaSpot):
                share = omaha_ranges.lead_after_next_card(spot, weights, player, rivals)
            else:
                theirs = weights[list(rivals)]
                share = lead_after_next_card(weights[player], theirs, spot.board, spot.deck)
            self._leads[key] = share
        return self._leads[key]

    def chance(self, weights: Floats, player: int, part: Range) -> Steps[Value]:
        """The chance that a player holds one part of their range, given everyone else's."""
        if not part.any() or (part == weights[player]).all():
            return Value(float(part.any()))
        if isinstance(self._spot, OmahaSpot):
            return omaha_ranges.chance(self._spot, weights, player, part)
        others = [each for each in range(len(weights)) if each != player]
        key = (
            self.effort,
            self._name(weights, others),
            self._name(np.array([weights[player], part]), (0, 1)),
        )
        if key not in self._chances:
            held, trials = yield from self._held(
                replace(self._spot, weights=weights).unblocked(), player
            )
            inside = np.divide(part, weights[player], out=np.zeros_like(part), where=part > 0)
            chance = round(float(held @ inside / held.sum()), 12)
            self._chances[key] = Value(
                chance, math.sqrt(chance * (1 - chance) / trials + trials**-2)
            )
        return self._chances[key]

    def _held(self, spot: Spot, player: int) -> Steps[tuple[Floats, float]]:
        """How often a player is dealt each combo, and how many trials that rests on."""
        others = [spot.weights[each] for each in spot.ranged if each != player]
        if len(others) > 1 and player not in spot.known:
            update = yield from self._run(spot, focus=player)
            assert update.hands is not None
            return update.hands.weight, update.effective_trials
        held = spot.weights[player] * (_fitting(others[0]) if others else 1)
        if not held.any():
            raise BadInput("The ranges can never be dealt together.")
        return held, math.inf

    def _run(self, spot: AnySpot, focus: int | None = None) -> Steps[Update]:
        from gamelab.holdem.engine.equity import Options, stream

        seconds, error, spare_cores = self.effort
        is_hurried = seconds < _PLANNING and len(spot.hands) < len(spot.seats)
        options = Options(
            exact=False if is_hurried else None, seed=1, error=error, focus=focus,
            preview=seconds > 0.1, quick=seconds, patience=seconds, spare_cores=spare_cores,
        )  # fmt: skip
        with closing(stream(spot, options)) as updates:
            while (update := next(updates)).done < 1:
                yield
        yield
        return update

    def _contest(self, weights: Floats, rivals: Collection[int]) -> object:
        """A key for a showdown against these rivals, while the others only hold cards."""
        others = [each for each in range(len(weights)) if each not in (self._player, *rivals)]
        return self._name(weights, rivals), self._name(weights, others)

    def _name(self, weights: Floats, players: Collection[int]) -> tuple[int, ...]:
        """A small key for these players' ranges, in any order."""
        # An Omaha row is a part of that player's own pattern.
        patterns = self._spot.patterns if isinstance(self._spot, OmahaSpot) else None
        rows = ((patterns and patterns[player], weights[player].tobytes()) for player in players)
        return tuple(sorted(self._numbers.setdefault(row, len(self._numbers)) for row in rows))


def _fitting(other: Range) -> Floats:
    """For each combo, the weight of another range's combos that share no card with it."""
    by_card = np.bincount(combos.CARDS.ravel(), other.repeat(2), 52)
    free = other.sum() - by_card[combos.CARDS].sum(axis=1) + other
    return np.where(free > 1e-12 * other.sum(), free, 0)


def pots_shown_down(
    spot: AnySpot, pots: Sequence[Pot], spare_cores: int = 0
) -> Generator[None, None, ResultWithPots]:
    """Every player's equity in every pot."""
    from gamelab.holdem.engine.equity import Options
    from gamelab.holdem.engine.side_pots import stream_pots

    options = Options(seed=1, preview=True, spare_cores=spare_cores)
    with closing(stream_pots(spot, pots, options)) as updates:
        while (update := next(updates)).done < 1:
            yield
    return update.result
