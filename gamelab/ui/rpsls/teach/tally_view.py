"""Both models' shares read right, gesture by gesture, each with its interval."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gamelab.rps.teaching.comparison import ALL, Change, GestureTally, ModelComparison, Tallies
from gamelab.stats import Interval
from gamelab.ui import theme
from gamelab.ui.widgets.painting import LEFT, RIGHT, draw_box, draw_text, painting
from gamelab.vision.pictures import title

INKS = {Change.BETTER: "good", Change.WORSE: "bad", Change.UNCLEAR: "muted"}
KEY_HEIGHT, LOWEST_LINE, TALLEST_LINE = 20, 27, 42


class TallyView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tallies: Tallies = {}
        self._words: dict[str, tuple[str, str, str]] = {}
        self.setAccessibleName("Read right, by gesture")
        self.setMinimumWidth(280)

    def sizeHint(self) -> QSize:
        return QSize(340, self.minimumHeight())

    def show_tallies(self, comparison: ModelComparison, tallies: Tallies) -> None:
        self.tallies = tallies
        self._words = {label: comparison.in_words(label, each) for label, each in tallies.items()}
        self.setMinimumHeight(KEY_HEIGHT + LOWEST_LINE * len(tallies))
        lines = (
            f"{label or 'all'}: {change}, current {current}, new {new}"
            for label, (current, new, change) in self._words.items()
        )
        self.setAccessibleDescription(". ".join(lines))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.tallies:
            return
        height = min((self.height() - KEY_HEIGHT) / len(self.tallies), TALLEST_LINE)
        measure = QFontMetrics(theme.font(11, bold=True)).horizontalAdvance
        overall = self.tallies[ALL]
        left = measure("no clear change") + 6
        right = measure(overall.figures(overall.samples)) + 8
        with painting(self) as painter:
            self._draw_key(painter)
            for number, (label, tally) in enumerate(self.tallies.items()):
                line = QRectF(0, KEY_HEIGHT + number * height, self.width(), height)
                if label == ALL:
                    draw_box(painter, QRectF(0, line.top(), self.width(), 1), "line", 0)
                _draw_tally(
                    painter, line, left, right, title(label) or "All", self._words[label], tally
                )

    def _draw_key(self, painter: QPainter) -> None:
        for place, (name, is_new) in enumerate((("Current", False), ("New", True))):
            _draw_dot(painter, 5 + 70 * place, 8, "text" if is_new else "muted", is_new)
            draw_text(painter, QRectF(14 + 70 * place, 0, 56, 16), name, 11, "muted", LEFT)
        words = QRectF(130, 0, self.width() - 130, 16)
        draw_text(painter, words, "Read right (95% interval)", 11, "muted", RIGHT)


def _draw_tally(
    painter: QPainter,
    line: QRectF,
    left: float,
    right: float,
    name: str,
    words: tuple[str, str, str],
    tally: GestureTally,
) -> None:
    upper = QRectF(0, line.center().y() - 13, line.width(), 13)
    lower, ink = upper.translated(0, 13), INKS[tally.change]
    draw_text(painter, QRectF(0, upper.top(), left - 6, 13), name, 12, align=LEFT, bold=True)
    draw_text(painter, lower, words[2], 11, ink, LEFT, tally.change is not Change.UNCLEAR)
    new_ink = "text" if tally.change is Change.UNCLEAR else ink
    models = (upper, tally.current, words[0], False), (lower, tally.new, words[1], True)
    for box, count, figures, is_new in models:
        ink = new_ink if is_new else "muted"
        draw_text(painter, box, figures, 11, ink, RIGHT)
        if figures == tally.figures(count):  # A model that was never taught it has no interval.
            track = box.adjusted(left, 0, -right, 0)
            _draw_interval(painter, track, tally.interval(count), ink, is_new)


def _draw_interval(
    painter: QPainter, track: QRectF, interval: Interval, ink: str, is_new: bool
) -> None:
    value, low, high = (track.left() + share * track.width() for share in interval)
    middle = track.center().y()
    draw_box(painter, QRectF(track.left(), middle - 0.5, track.width(), 1), "line", 0)
    draw_box(painter, QRectF(low, middle - 2, high - low, 4), theme.colour(ink, 0.45), 2)
    _draw_dot(painter, value, middle, ink, is_new)


def _draw_dot(painter: QPainter, x: float, y: float, ink: str, filled: bool) -> None:
    draw_box(painter, QRectF(x - 3.5, y - 3.5, 7, 7), ink if filled else "panel", 3.5, ink, 1.5)
