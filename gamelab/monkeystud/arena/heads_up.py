"""Single hands between two bots, outside any game: what `compare` and `leaks` are measured on."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from gamelab.errors import GameLabError
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.hosting.lineup import DEADLINE, Lineup, Notes
from gamelab.monkeystud.rules.game import STARTING_CHIPS, Deal
from gamelab.monkeystud.rules.hand import CARDS_EACH, Hand
from gamelab.monkeystud.rules.ranking import DECK
from gamelab.words import counted

Result = TypeVar("Result")

FEWEST_HANDS = 10
ANTES = (10, 50)
SHORT_STACKS = (300, STARTING_CHIPS)
"""The range of the shorter stack. It and the ante are drawn evenly, so stacks are 6 to 100 antes
deep, as when most games are decided."""
HANDS_A_GAME = 50
"""The limits on a bot's faults are for each game. Here they start anew this often."""


class Setup(NamedTuple):
    entrants: Sequence[Entrant]
    hands: int
    seed: int
    deadline: float | None = DEADLINE
    ante: int | None = None


class Progress(NamedTuple, Generic[Result]):
    hands: int
    notes: Notes
    result: Result | None = None
    """The figures so far, whenever there are new ones."""


def deal(first: str, second: str, rng: random.Random, ante: int | None) -> Deal:
    """A deal at a random depth or, with a chosen `ante`, with a game's starting stacks."""
    short = STARTING_CHIPS if ante else rng.randint(*SHORT_STACKS)
    stacks = rng.sample([short, 2 * STARTING_CHIPS - short], 2)
    seats = list(zip((first, second), stacks, strict=True))
    return Deal(seats, ante or rng.randint(*ANTES), rng.sample(DECK, 2 * CARDS_EACH))


def antes_won(player: str, dealt: Deal, hand: Hand) -> float:
    return (hand.chips[player] - dict(dealt.seats)[player]) / dealt.ante


def signed(antes: float, places: int = 3) -> str:
    return f"{antes:+z.{places}f}" if antes else "0"


def faults_in_words(entrants: Sequence[Entrant], faults: Mapping[str, int]) -> list[str]:
    return [
        f"{each.name} had {counted(faults[each.id], 'fault')}. A failed decision is a fold."
        for each in entrants
        if faults.get(each.id)
    ]


class Table(Lineup):
    """Two bots, which hear of every hand as they would in a game."""

    hands = 0

    def begin_hand(self) -> None:
        if self.hands % HANDS_A_GAME == 0:
            for player in self.players.values():
                player.begin_game(self.hands // HANDS_A_GAME)
        self.hands += 1

    def play(self, dealt: Deal, decide: Callable[[str, list[int], str], str]) -> Hand:
        self.begin_hand()
        # Two equal stakes leave no odd chip to draw for.
        return self.play_hand(dealt, None, list(self.players), decide)

    def check_all_play(self) -> None:
        for player in self.players.values():
            if player.sitting_out:
                raise GameLabError(
                    f"{player.entrant.name} sat out after repeated faults, so its play cannot "
                    "be measured. Mend those first."
                )
