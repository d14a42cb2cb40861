"""What the network sees and says: a 50×50 picture, made in one of two ways, and six labels."""

from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

SIDE = 50
LABELS = ("rock", "paper", "scissors", "lizard", "spock", "none")
GESTURES = LABELS[:5]

Pictures = NDArray[np.uint8]
"""One 50×50 picture, or a stack of them. The background is 0."""


class Input(StrEnum):
    """How a picture is made. A model and a sample each belong to one."""

    LANDMARKS = "landmarks"
    MASK = "mask"

    @property
    def plural(self) -> str:
        return "landmark drawings" if self is Input.LANDMARKS else "skin masks"


def word(label: str) -> str:
    """A label as it is written in a sentence."""
    return "Spock" if label == "spock" else label


def seen_as(label: str) -> str:
    """The network's answer as it is written in a sentence."""
    return "no throw" if label == "none" else word(label)
