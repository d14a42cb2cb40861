"""Fair rounds: the computer commits to its move before the player shows theirs."""

import math
from collections.abc import Callable, Sequence

from gamelab.errors import BadInput
from gamelab.rps.match.attempt import LEAST_PATIENCE, TWO_HANDS
from gamelab.rps.match.gestures import Reading
from gamelab.rps.match.landing import Landing
from gamelab.rps.match.phases import BETWEEN_ROUNDS, TAKEN_OUT, Contest, Phase
from gamelab.rps.match.score import Round
from gamelab.rps.match.seal import Seal
from gamelab.rps.match.seen import Pumping, Seen, Throw
from gamelab.rps.match.tells import LONGEST_WATCH, ClenchHabit, TellCollector, Tells
from gamelab.rps.rules import Move
from gamelab.vision.tracking.face import Face, RestingFace
from gamelab.vision.tracking.hands import clench

SHORTEST_WATCH, USUAL_WATCH = 3, 5
BEATS, BEAT_SECONDS = 3, 0.6
EARLY_SECONDS = 0.4
"""A stroke that lands this soon before the call is the throw."""
UNMOVED_PATIENCE = 0.9
"""A hand that only changes shape, with no stroke to time it by, may do so this late."""
THROW_SECONDS = 3.0
REST_SECONDS = 3.0
"""How long a result stays up before a hands-free round begins."""
VOIDS_IN_A_ROW = 3
"""After this many, the player has probably left, and hands-free play stops."""

CROWDED = "Two hands were up, and neither pumped. Pump with the chant to show which is yours."
NO_KEY = "No key was pressed in time."


