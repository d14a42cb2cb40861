"""A hand as the engine takes it: ranges, a board and dead cards, read and checked."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from math import comb
from typing import Literal, Self

import numpy as np

from gamelab import cards
from gamelab.arrays import Floats, Shorts
from gamelab.cards import Misread
from gamelab.errors import BadInput
from gamelab.holdem.games import HOLDEM, Game
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranges.parse import read_range

MIN_SEATS, MAX_SEATS = 2, HOLDEM.most_seats
STREETS = {0: "Preflop", 3: "Flop", 4: "Turn", 5: "River"}

Place = int | Literal["board", "dead"]
"""Where cards can be: a seat, counted from 0, the board, or out of play."""

_CARD_NAMED = {cards.name(card): card for card in cards.DECK}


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
    bystanders: tuple[int, ...] = ()
    """The players who hold cards but cannot win, as in a side pot. Their odds mean nothing."""

    @classmethod
    def of_hands(
        cls,
        hands: Sequence[Sequence[int]],
        board: tuple[int, ...],
        dead: tuple[int, ...],
        seats: tuple[int, ...],
    ) -> Self:
        """A spot in which each player has two known cards, and no card is used twice."""
        weights, known = np.zeros((len(hands), combos.COUNT)), {}
        for player, (first, second) in enumerate(hands):
            known[player] = combo = combos.COMBO.item(first, second)
            weights[player, combo] = 1
        spot = cls(weights, board, dead, seats)
        vars(spot)["known"] = known  # Finding them again would take longer than the answer.
        return spot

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
    def hands(self) -> dict[int, tuple[int, ...]]:
        """The cards of each player whose whole hand is known."""
        return {player: combos.cards_of(combo) for player, combo in self.known.items()}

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
            if size == everything > 1 and row[row > 0].min() == row.max()
        ]

    @cached_property
    def ranged(self) -> list[int]:
        """The players who are neither known nor blind."""
        others = {*self.known, *self.blind}
        return [player for player in range(len(self.seats)) if player not in others]

    @cached_property
    def alike_suits(self) -> list[list[int]]:
        """The suits, in groups whose members could change places without changing the spot."""
        masks = [cards.mask_of(held) for held in (self.board, self.dead)]
        gone = [[mask >> 13 * suit & 0x1FFF for mask in masks] for suit in range(4)]
        groups: list[list[int]] = []
        for suit in range(4):
            for group in groups:
                if gone[suit] == gone[group[0]] and np.array_equal(
                    self.weights.take(swap_suits(group[0], suit), axis=1), self.weights
                ):
                    group.append(suit)
                    break
            else:
                groups.append([suit])
        return groups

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

    def among(self, players: Collection[int]) -> Self:
        """The spot in which only these players can win, and the others' cards still count.

        A known hand turns dead. Any two cards block every deal alike, so they can leave.
        """
        kept = sorted({*players, *self.ranged})
        shown = (combo for player, combo in self.known.items() if player not in players)
        return replace(
            self,
            weights=self.weights[kept],
            dead=sum(map(combos.cards_of, shown), self.dead),
            seats=tuple(self.seats[player] for player in kept),
            bystanders=tuple(place for place, player in enumerate(kept) if player not in players),
        )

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


def read_spot(
    hands: Sequence[str], board: str = "", dead: str = "", folded: Collection[int] = ()
) -> Spot:
    """Read and check everything. A folded seat's certain cards turn dead."""
    check_players(len(hands))
    if not folded and (plain := _plain_spot(hands, board, dead)):
        return plain
    held, playing = read_places(hands, board, dead, folded, 2, _certain_in_hand)
    gone = held["dead"]
    known = [held[seat] for seat in playing if len(held[seat]) == 2]
    if len(known) == len(playing):
        return Spot.of_hands(known, held["board"], gone, playing)
    weights = np.array([_read_hand(hands[seat])[0] for seat in playing])
    return Spot(weights, held["board"], gone, playing).unblocked()


