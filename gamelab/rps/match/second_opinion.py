"""Checks a shape that is being held against close-ups of it.

The tracker repeats its mistakes from frame to frame, so more frames would prove nothing.
"""

from collections import Counter
from itertools import islice

import numpy as np

from gamelab.rps.match.followed_hand import Read
from gamelab.rps.match.gestures import UNCLEAR, Reading, unless_cut_off
from gamelab.rps.match.pumping_hand import are_apart
from gamelab.vision.opencv import Image
from gamelab.vision.tracking import retry_views
from gamelab.vision.tracking.hands import Hand
from gamelab.vision.tracking.tracker import Tracker

SETTLED_SECONDS = 0.15
SAME_POSE = 0.6
"""A pose is the same while no landmark has moved within it by this many palm lengths."""
CLOSE_UPS = 4


class SecondOpinion:
    """Takes one close-up a look, until one agrees with the tracker or all have been tried."""

    def __init__(self, read: Read) -> None:
        self._read = read
        self._hand: Hand | None = None
        self._first = Reading(None)
        self._since = 0.0
        self._close_ups: list[Reading | None] = []

    def read(self, image: Image, time: float, hand: Hand | None, tracker: Tracker) -> Reading:
        reading = self._read_whole(image, hand)
        if hand is None:
            return reading
        is_another_move = reading.move not in (None, self._first.move)
        if self._hand is None or is_another_move or not _is_same_pose(hand, self._hand):
            self._hand, self._first, self._since, self._close_ups = hand, reading, time, []
        if time - self._since >= SETTLED_SECONDS and not self._is_done:
            view = next(islice(retry_views.close_ups(image, hand), len(self._close_ups), None))
            same = next((x for x in tracker.hands_in(view) if not are_apart(x, hand)), None)
            self._close_ups.append(self._read_whole(image, same) if same else None)
        return self._verdict()

    @property
    def _is_done(self) -> bool:
        is_agreed = self._first.move is not None and self._close_ups == [self._first]
        return is_agreed or len(self._close_ups) == CLOSE_UPS

    def _verdict(self) -> Reading:
        readings = [self._first, *filter(None, self._close_ups)]
        votes = Counter(reading.move for reading in readings)
        if len(votes) == 1:
            return self._first
        doubts = votes.pop(None, 0)
        (move, most), *others = votes.most_common()
        against = sum(count for _, count in others) + doubts / 2
        if self._is_done and most > against and most > 1:
            return Reading(move)
        return self._first if self._first.move is None else Reading(None, UNCLEAR)

    def _read_whole(self, image: Image, hand: Hand | None) -> Reading:
        return unless_cut_off(self._read(image, hand), hand, image)


def _is_same_pose(one: Hand, other: Hand) -> bool:
    apart = (one.points[:, :2] - one.centre) - (other.points[:, :2] - other.centre)
    return bool(np.linalg.norm(apart, axis=1).max() < SAME_POSE * one.size)
