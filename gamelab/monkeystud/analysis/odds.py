"""Equity: the share of the pot that a hand wins, on average, if nobody folds.

Cards are the numbers 0 to 31 of `spot`. A range is a weight for each possible hole card.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, permutations
from math import comb
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.errors import BadInput
from gamelab.jit import kernel
from gamelab.monkeystud.analysis.spot import Spot
from gamelab.monkeystud.rules.hand import CARDS_EACH
from gamelab.monkeystud.rules.ranking import DECK, value

CARDS = len(DECK)
GRADES = 176
"""How many different values a hand can have."""

TO_COME = -1
"""Stands for an up card that has not been dealt."""
MOST_WAYS, FACE_UP_TRIALS = 200_000, 40_000
"""With the cards face up, every way for the rest to fall is counted up to the first number, which
covers any hand between two. Beyond it, the second number of deals is sampled."""


class Deals(NamedTuple):
    """Ways that the hand could end, as [player still in, deal]."""

    holes: Ints
    grades: Ints


@cache
def grades() -> Ints:
    """A table, indexed by any four different cards, of their hand's grade: 0 for the worst hand."""
    triples = np.array(list(combinations(range(CARDS), 3)))
    values = [value(*three) for three in combinations(DECK, 3)]
    order = np.unique(values, return_inverse=True)[1]
    three = np.zeros((CARDS,) * 3, np.uint8)
    for columns in permutations(triples.T):
        three[columns] = order
    four = np.zeros((CARDS,) * 4, np.uint8)
    for left_out in range(4):
        np.maximum(four, np.expand_dims(three, left_out), out=four)
    return four


def unseen(ups: Iterable[Iterable[int]], *holes: int) -> Floats:
    """A range that has every card but these up cards and hole cards."""
    weights = np.ones(CARDS)
    for cards in (holes, *ups):
        for card in cards:
            weights[card] = 0
    return weights


def equity(spot: Spot, trials: int, seed: int, ranges: Floats | None = None) -> float:
    """This seat's equity against any hole cards, or against a range for each seat.

    Exact between two players, and otherwise the mean of `trials` deals.
    """
    turn, left = spot.turn, unseen(spot.ups, spot.hole)
    if len(turn.live) == 2:
        holes = left if ranges is None else ranges[turn.rivals[0]] * left
        return float(shares(spot) @ holes / holes.sum())
    if ranges is None:
        ranges = np.array([left] * len(spot.players))
    return float(_mean_shares(deal_out(spot, ranges, trials, seed).grades)[turn.position])


def face_up_equities(hands: Sequence[Sequence[int]], seen: Iterable[int]) -> list[float]:
    """Each hand's equity once all hole cards are known. `seen` includes folded players' cards."""
    deck, to_come = unseen([seen]).nonzero()[0], CARDS_EACH - len(hands[0])
    draws = zip(hands, _draws(deck, len(hands), to_come), strict=True)
    return list(_mean_shares(np.array([grades()[(*hand, *drawn.T)] for hand, drawn in draws])))


def shares(spot: Spot) -> Floats:
    """This seat's exact equity against each hole card of its one rival."""
    mine, theirs = spot.ups[spot.turn.seat], spot.ups[spot.turn.rivals[0]]
    deck = unseen(spot.ups, spot.hole).nonzero()[0]
    return _shares(grades(), spot.hole, _padded([mine, theirs]), deck)


def all_shares(mine: Sequence[int], theirs: Sequence[int]) -> Floats:
    """The exact equity of the first of two players with these up cards, by [own hole card,
    rival's hole card]. It is 0 for a pair that cannot be dealt."""
    found, ups = np.zeros((CARDS, CARDS)), _padded([mine, theirs])
    deck = unseen([mine, theirs]).nonzero()[0]
    for hole in deck.tolist():
        found[hole] = _shares(grades(), hole, ups, deck[deck != hole])
    return found


def deal_out(spot: Spot, ranges: Floats, trials: int, seed: int) -> Deals:
    """Draw the rivals' hole cards from their ranges, and deal the cards to come.

    Each way of giving them different cards is as likely as the product of its weights.
    """
    turn, deck = spot.turn, unseen(spot.ups, spot.hole).nonzero()[0]
    ups, theirs = _padded([spot.ups[seat] for seat in turn.live]), ranges[turn.rivals]
    ways = _ways(theirs, deck)
    if not ways[0, -1] > 0:
        raise BadInput("These ranges leave no way to give each rival a different hole card.")
    me = turn.position
    return Deals(*_deal_out(grades(), me, spot.hole, ups, deck, theirs, ways, trials, seed))


