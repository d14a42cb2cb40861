"""The one reader of histories: where a hand stands, and each move that brought it there.

Seats are numbered in playing order, and rounds from 0.
"""

from collections.abc import Iterable
from typing import NamedTuple

from gamelab.monkeystud.rules.hand import Chips, bet_size
from gamelab.monkeystud.rules.history import (
    ANTE,
    BET,
    CALL,
    DOWN,
    FOLD,
    ODD_CHIPS,
    REVEAL,
    SEAT,
    UP,
    WIN,
)  # fmt: skip
from gamelab.monkeystud.rules.ranking import CARD_NUMBER

FOLD_INDEX, CALL_INDEX, BET_INDEX = range(3)
"""A move as its place in `history.MOVES`, and in every array that has a figure for each move."""
FIRST_ROUND, SECOND_ROUND, LAST_ROUND = range(3)


class Turn(NamedTuple):
    """A moment at which a player had to decide."""

    seat: int
    round: int
    live: tuple[int, ...]
    """The seats that have not folded."""
    pot: int
    stake: int
    """What a player must have put in to stay, ante included."""
    to_call: int
    cap: int
    """The highest that the stake can go: the shortest stack still in."""
    raises: int
    """Bets and raises so far in the whole hand."""
    token: int
    """How many tokens of the history came before."""

    @property
    def to_raise(self) -> int:
        return bet_size(self.pot, self.to_call, self.cap - self.stake)

    @property
    def price(self) -> float:
        """The share of the pot that a call must win to break even."""
        return self.to_call / (self.pot + self.to_call)

    @property
    def moves(self) -> list[int]:
        """The moves that make a difference here: a free fold is a check, and so is a bet of
        nothing."""
        return legal_moves(self.to_call > 0, self.to_raise > 0)

    @property
    def position(self) -> int:
        """0 for the player who acts first in each round."""
        return self.live.index(self.seat)

    @property
    def rivals(self) -> list[int]:
        return [seat for seat in self.live if seat != self.seat]

    @property
    def dead(self) -> int:
        """Between two players: the chips that folded players left in the pot."""
        return self.pot + self.to_call - 2 * self.stake

    def after_bet(self) -> "Turn":
        """Between two players: the rival's turn if this one bets."""
        return self._replace(
            seat=self.rivals[0],
            pot=self.pot + self.to_call + self.to_raise,
            stake=self.stake + self.to_raise,
            to_call=self.to_raise,
            raises=self.raises + 1,
            token=self.token + 1 + (self.to_call > 0),
        )

    def stakes(self, most_raises: int) -> list[int]:
        """Between two players: what this one has put in, then the stake after each next bet."""
        stakes = ladder(self.stake, self.dead, self.cap, most_raises)
        return [self.stake - self.to_call, *stakes] if self.to_call else stakes


def legal_moves(can_fold: bool, can_bet: bool) -> list[int]:
    moves = [FOLD_INDEX, CALL_INDEX] if can_fold else [CALL_INDEX]
    return [*moves, BET_INDEX] if can_bet else moves


def ladder(stake: Chips, dead: Chips, cap: Chips, most_raises: int) -> list[Chips]:
    """A stake between two players, and what it becomes after each further bet of the pot."""
    stakes = [stake]
    while stakes[-1] < cap and len(stakes) <= most_raises:
        stakes.append(stakes[-1] + bet_size(2 * stakes[-1] + dead, 0, cap - stakes[-1]))
    return stakes


class Move(NamedTuple):
    """A decision that was made. A raise is two tokens, a call and a bet, but one move."""

    turn: Turn
    choice: int
    """FOLD_INDEX, CALL_INDEX or BET_INDEX."""


class HandState:
    """All that a history says. It may stop at any token, and `read` carries on from there."""

    def __init__(self, history: str = "") -> None:
        self.players: list[str] = []
        self.stacks: list[int] = []
        """Each seat's chips before the ante."""
        self.paid: list[int] = []
        self.won: list[int] = []
        self.ups: list[list[int]] = []
        self.shown: dict[int, int] = {}
        """The hole cards that were shown down, by seat."""
        self.live: tuple[int, ...] = ()
        """The seats that have not folded."""
        self.moves: list[Move] = []
        self.ante = self.stake = self.raises = self.holes_dealt = self.tokens = 0
        self.read(history.split())

    @property
    def is_over(self) -> bool:
        return any(self.won)

    def chips(self, seat: int) -> int:
        """What a seat has in front of it now."""
        return self.stacks[seat] - self.paid[seat] + self.won[seat]

    def turn(self, seat: int) -> Turn:
        """What this seat would face if it were to act now."""
        stacks, paid, stake = self.stacks, self.paid, self.stake
        cap = min([stacks[each] for each in self.live])
        round, owed = len(self.ups[seat]) - 1, stake - paid[seat]
        return Turn(seat, round, self.live, sum(paid), stake, owed, cap, self.raises, self.tokens)

    def read(self, tokens: Iterable[str]) -> None:
        """Take in more tokens of a history that the engine wrote."""
        for token in tokens:
            player, code, value = token.split(":")
            if code == SEAT:
                self._add_seat(player, int(value))
            elif code == DOWN:
                self.holes_dealt += 1
            else:
                self._apply(self.players.index(player), code, value)
            self.tokens += 1

    def _add_seat(self, player: str, chips: int) -> None:
        self.live += (len(self.players),)
        self.players.append(player)
        self.stacks.append(chips)
        self.paid.append(0)
        self.won.append(0)
        self.ups.append([])

    def _apply(self, seat: int, code: str, value: str) -> None:
        if code == UP:
            self.ups[seat].append(CARD_NUMBER[value])
        elif code == ANTE:
            self.paid[seat] = self.stake = self.ante = int(value)
        elif code == CALL:
            self.moves.append(Move(self.turn(seat), CALL_INDEX))
            self.paid[seat] = self.stake
        elif code == BET:
            turn = self.moves.pop().turn if self._has_just_called(seat) else self.turn(seat)
            self.moves.append(Move(turn, BET_INDEX))
            self.paid[seat] = self.stake = self.stake + int(value)
            self.raises += 1
        elif code == FOLD:
            self.moves.append(Move(self.turn(seat), FOLD_INDEX))
            self.live = tuple(other for other in self.live if other != seat)
        elif code == REVEAL:
            self.shown[seat] = CARD_NUMBER[value[:2]]
        elif code in (WIN, ODD_CHIPS):
            self.won[seat] += int(value)

    def _has_just_called(self, seat: int) -> bool:
        last = self.moves[-1].turn if self.moves else None
        return last is not None and last.seat == seat and last.token == self.tokens - 1
