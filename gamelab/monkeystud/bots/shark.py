"""`p_shark`: learns its rivals' habits and exploits them."""

import random
import threading
from collections.abc import Callable
from typing import Protocol

from gamelab.monkeystud.analysis.spot import Spot, read_spot
from gamelab.monkeystud.bots import Play
from gamelab.monkeystud.bots.precompile import precompile
from gamelab.monkeystud.rules.hand_state import CALL_INDEX
from gamelab.monkeystud.rules.history import MOVES
from gamelab.monkeystud.shark.player import Shark


class Learner(Protocol):
    def choose(self, spot: Spot) -> int: ...

    def learn(self, spot: Spot) -> None: ...


def make(rng: random.Random, stop: threading.Event) -> Play:
    return seat(Shark, rng, stop)


def seat(
    kind: Callable[[random.Random], Learner], rng: random.Random, stop: threading.Event
) -> Play:
    """A bot that asks a new learner for each real decision, and shows it each finished hand."""
    precompile(kind(random.Random(0)).choose, stop)
    learner = kind(rng)

    def play(player_id: str, hand: list[int] | None, history: str) -> str:
        spot = read_spot(player_id, hand, history)
        if spot is None:
            return MOVES[CALL_INDEX]
        if spot.over:
            learner.learn(spot)
            return MOVES[CALL_INDEX]
        return MOVES[CALL_INDEX if spot.turn.moves == [CALL_INDEX] else learner.choose(spot)]

    return play
