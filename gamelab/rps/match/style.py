"""How one person plays, and so whether the hand that they hold up asks for a round."""

import math
from enum import Enum, auto

from gamelab.rps.match.gestures import NO_THROW
from gamelab.rps.match.posture import Posture
from gamelab.rps.match.seen import Seen
from gamelab.rps.rules import Move
from gamelab.vision.tracking.hands import Hand

GONE_SECONDS, NEW_PLAYER_SECONDS = 0.3, 4.0
"""A hand that is away for the first has left. After the second, the next may be anyone's."""
MOVED = 1.2
"""A hand that has gone this many palm lengths from where it was played is a new showing."""
SHOWN_SECONDS = 0.3
GUARDED_ROUNDS = 10
"""For so many rounds after a shape was shown before the seal, the hand is no tell."""

TOO_LOW = "Raise your hand higher to play."
AT_THE_HEAD = "To play, hold your hand clear of your face."
CROWDED = "Two hands are up. Lower one, or pump the one that plays."
PUMP_AGAIN = "Pump when you are ready."
RAISE_AGAIN = "Pump again, or lower your hand and raise it."
PLAYED = "To play again, change shape, or lower your hand and raise it."


class Way(Enum):
    UNKNOWN = auto()
    PUMPS = auto()
    HOLDS = auto()


class Style:
    def __init__(self) -> None:
        self.way = Way.UNKNOWN
        self._is_spent = False
        """Whether the hand in view has had its round, and has not moved on since."""
        self._spent_move: Move | None = None
        """The shape that it had. None if only leaving will do, as after a pump."""
        self._spent_hand: Hand | None = None
        self._last = Seen()
        self._up_at = self._time = -math.inf
        self._guarded = 0

    @property
    def hand_may_tell(self) -> bool:
        """Whether the hand may be a tell in this round.

        Leaving out only the rounds with an open shape would not do: a hand that told nothing
        would then mean "not rock". So one early shape silences the hand for many rounds.
        """
        return self.way is Way.PUMPS and not self._guarded

    @property
    def away_seconds(self) -> float:
        return self._time - self._up_at

    def see(self, time: float, seen: Seen) -> None:
        self._time, self._last = time, seen
        is_pumping = seen.pumping is not None and seen.pumping.is_sure and seen.pumping.beats > 1
        is_up = seen.posture is not Posture.LOWERED or (
            self._is_spent and not self._has_moved(seen)
        )
        if is_pumping or (seen.showing and is_up):
            self._up_at = time
        if self.away_seconds > GONE_SECONDS or self._has_moved_on(seen):
            self._is_spent = False
        if self.away_seconds > NEW_PLAYER_SECONDS:
            self.way = Way.UNKNOWN

    def note_early_shape(self, last_throw: Move | None) -> None:
        """Call this for each frame before the seal. The last throw, if still held, is no news."""
        showing = self._last.showing
        if not showing or showing.move in (None, Move.ROCK):
            return
        if self._is_spent and showing.move == last_throw:
            return
        if self._time - showing.formed >= SHOWN_SECONDS:
            self._guarded = GUARDED_ROUNDS

    def played(self, way: Way) -> None:
        self.way = way
        self._guarded = GUARDED_ROUNDS if way is Way.HOLDS else max(0, self._guarded - 1)
        self.spend(until_it_leaves=way is Way.PUMPS)

    def spend(self, until_it_leaves: bool = False) -> None:
        """One showing is one round: the hand in view must move on before it starts another."""
        showing, self._spent_hand = self._last.showing, self._last.hand
        self._is_spent = until_it_leaves or showing is not None
        self._spent_move = showing.move if showing and not until_it_leaves else None

    def objection(self) -> str:
        """Why the hand in view will not be counted in however still it keeps, or "" if it will."""
        seen = self._last
        if seen.showing is None:
            return ""
        if self.way is Way.PUMPS and (seen.showing.is_a_fist or not seen.raised):
            return PUMP_AGAIN
        if seen.posture is not Posture.RAISED:
            return TOO_LOW if seen.posture is Posture.LOWERED else AT_THE_HEAD
        if seen.showing.move is None:
            return seen.reading.why or NO_THROW
        if self._is_spent:
            return PLAYED if self._spent_move else RAISE_AGAIN
        return CROWDED if seen.is_crowded else ""

    def _has_moved(self, seen: Seen) -> bool:
        hand, was = seen.hand, self._spent_hand
        return bool(hand and was and math.dist(hand.centre, was.centre) > MOVED * was.size)

    def _has_moved_on(self, seen: Seen) -> bool:
        showing = seen.showing
        if showing is None or (self._spent_move is None and self.way is Way.PUMPS):
            return False
        if self._spent_move is None:
            return showing.is_open and showing.held >= SHOWN_SECONDS
        if self._has_moved(seen):
            return True
        return showing.move not in (None, self._spent_move) and showing.held >= SHOWN_SECONDS
