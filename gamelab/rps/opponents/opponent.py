"""The computer player of both hand games."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

from gamelab.errors import BadInput
from gamelab.rps.match.tells import Tells
from gamelab.rps.opponents.classic import Classic, Strikes
from gamelab.rps.opponents.explanation import Thinking
from gamelab.rps.rules import FIVE, THREE, Move, parse_move

LEVELS = ("adaptive", "classic", "random")


class Level(Protocol):
    def think(self, tells: Tells, rng: Random) -> Thinking:
        """Choose a move. Nothing is remembered, so a voided round leaves no trace."""

    def learn(self, player: Move, computer: Move, tells: Tells) -> None: ...


class Opponent:
    """Call `choose` before each throw and `observe` after it."""

    def __init__(
        self, level: str = "adaptive", seed: int | None = None, moves: Sequence[Move] = THREE
    ) -> None:
        if tuple(moves) not in (THREE, FIVE):
            raise BadInput("The moves are rock, paper, scissors, and perhaps lizard and Spock.")
        self.level = level
        self.moves = THREE if len(moves) == len(THREE) else FIVE
        self.thinking: Thinking | None = None
        """Why it made its latest choice."""
        self._strategy = _strategy(level, self.moves)
        self._rng = Random(None if seed is None else int(seed))
        self._tells = Tells()

    @property
    def strikes(self) -> Strikes | None:
        """Where the classic level's contest between habit and tells stands."""
        return self._strategy.strikes if isinstance(self._strategy, Classic) else None

    def choose(self, tells: Tells | None = None) -> Move:
        """The computer's next move."""
        self._tells = _checked(tells or Tells())
        self.thinking = self._strategy.think(self._tells, self._rng)
        return self.thinking.move

    def observe(self, player: str, computer: str, tells: Tells | None = None) -> None:
        """Learn from a round. The tells are those given to `choose`, unless others are passed."""
        throws = parse_move(player, self.moves), parse_move(computer, self.moves)
        self._strategy.learn(*throws, _checked(tells) if tells else self._tells)
        self._tells = Tells()


class _RandomLevel:
    def __init__(self, moves: tuple[Move, ...]) -> None:
        self._moves = moves

    def think(self, tells: Tells, rng: Random) -> Thinking:
        even = dict.fromkeys(self._moves, 1 / len(self._moves))
        return Thinking(rng.choice(self._moves), None, "It played at random.", even)

    def learn(self, player: Move, computer: Move, tells: Tells) -> None:
        """Random play has nothing to learn."""


def _checked(tells: Tells) -> Tells:
    tells.check()  # `_replace` makes a copy without checking it.
    return tells


def _strategy(level: str, moves: tuple[Move, ...]) -> Level:
    if level == "adaptive":
        from gamelab.rps.opponents.adaptive.level import Adaptive

        return Adaptive(moves)
    if level == "classic":
        return Classic(moves)
    if level == "random":
        return _RandomLevel(moves)
    raise BadInput(f"{level!r} is not a level. Use {', '.join(LEVELS[:-1])} or {LEVELS[-1]}.")
