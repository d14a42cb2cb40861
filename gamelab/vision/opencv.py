"""OpenCV, imported so that it stays quiet and leaves our Qt alone. Import `cv2` from here."""

import os

# Or Linux waits 10 s for each frame that a stalled camera does not send.
os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "2")
# We say what went wrong with a camera or a video in our own words.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")

import cv2
import numpy as np
from numpy.typing import NDArray

__all__ = ["Image", "cv2", "shrink"]

Image = NDArray[np.uint8]
"""Rows, columns, and blue, green, red. Never mirrored: only the preview is."""

# The import points these at OpenCV's own Qt 5, whose plug-ins crash any other Qt.
for _name in ("QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_FONTDIR"):
    if os.environ.get(_name, "").startswith(cv2.__path__[0]):
        del os.environ[_name]
# Our pictures are small, and its workers would spin against our own threads.
cv2.setNumThreads(0)


def shrink(image: Image, longest: int) -> Image:
    """The picture with no side longer than `longest`."""
    height, width = image.shape[:2]
    scale = longest / max(height, width)
    if scale >= 1:
        return image
    size = max(1, round(width * scale)), max(1, round(height * scale))
    # Averaging areas is slow, and only a steep reduction needs it.
    method = cv2.INTER_AREA if scale < 0.5 else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(image, size, interpolation=method), np.uint8)
