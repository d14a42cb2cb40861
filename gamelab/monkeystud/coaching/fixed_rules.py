"""The monkeys whose rule never changes, asked what they would do with each hole card."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, permutations
from statistics import NormalDist

import numpy as np

from gamelab.arrays import Bytes, Floats
from gamelab.monkeystud.analysis import odds
from gamelab.monkeystud.analysis.odds import CARDS, TO_COME
from gamelab.monkeystud.analysis.spot import Spot
from gamelab.monkeystud.bots.odds import TRIALS, move_for
from gamelab.monkeystud.bots.stock import by_own_cards
from gamelab.monkeystud.rules.hand import CARDS_EACH
from gamelab.monkeystud.rules.hand_state import BET_INDEX, CALL_INDEX, FOLD_INDEX, Turn
from gamelab.monkeystud.rules.history import MOVES
from gamelab.monkeystud.rules.ranking import DECK
from gamelab.monkeystud.shark.habits import ordinary
from gamelab.monkeystud.shark.reading import choices_at

BLIND = {"p_caller": (0, 1, 0), "p_raiser": (0, 0, 1), "p_random": (1 / 3, 1 / 3, 1 / 3)}
"""For the monkeys that never look at a card, the chances of a fold, a call and a bet."""
PIP, ABACUS = "p_computer", "p_odds"

_DEVIATIONS = [NormalDist().inv_cdf((step + 0.5) / 25) for step in range(25)]
"""Equally likely errors of a sampled equity, in standard errors."""


def move_chances(bot: str, spot: Spot, turn: Turn) -> Floats:
    """How a rival acts at a turn of this hand, by [move, hole card]. One with no fixed rule is
    taken for an ordinary player."""
    if bot in BLIND:
        chances = np.repeat(np.array(BLIND[bot], float)[:, None], CARDS, axis=1)
    elif bot == PIP:
        chances = np.eye(len(MOVES))[pips_move_by_hole(spot.showing(turn.round)[turn.seat])].T
    elif bot == ABACUS:
        chances = _abacus_chances(spot, turn)
    else:
        chances = np.zeros((len(MOVES), CARDS))
        for move in turn.moves:
            steps = [ordinary().likelihood(each) for each in choices_at(spot, turn, move)]
            chances[move] = np.prod(steps, axis=0)
    return as_played(chances, turn.to_call > 0, turn.to_raise > 0)


def as_played(chances: Floats, can_fold: bool, can_bet: bool) -> Floats:
    """Chances by move, with a free fold and a bet of nothing counted as the calls that they are."""
    played = chances.copy()
    for move, is_open in ((FOLD_INDEX, can_fold), (BET_INDEX, can_bet)):
        if not is_open:
            played[CALL_INDEX] += played[move]
            played[move] = 0
    return played


def read_ranges(spot: Spot, bots: Sequence[str]) -> Floats:
    """The chance of each [seat, hole card] by Bayes' rule, given who has each seat."""
    left = odds.unseen(spot.ups, spot.hole)
    ranges = np.array([left / left.sum()] * len(bots))
    for turn, move in spot.moves:
        if turn.seat in spot.turn.rivals and len(turn.moves) > 1:
            holes = ranges[turn.seat] * move_chances(bots[turn.seat], spot, turn)[move]
            # No card explains a move that was forced on a bot by a fault, so it tells nothing.
            if holes.any():
                ranges[turn.seat] = holes / holes.sum()
    return ranges


@cache
def pips_moves() -> Bytes:
    """Pip's move with any two to four cards. The cards that it lacks are indexed by TO_COME."""
    table = np.zeros((CARDS + 1,) * CARDS_EACH, np.uint8)
    for size in range(2, CARDS_EACH + 1):
        hands = np.array(list(combinations(range(CARDS), size)))
        moves = np.array([MOVES.index(by_own_cards(hand)) for hand in combinations(DECK, size)])
        for columns in permutations(hands.T):
            table[(*columns, *[TO_COME] * (CARDS_EACH - size))] = moves
    return table


def pips_move_by_hole(ups: Sequence[int]) -> Bytes:
    first, second, third, *_ = *ups, TO_COME, TO_COME
    return pips_moves()[:CARDS, first, second, third]


def equity_by_hole(spot: Spot, turn: Turn) -> Floats:
    """The equity that Abacus would count at this turn with each hole card that it may hold."""
    its_view, equities = replace(spot, ups=spot.showing(turn.round), turn=turn), np.zeros(CARDS)
    for hole in odds.unseen(spot.ups, spot.hole).nonzero()[0].tolist():
        equities[hole] = odds.equity(replace(its_view, holes={turn.seat: hole}), 4 * TRIALS, hole)
    return equities


def _abacus_chances(spot: Spot, turn: Turn) -> Floats:
    """Among several players Abacus samples its equity, so near a threshold it may go either way."""
    players, chances = len(turn.live), np.zeros((len(MOVES), CARDS))
    deviations = _DEVIATIONS if players > 2 else [0.0]
    for hole, share in enumerate(equity_by_hole(spot, turn).tolist()):
        error = (share * (1 - share) / TRIALS) ** 0.5
        for deviation in deviations:
            chances[move_for(share + deviation * error, players, turn.price), hole] += 1
    return chances / len(deviations)
