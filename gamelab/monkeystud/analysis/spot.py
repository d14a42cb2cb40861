"""What one seat knows of a hand, read from the arguments of `play` and nothing else.

Here cards are numbered 0 to 31 with no gaps, so that they index arrays.
"""

from dataclasses import dataclass

from gamelab.monkeystud.rules.hand_state import HandState, Move, Turn
from gamelab.monkeystud.rules.ranking import DECK

INDEX = {card: index for index, card in enumerate(DECK)}


@dataclass
class Spot:
    """A hand so far. Once it is `over`, `turn` means nothing."""

    players: list[str]
    stacks: list[int]
    """Each seat's chips before the ante."""
    ante: int
    paid: list[int]
    ups: list[list[int]]
    holes: dict[int, int]
    """This seat's hole card, and any that were shown down."""
    moves: list[Move]
    turn: Turn
    over: bool = False
    gain: int = 0
    """This seat's chips now, less those that it had before the ante."""

    @property
    def hole(self) -> int:
        return self.holes[self.turn.seat]

    def showing(self, round: int) -> list[list[int]]:
        """Every seat's up cards as they were in a round."""
        return [cards[: round + 1] for cards in self.ups]


def read_spot(player_id: str, hand: list[int] | None, history: str) -> Spot | None:
    """The hand as this player sees it, or None if they were not dealt in."""
    state = HandState(history)
    if not hand or player_id not in state.players:
        return None
    me = state.players.index(player_id)
    ups = [[INDEX[card] for card in cards] for cards in state.ups]
    holes = {seat: INDEX[card] for seat, card in ({me: hand[0]} | state.shown).items()}
    return Spot(
        state.players, state.stacks, state.ante, state.paid, ups, holes, state.moves,
        state.turn(me), state.is_over, state.chips(me) - state.stacks[me],
    )  # fmt: skip
