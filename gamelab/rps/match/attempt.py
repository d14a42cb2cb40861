"""Reads the hand that ends one pump, and judges whether it made a throw."""

from collections import Counter
from collections.abc import Iterable

from gamelab.rps.match.gestures import Reading
from gamelab.rps.match.landing import Landing
from gamelab.rps.match.pumping_hand import PumpingHand
from gamelab.rps.match.pumps import Pump
from gamelab.rps.rules import FIVE, Move
from gamelab.vision.tracking.hands import Hand

LEAST_PATIENCE, MOST_PATIENCE = 0.38, 0.6
"""The seconds that a landed fist is given to open, or to rise for another beat."""
SHORTEST_PUMP, SHORTEST_UNSEEN, SHORTEST_OF_TWO = 0.15, 0.6, 1.2
"""The shortest stroke that counts, in palm lengths, since a fist that only nods is not pumping. It
must be longer if no fist was made out in the pump, and longer still if a beat was missed."""

BROKEN_OFF = "The pump broke off. Throw on the third beat, or the fourth."
TOO_SMALL = "That pump was too small. Move your whole forearm."
NOT_A_FIST = "Your hand was open as it pumped. Pump a fist."
UNSEEN = "Something pumped, but no hand could be made out. Turn your hand to the camera."
TWO_HANDS = "Two hands pumped. Who is playing?"

_OPEN = (Move.PAPER, Move.SCISSORS, Move.SPOCK)


class Attempt:
    """What has been seen of the hand behind one pump."""

    def __init__(self, pump: Pump) -> None:
        self.pump = pump
        self.finder = PumpingHand()
        self.landing: Landing | None = None
        self.beats_at_the_head: set[int] = set()
        self._fist_frames, self._open_frames = Counter[int](), Counter[int]()
        """By beat, the frames in which the hand was a fist, and those in which it was open."""

    @property
    def saw_a_fist(self) -> bool:
        return self._fist_frames.total() > 0

    @property
    def is_a_scratch(self) -> bool:
        at_the_head = self.beats_at_the_head
        return len(at_the_head) > 1 or len(self.pump.beats) in at_the_head

    def watch_last_beat(self) -> Landing:
        """The landing of the pump's latest beat, begun afresh if that beat is new."""
        pump, beat = self.pump, self.pump.beats[-1]
        if self.landing is None or self.landing.time != beat.time:
            patience = min(MOST_PATIENCE, max(LEAST_PATIENCE, 1.3 * pump.slowest_rise))
            # With a beat missing, this may be the second, so nothing is taken in a hurry.
            self.landing = Landing(beat.time, patience, FIVE if len(pump.beats) < 3 else ())
            self.finder.lose()
        return self.landing

    def note_shape(self, reading: Reading) -> None:
        frames = self._open_frames if reading.move in _OPEN else self._fist_frames
        frames[len(self.pump.beats)] += 1

    def beats(self, move: Move) -> int:
        """How many beats led to this shape. A fist that beat twice, and opened as the third beat
        was due, had three."""
        beats = self.pump.beats
        if len(beats) == 2 and move in _OPEN and self.landing and self._fist_frames[2] >= 2:
            is_on_the_beat = (
                self.landing.shown - beats[1].time > (beats[1].time - beats[0].time) / 2
            )
            return 3 if is_on_the_beat else 2
        return len(beats)

    def fault(self, move: Move, other_hands: Iterable[Hand], unit: int) -> str:
        """Why a hand that has come to rest is still no throw, or "" if it is one.

        `other_hands` are behind other pumps, and `unit` is the picture's shorter side in pixels.
        """
        pump, hand, beats = self.pump, self.finder.hand, self.beats(move)
        fists = self._fist_frames.total() - self._fist_frames[beats]
        open_hands = self._open_frames.total() - self._open_frames[len(pump.beats)]
        shortest = SHORTEST_OF_TWO if beats <= 2 else SHORTEST_PUMP if fists else SHORTEST_UNSEEN
        before, last = (beat.travel for beat in pump.beats[-2:])
        # Fingers that open hide part of the last stroke.
        stroke = before if move in _OPEN and beats > 2 and fists else min(before, last)
        if stroke < shortest * (hand.size if hand else 0) / unit or before < last / 4:
            return TOO_SMALL if beats > 2 else BROKEN_OFF
        if open_hands >= 3 + 3 * fists:
            return NOT_A_FIST
        is_alone = all(pump.box.holds(*other.centre / unit) for other in other_hands)
        return TWO_HANDS if self.finder.has_a_twin or not is_alone else ""
