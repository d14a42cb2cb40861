"""Turns frames into what each player is doing. It runs on the inference thread, and reports by
values: what makes a round is for the match to say."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gamelab.rps.match.followed_hand import FollowedHand, Look, Read
from gamelab.rps.match.gestures import Reading, read_throw
from gamelab.rps.match.pair_watcher import PairWatcher
from gamelab.rps.match.posture import Posture, posture
from gamelab.rps.match.pump_reader import MOST_BEATS, PumpReader
from gamelab.rps.match.pumping_hand import shifted
from gamelab.rps.match.second_opinion import SecondOpinion
from gamelab.rps.match.seen import Seen, Side
from gamelab.rps.match.waiting_hand import WaitingHand
from gamelab.vision.camera.pipeline import Frame, Sight
from gamelab.vision.opencv import Image
from gamelab.vision.tracking.face import Face
from gamelab.vision.tracking.hands import Hand
from gamelab.vision.tracking.tracker import Tracker

__all__ = ["Read", "RoundSight", "Watcher", "by_geometry"]

RoundSight = Sight[tuple[Seen, ...]]
"""A frame, with what was seen of each player in it."""

FASTEST_RATE = 45
"""Frames a second. Any closer together, and a slow stroke moves less than a pixel."""
PACE_SECONDS = 0.09
"""The least time between looks at a hand that is not landing."""
NEXT_BEAT_SECONDS = 0.6
"""How long after a first beat the hand is left alone, in case a second comes."""
FACE_SECONDS = 5.0
"""How long a face that is hidden, or not looked for, is taken to be where it was."""
NO_FACE_SECONDS = 0.25
"""The time between searches for a face, while there is none."""
SETTLED_SECONDS = 0.15


def by_geometry(image: Image, hand: Hand | None) -> Reading:
    return read_throw(hand)


class Watcher:
    """Looks at each frame for the players on these `sides` of the picture."""

    def __init__(self, read: Read = by_geometry, sides: Sequence[Side] = (Side.WHOLE,)) -> None:
        self.is_counting = False
        """Whether the match is counting a player in. Their face then no longer matters."""
        self._players = _OnePlayer(read, sides[0]) if len(sides) == 1 else PairWatcher(read, sides)
        self._last: RoundSight | None = None

    def look(self, frame: Frame, tracker: Tracker) -> RoundSight:
        if self._last and 0 <= frame.time - self._last.frame.time < 1 / FASTEST_RATE:
            return self._last
        if isinstance(self._players, PairWatcher):
            seen, face = self._players.look(frame, tracker), None
        else:
            alone, face = self._players.look(frame, tracker, self.is_counting)
            seen = (alone,)
        others = tuple(each.hand for each in seen[1:] if each.hand)
        self._last = Sight(frame, seen[0].hand, face, seen, others)
        return self._last


class _OnePlayer:
    """Gives each frame one kind of look: at a stroke that has landed, none in mid-pump, and
    otherwise at the waiting hand and the face."""

    def __init__(self, read: Read, side: Side) -> None:
        self._side = side
        self._waiting = WaitingHand()
        self._followed = FollowedHand(PACE_SECONDS)
        self._second_opinion = SecondOpinion(read)
        self._pump_reader = PumpReader(read, self._waiting, self._followed)
        self._posture = Posture.RAISED
        self._face: Face | None = None
        """The face as it was last seen, placed in this player's part of the picture."""
        self._face_seen = self._face_sought = -math.inf

    def look(self, frame: Frame, tracker: Tracker, is_counting: bool) -> tuple[Seen, Face | None]:
        columns = self._side.columns(frame.image.shape[1])
        image, time, face = frame.image[:, columns], frame.time, None
        self._pump_reader.see(image, time, self._face)
        landed = self._pump_reader.watch_landings(image, time, tracker)
        is_pumping = self._is_in_mid_pump(time)
        if landed and landed.hand:
            self._followed.note(image, time, *landed)
        elif is_pumping and (self._followed.hand is None or self._has_two_beats):
            self._followed.lose(time)  # A blurred fist would be searched for in vain.
        else:
            if not is_counting and (self._followed.is_still or not is_pumping):
                face = self._look_at_the_face(frame, tracker, columns.start)
            self._look_at_the_hand(image, time, tracker)
        return self._report(image, columns.start), face

    @property
    def _has_two_beats(self) -> bool:
        pumping = self._pump_reader.pumping
        return pumping is not None and pumping.is_sure and pumping.beats > 1

    def _is_in_mid_pump(self, time: float) -> bool:
        pumping = self._pump_reader.pumping
        if pumping and pumping.beats > MOST_BEATS:
            return False  # It may be scenery, which must not hide a hand for ever.
        is_rising = pumping and pumping.is_sure and time - pumping.landed < NEXT_BEAT_SECONDS
        return bool(is_rising) or self._has_two_beats or self._pump_reader.is_falling

    def _look_at_the_face(self, frame: Frame, tracker: Tracker, left: int) -> Face | None:
        time, has_just_failed = frame.time, self._face_sought > self._face_seen
        if has_just_failed and time - self._face_sought < NO_FACE_SECONDS:
            return None
        self._face_sought = time
        if face := tracker.track(frame.image, time, hands=False)[1]:
            self._face = replace(face, points=face.points - np.array([left, 0, 0], np.float32))
            self._face_seen = time
        elif time - self._face_seen > FACE_SECONDS:
            self._face = None
        return face

    def _look_at_the_hand(self, image: Image, time: float, tracker: Tracker) -> None:
        def look() -> Look:
            hand = self._waiting.find(image, time, tracker)
            face = self._face if self._face_seen == self._face_sought else None
            if hand and face and face.covers(hand.points):  # A cheek, not a fist.
                hand = None
            return Look(hand, self._second_opinion.read(image, time, hand, tracker))

        self._followed.follow(image, time, self._pump_reader.pumps.is_astir, look)
        hand, showing = self._followed.hand, self._followed.showing
        held = showing.held if showing and showing.move else 0
        if hand and held >= SETTLED_SECONDS and self._waiting.is_due_a_count(time, held):
            self._waiting.count(image, time, tracker, hand, self._face)

    def _report(self, image: Image, left: int) -> Seen:
        hand, showing = self._followed.hand, self._followed.showing
        if hand and showing:
            self._posture = posture(hand, showing.is_a_fist, self._face, image)
        return Seen(
            self._followed.reading,
            hand and shifted(hand, left, 0),
            showing,
            self._posture,
            is_theirs=self._waiting.place is not None,
            pumping=self._pump_reader.pumping,
            throw=self._pump_reader.throw,
            is_crowded=hand is not None and self._waiting.is_crowded,
        )
