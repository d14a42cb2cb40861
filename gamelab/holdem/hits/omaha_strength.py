"""Omaha hands in order of strength on the board as it lies."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gamelab import cards
from gamelab.arrays import Ints, Shorts
from gamelab.holdem.games import Game
from gamelab.holdem.ranges.patterns import Pattern
from gamelab.holdem.ranking.omaha import Hands
from gamelab.holdem.ranking.seven_cards import ONE_SUIT

FILE = Path(__file__).with_name("omaha_order.npz")
SLICES = 2000
"""A pattern's hands are too many to weigh one by one, so a range weighs so many equal slices."""


class Ranked(NamedTuple):
    """The hands of a pattern, the strongest first."""

    masks: Ints
    strengths: Shorts
    slices: Ints
    """The slice that each hand is in."""


@lru_cache(maxsize=4)
def ranked(game: Game, pattern: Pattern, board: tuple[int, ...], gone: int) -> Ranked:
    """Order a pattern's hands as their holder would, who sees only the board. Then leave out those
    that need a card of `gone`. Before the flop the order is by strength against a random hand."""
    masks = pattern.hands(game.hand_size, cards.mask_of(board))
    np.random.default_rng(0).shuffle(masks)  # A cut through equal hands then favours no suit.
    if len(board) >= 3:
        strengths = Hands.of(masks).values(board)
    else:
        classes, scores = _starting_hands(game)
        strengths = scores[classes.searchsorted(without_suit_names(masks))]
    order = np.argsort(~strengths, kind="stable")
    live = np.flatnonzero(masks[order] & gone & ~cards.mask_of(pattern.cards) == 0)
    return Ranked(masks[order[live]], strengths[order[live]], live * SLICES // len(masks))


def without_suit_names(masks: Ints) -> Ints:
    """One mask for all the hands that differ only in which suit is which."""
    starts = 13 * np.arange(4)
    return np.asarray(np.sort(masks[:, None] >> starts & ONE_SUIT) @ (1 << starts))


@cache
def _starting_hands(game: Game) -> tuple[Ints, Shorts]:
    with np.load(FILE) as file:
        return file[f"{game.name}_steps"].cumsum(), file[game.name]
