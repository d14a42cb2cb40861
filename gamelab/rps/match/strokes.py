"""Follows a hand's strokes between looks at its shape, to tell when a look can wait."""

from gamelab.rps.match.pumping_hand import shifted
from gamelab.vision.camera.pipeline import Frame
from gamelab.vision.tracking import flow
from gamelab.vision.tracking.hands import Hand

UNDER_WAY = 0.6
"""The least speed of a stroke, in palm lengths a second."""
SAME_SHAPE = 0.12
"""How far the fingers of a hand that keeps its shape may seem to move, in palm lengths."""
TURN_SECONDS = 0.12
"""How long a fist may hang at the top of a stroke."""


class Strokes:
    def __init__(self) -> None:
        self.hand: Hand | None = None
        """The hand as it was last seen, moved on with the picture. None if the picture lost it."""
        self.moved = 0j
        """How far that was, in pixels."""
        self.is_in_the_air = False
        self.has_landed = False
        """Whether a stroke has ended since the hand was last seen."""
        self._is_falling, self._rose = False, -TURN_SECONDS
        self._bent = 0.0

    @property
    def has_kept_its_shape(self) -> bool:
        return self.hand is not None and self._bent < SAME_SHAPE

    def start_from(self, hand: Hand | None) -> None:
        self.hand, self.moved, self.has_landed, self._bent = hand, 0j, False, 0.0

    def move_on(self, before: Frame, now: Frame) -> None:
        step = flow.step(self.hand, before.image, now.image) if self.hand else None
        if self.hand is None or step is None:
            self.hand, self.is_in_the_air = None, False
            return
        self.hand = shifted(self.hand, step.moved.real, step.moved.imag)
        self.moved += step.moved
        self._bent += step.bent
        speed = step.moved.imag / self.hand.size / (now.time - before.time)
        self.has_landed |= self._is_falling and speed <= UNDER_WAY
        self._is_falling = speed > UNDER_WAY
        if speed < -UNDER_WAY:
            self._rose = now.time
        self.is_in_the_air = self._is_falling or now.time - self._rose < TURN_SECONDS
