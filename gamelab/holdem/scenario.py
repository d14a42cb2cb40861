"""A hand as the user typed it."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from gamelab import cards
from gamelab.errors import BadInput
from gamelab.holdem.games import HOLDEM, Game, read_game
from gamelab.holdem.hits.filters import Filter, passing
from gamelab.holdem.omaha_spot import AnySpot, read_any_spot
from gamelab.holdem.ranges.combos import Range
from gamelab.holdem.ranges.format import how_read
from gamelab.holdem.ranges.parse import reading
from gamelab.holdem.ranges.patterns import describe, read_pattern
from gamelab.holdem.spot import Misplaced, Place, Spot, check_players, read_spot

MAX_SEAT_NAME = 40
UNKNOWN = "unknown"
"""How a blank seat is written in a command or a copy. `random` is a range that was chosen."""
AMOUNTS = ("pot", "to_call", "bet", "blinds", "ante", "prizes", "bet_width", "call_width")
"""The fields of a scenario that only a decision depends on."""


@dataclass(frozen=True)
class Seat:
    text: str = ""
    """Two cards, a range, or nothing for any hand."""
    folded: bool = False
    folded_on: int = 0
    """How many cards were on the board when it folded."""
    name: str = ""
    position: str = ""
    stack: str = ""
    """Its chips before it put in `paid`. Blank if it covers every bet."""
    paid: str = ""
    """Its part of the pot, blinds and ante included. Blank if that is not known."""
    calls: str = ""
    """The hands with which it would call a shove: a range, or hits. Blank if not known."""
    filters: tuple[Filter, ...] = ()

    def weights(self, board: tuple[int, ...]) -> Range:
        """Its range, narrowed by the filters of the streets on this board."""
        weights, certain, _ = reading(self.text)
        if not self.filters or len(certain) == 2:
            return weights
        return weights * passing(self.filters, board)


@dataclass(frozen=True)
class Scenario:
    seats: tuple[Seat, ...] = (Seat(), Seat())
    board: str = ""
    dead: str = ""
    pot: str = ""
    """Everything in the middle, the bet to be called included."""
    to_call: str = ""
    bet: str = ""
    """What a bet or raise would put in. Blank for the whole stack."""
    blinds: str = ""
    """Such as 0.5/1. The seats in those positions post them."""
    ante: str = ""
    prizes: str = ""
    """A tournament's payouts, from first place down."""
    bet_width: str = ""
    """The best per cent of hands, with which a blank seat has bet."""
    call_width: str = ""
    """The best per cent of its range, with which a seat that has no calling range calls."""
    advised: int = 0
    """The seat that the odds and the advice are for."""
    game: str = HOLDEM.name

    @classmethod
    def of(
        cls, hands: Iterable[str], board: str = "", dead: str = "", game: str = HOLDEM.name
    ) -> Self:
        """A scenario from a command's arguments. A blank hand is refused, since it is likely a
        slip."""
        seats = tuple(map(Seat, hands))
        for number, seat in enumerate(seats):
            if not seat.text.strip():
                raise Misplaced(number, "the hand is empty. Write random for any hand.")
        return cls(seats, board, dead, game=read_game(game).name)

    @property
    def rules(self) -> Game:
        return read_game(self.game)

    @property
    def street(self) -> int:
        """How many cards are on the board: 0, 3, 4 or 5. An unfinished flop is preflop."""
        try:
            count = len(cards.read_cards(self.board))
        except cards.Misread:
            return 0
        return min(count, 5) if count >= 3 else 0

    @property
    def folded(self) -> list[int]:
        """The seats that have folded by now. A fold on a later street has not happened yet."""
        seats = enumerate(self.seats)
        return [at for at, seat in seats if seat.folded and seat.folded_on <= self.street]

    @property
    def hands(self) -> Self:
        """The scenario without its names and amounts: all that the equities depend on."""
        seats = (Seat(s.text, s.folded, s.folded_on, filters=s.filters) for s in self.seats)
        return type(self)(tuple(seats), self.board, self.dead, game=self.game)

    def name(self, seat: int) -> str:
        own = self.seats[seat]
        return own.name or ((own.position or f"Seat {seat + 1}") if seat else "You")

    def whose(self, seat: int) -> str:
        return "Your" if self.name(seat) == "You" else f"{self.name(seat)}’s"

    def text(self, place: Place) -> str:
        if isinstance(place, int):
            return self.seats[place].text
        return self.board if place == "board" else self.dead

    def with_text(self, place: Place, text: str) -> Self:
        if isinstance(place, int):
            return self.with_seat(place, replace(self.seats[place], text=text))
        return replace(self, board=text) if place == "board" else replace(self, dead=text)

    def with_seat(self, number: int, seat: Seat) -> Self:
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_players(self, count: int) -> Self:
        """Fill the table with random hands, or drop its last seats."""
        check_players(count, self.rules)
        seats = (self.seats + (Seat(),) * count)[:count]
        return replace(self, seats=seats, advised=self.advised if self.advised < count else 0)

    def with_game(self, game: Game) -> Self:
        """The table in another game. Each seat keeps its known cards, as far as they fit."""
        if game == self.rules:
            return self
        seats = (
            replace(
                seat,
                text=write_hand((self.cards_in(at) or ())[: game.hand_size], game),
                filters=(),
                calls="",
            )
            for at, seat in enumerate(self.seats)
        )
        changed = replace(self, seats=tuple(seats), game=game.name)
        return changed.with_players(min(len(self.seats), game.most_seats))

    def cards_in(self, place: Place) -> tuple[int, ...] | None:
        """The known cards in a place; None if it holds a range or text that cannot be read."""
        text, size = self.text(place), self.rules.hand_size
        if isinstance(place, int) and self.rules.is_omaha:
            with suppress(cards.Misread):
                pattern = read_pattern(text, size)
                return pattern.cards if pattern.is_open else None
        try:
            listed = cards.find_cards(text)
        except cards.Misread:
            return None
        if isinstance(place, int) and len(listed) > size:
            return None
        return tuple(card for card, _ in listed if card is not None)

    def how_read(self, text: str, width: int | None = None) -> str:
        """What a seat's text is taken to mean. Plain cards and a blank need no telling."""
        return (
            describe(text, self.rules.hand_size) if self.rules.is_omaha else how_read(text, width)
        )

    def without_seat(self, number: int) -> Self:
        """Remove a seat. The advice stays with the player that it was for."""
        advised = 0 if number == self.advised else self.advised - (number < self.advised)
        return replace(self, seats=self.seats[:number] + self.seats[number + 1 :], advised=advised)

    def among(self, playing: Collection[int]) -> Self:
        """The hand with only these seats in it."""
        seats = (
            replace(seat, folded=number not in playing, folded_on=0)
            for number, seat in enumerate(self.seats)
        )
        return replace(self, seats=tuple(seats))

    def any_spot(self) -> AnySpot:
        """Read and check everything. A folded seat's certain cards turn dead."""
        if not self.rules.is_omaha:
            return self.spot()
        hands = [seat.text for seat in self.seats]
        return read_any_spot(self.rules, hands, self.board, self.dead, self.folded)

    def spot(self) -> Spot:
        """As `any_spot`, for what needs Hold'em's ranges."""
        if self.rules.is_omaha:
            raise BadInput(f"This works with Hold'em's ranges, so not with {self.rules.title}.")
        spot = read_spot([seat.text for seat in self.seats], self.board, self.dead, self.folded)
        if not any(self.seats[seat].filters for seat in spot.seats):
            return spot
        narrowed = np.array([self.seats[seat].weights(spot.board) for seat in spot.seats])
        weights = np.minimum(spot.weights, narrowed)
        for seat, row in zip(spot.seats, weights, strict=True):
            if not row.any():
                raise Misplaced(seat, "the hits that are kept and dropped leave no hand.")
        return replace(spot, weights=weights).unblocked()


def write_hand(held: Sequence[int], game: Game) -> str:
    """A seat's text for its known cards. With none it is blank."""
    return cards.names(held, " ") + " ??" * (game.hand_size - len(held)) if held else ""
