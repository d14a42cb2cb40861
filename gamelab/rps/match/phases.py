"""What a match is doing, whoever plays it."""

import math
from collections.abc import Callable, Sequence
from enum import Enum, auto

from gamelab.rps.match.score import Score
from gamelab.rps.match.seen import Pumping
from gamelab.rps.rules import Move

PAUSE_AFTER_A_MATCH = 3.0
"""For this many seconds after a match ends, a pump does not begin the next."""
TAKEN_OUT = "That round is out of the score."


class Phase(Enum):
    WAITING = auto()
    """There is no opponent yet."""
    READY = auto()
    PUMPING = auto()
    WATCHING = auto()
    """The timed round gathers tells, then counts, then waits for the throw."""
    COUNTING = auto()
    THROWING = auto()
    REVEALED = auto()
    VOID = auto()


BETWEEN_ROUNDS = (Phase.READY, Phase.REVEALED, Phase.VOID)


class Contest:
    """The score and the phase, which a match against the computer and one of two people share."""

    def __init__(
        self, moves: Sequence[Move], names: Sequence[str], clock: Callable[[], float]
    ) -> None:
        self.moves, self.names = tuple(moves), list(names)
        self.score = Score()
        self.phase = Phase.WAITING
        self.why_void = ""
        self.pumping: Pumping | None = None
        """The pump that this round follows."""
        self._clock = clock
        self._began, self._ends = 0.0, math.inf

    @property
    def corrected(self) -> bool:
        """Whether "Not my throw" was used in this match."""
        return self.score.corrected

    @property
    def elapsed(self) -> float:
        """Seconds since this phase began."""
        return self._clock() - self._began

    @property
    def beats(self) -> int:
        """How many beats of the chant have passed."""
        return self.pumping.beats if self.pumping else 0

    @property
    def height(self) -> float:
        """How high the pumping fists are: from 0 at the foot of a stroke to 1 at its top."""
        return self.pumping.height if self.pumping else 0.0

    @property
    def is_running(self) -> bool:
        """Whether something will happen by the clock alone."""
        return self._ends < math.inf

    def _enter(self, phase: Phase, seconds: float = math.inf) -> None:
        self.phase = phase
        self._began = self._clock()
        self._ends = self._began + seconds
        if phase is not Phase.PUMPING:
            self.pumping = None

    def _may_pump(self) -> bool:
        is_just_won = self.score.is_final and self.phase is Phase.REVEALED
        return self.phase is not Phase.WAITING and not (
            is_just_won and self.elapsed < PAUSE_AFTER_A_MATCH
        )

    def _follow(self, pumping: Pumping) -> None:
        if self.phase is not Phase.PUMPING:
            self._enter(Phase.PUMPING)
        self.pumping = pumping
        if self.score.is_final and pumping.beats > 1:
            self.score.clear()
