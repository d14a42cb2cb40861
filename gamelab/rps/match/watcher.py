"""Turn frames into pumps and throws. It runs on the inference thread, and reports by values."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from enum import Enum
from typing import NamedTuple

from gamelab.rps.match.gestures import NO_HAND, Reading, read_throw, unless_cut_off
from gamelab.rps.match.landing import LIKE_A_FIST, Landing
from gamelab.rps.match.pumping_hand import MARGIN, PumpingHand, are_apart, cut_out, shifted
from gamelab.rps.match.pumps import Pump, Pumps
from gamelab.rps.rules import FIVE, Move
from gamelab.vision.camera.pipeline import Frame, Sight
from gamelab.vision.opencv import Image
from gamelab.vision.tracking.hands import CLENCHED, Hand, clench
from gamelab.vision.tracking.landmarkers import is_idle
from gamelab.vision.tracking.motion import Box
from gamelab.vision.tracking.retry_views import View
from gamelab.vision.tracking.tracker import Tracker

Read = Callable[[Image, Hand | None], Reading]

FASTEST_RATE = 45
"""Frames a second. Any closer together, and a slow stroke moves less than a pixel."""
LEAST_PATIENCE, MOST_PATIENCE = 0.2, 0.6
SHORTEST_PUMP, SHORTEST_UNSEEN, SHORTEST_OF_TWO = 0.35, 0.6, 1.2
"""In palm lengths, since a fist that only nods is not pumping. A stroke must be longer if no fist
was made out in the pump, and longer still if a beat was missed."""
FIRST_BEAT_SECONDS = 0.5
"""How long a hand is looked for where something has come down once."""
COUNT_SECONDS = 0.7
"""How often the hands in view are counted, until one has pumped."""
AWAY_SECONDS = 6.0
"""A player whose hand has been gone from its place for so long may have moved."""

BROKEN_OFF = "The pump broke off. Throw on the third beat, or the fourth."
TOO_SMALL = "That pump was too small. Move your whole forearm."
NOT_A_FIST = "Your hand was open as it pumped. Pump a fist."
TWO_HANDS = "Two hands pumped. Who is playing?"


class Side(Enum):
    """The part of the picture that is watched, as a share of its width. It is not mirrored."""

    WHOLE = (0.0, 1.0)
    LEFT = (0.0, 0.5)
    RIGHT = (0.5, 1.0)


class Pumping(NamedTuple):
    number: int
    began: float
    beats: int
    landed: float
    height: float
    is_sure: bool
    """False for one stroke by nothing known to be a fist, which may be any stray movement."""


class Throw(NamedTuple):
    """How a pump ended."""

    number: int
    beats: int
    reading: Reading
    shown: float
    """When another player could first have seen it."""


class Seen(NamedTuple):
    """One player after one frame. It holds all that matters of earlier frames, which the window
    may have been too busy to take."""

    reading: Reading = Reading(None, NO_HAND)
    hand: Hand | None = None
    is_theirs: bool = False
    """Whether `hand` is known, by an earlier pump, to be the player's."""
    pumping: Pumping | None = None
    throw: Throw | None = None
    is_crowded: bool = False
    """Whether another hand is up, and no pump has yet shown which one is playing."""


def by_geometry(image: Image, hand: Hand | None) -> Reading:
    return read_throw(hand)


class Watcher:
    """A sight's `extra` is a `Seen` for each of `sides`."""

    def __init__(self, read: Read = by_geometry, sides: Sequence[Side] = (Side.WHOLE,)) -> None:
        self._players = [_Player(read, side, is_alone=len(sides) == 1) for side in sides]
        self._last: Sight | None = None

    def look(self, frame: Frame, tracker: Tracker) -> Sight:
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


class _Attempt:
    """What has been seen of the hand behind one pump."""

    def __init__(self) -> None:
        self.finder = PumpingHand()
        self.landing: Landing | None = None
        self.closed_at: dict[int, Counter[bool]] = defaultdict(Counter)
        """By beat, the frames in which the hand was a fist and in which it was not."""

    @property
    def saw_a_fist(self) -> bool:
        return any(frames[True] for frames in self.closed_at.values())


