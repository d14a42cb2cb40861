"""All that the master's strategy knows of the cards: a kind of board, and a hole card's place.

A *board* is both players' up cards. On each, a player's possible hole cards are put in order, from
the weakest. Boards on which those two rows of strengths look alike are of one *kind*. The first
round needs no such likeness: its kinds are its boards, but for the names of the suits.
"""

from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.jit import kernel
from gamelab.monkeystud.analysis.odds import CARDS, GRADES, grades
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
    """[board, player, place]: the hole cards by promise. Those in sight come first."""
    looks: Floats
    """[board, feature]: close together for boards that play alike."""


def look_at(ups: Ints, before: RatedBoards | None) -> RatedBoards:
    equity, promise = _rate(grades(), np.ascontiguousarray(ups, np.int64))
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


@kernel
def _rate(table: Ints, boards: Ints) -> tuple[Floats, Floats]:
    """The mean and root mean square, over the cards to come, of the part of the rival's final
    hands that each hole card beats."""
    count, _, shown = boards.shape
    equity, promise = np.zeros((count, 2, CARDS)), np.full((count, 2, CARDS), -1.0)
    finals = np.empty((2, CARDS, CARDS * CARDS), np.uint8)
    beaten, free = np.empty((2, GRADES)), np.empty(CARDS, np.bool_)
    for board in range(count):
        free[:], beaten[:], draws = True, 0, 0
        for card in boards[board].flat:
            free[card] = False
        deck = free.nonzero()[0]
        for player in range(2):
            up = boards[board, player]
            lasts, seconds = deck if shown < 3 else up[2:], deck if shown < 2 else up[1:2]
            for hole in deck:
                draws = 0
                for second in seconds:
                    for last in lasts:
                        if hole != last and hole != second and (shown > 1 or second < last):
                            finals[player, hole, draws] = grade = table[up[0], second, hole, last]
                            beaten[player, grade] += 1
                            draws += 1
            below = 0.0
            for grade in range(GRADES):
                equal = beaten[player, grade]
                beaten[player, grade] = (below + equal / 2) / (draws * len(deck))
                below += equal
        for player in range(2):
            for hole in deck:
                total = squares = 0.0
                for draw in range(draws):
                    strength = beaten[1 - player, finals[player, hole, draw]]
                    total, squares = total + strength, squares + strength**2
                equity[board, player, hole] = total / draws
                promise[board, player, hole] = np.sqrt(squares / draws)
    return equity, promise
