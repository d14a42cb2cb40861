"""`p_solver`: plays the solved strategy when two players are left, and as the shark otherwise."""

import random
import threading

from gamelab.monkeystud.analysis.spot import read_spot
from gamelab.monkeystud.bots import Play
from gamelab.monkeystud.bots import shark as sharks
from gamelab.monkeystud.bots.precompile import precompile
from gamelab.monkeystud.rules.history import CALL, MOVES, is_over
from gamelab.monkeystud.solver.follower import Follower
from gamelab.work import finish


def make(rng: random.Random, stop: threading.Event) -> Play:
    shark, follower = sharks.make(rng, stop), Follower()

    def check_stop(progress: None) -> None:
        if stop.is_set():
            raise InterruptedError

    def play(player_id: str, hand: list[int] | None, history: str) -> str:
        spot = None if is_over(history) else read_spot(player_id, hand, history)
        if spot is None:
            return shark(player_id, hand, history)
        try:
            reading = finish(follower.read(spot), check_stop)
        except InterruptedError:
            return CALL
        if reading is not None:
            return rng.choices(MOVES, reading.policy.mix[:, spot.hole].tolist())[0]
        return shark(player_id, hand, history)

    precompile(lambda spot: finish(Follower().read(spot)), stop)
    return play
