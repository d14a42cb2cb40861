"""Follows the player's hand between pumps, and tells it from other people's."""

import numpy as np

from gamelab.rps.match.pumping_hand import are_apart, cut_out
from gamelab.vision.opencv import Image
from gamelab.vision.tracking.hands import CLENCHED, Hand, clench
from gamelab.vision.tracking.landmarkers import is_idle
from gamelab.vision.tracking.motion import Box
from gamelab.vision.tracking.retry_views import View
from gamelab.vision.tracking.tracker import Tracker

COUNT_SECONDS = 0.7
"""How often the hands in view are counted, until one has pumped."""
AWAY_SECONDS = 6.0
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

    def settle(self, place: Box, bystanders: list[Hand], time: float) -> None:
        """A throw has shown where the player is, and which hands are not theirs."""
        self.place, self._bystanders, self._hand_seen = place, bystanders, time

    def may_be_at(self, box: Box) -> bool:
        return self.place is None or self.place.shared(box).area > 0

    def find(self, image: Image, time: float, tracker: Tracker) -> Hand | None:
        if time - self._hand_seen > AWAY_SECONDS:
            self.place = None
        if self.place is not None:
            image = _with_the_rest_painted_out(image, self.place)
        hand = tracker.track(image, time, faces=False)[0]
        if hand is None or (self.place and not all(are_apart(hand, x) for x in self._bystanders)):
            return None
        self._hand_seen = time
        if clench(hand) > CLENCHED:
            self.fist_seen = time
        if self.place is None and time > self._counted + COUNT_SECONDS:
            others = (x for x in tracker.hands_in(View(image)) if not is_idle(x, image))
            self._counted, self._saw_another = time, any(are_apart(hand, x) for x in others)
        return hand


def _with_the_rest_painted_out(image: Image, place: Box) -> Image:
    painted = np.full_like(image, image[::16, ::16].mean(axis=(0, 1)))
    area = cut_out(place, image)
    painted[area] = image[area]
    return painted
