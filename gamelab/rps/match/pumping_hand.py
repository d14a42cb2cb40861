"""Find the hand that made a pump's last beat, whatever other hands are in view."""

from dataclasses import replace
from itertools import islice

import numpy as np

from gamelab.rps.match.pumps import Beat
from gamelab.vision.opencv import Image, cv2
from gamelab.vision.tracking import retry_views
from gamelab.vision.tracking.hands import Hand
from gamelab.vision.tracking.motion import SIDE, Box, changes
from gamelab.vision.tracking.tracker import Tracker

MARGIN = 0.15
"""Room around the stroke for fingers to open into."""
MOVED = 0.25
"""A hand came down with the stroke if this much of its place has changed since the stroke began."""
AS_MUCH = 0.6
VIEWS = 4


class PumpingHand:
    """Looks once a frame: in close-up where the hand last was, or else all round the stroke."""

    def __init__(self) -> None:
        self.hand: Hand | None = None
        """Where it was last seen, perhaps some frames ago."""
        self.has_a_twin = False
        """Whether two hands came down together."""
        self.bystanders: list[Hand] = []
        self.was_misread = False
        """Whether its shape made no sense. Following it would repeat the mistake."""
        self._is_lost, self._misses = True, 0

    def lose(self) -> None:
        self._is_lost, self._misses, self.has_a_twin = True, 0, False

    def find(self, image: Image, beat: Beat, grey: Image, tracker: Tracker) -> Hand | None:
        unit = min(image.shape[:2])
        area = cut_out(beat.box.grown(MARGIN), image)
        left, top = area[1].start, area[0].start
        if self.hand is None or self._is_lost:
            view = next(islice(retry_views.searches(image[area]), self._misses % VIEWS, None))
            found = tracker.hands_in(view)
        else:
            picture = retry_views.well_lit(image[area])
            view = retry_views.close_up(picture, shifted(self.hand, -left, -top))
            followed = None if self.was_misread else tracker.hand_in_the_middle(view)
            found = [followed] if followed else tracker.hands_in(view)
        changed = changes(beat.before, grey)
        hands = [shifted(hand, left, top) for hand in found]
        moved = {hand: _moved(hand, beat.box, changed, unit) for hand in hands}
        self.bystanders += [hand for hand in hands if moved[hand] < MOVED]
        ours = sorted((hand for hand in hands if moved[hand] >= MOVED), key=moved.__getitem__)[::-1]
        self._misses += self._is_lost and not ours
        self._is_lost = not ours
        if not ours:
            return None
        self.hand = ours[0]
        self.has_a_twin |= any(moved[x] > AS_MUCH and are_apart(x, ours[0]) for x in ours[1:])
        return self.hand


def are_apart(one: Hand, other: Hand) -> bool:
    """Whether these are two hands. The detector sometimes finds one hand twice."""
    return bool(np.linalg.norm(one.centre - other.centre) > 1.2 * max(one.size, other.size))


def cut_out(box: Box, image: Image) -> tuple[slice, slice]:
    left, top, right, bottom = (max(0, round(edge * min(image.shape[:2]))) for edge in box)
    return slice(top, bottom), slice(left, right)


def shifted(hand: Hand, right: float, down: float) -> Hand:
    return replace(hand, points=hand.points + np.array([right, down, 0], np.float32))


def _moved(hand: Hand, stroke: Box, changed: Image, unit: int) -> float:
    if not stroke.grown(MARGIN / 2).holds(*hand.centre / unit):
        return 0.0
    outline = cv2.convexHull((hand.points[:, :2] * SIDE / unit).round().astype(np.int32))
    place = cv2.fillConvexPoly(np.zeros_like(changed), outline, 1)
    return float((place * changed).sum() / max(1, place.sum()))
