"""How training is going, beside how an earlier run went."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QComboBox, QStackedWidget, QWidget

from gamelab.rps.teaching.trial import Recipe
from gamelab.ui import theme
from gamelab.ui.lab import Lab
from gamelab.ui.widgets.controls import Label
from gamelab.ui.widgets.curve import Curve
from gamelab.ui.widgets.layout import column, row
from gamelab.ui.widgets.painting import draw_box, painting
from gamelab.ui.widgets.plot import Plot
from gamelab.vision.cnn.training import Point

HINT = (
    "Train, and watch it learn here.\n\nA fifth of your samples are kept back to test it. "
    "The grid below will show how it read them."
)


class TrainingRun(NamedTuple):
    number: int
    recipe: Recipe
    points: Sequence[Point] = ()

    def __str__(self) -> str:
        return f"Run {self.number}: {self.recipe}"


class Swatch(QWidget):
    """A run's colour. The earlier run's curves have dots, and so has its swatch."""

    def __init__(self, series: int) -> None:
        super().__init__()
        self._series = series
        self.setFixedSize(18, 10)

    def paintEvent(self, event: QPaintEvent) -> None:
        ink = theme.colours().series[self._series]
        with painting(self) as painter:
            draw_box(painter, QRectF(0, 4, 18, 2), ink, 1)
            if self._series:
                draw_box(painter, QRectF(6, 2, 6, 6), ink, 3)


class TrainingCurves(QStackedWidget):
    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self.runs: list[TrainingRun] = []
        self.loss, self.accuracy = Plot(lab, "Loss"), Plot(lab, "Accuracy")
        left = column(Label("Loss", "small"), (self.loss, 1), gap=2)
        right = column(Label("Accuracy, %", "small"), (self.accuracy, 1), gap=2)
        key = _centred(Label("By step. Dashed: training. Solid: kept back.", "small"))
        self._name, self.earlier, self._choice = Label(kind="small"), QComboBox(), QWidget()
        self.earlier.setAccessibleName("The run to compare with")
        self.earlier.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.earlier.activated.connect(self._draw)
        for widget in (self._name, self.earlier):
            widget.setMinimumWidth(1)
        self._choice.setLayout(row(Swatch(1), (self.earlier, 1)))
        page = QWidget()
        plots, name = row((left, 1), (right, 1)), row(Swatch(0), (self._name, 1))
        page.setLayout(column((plots, 1), key, name, self._choice, gap=2))
        self.addWidget(_centred(Label(HINT, "muted", wrap=True)))
        self.addWidget(page)

    def begin(self, recipe: Recipe) -> None:
        self.runs.append(TrainingRun(len(self.runs) + 1, recipe))
        self._list_runs()

    def show_points(self, points: Sequence[Point]) -> None:
        self.runs[-1] = self.runs[-1]._replace(points=points)
        self._draw()

    def drop_last(self) -> None:
        self.runs.pop()
        self._list_runs()

    def clear(self) -> None:
        self.runs.clear()
        self._list_runs()

    def _list_runs(self) -> None:
        self.earlier.clear()
        for run in reversed(self.runs[:-1]):
            self.earlier.addItem(str(run), run.number)
        self.earlier.addItem("No earlier run", 0)
        self._choice.setVisible(len(self.runs) > 1)
        self._draw()

    def _draw(self) -> None:
        self.setCurrentIndex(1 if self.runs else 0)
        if not self.runs:
            return
        self._name.setText(str(self.runs[-1]))
        shown = {1: self.runs[number - 1]} if (number := self.earlier.currentData()) else {}
        losses, accuracies = [], []
        for series, run in (shown | {0: self.runs[-1]}).items():
            steps = [point.step for point in run.points]
            for dashed in (True, False) if steps else ():
                scores = [each.training if dashed else each.validation for each in run.points]
                dots = bool(series) and not dashed
                curve = Curve(steps, [score.loss for score in scores], series, None, dashed, dots)
                losses.append(curve)
                accuracies.append(curve._replace(y=[100 * score.accuracy for score in scores]))
        self.loss.show_curves(losses)
        self.accuracy.show_curves(accuracies)


def _centred(label: Label) -> Label:
    label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return label
