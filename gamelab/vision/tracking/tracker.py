"""Follow a hand and a face through video."""

from typing import Any

from gamelab.vision.opencv import Image
from gamelab.vision.tracking import downloads, retry_views
from gamelab.vision.tracking.face import Face
from gamelab.vision.tracking.face_motion import FaceMotion
from gamelab.vision.tracking.hands import Hand
from gamelab.vision.tracking.landmarkers import (
    FAINT_PALM,
    SURE,
    Closing,
    for_mediapipe,
    hand_from,
    hands_from,
    in_pixels,
    is_idle,
    open_hands,
    open_landmarker,
)
from gamelab.vision.tracking.retry_views import View

MOST_HANDS = 3
LIKELY = 0.35
"""A lower threshold than usual, for a caller who knows by other means where a hand must be."""
MISSES_PER_RETRY = 4
PATIENT_MISSES = 8
"""After so many frames with no hand, only every second frame is searched, to save time."""
SCOUT_MS = 700
"""While the hand is idle, how often to look for a raised one."""
IDLE_MS = 50
"""How long an idle hand is left before it is looked at again. That pays for the scouting."""


class Tracker(Closing):
    """Follows one hand and one face from frame to frame, once each has been loaded."""

    def __init__(self) -> None:
        super().__init__()
        self._hands: Any = None
        self._stills: Any = None
        self._faces: Any = None
        self._stamp = self._scouted = self._looked = 0
        self._idle_hand: Hand | None = None
        self._last_face: FaceMotion | None = None
        self._misses = 0
        self._padding = False

    def load_hands(self) -> None:
        if self._hands is None:
            self._hands = self._landmarkers.enter_context(open_hands("VIDEO", SURE))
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
        hand = self._track_hand(image) if hands and self._hands else None
        if hand and hand is self._idle_hand and self._stamp >= self._scouted + SCOUT_MS:
            self._scouted, self._idle_hand = self._stamp, None
            # The tracker keeps to its hand, so hide that one: it lets go, and then looks anew.
            hidden = retry_views.above(image, hand).picture
            self._follow(hidden)
            hand = self._follow(hidden) or hand
        # A mouth and a cheek are sometimes taken for a fist.
        return None if hand and face and face.covers(hand.points) else hand, face

    def hands_in(self, view: View) -> list[Hand]:
        """Every hand in one view, with no memory of other frames."""
        return hands_from(self._stills.detect, view) if self._stills else []

    def _follow(self, image: Image) -> Hand | None:
        view = retry_views.padded(image) if self._padding else View(image)
        self._stamp += 1
        return hand_from(lambda picture: self._hands.detect_for_video(picture, self._stamp), view)

    def _track_hand(self, image: Image) -> Hand | None:
        if self._idle_hand and self._stamp < self._looked + IDLE_MS:
            return self._idle_hand
        is_resting = self._misses > PATIENT_MISSES and self._misses % 2 == 1
        hand = None if is_resting else self._follow(image)
        if hand is None:
            # Every so often look with a border, for a hand too near the camera, and if that
            # finds one, keep to it: the tracker remembers the hand's place in the last picture.
            self._misses += 1
            self._padding = self._misses % MISSES_PER_RETRY == 0
        else:
            self._misses = 0
        self._looked = self._stamp
        self._idle_hand = hand if hand and is_idle(hand, image) else None
        return hand

    def _track_face(self, image: Image) -> Face | None:
        """Find the face. One that holds still is read on every second frame only, which halves the
        cost."""
        last, self._last_face = self._last_face, None
        if last and last.is_unchanged_in(image):
            return last.face
        found = self._faces.detect_for_video(for_mediapipe(image), self._stamp)
        if not found.face_landmarks:
            return None
        shapes = {shape.category_name: shape.score for shape in found.face_blendshapes[0]}
        face = Face.measured(in_pixels(found.face_landmarks[0], image), shapes)
        self._last_face = FaceMotion(face, image)
        return face
