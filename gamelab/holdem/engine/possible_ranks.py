"""The hand ranks that a player cannot end with, which no sample could show for certain."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from gamelab import cards
from gamelab.holdem.engine import runouts
from gamelab.holdem.engine.equity import Options, answer
from gamelab.holdem.engine.exact_kernels import FULL, OVERDRAWN
from gamelab.holdem.engine.omaha_exact import OmahaCount
from gamelab.holdem.omaha_spot import AnySpot, OmahaSpot
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranking import seven_cards
from gamelab.holdem.ranking.classes import Category
from gamelab.holdem.ranking.seven_cards import CATEGORY_SHIFT, ONE_SUIT, RANK_KEYS
from gamelab.holdem.spot import Spot

_MOMENT = 0.05
"""The seconds that a count may take while a table of figures waits for it."""
_STRAIGHTS = np.array([0b1000000001111, *(0b11111 << low for low in range(9))])


@lru_cache(maxsize=16)
def possible_ranks(spot: AnySpot, player: int) -> frozenset[Category]:
    """The hand ranks that a player might end with. Every rank left out is impossible, but one that
    only other ranges' cards rule out is left in."""
    if isinstance(spot, OmahaSpot):
        return _in_omaha(spot, player)
    held = spot.weights[player].nonzero()[0]
    own = combos.cards_of(spot.known[player]) if player in spot.known else ()
    gone = [card for card in set(cards.DECK).difference(spot.deck) if card not in own]
    possible = _without_suits(spot, gone, np.unique(combos.RANK_PAIR[held]).tolist())
    possible = possible[combos.RANK_PAIR[held]]
    for suit in range(4):
        have = combos.MASKS[held] >> 13 * suit & ONE_SUIT | runouts.in_suit(spot.board, suit)
        free = ONE_SUIT & ~have & ~runouts.in_suit(gone, suit)
        length = np.bitwise_count(have)
        missing = _STRAIGHTS[:, None] & ~have
        reachable = (missing & ~free == 0) & (np.bitwise_count(missing) <= spot.to_come)
        possible[:, Category.STRAIGHT_FLUSH] |= reachable.any(axis=0)
        possible[:, Category.FLUSH] |= length + np.bitwise_count(free).clip(0, spot.to_come) >= 5
        possible[length >= 5, : Category.FLUSH] = False
        possible[(missing == 0).any(axis=0), : Category.STRAIGHT_FLUSH] = False
    return frozenset(map(Category, possible.any(axis=0).nonzero()[0].tolist()))


def _in_omaha(spot: OmahaSpot, player: int) -> frozenset[Category]:
    """Count the hand alone where that is quick, with the others' known cards out of the deck."""
    others = (each.cards for number, each in enumerate(spot.patterns) if number != player)
    alone = replace(
        spot,
        patterns=(spot.patterns[player],),
        dead=sum(others, spot.dead),
        seats=(0,),
        bystanders=(),
    )
    if OmahaCount(alone).seconds > _MOMENT:
        return frozenset(Category)
    chances = answer(alone, Options(exact=True, threads=1)).players[0].hand_ranks.values()
    return frozenset(category for category, chance in zip(Category, chances, strict=True) if chance)


def _without_suits(spot: Spot, gone: list[int], pairs: list[int]) -> np.ndarray:
    """For each of these pairs of ranks, the categories that the cards left can give it."""
    comes = seven_cards.pattern_keys(spot.to_come)
    boards = seven_cards.pattern_keys(5).searchsorted(comes + runouts.pattern_key(spot.board))
    used = FULL - 4 * runouts.pattern_key(range(13)) + runouts.pattern_key(gone) + comes
    possible = np.zeros((91, len(Category)), bool)
    high, low = np.tril_indices(13)
    for pair in pairs:
        fits = (used + RANK_KEYS[high[pair]] + RANK_KEYS[low[pair]]) & OVERDRAWN == 0
        possible[pair, seven_cards.values().plain[boards[fits], pair] >> CATEGORY_SHIFT] = True
    return possible
