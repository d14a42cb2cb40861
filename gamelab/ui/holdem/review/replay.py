"""One hand, step by step: the table, what the moment was worth, and a range for any seat."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from gamelab.cards import Misread
from gamelab.holdem.history import words
from gamelab.holdem.history.moments import as_scenario
from gamelab.holdem.history.short_stacks import ShortSpot, short_spot
from gamelab.holdem.ranges.format import how_read
from gamelab.holdem.ranges.parse import MAX_LENGTH
from gamelab.holdem.ranges.patterns import describe
from gamelab.ui import theme
from gamelab.ui.holdem.field import Field
from gamelab.ui.holdem.review.action_list import ActionList
from gamelab.ui.holdem.review.playback import Playback
from gamelab.ui.holdem.review.table import ReplayTable
from gamelab.ui.widgets.controls import Button, Label
from gamelab.ui.widgets.layout import column, row
from gamelab.ui.widgets.panels import Panel
from gamelab.ui.widgets.stepper import Stepper


class HandReplay(QWidget):
    study_wanted = Signal(object)
    """Carries the moment as a `Scenario`."""
    push_or_fold_wanted = Signal(object)
    """Carries the moment as a `ShortSpot`."""

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback = playback
        self._typing_for: object = None
        self.table, self.action_list = ReplayTable(playback), ActionList(playback)
        self.headline, self.account = Label(kind="heading"), Label(wrap=True)
        self.account.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.account.setMinimumHeight(3 * self.account.fontMetrics().lineSpacing() + 4)
        self.about, self.whose, self.reading = (
            Label(kind="small"),
            Label(),
            Label("", "small", True),
        )
        self.field = Field("Range", "", MAX_LENGTH)
        self.stepper = Stepper()
        self.push_or_fold = Button(
            "Push or fold", tip="Solve this short-stacked spot (P)", action=self._hand_to_solver
        )
        self.study = Button(
            "Study", "fa6s.magnifying-glass", tip="Put this moment on the odds table"
        )
        for label in (self.headline, self.about, self.whose):  # Long names must not widen it.
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

        controls = row((self.stepper, 1), self.push_or_fold, self.study)
        story = Panel("", self.headline, self.account, controls)
        side = Panel("", self.about, (self.action_list, 1), self.whose, self.field, self.reading)
        side.setFixedWidth(330)
        self.setLayout(row((column((self.table, 1), story), 1), side, gap=theme.GAP))

        self.stepper.moved.connect(playback.go_to)
        self.study.clicked.connect(self._hand_over)
        self.table.clicked.connect(self._edit_seat)
        self.field.typed.connect(self._read_range)
        self.field.refused.connect(self.reading.setText)
        self.field.stepped.connect(self._leave_field)
        playback.changed.connect(self._refresh)

    def edit_next_seat(self) -> None:
        playback = self._playback
        self._edit_seat((playback.seat + self.field.hasFocus()) % len(playback.hand.players))

    def _edit_seat(self, player: int) -> None:
        self._playback.choose_seat(player)
        self.field.setFocus()

    def _leave_field(self, direction: int) -> None:
        self.table.setFocus()

    def _read_range(self, text: str) -> None:
        """Text that cannot be read is marked, and the last that could stays in force."""
        try:
            self._show_reading(text)
        except Misread as error:
            self.field.mark(error.span)
            self.reading.setText(str(error))
        else:
            self._playback.set_range(text)

    def _show_reading(self, text: str) -> None:
        shown = self._playback.hand.players[self._playback.seat].cards
        blank = "Left blank, the cards shown count." if shown else "Left blank, it is any hand."
        game = self._playback.hand.game
        if not text.strip():
            self.reading.setText(blank)
        else:
            self.reading.setText(
                describe(text, game.hand_size) if game.is_omaha else how_read(text, 60)
            )
        self.field.mark(None)

    def _refresh(self) -> None:
        playback = self._playback
        assert playback.own
        hand, moment, found = playback.hand, playback.moment, playback.odds.get(playback.at)
        self.about.setText(f"#{hand.id} · {hand.stakes} · {hand.time[:16] or hand.site}")
        self.headline.setText(words.headline(hand, moment))
        if (mistake := playback.mistakes.get(playback.at)) and not playback.ranges:
            self.account.setText(f"A mistake. {mistake.why}")
        else:
            self.account.setText(
                words.account(playback.own.adjusted, moment, found, playback.ranges)
            )
        self.table.setAccessibleDescription(f"{self.headline.text()}. {self.account.text()}")
        self.stepper.show_steps(len(playback.moments), playback.at)
        self.study.setEnabled(len(moment.left) > 1)
        self.push_or_fold.setVisible(self._short_spot() is not None)
        if self._typing_for != (hand.key, playback.seat):
            self._typing_for = hand.key, playback.seat
            self.whose.setText(f"Range for {hand.players[playback.seat].name}")
            pattern = "AA".ljust(hand.game.hand_size, "*")
            self.field.setPlaceholderText(
                f"Such as {pattern if hand.game.is_omaha else '15% or 77+,AJs+'}"
            )
            self.field.show_text(text := playback.ranges.get(playback.seat, ""))
            self._show_reading(text)

    def _short_spot(self) -> ShortSpot | None:
        playback, decision = self._playback, self._playback.moment.decision
        spot = short_spot(playback.hand, decision.player) if decision else None
        return spot if spot and spot.moment == playback.at else None

    def _hand_to_solver(self) -> None:
        if spot := self._short_spot():
            self.push_or_fold_wanted.emit(spot)

    def _hand_over(self) -> None:
        playback = self._playback
        assert playback.own
        scenario = as_scenario(playback.hand, playback.moment, playback.ranges, playback.own.player)
        self.study_wanted.emit(scenario)
