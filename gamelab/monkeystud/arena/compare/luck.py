"""How much of a hand's result was luck.

Mimics of the two bots put a worth on any point of a hand. A round's luck is how far its cards and
dice moved that worth. It averages zero however poor the mimics are, so taking it out biases
nothing, and the better they are, the less noise is left. This is the chance term of AIVAT (Burch
and others, 2018), with a learnt baseline.

Cards are the numbers 0 to 31, as [card, seat] in dealing order. Worths are the first seat's, in
antes. Between two players every bet trebles the stake, so the count of bets says what is at stake.
"""

from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.jit import inlined, kernel
from gamelab.monkeystud.analysis.odds import CARDS, GRADES, grades
from gamelab.monkeystud.analysis.spot import BET_INDEX, CALL_INDEX, FOLD_INDEX, LAST_ROUND
from gamelab.monkeystud.arena.compare.mimic import (
    ANY_FACE,
    CHECKED_TO,
    FACING_BET,
    FACING_RAISE,
    FIRST_TO_ACT,
    SIZES,
)
from gamelab.monkeystud.rules.ranking import DECK, hand_class, value

ROUNDS = SIZES.round
MAX_BETS = 7
"""These take a stake from one ante past the deepest stack."""
NOT_REACHED = -1
FUTURES = 80
"""Ways to deal the cards to come, for each worth. Fewer would add noise, though no bias."""

_TOP_BAND, _MOST_BETS = SIZES.band - 1, SIZES.bets - 1


class Hands(NamedTuple):
    """Hands as they were played. The first axis of each array is the hand."""

    cards: Ints
    faces: Ints
    """[round, seat, facing a bet, bets so far]: the dice for every decision that could come."""
    depths: Floats
    """The shorter stack, in antes."""
    bets: Ints
    """[round]: how many had been made as it began, or NOT_REACHED."""
    seeds: Ints
    """For the futures. Mirrored hands share one, so that its noise cancels."""


class _Tables(NamedTuple):
    grade: Ints
    pair: Ints
    triple: Ints
    """Two and three cards' numbers in the tables below, in any order of the cards."""
    first_band: Ints
    """[own pair, rival's up card]"""
    second_band: Ints
    """[own triple, rival's pair]"""
    triple_class: Ints
    grade_class: Ints


def luck(hands: Hands, first: Floats, second: Floats) -> Floats:
    """The first seat's luck in each hand, given a mimic for each seat."""
    return _luck(_tables(), hands, first, second)


def rate(cards: Ints) -> Ints:
    """[hand, round, seat]: the `band` and `made` of a mimic's situation."""
    return _rate_all(_tables(), cards)


@cache
def _tables() -> _Tables:
    """The early bands are a little rough: they let both players draw the same card."""
    pairs, triples = (np.array(list(combinations(range(CARDS), size))) for size in (2, 3))
    pair, triple = _numbered(pairs), _numbered(triples)
    # The chance of ending on each grade, from three known cards, from two, and from one.
    from_three = np.zeros((len(triples), GRADES), np.float32)
    for card in range(CARDS):
        rows = (triples != card).all(axis=1).nonzero()[0]
        from_three[rows, grades()[(*triples[rows].T, card)]] += 1 / (CARDS - 3)
    from_two = np.array([from_three[np.delete(triple[a, b], [a, b])].mean(0) for a, b in pairs])
    from_one = np.array([from_two[np.delete(pair[a], a)].mean(0) for a in range(CARDS)])
    values = np.array([value(*three) for three in combinations(DECK, 3)])
    classes = np.vectorize(hand_class)
    bands = _bands(from_two, from_one), _bands(from_three, from_two)
    return _Tables(grades(), pair, triple, *bands, classes(values), classes(np.unique(values)))


def _numbered(sets: Ints) -> Ints:
    numbers = np.zeros((CARDS,) * sets.shape[1], np.int16)
    for columns in permutations(sets.T):
        numbers[columns] = np.arange(len(sets))
    return numbers


def _bands(mine: Floats, theirs: Floats) -> Ints:
    equity = mine @ (theirs.cumsum(axis=1) - theirs / 2).T
    bands: Ints = (equity * _TOP_BAND + 0.5).astype(np.uint8)
    return bands


@kernel
def _rate_all(tables: _Tables, cards: Ints) -> Ints:
    ratings = np.empty((len(cards), ROUNDS, 2, 2), np.int64)
    for hand in range(len(cards)):
        _rate(tables, cards[hand], 0, ratings[hand])
    return ratings