def read_places(
    hands: Sequence[str],
    board: str,
    dead: str,
    folded: Collection[int],
    hand_size: int,
    read_hand: Callable[[str], tuple[int, ...]],
) -> tuple[dict[Place, tuple[int, ...]], tuple[int, ...]]:
    """The certain cards of each place, and the seats that are playing. No card is in two places,
    except that the dead ones include the folded seats'."""
    texts: dict[Place, str] = dict(enumerate(hands))
    texts["board"], texts["dead"] = board, dead
    held = {place: _certain_cards(place, text, read_hand) for place, text in texts.items()}
    _check_unique(held, texts)

    playing = tuple([seat for seat in range(len(hands)) if seat not in folded])
    if len(playing) < MIN_SEATS:
        raise BadInput("At least two players must stay in the hand.")
    held["dead"] = sum([held[seat] for seat in folded], held["dead"])
    if (short := len(held["dead"]) + hand_size * len(playing) + 5 - 52) > 0:
        raise Misplaced("dead", f"{short} too many to deal {len(playing)} hands and a board.")
    return held, playing


def check_players(count: int, game: Game = HOLDEM) -> None:
    if not MIN_SEATS <= count <= game.most_seats:
        raise BadInput(f"{game.title} takes {MIN_SEATS} to {game.most_seats} players, not {count}.")


def check_filled(hands: Sequence[str]) -> None:
    """Refuse a blank hand. In a script it is likelier a slip than a wish for any hand."""
    for seat, text in enumerate(hands):
        if not text.strip():
            raise Misplaced(seat, "the hand is empty. Write random for any hand.")


@cache
def swap_suits(one: int, other: int) -> Shorts:
    """What each combo becomes when two suits change places."""
    suits, ranks = np.divmod(combos.CARDS, 13)
    swapped = np.where(suits == one, other, np.where(suits == other, one, suits)) * 13 + ranks
    return np.asarray(combos.COMBO[swapped[:, 0], swapped[:, 1]])


def _plain_spot(hands: Sequence[str], board: str, dead: str) -> Spot | None:
    """Known hands in plain cards with nothing wrong, where reading is most of an answer's time."""
    held = _plain_cards("".join([*hands, board, dead]))
    if held is None or len(board) not in (0, 6, 8, 10) or set(map(len, hands)) != {4}:
        return None
    dealt = 2 * len(hands)
    shown = dealt + len(board) // 2
    if len(held) - shown + dealt + 5 > 52:
        return None
    pairs = zip(held[:dealt:2], held[1:dealt:2], strict=True)
    return Spot.of_hands(list(pairs), held[dealt:shown], held[shown:], tuple(range(len(hands))))


def _certain_in_hand(text: str) -> tuple[int, ...]:
    plain = _plain_cards(text)
    return plain if plain and len(plain) == 2 else _read_hand(text)[1]


def _certain_cards(
    place: Place, text: str, read_hand: Callable[[str], tuple[int, ...]]
) -> tuple[int, ...]:
    try:
        if isinstance(place, int):
            return read_hand(text)
        if (plain := _plain_cards(text)) is not None and len(plain) <= 5:
            return plain
        return _read_board(text) if place == "board" else cards.read_cards(text)
    except Misread as error:
        raise Misplaced(place, str(error), error.span) from None


def _plain_cards(text: str) -> tuple[int, ...] | None:
    """Different cards, written just as `cards.names` does, which need no parser."""
    if len(text) > 2 * len(cards.DECK):
        return None
    try:
        found = tuple([_CARD_NAMED[text[at : at + 2]] for at in range(0, len(text), 2)])
    except KeyError:
        return None
    return found if len(set(found)) == len(found) else None


@lru_cache(maxsize=32)  # A range is not read again for each new board.
def _read_hand(text: str) -> tuple[Floats, tuple[int, ...]]:
    weights = read_range(text)
    return weights, combos.certain_cards(weights)


def _read_board(text: str) -> tuple[int, ...]:
    board = cards.read_cards(text)
    if len(listed := cards.find_cards(text)) > 5:
        span = listed[5][1][0], listed[-1][1][1]
        raise Misread(f"there are at most five cards, not {len(listed)}.", span)
    return board


def _check_unique(held: dict[Place, tuple[int, ...]], texts: dict[Place, str]) -> None:
    owners: dict[int, Place] = {}
    for place, its_cards in held.items():
        for card in its_cards:
            if card in owners:
                owner = owners[card]
                where = f"in seat {owner + 1}" if isinstance(owner, int) else "on the board"
                complaint = f"{cards.name(card)} is already {where}."
                raise Misplaced(place, complaint, _span_of(card, texts[place]))
            owners[card] = place


def _span_of(card: int, text: str) -> tuple[int, int]:
    with suppress(Misread):
        return dict(cards.find_cards(text))[card]
    return 0, len(text)
