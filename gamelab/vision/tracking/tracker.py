"""Find hands and faces. The only module that imports MediaPipe, and only once it is needed."""

import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from typing import Any, Self

import numpy as np

from gamelab.errors import GameLabError
from gamelab.vision.opencv import Image, cv2, shrink
from gamelab.vision.tracking import downloads, retry_views
from gamelab.vision.tracking.face import Face
from gamelab.vision.tracking.face_motion import FaceMotion
from gamelab.vision.tracking.hands import Hand, Points
from gamelab.vision.tracking.retry_views import View

LONGEST_SIDE = 960
"""The networks see 224 pixels of a hand, so a larger picture only costs time."""
MISSES_PER_RETRY = 4
LOW = 0.7
PATIENT_MISSES = 8
"""After so many frames with no hand, only every second one is searched: a search is dear."""
SCOUT_MS = 700
"""While the hand is idle, how often to look for a raised one."""
IDLE_MS = 50
"""An idle hand is not looked at again so soon, which pays for that."""
SURE, DOUBTFUL = 0.5, 0.2

_stderr_lock = threading.Lock()
_has_warned = threading.Event()
"""MediaPipe prints a harmless warning about NORM_RECT at the first hand that it finds."""


class _Closing:
    """Landmarkers must be closed by hand: left to the garbage collector, they can deadlock."""

    def __init__(self) -> None:
        self._landmarkers = ExitStack()

    def close(self) -> None:
        self._landmarkers.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class HandFinder(_Closing):
    """Finds the hand in still photos, trying harder than live video has time to."""

    def __init__(self) -> None:
        super().__init__()
        if downloads.find(downloads.HAND) is None:
            list(downloads.fetch())
        self._sure, self._doubtful = (
            self._landmarkers.enter_context(_open_hands("IMAGE", threshold))
            for threshold in (SURE, DOUBTFUL)
        )

    def find(self, image: Image) -> Hand | None:
        small = retry_views.well_lit(shrink(image, LONGEST_SIDE))
        best = None
        for glimpse in filter(None, self._glimpses(small)):
            # A real hand is still there in close-up, where a fold or a fingertip is not.
            if hand := _detect(self._sure, retry_views.close_up(small, glimpse)):
                best = hand
                break
            best = best or glimpse
        if best is None:
            return None
        if _is_idle(best, small) and (
            raised := _detect(self._sure, retry_views.above(small, best))
        ):
            best = _detect(self._sure, retry_views.close_up(small, raised)) or best
        scale = max(image.shape[:2]) / max(small.shape[:2])
        return Hand(best.points * scale)

    def _glimpses(self, image: Image) -> Iterator[Hand | None]:
        yield _detect(self._sure, View(image))
        for landmarker in (self._sure, self._doubtful):
            for view in retry_views.retries(image):
                yield _detect(landmarker, view)


class Tracker(_Closing):
    """Follows one hand and one face from frame to frame, once each has been loaded."""

    def __init__(self) -> None:
        super().__init__()
        self._hands: Any = None
        self._faces: Any = None
        self._stamp = self._scouted = self._looked = 0
        self._idle_hand: Hand | None = None
        self._last_face: FaceMotion | None = None
        self._misses = 0
        self._padding = False

    def load_hands(self) -> None:
        if self._hands is None:
            self._hands = self._landmarkers.enter_context(_open_hands("VIDEO", SURE))

    def load_face(self) -> None:
        if self._faces is None:
            self._faces = self._landmarkers.enter_context(
                _open(downloads.FACE, "FaceLandmarker", "VIDEO", output_face_blendshapes=True)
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

    def _follow(self, image: Image) -> Hand | None:
        view = retry_views.padded(image) if self._padding else View(image)
        self._stamp += 1
        return _hand(lambda picture: self._hands.detect_for_video(picture, self._stamp), view)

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
        self._idle_hand = hand if hand and _is_idle(hand, image) else None
        return hand

    def _track_face(self, image: Image) -> Face | None:
        """A face that holds still is read on every second frame only, which saves half its cost."""
        last, self._last_face = self._last_face, None
        if last and last.is_unchanged_in(image):
            return last.face
        found = self._faces.detect_for_video(_for_mediapipe(image), self._stamp)
        if not found.face_landmarks:
            return None
        shapes = {shape.category_name: shape.score for shape in found.face_blendshapes[0]}
        face = Face.measured(_in_pixels(found.face_landmarks[0], image), shapes)
        self._last_face = FaceMotion(face, image)
        return face


def _is_idle(hand: Hand, image: Image) -> bool:
    """Whether it hangs or lies at the foot of the picture, so that the throw may be another."""
    height = image.shape[0]
    is_cut_off = hand.points[:, 1].max() > height
    return bool(hand.centre[1] > LOW * height and (hand.droops or is_cut_off))


def _open_hands(mode: str, threshold: float) -> Any:
    return _open(
        downloads.HAND,
        "HandLandmarker",
        mode,
        min_hand_detection_confidence=threshold,
        min_hand_presence_confidence=threshold,
    )


def _open(model: downloads.ModelFile, task: str, mode: str, **options: object) -> Any:
    data = downloads.load(model)
    try:
        from mediapipe import tasks

        vision = tasks.vision
        settings = getattr(vision, f"{task}Options")(
            tasks.BaseOptions(model_asset_buffer=data), vision.RunningMode[mode], **options
        )
        with _quiet():
            return getattr(vision, task).create_from_options(settings)
    except (ImportError, OSError) as error:
        raise GameLabError(f"MediaPipe cannot load ({error}). Run “gamelab doctor”.") from error
    except (RuntimeError, ValueError) as error:
        raise GameLabError(
            f"{downloads.find(model)} is damaged, or not the {model.name} model. Replace it."
        ) from error


@contextmanager
def _quiet() -> Iterator[None]:
    """MediaPipe's C++ logs straight to standard error, and has no switch for it."""
    with _stderr_lock, ExitStack() as undo:
        with suppress(OSError, AttributeError):  # A program started by an icon has no stderr.
            sys.stderr.flush()
            terminal = os.dup(2)
            undo.callback(os.close, terminal)
            undo.callback(os.dup2, terminal, 2)
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, 2)
            os.close(nowhere)
        yield


def _for_mediapipe(image: Image) -> Any:
    import mediapipe

    # The conversion also makes the array contiguous; any other silently gives wrong landmarks.
    return mediapipe.Image(mediapipe.ImageFormat.SRGB, cv2.cvtColor(image, cv2.COLOR_BGR2RGB))


def _detect(landmarker: Any, view: View) -> Hand | None:
    return _hand(landmarker.detect, view)


def _hand(detect: Callable[[Any], Any], view: View) -> Hand | None:
    with nullcontext() if _has_warned.is_set() else _quiet():
        found = detect(_for_mediapipe(view.picture))
    if not found.hand_landmarks:
        return None
    _has_warned.set()
    return view.in_original(Hand(_in_pixels(found.hand_landmarks[0], view.picture)))


def _in_pixels(landmarks: Sequence[Any], picture: Image) -> Points:
    """MediaPipe scales x and y separately, which would bend every angle."""
    height, width = picture.shape[:2]
    scaled = np.array([(mark.x, mark.y, mark.z) for mark in landmarks], np.float32)
    return scaled * np.array([width, height, width], np.float32)
