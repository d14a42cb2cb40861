"""The last round as one story: what the player's habits said, and how their tells moved it."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gamelab.rps.opponents.classic import Strikes
from gamelab.rps.opponents.explanation import Thinking
from gamelab.rps.opponents.story import NOTICEABLE, story
from gamelab.rps.rules import Move
from gamelab.ui import theme
from gamelab.ui.rounds.icons import ICONS, move_ink
from gamelab.ui.widgets.controls import Label, set_tip
from gamelab.ui.widgets.layout import row
from gamelab.ui.widgets.painting import RIGHT, draw_box, draw_text, painting
from gamelab.ui.widgets.panels import Panel

FIGURES_WIDTH = 88


class ThinkingPanel(Panel):
    def __init__(self) -> None:
        self.odds = MovedOdds()
        self.story = Label(wrap=True)
        self.story.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        title = "What your habits said, and how your tells moved it"
        super().__init__(title, (row((self.odds, 1), (self.story, 1), gap=16), 1))
        self.body.setSpacing(4)
        self.show_thinking(None, None)

    def show_thinking(self, thinking: Thinking | None, strikes: Strikes | None) -> None:
        self.odds.show_odds(thinking)
        self.odds.setVisible(thinking is not None)
        hint = "Play a round, and see what it expected you to throw."
        self.story.setText("\n".join(story(thinking, strikes)) if thinking else hint)


class MovedOdds(QWidget):
    """A bar for each throw's final odds, and an arrow from where the habits alone put them."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The odds of your throws")
        set_tip(self, "The chance that it gave each of your throws. An arrow is your tells' work.")
        self.moved: dict[Move, tuple[float, float]] = {}

    def show_odds(self, thinking: Thinking | None) -> None:
        before, after = (thinking.before_tells, thinking.odds) if thinking else ({}, {})
        self.moved = {move: (before[move], after[move]) for move in after}
        told = (f"{move.word} {_figures(*odds)}" for move, odds in self.moved.items())
        self.setAccessibleDescription(", ".join(told))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            for place, (move, (before, after)) in enumerate(self.moved.items()):
                height = self.height() / len(self.moved)
                line = QRectF(0, place * height, self.width(), height)
                icon = QRectF(0, line.center().y() - 9, 22, 18)
                theme.icon(ICONS[move], move_ink(move)).paint(painter, icon.toRect())
                draw_text(painter, line, _figures(before, after), 12, align=RIGHT, bold=True)
                track = QRectF(30, line.center().y() - 8, self.width() - 30 - FIGURES_WIDTH, 16)
                draw_box(painter, track, "window", 4)
                filled = track.adjusted(0, 0, -track.width() * (1 - after), 0)
                draw_box(painter, filled, theme.colour(move_ink(move), 0.6), 4)
                if abs(after - before) >= NOTICEABLE:
                    start = QPointF(track.left() + before * track.width(), track.center().y())
                    _draw_arrow(painter, start, QPointF(filled.right(), start.y()))


def _figures(before: float, after: float) -> str:
    return f"{before:.0%} → {after:.0%}" if abs(after - before) >= NOTICEABLE else f"{after:.0%}"


def _draw_arrow(painter: QPainter, start: QPointF, end: QPointF) -> None:
    painter.setPen(QPen(theme.colour("text"), 1.6, c=Qt.PenCapStyle.RoundCap))
    painter.drawLine(start - QPointF(0, 7), start + QPointF(0, 7))
    painter.drawLine(start, end)
    back = max(-4, min(4, start.x() - end.x()))
    for side in (-4, 4):
        painter.drawLine(end, end + QPointF(back, side))
