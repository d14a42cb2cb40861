"""A game: hands with a rising ante, until one player has every chip."""

import random
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, Self

from gamelab.errors import BadInput
from gamelab.monkeystud.rules.hand import CARDS_EACH, MAX_SEATS, Hand
from gamelab.monkeystud.rules.ranking import DECK

STARTING_CHIPS = 1000


class Deal(NamedTuple):
    """All that chance decides before a hand: the arguments of `Hand`."""

    seats: list[tuple[str, int]]
    ante: int
    deck: list[int]


class Game:
    """The stacks between hands. Take a `deal`, play it as a `Hand`, and `settle` it."""

    def __init__(self, chips: Mapping[str, int], rng: random.Random, hands: int = 0) -> None:
        check_table_size(len(chips))
        self.chips = dict(chips)
        self.rng = rng
        self.hands = hands
        """How many have been played. The next one's ante is one more."""

    @classmethod
    def new(cls, players: Iterable[str], rng: random.Random) -> Self:
        return cls(dict.fromkeys(players, STARTING_CHIPS), rng)

    @property
    def winner(self) -> str | None:
        left = [player for player, chips in self.chips.items() if chips]
        return left[0] if len(left) == 1 else None

    def deal(self) -> Deal:
        seats = [seat for seat in self.chips.items() if seat[1]]
        self.rng.shuffle(seats)
        deck, draw = list(DECK), self.rng.random  # Faster than `sample`.
        cards = [deck.pop(int(draw() * len(deck))) for _ in range(CARDS_EACH * len(seats))]
        return Deal(seats, self.hands + 1, cards)

    def settle(self, hand: Hand) -> None:
        self.chips.update(hand.chips)
        self.hands += 1


def play_out(hand: Hand, decide: Callable[[str, list[int], str], object]) -> None:
    """Play a hand among bots. `decide` gets what a bot's `play` does, for the player to act."""
    while (player := hand.to_act) is not None:
        hand.act(decide(player, hand.cards(player), hand.history))


def check_table_size(players: int) -> None:
    if not 2 <= players <= MAX_SEATS:
        raise BadInput(f"A game needs 2 to {MAX_SEATS} players, not {players}.")
