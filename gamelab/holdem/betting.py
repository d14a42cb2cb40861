"""The chips of one hand at one moment. The table, the review and the commands all count in it."""

import copy
from collections.abc import Sequence
from typing import Generic, Self, TypeVar

from gamelab.holdem.pots import Pot, pots_of

Chips = TypeVar("Chips", int, float)
"""A history counts whole hundredths, so that its sums are exact. Typed amounts are floats."""

_EARLY = ("UTG", "UTG+1", "UTG+2", "MP")
_LATE = ("LJ", "HJ", "CO", "BTN")
BLINDS = ("SB", "BB")
POSITIONS = (*_EARLY, *_LATE, *BLINDS)
"""In the order of acting before the flop."""


def positions_of(players: int) -> tuple[str, ...]:
    """The positions at a table of 2 to 10, in the order of acting before the flop."""
    others = players - len(BLINDS)
    late = min(others, 3 if others <= 4 else 4)
    return (*_EARLY[: others - late], *_LATE[len(_LATE) - late :], *BLINDS)


class Betting(Generic[Chips]):
    """It counts what it is told, and infers no bet. Every list has an entry for each player."""

    def __init__(
        self,
        stacks: Sequence[Chips],
        positions: Sequence[str] = (),
        blinds: tuple[Chips, Chips] = (0, 0),
        ante: Chips = 0,
    ) -> None:
        self.stacks: tuple[Chips, ...] = tuple(stacks)
        """The chips before the hand. An infinite stack covers every bet."""
        self.positions = tuple(positions) or ("",) * len(stacks)
        self.blinds: tuple[Chips, Chips] = blinds
        self.ante: Chips = ante
        self.behind: list[Chips] = list(stacks)
        """The chips that are left to bet."""
        self.bets: list[Chips] = [0] * len(stacks)
        """The bets on this street."""
        self.paid: list[Chips] = [0] * len(stacks)
        """What each has put in toward a share of the pot, on all streets."""
        self.dead: Chips = 0
        """The chips in the pot that buy no one a share, and that everyone plays for."""
        self.folded: set[int] = set()
        self.all_in: set[int] = set()

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.behind, twin.bets, twin.paid = list(self.behind), list(self.bets), list(self.paid)
        twin.folded, twin.all_in = set(self.folded), set(self.all_in)
        return twin

    def post_blinds(self) -> None:
        """Take everyone's ante, then the blinds by position. A short stack posts what it has."""
        blinds = dict(zip(BLINDS, self.blinds, strict=True))
        for player, position in enumerate(self.positions):
            self.pay_ante(player, min(self.ante, self.behind[player]))
            self.bet(player, min(blinds.get(position, 0), self.behind[player]))

    def bet(self, player: int, chips: Chips) -> None:
        """Add to a player's bet: a blind, a call or a raise. Negative chips are returned."""
        self.bets[player] += chips
        self.paid[player] += chips
        self._take(player, chips)

    def pay_ante(self, player: int, chips: Chips) -> None:
        """Put in chips that buy a share of the pot, but are no part of this street's bet."""
        self.paid[player] += chips
        self._take(player, chips)

    def pay_dead(self, player: int, chips: Chips) -> None:
        """Put in chips that buy nothing, such as a missed small blind."""
        self.dead += chips
        self._take(player, chips)

    def fold(self, player: int) -> None:
        self.folded.add(player)

    def call(self, player: int) -> None:
        self.bet(player, self.to_call(player))

    def next_street(self) -> None:
        self.bets = [0] * len(self.bets)

    @property
    def left(self) -> list[int]:
        """The players who have not folded."""
        return [player for player in range(len(self.stacks)) if player not in self.folded]

    @property
    def pot(self) -> Chips:
        """Everything in the middle, this street's bets included."""
        return self.dead + sum(self.paid)

    def to_call(self, player: int) -> Chips:
        """What a call costs: a short stack calls for less than the bet."""
        return min(max(self.bets) - self.bets[player], self.behind[player])

    def can_act(self, player: int) -> bool:
        return player not in self.folded and player not in self.all_in

    def waiting(self, player: int) -> list[int]:
        """The other players who have yet to match the bet."""
        others = (each for each in self.left if each != player and self.can_act(each))
        return [each for each in others if round(self.to_call(each), 9)]

    def pots(self) -> list[Pot]:
        """The pots if the betting ended now. Their players are places in `left`."""
        folded = [self.paid[player] for player in sorted(self.folded)]
        return pots_of([self.paid[player] for player in self.left], folded, self.dead)

    def _take(self, player: int, chips: Chips) -> None:
        self.behind[player] -= chips
        if self.behind[player] > 1e-9:  # Sums of typed cents can be off in their last bit.
            self.all_in.discard(player)
        else:
            self.all_in.add(player)
