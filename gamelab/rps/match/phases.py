"""What a match is doing, whoever plays it.

    READY, REVEALED, VOID ── a hand keeps still, or Space ──▶ WATCHING (if there is time to think)
             │                                                   ▼
             │ a pump                                         COUNTING
             ▼                                                   ▼
          PUMPING ◀────────── a pump takes over ──────────── THROWING
             └───────────────▶ REVEALED or VOID ◀────────────────┘

What turns out to have been no round goes back to READY, with a hint that says why.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from enum import Enum, auto

from gamelab.rps.match.score import Score
from gamelab.rps.match.seen import Pumping
from gamelab.rps.rules import Move

STILL_SECONDS = 0.7
"""A hand that keeps still for so long is counted in."""
BEATS, BEAT_SECONDS = 3, 0.45
THROW_SECONDS = 2.0
"""How long after the call a throw is waited for."""
PAUSE_AFTER_A_MATCH = 3.0
"""For this many seconds after a match ends, no hand begins the next."""
REMARK_SECONDS = 2.5
TAKEN_OUT = "That round is out of the score."


class Phase(Enum):
    WAITING = auto()
    """There is no opponent yet."""
    READY = auto()
    PUMPING = auto()
    """The player sets the pace."""
    WATCHING = auto()
    """The player thinks, and their face is watched."""
    COUNTING = auto()
    """The program sets the pace."""
    THROWING = auto()
    """The call has come, and the hand is being read."""
    REVEALED = auto()
    VOID = auto()


BETWEEN_ROUNDS = (Phase.READY, Phase.REVEALED, Phase.VOID)
COUNTED = (Phase.COUNTING, Phase.THROWING)


class Contest(ABC):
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
        self.clock = clock
        self._began, self._ends = 0.0, math.inf
        self._call: float | None = None
        """When the call comes, if this round was counted in."""
        self.hint = ""
        """What is seen of the player and what to do next, or "" if no hand is in view."""
        self._remark = ""
        self._remarked = -math.inf

    @property
    def corrected(self) -> bool:
        """Whether "Not my throw" was used in this match."""
        return self.score.corrected

    @property
    def remark(self) -> str:
        """Why what has just ended was no round."""
        is_fresh = self.clock() - self._remarked < REMARK_SECONDS
        return self._remark if is_fresh and self.phase is Phase.READY else ""

    @property
    def elapsed(self) -> float:
        """Seconds since this phase began."""
        return self.clock() - self._began

    @property
    def beats(self) -> int:
        """How many beats of the chant have passed."""
        if self.phase is Phase.COUNTING:
            return min(BEATS, 1 + int(self.elapsed / BEAT_SECONDS))
        if self.phase is Phase.THROWING:
            return BEATS + 1
        return self.pumping.beats if self.pumping else 0

    @property
    def height(self) -> float:
        """How high the pumping fists are: from 0 at the foot of a stroke to 1 at its top."""
        if self.phase is Phase.COUNTING:
            return abs(math.sin(math.pi * self.elapsed / BEAT_SECONDS))
        return self.pumping.height if self.pumping else 0.0

    @property
    def is_running(self) -> bool:
        """Whether something will happen by the clock alone."""
        return self._ends < math.inf

    def _enter(self, phase: Phase, seconds: float = math.inf) -> None:
        self.phase, self.hint = phase, ""
        self._began = self.clock()
        self._ends = self._began + seconds
        if phase is not Phase.PUMPING:
            self.pumping = None

    @abstractmethod
    def _end_round(self, phase: Phase) -> None:
        """Forget the round under way, and enter this phase."""

    def _fail(self, why: str, is_a_round: bool) -> None:
        if is_a_round:
            self._void(why)
        else:
            self._end_round(Phase.READY)
            self._remark, self._remarked = why, self.clock()

    def _void(self, why: str) -> None:
        self.why_void = why
        self._end_round(Phase.VOID)

    def _may_begin(self) -> bool:
        is_just_won = self.score.is_final and self.phase is Phase.REVEALED
        return self.phase is not Phase.WAITING and not (
            is_just_won and self.elapsed < PAUSE_AFTER_A_MATCH
        )

    def _count_in(self) -> None:
        self._enter(Phase.COUNTING, BEATS * BEAT_SECONDS)
        self._call = self._ends

    def _make_the_call(self) -> None:
        self._enter(Phase.THROWING, THROW_SECONDS)

    def _follow(self, pumping: Pumping) -> None:
        if self.phase is not Phase.PUMPING:
            self._enter(Phase.PUMPING)
        self.pumping = pumping
        if self.score.is_final and pumping.beats > 1:
            self.score.clear()
