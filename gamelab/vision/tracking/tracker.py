"""Follow a hand and a face through video."""

from typing import Any

from gamelab.vision.opencv import Image
from gamelab.vision.tracking import downloads, retry_views
from gamelab.vision.tracking.face import Face
from gamelab.vision.tracking.follower import Follower
from gamelab.vision.tracking.hands import Hand
from gamelab.vision.tracking.landmarkers import (
    FAINT_PALM,
    SURE,
    Closing,
    for_mediapipe,
    hands_from,
    in_pixels,
    open_hands,
    open_landmarker,
)
from gamelab.vision.tracking.retry_views import View
from gamelab.vision.tracking.thumbnail import Thumbnail

MOST_HANDS = 3
LIKELY = 0.35
"""A lower threshold than usual, for a caller who knows by other means where a hand must be."""


class Tracker(Closing):
    """Follows one hand and one face from frame to frame, once each has been loaded."""

    def __init__(self) -> None:
        super().__init__()
        self._followers: list[Follower] = []
        self._stills: Any = None
        self._faces: Any = None
        self._stamp = 0
        self._last_face: tuple[Face, Thumbnail] | None = None

    def load_hands(self) -> None:
        if not self._followers:
            self._add_follower()
            self._stills = self._landmarkers.enter_context(
                open_landmarker(
                    downloads.HAND, "HandLandmarker", "IMAGE", num_hands=MOST_HANDS,
                    min_hand_detection_confidence=FAINT_PALM, min_hand_presence_confidence=LIKELY,
                )
            )  # fmt: skip

    def load_face(self) -> None:
        if self._faces is None:
            self._faces = self._landmarkers.enter_context(
                open_landmarker(
                    downloads.FACE, "FaceLandmarker", "VIDEO", output_face_blendshapes=True
                )
            )

    def track(
        self, image: Image, seconds: float, hands: bool = True, faces: bool = True
    ) -> tuple[Hand | None, Face | None]:
        self._stamp = max(self._stamp + 1, round(seconds * 1000))  # A repeat would raise.
        image = retry_views.well_lit(image)
        face = self._track_face(image) if faces and self._faces else None
        hand = self._followers[0].follow(image, seconds) if hands and self._followers else None
        # A mouth and a cheek are sometimes taken for a fist.
        return None if hand and face and face.covers(hand.points) else hand, face

    def hands_in(self, view: View) -> list[Hand]:
        """Every hand in one view, with no memory of other frames."""
        return hands_from(self._stills.detect, view) if self._stills else []

    def hand_in_the_middle(self, close_up: View) -> Hand | None:
        """The hand in a close-up of where it last was. Every close-up has its hand in the same
        place, so a landmarker that remembers the place needs no search, and half the time. It is
        the first player's, since each landmarker takes 100 MB."""
        return self._followers[0].look_at(close_up) if self._followers else None

    def follow(
        self, image: Image, seconds: float, seat: int = 0, moved: complex = 0j
    ) -> Hand | None:
        """The hand of one player, each of whom has a landmarker that remembers where it was."""
        if not self._followers:
            return None
        while len(self._followers) <= seat:
            self._add_follower()
        return self._followers[seat].follow(retry_views.well_lit(image), seconds, moved)

    def _add_follower(self) -> None:
        landmarker = self._landmarkers.enter_context(open_hands("VIDEO", SURE))
        self._followers.append(Follower(landmarker))

    def _track_face(self, image: Image) -> Face | None:
        """Find the face. One that holds still is read on every second frame only, which halves the
        cost."""
        last, self._last_face = self._last_face, None
        if last and last[1].is_unchanged_in(image):
            return last[0]
        found = self._faces.detect_for_video(for_mediapipe(image), self._stamp)
        if not found.face_landmarks:
            return None
        shapes = {shape.category_name: shape.score for shape in found.face_blendshapes[0]}
        face = Face.measured(in_pixels(found.face_landmarks[0], image), shapes)
        self._last_face = face, Thumbnail(face.points, image)
        return face
