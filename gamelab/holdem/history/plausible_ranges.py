"""A hand's equity against every range that a bettor might plausibly hold."""

from collections import deque
from itertools import combinations

import numpy as np

from gamelab import cards
from gamelab.arrays import Floats
from gamelab.holdem.engine.equity import Options, stream
from gamelab.holdem.pushfold import matchups
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranges.parse import read_range
from gamelab.holdem.ranking.five_cards import classify
from gamelab.holdem.spot import read_spot

BEFORE_THE_FLOP = ("QQ+,AK", "5%", "10%", "20%", "40%", "70%", "random")
AFTER_A_RE_RAISE = "KK+"
BEST_SHARES = (0.01, 0.03, 0.1, 0.25, 0.5, 1)
"""After the flop, the bettor holds this share of all hands, from the strongest down."""
WEAKEST_SHARES = (0.15, 0.4)
"""Bluffs come from this share of all hands, from the weakest up."""
MOST_BLUFFS = 0.5


def equity_bounds(
    held: tuple[int, ...], board: tuple[int, ...], is_re_raised: bool
) -> tuple[float, float]:
    """The least and the most equity that the two cards have against any of those ranges."""
    equities = _after_the_flop(held, board) if board else _before_the_flop(held, is_re_raised)
    return min(equities), max(equities)


def _before_the_flop(held: tuple[int, ...], is_re_raised: bool) -> list[float]:
    cell = combos.CELL[combos.COMBO[held]]
    wins, _, ties = matchups.two_way()[:, cell]
    texts = (*BEFORE_THE_FLOP, AFTER_A_RE_RAISE) if is_re_raised else BEFORE_THE_FLOP
    ranges = (combos.by_cell(read_range(text)) for text in texts)
    return [float((wins + ties / 2) @ each / (matchups.fitting()[cell] @ each)) for each in ranges]


def _after_the_flop(held: tuple[int, ...], board: tuple[int, ...]) -> list[float]:
    spot = read_spot([cards.names(held), "random"], cards.names(board))
    theirs = deque(stream(spot, Options(exact=True, threads=1, focus=1)), maxlen=1)[0].hands
    assert theirs is not None
    live = combos.free_of(held + board)
    equities, classes = 1 - theirs.equities()[live], _classes(combos.CARDS[live], board)
    value = [equities[classes <= np.quantile(classes, share)].mean() for share in BEST_SHARES]
    bluffs = [equities[classes >= np.quantile(classes, 1 - each)].mean() for each in WEAKEST_SHARES]
    mixed = (1 - MOST_BLUFFS) * max(value) + MOST_BLUFFS * max(bluffs)
    return [float(equity) for equity in (*value, mixed)]


def _classes(hands: Floats, board: tuple[int, ...]) -> Floats:
    """The class of each hand's best five cards. The lowest is the strongest."""
    whole = np.hstack([hands, np.tile(board, (len(hands), 1))]).astype(np.int64)
    fives = whole[:, list(combinations(range(whole.shape[1]), 5))]
    return np.asarray(classify(fives.reshape(-1, 5)).reshape(len(hands), -1).min(axis=1))
