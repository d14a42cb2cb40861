"""Each player's chances once the cards are face up."""

from itertools import combinations
from math import comb

import numpy as np

from gamelab.arrays import Ints
from gamelab.monkeystud.analysis.odds import CARDS, grades
from gamelab.monkeystud.analysis.spot import INDEX
from gamelab.monkeystud.rules.hand import CARDS_EACH
from gamelab.monkeystud.rules.narration import Scene

MOST_WAYS = 200_000
"""Up to here every way for the cards to fall is counted, which covers any hand between two."""
TRIALS = 40_000


def chances(scene: Scene) -> dict[str, float]:
    """The share of the pot that each player still in wins, on average."""
    hands = [[INDEX[card] for card in seat.seen] for seat in scene.live.values()]
    seen = {INDEX[card] for seat in scene.seats.values() for card in seat.seen}
    deck = np.array([card for card in range(CARDS) if card not in seen])
    draws = _draws(deck, len(hands), CARDS_EACH - len(hands[0]))
    final = np.array(
        [grades()[(*hand, *drawn.T)] for hand, drawn in zip(hands, draws, strict=True)]
    )
    winners = final == final.max(axis=0)
    return dict(zip(scene.live, (winners / winners.sum(axis=0)).mean(axis=1).tolist(), strict=True))


def _draws(deck: Ints, players: int, each: int) -> Ints:
    """The cards to come, as [player, deal, card]."""
    if comb(len(deck), each) ** players > MOST_WAYS:
        shuffled = np.random.default_rng(0).permuted(np.tile(deck, (TRIALS, 1)), axis=1)
        return shuffled[:, : players * each].reshape(TRIALS, players, each).swapaxes(0, 1)
    options = np.array(list(combinations(deck, each)))
    deals = options[np.indices([len(options)] * players).reshape(players, -1)]
    dealt = np.sort(np.hstack(list(deals)), axis=1)
    possible: Ints = deals[:, (dealt[:, 1:] != dealt[:, :-1]).all(axis=1)]
    return possible
