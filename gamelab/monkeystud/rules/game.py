"""A game: hands with a rising ante, until one player has every chip."""

import random
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, Self

from gamelab.errors import BadInput
from gamelab.monkeystud.rules.hand import CARDS_EACH, MAX_SEATS, Hand
from gamelab.monkeystud.rules.ranking import DECK

STARTING_CHIPS = 1000

QUICK_ANTES = (
    2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80,
    100, 125, 150, 200, 250, 300, 400, 500, 600, 800, 1000,
)  # fmt: skip
"""A quick game's antes, hand by hand. They double about every third hand, and stay at the last."""


class Deal(NamedTuple):
    """All that chance decides before a hand: the arguments of `Hand`."""

    seats: list[tuple[str, int]]
    ante: int
    deck: list[int]


class Game:
    """The stacks between hands. Take a `deal`, play it as a `Hand`, and `settle` it."""

    def __init__(
        self, chips: Mapping[str, int], rng: random.Random, hands: int = 0, quick: bool = False
    ) -> None:
        check_table_size(len(chips))
        self.chips = dict(chips)
        self.rng = rng
        self.hands = hands
        """How many hands have been played."""
        self.quick = quick

    @classmethod
    def new(cls, players: Iterable[str], rng: random.Random, quick: bool = False) -> Self:
        return cls(dict.fromkeys(players, STARTING_CHIPS), rng, quick=quick)

    @property
    def winner(self) -> str | None:
        left = [player for player, chips in self.chips.items() if chips]
        return left[0] if len(left) == 1 else None

    @property
    def next_ante(self) -> int:
        """The next hand's ante by the schedule. The hand cuts it to the shortest stack."""
        return QUICK_ANTES[min(self.hands, len(QUICK_ANTES) - 1)] if self.quick else self.hands + 1

    def deal(self) -> Deal:
        seats = [seat for seat in self.chips.items() if seat[1]]
        self.rng.shuffle(seats)
        deck, draw = list(DECK), self.rng.random  # Faster than `sample`.
        cards = [deck.pop(int(draw() * len(deck))) for _ in range(CARDS_EACH * len(seats))]
        return Deal(seats, self.next_ante, cards)

    def settle(self, hand: Hand) -> None:
        self.chips.update(hand.chips)
        self.hands += 1


def play_out(hand: Hand, decide: Callable[[str, list[int], str], str]) -> None:
    """Play a hand among bots. `decide` gets what a bot's `play` does, for the player to act."""
    while (player := hand.to_act) is not None:
        hand.act(decide(player, hand.cards(player), hand.history))


def check_table_size(players: int) -> None:
    if not 2 <= players <= MAX_SEATS:
        raise BadInput(f"A game needs 2 to {MAX_SEATS} players, not {players}.")
