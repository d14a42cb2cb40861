"""One moment of the felt's animation."""

from typing import NamedTuple

from PySide6.QtCore import QPointF

from gamelab.monkeystud.rules.narration import Scene, SeatView


class Frame(NamedTuple):
    before: Scene
    scene: Scene
    progress: float
    """From 0 at `before` to 1 at `scene`."""
    four_colours: bool

    @property
    def settled(self) -> Scene:
        """The scene that words and faces follow. While cards move it is the old one, which gives
        nothing away."""
        turning = any(
            seat.cards != self.earlier(each).cards for each, seat in self.scene.seats.items()
        )
        return self.before if turning and self.progress < 1 else self.scene

    def earlier(self, player: str) -> SeatView:
        return self.before.seats.get(player, SeatView(0))


def eased(progress: float) -> float:
    return 1 - (1 - min(max(progress, 0), 1)) ** 3


def between(start: QPointF, end: QPointF, progress: float) -> QPointF:
    return start + (end - start) * progress
