"""Turns one player's pumps into throws."""

from gamelab.rps.match.attempt import BROKEN_OFF, LEAST_PATIENCE, TWO_HANDS, UNSEEN, Attempt
from gamelab.rps.match.followed_hand import FollowedHand, Look, Read
from gamelab.rps.match.gestures import NO_HAND, Reading, unless_cut_off
from gamelab.rps.match.landing import LIKE_A_FIST
from gamelab.rps.match.posture import scratches
from gamelab.rps.match.pumping_hand import MARGIN, are_apart
from gamelab.rps.match.pumps import SHORTEST_STROKE, Pump, Pumps
from gamelab.rps.match.seen import Pumping, Throw
from gamelab.rps.match.waiting_hand import WaitingHand
from gamelab.rps.rules import Move
from gamelab.vision.opencv import Image
from gamelab.vision.tracking.face import Face
from gamelab.vision.tracking.hands import Hand
from gamelab.vision.tracking.tracker import Tracker

FIRST_BEAT_SECONDS = 0.3
"""How long a hand is looked for where something has come down once."""
MOST_BEATS = 4
"""What beats more often than this is scenery, such as a fan, unless a fist goes with it."""
GLANCE_SECONDS = 0.1
"""How long scenery is looked at now and then, in case a fist has joined it."""
FIST_PACE_SECONDS = 0.06
"""The least time between looks at a fist that has landed, and may yet open."""
SCRATCH = "That fist was at your head. To play, pump it clear of your face."


