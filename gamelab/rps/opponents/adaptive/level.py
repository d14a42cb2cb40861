"""Habits give the odds, tells correct them, and the guard decides whether to act on them."""

from random import Random

import numpy as np

from gamelab.arrays import Floats, softmax
from gamelab.rps.match.tells import Tells
from gamelab.rps.opponents.adaptive import reasons
from gamelab.rps.opponents.adaptive.guard import Guard
from gamelab.rps.opponents.adaptive.habits import Habits
from gamelab.rps.opponents.adaptive.payoffs import payoffs
from gamelab.rps.opponents.adaptive.prior import shipped_prior
from gamelab.rps.opponents.adaptive.tell_reader import TellReader
from gamelab.rps.opponents.explanation import Odds, Read, Thinking
from gamelab.rps.rules import Move, beats, wheel

CLOSE_CALL = 0.015
"""Moves whose expected points are about this close are mixed, so no opening can be memorised."""


class Adaptive:
    def __init__(self, moves: tuple[Move, ...]) -> None:
        self._moves = moves
        self._wheel = wheel(moves)
        self._payoffs = payoffs(len(moves))
        self._habits = Habits(len(moves), shipped_prior())
        self._reader = TellReader(len(moves))
        self._guard = Guard()

    def think(self, tells: Tells, rng: Random) -> Thinking:
        habits = self._habit_odds()
        final, shown = self._reader.weigh(tells, habits)
        odds = self._named(final)
        prediction: Move | None = None
        read: Read | None = None
        if rng.random() < self._guard.trust:
            # One draw serves both, so the moves differ only if the tells made them differ.
            draw = rng.random()
            move, by_habit = self._pick(final, draw), self._pick(habits, draw)
            prediction = max((each for each in odds if beats(move, each)), key=odds.__getitem__)
            if move != by_habit:
                sightings = self._reader.sightings(tells)
                reason, read = reasons.from_tells(sightings, self._wheel, move, by_habit)
            else:
                reason = reasons.from_habits(self._habits.contexts, self._wheel, prediction)
        else:
            move = rng.choice(self._moves)
            reason = "You have been beating its predictions, so it played at random."

        return Thinking(
            move=move,
            prediction=prediction,
            reason=reason,
            odds=odds,
            habits=self._named(habits),
            tells=None if shown is None else self._named(shown),
            read=read,
        )

    def learn(self, player: Move, computer: Move, tells: Tells) -> None:
        thrown = self._wheel.index(player)
        final = self._reader.learn(tells, self._habit_odds(), thrown)
        self._guard.settle(float(self._mix(final) @ self._payoffs[:, thrown]))
        self._habits.add(thrown, self._wheel.index(computer))

    def _habit_odds(self) -> Floats:
        """The habits' odds, softened, since nobody is ever certain to throw a move or not to."""
        return 0.99 * self._habits.odds + 0.01 / len(self._moves)

    def _mix(self, odds: Floats) -> Floats:
        """The chance of each of the computer's moves, given the odds of the player's."""
        return softmax(self._payoffs @ odds / CLOSE_CALL)

    def _pick(self, odds: Floats, draw: float) -> Move:
        """The computer's move for a draw from 0 to 1."""
        return self._wheel[int(np.searchsorted(self._mix(odds).cumsum()[:-1], draw, "right"))]

    def _named(self, weights: Floats) -> Odds:
        shares = dict(zip(self._wheel, weights.tolist(), strict=True))
        total = sum(shares.values())
        return {move: shares[move] / total for move in self._moves}
