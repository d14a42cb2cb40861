"""The next cards that help a known hand, or hurt it."""

from collections.abc import Mapping
from math import comb, hypot
from typing import NamedTuple

from gamelab import cards
from gamelab.holdem.hits.made_hands import five_played
from gamelab.holdem.hits.strength import lead
from gamelab.holdem.omaha_spot import AnySpot, OmahaSpot
from gamelab.holdem.ranking.classes import Category, strength
from gamelab.holdem.results import Odds
from gamelab.holdem.study import omaha_ranges
from gamelab.stats import Z95
from gamelab.words import counted


class Outs(NamedTuple):
    cards: list[int]
    meaning: str
    """What they do, to follow "9 outs" or "3 cards"."""
    wanted: bool = True
    """False for the cards that cost a leader the lead."""
    idle: tuple[int, ...] = ()
    """Cards that look like outs, but do not raise the equity."""

    @property
    def title(self) -> str:
        noun = "out" if self.wanted else "card"
        number = counted(len(self.cards), noun) if self.cards else f"No {noun}s"
        return f"{number} {self.meaning}"

    def detail(self, spot: AnySpot) -> str:
        count, unseen = len(self.cards), len(spot.deck)
        words = f"{count} of {unseen} unseen cards: {chance_to_see(count, unseen, 1):.1%} on the "
        words += "next card"
        if spot.to_come == 2:
            words += f", {chance_to_see(count, unseen, 2):.1%} to see one by the river"
        if self.idle:
            words += f". {cards.names(self.idle, ' ')} would improve the hand, but not its equity"
        return f"{words}."


def chance_to_see(count: int, unseen: int, to_come: int) -> float:
    """The chance that at least one of `count` cards is among the next `to_come`."""
    return 1 - comb(unseen - count, to_come) / comb(unseen, to_come)


def outs(spot: AnySpot, player: int, now: Odds, after: Mapping[int, Odds]) -> Outs | None:
    """For a known hand on the flop or the turn, given its odds now and after each next card.

    An out leaves it ahead. Against known hands it takes or shares the lead. Against ranges it leads
    at least half the time, by a card that improves it or takes that lead. Either way an out must
    also raise the equity, by more than a sample's error.
    """
    if player not in spot.hands or len(spot.board) not in (3, 4):
        return None
    share = _lead(spot, player, None)
    shares = {card: _lead(spot, player, card) for card in sorted(after)}
    if len(spot.hands) < len(spot.seats):
        hand = spot.hands[player]
        likely = [
            card
            for card, then in shares.items()
            if then >= 0.5 and then > share and (share < 0.5 or _improves(hand, spot.board, card))
        ]
        meaning = "to a hand that is ahead" if share < 0.5 else "to a better hand that is ahead"
    elif share == 1:
        return Outs([card for card in shares if shares[card] < 1], "would end the lead", False)
    else:
        likely = [card for card in shares if shares[card] > share]
        meaning = "to a larger share of the pot" if share else "to take or share the lead"
    helping = [card for card in likely if _is_higher(after[card], now)]
    return Outs(helping, meaning, idle=tuple(card for card in likely if card not in helping))


def _lead(spot: AnySpot, player: int, card: int | None) -> float:
    """The share of the pot if the hand were shown down now, or after one more card."""
    rivals = [each for each in range(len(spot.seats)) if each != player]
    if isinstance(spot, OmahaSpot):
        return omaha_ranges.lead(spot, omaha_ranges.whole(spot), player, rivals, card)[0]
    board = spot.board if card is None else (*spot.board, card)
    return lead(spot.weights[player], spot.weights[rivals], board)


def _is_higher(odds: Odds, other: Odds) -> bool:
    return odds.equity - other.equity > max(1e-9, Z95 * hypot(odds.std_error, other.std_error))


def _improves(hand: tuple[int, ...], board: tuple[int, ...], card: int) -> bool:
    before, after = (strength(five_played(hand, shown)) for shown in (board, (*board, card)))
    shared = strength((*board, card))
    if after.category <= max(before.category, shared.category):
        return False
    return after.category >= Category.STRAIGHT or cards.rank_of(card) in map(cards.rank_of, hand)
