"""What one seat knows of a hand, read from the arguments of `play` and nothing else.

Here cards are numbered 0 to 31 with no gaps, so that they index arrays. Seats are numbered in
playing order, and rounds from 0.
"""

from dataclasses import dataclass
from typing import NamedTuple

from gamelab.monkeystud.rules.hand import Chips, bet_size
from gamelab.monkeystud.rules.history import BET, CALL, FOLD, REVEAL, SEAT, UP, events, is_over
from gamelab.monkeystud.rules.ranking import CARD_NUMBER, DECK

FOLD_INDEX, CALL_INDEX, BET_INDEX = range(3)
"""Places in `history.MOVES`, and in every array that has a figure for each move."""

FIRST_ROUND, SECOND_ROUND, LAST_ROUND = range(3)

INDEX = {card: index for index, card in enumerate(DECK)}
_INDEX_OF_TEXT = {text: INDEX[card] for text, card in CARD_NUMBER.items()}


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
        """The moves that differ from one another here."""
        return [FOLD_INDEX] * (self.to_call > 0) + [CALL_INDEX] + [BET_INDEX] * (self.to_raise > 0)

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


def ladder(stake: Chips, dead: Chips, cap: Chips, most_raises: int) -> list[Chips]:
    """A stake between two players, and what it becomes after each further bet of the pot."""
    stakes = [stake]
    while stakes[-1] < cap and len(stakes) <= most_raises:
        stakes.append(stakes[-1] + bet_size(2 * stakes[-1] + dead, 0, cap - stakes[-1]))
    return stakes


@dataclass
class Spot:
    """A hand so far. Once it is `over`, `turn` means nothing."""

    players: list[str]
    stacks: list[int]
    """Before the ante."""
    ante: int
    paid: list[int]
    ups: list[list[int]]
    holes: dict[int, int]
    """This seat's hole card, and any that were shown down."""
    moves: list[tuple[Turn, int]]
    turn: Turn
    over: bool = False

    @property
    def hole(self) -> int:
        return self.holes[self.turn.seat]

    def showing(self, round: int) -> list[list[int]]:
        """Every seat's up cards as they were in a round."""
        return [cards[: round + 1] for cards in self.ups]


def read_spot(player_id: str, hand: list[int] | None, history: str) -> Spot | None:
    """The hand as this player sees it, or None if they were not dealt in."""
    tokens = events(history)
    players = [player for player, code, _ in tokens if code == SEAT]
    if not hand or player_id not in players:
        return None
    count, me = len(players), players.index(player_id)
    stacks = [int(chips) for _, _, chips in tokens[:count]]
    stake = ante = int(tokens[count][2])
    paid = [ante] * count
    ups: list[list[int]] = [[] for _ in players]
    holes = {me: INDEX[hand[0]]}
    moves: list[tuple[Turn, int]] = []
    live, cap, raises = tuple(range(count)), min(stacks), 0

    def turn(seat: int, token: int) -> Turn:
        round, owed = len(ups[seat]) - 1, stake - paid[seat]
        return Turn(seat, round, live, sum(paid), stake, owed, cap, raises, token)

    for token in range(3 * count, len(tokens)):
        player, code, value = tokens[token]
        seat = players.index(player)
        if code == UP:
            ups[seat].append(_INDEX_OF_TEXT[value])
        elif code == CALL:
            moves.append((turn(seat, token), CALL_INDEX))
            paid[seat] = stake
        elif code == BET:
            # A raise is written as a call and then a bet, but it is one move.
            called = tokens[token - 1][:2] == (player, CALL)
            moves.append((moves.pop()[0] if called else turn(seat, token), BET_INDEX))
            paid[seat] = stake = stake + int(value)
            raises += 1
        elif code == FOLD:
            moves.append((turn(seat, token), FOLD_INDEX))
            live = tuple(other for other in live if other != seat)
            cap = min(stacks[other] for other in live)
        elif code == REVEAL:
            holes[seat] = _INDEX_OF_TEXT[value[:2]]
    now = turn(me, len(tokens))
    return Spot(players, stacks, ante, paid, ups, holes, moves, now, is_over(history))
