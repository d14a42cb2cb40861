"""The state of a hand, read from the arguments of `play`."""

from collections.abc import Sequence
from typing import NamedTuple

from gamelab.monkeystud.rules.hand_state import BET_INDEX, HandState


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
    state = HandState(history)
    players, is_over = state.players, state.is_over
    players_in = [players[seat] for seat in state.live]
    to_call = to_raise = 0
    if player_id in players_in and not is_over:
        turn = state.turn(players.index(player_id))
        to_call, to_raise = turn.to_call, turn.to_raise
    bets = dict.fromkeys(players, 0)
    for turn, choice in state.moves:
        if choice == BET_INDEX:
            bets[players[turn.seat]] += 1
    return State(
        player_id=player_id,
        hand=list(hand or ()) if player_id in players else [],
        round=len(state.ups[state.live[0]]),
        ante=state.ante,
        pot=sum(state.paid),
        to_call=to_call,
        to_raise=to_raise,
        stacks={player: state.chips(seat) for seat, player in enumerate(players)},
        up_cards=dict(zip(players, state.ups, strict=True)),
        players_in=players_in,
        bets=bets,
        is_over=is_over,
    )
