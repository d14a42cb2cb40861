"""What the watcher reports of one player after each frame."""

from enum import Enum
from typing import NamedTuple

from gamelab.rps.match.gestures import NO_HAND, Reading
from gamelab.vision.tracking.hands import Hand


class Side(Enum):
    """The part of the picture that is watched, as a share of its width. It is not mirrored."""

    WHOLE = (0.0, 1.0)
    LEFT = (0.0, 0.5)
    RIGHT = (0.5, 1.0)


class Pumping(NamedTuple):
    number: int
    began: float
    beats: int
    landed: float
    height: float
    is_sure: bool
    """False for one stroke by nothing known to be a fist, which may be any stray movement."""


class Throw(NamedTuple):
    """How a pump ended."""

    number: int
    beats: int
    reading: Reading
    shown: float
    """When the other player could first have seen the throw."""


class Seen(NamedTuple):
    """One player after one frame. It repeats all that matters of earlier frames, since the window
    may have been too busy to take them."""

    reading: Reading = Reading(None, NO_HAND)
    hand: Hand | None = None
    is_theirs: bool = False
    """Whether `hand` is known, by an earlier pump, to be the player's."""
    pumping: Pumping | None = None
    throw: Throw | None = None
    is_crowded: bool = False
    """Whether another hand is up, and no pump has yet shown which one is playing."""
