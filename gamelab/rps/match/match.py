"""Fair rounds: the computer commits to its move before the player shows theirs."""

import hashlib
import math
import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from gamelab.errors import BadInput
from gamelab.rps.match.gestures import Reading
from gamelab.rps.match.hold import Hold
from gamelab.rps.match.tells import Notebook, Tells
from gamelab.rps.rules import Move, Outcome, outcome
from gamelab.vision.tracking.face import Face, RestingFace
from gamelab.vision.tracking.hands import Hand, clench

SHORTEST_THINKING, USUAL_THINKING, LONGEST_THINKING = 3, 5, 30
LOCK_SECONDS = 0.7
BEATS, BEAT_SECONDS = 3, 0.6
THROW_SECONDS = 3.0
REST_SECONDS = 3.0
"""How long a result stays up before a hands-free round begins."""
VOIDS_IN_A_ROW = 3
"""After this many, the player has probably left, and hands-free play stops."""


class Phase(Enum):
    WAITING = auto()
    """There is no opponent yet."""
    READY = auto()
    THINKING = auto()
    LOCKED = auto()
    COUNTING = auto()
    THROWING = auto()
    REVEALED = auto()
    VOID = auto()


BETWEEN_ROUNDS = (Phase.READY, Phase.REVEALED, Phase.VOID)


@dataclass(frozen=True)
class Seal:
    """A promise of a move. The digest gives nothing away, and fits no other move."""

    move: Move
    nonce: str = field(default_factory=lambda: secrets.token_hex(16))

    @property
    def text(self) -> str:
        return f"{self.move}:{self.nonce}"

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()


@dataclass(frozen=True)
class Round:
    player: Move
    seal: Seal
    tells: Tells
    by_key: bool

    @property
    def computer(self) -> Move:
        return self.seal.move

    @property
    def outcome(self) -> Outcome:
        return outcome(self.player, self.computer)


