"""Plain enumeration with the plain ranker, and small random cases to hold the engine to it."""

import random
from functools import cache
from itertools import combinations

import numpy as np

from gamelab import cards
from gamelab.holdem.ranking.classes import strength
from gamelab.holdem.scenario import Scenario


def spot_of(players, board="", dead=""):
    return Scenario.of(players, board, dead).spot()


def chances(odds):
    return [odds.win, odds.tie, odds.equity, *odds.hand_ranks.values()]


_five = cache(strength)


@cache
def _best(seven):
    return max(map(_five, combinations(sorted(seven), 5)))


def deals(ranges, used):
    """Every way to give each range, a dict of hands and weights, a hand of its own."""
    if not ranges:
        yield (), 1.0
        return
    for hand, weight in ranges[0].items():
        if used.isdisjoint(hand):
            for others, rest in deals(ranges[1:], used | set(hand)):
                yield (hand, *others), weight * rest


def enumerate_all(ranges, board, dead):
    """Each player's `chances`, the number of showdowns, and the first player's equity by hand."""
    totals, whole, showdowns, by_hand = np.zeros((len(ranges), 12)), 0.0, 0, {}
    for hands, weight in deals(ranges, {*board, *dead}):
        deck = set(cards.DECK).difference(board, dead, *hands)
        for runout in combinations(deck, 5 - len(board)):
            made = [_best(frozenset(hand + board + runout)) for hand in hands]
            best = max(made)
            winners = made.count(best)
            for row, own in zip(totals, made, strict=True):
                row[3 + own.category] += weight
                if own == best:
                    row[int(winners > 1)] += weight
                    row[2] += weight / winners
            share, seen = by_hand.get(hands[0], (0, 0))
            by_hand[hands[0]] = share + weight * (made[0] == best) / winners, seen + weight
            whole += weight
            showdowns += 1
    equities = {hand: share / seen for hand, (share, seen) in by_hand.items()}
    return totals / (whole or 1), showdowns, equities


def small_deck(rng: random.Random, size):
    """Few ranks and uneven suits, so that ties, straights and flushes are all common."""
    low = rng.randrange(-1, 8)
    suits = rng.sample(range(4), 4)
    pool = [13 * suit + rank % 13 for suit in suits for rank in range(low, low + 6)]
    pool.sort(key=lambda card: rng.random() * (1 + suits.index(card // 13)))
    deck = rng.sample(pool[:size], size)
    return deck, tuple(sorted(set(cards.DECK) - set(deck)))


def as_text(weights):
    return ",".join(f"{cards.names(hand)}:{weight}" for hand, weight in weights.items())


def expected_chips(ranges, board, dead, stacks):
    """Each player's chips at the end, paying out every showdown one layer of chips at a time."""
    totals, whole = np.zeros(len(ranges)), 0.0
    for hands, weight in deals(ranges, {*board, *dead}):
        deck = set(cards.DECK).difference(board, dead, *hands)
        for runout in combinations(deck, 5 - len(board)):
            made = [_best(frozenset(hand + board + runout)) for hand in hands]
            for chip in range(max(stacks)):
                inside = [player for player, stack in enumerate(stacks) if stack > chip]
                best = max(made[player] for player in inside)
                winners = [player for player in inside if made[player] == best]
                totals[winners] += weight * len(inside) / len(winners)
            whole += weight
    return totals / whole


def small_ranges(rng: random.Random, players, shown, most=4):
    """Weighted ranges that can always be dealt, a board, and the dead cards of a small deck."""
    deck, dead = small_deck(rng, 2 * players + 7)
    hands = list(combinations(deck[shown:], 2))
    ranges = [
        {
            hand: rng.choice([1, 1, 0.5, 0.03])
            for hand in [own, *rng.sample(hands, rng.randrange(most))]
        }
        for own in list(zip(deck[5::2], deck[6::2], strict=True))[:players]
    ]
    return ranges, tuple(deck[:shown]), dead
