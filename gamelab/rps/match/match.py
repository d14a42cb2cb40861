"""Fair rounds: the computer commits to its move knowing nothing of the player's shape."""

from collections.abc import Callable, Sequence

from gamelab.errors import BadInput
from gamelab.rps.match import call
from gamelab.rps.match.attempt import BROKEN_OFF, MOST_PATIENCE, TOO_SMALL, UNSEEN
from gamelab.rps.match.landing import UNSETTLED
from gamelab.rps.match.phases import (
    BEAT_SECONDS,
    BEATS,
    BETWEEN_ROUNDS,
    STILL_SECONDS,
    TAKEN_OUT,
    Contest,
    Phase,
)
from gamelab.rps.match.pumps import ON_ITS_WAY
from gamelab.rps.match.score import Round
from gamelab.rps.match.seal import Seal
from gamelab.rps.match.seen import Pumping, Seen, Throw
from gamelab.rps.match.style import Style, Way
from gamelab.rps.match.tells import LONGEST_WATCH, ClenchHabit, TellCollector, Tells
from gamelab.rps.rules import Move
from gamelab.vision.tracking.face import Face, RestingFace
from gamelab.vision.tracking.hands import clench

SHORTEST_WATCH, USUAL_WATCH = 3, 5
LEFT_SECONDS = 0.8
"""A hand that is away for so long from the count that it began has called it off."""

KEEP_STILL = "Keep it still to be counted in, or pump a fist."
LEFT_EARLY = "Your hand left before the call. Keep it up until “Shoot!”"
NO_KEY = "No key was pressed in time."
NO_FRAMES = "The camera showed nothing in time."


