"""A scenario as it is edited: where the next card goes, dealing, and undo."""

import random
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gamelab import cards
from gamelab.holdem.betting import positions_of
from gamelab.holdem.games import Game
from gamelab.holdem.hits.filters import Filter, toggled
from gamelab.holdem.ranges.matchup import split_hands
from gamelab.holdem.scenario import Scenario, write_hand
from gamelab.holdem.spot import MIN_SEATS, Place

UNDO_STEPS = 200


class Editor:
    def __init__(self, scenario: Scenario, rng: random.Random) -> None:
        self.scenario = scenario
        self.seat = 0
        """The seat whose hand is being edited."""

        self.cursor: Place = 0
        """Where a picked card goes."""
        self._rng = rng
        self._past: deque[Scenario] = deque(maxlen=UNDO_STEPS)
        self._future: list[Scenario] = []
        self._gesture: object = None
        self._advance()

    @property
    def places(self) -> list[Place]:
        return [*range(len(self.scenario.seats)), "board", "dead"]

    @property
    def advised(self) -> int:
        """The seat that the odds and the advice are for. Editing another does not move it."""
        return self.scenario.advised

    @property
    def hand_size(self) -> int:
        return self.scenario.rules.hand_size

    @property
    def most_seats(self) -> int:
        return self.scenario.rules.most_seats

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def cards_at(self, place: Place) -> tuple[int, ...] | None:
        """The known cards in a place; None if it holds a range or text that cannot be read."""
        return self.scenario.cards_in(place)

    def owners(self) -> dict[int, Place]:
        """Where each card that is in use lies."""
        return {card: place for place in self.places for card in self.cards_at(place) or ()}

    def change(self, scenario: Scenario, gesture: object = None) -> None:
        """Make an undoable change. Several in a row with one `gesture`, such as a drag, are undone
        together."""
        if scenario == self.scenario:
            return
        if gesture is None or gesture != self._gesture:
            self._past.append(self.scenario)
        self._future.clear()
        self._show(scenario)
        self._gesture = gesture

    def end_gesture(self) -> None:
        self._gesture = None

    def undo(self) -> None:
        if self._past:
            self._future.append(self.scenario)
            self._show(self._past.pop())

    def redo(self) -> None:
        if self._future:
            self._past.append(self.scenario)
            self._show(self._future.pop())

    def write(self, place: Place, text: str, gesture: object = None) -> None:
        self.change(self.scenario.with_text(place, text), gesture)

    def type_at(self, place: Place, text: str) -> None:
        """Write what was typed. Several hands, as in `AK vs QQ`, take a seat each from here on."""
        self.cursor, hands = place, split_hands(text, self.hand_size)
        if not isinstance(place, int) or len(hands) < 2 or place + len(hands) > self.most_seats:
            self.write(place, text, ("typing", place))
            return
        scenario = self.scenario.with_players(max(len(self.scenario.seats), place + len(hands)))
        for seat, hand in enumerate(hands, place):
            scenario = scenario.with_text(seat, hand)
        self.change(scenario, ("typing", place))
        self.point_at(place + len(hands) - 1)

    def set_table(self, gesture: object = None, **fields: Any) -> None:
        self.change(replace(self.scenario, **fields), gesture)

    def point_at(self, place: Place) -> None:
        self.cursor = place
        if isinstance(place, int):
            self.seat = place
        self.end_gesture()

    def step(self, steps: int) -> None:
        places = self.places
        self.point_at(places[(places.index(self.cursor) + steps) % len(places)])

    def pick(self, card: int) -> None:
        """Put a card at the cursor, or take it back if it is in use."""
        if (owner := self.owners().get(card)) is not None:
            self._lay(owner, [other for other in self.cards_at(owner) or () if other != card])
            self.point_at(owner)
            return
        held = self.cards_at(self.cursor) or ()
        if self._is_full(self.cursor):
            held = held[:4] if self.cursor == "board" else ()
        self._lay(self.cursor, (*held, card))
        self.point_at(self.cursor)
        self._advance()

    def take_back(self) -> None:
        """Remove the last card at the cursor, or else the last that was laid before it."""
        for place in (self.cursor, self.seat):
            if self.scenario.text(place):
                self._lay(place, (self.cards_at(place) or ())[:-1])
                self.point_at(place)
                return

    @property
    def next_deal(self) -> str:
        """What `deal` would deal: "hand", "flop", "turn" or "river"."""
        mine, shown = self.cards_at(0), len(self.cards_at("board") or ())
        if mine is not None and (len(mine) < self.hand_size or shown >= 5):
            return "hand"
        return {3: "turn", 4: "river"}.get(shown, "flop")

    def deal(self) -> None:
        """Deal what comes next at random; after the river, start again."""
        self.end_gesture()
        gesture, coming = object(), self.next_deal
        if len(self.cards_at("board") or ()) >= 5:
            seats = (replace(seat, folded=False, filters=()) for seat in self.scenario.seats)
            self.change(replace(self.scenario, seats=tuple(seats), board=""), gesture)
        place: Place = 0 if coming == "hand" else "board"
        held = () if self._is_full(place) else self.cards_at(place) or ()
        wanted = {"hand": self.hand_size, "flop": 3, "turn": 4, "river": 5}[coming] - len(held)
        free = sorted(set(cards.DECK) - set(self.owners()))
        self._lay(place, [*held, *self._rng.sample(free, min(wanted, len(free)))], gesture)
        self.cursor = place
        self._advance()

    def add_seat(self) -> None:
        self.change(self.scenario.with_players(min(len(self.scenario.seats) + 1, self.most_seats)))

    def remove_seat(self, number: int) -> None:
        if len(self.scenario.seats) > MIN_SEATS:
            self.change(self.scenario.without_seat(number))

    def toggle_fold(self) -> None:
        """Fold the seat on this street, or bring it back."""
        folds = self.seat not in self.scenario.folded
        self.set_seat(self.seat, folded=folds, folded_on=self.scenario.street * folds)

    def set_seat(self, number: int, gesture: object = None, **fields: Any) -> None:
        seat = replace(self.scenario.seats[number], **fields)
        self.change(self.scenario.with_seat(number, seat), gesture)

    def name_seat(self, number: int, name: str, position: str, **more: str) -> None:
        """Give a seat a name and a position. A seat that had that position takes this one's old
        position."""
        gesture, seats = object(), self.scenario.seats
        for other, seat in enumerate(seats):
            if position and seat.position == position:
                self.set_seat(other, gesture, position=seats[number].position)
        self.set_seat(number, gesture, name=" ".join(name.split()), position=position, **more)

    def place_seat(self, number: int, position: str) -> None:
        """Give a seat a position. If it is the first to have one, the others follow clockwise."""
        seats = self.scenario.seats
        order = positions_of(len(seats))
        if position not in order or any(seat.position for seat in seats):
            self.name_seat(number, seats[number].name, position)
            return
        first = order.index(position) - number
        placed = (
            replace(seat, position=order[(first + at) % len(seats)])
            for at, seat in enumerate(seats)
        )
        self.set_table(seats=tuple(placed))

    def toggle_filter(self, seat: int, chosen: Filter) -> None:
        self.set_seat(seat, filters=toggled(self.scenario.seats[seat].filters, chosen))

    def widen(self, seat: int, street: int) -> None:
        """Take back all that was kept or dropped on one street."""
        filters = self.scenario.seats[seat].filters
        self.set_seat(seat, filters=tuple(each for each in filters if each.street != street))

    def lay_flop(self, flop: Sequence[int]) -> None:
        """Replace the whole board with this flop."""
        self._lay("board", flop)
        self.cursor = "board"

    def choose_game(self, game: Game) -> None:
        self.open(self.scenario.with_game(game))

    def clear(self) -> None:
        self.open(Scenario(game=self.scenario.game).with_players(len(self.scenario.seats)))

    def open(self, scenario: Scenario) -> None:
        self.change(scenario)
        self.point_at(0)
        self._advance()

    def _show(self, scenario: Scenario) -> None:
        self.scenario, self._gesture = scenario, None
        self.seat = min(self.seat, len(scenario.seats) - 1)

        if self.cursor not in self.places:
            self.cursor = self.seat

    def _lay(self, place: Place, held: Sequence[int], gesture: object = None) -> None:
        rules, is_seat = self.scenario.rules, isinstance(place, int)
        self.write(place, write_hand(held, rules) if is_seat else cards.names(held, " "), gesture)

    def _is_full(self, place: Place) -> bool:
        held = self.cards_at(place)
        if isinstance(place, int):
            return held is None or len(held) == self.hand_size
        return place == "board" and len(held or ()) >= 5

    def _advance(self) -> None:
        """Move the cursor on: from your own cards to the board, and from another seat's round the
        table."""
        if self._is_full(self.cursor):
            seats = self.places[:-2]
            if isinstance(self.cursor, int) and self.cursor > 0:
                onward: list[Place] = [*seats[self.cursor :], "board"]
            else:
                onward = ["board", *seats]
            self.cursor = next((at for at in onward if not self._is_full(at)), self.cursor)
