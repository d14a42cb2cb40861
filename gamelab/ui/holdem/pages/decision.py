"""Fold, check or call, and raise: which is best, or what that turns on."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget

from gamelab.errors import BadInput
from gamelab.holdem import report
from gamelab.holdem.results import ResultWithPots
from gamelab.holdem.study import reasons
from gamelab.holdem.study.advice import Advice, Option, advise, all_in_advice
from gamelab.holdem.study.question import Question, read_question
from gamelab.holdem.study.readings import all_in_betting
from gamelab.holdem.study.short_stack import short_stack
from gamelab.holdem.study.slots import Slot, WrongAmount, slot_text
from gamelab.ui.holdem.calculator import Calculator
from gamelab.ui.holdem.pages.amounts import Amounts
from gamelab.ui.holdem.pages.figures import Figures, Line, SeatColumn
from gamelab.ui.holdem.pages.page import Page, Study
from gamelab.ui.holdem.pages.widths import Widths
from gamelab.ui.holdem.seats import SeatPicker
from gamelab.ui.widgets.controls import Button, Label, restyle
from gamelab.ui.widgets.figures import Column, Figure, FigureTable
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.panels import Notice

_MOST_DETAILS_HEIGHT = 186
"""Room for three seats. More of them scroll, so that the verdict stays in view."""


class DecisionPage(Page):
    push_fold_wanted = Signal()

    def __init__(self, calculator: Calculator) -> None:
        super().__init__(calculator)
        self.whose = SeatPicker(calculator, calculator.advise)
        self.more = Button("Stacks and bets", "fa6s.coins", tip="Also a raise, blinds and prizes")
        self.more.setCheckable(True)
        self.more.clicked.connect(self.follow)
        self.push_fold = Button(
            "Push or fold", action=self.push_fold_wanted.emit,
            tip="Solve a short-stacked spot. Give blinds, positions and stacks to open this one",
        )  # fmt: skip
        self.amounts, self.notice = Amounts(calculator), Notice()
        self.verdict = Label(kind="hero")
        self.options = FigureTable("The options, the best first")
        self.reasons, self.read_as = Label(wrap=True), Label(kind="small", wrap=True)
        self.details = Label(kind="muted", wrap=True)
        self.widths = Widths(calculator)
        self.pots = Figures("Each pot's equities, and the chips expected", totals=1)
        self.study = Study[Advice](self)
        self._shown: Advice | None = None

        self._details = _scrolling(column(self.amounts.details, STRETCH))
        self._answer = _scrolling(
            column(self.reasons, self.options, (self.widths, 100), self.pots, self.details,
                   self.read_as, STRETCH, gap=6)
        )  # fmt: skip
        heading = row(self.whose, STRETCH, self.push_fold, self.more, gap=4)
        self.content.setLayout(
            column(heading, self.amounts, self._details, self.notice,
                   self.verdict, (self._answer, 100), STRETCH, gap=5)
        )  # fmt: skip

    def missing(self) -> str:
        if self.calculator.is_blank:
            return "Pick your cards, then give the pot and the bet here to see what pays."
        return self.no_player()

    def refresh(self) -> None:
        scenario, spot = self.calculator.scenario, self.calculator.spot
        assert spot is not None
        self.whose.show_seat(scenario.advised, "decision")
        self.push_fold.setVisible(not scenario.street and not scenario.rules.is_omaha)
        restyle(self.push_fold, "kind", "primary" if short_stack(scenario) else "plain")
        self.amounts.hint(None, None)
        wrong = None
        try:
            all_in = all_in_betting(scenario)
            question = None if all_in else read_question(scenario, spot, "best")
        except BadInput as error:
            wrong = error.slot if isinstance(error, WrongAmount) else None
            is_blank = wrong is not None and not slot_text(scenario, wrong).strip()
            self.notice.say(str(error), "accent" if is_blank else "bad")
            self.left.emit()
        else:
            if question:
                self.amounts.hint(question.readings[0].pot, question.cost)
                self._show(question, self.study.ask(scenario, partial(advise, question, 1)))
            elif all_in:
                work = partial(all_in_advice, all_in, spot, scenario.advised)
                self._show(None, self.study.ask(scenario, work))
            self.notice.say(self.study.problem, "bad")
        self._show_amounts(wrong)
        for widget in (self.verdict, self._answer):
            widget.setVisible(not self.notice.text)

    def _show_amounts(self, wrong: Slot | None) -> None:
        if wrong and wrong[0] not in ("pot", "to_call"):
            self.more.setChecked(True)
        self.amounts.refresh(wrong)
        self._details.setVisible(self.more.isChecked())
        height = self.amounts.details.sizeHint().height() + 2
        self._details.setFixedHeight(min(height, _MOST_DETAILS_HEIGHT))

    def _show(self, question: Question | None, advice: Advice | None) -> None:
        scenario = self.calculator.scenario
        self.widths.show_question(question)
        # The last advice keeps its room, so that nothing jumps, but it fades until the next.
        for widget in (self.options, self.reasons, self.pots, self.details, self.read_as):
            widget.setEnabled(advice is not None)
        self.verdict.setText(advice.verdict if advice else "…")
        if advice and self.study.is_done:
            self.calculator.advice = {scenario: advice}
        if advice is None or advice is self._shown:
            return
        self._shown = advice
        gains = "Prize money gained" if scenario.prizes else "Chips gained"
        columns = [Column("", is_words=True), Column("Puts in"), Column(gains)]
        self.options.show_rows(columns, list(map(_option_row, advice.options)))
        self.reasons.setText(" ".join(advice.reasons))
        self.details.setText(" ".join(advice.details))
        playing = self.calculator.playing
        notes = reasons.small_print(question, 120 // len(playing)) if question else []
        self.read_as.setText(" ".join(notes))
        if question:
            self.widths.show_turning(question, advice.turning)
        seats = [SeatColumn(scenario.name(seat), seat) for seat in playing]
        self.pots.show_lines(seats, _pot_lines(advice.side_pots) if advice.side_pots else [])
        for table in (self.options, self.pots):
            table.setVisible(bool(table.rows))
            table.setFixedHeight(table.sizeHint().height())


def _scrolling(body: QLayout) -> QScrollArea:
    inside, area = QWidget(), QScrollArea(widgetResizable=True)
    inside.setLayout(body)
    area.setWidget(inside)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def _option_row(option: Option) -> list[Figure]:
    gain, strong = option.gain, option.could_be_best
    ink = "" if strong else "muted"
    if gain is None:
        worth = Figure("not weighed", ink="muted")
    else:
        sign = {(1, 1): "good", (-1, -1): "bad"}.get((gain.low.sign, gain.high.sign), ink)
        worth = Figure(gain.figure, ink=sign, strong=strong)
    return [Figure(option.name, ink=ink, strong=strong), Figure(option.chips, ink=ink), worth]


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
