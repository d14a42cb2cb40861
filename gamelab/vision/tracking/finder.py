"""Find the hand in a still photo."""

from collections.abc import Iterator
from dataclasses import replace

from gamelab.vision.opencv import Image, shrink
from gamelab.vision.tracking import downloads, retry_views
from gamelab.vision.tracking.hands import Hand
from gamelab.vision.tracking.landmarkers import (
    DOUBTFUL,
    LONGEST_SIDE,
    SURE,
    Closing,
    detect,
    is_idle,
    open_hands,
)
from gamelab.vision.tracking.retry_views import View


class HandFinder(Closing):
    """Finds the hand in still photos, trying harder than live video has time to."""

    def __init__(self) -> None:
        super().__init__()
        if downloads.find(downloads.HAND) is None:
            list(downloads.fetch())
        self._sure, self._doubtful = (
            self._landmarkers.enter_context(open_hands("IMAGE", threshold))
            for threshold in (SURE, DOUBTFUL)
        )

    def find(self, image: Image) -> Hand | None:
        small = retry_views.well_lit(shrink(image, LONGEST_SIDE))
        best = None
        for glimpse in filter(None, self._glimpses(small)):
            # A real hand is still there in close-up, where a fold or a fingertip is not.
            if hand := detect(self._sure, retry_views.close_up(small, glimpse)):
                best = hand
                break
            best = best or glimpse
        if best is None:
            return None
        if is_idle(best, small) and (raised := detect(self._sure, retry_views.above(small, best))):
            best = detect(self._sure, retry_views.close_up(small, raised)) or best
        scale = max(image.shape[:2]) / max(small.shape[:2])
        return replace(best, points=best.points * scale)

    def _glimpses(self, image: Image) -> Iterator[Hand | None]:
        yield detect(self._sure, View(image))
        for landmarker in (self._sure, self._doubtful):
            for view in retry_views.retries(image):
                yield detect(landmarker, view)
