"""Find, open and read cameras, each system in its own way.

A camera is named by text: `USUAL_CAMERA`, a number, or `named(...)`. Only a name is worth
remembering, since numbers shift whenever a USB camera or a nearby phone comes or goes.
"""

import re
import sys
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from gamelab.errors import GameLabError
from gamelab.vision.opencv import Image, cv2

SIZE = (640, 480)
USUAL_RATE = 30.0
MOST_MISSES = 4
"""How many reads in a row may fail. Cameras drop the odd frame, and a miss takes up to 2 s."""
USUAL_CAMERA = ""
"""The computer's own camera, or else the first that is listed."""

_NAMED = "\0camera "
_OWN = re.compile("built.?in|integrated|internal|facetime|macbook|front", re.IGNORECASE)
_BORROWED = re.compile(r"iphone|ipad|continuity|virtual|desk view|\bIR\b", re.IGNORECASE)
_NOT_ASKED, _ALLOWED = 0, 3
"""Two values of macOS's AVAuthorizationStatus."""


class CameraName(NamedTuple):
    number: int
    name: str


def named(name: str) -> str:
    return _NAMED + name


def name_in(source: str) -> str | None:
    return source.removeprefix(_NAMED) if source.startswith(_NAMED) else None


def is_camera(source: str) -> bool:
    return source.startswith(_NAMED) or re.fullmatch("[0-9]{0,4}", source) is not None


def list_cameras() -> list[CameraName]:
    """The cameras that the system knows of, found without switching any on. No two share a name."""
    from cv2_enumerate_cameras import enumerate_cameras

    try:
        found = sorted(enumerate_cameras(_backend()), key=lambda each: each.index)
    except (OSError, ValueError, NotImplementedError):
        return []
    cameras, seen = [], Counter[str]()
    for each in found:
        name = each.name or "Camera"
        seen[name] += 1
        cameras.append(CameraName(each.index, f"{name} ({seen[name]})" if seen[name] > 1 else name))
    return cameras


def find(source: str, cameras: list[CameraName]) -> CameraName | None:
    if source == USUAL_CAMERA:
        return min(cameras, key=_unlikeliness, default=None)
    return next((x for x in cameras if source in (named(x.name), str(x.number))), None)


def is_waiting_for_permission() -> bool:
    """Whether macOS has yet to be told if we may use the camera. The first call makes it ask, which
    OpenCV would do and then give up."""
    if sys.platform == "darwin" and _permission() == _NOT_ASKED:
        import AVFoundation

        AVFoundation.AVCaptureDevice.requestAccessForMediaType_completionHandler_(
            AVFoundation.AVMediaTypeVideo, lambda is_allowed: None
        )
        return True
    return False


class Camera:
    rate = USUAL_RATE

    def __init__(self, source: str) -> None:
        self._source, self._has_worked, self._misses = source, False, 0
        if sys.platform == "darwin" and _permission() != _ALLOWED:
            raise GameLabError(
                "The camera is not allowed. In System Settings, under Privacy & Security and "
                "Camera, switch on whatever started Game Lab, such as Terminal."
            )
        found = find(source, list_cameras())
        if found is None and name_in(source):  # Never switch on another in its place.
            raise GameLabError(self._why_not())
        self._capture = cv2.VideoCapture(found.number if found else int(source or 0), _backend())
        if not self._capture.isOpened():
            raise GameLabError(self._why_not())
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])

    def read(self) -> Image | None:
        """Try once for a frame. Not retrying lets a camera that sends nothing be switched off."""
        if (image := next_frame(self._capture)) is not None:
            self._has_worked, self._misses = True, 0
            return image
        self._misses += 1
        if self._misses < MOST_MISSES:
            return None
        if self._has_worked:
            raise GameLabError("The camera stopped. If it was unplugged, plug it in and try again.")
        raise GameLabError(self._why_not("sends no picture"))

    def rewind(self) -> None:
        """A camera has no start to go back to."""

    def close(self) -> None:
        self._capture.release()

    def _why_not(self, trouble: str = "is busy or not allowed") -> str:
        cameras = list_cameras()
        if not cameras:
            return "No camera was found. Plug one in and try again, or choose a video."
        if (found := find(self._source, cameras)) is None:
            missing = name_in(self._source) or f"Camera number {self._source}"
            return f"{missing} is not there. Plug it in, or choose another from the list."
        permission = {
            "darwin": "",
            "win32": ", or let desktop apps use the camera in Settings, under Privacy & security",
        }.get(sys.platform, ", or check that you are in the “video” group")
        return f"{found.name} {trouble}. Close any other program that uses it{permission}."


def next_frame(capture: cv2.VideoCapture) -> Image | None:
    with suppress(cv2.error):
        worked, image = capture.read()
        if worked:
            return np.asarray(image, np.uint8)
    return None


def _backend() -> int:
    """The OpenCV backend to use. Windows' newer one blocks for 10 s on a silent camera, and lacks
    OBS's virtual camera."""
    return {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)


def _permission() -> int:
    import AVFoundation

    device = AVFoundation.AVCaptureDevice
    return int(device.authorizationStatusForMediaType_(AVFoundation.AVMediaTypeVideo))


def _unlikeliness(camera: CameraName) -> tuple[bool, bool]:
    return bool(_BORROWED.search(camera.name)), not _OWN.search(camera.name)
