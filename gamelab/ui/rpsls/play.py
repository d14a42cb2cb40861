"""The Play page: a fair match of five moves."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from gamelab.rps.match.match import Round
from gamelab.rps.opponents.explanation import Thinking
from gamelab.rps.opponents.opponent import Opponent
from gamelab.rps.rules import FIVE
from gamelab.ui import theme
from gamelab.ui.camera.pane import CameraPane
from gamelab.ui.lab import Lab
from gamelab.ui.rounds.stage import Stage
from gamelab.ui.rpsls.pictures import label_ink
from gamelab.ui.rpsls.rules_view import RulesView
from gamelab.ui.widgets.bars import Bar, Bars
from gamelab.ui.widgets.controls import Label, Segmented
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.panels import Panel

LEVELS = {
    "adaptive": "It learns your habits. After each round, see what it expected you to throw.",
    "random": "It throws at random, so nobody can beat it for long, or lose to it.",
}


class PlayPage(QWidget):
    def __init__(self, lab: Lab, pane: CameraPane) -> None:
        super().__init__()
        self._settings = lab.settings
        self.stage = Stage(
            lab, "rpsls", FIVE, lambda tells: self.opponent.choose(tells), pane,
            read=lambda sight: sight.extra.reading,
        )  # fmt: skip
        self.stage.played.connect(self._learn)
        self.rules = RulesView()
        self.levels = Segmented({level: level.capitalize() for level in LEVELS})
        self.levels.set_value(lab.settings.get("rpsls.level", ""))
        self.levels.chosen.connect(self._new_opponent)
        self.reason = Label(kind="muted", wrap=True)
        self.expected = Bars("What the computer expected", line_height=17)
        computer = Panel("Computer expected", self.reason, STRETCH, self.expected)
        computer.body.setSpacing(4)
        computer.header.addWidget(self.levels)
        below = row((Panel("", self.rules), 1), (computer, 1), gap=theme.GAP)
        self.setLayout(column((self.stage, 1), below, gap=theme.GAP))
        self._new_opponent(self.levels.value)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:  # Each theme has its own colours for the moves.
            self._show_thinking(self._thinking)
        super().changeEvent(event)

    def _new_opponent(self, level: str) -> None:
        self._settings.set("rpsls.level", level)
        self.opponent = Opponent(level, moves=FIVE)
        self.reason.setText(LEVELS[level])
        self.rules.show_round()
        self._show_thinking(None)
        self.stage.new_match()

    def _learn(self, played: Round) -> None:
        self._show_thinking(self.opponent.thinking)
        self.opponent.observe(played.player, played.computer)
        self.rules.show_round(played.player, played.computer)

    def _show_thinking(self, thinking: Thinking | None) -> None:
        self._thinking = thinking
        if thinking is None:
            self.expected.show_bars([Bar(move.capitalize(), 0, "–") for move in FIVE])
        else:
            self.reason.setText(thinking.reason)
            self.expected.show_bars(
                [
                    Bar(move.capitalize(), odds, "", label_ink(move), move == thinking.prediction)
                    for move, odds in thinking.odds.items()
                ]
            )
