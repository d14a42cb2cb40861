"""The three panels of the analysis, kept up to date only while they show."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from gamelab.rps.match.watcher import RoundSight
from gamelab.rps.players.versus import Versus
from gamelab.ui.camera.pane import CameraPane
from gamelab.ui.lab import Lab
from gamelab.ui.rounds.analysis.hit_rate import HitRatePanel
from gamelab.ui.rounds.analysis.live_tells import LiveTellsPanel
from gamelab.ui.rounds.analysis.thinking import ThinkingPanel
from gamelab.ui.widgets.layout import row

TELLS_EVERY_SECONDS = 0.25


class Analysis(QWidget):
    def __init__(self, lab: Lab, versus: Versus, pane: CameraPane) -> None:
        super().__init__()
        self._versus = versus
        self._told = 0.0
        self._shown: object = None
        self.live_tells = LiveTellsPanel()
        self.thinking = ThinkingPanel()
        self.hit_rate = HitRatePanel(lab)
        self.setLayout(row((self.live_tells, 4), (self.thinking, 9), (self.hit_rate, 5), gap=10))
        pane.seen.connect(self._show_tells)

    def refresh(self) -> None:
        versus = self._versus
        state = versus.opponent, versus.profile.total, versus.reason
        if self.isVisible() and state != self._shown:
            self._shown = state
            thinking = versus.thinking if versus.reason else None
            self.thinking.show_thinking(thinking, versus.opponent.strikes)
            self.hit_rate.show_rounds(versus.rounds_at_this_level, versus.match.moves)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _show_tells(self, sight: RoundSight) -> None:
        match, now = self._versus.match, sight.frame.time
        if self.isVisible() and not match.beats and now > self._told + TELLS_EVERY_SECONDS:
            self._told = now
            self.live_tells.show_tells(match.tells_so_far(), match.habit.usual)
