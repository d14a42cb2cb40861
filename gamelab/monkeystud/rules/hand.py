"""One hand, a decision at a time.

No bet may exceed what the shortest stack still in can call. So everyone still in has either put
in the same stake or can afford to, and there are no side pots.
"""

import random
from collections.abc import Iterable
from operator import index
from typing import Any, NamedTuple, TypeVar

from gamelab.errors import BadInput
from gamelab.monkeystud.rules.history import BET, CALL, MOVES
from gamelab.monkeystud.rules.ranking import CARD_NUMBER, CARD_TEXT, best_value

MAX_SEATS = 8
CARDS_EACH = 4

Chips = TypeVar("Chips", int, float)


def bet_size(pot: Chips, owed: Chips, room: Chips) -> Chips:
    """What a bet adds to the call: the pot after calling, if the shortest stack has `room`."""
    return min(pot + owed, room)


class View(NamedTuple):
    """All that one seat may know: the arguments of a bot's `play`."""

    player_id: str
    hand: list[int]
    history: str


class Hand:
    """A hand from the antes to the payout. Call `act` until `to_act` is None.

    `seats` are (id, chips) in playing order. `deck` is in dealing order, as texts or numbers, and
    need hold only the cards that get dealt. `rng` picks who gets a split pot's odd chips.
    """

    def __init__(
        self,
        seats: Iterable[tuple[str, int]],
        ante: int,
        deck: Iterable[str | int],
        rng: random.Random | None = None,
    ) -> None:
        self.chips = _stacks(seats)
        self._start = {player: chips for player, chips in self.chips.items() if chips}
        if not 2 <= len(self._start) <= MAX_SEATS:
            raise BadInput(f"A hand needs 2 to 8 players with chips, not {len(self._start)}.")
        if _whole(ante) < 1:
            raise BadInput(f"The ante must be a whole number above 0, not {ante!r}.")
        self._undealt = _numbers(deck)[::-1]
        self._rng = rng
        self._live = list(self._start)
        self._waiting: list[str] = []
        self._shortest = min(self._start.values())
        self._stake = ante = min(_whole(ante), self._shortest)
        self.pot = ante * len(self._live)
        self.to_act: str | None = None
        self._cards = {}
        seated = antes = holes = ""
        self._need_cards()
        for player, chips in self._start.items():
            self.chips[player] -= ante
            self._cards[player] = [self._undealt.pop()]
            seated += f" {player}:S:{chips}"
            antes += f" {player}:A:{ante}"
            holes += f" {player}:D:xx"
        self.history = seated[1:] + antes + holes
        self._deal_round()

    @property
    def to_call(self) -> int:
        """What the player to act owes. With nothing owed, both C and F are a check."""
        player = self.to_act
        return 0 if player is None else self._stake - self._start[player] + self.chips[player]

    @property
    def to_raise(self) -> int:
        """What B would add on top of the call: the pot, or less if someone could not call it."""
        if self.to_act is None:
            return 0
        return bet_size(self.pot, self.to_call, self._shortest - self._stake)

    def cards(self, player: str) -> list[int]:
        """A copy of a player's cards, hole card first. Empty for one who was not dealt in."""
        return list(self._cards.get(player, ()))

    @property
    def holes(self) -> dict[str, int]:
        """Everyone's hole card, for an onlooker who may see them all."""
        return {player: cards[0] for player, cards in self._cards.items()}

    def view(self, player: str) -> View:
        return View(player, self.cards(player), self.history)

    def act(self, move: str) -> None:
        """Play "F", "C" or "B" for the player to act. Anything else raises `BadInput`."""
        player = self.to_act
        if player is None:
            raise BadInput("The hand is over: nobody is left to act.")
        if not isinstance(move, str) or move not in MOVES:
            raise BadInput(f'{move!r:.40} is not a move. Use "F", "C" or "B".')
        owed = self.to_call
        if move == BET:
            self._bet(player, owed)
        elif move == CALL or not owed:
            self._pay(player, "C", owed)
        else:
            self._fold(player)

        if len(self._live) == 1:
            self._pay_out(self._live)
        elif self._waiting:
            self.to_act = self._waiting.pop(0)
        elif len(self._cards[self._live[0]]) < CARDS_EACH:
            self._deal_round()
        else:
            self._show_down()

    def _pay(self, player: str, code: str, chips: int) -> None:
        self.chips[player] -= chips
        self.pot += chips
        self.history += f" {player}:{code}:{chips}"

    def _bet(self, player: str, owed: int) -> None:
        extra = self.to_raise
        if owed:
            self._pay(player, "C", owed)
        # A bet of nothing uses up the turn and leaves no token. Bots for the original expect it.
        if extra:
            self._pay(player, "B", extra)
            self._stake += extra
            place = self._live.index(player)
            self._waiting = self._live[place + 1 :] + self._live[:place]

    def _fold(self, player: str) -> None:
        self._live.remove(player)
        self._shortest = min([self._start[other] for other in self._live])
        self.history += f" {player}:F:0"

    def _need_cards(self) -> None:
        if len(self._undealt) < len(self._live):
            raise BadInput("The deck has run out of cards.")

    def _deal_round(self) -> None:
        self._need_cards()
        for player in self._live:
            card = self._undealt.pop()
            self._cards[player].append(card)
            self.history += f" {player}:U:{CARD_TEXT[card]}"
        self.to_act = self._live[0]
        self._waiting = self._live[1:]

    def _show_down(self) -> None:
        values = {}
        for player in self._live:
            cards = self._cards[player]
            values[player] = best_value(cards)
            self.history += f" {player}:R:{','.join([CARD_TEXT[card] for card in cards])}"
        best = max(values.values())
        self._pay_out([player for player in self._live if values[player] == best])

    def _pay_out(self, winners: list[str]) -> None:
        share, odd = divmod(self.pot, len(winners))
        for winner in winners:
            self.chips[winner] += share
            self.history += f" {winner}:W:{share}"
        if odd:
            lucky = (self._rng or random.Random()).choice(winners)
            self.chips[lucky] += odd
            self.history += f" {lucky}:Z:{odd}"
        self.pot = 0
        self.to_act = None


def _stacks(seats: Iterable[tuple[str, int]]) -> dict[str, int]:
    stacks = {}
    for player, chips in seats:
        if not isinstance(player, str) or ":" in player or player.split() != [player]:
            raise BadInput(f"An id must be text with no space or colon, not {player!r}.")
        if player in stacks:
            raise BadInput(f"Two seats have the id {player!r}.")
        stacks[player] = _whole(chips)
        if stacks[player] < 0:
            raise BadInput(f"The chips of {player!r} must be a whole number, not {chips!r}.")
    return stacks


def _whole(number: Any) -> int:
    """Any kind of integer as Python's own, since numpy's overflow. Anything else is -1."""
    try:
        return int(index(number))
    except TypeError:
        return -1


def _numbers(deck: Iterable[str | int]) -> list[int]:
    numbers = []
    for card in deck:
        number = CARD_NUMBER.get(card.strip().lower()) if isinstance(card, str) else card
        if number is None or number not in CARD_TEXT:
            raise BadInput(f"{card!r} is not a card. They run from 2c to 9s.")
        if number in numbers:
            raise BadInput(f"The deck holds {CARD_TEXT[number]} twice.")
        numbers.append(int(number))
    return numbers