class PumpReader:
    """Call `see` for every frame, and then `watch_landings`."""

    def __init__(self, read: Read, waiting: WaitingHand, followed: FollowedHand) -> None:
        self.pumps = Pumps()
        self.throw: Throw | None = None
        """How the last pump ended."""
        self._read, self._waiting, self._followed = read, waiting, followed
        self._attempts: dict[int, Attempt] = {}
        self._scenery: set[Pump] = set()
        self._face: Face | None = None
        self._unit, self._looked = 1, -FIST_PACE_SECONDS

    @property
    def pumping(self) -> Pumping | None:
        """The likeliest pump that is under way."""
        if not (beating := self._beating()):
            return None
        pump, waiting = beating[0], self._waiting
        was_ready = pump.began - waiting.fist_seen < 1 and waiting.may_be_at(pump.box)
        is_likely = (len(pump.beats) > 1 or was_ready) and not self._is_stray(pump)
        is_sure = is_likely or self._saw_a_fist(pump)
        return Pumping(
            pump.number, pump.began, len(pump.beats), pump.beats[-1].time, pump.height, is_sure
        )

    @property
    def is_falling(self) -> bool:
        """Whether what may be the player's hand is in mid-stroke."""
        falling = (x for x in self.pumps.all if x.is_falling and not self._is_scenery(x))
        return any(self._waiting.may_be_at(x.box) and not self._is_a_nod(x) for x in falling)

    def see(self, image: Image, time: float, face: Face | None) -> None:
        self._face, self._unit = face, min(image.shape[:2])
        for stopped in self.pumps.see(image, time):
            self._give_up(stopped)
            self._scenery.discard(stopped)
        for pump in self.pumps.all:
            if len(pump.beats) > MOST_BEATS and not self._takes_a_fist_along(pump):
                self._take_for_scenery(pump)

    def watch_landings(self, image: Image, time: float, tracker: Tracker) -> Look | None:
        """Look wherever a stroke has come to rest."""
        landed, beating = None, self._beating()
        for pump in reversed(beating):
            if pump.beats and self._needs_a_look(pump, time, is_first=pump is beating[0]):
                landed = self._watch_landing(pump, image, time, tracker)
        return landed

    def _needs_a_look(self, pump: Pump, time: float, is_first: bool) -> bool:
        is_only_the_head = self._followed.is_still and self._is_a_nod(pump)
        if is_only_the_head or self._is_an_open_hand(pump):
            return False
        if self._is_scenery(pump):
            return len(pump.beats) == 2 and time - pump.beats[-1].time < GLANCE_SECONDS
        if len(pump.beats) > 1:
            return pump.is_down or pump.has_bounced(time) or pump.may_have_opened(time)
        is_fresh = time - pump.beats[0].time < FIRST_BEAT_SECONDS
        return is_first and pump.is_down and is_fresh and not self._holds_the_hand(pump)

    def _beating(self) -> list[Pump]:
        beating = [pump for pump in self.pumps.all if pump.beats]
        return sorted(beating, key=self._is_stray)[:2]

    def _saw_a_fist(self, pump: Pump) -> bool:
        return pump.number in self._attempts and self._attempts[pump.number].saw_a_fist

    def _is_scenery(self, pump: Pump) -> bool:
        return pump in self._scenery and not self._saw_a_fist(pump)

    def _takes_a_fist_along(self, pump: Pump) -> bool:
        return self._saw_a_fist(pump) and not self._leaves_the_hand_still(pump)

    def _holds_the_hand(self, pump: Pump) -> bool:
        hand = self._followed.hand
        return hand is not None and pump.box.grown(MARGIN / 2).holds(*hand.centre / self._unit)

    def _is_stray(self, pump: Pump) -> bool:
        is_a_sway = self._leaves_the_hand_still(pump) and not self._saw_a_fist(pump)
        is_no_fist = self._is_scenery(pump) or self._is_a_nod(pump) or self._is_an_open_hand(pump)
        return is_a_sway or is_no_fist

    def _leaves_the_hand_still(self, pump: Pump) -> bool:
        """Whether the followed hand took no part in the last stroke, as when a body sways."""
        if not self._followed.is_still:
            return False
        beat = pump.beats[-1]
        moved = self._followed.sightings.rise_and_fall(beat.time - LEAST_PATIENCE) / self._unit
        return moved < max(beat.travel, SHORTEST_STROKE) / 2

    def _is_an_open_hand(self, pump: Pump) -> bool:
        """Whether what moves is a hand that waves or sways, open since before its last stroke."""
        showing = self._followed.showing
        if not (showing and showing.is_open and self._holds_the_hand(pump)):
            return False
        was_a_fist = self._saw_a_fist(pump) or showing.last_fist > pump.beats[0].time
        return not was_a_fist and showing.formed < pump.beats[-1].time - LEAST_PATIENCE

    def _is_a_nod(self, pump: Pump) -> bool:
        """Whether what moves takes in the whole face, with no fist made out in it."""
        if self._face is None or self._saw_a_fist(pump):
            return False
        return pump.box.holds(*self._face.points[:, :2].mean(axis=0) / self._unit)

    def _watch_landing(self, pump: Pump, image: Image, time: float, tracker: Tracker) -> Look:
        attempt = self._attempts.setdefault(pump.number, Attempt(pump))
        landing, grey = attempt.watch_last_beat(), self.pumps.motion.grey
        assert grey is not None
        hand, reading = self._followed.hand, self._followed.reading
        is_a_known_fist = self._followed.is_confirmed and reading.move in LIKE_A_FIST
        can_wait = is_a_known_fist and time - self._looked < FIST_PACE_SECONDS
        if hand is not attempt.finder.hand or not (
            can_wait or self._followed.is_unchanged_in(image)
        ):
            hand, self._looked = attempt.finder.find(image, pump.beats[-1], grey, tracker), time
            reading = unless_cut_off(self._read(image, hand), hand, image)
            attempt.finder.was_misread = hand is not None and reading.move is None
        still = self._followed.hand if self._leaves_the_hand_still(pump) else None
        if hand and still and not attempt.saw_a_fist and not are_apart(hand, still):
            return Look(None, Reading(None, NO_HAND))
        if hand:
            attempt.note_shape(reading)
            if scratches(hand, self._face):
                attempt.beats_at_the_head.add(len(pump.beats))
        move = landing.see(time, reading, hand)
        has_lain = len(pump.beats) > 2 and (pump.is_down or pump.has_bounced(time))
        if move and (has_lain if move in LIKE_A_FIST else len(pump.beats) > 1):
            self._judge(attempt, move, time)
        return Look(hand, reading)

    def _judge(self, attempt: Attempt, move: Move, time: float) -> None:
        pump, hand = attempt.pump, attempt.finder.hand
        if move in LIKE_A_FIST and attempt.is_a_scratch:
            self._end(pump, Reading(None, SCRATCH), is_a_round=False)
        elif fault := attempt.fault(move, self._hands_of_other_pumps(pump), self._unit):
            self._end(pump, Reading(None, fault), is_a_round=fault == TWO_HANDS)
        else:
            self._waiting.settle(pump.box.grown(MARGIN), hand, attempt.finder.bystanders, time)
            self._end(pump, Reading(move))

    def _hands_of_other_pumps(self, pump: Pump) -> list[Hand]:
        others = [x.number for x in self.pumps.all if x is not pump and len(x.beats) > 1]
        hands = (self._attempts[x].finder.hand for x in others if x in self._attempts)
        return [hand for hand in hands if hand]

    def _take_for_scenery(self, pump: Pump) -> None:
        """Say so the first time, since it may be a hand that cannot be made out."""
        if self._beating() == [pump] and not (self._is_stray(pump) or self._saw_a_fist(pump)):
            self.throw = Throw(pump.number, Reading(None, UNSEEN), is_a_round=False)
        self._scenery.add(pump)
        self._attempts.pop(pump.number, None)
        pump.start_again()

    def _give_up(self, pump: Pump) -> None:
        """Say why a pump that has stopped made no throw, if it was a hand's."""
        beats, saw_a_fist = len(pump.beats), self._saw_a_fist(pump)
        is_stray = beats > 0 and self._is_stray(pump)
        attempt = self._attempts.pop(pump.number, None)
        has_a_rival = any(len(other.beats) > 1 for other in self.pumps.all)
        if is_stray or has_a_rival or beats < (2 if saw_a_fist else 3):
            return
        hand = attempt.finder.hand if attempt else None
        if attempt is None or attempt.landing is None or hand is None:
            self._end(pump, Reading(None, UNSEEN), is_a_round=False)
        elif attempt.is_a_scratch:
            self._end(pump, Reading(None, SCRATCH), is_a_round=False)
        elif beats == 2:
            self._end(pump, Reading(None, BROKEN_OFF), is_a_round=False)
        else:
            self._end(pump, Reading(None, attempt.landing.why_not()), saw_a_fist)

    def _end(self, pump: Pump, reading: Reading, is_a_round: bool = True) -> None:
        self.throw = Throw(pump.number, reading, is_a_round)
        self._attempts.clear()
        for each in self.pumps.all:
            each.start_again()
