"""Compile a bot's kernels before its first real decision, which has a deadline."""

import threading
from collections.abc import Callable

from gamelab.monkeystud.analysis.spot import Spot, read_spot
from gamelab.monkeystud.rules.hand import Hand
from gamelab.monkeystud.rules.ranking import DECK


def precompile(decide: Callable[[Spot], object], stop: threading.Event) -> None:
    """Ask for a decision among three players, and between two in the first and last rounds."""
    for players, moves in (("abc", ""), ("ab", ""), ("ab", "CCCC")):
        hand = Hand([(player, 2) for player in players], 1, DECK)
        for move in moves:
            hand.act(move)
        spot = read_spot(*hand.view("a"))
        if spot is not None and not stop.is_set():
            decide(spot)
