"""How an option fares as a range that nobody gave runs from tight to loose."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from gamelab.holdem.study import reasons
from gamelab.holdem.study.decision import Move
from gamelab.holdem.study.question import Question
from gamelab.holdem.study.turning import PRESETS, Turning
from gamelab.ui.holdem.calculator import Calculator
from gamelab.ui.widgets.controls import Label, Segmented
from gamelab.ui.widgets.curve import Curve
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.plot import Plot

_CHOICES = {"": "?"} | {
    f"{width}%": name if width == 100 else f"{name} {width}%" for name, width in PRESETS.items()
}
_TICKS = {1.0: "1%", 25.0: "25%", 50.0: "50%", 75.0: "75%", 100.0: "All"}


class Widths(QWidget):
    """The curve, and a row of buttons for each range that is blank."""

    def __init__(self, calculator: Calculator) -> None:
        super().__init__()
        self._calculator = calculator
        self.choices = {field: Segmented(_CHOICES) for field in ("bet_width", "call_width")}
        self._rows = {field: QWidget() for field in self.choices}
        for (field, choice), title in zip(
            self.choices.items(), ("They bet", "They call"), strict=True
        ):
            choice.setAccessibleName(f"{title} with their best share of hands")
            choice.chosen.connect(partial(self._choose, field))
            self._rows[field].setLayout(row(Label(title, "heading"), STRETCH, choice, gap=2))
        self.title = Label(kind="small")
        self.plot = Plot(
            calculator.lab, "The gain, from a tight range to a loose one", x_ticks=_TICKS
        )
        self.plot.setMinimumHeight(90)
        self.plot.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.setLayout(column(*self._rows.values(), self.title, (self.plot, 1), gap=3))

    def show_question(self, question: Question | None) -> None:
        if question is None:
            self.hide()
            return
        is_wanted = question.has_blank_bettor, question.has_blank_calls and not question.is_bet_open
        for (field, choice), wanted in zip(self.choices.items(), is_wanted, strict=True):
            width = f"{getattr(question, field) or 0:g}%"
            choice.set_value(width if width in _CHOICES else "")
            self._rows[field].setVisible(wanted)
        self.setVisible(any(is_wanted))

    def show_turning(self, question: Question, turning: Turning | None) -> None:
        if turning is None or not turning.decisions:
            self.plot.show_curves([])
            self.title.clear()
            return
        self.title.setText(reasons.curve_title(question, turning))
        widths, gains = list(turning.gains), turning.gains.values()
        low, high = [each.low.mean for each in gains], [each.high.mean for each in gains]
        curves = [Curve([0, 100], [0, 0], -1, dashed=True), Curve(widths, low, question.hero)]
        if not all(each.is_one_figure for each in gains):
            curves.append(Curve(widths, high, question.hero, (low, high)))
        if chosen := question.bet_width if turning.move == Move.CALL else question.call_width:
            curves.append(Curve([chosen, chosen], [min(0, *low), max(0, *high)], -1, dashed=True))
        self.plot.show_curves(curves)

    def _choose(self, field: str, width: str) -> None:
        with self._calculator.editing() as editor:
            editor.set_table(**{field: width})
