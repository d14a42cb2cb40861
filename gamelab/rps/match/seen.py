"""What the watcher reports of one player after each frame."""

from enum import Enum
from typing import NamedTuple

from gamelab.rps.match.gestures import NO_HAND, Reading
from gamelab.rps.match.posture import Posture
from gamelab.rps.match.showing import Showing
from gamelab.vision.tracking.hands import Hand


class Side(Enum):
    """The part of the picture that is watched, as a share of its width. It is not mirrored."""

    WHOLE = (0.0, 1.0)
    LEFT = (0.0, 0.5)
    RIGHT = (0.5, 1.0)

    def columns(self, width: int) -> slice:
        return slice(*(round(share * width) for share in self.value))


class Pumping(NamedTuple):
    number: int
    began: float
    beats: int
    landed: float
    height: float
    is_sure: bool
    """False while it may be any stray movement, such as one stroke or a nod."""


class Throw(NamedTuple):
    """How a pump ended."""

    number: int
    reading: Reading
    is_a_round: bool = True
    """False if it may not have been meant as a throw. It is then answered, but it is no void."""


class Seen(NamedTuple):
    """One player after one frame. It repeats all that matters of earlier frames, since the window
    may have been too busy to take them."""

    reading: Reading = Reading(None, NO_HAND)
    hand: Hand | None = None
    showing: Showing | None = None
    posture: Posture = Posture.RAISED
    is_theirs: bool = False
    """Whether `hand` is known, by an earlier pump, to be the player's."""
    pumping: Pumping | None = None
    throw: Throw | None = None
    is_crowded: bool = False
    """Whether another hand is up, and no pump has yet shown which one is playing."""

    @property
    def raised(self) -> Showing | None:
        """What the hand shows, if it is up to play."""
        return self.showing if self.posture is Posture.RAISED else None
