"""All that the shipped strategy knows of the cards: a kind of board, and a hole card's bucket.

A *board* is both players' up cards. On each, a player's possible hole cards are put in order, from
the weakest. Boards on which those two rows of strengths look alike are of one *kind*. The first
round needs no such likeness: its kinds are its boards, but for the names of the suits.
"""

from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.monkeystud.analysis.odds import rate_boards
from gamelab.monkeystud.rules.ranking import RANKS

HINDSIGHT = 0.5
"""How much the round before counts in a likeness. It tells what the betting has said so far."""


class RatedBoards(NamedTuple):
    """Some boards of one round."""

    ups: Ints
    """[board, player, card]"""
    promise: Floats
    """[board, player, hole card]: the root mean square of its strength at the showdown, which
    puts a draw above a made hand of the same equity. Below zero for a card in sight."""
    order: Ints
    """[board, player, bucket]: the hole cards by promise. Those in sight come first."""
    looks: Floats
    """[board, feature]: close together for boards that play alike."""


def look_at(ups: Ints, before: RatedBoards | None) -> RatedBoards:
    equity, promise = rate_boards(ups)
    earlier = promise if before is None else before.promise
    order = (promise + 1e-5 * earlier).argsort(kind="stable")
    holes = order[:, :, 2 * ups.shape[2] :]
    features = [np.take_along_axis(each, holes, 2) for each in (promise, equity, earlier)]
    features[2] *= HINDSIGHT
    return RatedBoards(
        ups, promise, order, np.hstack(features, dtype=np.float32).reshape(len(ups), -1)
    )


def first_kinds(boards: RatedBoards) -> Ints:
    suits, ranks = np.divmod(boards.ups[:, :, 0].T, len(RANKS))
    kinds: Ints = 2 * (ranks[0] * len(RANKS) + ranks[1]) + (suits[0] == suits[1])
    return kinds


def nearest(looks: Floats, typical: Floats) -> Ints:
    """The kind of each board, given the `typical` looks of each kind."""
    kinds: Ints = (looks @ typical.T - np.einsum("ij,ij->i", typical, typical) / 2).argmax(axis=1)
    return kinds
