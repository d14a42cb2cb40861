"""Many hands together: whose they are, and which of them someone asks about."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from gamelab.holdem.history.hands import AdjustedHand, HandHistory, Kind

MOST_NAMES = 30
EVERY_HERO = "All your names"
"""It stands for whoever each history belongs to, since people have a name on each site."""


class OwnHand(NamedTuple):
    """A hand as one of its players saw it."""

    adjusted: AdjustedHand
    player: int
    watched: bool = False
    """It is no hand of the user's, and the player was picked only for a point of view."""

    @property
    def hand(self) -> HandHistory:
        return self.adjusted.hand

    @property
    def position(self) -> str:
        return self.hand.players[self.player].position

    @property
    def net(self) -> int:
        own = self.hand.players[self.player]
        return own.won - own.paid

    @property
    def luck(self) -> float:
        """How much more was won than the all-in was worth."""
        return round(self.hand.players[self.player].won - self.adjusted.expected[self.player], 6)


class Filter(NamedTuple):
    """Which hands count. A blank field lets all through."""

    game: str = ""
    stakes: str = ""
    """As `stakes_of` writes them."""
    position: str = ""
    since: str = ""
    until: str = ""
    """The first and the last day, in the form 2024-01-31. A hand with no time is on neither."""

    def passes(self, own: OwnHand) -> bool:
        hand = own.hand
        day = hand.time[:10]
        return (
            self.game in ("", hand.game.name)
            and (not self.position or self.position == own.position)
            and (not self.stakes or self.stakes == stakes_of(hand))
            and day >= self.since
            and (not self.until or "" < day <= self.until)
        )


def stakes_of(hand: HandHistory) -> str:
    """A tournament's blinds rise, so tournaments are one choice of stakes."""
    if hand.kind == Kind.TOURNAMENT:
        return hand.kind.words
    return hand.stakes if hand.kind == Kind.CASH else f"{hand.stakes} play money"


def stakes_among(hands: Iterable[OwnHand]) -> dict[str, HandHistory]:
    """A hand for each of the stakes, from the lowest up."""
    levels = {(own.hand.unit, own.hand.big_blind, own.hand.small_blind): own.hand for own in hands}
    return {stakes_of(hand): hand for _, hand in sorted(levels.items())}


class HandCollection:
    """Hands from any number of files. One that comes twice counts once."""

    def __init__(self, hands: Iterable[AdjustedHand] = ()) -> None:
        self._hands: dict[Hashable, AdjustedHand] = {}
        self._played: Counter[str] = Counter()
        self._heroes: Counter[str] = Counter()
        self.repeats = 0
        self.add(hands)

    def __len__(self) -> int:
        return len(self._hands)

    def add(self, hands: Iterable[AdjustedHand]) -> None:
        for adjusted in hands:
            hand = adjusted.hand
            if (key := hand.key) in self._hands:
                self.repeats += 1
                continue
            self._hands[key] = adjusted
            if not hand.is_anonymous:
                self._played.update([player.name for player in hand.players])
            if hand.hero is not None:
                self._heroes[hand.players[hand.hero].name] += 1

    def heroes(self) -> list[str]:
        """The names of the players whose histories these are."""
        return [name for name, _ in self._heroes.most_common()]

    def names(self, most: int) -> list[str]:
        """The heroes, and then those who played the most hands."""
        regulars = (name for name, _ in self._played.most_common(most))
        return list(dict.fromkeys([*self.heroes(), *regulars]))[:most] or [EVERY_HERO]

    def seen_by(self, name: str) -> list[OwnHand]:
        """Every hand, the earliest first: from this player's seat, the hero's, or the winner's."""
        hands = sorted(self._hands.values(), key=lambda adjusted: adjusted.hand.time)
        return [_seen_by(name, adjusted) for adjusted in hands]


def played_by(name: str, hands: Iterable[OwnHand]) -> list[OwnHand]:
    """Those of `seen_by`'s hands that the player was dealt into."""
    if name == EVERY_HERO:
        return [own for own in hands if not own.watched]
    return [own for own in hands if own.hand.players[own.player].name == name]


class Listing(NamedTuple):
    """All that the review lists, from one player's point of view."""

    name: str
    names: list[str]
    """The players whose point of view is worth offering."""
    hands: list[OwnHand]
    played: list[OwnHand]
    """The hands that the player was dealt into."""
    repeats: int
    new: int
    """How many hands have just come."""
    first_new: Hashable


def listing_of(hands: list[AdjustedHand], new: list[AdjustedHand], name: str = "") -> Listing:
    """List hands as `name` saw them, or else as whoever played the `new` ones did."""
    everything = HandCollection(hands)
    latest = everything if len(new) == len(hands) else HandCollection(new)
    name = name or latest.names(1)[0]
    together = [EVERY_HERO] if len(everything.heroes()) > 1 else []
    names = list(dict.fromkeys([*together, *everything.names(MOST_NAMES), name]))
    seen = everything.seen_by(name)
    first = min(new, key=lambda each: each.hand.time).hand.key if new else None
    return Listing(name, names, seen, played_by(name, seen), everything.repeats, len(latest), first)


def _seen_by(name: str, adjusted: AdjustedHand) -> OwnHand:
    hand = adjusted.hand
    for number, player in enumerate(hand.players):
        if player.name == name:
            return OwnHand(adjusted, number)
    if hand.hero is not None:
        return OwnHand(adjusted, hand.hero)
    won = [player.won for player in hand.players]
    return OwnHand(adjusted, won.index(max(won)), watched=True)
