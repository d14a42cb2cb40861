"""Find the hand in a still photo. Video has many frames to agree on a hand; a photo gets views."""

from dataclasses import replace

import numpy as np

from gamelab.vision.opencv import Image, shrink
from gamelab.vision.tracking import downloads, retry_views
from gamelab.vision.tracking.hands import Hand
from gamelab.vision.tracking.landmarkers import LONGEST_SIDE, Closing, detect, is_idle, open_hands

ENOUGH = 3
"""How many sightings must agree for the search to end early."""
MOST_GLIMPSES = 3
ALIKE = 0.14
"""Two sightings agree if their landmarks are on average within this share of the hand's span."""
SMALL = 0.15
"""A hand under this share of the picture, if seen only once, is most likely an ear or a fold."""


class HandFinder(Closing):
    """Finds the hand in still photos, trying harder than live video has time to."""

    def __init__(self) -> None:
        super().__init__()
        if downloads.find(downloads.HAND) is None:
            list(downloads.fetch())
        self._hands = self._landmarkers.enter_context(open_hands("IMAGE"))

    def find(self, image: Image) -> Hand | None:
        small = shrink(image, LONGEST_SIDE)
        sightings = self._search(small)
        if sightings and is_idle(sightings[0], small):
            raised = self._search(retry_views.above(small, sightings[0]).picture)
            sightings = raised if len(raised) >= ENOUGH else sightings
        if not sightings or (len(sightings) == 1 and sightings[0].span < SMALL * max(small.shape)):
            return None
        hand = _average(sightings)
        return replace(hand, points=hand.points * (max(image.shape[:2]) / max(small.shape[:2])))

    def glance(self, image: Image) -> Hand | None:
        """The hand as it is first seen, if it is plain to see. That takes a third of the time."""
        small = shrink(image, LONGEST_SIDE)
        hand = detect(self._hands, next(retry_views.searches(small)))
        if hand is None or hand.span < SMALL * max(small.shape) or is_idle(hand, small):
            return self.find(image)
        return replace(hand, points=hand.points * (max(image.shape[:2]) / max(small.shape[:2])))

    def _search(self, image: Image) -> list[Hand]:
        """Look in several views, and return the largest group of sightings of one hand."""
        seen: list[Hand] = []
        glimpses = filter(None, (detect(self._hands, view) for view in retry_views.searches(image)))
        for _, glimpse in zip(range(MOST_GLIMPSES), glimpses, strict=False):
            seen.append(glimpse)
            for view in retry_views.close_ups(image, glimpse):
                if hand := detect(self._hands, view):
                    seen.append(hand)
                    if len(alike := agreeing(seen)) >= ENOUGH:
                        return alike
        return agreeing(seen)


def agreeing(hands: list[Hand]) -> list[Hand]:
    """The largest group that lies close to one of them. Of equal groups, the earliest."""

    def close_to(one: Hand) -> list[Hand]:
        reach = ALIKE * one.span
        return [x for x in hands if np.linalg.norm(x.points - one.points, axis=1).mean() < reach]

    return max(map(close_to, hands), key=len, default=[])


def _average(hands: list[Hand]) -> Hand:
    worlds = [hand.world for hand in hands if hand.world is not None]
    return Hand(np.mean([hand.points for hand in hands], axis=0), np.mean(worlds, axis=0))
