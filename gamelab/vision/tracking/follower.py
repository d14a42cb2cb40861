"""Follow one hand through video."""

from collections.abc import Callable
from functools import partial
from typing import Any

from gamelab.vision.opencv import Image
from gamelab.vision.tracking import retry_views
from gamelab.vision.tracking.hands import Hand
from gamelab.vision.tracking.landmarkers import hand_from, is_idle
from gamelab.vision.tracking.retry_views import View

PATIENT_MISSES, RESTING_MS = 8, 50
"""After so many searches that find no hand, the next waits this long, to save time."""
SCOUT_MS = 700
"""While the hand is idle, how often to look for a raised one."""
IDLE_MS = 50
"""How long an idle hand is left before it is looked at again. That pays for the scouting."""

_VIEWS: tuple[Callable[[Image], View], ...] = (
    View,
    View,
    retry_views.padded,
    View,
    lambda image: retry_views.mirrored(retry_views.padded(image, border=retry_views.WIDE_BORDER)),
    View,
    partial(retry_views.turned, degrees=270),
    retry_views.padded,
    View,
    lambda image: retry_views.mirrored(View(image)),
)
"""The views that are searched in turn. A border finds a hand that is too near the camera."""


class Follower:
    """Keeps to the view in which it found its hand, since the landmarker remembers where the hand
    was in the last picture."""

    def __init__(self, landmarker: Any) -> None:
        self._landmarker = landmarker
        self._stamp = self._scouted = self._looked = self._misses = 0
        self._view = _VIEWS[0]
        self._idle_hand: Hand | None = None
        self._drift = 0j

    def follow(self, image: Image, seconds: float, moved: complex = 0j) -> Hand | None:
        """If the hand is known to have `moved` since the last call, the view moves with it."""
        self._drift += moved
        self._stamp = max(self._stamp + 1, round(seconds * 1000))  # A repeat would raise.
        waited = self._stamp - self._looked
        if self._idle_hand and waited < IDLE_MS:
            return self._idle_hand
        if self._misses > PATIENT_MISSES and waited < RESTING_MS:
            return None
        hand, self._looked = self._look(image), self._stamp
        self._misses = 0 if hand else self._misses + 1
        if hand is None:
            self._view, self._drift = _VIEWS[self._misses % len(_VIEWS)], 0j
        self._idle_hand = hand if hand and is_idle(hand, image) else None
        if self._idle_hand and self._stamp >= self._scouted + SCOUT_MS:
            return self._scout(image, self._idle_hand)
        return hand

    def look_at(self, view: View) -> Hand | None:
        self._stamp += 1
        detect = self._landmarker.detect_for_video
        return hand_from(lambda picture: detect(picture, self._stamp), view)

    def _scout(self, image: Image, idle: Hand) -> Hand:
        """The landmarker keeps to its hand, so hide that one: it lets go, and then looks anew."""
        self._scouted, self._idle_hand = self._stamp, None
        hidden = retry_views.above(image, idle).picture
        self._look(hidden)
        self._drift = 0j
        return self._look(hidden) or idle

    def _look(self, image: Image) -> Hand | None:
        return self.look_at(retry_views.steadied(self._view(image), self._drift))
