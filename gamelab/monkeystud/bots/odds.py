"""`p_odds`: plays its equity against the visible cards, and reads nothing into the betting."""

import random
import threading

from gamelab.monkeystud.analysis.odds import equity
from gamelab.monkeystud.analysis.spot import read_spot
from gamelab.monkeystud.bots import Play
from gamelab.monkeystud.bots.precompile import precompile
from gamelab.monkeystud.rules.history import BET, CALL, FOLD, is_over

TRIALS = 1000
BETS_ABOVE, RAISES_ABOVE = 0.2, 0.5
"""The equity needed, as a share of the way from a fair share of the pot to all of it. Between two
players that is 60% and 75%."""


def make(rng: random.Random, stop: threading.Event) -> Play:
    def play(player_id: str, hand: list[int] | None, history: str) -> str:
        spot = None if is_over(history) else read_spot(player_id, hand, history)
        if spot is None or len(spot.turn.moves) == 1:
            return CALL
        turn, share = spot.turn, equity(spot, TRIALS, rng.getrandbits(31))
        fair = 1 / len(turn.live)
        if (share - fair) / (1 - fair) > (RAISES_ABOVE if turn.to_call else BETS_ABOVE):
            return BET
        return CALL if share >= turn.price else FOLD

    precompile(lambda spot: equity(spot, 1, 0), stop)
    return play
