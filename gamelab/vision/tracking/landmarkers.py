"""The only module that imports MediaPipe, and only once it is needed."""

import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from typing import Any, Self

import numpy as np

from gamelab.errors import GameLabError
from gamelab.vision.opencv import Image, cv2
from gamelab.vision.tracking import downloads
from gamelab.vision.tracking.hands import Hand, Points
from gamelab.vision.tracking.retry_views import View

LONGEST_SIDE = 960
"""Pictures are shrunk to this. The networks see 224 pixels of a hand, so more only costs time."""
LOW = 0.7
SURE = 0.5
FAINT_PALM = 0.15
"""The palm detector's threshold. It is low because palms score little in poor light, and the
landmark network checks every candidate anyway."""

_stderr_lock = threading.Lock()
_has_warned = threading.Event()
"""Set once MediaPipe has printed its harmless NORM_RECT warning, at the first hand that it finds.
"""


class Closing:
    """A base for whatever owns landmarkers. Left to the garbage collector, they can deadlock."""

    def __init__(self) -> None:
        self._landmarkers = ExitStack()

    def close(self) -> None:
        self._landmarkers.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def is_idle(hand: Hand, image: Image) -> bool:
    """Whether a hand hangs or lies at the picture's foot, so that another may be throwing."""
    height = image.shape[0]
    is_cut_off = hand.points[:, 1].max() > height
    return bool(hand.centre[1] > LOW * height and (hand.droops or is_cut_off))


def open_hands(mode: str, threshold: float = SURE) -> Any:
    return open_landmarker(
        downloads.HAND,
        "HandLandmarker",
        mode,
        min_hand_detection_confidence=FAINT_PALM,
        min_hand_presence_confidence=threshold,
    )


def open_landmarker(model: downloads.ModelFile, task: str, mode: str, **options: object) -> Any:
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
    """Silence standard error. MediaPipe's C++ logs straight to it, and has no switch for that."""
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


def for_mediapipe(image: Image) -> Any:
    import mediapipe

    # The conversion also makes the array contiguous; any other silently gives wrong landmarks.
    return mediapipe.Image(mediapipe.ImageFormat.SRGB, cv2.cvtColor(image, cv2.COLOR_BGR2RGB))


def detect(landmarker: Any, view: View) -> Hand | None:
    return hand_from(landmarker.detect, view)


def hand_from(detect: Callable[[Any], Any], view: View) -> Hand | None:
    return next(iter(hands_from(detect, view)), None)


def hands_from(detect: Callable[[Any], Any], view: View) -> list[Hand]:
    """Every hand that a landmarker finds, in the original's pixels."""
    with nullcontext() if _has_warned.is_set() else _quiet():
        found = detect(for_mediapipe(view.picture))
    if found.hand_landmarks:
        _has_warned.set()
    return [
        view.in_original(Hand(in_pixels(marks, view.picture), _as_points(world)))
        for marks, world in zip(found.hand_landmarks, found.hand_world_landmarks, strict=True)
    ]


def in_pixels(landmarks: Sequence[Any], picture: Image) -> Points:
    """Landmarks in pixels. MediaPipe scales x and y separately, which would bend every angle."""
    height, width = picture.shape[:2]
    return _as_points(landmarks) * np.array([width, height, width], np.float32)


def _as_points(landmarks: Sequence[Any]) -> Points:
    return np.array([(mark.x, mark.y, mark.z) for mark in landmarks], np.float32)
