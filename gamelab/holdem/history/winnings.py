"""Many hands together: whose they are, and what they won against what they could expect."""

from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import accumulate
from operator import sub, truediv
from typing import TYPE_CHECKING, NamedTuple

from gamelab.holdem.history.hands import HandHistory, write_money

if TYPE_CHECKING:  # It needs numba, which the window loads in a job.
    from gamelab.holdem.history.luck import AdjustedHand

BIG_BLINDS = "Big blinds"
MOST_NAMES = 30


class OwnHand(NamedTuple):
    """A hand as one of its players saw it."""

    adjusted: "AdjustedHand"
    player: int
    watched: bool = False
    """It is no hand of the user's, and the player was picked only for a point of view."""

    @property
    def hand(self) -> HandHistory:
        return self.adjusted.hand

    @property
    def net(self) -> int:
        own = self.hand.players[self.player]
        return own.won - own.paid

    @property
    def luck(self) -> float:
        """How much more was won than the all-in was worth."""
        return round(self.hand.players[self.player].won - self.adjusted.expected[self.player], 6)


class Winnings(NamedTuple):
    """One player's hands in one unit, the earliest first."""

    unit: str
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


class HandCollection:
    """Hands from any number of files. One that comes twice counts once."""

    def __init__(self) -> None:
        self._hands: dict[Hashable, AdjustedHand] = {}
        self._played: Counter[str] = Counter()
        self._heroes: Counter[str] = Counter()
        self.repeats = 0

    def __len__(self) -> int:
        return len(self._hands)

    def add(self, hands: Iterable["AdjustedHand"]) -> None:
        for adjusted in hands:
            hand = adjusted.hand
            if hand.key in self._hands:
                self.repeats += 1
                continue
            self._hands[hand.key] = adjusted
            self._played.update([player.name for player in hand.players])
            if hand.hero is not None:
                self._heroes[hand.players[hand.hero].name] += 1

    def heroes(self) -> list[str]:
        """The names of the players whose histories these are."""
        return [name for name, _ in self._heroes.most_common()]

    def names(self, most: int) -> list[str]:
        """The heroes, and then those who played the most hands."""
        regulars = (name for name, _ in self._played.most_common(most))
        return list(dict.fromkeys([*self.heroes(), *regulars]))[:most]

    def seen_by(self, name: str) -> list[OwnHand]:
        """Every hand, the earliest first: from this player's seat, the hero's, or the winner's."""
        hands = sorted(self._hands.values(), key=lambda adjusted: adjusted.hand.time)
        return [_seen_by(name, adjusted) for adjusted in hands]


class Listing(NamedTuple):
    """All that the review lists and plots, from one player's point of view."""

    name: str
    names: list[str]
    """The players whose point of view is worth offering."""
    hands: list[OwnHand]
    winnings: dict[str, Winnings]
    repeats: int
    new: int
    """How many hands have just come."""
    first_new: Hashable


def listing_of(hands: list["AdjustedHand"], new: list["AdjustedHand"], name: str = "") -> Listing:
    """List hands from one player's point of view: `name`'s, or else that of whoever played the
    `new` ones."""
    everything, latest = HandCollection(), HandCollection()
    everything.add(hands)
    latest.add(new)
    name = name or latest.names(1)[0]
    names = list(dict.fromkeys([*everything.names(MOST_NAMES), name]))
    seen = everything.seen_by(name)
    first = min(new, key=lambda each: each.hand.time).hand.key if new else None
    return Listing(
        name, names, seen, winnings_of(name, seen), everything.repeats, len(latest), first
    )


def winnings_of(name: str, hands: Iterable[OwnHand]) -> dict[str, Winnings]:
    """A player's hands by what they were played for, the commonest first; last, all in blinds."""
    own = [each for each in hands if each.hand.players[each.player].name == name]
    units = Counter(each.hand.unit for each in own).most_common()
    by_unit = {unit: [each for each in own if each.hand.unit == unit] for unit, _ in units}
    by_unit[BIG_BLINDS] = [each for each in own if each.hand.big_blind]
    return {unit: _winnings(unit, listed) for unit, listed in by_unit.items() if listed}


def _winnings(unit: str, hands: list[OwnHand]) -> Winnings:
    sizes = [each.hand.big_blind if unit == BIG_BLINDS else 100 for each in hands]
    nets, lucks = [each.net for each in hands], [each.luck for each in hands]
    actual, adjusted = (
        list(accumulate(map(truediv, amounts, sizes), initial=0.0))
        for amounts in (nets, map(sub, nets, lucks))
    )
    return Winnings(unit, hands, actual, adjusted, sum(map(bool, lucks)))


def _seen_by(name: str, adjusted: "AdjustedHand") -> OwnHand:
    hand = adjusted.hand
    for number, player in enumerate(hand.players):
        if player.name == name:
            return OwnHand(adjusted, number)
    if hand.hero is not None:
        return OwnHand(adjusted, hand.hero)
    won = [player.won for player in hand.players]
    return OwnHand(adjusted, won.index(max(won)), watched=True)
