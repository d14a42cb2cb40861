"""A game that people sit at, which can be put down at any turn and picked up again."""

import random
from collections.abc import Sequence
from typing import Self

from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.rules.game import Deal, Game
from gamelab.monkeystud.rules.hand import Hand
from gamelab.monkeystud.rules.history import FOLD, amounts
from gamelab.monkeystud.rules.recorded_hand import RecordedHand


class Session:
    """A game and its current hand. `hand` is the one in play, or the last until `next_hand`."""

    def __init__(
        self, entrants: Sequence[Entrant], game: Game, deal: Deal | None = None, moves: str = ""
    ) -> None:
        self.entrants = {entrant.id: entrant for entrant in entrants}
        self.names = {entrant.id: entrant.name for entrant in entrants}
        self.people = [entrant.id for entrant in entrants if entrant.is_person]
        self.bots = [entrant for entrant in entrants if not entrant.is_person]
        self.game = game
        self.coached = False
        """Whether the coach has been on at any time in this game."""
        self._begin(deal or game.deal())
        for move in moves:
            self.act(move)

    @classmethod
    def new(cls, entrants: Sequence[Entrant], rng: random.Random, quick: bool = False) -> Self:
        return cls(entrants, Game.new([entrant.id for entrant in entrants], rng, quick))

    @property
    def people_left(self) -> list[str]:
        """The people who still have chips."""
        return [person for person in self.people if self.game.chips[person]]

    @property
    def is_decided(self) -> bool:
        """Whether it is over for those who sat down: won, or lost by every one of them."""
        return self.game.winner is not None or (bool(self.people) and not self.people_left)

    @property
    def is_watched(self) -> bool:
        """Whether only bots were dealt into this hand."""
        return not any(self.hand.cards(person) for person in self.people)

    @property
    def people_in_hand(self) -> list[str]:
        folded = amounts(self.hand.history, FOLD)
        return [each for each in self.people if self.hand.cards(each) and each not in folded]

    @property
    def played(self) -> RecordedHand:
        """The hand so far, with the people's hole cards, or everyone's if only bots play it."""
        kept = self.entrants if self.is_watched else self.people
        holes = {each: cards[0] for each in kept if (cards := self.hand.cards(each))}
        return RecordedHand(self.hand.history, holes, number=self.number)

    def act(self, move: str) -> None:
        self.hand.act(move)
        self.moves += move
        if self.hand.to_act is None:
            self.game.settle(self.hand)

    def next_hand(self) -> None:
        self._begin(self.game.deal())

    def _begin(self, deal: Deal) -> None:
        self.deal = deal
        self.moves = ""
        self.number = self.game.hands + 1
        self.hand = Hand(*deal, self.game.rng)
