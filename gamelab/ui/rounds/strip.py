"""The match's latest rounds in a row, the first player's throws above their rival's."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gamelab.rps.match.phases import Contest
from gamelab.rps.match.score import Round
from gamelab.rps.rules import Outcome
from gamelab.ui import theme
from gamelab.ui.rounds.icons import ICONS, move_ink
from gamelab.ui.widgets.painting import LEFT, draw_box, draw_text, painting

TOLD = 5
"""How many rounds a screen reader is told."""


class Strip(QWidget):
    def __init__(self, match: Contest) -> None:
        super().__init__()
        self.match = match
        self.setAccessibleName("Past rounds")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setMinimumSize(200, 54)

    def sizeHint(self) -> QSize:
        return QSize(600, 54)

    def refresh(self) -> None:
        told = (f"{x.player.word} against {x.rival.word}" for x in self.match.score.rounds[-TOLD:])
        self.setAccessibleDescription(", ".join(told))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        line = self.height() / 2
        left, step = 2.9 * line, 1.3 * line
        places = int((self.width() - left) / step)
        rounds = self.match.score.rounds[-places:]
        with painting(self) as painter:
            for row, name in enumerate(self.match.names):
                label = QRectF(0, row * line, left - 6, line)
                draw_text(painter, label, name, line * 0.44, "muted", LEFT)
            for place in range(places):
                cell = QRectF(left + place * step, 0, step - 4, 2 * line)
                draw_box(painter, cell, theme.colour("window", 1 if place < len(rounds) else 0.5))
                if place < len(rounds):
                    draw_round(painter, cell, rounds[place])


def draw_round(painter: QPainter, cell: QRectF, played: Round) -> None:
    """Draw both throws. The winner is ringed, so that colour is not the only sign."""
    line = cell.height() / 2
    for row, (move, win) in enumerate(((played.player, Outcome.WIN), (played.rival, Outcome.LOSS))):
        half = QRectF(cell.left(), cell.top() + row * line, cell.width(), line).adjusted(
            1, 1, -1, -1
        )
        has_won, ink = played.outcome is win, move_ink(move)
        if has_won:
            draw_box(painter, half, theme.colour(ink, 0.18), 6, ink, 1.5)
        painter.setOpacity(1 if has_won else 0.5)
        icon = half.adjusted(0, line * 0.16, 0, -line * 0.16)
        theme.icon(ICONS[move], ink if has_won else "muted").paint(painter, icon.toRect())
        painter.setOpacity(1)
