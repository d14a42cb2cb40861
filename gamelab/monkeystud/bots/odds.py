"""`p_odds`: plays its equity against the visible cards, and reads nothing into the betting."""

import random
import threading

from gamelab.monkeystud.analysis.odds import equity
from gamelab.monkeystud.analysis.spot import read_spot
from gamelab.monkeystud.bots import Play
from gamelab.monkeystud.bots.precompile import precompile
from gamelab.monkeystud.rules.hand_state import BET_INDEX, CALL_INDEX, FOLD_INDEX
from gamelab.monkeystud.rules.history import CALL, MOVES, is_over

TRIALS = 1000
BETS_ABOVE, RAISES_ABOVE = 0.2, 0.5
"""The equity needed, as a share of the way from a fair share of the pot to all of it. Between two
players that is 60% and 75%."""


def move_for(share: float, players: int, price: float) -> int:
    """The move that it makes with this equity. The price is 0 when there is nothing to call."""
    fair = 1 / players
    if (share - fair) / (1 - fair) > (RAISES_ABOVE if price else BETS_ABOVE):
        return BET_INDEX
    return CALL_INDEX if share >= price else FOLD_INDEX


def make(rng: random.Random, stop: threading.Event) -> Play:
    def play(player_id: str, hand: list[int] | None, history: str) -> str:
        spot = None if is_over(history) else read_spot(player_id, hand, history)
        if spot is None or len(spot.turn.moves) == 1:
            return CALL
        turn, share = spot.turn, equity(spot, TRIALS, rng.getrandbits(31))
        return MOVES[move_for(share, len(turn.live), turn.price)]

    precompile(lambda spot: equity(spot, 1, 0), stop)
    return play
