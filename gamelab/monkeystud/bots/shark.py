"""`p_shark`: learns its rivals' habits and exploits them."""

import random
import threading

from gamelab.monkeystud.analysis.spot import CALL, read_spot
from gamelab.monkeystud.bots import Play
from gamelab.monkeystud.bots.precompile import rehearse
from gamelab.monkeystud.rules.history import MOVES, is_over
from gamelab.monkeystud.shark.player import Shark


def make(rng: random.Random, stop: threading.Event) -> Play:
    rehearse(Shark(random.Random(0)).choose, stop)
    shark = Shark(rng)

    def play(player_id: str, hand: list[int] | None, history: str) -> str:
        spot = read_spot(player_id, hand, history)
        if spot is None:
            return MOVES[CALL]
        if is_over(history):
            shark.learn(spot)
            return MOVES[CALL]
        return MOVES[CALL if spot.turn.moves == [CALL] else shark.choose(spot)]

    return play
