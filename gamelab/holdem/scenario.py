"""A hand as the user typed it (`Scenario`), and as the engine takes it (`Spot`)."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from math import comb
from typing import Literal, Self

import numpy as np

from gamelab import cards
from gamelab.arrays import Floats
from gamelab.cards import Misread
from gamelab.errors import BadInput
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranges.parse import read_range

MIN_SEATS, MAX_SEATS = 2, 10
STREETS = {0: "Preflop", 3: "Flop", 4: "Turn", 5: "River"}

Place = int | Literal["board", "dead"]
"""Where cards can be: a seat, counted from 0, the board, or out of play."""


class Misplaced(Misread):
    """Something is wrong with the text of one place."""

    def __init__(self, place: Place, complaint: str, span: tuple[int, int] = (0, 0)) -> None:
        title = {"board": "Board", "dead": "Dead cards"}.get(str(place))
        super().__init__(f"{title or f'Seat {int(place) + 1}'}: {complaint}", span)
        self.place = place


@dataclass(frozen=True, eq=False)
class Spot:
    """Ranges, a board and dead cards that agree with each other."""

    weights: Floats
    """A range for each player, less the combos that are blocked for certain."""
    board: tuple[int, ...]
    dead: tuple[int, ...]
    seats: tuple[int, ...]
    """Each player's seat; folded seats are left out."""

    @cached_property
    def sizes(self) -> list[int]:
        """How many combos each player may hold."""
        return [len((row > 0).nonzero()[0]) for row in self.weights]

    @cached_property
    def known(self) -> dict[int, int]:
        """The combo of each player who can hold only one."""
        players = (player for player, size in enumerate(self.sizes) if size == 1)
        return {player: int(self.weights[player].argmax()) for player in players}

    @cached_property
    def deck(self) -> list[int]:
        """The cards that are not on the board, dead, or in a known hand."""
        gone = {*self.board, *self.dead}.union(*map(combos.cards_of, self.known.values()))
        return [card for card in cards.DECK if card not in gone]

    @cached_property
    def blind(self) -> list[int]:
        """The players who hold any two cards of the deck, all equally likely."""
        everything = comb(len(self.deck), 2)
        return [
            player
            for player, (size, row) in enumerate(zip(self.sizes, self.weights, strict=True))
            if size == everything and row[row > 0].min() == row.max()
        ]

    @cached_property
    def ranged(self) -> list[int]:
        """The players who are neither known nor blind."""
        others = {*self.known, *self.blind}
        return [player for player in range(len(self.seats)) if player not in others]

    @property
    def to_come(self) -> int:
        return 5 - len(self.board)

    @property
    def runouts(self) -> int:
        """How many ways the board can be finished once every hand is dealt."""
        return comb(52 - len(self.board) - len(self.dead) - 2 * len(self.seats), self.to_come)

    def with_card(self, card: int) -> Self:
        """The spot once one more card is on the board."""
        return replace(self, board=(*self.board, card)).unblocked()

    def unblocked(self) -> Self:
        """Drop the combos that the board, the dead cards or another seat's certain cards block."""
        weights = self.weights * combos.free_of(self.board + self.dead)
        self._check_left(weights, "the board or the dead cards")
        claimed: dict[int, tuple[int, ...]] = {}
        while True:  # Losing combos can make another card certain.
            before = dict(claimed)
            for player, row in enumerate(weights):
                held = combos.certain_cards(row)
                if held != claimed.get(player, ()):
                    claimed[player], own = held, row.copy()
                    weights *= combos.free_of(held)
                    weights[player] = own
                    self._check_left(weights, f"seat {self.seats[player] + 1}")
            if claimed == before:
                return replace(self, weights=weights)

    def _check_left(self, weights: Floats, blocker: str) -> None:
        for seat, most in zip(self.seats, weights.max(axis=1).tolist(), strict=True):
            if not most:
                raise Misplaced(seat, f"no hand of this range is left, because of {blocker}.")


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
        _check_players(count)
        return replace(self, seats=(self.seats + (Seat(),) * count)[:count])

    def spot(self) -> Spot:
        """Read and check everything. A folded seat's certain cards turn dead."""
        _check_players(len(self.seats))
        ranges = []
        held: dict[Place, tuple[int, ...]] = {}
        for number, seat in enumerate(self.seats):
            with _blaming(number):
                ranges.append(read_range(seat.text))
                held[number] = combos.certain_cards(ranges[-1])
        with _blaming("board"):
            held["board"] = _read_board(self.board)
        with _blaming("dead"):
            held["dead"] = cards.read_cards(self.dead)
        self._check_unique(held)

        playing = tuple(number for number, seat in enumerate(self.seats) if not seat.folded)
        if len(playing) < MIN_SEATS:
            raise BadInput("At least two players must stay in the hand.")
        folded = (held[number] for number, seat in enumerate(self.seats) if seat.folded)
        dead = sum(folded, held["dead"])
        if (short := len(dead) + 2 * len(playing) + 5 - 52) > 0:
            raise Misplaced("dead", f"{short} too many to deal {len(playing)} hands and a board.")
        weights = np.array([ranges[number] for number in playing])
        return Spot(weights, held["board"], dead, playing).unblocked()

    def _check_unique(self, held: dict[Place, tuple[int, ...]]) -> None:
        owners: dict[int, Place] = {}
        for place, its_cards in held.items():
            for card in its_cards:
                if (owner := owners.setdefault(card, place)) != place:
                    where = f"in seat {owner + 1}" if isinstance(owner, int) else "on the board"
                    complaint = f"{cards.name(card)} is already {where}."
                    raise Misplaced(place, complaint, _span_of(card, self.text(place)))


def _check_players(count: int) -> None:
    if not MIN_SEATS <= count <= MAX_SEATS:
        raise BadInput(f"Hold'em takes {MIN_SEATS} to {MAX_SEATS} players, not {count}.")


def _read_board(text: str) -> tuple[int, ...]:
    board = cards.read_cards(text)
    if len(listed := cards.find_cards(text)) > 5:
        span = listed[5][1][0], listed[-1][1][1]
        raise Misread(f"there are at most five cards, not {len(listed)}.", span)
    return board


def _span_of(card: int, text: str) -> tuple[int, int]:
    with suppress(Misread):
        return dict(cards.find_cards(text))[card]
    return 0, len(text)


@contextmanager
def _blaming(place: Place) -> Iterator[None]:
    try:
        yield
    except Misread as error:
        raise Misplaced(place, str(error), error.span) from None
