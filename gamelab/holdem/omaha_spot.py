"""An Omaha hand as the engine takes it, and the reader that takes either game."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from math import comb
from typing import Self

import numpy as np

from gamelab import cards
from gamelab.arrays import Ints
from gamelab.holdem.games import Game
from gamelab.holdem.ranges.patterns import Pattern, read_pattern
from gamelab.holdem.spot import Misplaced, Spot, check_players, read_places, read_spot

PILOT_DEALS = 50_000
LEAST_FITS = 10
"""Patterns that fit together fewer times than this in the pilot are too slow to sample."""


@dataclass(frozen=True, eq=False)
class OmahaSpot:
    """It answers to the same names as `Spot`, where the two games agree."""

    game: Game
    patterns: tuple[Pattern, ...]
    board: tuple[int, ...]
    dead: tuple[int, ...]
    seats: tuple[int, ...]
    bystanders: tuple[int, ...] = ()
    listed: Mapping[int, Ints] = field(default_factory=dict)
    """The hands of the players who hold only a part of their pattern."""

    @cached_property
    def hands(self) -> dict[int, tuple[int, ...]]:
        """The cards of each player whose whole hand is known."""
        held = enumerate(pattern.cards for pattern in self.patterns)
        return {player: own for player, own in held if len(own) == self.game.hand_size}

    @cached_property
    def deck(self) -> list[int]:
        """The cards that are not on the board, dead, or known to be in a hand."""
        gone = {*self.board, *self.dead, *chain(*(pattern.cards for pattern in self.patterns))}
        return [card for card in cards.DECK if card not in gone]

    @cached_property
    def blind(self) -> list[int]:
        return [player for player, pattern in enumerate(self.patterns) if pattern == Pattern()]

    @cached_property
    def ranged(self) -> dict[int, Ints]:
        """The hands of each player who cannot be dealt just any cards."""
        narrow = [
            at for at, each in enumerate(self.patterns) if at in self.listed or not each.is_open
        ]
        return {player: self.hands_of(player) for player in narrow}

    @cached_property
    def sizes(self) -> list[int]:
        """How many hands each player may hold."""
        return [
            len(self.ranged[player])
            if player in self.ranged
            else comb(len(self.deck), self.game.hand_size - len(pattern.cards))
            for player, pattern in enumerate(self.patterns)
        ]

    @cached_property
    def dealable_share(self) -> float:
        """Roughly how often a hand of each pattern can be dealt with the others. Raises if hardly
        ever."""
        if len(self.ranged) < 2:
            return 1.0
        random = np.random.default_rng(0)
        taken, clashes = np.zeros((2, PILOT_DEALS), np.int64)
        for player, hands in self.ranged.items():
            drawn = random.choice(hands, PILOT_DEALS)
            clashes |= taken & drawn
            taken |= drawn
            if np.count_nonzero(clashes == 0) < LEAST_FITS:
                complaint = (
                    "this pattern can rarely or never be dealt together with those before it."
                )
                raise Misplaced(self.seats[player], complaint)
        return float((clashes == 0).mean())

    @property
    def to_come(self) -> int:
        return 5 - len(self.board)

    @property
    def runouts(self) -> int:
        dealt = len(self.board) + len(self.dead) + self.game.hand_size * len(self.seats)
        return comb(52 - dealt, self.to_come)

    def hands_of(self, player: int) -> Ints:
        """The mask of each hand that a player may hold."""
        if player in self.hands:
            return np.array([cards.mask_of(self.hands[player])])
        pattern, gone = self.patterns[player], ~cards.mask_of(self.deck)
        if (listed := self.listed.get(player)) is not None:
            return np.asarray(listed[listed & gone & ~cards.mask_of(pattern.cards) == 0])
        return pattern.hands(self.game.hand_size, gone)

    def with_card(self, card: int) -> Self:
        return replace(self, board=(*self.board, card)).checked()

    def among(self, players: Collection[int]) -> Self:
        """The spot in which only these players can win, and the others' cards still count."""
        kept = sorted({*players, *self.ranged})
        shown = (each.cards for player, each in enumerate(self.patterns) if player not in kept)
        return replace(
            self,
            patterns=tuple(self.patterns[player] for player in kept),
            listed={kept.index(player): hands for player, hands in self.listed.items()},
            dead=sum(shown, self.dead),
            seats=tuple(self.seats[player] for player in kept),
            bystanders=tuple(place for place, player in enumerate(kept) if player not in players),
        )

    def checked(self) -> Self:
        for player, hands in self.ranged.items():
            if not len(hands):
                complaint = "no hand of this pattern is left, because of the cards that are known."
                raise Misplaced(self.seats[player], complaint)
        return self


AnySpot = Spot | OmahaSpot


def read_any_spot(
    game: Game, hands: Sequence[str], board: str = "", dead: str = "", folded: Collection[int] = ()
) -> AnySpot:
    """Read and check everything. A folded seat's known cards turn dead."""
    if not game.is_omaha:
        return read_spot(hands, board, dead, folded)
    check_players(len(hands), game)
    size = game.hand_size
    held, playing = read_places(
        hands, board, dead, folded, size, lambda text: read_pattern(text, size).cards
    )
    patterns = tuple(read_pattern(hands[seat], size) for seat in playing)
    return OmahaSpot(game, patterns, held["board"], held["dead"], playing).checked()