class Match(Contest):
    """A match against the computer, driven by frames, keys and ticks. It asks `choose` for the
    computer's moves and reports each round to `on_round`. `phases.py` draws its states.

    A move chosen with no tells is sealed at all times, so a key can be thrown at any moment and is
    still fair. A camera round seals a fresh one, knowing the tells: on a pump's first beat, or as
    the count begins.
    """

    def __init__(
        self,
        moves: Sequence[Move],
        choose: Callable[[Tells], Move],
        clock: Callable[[], float],
        on_round: Callable[[Round], object] = lambda played: None,
    ) -> None:
        super().__init__(moves, ("You", "Computer"), clock)
        self.seal: Seal | None = None
        self.sealed_at = 0.0
        self.habit = ClenchHabit()
        self.style = Style()
        self._choose, self._on_round = choose, on_round
        self._watch_seconds = 0
        self._resting_face = RestingFace()
        self._tells = Tells()
        self._collector = TellCollector(0)
        self._has_camera = False
        self._was_asked_for = False
        """Whether the player surely wants this counted round, having pressed Space or thought."""
        self._why_not = call.Miss(NO_KEY)
        """Why the call has had no throw so far."""
        self._pump: int | None = None
        """The number of the pump that the seal was made for."""
        self._is_committed = False
        """Whether a count or a second beat has come, after which nothing is sealed anew."""
        self._used = 0
        """The number of the last pump that was played or called off."""
        self._last_throw: Throw | None = None

    @property
    def watch_seconds(self) -> int:
        """The time to think before each count, or 0 for none."""
        return self._watch_seconds

    @watch_seconds.setter
    def watch_seconds(self, seconds: int) -> None:
        if seconds and not SHORTEST_WATCH <= seconds <= LONGEST_WATCH:
            raise BadInput(f"It watches for {SHORTEST_WATCH} to {LONGEST_WATCH} seconds.")
        self._watch_seconds = seconds

    @property
    def time_left(self) -> float:
        """The share of a counted round's one count-down that is still to run."""
        counting = BEATS * BEAT_SECONDS
        left = max(0.0, self._ends - self.clock())
        if self.phase is Phase.WATCHING:
            left += counting
        return min(1.0, left / (counting + (self.watch_seconds if self._has_camera else 0)))

    def tells_so_far(self) -> Tells:
        return self._tells_until(self.clock(), self.phase is not Phase.WATCHING)

    def restart(self) -> None:
        """Begin a new match at nil all."""
        self.score.clear()
        self._end_round(Phase.READY)

    def pause(self) -> None:
        """Wait for `restart`, as when another player sits down."""
        self.seal = None
        self._enter(Phase.WAITING)

    def forget_face(self) -> None:
        """Someone else may be at the camera, with another face and another style."""
        self._resting_face, self.style = RestingFace(), Style()

    def start(self, has_camera: bool = True) -> None:
        """Begin a counted round at the player's word, without waiting for a hand."""
        if self.phase in BETWEEN_ROUNDS and not self.score.is_final:
            self._has_camera = has_camera
            self._begin_counted_round(was_asked_for=True)

    def cancel(self) -> None:
        """Call off the round under way. Between rounds, the seal stands."""
        if self.phase not in (Phase.WAITING, *BETWEEN_ROUNDS):
            self.style.spend()
            self._end_round(Phase.READY)

    def lose_camera(self, why: str) -> None:
        if self.phase is Phase.PUMPING or (self._has_camera and self.is_running):
            self._void(why)
        self._has_camera, self.hint = False, ""

    def press(self, move: Move) -> None:
        """Throw by key, against whatever is sealed now."""
        if self.phase is not Phase.WAITING and not self.score.is_final and move in self.moves:
            self.style.spend()
            self._reveal(move, by_key=True)

    def take_out(self) -> None:
        """The last round was misread. Whoever learned from it must unlearn it first."""
        self.score.take_out()
        self.habit.take_back()
        self._void(TAKEN_OUT)

    def put_right(self, move: Move, seat: int = 0) -> None:
        """Play the round that was just taken out with the true throw, against the same move."""
        if self.phase is not Phase.WAITING and (played := self.score.as_thrown(move, seat)):
            self._record(played)

    def see(self, time: float, seen: Seen, face: Face | None = None) -> None:
        """Take in the frame that was captured at `time`."""
        self.tick()  # Seal first if it is due, so that a late frame is never a tell.
        self.style.see(time, seen)
        self._has_camera = True
        if self.phase in (Phase.WATCHING, *BETWEEN_ROUNDS):
            self._gather_tells(time, seen, face)
        is_new = seen.throw != self._last_throw and self._pump is not None
        throw, self._last_throw = seen.throw if is_new else None, seen.throw
        pumping = seen.pumping if seen.pumping and seen.pumping.number != self._used else None
        if not self._may_begin():
            return
        if throw and (throw.is_a_round or not self.is_running):
            self._see_throw(throw)
        elif self.is_running:
            self._see_in_a_count(time, seen, pumping)
        elif self._has_joined_late(time, pumping):
            self._used = self._pump or self._used
            self._make_the_call()
        elif self._is_asking(seen, pumping):
            self._begin_counted_round(was_asked_for=self.watch_seconds > 0)
        else:
            self._see_pump(pumping)
        self.hint = self._hint_for(seen)

    def tick(self) -> None:
        """Move on if this phase's time is up. Each phase gets its whole time, however late."""
        if self.clock() < self._ends:
            return
        if self.phase is Phase.WATCHING:
            self._seal_and_count(self._ends)
        elif self.phase is Phase.COUNTING:
            if self.score.is_final:
                self.score.clear()
            self._make_the_call()
        else:
            self.style.spend()
            self._fail(
                self._why_not.why or UNSETTLED, self._was_asked_for or self._why_not.is_a_round
            )

    def _gather_tells(self, time: float, seen: Seen, face: Face | None) -> None:
        last = self.score.last
        self.style.note_early_shape(last.player if last else None)
        is_a_shape = seen.reading.move not in (None, Move.ROCK)
        hand = seen.hand if seen.is_theirs and not is_a_shape else None
        expression = self._resting_face.read(face, time) if face else None
        self._collector.note(time, clench(hand) if hand else None, expression)

    def _tells_until(self, deadline: float, is_pumped: bool) -> Tells:
        """A hand that is counted in may be showing its throw, so it is never a tell."""
        with_hand = is_pumped and self.style.hand_may_tell
        return self._collector.tells(deadline, self.habit.usual, with_hand)

    def _has_joined_late(self, time: float, pumping: Pumping | None) -> bool:
        """Whether a pump that took over a count has lain still since its second beat."""
        if self._call is None or pumping is None or time < self._call:
            return False
        is_down = pumping.height < ON_ITS_WAY and time - pumping.landed > MOST_PATIENCE
        return pumping.beats == 2 and is_down

    def _is_asking(self, seen: Seen, pumping: Pumping | None) -> bool:
        """Whether a hand has been held up for long enough to be counted in."""
        if self.phase is Phase.PUMPING and (self._is_committed or (pumping and pumping.beats > 1)):
            return False
        is_still = seen.showing is not None and seen.showing.held >= STILL_SECONDS
        return is_still and not self.style.objection()

    def _hint_for(self, seen: Seen) -> str:
        if self.phase is Phase.THROWING:
            return self._why_not.why
        if self.phase not in BETWEEN_ROUNDS or seen.showing is None:
            return ""
        move, advice = seen.showing.move, self.style.objection() or KEEP_STILL
        return f"{move.capitalize()}. {advice}" if move and seen.raised else advice

    def _see_pump(self, pumping: Pumping | None) -> None:
        if pumping:
            # Past the second beat a hand may be opening, so the seal that stands must do.
            if pumping.number != self._pump and pumping.beats <= 2 and not self._is_committed:
                self._seal(self._tells_until(pumping.began, self.phase is not Phase.WATCHING))
            self._pump = pumping.number
            self._is_committed |= pumping.beats >= 2
            # One who holds their shapes up also lowers them, which is one stroke.
            if pumping.is_sure and (pumping.beats > 1 or self.style.way is not Way.HOLDS):
                self._follow(pumping)
        elif self.phase is Phase.PUMPING and self._call is not None:  # The count stands.
            self._make_the_call()
        elif self.phase is Phase.PUMPING:
            self._end_round(Phase.READY)
        elif self._pump is not None:  # A stray stroke, which was no round.
            self._pump, self._is_committed = None, False
            self._seal(Tells())

    def _see_throw(self, throw: Throw) -> None:
        move, why = throw.reading
        may_be_holding = why in (BROKEN_OFF, TOO_SMALL)
        if may_be_holding and self._call is not None:  # The count stands.
            self._make_the_call()
        elif self.score.is_final:
            self._end_round(Phase.READY)
        elif move:
            self.style.played(Way.PUMPS)
            self._reveal(move, by_key=False)
        else:
            if why != UNSEEN and not (may_be_holding and self.style.way is Way.HOLDS):
                self.style.spend(until_it_leaves=True)
            self._fail(why, throw.is_a_round)

    def _see_in_a_count(self, time: float, seen: Seen, pumping: Pumping | None) -> None:
        if pumping and pumping.is_sure and pumping.beats > 1:
            self._see_pump(pumping)
        elif not self._was_asked_for and self.style.away_seconds > LEFT_SECONDS:
            self._fail(LEFT_EARLY, is_a_round=False)
        elif self.phase is Phase.THROWING and self._call is not None:
            answer = call.read(seen, time, self._call)
            if isinstance(answer, Move):
                self.style.played(Way.HOLDS)
                self._reveal(answer, by_key=False)
            else:
                self._why_not = answer

    def _begin_counted_round(self, was_asked_for: bool) -> None:
        self._was_asked_for = was_asked_for
        self._why_not = call.Miss(NO_FRAMES if self._has_camera else NO_KEY)
        if self._pump is not None:  # The tells that a stray stroke was sealed with are stale.
            self._pump, self._is_committed = None, False
            self._seal(Tells())
        if not self._has_camera:
            self._count_in()
        elif self.watch_seconds:
            self._enter(Phase.WATCHING, self.watch_seconds)
            self._collector = TellCollector(self._began)
        else:
            self._seal_and_count(self.clock())

    def _seal_and_count(self, deadline: float) -> None:
        self._seal(self._tells_until(deadline, is_pumped=False))
        self._is_committed = True
        self._count_in()

    def _seal(self, tells: Tells) -> None:
        self._tells, self.sealed_at = tells, self.clock()
        self.seal = Seal(self._choose(tells))

    def _reveal(self, move: Move, by_key: bool) -> None:
        assert self.seal is not None
        self._record(Round(move, self.seal.move, self.seal, self._tells, by_key))

    def _record(self, played: Round) -> None:
        self.score.add(played)
        self.habit.add(played.tells)
        try:
            self._on_round(played)
        finally:  # An opened seal is never played again.
            self._end_round(Phase.REVEALED)

    def _end_round(self, phase: Phase) -> None:
        """Replace the unplayed move, so that its round's tells reach no other round. It is never
        shown, or hiding your hand would be a way to peek."""
        self._used, self._pump = self._pump or self._used, None
        self._collector, self._is_committed = TellCollector(self.clock()), False
        self._call = None
        self._seal(Tells())
        self._enter(phase)