@kernel
def _rate(tables: _Tables, cards: Ints, since: int, ratings: Ints) -> int:
    """Fill in the ratings from round `since` on. Returns who wins a showdown: 1, 0 or -1."""
    lead = 0
    for seat in range(2):
        hole, one, two, three = cards[0, seat], cards[1, seat], cards[2, seat], cards[3, seat]
        up_one, up_two, up_three = cards[1, 1 - seat], cards[2, 1 - seat], cards[3, 1 - seat]
        if since == 0:
            ratings[0, seat, 0] = tables.first_band[tables.pair[hole, one], up_one]
            ratings[0, seat, 1] = 2 if hole % 8 == one % 8 else int(hole // 8 == one // 8)
        if since <= 1:
            own = tables.triple[hole, one, two]
            ratings[1, seat, 0] = tables.second_band[own, tables.pair[up_one, up_two]]
            ratings[1, seat, 1] = tables.triple_class[own]
        grade, rival = tables.grade[hole, one, two, three], tables.grade[up_one, up_two, up_three]
        balance = 0
        for card in range(CARDS):
            balance += _sign(grade, rival[card])
        for card in (hole, one, two, three, up_one, up_two, up_three):
            balance -= _sign(grade, rival[card])
        ratings[2, seat, 0] = int((1 + balance / (CARDS - 7)) / 2 * _TOP_BAND + 0.5)
        ratings[2, seat, 1] = tables.grade_class[grade]
        lead = -_sign(grade, rival[cards[0, 1 - seat]])  # It ends as the second seat's, negated.
    return lead


@inlined
def _sign(grade: int, other: int) -> int:
    return int(grade > other) - int(grade < other)


@kernel
def _luck(tables: _Tables, hands: Hands, first: Floats, second: Floats) -> Floats:
    found = np.zeros(len(hands.cards))
    ratings = np.empty((ROUNDS, 2, 2), np.int64)
    unrolled = np.full_like(hands.faces[0, 0], ANY_FACE)
    worth = np.empty((ROUNDS + 1, MAX_BETS + 1))  # [as a round begins, bets so far]
    deck = np.empty(CARDS, np.int64)
    cards = deck[:8].reshape(4, 2)
    for hand in range(len(found)):
        np.random.seed(hands.seeds[hand])
        stakes, bets = _stakes(hands.depths[hand]), hands.bets[hand]
        for dealt in range(ROUNDS + 1):  # How many rounds' cards are known.
            this, following = dealt - 1, dealt
            if dealt and bets[this] == NOT_REACHED:
                break
            _stack(deck, hands.cards[hand].ravel())
            _rate(tables, cards, 0, ratings)
            futures = FUTURES if dealt < ROUNDS else 1
            for _ in range(futures):
                for place in range(2 * dealt + 2 if dealt else 0, 8):
                    pick = place + int(np.random.random() * (CARDS - place))
                    deck[place], deck[pick] = deck[pick], deck[place]
                lead = _rate(tables, cards, dealt, ratings)
                for count in range(len(stakes)):
                    worth[ROUNDS, count] = lead * stakes[count]
                for round in range(LAST_ROUND, max(this, 0) - 1, -1):
                    faces = hands.faces[hand, round] if round == this else unrolled
                    _bet_round(first, second, ratings, faces, stakes, worth, round)
                # The worth just after this round's deal, and just before the next one's.
                if dealt:
                    found[hand] += worth[this, bets[this]] / futures
                if following < ROUNDS and bets[following] != NOT_REACHED:
                    found[hand] -= worth[following, bets[following]] / futures
    return found


@kernel
def _stakes(depth: float) -> Floats:
    """The stake after each count of bets, up to all in."""
    stakes = [1.0]
    while stakes[-1] < depth:
        stakes.append(min(3 * stakes[-1], depth))
    return np.array(stakes)


@kernel
def _stack(deck: Ints, cards: Ints) -> None:
    """Put these cards on top of the deck, and all the others below."""
    deck[: len(cards)] = cards
    taken, place = 0, len(cards)
    for card in cards:
        taken |= 1 << card
    for card in range(CARDS):
        if not taken >> card & 1:
            deck[place] = card
            place += 1


@inlined
def _bet_round(
    first: Floats,
    second: Floats,
    ratings: Ints,
    faces: Ints,
    stakes: Floats,
    worth: Floats,
    round: int,
) -> None:
    """Work out the worths as a round begins from those as it ends, the highest stake first."""
    one = first[round, ratings[round, 0, 0], ratings[round, 0, 1]]
    two = second[round, ratings[round, 1, 0], ratings[round, 1, 1]]
    top = len(stakes) - 1
    # What it is worth when that seat raises. Against all in, a raise is a call.
    worth[round, top] = one_raises = two_raises = worth[round + 1, top]
    for bets in range(top, 0, -1):
        called, staked, all_in = worth[round + 1, bets], stakes[bets - 1], int(bets == top)
        seen, face_one, face_two = min(bets, _MOST_BETS), faces[0, 1, bets], faces[1, 1, bets]
        two_bets = _mix(one, (face_one, FACING_BET, seen, all_in), -staked, called, one_raises)
        one_bets = _mix(two, (face_two, FACING_BET, seen, all_in), staked, called, two_raises)
        two_raises, one_raises = (
            _mix(one, (face_one, FACING_RAISE, seen, all_in), -staked, called, one_raises),
            _mix(two, (face_two, FACING_RAISE, seen, all_in), staked, called, two_raises),
        )
        checked, seen = worth[round + 1, bets - 1], min(bets - 1, _MOST_BETS)
        face_one, face_two = faces[0, 0, bets - 1], faces[1, 0, bets - 1]
        one_checks = _mix(two, (face_two, CHECKED_TO, seen, 0), checked, checked, two_bets)
        worth[round, bets - 1] = _mix(
            one, (face_one, FIRST_TO_ACT, seen, 0), one_checks, one_checks, one_bets
        )


@inlined
def _mix(
    mimic: Floats, where: tuple[int, int, int, int], fold: float, call: float, bet: float
) -> float:
    face, setting, bets, all_in = where
    mixed: float = (
        mimic[face, setting, bets, all_in, FOLD_INDEX] * fold
        + mimic[face, setting, bets, all_in, CALL_INDEX] * call
        + mimic[face, setting, bets, all_in, BET_INDEX] * bet
    )
    return mixed
