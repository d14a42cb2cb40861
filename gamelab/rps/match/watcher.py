"""Turns frames into pumps and throws. It runs on the inference thread, and reports by values."""

from collections.abc import Callable, Sequence

from gamelab.rps.match.attempt import BROKEN_OFF, Attempt
from gamelab.rps.match.gestures import NO_HAND, Reading, read_throw, unless_cut_off
from gamelab.rps.match.landing import LIKE_A_FIST
from gamelab.rps.match.pumping_hand import MARGIN, shifted
from gamelab.rps.match.pumps import Pump, Pumps
from gamelab.rps.match.seen import Pumping, Seen, Side, Throw
from gamelab.rps.match.waiting_hand import WaitingHand
from gamelab.vision.camera.pipeline import Frame, Sight
from gamelab.vision.opencv import Image
from gamelab.vision.tracking.hands import Hand
from gamelab.vision.tracking.tracker import Tracker

Read = Callable[[Image, Hand | None], Reading]
RoundSight = Sight[tuple[Seen, ...]]
"""A frame, with what was seen of each player in it."""

FASTEST_RATE = 45
"""Frames a second. Any closer together, and a slow stroke moves less than a pixel."""
FIRST_BEAT_SECONDS = 0.5
"""How long a hand is looked for where something has come down once."""


def by_geometry(image: Image, hand: Hand | None) -> Reading:
    return read_throw(hand)


class Watcher:
    """Looks at each frame for the players on these `sides` of the picture."""

    def __init__(self, read: Read = by_geometry, sides: Sequence[Side] = (Side.WHOLE,)) -> None:
        self._players = [_Player(read, side, is_alone=len(sides) == 1) for side in sides]
        self._last: RoundSight | None = None

    def look(self, frame: Frame, tracker: Tracker) -> RoundSight:
        if self._last and 0 <= frame.time - self._last.frame.time < 1 / FASTEST_RATE:
            return self._last
        seen = tuple(player.look(frame, tracker) for player in self._players)
        # The face is for tells, which end where the pump begins.
        is_waiting = len(seen) == 1 and not self._players[0].is_busy
        face = tracker.track(frame.image, frame.time, hands=False)[1] if is_waiting else None
        if face and seen[0].hand and face.covers(seen[0].hand.points):  # A cheek, not a fist.
            seen = (seen[0]._replace(hand=None, reading=Reading(None, NO_HAND)),)
        others = tuple(each.hand for each in seen[1:] if each.hand)
        self._last = Sight(frame, seen[0].hand, face, seen, others)
        return self._last


class _Player:
    def __init__(self, read: Read, side: Side, is_alone: bool) -> None:
        self._read, self._side, self._is_alone = read, side, is_alone
        self._pumps = Pumps()
        self._attempts: dict[int, Attempt] = {}
        self._throw: Throw | None = None
        self._waiting = WaitingHand()
        self.is_busy = False

    def look(self, frame: Frame, tracker: Tracker) -> Seen:
        left, right = (round(share * frame.image.shape[1]) for share in self._side.value)
        image, time = frame.image[:, left:right], frame.time
        for stopped in self._pumps.see(image, time):
            self._give_up(stopped)
        beating = [pump for pump in self._pumps.all if pump.beats][:2]
        pumping = self._describe(beating[0]) if beating else None
        self.is_busy = bool(pumping and pumping.is_sure) or any(
            pump.is_falling and self._waiting.may_be_at(pump.box) for pump in self._pumps.all
        )
        hand, reading, is_crowded = None, Reading(None, NO_HAND), False
        has_landed = bool(beating) and self._may_be_a_first_beat(beating[0], time)
        if self.is_busy or has_landed:
            for pump in reversed(beating):
                is_at_rest = pump.is_down or pump.has_bounced(time)
                if is_at_rest and (pump is beating[0] or len(pump.beats) > 1):
                    hand, reading = self._watch_landing(pump, image, time, tracker)
        elif self._is_alone:
            hand = self._waiting.find(image, time, tracker)
            reading = self._read(image, hand)
            is_crowded = bool(hand) and self._waiting.is_crowded
        if not any(pump.beats for pump in self._pumps.all):  # It has just ended.
            pumping = None
        placed = hand and shifted(hand, left, 0)
        is_theirs = self._waiting.place is not None
        return Seen(reading, placed, is_theirs, pumping, self._throw, is_crowded)

    def _may_be_a_first_beat(self, pump: Pump, time: float) -> bool:
        is_fresh = time - pump.beats[-1].time < FIRST_BEAT_SECONDS
        return is_fresh and pump.is_down and self._waiting.may_be_at(pump.box)

    def _describe(self, pump: Pump) -> Pumping:
        beats = len(pump.beats)
        was_ready = pump.began - self._waiting.fist_seen < 1 and self._waiting.may_be_at(pump.box)
        attempt = self._attempts.get(pump.number)
        is_sure = beats > 1 or was_ready or (attempt is not None and attempt.saw_a_fist)
        return Pumping(pump.number, pump.began, beats, pump.beats[-1].time, pump.height, is_sure)

    def _watch_landing(
        self, pump: Pump, image: Image, time: float, tracker: Tracker
    ) -> tuple[Hand | None, Reading]:
        attempt = self._attempts.setdefault(pump.number, Attempt(pump))
        landing, grey = attempt.watch_last_beat(), self._pumps.motion.grey
        assert grey is not None
        hand = attempt.finder.find(image, pump.beats[-1], grey, tracker)
        reading = unless_cut_off(self._read(image, hand), hand, image)
        if hand:
            attempt.note_shape(reading)
        move = landing.see(time, reading, hand)
        if move and len(pump.beats) >= (3 if move in LIKE_A_FIST else 2):
            fault = attempt.fault(self._hands_of_other_pumps(pump), min(image.shape[:2]))
            self._end(pump, Reading(None, fault) if fault else Reading(move), landing.shown)
            if not fault:
                self._waiting.settle(pump.box.grown(MARGIN), attempt.finder.bystanders, time)
        return hand, reading

    def _hands_of_other_pumps(self, pump: Pump) -> list[Hand]:
        others = [x.number for x in self._pumps.all if x is not pump and len(x.beats) > 1]
        hands = (self._attempts[x].finder.hand for x in others if x in self._attempts)
        return [hand for hand in hands if hand]

    def _give_up(self, pump: Pump) -> None:
        attempt = self._attempts.pop(pump.number, None)
        was_a_pump = len(pump.beats) >= (2 if attempt and attempt.saw_a_fist else 3)
        if was_a_pump and not any(len(other.beats) > 1 for other in self._pumps.all):
            landing = attempt.landing if attempt and len(pump.beats) > 2 else None
            why = landing.why_not() if landing else BROKEN_OFF
            self._end(pump, Reading(None, why), pump.beats[-1].time)

    def _end(self, pump: Pump, reading: Reading, shown: float) -> None:
        self._throw = Throw(pump.number, len(pump.beats), reading, shown)
        self._attempts.clear()
        for each in self._pumps.all:
            each.start_again()