class _Player:
    def __init__(self, read: Read, side: Side, is_alone: bool) -> None:
        self._read, self._side, self._is_alone = read, side, is_alone
        self._pumps = Pumps()
        self._attempts: dict[int, _Attempt] = {}
        self._throw: Throw | None = None
        self._place: Box | None = None
        self._bystanders: list[Hand] = []
        self._hand_seen = self._fist_seen = self._counted = -AWAY_SECONDS
        self.is_busy = self._is_crowded = False

    def look(self, frame: Frame, tracker: Tracker) -> Seen:
        left, right = (round(share * frame.image.shape[1]) for share in self._side.value)
        image, time = frame.image[:, left:right], frame.time
        for stopped in self._pumps.see(image, time):
            self._give_up(stopped)
        beating = [pump for pump in self._pumps.all if pump.beats][:2]
        pumping = self._describe(beating[0]) if beating else None
        self.is_busy = bool(pumping and pumping.is_sure) or any(
            pump.is_falling and self._is_in_place(pump) for pump in self._pumps.all
        )
        hand, reading, is_crowded = None, Reading(None, NO_HAND), False
        has_landed = bool(beating) and self._may_be_a_first_beat(beating[0], time)
        if self.is_busy or has_landed:
            for pump in reversed(beating):
                is_at_rest = pump.is_down or pump.has_bounced(time)
                if is_at_rest and (pump is beating[0] or len(pump.beats) > 1):
                    hand, reading = self._watch_landing(pump, image, time, tracker)
        elif self._is_alone:
            hand = self._waiting_hand(image, time, tracker)
            reading = self._read(image, hand)
            is_crowded = bool(hand) and self._place is None and self._is_crowded
        if not any(pump.beats for pump in self._pumps.all):  # It has just ended.
            pumping = None
        placed = hand and shifted(hand, left, 0)
        return Seen(reading, placed, self._place is not None, pumping, self._throw, is_crowded)

    def _may_be_a_first_beat(self, pump: Pump, time: float) -> bool:
        is_fresh = time - pump.beats[-1].time < FIRST_BEAT_SECONDS
        return is_fresh and pump.is_down and self._is_in_place(pump)

    def _is_in_place(self, pump: Pump) -> bool:
        return self._place is None or self._place.shared(pump.box).area > 0

    def _describe(self, pump: Pump) -> Pumping:
        beats = len(pump.beats)
        was_ready = pump.began - self._fist_seen < 1 and self._is_in_place(pump)
        attempt = self._attempts.get(pump.number)
        is_sure = beats > 1 or was_ready or (attempt is not None and attempt.saw_a_fist)
        return Pumping(pump.number, pump.began, beats, pump.beats[-1].time, pump.height, is_sure)

    def _waiting_hand(self, image: Image, time: float, tracker: Tracker) -> Hand | None:
        """Once a pump has shown where the player is, the rest of the picture is painted out."""
        if time - self._hand_seen > AWAY_SECONDS:
            self._place = None
        if self._place is not None:
            area, whole = cut_out(self._place, image), image
            image = image * 0 + image[::16, ::16].mean(axis=(0, 1)).astype(image.dtype)
            image[area] = whole[area]
        hand = tracker.track(image, time, faces=False)[0]
        if hand and self._place and not all(are_apart(hand, x) for x in self._bystanders):
            return None
        if hand:
            self._hand_seen = time
            if clench(hand) > CLENCHED:
                self._fist_seen = time
        if hand and self._place is None and time > self._counted + COUNT_SECONDS:
            others = (x for x in tracker.hands_in(View(image)) if not is_idle(x, image))
            self._counted, self._is_crowded = time, any(are_apart(hand, x) for x in others)
        return hand

    def _watch_landing(
        self, pump: Pump, image: Image, time: float, tracker: Tracker
    ) -> tuple[Hand | None, Reading]:
        attempt, beat = self._attempts.setdefault(pump.number, _Attempt()), pump.beats[-1]
        beats = len(pump.beats)
        if attempt.landing is None or attempt.landing.time != beat.time:
            patience = min(MOST_PATIENCE, max(LEAST_PATIENCE, 1.3 * pump.slowest_rise))
            # With a beat missing, this may be the second, so nothing is taken in a hurry.
            attempt.landing = Landing(beat.time, patience, FIVE if beats < 3 else ())
            attempt.finder.lose()
        assert self._pumps.motion.grey is not None
        hand = attempt.finder.find(image, beat, self._pumps.motion.grey, tracker)
        reading = unless_cut_off(self._read(image, hand), hand, image)
        if hand:
            attempt.closed_at[beats][reading.move not in _OPEN] += 1
        move = attempt.landing.see(time, reading, hand)
        if move and beats >= (3 if move in LIKE_A_FIST else 2):
            fault = self._fault(pump, attempt, min(image.shape[:2]))
            self._end(pump, Reading(None, fault) if fault else Reading(move), attempt.landing.shown)
            if not fault:
                self._place = pump.box.grown(MARGIN)
                self._bystanders, self._hand_seen = attempt.finder.bystanders, time
        return hand, reading

    def _fault(self, pump: Pump, attempt: _Attempt, unit: int) -> str:
        """Why a hand that has come to rest is still no throw, if it is not."""
        hand, (*_, before, last) = attempt.finder.hand, pump.beats
        earlier = sum((x for n, x in attempt.closed_at.items() if n < len(pump.beats)), Counter())
        least = SHORTEST_PUMP if earlier[True] else SHORTEST_UNSEEN
        least = (least if len(pump.beats) > 2 else SHORTEST_OF_TWO) * (hand.size if hand else 0)
        if min(before.travel, last.travel) < least / unit or before.travel < last.travel / 4:
            return TOO_SMALL if len(pump.beats) > 2 else BROKEN_OFF
        if earlier[False] >= 3 + 3 * earlier[True]:
            return NOT_A_FIST
        rivals = [self._attempts.get(x.number) for x in self._pumps.all if len(x.beats) > 1]
        hands = [x.finder.hand for x in rivals if x and x is not attempt and x.finder.hand]
        if attempt.finder.has_a_twin or not all(pump.box.holds(*x.centre / unit) for x in hands):
            return TWO_HANDS
        return ""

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


_OPEN = (Move.PAPER, Move.SCISSORS, Move.SPOCK)