class Match:
    """Feed it frames, keys and ticks. It asks `choose` for moves and reports to `on_round`.

    A move is sealed at all times, so a key can be thrown at any moment and is still fair.
    A camera round seals a fresh one, knowing the tells, when the thinking time ends.
    """

    def __init__(
        self,
        moves: Sequence[Move],
        choose: Callable[[Tells], Move],
        clock: Callable[[], float],
        on_round: Callable[[Round], object] = lambda played: None,
    ) -> None:
        self.moves = tuple(moves)
        self.first_to: int | None = None
        """The wins that end the match, or None to play on for ever."""
        self.hands_free = False
        self.phase = Phase.WAITING
        self.seal: Seal | None = None
        self.last: Round | None = None
        self.why_void = ""
        self._choose, self._clock, self._on_round = choose, clock, on_round
        self._thinking_seconds = USUAL_THINKING
        self._score = Counter[Outcome]()
        self._resting_face = RestingFace()
        self._tells = Tells()
        self._notebook = Notebook(0)
        self._hold = Hold(0)
        self._watching = False
        self._voids = 0
        self._began, self._ends = 0.0, math.inf

    @property
    def thinking_seconds(self) -> int:
        return self._thinking_seconds

    @thinking_seconds.setter
    def thinking_seconds(self, seconds: int) -> None:
        if not SHORTEST_THINKING <= seconds <= LONGEST_THINKING:
            raise BadInput(f"Thinking time is {SHORTEST_THINKING} to {LONGEST_THINKING} seconds.")
        self._thinking_seconds = seconds

    @property
    def wins(self) -> int:
        return self._score[Outcome.WIN]

    @property
    def losses(self) -> int:
        return self._score[Outcome.LOSS]

    @property
    def ties(self) -> int:
        return self._score[Outcome.TIE]

    @property
    def is_over(self) -> bool:
        return self.first_to is not None and max(self.wins, self.losses) >= self.first_to

    @property
    def is_running(self) -> bool:
        """Whether something will happen by the clock alone."""
        return self._ends < math.inf

    @property
    def elapsed(self) -> float:
        """Seconds since this phase began."""
        return self._clock() - self._began

    @property
    def remaining(self) -> float:
        return max(0.0, self._ends - self._clock())

    @property
    def count(self) -> int:
        """The number that the count-down has reached."""
        return max(1, math.ceil(min(BEATS, self.remaining / BEAT_SECONDS)))

    def tells_so_far(self) -> Tells:
        return self._notebook.tells(self._clock())

    def restart(self) -> None:
        """Begin a new match at nil all."""
        self._score.clear()
        self.last = None
        self._lock(Tells())
        self._enter(Phase.READY)

    def pause(self) -> None:
        """Wait for `restart`, as when another player sits down."""
        self.seal = None
        self._enter(Phase.WAITING)

    def forget_face(self) -> None:
        self._resting_face = RestingFace()

    def start(self, watching: bool = True) -> None:
        """Begin a round. With nobody `watching` there is nothing to gather: just count down."""
        if self.phase in BETWEEN_ROUNDS and not self.is_over:
            self._voids = 0
            self._watching = watching
            self._begin_round()

    def cancel(self) -> None:
        """Call off the round under way, or the hands-free one to come."""
        if self.phase in BETWEEN_ROUNDS:
            self._ends = math.inf
        elif self.phase is not Phase.WAITING:
            self._enter(Phase.READY)

    def lose_camera(self, why: str) -> None:
        if self._watching and self.is_running and self.phase not in BETWEEN_ROUNDS:
            self._void(why)
        if self._watching:
            self.cancel()
        self._watching = False

    def press(self, move: Move) -> None:
        """Throw by key, against whatever is sealed now."""
        if self.phase is not Phase.WAITING and not self.is_over and move in self.moves:
            self._reveal(move, by_key=True)

    def see(
        self, time: float, reading: Reading, hand: Hand | None = None, face: Face | None = None
    ) -> None:
        """Take in the frame that was captured at `time`."""
        self.tick()  # Lock first if it is due, so that a late frame is never a tell.
        expression = self._resting_face.read(face, time) if face else None
        if self.phase is Phase.THINKING:
            self._notebook.note(time, clench(hand) if hand else None, expression)
        elif self.phase in (Phase.COUNTING, Phase.THROWING):
            self._watching = True
            if move := self._hold.see(time, reading, hand):
                self._reveal(move, by_key=False)

    def tick(self) -> None:
        """Move on if this phase's time is up. Each phase gets its whole time, however late."""
        if self._clock() < self._ends:
            return
        if self.phase is Phase.THINKING:
            self._lock(self._notebook.tells(self._ends))
            self._enter(Phase.LOCKED, LOCK_SECONDS)
        elif self.phase is Phase.LOCKED:
            self._count_down()
        elif self.phase is Phase.COUNTING:
            self._enter(Phase.THROWING, THROW_SECONDS)
        elif self.phase is Phase.THROWING:
            self._void(self._hold.why_not() if self._watching else "No key was pressed in time.")
        elif self.hands_free and not self.is_over:
            self._begin_round()
        else:
            self.cancel()

    def _enter(self, phase: Phase, seconds: float = math.inf) -> None:
        self.phase = phase
        self._began = self._clock()
        self._ends = self._began + seconds

    def _begin_round(self) -> None:
        if self._watching:
            self._enter(Phase.THINKING, self.thinking_seconds)
            self._notebook = Notebook(self._began)
        else:
            self._count_down()

    def _lock(self, tells: Tells) -> None:
        self._tells = tells
        self.seal = Seal(self._choose(tells))

    def _count_down(self) -> None:
        self._enter(Phase.COUNTING, BEATS * BEAT_SECONDS)
        self._hold = Hold(self._ends)

    def _reveal(self, move: Move, by_key: bool) -> None:
        assert self.seal is not None
        self.last = played = Round(move, self.seal, self._tells, by_key)
        self._score[played.outcome] += 1
        self._voids = 0
        self._end_round(Phase.REVEALED)
        try:
            self._on_round(played)
        finally:  # An opened seal is never played again.
            if self.seal is played.seal:
                self._lock(Tells())

    def _void(self, why: str) -> None:
        """The move stays sealed, or hiding your hand would be a way to peek at it."""
        self.why_void = why
        self._voids += 1
        self._end_round(Phase.VOID)

    def _end_round(self, phase: Phase) -> None:
        goes_on = self.hands_free and self.is_running and self._voids < VOIDS_IN_A_ROW
        self._enter(phase, REST_SECONDS if goes_on and not self.is_over else math.inf)