class Match(Contest):
    """A match against the computer, driven by frames, keys and ticks. It asks `choose` for the
    computer's moves and reports each round to `on_round`.

    A move chosen with no tells is sealed at all times, so a key can be thrown at any moment and is
    still fair. A camera round seals a fresh one, knowing the tells: a quick round on the first
    beat, and a timed round when the watching ends.
    """

    def __init__(
        self,
        moves: Sequence[Move],
        choose: Callable[[Tells], Move],
        clock: Callable[[], float],
        on_round: Callable[[Round], object] = lambda played: None,
    ) -> None:
        super().__init__(moves, ("You", "Computer"), clock)
        self.is_timed = self.hands_free = False
        self.seal: Seal | None = None
        self.sealed_at = 0.0
        self.habit = ClenchHabit()
        self._choose, self._on_round = choose, on_round
        self._watch_seconds = USUAL_WATCH
        self._resting_face = RestingFace()
        self._tells = Tells()
        self._collector = TellCollector(0)
        self._landing = Landing(0, 0)
        self._has_camera = False
        self._voids = 0
        self._call = 0.0
        self._pump: int | None = None
        """The number of the pump that the seal was made for."""
        self._is_committed = False
        """Whether this round has had its second beat, after which nothing is sealed anew."""
        self._used = 0
        """The number of the last pump that was played or called off."""
        self._last_throw: Throw | None = None

    @property
    def watch_seconds(self) -> int:
        return self._watch_seconds

    @watch_seconds.setter
    def watch_seconds(self, seconds: int) -> None:
        if not SHORTEST_WATCH <= seconds <= LONGEST_WATCH:
            raise BadInput(f"It watches for {SHORTEST_WATCH} to {LONGEST_WATCH} seconds.")
        self._watch_seconds = seconds

    @property
    def beats(self) -> int:
        if self.phase is Phase.COUNTING:
            return min(BEATS, 1 + int(self.elapsed / BEAT_SECONDS))
        if self.phase is Phase.THROWING:
            return BEATS + 1
        return super().beats

    @property
    def height(self) -> float:
        """How high the fists are drawn. In a timed round they follow the clock, not the player."""
        if self.phase is Phase.COUNTING:
            return abs(math.sin(math.pi * self.elapsed / BEAT_SECONDS))
        return super().height

    @property
    def time_left(self) -> float:
        """The share of a timed round's one count-down that is still to run."""
        counting = BEATS * BEAT_SECONDS
        left = max(0.0, self._ends - self._clock())
        if self.phase is Phase.WATCHING:
            left += counting
        return min(1.0, left / (counting + (self.watch_seconds if self._has_camera else 0)))

    def tells_so_far(self) -> Tells:
        return self._collector.tells(self._clock(), self.habit.usual)

    def restart(self) -> None:
        """Begin a new match at nil all."""
        self.score.clear()
        self._call_off(Phase.READY)

    def pause(self) -> None:
        """Wait for `restart`, as when another player sits down."""
        self.seal = None
        self._enter(Phase.WAITING)

    def forget_face(self) -> None:
        self._resting_face = RestingFace()

    def start(self, has_camera: bool = True) -> None:
        """Begin a timed round. With no camera there is nothing to gather: just count down."""
        if self.phase in BETWEEN_ROUNDS and not self.score.is_final:
            self._voids, self._has_camera = 0, has_camera
            self._begin_timed_round()

    def cancel(self) -> None:
        """Call off the round under way, or the hands-free one to come."""
        if self.phase is not Phase.WAITING:
            self._call_off(self.phase if self.phase in BETWEEN_ROUNDS else Phase.READY)

    def lose_camera(self, why: str) -> None:
        is_watched = self.phase is Phase.PUMPING or (self._has_camera and self.is_running)
        if is_watched and self.phase not in BETWEEN_ROUNDS:
            self._void(why)
        if is_watched:
            self.cancel()
        self._has_camera = False

    def press(self, move: Move) -> None:
        """Throw by key, against whatever is sealed now."""
        if self.phase is not Phase.WAITING and not self.score.is_final and move in self.moves:
            self._reveal(move, by_key=True)

    def take_out(self) -> None:
        """The last round was misread. Whoever learned from it must unlearn it first."""
        self.score.take_out()
        self.habit.take_back()
        self.why_void = TAKEN_OUT
        self._call_off(Phase.VOID)

    def see(self, time: float, seen: Seen, face: Face | None = None) -> None:
        """Take in the frame that was captured at `time`."""
        self.tick()  # Seal first if it is due, so that a late frame is never a tell.
        expression = self._resting_face.read(face, time) if face else None
        is_waiting = self.phase in BETWEEN_ROUNDS and not self.is_timed
        if self.phase is Phase.WATCHING or is_waiting:
            is_theirs = seen.is_theirs or (self.is_timed and not seen.is_crowded)
            hand = seen.hand if is_theirs else None
            self._collector.note(time, clench(hand) if hand else None, expression)
        is_new = seen.throw != self._last_throw and self._pump is not None
        throw, self._last_throw = seen.throw if is_new else None, seen.throw
        if self.phase in (Phase.COUNTING, Phase.THROWING):
            self._see_timed_throw(time, seen, throw)
        elif not self.is_timed and self._may_pump():
            self._see_pump(seen.pumping, throw)

    def tick(self) -> None:
        """Move on if this phase's time is up. Each phase gets its whole time, however late."""
        if self._clock() < self._ends:
            return
        if self.phase is Phase.WATCHING:
            self._seal(self._collector.tells(self._ends, self.habit.usual))
            self._count_down()
        elif self.phase is Phase.COUNTING:
            self._enter(Phase.THROWING, THROW_SECONDS)
        elif self.phase is Phase.THROWING:
            self._void(self._landing.why_not() if self._has_camera else NO_KEY)
        elif self.hands_free and not self.score.is_final:
            self._begin_timed_round()
        else:
            self.cancel()

    def _see_pump(self, pumping: Pumping | None, throw: Throw | None) -> None:
        if throw:
            if self.score.is_final:
                self.cancel()
            elif throw.reading.move:
                self._reveal(throw.reading.move, by_key=False)
            else:
                self._void(throw.reading.why)
        elif pumping and pumping.number != self._used:
            # Past the second beat a hand may be opening, so the seal that stands must do.
            if pumping.number != self._pump and pumping.beats <= 2 and not self._is_committed:
                self._seal(self._collector.tells(pumping.began, self.habit.usual))
            self._pump = pumping.number
            self._is_committed |= pumping.beats >= 2
            if pumping.is_sure:
                self._follow(pumping)
        elif self._is_committed:
            self.cancel()
        elif self._pump is not None:  # A stray stroke, which was no round.
            if self.phase is Phase.PUMPING:
                self.cancel()
            else:
                self._pump = None
                self._seal(Tells())

    def _see_timed_throw(self, time: float, seen: Seen, throw: Throw | None) -> None:
        self._has_camera = True
        pumping, call = seen.pumping, self._call
        if throw and throw.reading.move:
            self._reveal(throw.reading.move, by_key=False)
            return
        if throw and throw.reading.why == TWO_HANDS:
            self._void(TWO_HANDS)
            return
        if pumping:
            self._pump = pumping.number
            if pumping.landed > call - EARLY_SECONDS and pumping.landed != self._landing.time:
                # A stroke well before the call may be one more beat, so it gets longer.
                patience = max(LEAST_PATIENCE, call - pumping.landed) + LEAST_PATIENCE / 2
                self._landing = Landing(pumping.landed, patience)
            if pumping.height > 0.5 and time - pumping.landed < BEAT_SECONDS:
                return
        reading = Reading(None, CROWDED) if seen.is_crowded else seen.reading
        if time < self._landing.time:
            self._landing = Landing(call, UNMOVED_PATIENCE, (reading.move,))
        elif move := self._landing.see(time, reading, seen.hand):
            self._reveal(move, by_key=False)

    def _begin_timed_round(self) -> None:
        if self._has_camera:
            self._enter(Phase.WATCHING, self.watch_seconds)
            self._collector = TellCollector(self._began)
        else:
            self._count_down()

    def _count_down(self) -> None:
        self._enter(Phase.COUNTING, BEATS * BEAT_SECONDS)
        self._call = self._ends
        self._landing = Landing(self._call, UNMOVED_PATIENCE)

    def _seal(self, tells: Tells) -> None:
        self._tells, self.sealed_at = tells, self._clock()
        self.seal = Seal(self._choose(tells))

    def _reveal(self, move: Move, by_key: bool) -> None:
        assert self.seal is not None
        played = Round(move, self.seal.move, self.seal, self._tells, by_key)
        self.score.add(played)
        self.habit.add(played.tells)
        self._voids = 0
        try:
            self._on_round(played)
        finally:  # An opened seal is never played again.
            self._end_round(Phase.REVEALED)

    def _void(self, why: str) -> None:
        self.why_void = why
        self._voids += 1
        self._end_round(Phase.VOID)

    def _end_round(self, phase: Phase) -> None:
        goes_on = self.is_timed and self.hands_free and self.is_running
        goes_on = goes_on and self._voids < VOIDS_IN_A_ROW and not self.score.is_final
        self._forget_round()
        self._enter(phase, REST_SECONDS if goes_on else math.inf)

    def _call_off(self, phase: Phase) -> None:
        self._forget_round()
        if phase is self.phase is Phase.REVEALED:
            self._ends = math.inf
        else:
            self._enter(phase)

    def _forget_round(self) -> None:
        """Replace the unplayed move, so that its round's tells reach no other round. It is never
        shown, or hiding your hand would be a way to peek."""
        self._used, self._pump = self._pump or self._used, None
        self._collector, self._is_committed = TellCollector(self._clock()), False
        self._seal(Tells())
