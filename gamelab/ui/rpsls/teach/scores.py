"""How training is going, and how it came out."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QStackedWidget, QWidget

from gamelab.rps.match.cnn_reader import Look
from gamelab.ui.lab import Lab
from gamelab.ui.widgets.controls import Label
from gamelab.ui.widgets.curve import Curve
from gamelab.ui.widgets.layout import column, row
from gamelab.ui.widgets.plot import Plot
from gamelab.vision.cnn.training import Point

HINT = (
    "Train, and watch it learn here.\n\nA fifth of your samples are kept back to test it. "
    "The grid below will show how it read them."
)


class Curves(QStackedWidget):
    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self.loss, self.accuracy = Plot(lab, "Loss"), Plot(lab, "Accuracy")
        left = column(Label("Loss", "small"), (self.loss, 1), gap=2)
        right = column(Label("Accuracy, %", "small"), (self.accuracy, 1), gap=2)
        key = _centred(Label("By step. Dashed: training. Solid: kept back.", "small"))
        page = QWidget()
        page.setLayout(column((row((left, 1), (right, 1)), 1), key, gap=2))
        self.addWidget(_centred(Label(HINT, "muted", wrap=True)))
        self.addWidget(page)

    def show_points(self, points: Sequence[Point]) -> None:
        self.setCurrentIndex(1 if points else 0)
        if not points:
            return
        steps = [point.step for point in points]
        both = ([point.training for point in points], [point.validation for point in points])
        losses, accuracies = [], []
        for series, scores in enumerate(both):
            curve = Curve(steps, [score.loss for score in scores], series, dashed=not series)
            losses.append(curve)
            accuracies.append(curve._replace(y=[100 * score.accuracy for score in scores]))
        self.loss.show_curves(losses)
        self.accuracy.show_curves(accuracies)


class Comparison(QWidget):
    """The new model beside the current one."""

    def __init__(self) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(0, 1)
        self.cells = [(Label(), Label(kind="heading")) for _ in range(3)]
        titles = ("", "Your unseen samples", "Generated hands", "Your hand now")
        heads = (Label("Current", "muted"), Label("New", "muted"))
        for line, (title, pair) in enumerate(zip(titles, [heads, *self.cells], strict=True)):
            grid.addWidget(Label(title), line, 0)
            for place, cell in enumerate(pair, 1):
                cell.setAlignment(Qt.AlignmentFlag.AlignRight)
                cell.setFixedWidth(104)
                grid.addWidget(cell, line, place)

    def show_accuracies(self, yours: tuple[float, float], others: tuple[float, float]) -> None:
        for cells, pair in zip(self.cells, (yours, others), strict=False):
            for cell, accuracy in zip(cells, pair, strict=True):
                cell.setText(f"{accuracy:.1%}")
        self.show_look(Look())

    def show_look(self, look: Look) -> None:
        for cell, said in zip(self.cells[2], (look.verdict, look.second_opinion), strict=True):
            cell.setText(f"{said.label.capitalize()} {said.confidence:.0%}" if said else "–")


def _centred(label: Label) -> Label:
    label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return label
