"""Hands for the tests of bots and the coach."""

import random

from gamelab.monkeystud import Hand
from gamelab.monkeystud.analysis.spot import read_spot
from gamelab.monkeystud.rules.ranking import DECK


def dealt(*cards, moves="", chips=100, ante=1):
    """A hand in which a, b, ... get these cards, hole card first, if nobody folds."""
    deck = [card for layer in zip(*map(str.split, cards), strict=True) for card in layer]
    stacks = [chips] * len(cards) if isinstance(chips, int) else chips
    hand = Hand(zip("abcdefgh", stacks, strict=False), ante, deck)
    for move in moves:
        hand.act(move)
    return hand


def spot_of(hand):
    return read_spot(*hand.view(hand.to_act))


def random_turns(seed, hands, most_players=8, most_chips=300):
    """Yield hands at each of their turns, with uneven stacks and random moves."""
    rng = random.Random(seed)
    for _ in range(hands):
        players = "abcdefgh"[: rng.randint(2, most_players)]
        seats = [(player, rng.randint(1, most_chips)) for player in players]
        hand = Hand(seats, rng.randint(1, 4), rng.sample(DECK, 32), rng)
        while hand.to_act is not None:
            yield hand
            hand.act(rng.choice("FCCCCB"))
