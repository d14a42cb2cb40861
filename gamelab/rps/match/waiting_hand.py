"""Follows the player's hand between pumps, and tells it from other people's."""

import numpy as np

from gamelab.rps.match.gestures import read_throw
from gamelab.rps.match.posture import Posture, posture
from gamelab.rps.match.pumping_hand import are_apart, cut_out
from gamelab.vision.opencv import Image
from gamelab.vision.tracking.face import Face
from gamelab.vision.tracking.hands import CLENCHED, Hand, clench
from gamelab.vision.tracking.motion import Box
from gamelab.vision.tracking.retry_views import View
from gamelab.vision.tracking.tracker import Tracker

COUNT_SECONDS = 0.7
"""How often the hands in view are counted, at most, until one has pumped."""
LONG_HELD = 2.0
AWAY_SECONDS = 1.0
"""A player whose hand has been gone from its place for so long may have moved."""


class WaitingHand:
    def __init__(self) -> None:
        self.place: Box | None = None
        """Where the player last threw. None until a pump has shown who is playing."""
        self.fist_seen = -AWAY_SECONDS
        """When the hand was last seen closed."""
        self._bystanders: list[Hand] = []
        self._hand_seen = self._counted = -AWAY_SECONDS
        self._saw_another = False

    @property
    def is_crowded(self) -> bool:
        return self.place is None and self._saw_another

    def settle(self, place: Box, hand: Hand | None, others: list[Hand], time: float) -> None:
        """A throw has shown where the player is, and which hands are not theirs."""
        self._bystanders = [other for other in others if hand and are_apart(hand, other)]
        self.place, self._hand_seen = place, time

    def may_be_at(self, box: Box) -> bool:
        return self.place is None or self.place.shared(box).area > 0

    def find(self, image: Image, time: float, tracker: Tracker) -> Hand | None:
        if time - self._hand_seen > AWAY_SECONDS:
            self.place = None
        if self.place is not None:
            image = _with_the_rest_painted_out(image, self.place)
        hand = tracker.follow(image, time)
        if hand is None or (self.place and not all(are_apart(hand, x) for x in self._bystanders)):
            return None
        self._hand_seen = time
        if clench(hand) > CLENCHED:
            self.fist_seen = time
        return hand

    def is_due_a_count(self, time: float, held: float) -> bool:
        """Hands are counted once for each showing, and again for as long as there are two."""
        is_new = (self._counted < time - held and held < LONG_HELD) or self._saw_another
        return self.place is None and is_new and time > self._counted + COUNT_SECONDS

    def count(
        self, image: Image, time: float, tracker: Tracker, hand: Hand, face: Face | None
    ) -> None:
        """Look whether a hand other than this one holds up a throw."""
        others = (x for x in tracker.hands_in(View(image)) if are_apart(hand, x))
        raised = (x for x in others if posture(x, True, face, image) is Posture.RAISED)
        rivals = (x for x in raised if x.size > hand.size / 2 and read_throw(x).move)
        self._counted, self._saw_another = time, any(rivals)


def _with_the_rest_painted_out(image: Image, place: Box) -> Image:
    painted = np.full_like(image, image[::16, ::16].mean(axis=(0, 1)))
    area = cut_out(place, image)
    painted[area] = image[area]
    return painted