def strengths(ups: Sequence[Sequence[int]], left: Floats) -> Floats:
    """How good each [player, hole card] looks to its owner against the other up cards.

    It is their equity, scaled so that a fair share of the pot is a half at a table of any size.
    Quick, and a little rough: it lets two players draw the same card.
    """
    return _strengths(grades(), _padded(ups), left.nonzero()[0])


def rate_boards(boards: Ints) -> tuple[Floats, Floats]:
    """For many [board, player, up card], the same rough equity by [board, player, hole card], and
    its root mean square over the cards to come. That is -1 for a card in sight."""
    padded = np.full((*boards.shape[:2], 3), TO_COME, np.int64)
    padded[:, :, : boards.shape[2]] = boards
    return _rate_boards(grades(), padded)


def _mean_shares(final: Ints) -> Floats:
    """Each player's mean share of the pot, from their grades by [player, deal]."""
    winners = final == final.max(axis=0)
    return np.asarray((winners / winners.sum(axis=0)).mean(axis=1))


def _draws(deck: Ints, players: int, each: int) -> Ints:
    """The cards to come, as [player, deal, card]."""
    if comb(len(deck), each) ** players > MOST_WAYS:
        shuffled = np.random.default_rng(0).permuted(np.tile(deck, (FACE_UP_TRIALS, 1)), axis=1)
        return shuffled[:, : players * each].reshape(-1, players, each).swapaxes(0, 1)
    options = np.array(list(combinations(deck, each)))
    deals = options[np.indices([len(options)] * players).reshape(players, -1)]
    dealt = np.sort(np.hstack(list(deals)), axis=1)
    possible: Ints = deals[:, (dealt[:, 1:] != dealt[:, :-1]).all(axis=1)]
    return possible


def _padded(ups: Sequence[Sequence[int]]) -> Ints:
    return np.array([[*cards, TO_COME, TO_COME][:3] for cards in ups], np.int64)


@kernel
def _shares(table: Ints, my_hole: int, ups: Ints, deck: Ints) -> Floats:
    """Count my wins less my losses over all draws, then take out the draws that they block."""
    mine, theirs, size = table[my_hole, ups[0, 0]], table[ups[1, 0]], len(deck)
    found = np.zeros(CARDS)
    if ups[0, 2] != TO_COME:
        for hole in deck:
            lead = _lead(mine[ups[0, 1], ups[0, 2]], theirs[ups[1, 1], ups[1, 2], hole])
            found[hole] = (1 + lead) / 2
        return found

    # My lead over each grade, summed over the draws that include each card, and over all.
    two_to_come = ups[0, 1] == TO_COME
    leads, every = np.zeros((CARDS + 1, GRADES), np.int32), CARDS
    for card in deck:
        for other in deck if two_to_come else ups[0, 1:2]:
            if other != card:
                leads[card, mine[card, other]] += 1
                leads[every, mine[card, other]] += other < card or not two_to_come
    for row in leads:
        balance = row.sum()
        for grade in range(GRADES):
            row[grade], balance = balance - row[grade], balance - 2 * row[grade]

    for hole in deck:
        total = 0
        for card in deck:
            for other in deck if two_to_come else ups[1, 1:2]:
                if hole in (card, other) or (two_to_come and other >= card):
                    continue
                grade = theirs[hole, card, other]
                total += leads[every, grade] - leads[hole, grade] - leads[card, grade]
                if two_to_come:  # A draw of two blocked cards has been taken out twice.
                    total += _lead(mine[hole, card], grade) + _lead(mine[hole, other], grade)
                    total += _lead(mine[card, other], grade) - leads[other, grade]
        ways = (size - 1) * (size - 2) * ((size - 3) * (size - 4) / 4 if two_to_come else 1)
        found[hole] = (1 + total / ways) / 2
    return found


@kernel
def _lead(grade: int, other: int) -> int:
    return int(grade > other) - int(grade < other)


@kernel
def _strengths(table: Ints, ups: Ints, deck: Ints) -> Floats:
    equity, root_mean_square = np.zeros((len(ups), CARDS)), np.zeros((len(ups), CARDS))
    _rate_holes(table, ups, deck, equity, root_mean_square)
    fair = 1 / len(ups)
    for player in range(len(ups)):
        for hole in deck:
            lead = equity[player, hole] - fair
            equity[player, hole] = (1 + lead / (fair if lead < 0 else 1 - fair)) / 2
    return equity


