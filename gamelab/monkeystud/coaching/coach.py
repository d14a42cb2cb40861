"""Advice on one decision, from no more than that player can see."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats
from gamelab.monkeystud.analysis.odds import equity
from gamelab.monkeystud.analysis.spot import FIRST_ROUND, Spot, Turn, read_spot
from gamelab.monkeystud.rules.hand import View
from gamelab.monkeystud.shark.habits import Habits
from gamelab.monkeystud.shark.player import appraise
from gamelab.monkeystud.shark.reading import read_ranges
from gamelab.monkeystud.solver.follower import Follower
from gamelab.monkeystud.table.move_labels import offers

TRIALS = 40_000
"""With more than two players. Equity is then within half a point, 19 times in 20."""


class Option(NamedTuple):
    move: int
    name: str
    """As on its button, such as "Call 6"."""
    worth: float
    """Chips gained, on average, over giving up the pot."""
    share: float | None
    """How often the solver makes this move. None where it has no strategy."""


class Advice(NamedTuple):
    turn: Turn
    equity: float
    """Against any hole cards."""
    read_equity: float
    """Against the hole cards that an ordinary player would have bet this way."""
    options: tuple[Option, ...] = ()
    """Empty while they are being worked out, and where there is no choice to make."""
    solved: bool = False
    """Whether the options come from solving these very cards, and not from an estimate."""


class Coach:
    def __init__(self) -> None:
        self._follower = Follower()

    def advise(self, view: View) -> Iterator[Advice | None]:
        """Yields the odds at once, None while it works, and last the whole advice."""
        spot = read_spot(*view)
        if spot is None:
            return
        ranges = read_ranges(spot, [Habits()] * len(spot.players))
        advice = Advice(spot.turn, equity(spot, TRIALS, 0), equity(spot, TRIALS, 0, ranges))
        yield advice
        if len(spot.turn.moves) == 1:
            return
        policy = None
        for policy in self._follower.policy(spot):  # noqa: B007
            yield None
        if policy is None:
            yield advice._replace(options=_options(spot.turn, _estimate(spot), None))
        else:
            worth, mix = policy.worth[:, spot.hole] * spot.ante, policy.mix[:, spot.hole]
            options = _options(spot.turn, worth, mix)
            yield advice._replace(options=options, solved=spot.turn.round > FIRST_ROUND)


def _estimate(spot: Spot) -> Floats:
    """Each move's worth in chips against ordinary players."""
    habits = [Habits()] * len(spot.players)
    chips: Floats = appraise(spot, habits, np.asarray, TRIALS // 4, 0) + spot.paid[spot.turn.seat]
    return chips


def _options(turn: Turn, worth: Floats, mix: Floats | None) -> tuple[Option, ...]:
    names = [offer.words for offer in offers(turn).values()]
    shares = [None] * 3 if mix is None else mix.tolist()
    return tuple(Option(move, names[move], float(worth[move]), shares[move]) for move in turn.moves)
