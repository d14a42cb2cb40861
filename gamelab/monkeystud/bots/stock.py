"""The four simple bots of the original game."""

import random
import threading
from collections.abc import Sequence

from gamelab.monkeystud.bots import Play
from gamelab.monkeystud.rules.history import BET, CALL, FOLD, MOVES
from gamelab.monkeystud.rules.ranking import FLUSH, STRAIGHT, TRIPS, best_value, hand_class


def at_random(rng: random.Random, stop: threading.Event) -> Play:
    return lambda player_id, hand, history: rng.choice(MOVES)


def caller(rng: random.Random, stop: threading.Event) -> Play:
    return lambda player_id, hand, history: CALL


def raiser(rng: random.Random, stop: threading.Event) -> Play:
    return lambda player_id, hand, history: BET


def computer(rng: random.Random, stop: threading.Event) -> Play:
    return lambda player_id, hand, history: by_own_cards(hand)


def by_own_cards(hand: Sequence[int] | None) -> str:
    if not hand:
        return FOLD
    if len(hand) == 2:
        first, second = hand
        return CALL if first >> 3 == second >> 3 or first & 7 == second & 7 else FOLD
    made = hand_class(best_value(hand))
    calls_with, bets_with = (STRAIGHT, FLUSH) if len(hand) == 3 else (FLUSH, TRIPS)
    return BET if made >= bets_with else CALL if made >= calls_with else FOLD
