"""How much of a hand's result was luck.

Mimics of the two bots put a worth on any point of a hand. A round's luck is how far its cards and
the bots' random numbers moved that worth. It averages zero however poor the mimics are, so taking
it out biases nothing, and the better they are, the less noise is left. This is the chance term of
AIVAT (Burch and others, 2018), with a learnt baseline.

Cards are the numbers 0 to 31, as [card, seat] in dealing order. Worths are the first seat's, in
antes.
"""

from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.jit import kernel
from gamelab.monkeystud.analysis.odds import CARDS
from gamelab.monkeystud.arena.compare.betting import stakes_by_bets, value_round
from gamelab.monkeystud.arena.compare.mimic import (
    ANY_STRATUM,
)
from gamelab.monkeystud.arena.compare.ratings import ROUNDS, RatingTables, rate_deal, rating_tables
from gamelab.monkeystud.rules.hand_state import LAST_ROUND

MAX_BETS = 7
"""This many bets take the stake from one ante past the deepest stack."""
NOT_REACHED = -1
FUTURES = 80
"""How many ways of dealing the cards to come are averaged for a worth. Fewer would add noise,
though no bias."""


class Hands(NamedTuple):
    """Hands as they were played. The first axis of each array is the hand."""

    cards: Ints
    strata: Ints
    """[round, seat, facing a bet, bets so far]: the stratum of the dice for each decision that can
    come."""
    depths: Floats
    """The shorter stack, in antes."""
    bets: Ints
    """[round]: how many bets had been made as it began, or NOT_REACHED."""
    seeds: Ints
    """Seeds for dealing the cards to come. Mirrored hands share one, so that its noise cancels."""


def luck(hands: Hands, first: Floats, second: Floats) -> Floats:
    """The first seat's luck in each hand, given a mimic for each seat."""
    return _luck(rating_tables(), hands, first, second)


@kernel
def _luck(tables: RatingTables, hands: Hands, first: Floats, second: Floats) -> Floats:
    found = np.zeros(len(hands.cards))
    ratings = np.empty((ROUNDS, 2, 2), np.int64)
    unrolled = np.full_like(hands.strata[0, 0], ANY_STRATUM)
    worth = np.empty((ROUNDS + 1, MAX_BETS + 1))  # [as a round begins, bets so far]
    deck = np.empty(CARDS, np.int64)
    cards = deck[:8].reshape(4, 2)
    for hand in range(len(found)):
        np.random.seed(hands.seeds[hand])
        stakes, bets = stakes_by_bets(hands.depths[hand]), hands.bets[hand]
        for dealt in range(ROUNDS + 1):  # How many rounds' cards are known.
            this, following = dealt - 1, dealt
            if dealt and bets[this] == NOT_REACHED:
                break
            _stack_deck(deck, hands.cards[hand].ravel())
            rate_deal(tables, cards, 0, ratings)
            futures = FUTURES if dealt < ROUNDS else 1
            for _ in range(futures):
                for place in range(2 * dealt + 2 if dealt else 0, 8):
                    pick = place + int(np.random.random() * (CARDS - place))
                    deck[place], deck[pick] = deck[pick], deck[place]
                lead = rate_deal(tables, cards, dealt, ratings)
                for count in range(len(stakes)):
                    worth[ROUNDS, count] = lead * stakes[count]
                for round in range(LAST_ROUND, max(this, 0) - 1, -1):
                    strata = hands.strata[hand, round] if round == this else unrolled
                    value_round(first, second, ratings, strata, stakes, worth, round)
                # The worth just after this round's deal, and just before the next one's.
                if dealt:
                    found[hand] += worth[this, bets[this]] / futures
                if following < ROUNDS and bets[following] != NOT_REACHED:
                    found[hand] -= worth[following, bets[following]] / futures
    return found


@kernel
def _stack_deck(deck: Ints, cards: Ints) -> None:
    """Put these cards on top of the deck, and all the others below."""
    deck[: len(cards)] = cards
    taken, place = 0, len(cards)
    for card in cards:
        taken |= 1 << card
    for card in range(CARDS):
        if not taken >> card & 1:
            deck[place] = card
            place += 1
