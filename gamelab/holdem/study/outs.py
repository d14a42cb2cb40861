"""The next cards that help a known hand, or hurt it."""

from math import comb
from typing import NamedTuple

from gamelab import cards
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranking.classes import Category, best_strength, strength
from gamelab.holdem.spot import Spot


class Outs(NamedTuple):
    cards: list[int]
    meaning: str
    """What they do, to follow "9 outs" or "3 cards"."""
    wanted: bool = True
    """False for the cards that cost a leader the lead."""


def chance_to_see(count: int, unseen: int, to_come: int) -> float:
    """The chance that at least one of `count` cards is among the next `to_come`."""
    return 1 - comb(unseen - count, to_come) / comb(unseen, to_come)


def outs(spot: Spot, player: int) -> Outs | None:
    """For a known hand on the flop or the turn.

    Against known hands, an out lifts it into the lead or a share of it. Against ranges no one knows
    who leads, so an out is a card that raises its rank, other than by just pairing the board.
    """
    if player not in spot.known or len(spot.board) not in (3, 4):
        return None
    if len(spot.known) < len(spot.seats):
        hand = combos.cards_of(spot.known[player])
        improving = [card for card in spot.deck if _improves(hand, spot.board, card)]
        return Outs(improving, "to a better hand")
    now = _share_of_lead(spot, player, spot.board)
    after = {card: _share_of_lead(spot, player, (*spot.board, card)) for card in spot.deck}
    if now == 1:
        return Outs([card for card in after if after[card] < 1], "would end the lead", False)
    meaning = "to a larger share of the pot" if now else "to take or share the lead"
    return Outs([card for card in after if after[card] > now], meaning)


def _share_of_lead(spot: Spot, player: int, board: tuple[int, ...]) -> float:
    strengths = [best_strength(board + combos.cards_of(combo)) for combo in spot.known.values()]
    best = max(strengths)
    return (strengths[player] == best) / strengths.count(best)


def _improves(hand: tuple[int, int], board: tuple[int, ...], card: int) -> bool:
    before, after = best_strength(hand + board), best_strength((*hand, *board, card))
    shared = strength((*board, card))
    if after.category <= max(before.category, shared.category):
        return False
    return after.category >= Category.STRAIGHT or cards.rank_of(card) in map(cards.rank_of, hand)
