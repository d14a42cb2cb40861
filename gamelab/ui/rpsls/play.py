"""The Play page: the hand games' match, with five moves that the network reads."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QTransform

from gamelab.rps.match.cnn_reader import Reader
from gamelab.rps.match.seen import Side
from gamelab.rps.match.watcher import Read
from gamelab.rps.rules import FIVE
from gamelab.ui.camera.view import BONE
from gamelab.ui.lab import Lab
from gamelab.ui.rounds.page import RoundsPage
from gamelab.ui.rounds.round_camera import RoundCamera
from gamelab.ui.rpsls.reader_in_use import ReaderInUse
from gamelab.ui.rpsls.rules_view import RulesView, ThrowsView
from gamelab.ui.widgets.layout import row
from gamelab.ui.widgets.painting import draw_box
from gamelab.ui.widgets.panels import Panel
from gamelab.vision.cnn.model_files import current_model
from gamelab.vision.pictures import Input

LEVELS = {
    "adaptive": "It learns your habits, and which of your tells give you away.",
    "random": "It throws at random, so nobody can beat it for long, or lose to it.",
}


class PlayPage(RoundsPage):
    def __init__(self, lab: Lab, reader: ReaderInUse) -> None:
        super().__init__(lab, "rpsls", FIVE, LEVELS, NetworkCamera(lab, reader))
        self.rules = RulesView()
        drawer = Panel("", row((ThrowsView(), 2), (self.rules, 1), gap=16))
        self.add_drawer("Rules", "fa6s.book-open", "The throws, and what beats what", drawer)
        self.stage.changed.connect(self._show_rule)

    def _show_rule(self) -> None:
        last = self.stage.match.score.last
        self.rules.show_round(*(last.player, last.rival) if last else ())


class NetworkCamera(RoundCamera):
    def __init__(self, lab: Lab, reader: ReaderInUse) -> None:
        super().__init__(lab)
        self._reader = reader
        reader.changed.connect(self.watch_afresh)

    @property
    def needs_landmarks(self) -> bool:
        """Whether hands are read by landmarks. Half a picture must be, since the skin mask's square
        is placed in the whole."""
        return self._reader.input is Input.LANDMARKS or self.sides != (Side.WHOLE,)

    def reading(self) -> Read:
        now = self._reader.now
        if self.needs_landmarks and now.model.input is not Input.LANDMARKS:
            return Reader(current_model(Input.LANDMARKS, self._reader.player)[0]).read
        return Reader(now.model, region=now.region, skin=now.skin).read

    def draw_overlay(self, painter: QPainter, to_view: QTransform) -> None:
        super().draw_overlay(painter, to_view)
        if not self.needs_landmarks and self.view.image is not None:
            left, top, side = self._reader.now.region.box(*self.view.image.shape[1::-1])
            draw_box(painter, to_view.mapRect(QRectF(left, top, side, side)), None, 6, BONE, 2)
