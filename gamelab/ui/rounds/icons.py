"""Each move's icon and colour."""

from gamelab.rps.rules import Move
from gamelab.ui import theme

ICONS = {
    Move.ROCK: "fa6s.hand-back-fist",
    Move.PAPER: "fa6s.hand",
    Move.SCISSORS: "fa6s.hand-scissors",
    Move.LIZARD: "fa6s.hand-lizard",
    Move.SPOCK: "fa6s.hand-spock",
}
_SERIES = dict(zip(Move, (1, 4, 3, 8, 6), strict=True))


def move_ink(move: Move) -> str:
    return theme.colours().series[_SERIES[move]]
