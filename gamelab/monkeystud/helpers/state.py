"""The state of a hand, read from the arguments of `play`."""

from collections.abc import Sequence
from typing import NamedTuple

from gamelab.monkeystud.rules.hand import bet_size
from gamelab.monkeystud.rules.history import ANTE, BET, CALL, FOLD, ODD_CHIPS, SEAT, UP, WIN
from gamelab.monkeystud.rules.ranking import CARD_NUMBER


class State(NamedTuple):
    """What one player can see. Dictionaries and lists of ids are in playing order."""

    player_id: str
    hand: list[int]
    """Your cards, hole card first. Empty if you were not dealt in."""
    round: int
    """1, 2 or 3: how many up cards a player who is still in has."""
    ante: int
    pot: int
    """All that has been put in, this round's bets included."""
    to_call: int
    to_raise: int
    """What "B" would add on top of the call."""
    stacks: dict[str, int]
    """The chips that each player has left."""
    up_cards: dict[str, list[int]]
    """Those of players who have folded too."""
    players_in: list[str]
    bets: dict[str, int]
    """How many times each player has bet or raised in this hand."""
    is_over: bool
    """Whether this is the end-of-hand call. There is then nothing to call or raise."""

    @property
    def price(self) -> float:
        """The share of the pot that a call must win to break even."""
        return self.to_call / (self.pot + self.to_call)

    @property
    def rivals(self) -> list[str]:
        """The other players who are still in."""
        return [player for player in self.players_in if player != self.player_id]


def read_state(player_id: str, hand: Sequence[int] | None, history: str) -> State:
    """The state of the hand, from the arguments of any call of `play`."""
    stacks: dict[str, int] = {}
    paid: dict[str, int] = {}
    ups: dict[str, list[int]] = {}
    bets: dict[str, int] = {}
    players_in, ante, is_over = [], 0, False
    for token in history.split():
        player, code, value = token.split(":")
        if code == UP:
            ups[player].append(CARD_NUMBER[value])
        elif code in (ANTE, CALL, BET):
            chips = int(value)
            stacks[player] -= chips
            paid[player] += chips
            bets[player] += code == BET
            ante = ante or chips
        elif code == SEAT:
            stacks[player], paid[player], ups[player], bets[player] = int(value), 0, [], 0
            players_in.append(player)
        elif code == FOLD:
            players_in.remove(player)
        elif code in (WIN, ODD_CHIPS):
            stacks[player] += int(value)
            is_over = True

    pot, stake, to_call, to_raise = sum(paid.values()), max(paid.values()), 0, 0
    if player_id in players_in and not is_over:
        to_call = stake - paid[player_id]
        room = min([stacks[player] + paid[player] for player in players_in]) - stake
        to_raise = bet_size(pot, to_call, room)
    cards = list(hand or ()) if player_id in stacks else []
    round = len(ups[players_in[0]])
    return State(
        player_id,
        cards,
        round,
        ante,
        pot,
        to_call,
        to_raise,
        stacks,
        ups,
        players_in,
        bets,
        is_over,
    )
