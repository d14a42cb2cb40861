"""Equity for users' bots, in plain Python: nothing to compile or load against a deadline.

A *draw* is one way to make a player's known cards up to four. A set of a rival's draws is one
integer, with a bit for each, so that `&` and `bit_count` compare thousands of them at a stroke.
"""

import random
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import accumulate, combinations
from operator import or_

from gamelab.monkeystud.helpers.state import State
from gamelab.monkeystud.rules.hand import CARDS_EACH
from gamelab.monkeystud.rules.ranking import DECK, value

Cards = tuple[int, ...]


def equity(state: State, trials: int = 1000) -> float:
    """The share of the pot that your cards win, on average, if nobody folds.

    Rivals may hold any unseen hole card. It is exact against one, and from `trials` deals against
    more. It draws nothing from `random`, and the same cards always give the same answer.
    """
    if state.player_id not in state.players_in:
        return 0.0
    if trials < 1:
        raise ValueError(f"trials must be 1 or more, not {trials}.")
    # Suits are numbered as they are met, so that hands alike but for suits share an answer.
    suits: dict[int, int] = {}

    def renamed(cards: Iterable[int]) -> Cards:
        return tuple(card & ~7 | suits.setdefault(card & 7, len(suits)) for card in sorted(cards))

    mine = renamed(state.hand)
    rivals = [renamed(state.up_cards[rival]) for rival in state.rivals]
    seen = frozenset(mine).union(*map(renamed, state.up_cards.values()))
    if len(rivals) == 1:
        return _against_one(mine, rivals[0], seen)
    return _against_several(mine, rivals, seen, trials) if rivals else 1.0


@lru_cache(maxsize=20_000)
def _against_one(mine: Cards, theirs: Cards, seen: frozenset[int]) -> float:
    values, below = _ranked_draws(theirs)
    without = _draws_without(CARDS_EACH - len(theirs))
    unblocked = below[-1]
    for card in seen:
        unblocked &= without[card]
    halves = ways = 0
    for draw in combinations([card for card in DECK if card not in seen], CARDS_EACH - len(mine)):
        possible, made = unblocked, _best(*mine, *draw)
        for card in draw:
            possible &= without[card]
        halves += (possible & below[bisect_left(values, made)]).bit_count()
        halves += (possible & below[bisect_right(values, made)]).bit_count()
        ways += possible.bit_count()
    return halves / (2 * ways)


@cache
def _ranked_draws(showing: Cards) -> tuple[list[int], list[int]]:
    """The values that these up cards can make, in order, and the draws that make less than each.

    One more set follows, of all the draws.
    """
    making: dict[int, int] = {}
    for bit, draw in enumerate(combinations(DECK, CARDS_EACH - len(showing))):
        made = _best(*showing, *draw)
        making[made] = making.get(made, 0) | 1 << bit
    values = sorted(making)
    return values, list(accumulate((making[each] for each in values), or_, initial=0))


@cache
def _draws_without(size: int) -> dict[int, int]:
    """For each card, the draws of this size that do not need it."""
    draws = dict.fromkeys(DECK, -1)
    for bit, draw in enumerate(combinations(DECK, size)):
        for card in draw:
            draws[card] ^= 1 << bit
    return draws


def _against_several(
    mine: Cards, rivals: Sequence[Cards], seen: frozenset[int], trials: int
) -> float:
    rng, unseen = random.Random(hash((mine, *rivals))), [card for card in DECK if card not in seen]
    to_come, total = CARDS_EACH - len(mine), 0.0
    for _ in range(trials):
        cards = rng.sample(unseen, to_come + len(rivals) * (to_come + 1))
        made, sharing = _best(*mine, *cards[:to_come]), 1
        for place, showing in enumerate(rivals):
            start = to_come + place * (to_come + 1)
            other = _best(*showing, *cards[start : start + to_come + 1])
            if other > made:
                break
            sharing += other == made
        else:
            total += 1 / sharing
    return total / trials


def _best(a: int, b: int, c: int, d: int) -> int:
    return max(value(a, b, c), value(a, b, d), value(a, c, d), value(b, c, d))
