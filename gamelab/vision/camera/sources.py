"""Where frames come from: a camera, or a video or a folder of pictures that stands in for one."""

import math
import os
from contextlib import suppress
from pathlib import Path
from typing import Protocol

import numpy as np

from gamelab.errors import BadInput
from gamelab.vision.camera.cameras import USUAL_RATE, Camera, is_camera, next_frame
from gamelab.vision.image_files import SUFFIXES, find_images, read_image
from gamelab.vision.opencv import Image, cv2, shrink

MAX_VIDEO_MEGAPIXELS = 36
SECONDS_PER_PICTURE = 2.0
FEWEST_FILM_FRAMES = 15
_TEXT = int.from_bytes(b"ansi", "little")


class Source(Protocol):
    rate: float
    """Frames a second."""

    def read(self) -> Image | None:
        """The next frame, or None at the end. A camera has no end, but may miss a frame."""

    def rewind(self) -> None: ...

    def close(self) -> None: ...


def open_source(source: str) -> Source:
    """Open a camera, or a video, a picture or a folder of pictures by its path."""
    return Camera(source) if is_camera(source) else open_recording(Path(source))


def open_recording(path: Path) -> Source:
    path = Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises for an unknown user)
    try:
        path.stat()
    except OSError as error:
        raise BadInput(f"Could not open {path}: {error.strerror}.") from error
    is_still = path.suffix.lower() in SUFFIXES - {".gif"}
    return PictureFolder(path) if is_still or path.is_dir() else Video(path)


class Video:
    _capture: cv2.VideoCapture
    count: int
    """How many frames have been read."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._open()
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self.rate = rate if 0.1 <= rate <= 240 else USUAL_RATE
        self.promised = round(self._capture.get(cv2.CAP_PROP_FRAME_COUNT))
        """How many frames the file says it has. Some formats only guess."""

    @property
    def is_cut_short(self) -> bool:
        """Whether clearly fewer frames came than the file promised. Ask once it has been read to
        its end."""
        return self.count < 0.95 * self.promised - 3

    def read(self) -> Image | None:
        image = next_frame(self._capture)
        if image is None and not self.count:
            raise self._broken()
        self.count += image is not None
        return image

    def rewind(self) -> None:
        self.close()  # Not every format can seek.
        self._open()

    def close(self) -> None:
        self._capture.release()

    def _open(self) -> None:
        if not self._path.is_file():  # A pipe would block for ever.
            raise self._broken()
        self.count = 0
        # An absolute path cannot be taken for a network address.
        self._capture = cv2.VideoCapture(
            os.fsencode(self._path.absolute()).decode(errors="replace"),
            cv2.CAP_FFMPEG,
            [cv2.CAP_PROP_N_THREADS, 1],
        )
        # FFmpeg would gladly play a text file as a scrolling terminal.
        if not self._capture.isOpened() or self._capture.get(cv2.CAP_PROP_FOURCC) == _TEXT:
            self.close()
            raise self._broken()
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # Phones store video on its side.
        sides = map(self._capture.get, (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT))
        if math.prod(sides) > MAX_VIDEO_MEGAPIXELS * 1_000_000:
            self.close()
            raise BadInput(
                f"{self._path} is larger than the limit of "
                f"{MAX_VIDEO_MEGAPIXELS} megapixels a frame."
            )

    def _broken(self) -> BadInput:
        return BadInput(f"{self._path} is damaged, or not a video such as an MP4.")


class PictureFolder:
    """A folder of pictures as a source. A film's frames play as a film, others as slides."""

    def __init__(self, path: Path) -> None:
        self._files = find_images([path])
        self.rate = USUAL_RATE if _is_film(self._files) else 1 / SECONDS_PER_PICTURE
        self._next = 0

    def read(self) -> Image | None:
        while self._next < len(self._files):
            try:
                image = read_image(self._files[self._next])
            except BadInput:
                if len(self._files) == 1:
                    raise
                del self._files[self._next]
            else:
                self._next += 1
                return image
        return None

    def rewind(self) -> None:
        self._next = 0

    def close(self) -> None:
        """No file stays open."""


def _is_film(files: list[Path]) -> bool:
    """Whether neighbouring pictures are nearly the same, going by five pairs of them."""
    if len(files) < FEWEST_FILM_FRAMES:
        return False
    alike = 0
    for first in np.linspace(0, len(files) - 2, 5, dtype=int):
        with suppress(BadInput):
            one, other = (shrink(read_image(file), 48) for file in files[first : first + 2])
            alike += one.shape == other.shape and bool(cv2.absdiff(one, other).mean() < 4)
    return alike >= 3
