"""Turns picture files into what the network reads. A file may be a photo, or already such a
picture."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from queue import Empty, SimpleQueue
from typing import NamedTuple, Self

import numpy as np

from gamelab import system
from gamelab.vision.inputs.needle import draw_hand
from gamelab.vision.inputs.skin_mask import Skin, fit_square, skin_mask
from gamelab.vision.opencv import Image, shrink
from gamelab.vision.pictures import SIDE, Input, Pictures
from gamelab.vision.tracking.finder import HandFinder

THREADS = system.cores(4)
"""How many photos are searched at once. Each thread needs a tracker of its own."""


class Ready(NamedTuple):
    """A picture that the network can read as it is."""

    input: Input
    picture: Pictures
    inverted: bool = False
    """Whether it was a black mask on white, and has been turned round."""


def ready_made(image: Image, may_invert: bool = True) -> Ready | None:
    """The skin mask or landmark drawing that an image is, or None if it is neither."""
    image = shrink(image, 640)
    if image.ndim == 3:
        if abs(image[..., 0].astype(np.int16) - image[..., 2]).max() > 24:
            return None
        image = image[..., 1]
    if image.max() == 1:  # A mask of noughts and ones.
        image = image * np.uint8(255)
    dark, bright = np.count_nonzero(image < 48), np.count_nonzero(image > 207)
    if max(dark, bright) == image.size:
        return None
    # JPEG and scaling leave grey only at a mask's edge. A drawing's lines are mostly grey.
    if dark and bright > (1.5 if image.shape == (SIDE, SIDE) else 6) * (image.size - dark - bright):
        mask = (image > 127).astype(np.uint8) * np.uint8(255)
        if inverted := may_invert and _is_black_on_white(mask):
            mask = ~mask
        return Ready(Input.MASK, mask if mask.shape == (SIDE, SIDE) else fit_square(mask), inverted)
    if image.shape == (SIDE, SIDE) and np.count_nonzero(image < 16) > image.size / 2:
        return Ready(Input.LANDMARKS, image.copy())
    return None


def _is_black_on_white(mask: Image) -> bool:
    """Whether the background is white: most of the edge is, and more so than the middle."""
    edge = np.concatenate([mask[0], mask[-1], mask[:, 0], mask[:, -1]])
    height, width = mask.shape
    middle = mask[height // 4 : height - height // 4, width // 4 : width - width // 4]
    return bool(edge.mean() > max(127, middle.mean()))


class Photos(ExitStack):
    """Finds the hand in photos. The tracker loads only if a photo needs it."""

    def __init__(self, glances: bool = False) -> None:
        """With `glances`, one sighting of a hand is enough. Training averages out the errors."""
        super().__init__()
        self._look = HandFinder.glance if glances else HandFinder.find
        self._idle: SimpleQueue[HandFinder] = SimpleQueue()
        self._opening = threading.Lock()
        self._finders = self.enter_context(ExitStack())
        self._threads = ThreadPoolExecutor(THREADS, "photos")
        self.callback(self._threads.shutdown, cancel_futures=True)

    def __enter__(self) -> Self:
        return self

    def picture(self, photo: Image, input: Input) -> Pictures | None:
        """The network's picture of the hand in a photo, or None if no hand can be found."""
        if input is Input.MASK:
            return skin_mask(photo, Skin())
        try:
            finder = self._idle.get_nowait()
        except Empty:
            with self._opening:  # The first may have to download the model.
                finder = self._finders.enter_context(HandFinder())
        hand = self._look(finder, photo)
        self._idle.put(finder)
        return None if hand is None else draw_hand(hand.points)

    def start(self, photo: Image, input: Input) -> Future[Pictures | None]:
        """Find the same picture on another thread."""
        return self._threads.submit(self.picture, photo, input)
