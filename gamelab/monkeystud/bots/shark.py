"""`p_shark`: learns its rivals' habits and exploits them."""

import random
import threading

from gamelab.monkeystud.analysis.spot import CALL_INDEX, read_spot
from gamelab.monkeystud.bots import Play
from gamelab.monkeystud.bots.precompile import precompile
from gamelab.monkeystud.rules.history import MOVES, is_over
from gamelab.monkeystud.shark.player import Shark


def make(rng: random.Random, stop: threading.Event) -> Play:
    precompile(Shark(random.Random(0)).choose, stop)
    shark = Shark(rng)

    def play(player_id: str, hand: list[int] | None, history: str) -> str:
        spot = read_spot(player_id, hand, history)
        if spot is None:
            return MOVES[CALL_INDEX]
        if is_over(history):
            shark.learn(spot)
            return MOVES[CALL_INDEX]
        return MOVES[CALL_INDEX if spot.turn.moves == [CALL_INDEX] else shark.choose(spot)]

    return play
