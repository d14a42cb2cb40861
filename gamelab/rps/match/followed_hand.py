"""Follows and reads one hand, with as few looks as will do, since each is costly."""

import math
from collections.abc import Callable
from typing import NamedTuple

from gamelab.rps.match.gestures import NO_HAND, Reading
from gamelab.rps.match.showing import Showing, Sightings
from gamelab.vision.opencv import Image
from gamelab.vision.tracking.hands import Hand
from gamelab.vision.tracking.thumbnail import Thumbnail

Read = Callable[[Image, Hand | None], Reading]

STILL_SECONDS = 0.5
UNCHANGED_SECONDS = 0.25
"""The time between looks while nothing moves."""
LONGEST_UNFOUND = 2.0
"""How long a hand that the tracker has lost is believed in, while the picture there stays alike."""


class Look(NamedTuple):
    hand: Hand | None
    reading: Reading


class FollowedHand:
    """`pace` is the least time between two looks."""

    def __init__(self, pace: float) -> None:
        self.hand: Hand | None = None
        self.reading = Reading(None, NO_HAND)
        self.showing: Showing | None = None
        self.sightings = Sightings()
        self.looked = self._found = -math.inf
        self._pace = pace
        self._thumbnail: Thumbnail | None = None
        self.is_confirmed = False
        """Whether the last two looks agreed."""

    @property
    def is_still(self) -> bool:
        return self.showing is not None and self.showing.held >= STILL_SECONDS

    def is_unchanged_in(self, image: Image) -> bool:
        """Whether another look at the hand would only repeat the last two."""
        return bool(
            self._thumbnail and self.is_confirmed and self._thumbnail.is_unchanged_in(image)
        )

    def follow(self, image: Image, time: float, is_astir: bool, look: Callable[[], Look]) -> bool:
        """Take in a frame, and call `look` if one is due. Returns whether it did."""
        thumbnail, waited = self._thumbnail, time - self.looked
        if thumbnail:
            is_unchanged = self.is_unchanged_in(image)
        else:
            is_unchanged = not is_astir and self.reading.move is None
        if waited < (UNCHANGED_SECONDS if is_unchanged else self._pace):
            if is_unchanged:
                self._sight(time)
            return False
        (hand, reading), self.looked = look(), time
        may_be_there = thumbnail and time - self._found < LONGEST_UNFOUND
        if hand is None and may_be_there and thumbnail and thumbnail.is_alike_in(image):
            self._sight(time)
        else:
            self.note(image, time, hand, reading)
        return True

    def note(self, image: Image, time: float, hand: Hand | None, reading: Reading) -> None:
        """Take in a look, whoever made it."""
        if hand is not None and hand is self.hand:
            self._sight(time)
            return
        self.is_confirmed = reading == self.reading
        self.hand, self.reading, self._found = hand, reading, time
        self._thumbnail = Thumbnail(hand.points, image, hand.size / 4) if hand else None
        self._sight(time)

    def pass_by(self, time: float, hand: Hand, has_kept_its_shape: bool) -> None:
        """Take in a frame in which the hand's place is known, but it was not looked at."""
        is_known = has_kept_its_shape and self.is_confirmed
        self.sightings.add(time, self.reading.move if is_known else None, hand)
        self.showing = self.sightings.showing(time)

    def lose(self, time: float) -> None:
        """Take in a frame without looking for the hand."""
        self.hand, self.reading, self._thumbnail = None, Reading(None, NO_HAND), None
        self._sight(time)

    def _sight(self, time: float) -> None:
        self.sightings.add(time, self.reading.move, self.hand)
        self.showing = self.sightings.showing(time)
