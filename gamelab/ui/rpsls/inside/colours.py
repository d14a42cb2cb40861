"""Numbers as colours. They are on black in both themes, as the network's picture is."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from gamelab.arrays import Floats

FOR, AGAINST = "#ff9d3c", "#3fa9ff"


def _ramp(*stops: str) -> NDArray[np.uint32]:
    channels = np.array([list(bytes.fromhex(stop[1:])) for stop in stops]).T
    places = np.linspace(0, 255, len(stops))
    red, green, blue = (np.interp(range(256), places, each).astype(np.uint32) for each in channels)
    return np.asarray(0xFF000000 | red << 16 | green << 8 | blue, np.uint32)


_STRENGTH = _ramp("#000000", "#5247c9", "#a296ff", "#e0d6ff", "#ffffff")
_SIGNED = _ramp("#d5ecff", AGAINST, "#000000", FOR, "#fff0c9")


def strength_image(values: Floats) -> QImage:
    """From black for nothing to white for the largest."""
    return _image(_STRENGTH[(values * (255 / _largest(values))).astype(np.uint8)])


def signed_image(values: Floats, under: NDArray[np.uint8] | None = None) -> QImage:
    """Orange above nought and blue below, over a faint copy of the picture `under`."""
    shares = values / _largest(values)
    colours = _SIGNED[(127.5 + 127.5 * shares).astype(np.uint8)]
    if under is not None:
        grey = np.minimum(under // 2, 64).astype(np.uint32) * 0x010101
        colours = np.maximum(colours.view(np.uint8), grey.view(np.uint8)).view(np.uint32)
    return _image(colours)


def _largest(values: Floats) -> float:
    return max(float(abs(values).max()), 1e-9)


def _image(colours: NDArray[np.uint32]) -> QImage:
    height, width = colours.shape
    return QImage(colours.tobytes(), width, height, QImage.Format.Format_RGB32).copy()
