"""Is a call worth its price, does a shove pay, and what is an all-in worth?"""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from gamelab.errors import BadInput
from gamelab.holdem import report
from gamelab.holdem.results import ResultWithPots
from gamelab.holdem.spot import Spot
from gamelab.holdem.study import advice
from gamelab.holdem.study.advice import PotAdvice
from gamelab.holdem.study.stakes import WrongAmount, slot_text
from gamelab.ui.holdem.calculator import Calculator, seat_colour
from gamelab.ui.holdem.pages.amounts import Amounts
from gamelab.ui.holdem.pages.figures import Figures, Line, SeatColumn
from gamelab.ui.holdem.pages.page import Page, Study
from gamelab.ui.holdem.seats import SeatPicker
from gamelab.ui.widgets.bars import Bar, Bars
from gamelab.ui.widgets.controls import Label, Segmented
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.panels import Notice

QUESTIONS = {"call": advice.on_call, "shove": advice.on_shove, "all_in": advice.on_all_in}


class PotPage(Page):
    def __init__(self, calculator: Calculator) -> None:
        super().__init__(calculator)
        self.whose = SeatPicker(calculator, calculator.advise)
        self.question = Segmented({"call": "Call", "shove": "Bet or shove", "all_in": "All in"})
        self.question.set_value(calculator.lab.settings.get("holdem.question", "call"))
        self.question.chosen.connect(self._choose)
        self.amounts, self.notice = Amounts(calculator), Notice()
        self.verdict, self.worth = Label(kind="hero"), Label(wrap=True)
        self.bars = Bars("What there is against what is needed", line_height=22)
        self.reason, self.read_as = Label(wrap=True), Label(kind="small", wrap=True)
        self.pots = Figures("Each pot's equities, and the chips expected", totals=1)
        self.study = Study[PotAdvice](self)
        self._answer = QWidget()
        self._answer.setLayout(
            column(4, self.verdict, self.worth, self.bars, self.reason, self.pots, self.read_as)
        )
        # Ten seats' fields fill the page, so it is they that scroll, and never the verdict.
        fields = QWidget()
        fields.setLayout(column(self.amounts, STRETCH))
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setWidget(fields)
        self._scroll.setMinimumHeight(110)
        heading = row(self.whose, STRETCH, self.question)
        self.content.setLayout(
            column(heading, (self._scroll, 100), self.notice, self._answer, STRETCH)
        )

    def missing(self) -> str:
        if self.calculator.is_blank:
            return "Pick your cards, then give the pot and the bet here to see what pays."
        return self.no_player()

    def refresh(self) -> None:
        calculator, spot, name = self.calculator, self.calculator.spot, self.question.value
        scenario, seat = calculator.scenario, calculator.editor.advised
        assert spot is not None
        self.whose.show_seat(seat, "decision")
        wrong, found = None, None
        try:
            work = QUESTIONS[name](scenario, spot, seat)
        except BadInput as error:
            wrong = error.slot if isinstance(error, WrongAmount) else None
            is_blank = wrong is not None and not slot_text(scenario, wrong).strip()
            self.notice.say(str(error), "accent" if is_blank else "bad")
            self.left.emit()
        else:
            found = self.study.ask((name, scenario, seat), partial(work, 1))
            self.notice.say(self.study.problem, "bad")
        self.amounts.refresh(name == "shove", wrong)
        self._scroll.setMaximumHeight(self.amounts.sizeHint().height() + 2)
        self._answer.setVisible(not self.notice.text)
        # The last advice keeps its room, so that nothing jumps, but it fades until the next.
        self._answer.setEnabled(found is not None)
        if found is None:
            self.verdict.setText("…")
        else:
            self._show(found, spot)

    def _show(self, found: PotAdvice, spot: Spot) -> None:
        scenario, ink = self.calculator.scenario, seat_colour(self.calculator.editor.advised)
        self.verdict.setText(found.verdict)
        self.worth.setText(found.worth)
        self.reason.setText(found.reason)
        self.read_as.setText(found.small_print)
        self.bars.show_bars(
            [
                Bar(title, value.mean, value.percent, "warning" if place % 2 else ink)
                for place, (title, value) in enumerate(found.chances)
            ]
        )
        lines = _pot_lines(found.showdown) if found.showdown else []
        self.pots.show_lines([SeatColumn(scenario.name(seat), seat) for seat in spot.seats], lines)
        for widget, held in (
            (self.bars, found.chances),
            (self.pots, lines),
            (self.reason, found.reason),
        ):
            widget.setVisible(bool(held))

    def _choose(self, question: str) -> None:
        self.calculator.lab.settings.set("holdem.question", question)
        self.follow()


def _pot_lines(showdown: ResultWithPots) -> list[Line]:
    whole = sum(pot.amount for pot in showdown.pots)
    shares = [pot.equities for pot in showdown.pots]
    shares.append(tuple(odds.expected / whole for odds in showdown.players))
    lines = []
    for (title, chips, *texts), own in zip(report.pot_rows(showdown), shares, strict=True):
        if len(texts) > 3:  # No room for each ±. The digits still stop where the error starts.
            texts = [text.partition(" ±")[0] for text in texts]
        size = "" if own is shares[-1] else f": {chips}"
        lines.append(Line(title + size, list(zip(own, texts, strict=True))))
    return lines
