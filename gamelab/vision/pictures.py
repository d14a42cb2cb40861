"""What the network sees and says: a 50×50 picture, made in one of two ways, and a label."""

from collections.abc import Iterable
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

SIDE = 50
LABELS = ("rock", "paper", "scissors", "lizard", "spock", "none")
"""The labels that ship. Any other label is the name of a gesture that a player made up."""
GESTURES = LABELS[:5]

Pictures = NDArray[np.uint8]
"""One 50×50 picture, or a stack of them. The background is 0."""


class Input(StrEnum):
    """How a picture is made. A model and a sample each belong to one."""

    LANDMARKS = "landmarks"
    MASK = "mask"

    @property
    def caption(self) -> str:
        return "Landmarks" if self is Input.LANDMARKS else "Skin mask"

    @property
    def plural(self) -> str:
        return "landmark drawings" if self is Input.LANDMARKS else "skin masks"


def word(label: str) -> str:
    """A label as it is written in a sentence."""
    return "Spock" if label == "spock" else label


def seen_as(label: str) -> str:
    """The network's answer as it is written in a sentence."""
    return "no throw" if label == "none" else word(label)


def title(label: str) -> str:
    """A label as it is written on its own. A player's own name stays as they typed it."""
    return label.capitalize() if label in LABELS else label


def own_labels(labels: Iterable[str]) -> list[str]:
    """Those of the labels that somebody made up."""
    return [label for label in labels if label not in LABELS]
