"""What a player won against what they could expect, in each unit that can be added up."""

from collections.abc import Iterable
from itertools import accumulate
from operator import sub, truediv
from typing import NamedTuple

from gamelab.holdem.history.hands import HandHistory, Kind, write_money
from gamelab.holdem.history.listing import OwnHand

BIG_BLINDS = "big blinds"


class Winnings(NamedTuple):
    """One player's hands in one unit, the earliest first."""

    unit: str
    """A hand's unit, or `BIG_BLINDS`."""
    hands: list[OwnHand]
    actual: list[float]
    """The running total in whole units, from 0 before the first hand."""
    adjusted: list[float]
    all_ins: int
    """How many hands had luck to take out."""

    def totals(self) -> list[str]:
        """What was won, what was expected, and the luck between them."""
        won, expected = self.actual[-1], self.adjusted[-1]
        amounts = won, expected, won - expected
        if self.unit == BIG_BLINDS:
            return [f"{amount:+z,.1f} bb".replace("-", "−") for amount in amounts]
        return [write_money(100 * amount, self.unit, signed=True) for amount in amounts]


def by_kind(hands: Iterable[OwnHand]) -> dict[Kind, list[OwnHand]]:
    """Cash, tournament and play-money hands apart, with the commonest kind first."""
    kinds: dict[Kind, list[OwnHand]] = {}
    for own in hands:
        kinds.setdefault(own.hand.kind, []).append(own)
    return dict(sorted(kinds.items(), key=lambda each: -len(each[1])))


def winnings_of(hands: Iterable[OwnHand]) -> dict[str, Winnings]:
    """The winnings in each currency and each tournament, and for each kind in big blinds.

    The first is the one to show: it is of the commonest kind, and has all of that kind's hands.
    """
    titled: dict[str, Winnings] = {}
    for kind, own_hands in by_kind(hands).items():
        pools: dict[str, list[OwnHand]] = {}
        for own in own_hands:
            pools.setdefault(_pool(own.hand), []).append(own)
        in_chips = {title: _winnings(each[0].hand.unit, each) for title, each in pools.items()}
        sized = [own for own in own_hands if own.hand.big_blind]
        title = f"{kind.words}, in {BIG_BLINDS}"
        in_blinds = {title: _winnings(BIG_BLINDS, sized)} if sized else {}
        titled |= in_chips | in_blinds if len(pools) == 1 else in_blinds | in_chips
    return titled


def _pool(hand: HandHistory) -> str:
    """A title that two hands share only if their chips are worth the same."""
    if hand.kind == Kind.TOURNAMENT:
        return f"{hand.site} tournament {hand.tournament}"
    return f"Cash, in {hand.unit}" if hand.kind == Kind.CASH else hand.unit


def _winnings(unit: str, hands: list[OwnHand]) -> Winnings:
    sizes = [each.hand.big_blind if unit == BIG_BLINDS else 100 for each in hands]
    nets, lucks = [each.net for each in hands], [each.luck for each in hands]
    actual, adjusted = (
        list(accumulate(map(truediv, amounts, sizes), initial=0.0))
        for amounts in (nets, map(sub, nets, lucks))
    )
    return Winnings(unit, hands, actual, adjusted, sum(map(bool, lucks)))