@kernel
def _rate_boards(table: Ints, boards: Ints) -> tuple[Floats, Floats]:
    count, players, _ = boards.shape
    equity = np.zeros((count, players, CARDS))
    root_mean_square = np.full((count, players, CARDS), -1.0)
    for board in range(count):
        is_free = np.ones(CARDS, np.bool_)
        for card in boards[board].flat:
            if card != TO_COME:
                is_free[card] = False
        deck = is_free.nonzero()[0]
        _rate_holes(table, boards[board], deck, equity[board], root_mean_square[board])
    return equity, root_mean_square


@kernel
def _rate_holes(
    table: Ints, ups: Ints, deck: Ints, equity: Floats, root_mean_square: Floats
) -> None:
    """For each [player, hole card], average over the cards to come its chance of beating all the
    others, who each draw from the whole deck."""
    players, two_to_come = len(ups), ups[0, 1] == TO_COME
    finals = np.empty((players, len(deck), len(deck) ** 2), np.uint8)
    beats = np.zeros((players, GRADES))
    draws = 0
    for player in range(players):
        up = ups[player]
        for place, hole in enumerate(deck):
            draws = 0
            for card in deck if up[2] == TO_COME else up[2:]:
                for other in deck if two_to_come else up[1:2]:
                    if hole != card and hole != other and (other < card or not two_to_come):
                        finals[player, place, draws] = grade = table[up[0], hole, card, other]
                        beats[player, grade] += 1
                        draws += 1
        below = 0.0
        for grade in range(GRADES):
            chance = beats[player, grade] / (draws * len(deck))
            beats[player, grade] = below + chance / 2
            below += chance

    wins = np.empty(GRADES)
    for player in range(players):
        for grade in range(GRADES):
            wins[grade] = 1.0
            for rival in range(players):
                wins[grade] *= beats[rival, grade] if rival != player else 1.0
        for place, hole in enumerate(deck):
            total = squares = 0.0
            for draw in range(draws):
                chance = wins[finals[player, place, draw]]
                total, squares = total + chance, squares + chance**2
            equity[player, hole] = total / draws
            root_mean_square[player, hole] = np.sqrt(squares / draws)


@kernel
def _ways(ranges: Floats, deck: Ints) -> Floats:
    """[place, set of players]: the total weight of the ways to give each a card of deck[place:].

    A set has a bit for each player. A way's weight is the product of their ranges.
    """
    ways = np.zeros((len(deck) + 1, 1 << len(ranges)))
    ways[len(deck), 0] = 1
    for place in range(len(deck) - 1, -1, -1):
        for players in range(ways.shape[1]):
            total = ways[place + 1, players]
            for player in range(len(ranges)):
                if players >> player & 1:
                    total += ranges[player, deck[place]] * ways[place + 1, players ^ 1 << player]
            ways[place, players] = total
    return ways


@kernel
def _draw_holes(ranges: Floats, deck: Ints, ways: Floats, places: Ints) -> None:
    """Draw every player's place in the deck together, so that no two hold the same card."""
    waiting, place = ways.shape[1] - 1, 0
    while waiting:
        roll = np.random.random() * ways[place, waiting]
        while roll < ways[place + 1, waiting]:  # Nobody holds this card.
            place += 1
        roll -= ways[place + 1, waiting]
        holder = 0
        for player in range(len(ranges)):
            if waiting >> player & 1:
                weight = ranges[player, deck[place]] * ways[place + 1, waiting ^ 1 << player]
                if weight > 0 and roll >= 0:
                    holder = player
                roll -= weight
        places[holder] = place
        waiting, place = waiting ^ 1 << holder, place + 1


@kernel
def _deal_out(
    table: Ints,
    me: int,
    my_hole: int,
    ups: Ints,
    deck: Ints,
    ranges: Floats,
    ways: Floats,
    trials: int,
    seed: int,
) -> tuple[Ints, Ints]:
    np.random.seed(seed)
    players = len(ups)
    holes, final = np.empty((players, trials), np.uint8), np.empty((players, trials), np.uint8)
    cards, places = np.empty(3, np.int64), np.empty(players - 1, np.int64)
    dealt_in = np.full(len(deck), -1)  # The last trial that used each card.
    for trial in range(trials):
        _draw_holes(ranges, deck, ways, places)
        holes[me, trial] = my_hole
        for rival in range(players - 1):
            place = int(places[rival])
            holes[rival + (rival >= me), trial], dealt_in[place] = deck[place], trial
        for player in range(players):
            for up in range(3):
                cards[up] = ups[player, up]
                while cards[up] == TO_COME:
                    place = int(np.random.random() * len(deck))
                    if dealt_in[place] != trial:
                        cards[up], dealt_in[place] = deck[place], trial
            final[player, trial] = table[holes[player, trial], cards[0], cards[1], cards[2]]
    return holes, final
