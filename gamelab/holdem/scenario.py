"""A hand as the user typed it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from gamelab.holdem.spot import Misplaced, Place, Spot, check_players, read_spot


@dataclass(frozen=True)
class Seat:
    text: str = ""
    """Two cards, a range, or nothing for any hand."""
    folded: bool = False


@dataclass(frozen=True)
class Scenario:
    seats: tuple[Seat, ...] = (Seat(), Seat())
    board: str = ""
    dead: str = ""

    @classmethod
    def of(cls, hands: Iterable[str], board: str = "", dead: str = "") -> Self:
        """From a script, where a blank hand is likelier a slip than a wish for any hand."""
        seats = tuple(map(Seat, hands))
        for number, seat in enumerate(seats):
            if not seat.text.strip():
                raise Misplaced(number, "the hand is empty. Write random for any hand.")
        return cls(seats, board, dead)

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
        check_players(count)
        return replace(self, seats=(self.seats + (Seat(),) * count)[:count])

    def spot(self) -> Spot:
        """Read and check everything. A folded seat's certain cards turn dead."""
        folded = [number for number, seat in enumerate(self.seats) if seat.folded]
        return read_spot([seat.text for seat in self.seats], self.board, self.dead, folded)
