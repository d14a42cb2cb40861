"""Find the ranges from which no seat gains by departing, by predictive regret matching.

A seat acts once, so each hand at each turn is one choice between two actions. Its regrets are not
weighted by how often the turn comes, which settles rare turns as well as common ones.
"""

from collections.abc import Generator, Mapping

import numpy as np

from gamelab.arrays import Floats
from gamelab.errors import BadInput
from gamelab.holdem.pushfold.game import DEALT, HANDS, Game
from gamelab.holdem.pushfold.solution import Solution, Spot
from gamelab.holdem.pushfold.table import Table, Turn
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranges.parse import read_range

TARGET = 0.00003
"""The solver stops once no seat could gain this many big blinds a hand."""
TARGET_AT_A_TURN = 0.001
"""Nor this many at any one turn, however rarely it comes."""
MOST_ROUNDS = 600
_CHECK_EVERY = 10
_RECENCY = 8
"""The answer averages the rounds, and most of its weight is on the last one in this many."""


def solve(
    table: Table, locks: Mapping[Turn, str] | None = None
) -> Generator[float, None, Solution]:
    """Yield the share that is done, and return the solution. A turn in `locks` is played with that
    range, blank for no hand, and the other turns reply to it."""
    game, locks = Game(table), locks or {}
    fixed, given = game.forced.copy(), np.ones((len(game.turns), HANDS), np.float32)
    for turn, text in locks.items():
        if turn not in game.turns or game.forced[game.turns.index(turn)]:
            raise BadInput(f"There is no choice to lock for {table.describe(turn)}.")
        fixed[row := game.turns.index(turn)] = True
        given[row] = combos.by_cell(read_range(text)) / combos.CELL_SIZES if text.strip() else 0

    def with_locks(strategy: Floats) -> Floats:
        return np.where(fixed[:, None], given, strategy)

    strategy = with_locks(np.full_like(given, 0.3))
    average, regrets, done = strategy.copy(), np.zeros((2, *given.shape), np.float32), 0.0
    for rounds in range(1, MOST_ROUNDS + 1):
        gains, _ = game.gains(strategy)
        average += (strategy - average) * (_RECENCY / (rounds + _RECENCY - 1))
        regrets *= rounds / (rounds + 1)  # Early mistakes fade.
        strategy = with_locks(_match_regrets(regrets, strategy, gains))
        if rounds % _CHECK_EVERY == 0:
            answer = with_locks(_tidied(average))
            gains, reach = game.gains(answer)
            missed = (gains.clip(0) - answer * gains) * ~fixed[:, None] / table.big_blind_worth
            exploitability = float(np.bincount(game.seats, (missed * reach) @ DEALT).max())
            ahead = max(exploitability / TARGET, float((missed @ DEALT).max()) / TARGET_AT_A_TURN)
            if ahead <= 1:
                break
            done = max(done, rounds / MOST_ROUNDS, ahead**-0.5)
        yield min(done, 0.99)

    spots = (
        Spot(*turn, answer[row], gains[row], float(reach[row] @ DEALT), turn in locks)
        for row, turn in enumerate(game.turns)
        if not game.forced[row]
    )
    return Solution(table, exploitability, tuple(spots))


def _match_regrets(regrets: Floats, strategy: Floats, gains: Floats) -> Floats:
    """Add a round to the regrets for not going all in and for not folding, and return the next
    strategy. It counts the last round twice, as a forecast of the next."""
    latest = np.array([(1 - strategy) * gains, -strategy * gains])
    np.maximum(regrets + latest, 0, out=regrets)
    all_in, fold = np.maximum(regrets + latest, 0)
    following = strategy.copy()
    np.divide(all_in, all_in + fold, out=following, where=all_in + fold > 0)
    return following


def _tidied(strategy: Floats) -> Floats:
    """Drop the traces that the first rounds leave in an average."""
    return np.where(np.abs(strategy - 0.5) > 0.48, strategy.round(), strategy)
