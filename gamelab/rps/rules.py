"""The moves, and what beats what."""

from collections.abc import Sequence
from enum import StrEnum

from gamelab.errors import BadInput


class Move(StrEnum):
    ROCK = "rock"
    PAPER = "paper"
    SCISSORS = "scissors"
    LIZARD = "lizard"
    SPOCK = "spock"

    @property
    def word(self) -> str:
        """The move as it is written inside a sentence."""
        return "Spock" if self is Move.SPOCK else self.value


class Outcome(StrEnum):
    """How a round ended for the player."""

    WIN = "win"
    LOSS = "loss"
    TIE = "tie"


THREE = (Move.ROCK, Move.PAPER, Move.SCISSORS)
FIVE = (*THREE, Move.LIZARD, Move.SPOCK)
KEYS = dict(zip(FIVE, "RPSLK", strict=True))

_VERBS = {
    (Move.SCISSORS, Move.PAPER): "cuts",
    (Move.PAPER, Move.ROCK): "covers",
    (Move.ROCK, Move.LIZARD): "crushes",
    (Move.LIZARD, Move.SPOCK): "poisons",
    (Move.SPOCK, Move.SCISSORS): "smashes",
    (Move.SCISSORS, Move.LIZARD): "decapitates",
    (Move.LIZARD, Move.PAPER): "eats",
    (Move.PAPER, Move.SPOCK): "disproves",
    (Move.SPOCK, Move.ROCK): "vaporizes",
    (Move.ROCK, Move.SCISSORS): "crushes",
}
_SPELLINGS = {move.value: move for move in Move} | {
    "r": Move.ROCK,
    "stone": Move.ROCK,
    "p": Move.PAPER,
    "s": Move.SCISSORS,
    "scissor": Move.SCISSORS,
    "l": Move.LIZARD,
    "k": Move.SPOCK,
}


def beats(move: Move, other: Move) -> bool:
    return (move, other) in _VERBS


def outcome(player: Move, computer: Move) -> Outcome:
    if player == computer:
        return Outcome.TIE
    return Outcome.WIN if beats(player, computer) else Outcome.LOSS


def points(move: Move, other: Move) -> int:
    """1 if `move` wins, -1 if it loses, 0 for a tie."""
    return beats(move, other) - beats(other, move)


def rule(move: Move, other: Move) -> str:
    """The rule that settles two moves, given in either order: "Paper covers rock"."""
    if move == other:
        return f"Both threw {move.word}"
    winner, loser = (move, other) if beats(move, other) else (other, move)
    return f"{winner.capitalize()} {_VERBS[winner, loser]} {loser.word}"


def wheel(moves: Sequence[Move]) -> tuple[Move, ...]:
    """The moves in the circle where an odd number of steps forward is always a winning move."""
    return THREE if len(moves) == len(THREE) else (*THREE, Move.SPOCK, Move.LIZARD)


def parse_move(text: str, moves: Sequence[Move] = FIVE) -> Move:
    """A move from its word or its letter (K is Spock), in either case."""
    move = _SPELLINGS.get(str(text).strip().lower())
    if move is None or move not in moves:
        *others, last = (each.word for each in moves)
        raise BadInput(f"{str(text)[:40]!r} is not a move. Use {', '.join(others)} or {last}.")
    return move
