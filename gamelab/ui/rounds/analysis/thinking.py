"""What the computer was thinking in the round just played."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from gamelab.rps.opponents.classic import STRIKES, Strikes
from gamelab.rps.opponents.explanation import Odds, Thinking
from gamelab.ui import theme
from gamelab.ui.rounds.analysis.columns import Column, Columns
from gamelab.ui.widgets.controls import Label, set_tip
from gamelab.ui.widgets.layout import column, row
from gamelab.ui.widgets.painting import CENTRE, draw_box, draw_text, painting
from gamelab.ui.widgets.panels import Panel


class ThinkingPanel(Panel):
    def __init__(self) -> None:
        self.win_stay = Columns("Win-stay/lose-shift")
        self.habits = Columns("From your habits")
        self.tells = Columns("From your tells")
        self.odds = Columns("Final odds")
        self.strikes = StrikesView()
        self._captioned = {
            view: _captioned(view, tip)
            for view, tip in (
                (self.win_stay, "What follows from whether you won, lost or tied."),
                (self.habits, "Every pattern that it has found in your moves."),
                (self.tells, "What your hand and face suggested while you thought."),
                (self.odds, "The chances that it played against. The dashed line is luck."),
                (self.strikes, "The leader gets a strike when it is disputed and wrong."),
            )
        }
        views = row(*((each, 1) for each in self._captioned.values()), gap=8)
        super().__init__("What it expected you to throw last round", (views, 1))
        self.body.setSpacing(4)
        self.show_thinking(None, None)

    def show_thinking(self, thinking: Thinking | None, strikes: Strikes | None) -> None:
        """The classic level has strikes in place of habits and odds."""
        if thinking is None:
            for view in (self.win_stay, self.habits, self.tells, self.odds):
                view.show_columns([], "Play a round")
        else:
            self.win_stay.show_columns(_columns(thinking.win_stay), "Nothing to go on")
            self.habits.show_columns(_columns(thinking.habits), "Nothing to go on")
            self.tells.show_columns(_columns(thinking.tells), "None to go on")
            self.odds.show_columns(_columns(thinking.odds))
        self._show_strikes(strikes)

    def _show_strikes(self, strikes: Strikes | None) -> None:
        self._captioned[self.habits].setVisible(strikes is None)
        self._captioned[self.odds].setVisible(strikes is None)
        self._captioned[self.strikes].setVisible(strikes is not None)
        self.strikes.show_strikes(strikes or Strikes())


class StrikesView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Strikes")
        self._strikes = Strikes()

    @property
    def _leader(self) -> str:
        return "Your tells lead" if self._strikes.tells_lead else "Win-stay/lose-shift leads"

    def show_strikes(self, strikes: Strikes) -> None:
        self._strikes = strikes
        self.setAccessibleDescription(
            f"{self._leader}, with {strikes.against} of {STRIKES} strikes"
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        side, gap = 36, 8
        left = (self.width() - STRIKES * (side + gap) + gap) / 2
        top = (self.height() - side - 26) / 2
        with painting(self) as painter:
            draw_box(painter, QRectF(self.rect()), "window", 8)
            for number in range(STRIKES):
                box = QRectF(left + number * (side + gap), top, side, side)
                draw_box(painter, box, "raised", 8)
                if number < self._strikes.against:
                    theme.icon("fa6s.xmark", "bad").paint(
                        painter, box.adjusted(5, 5, -5, -5).toRect()
                    )
            draw_text(painter, QRectF(0, top + side + 8, self.width(), 18), self._leader, 12)


def _captioned(view: QWidget, tip: str) -> QWidget:
    caption = Label(view.accessibleName(), "small")
    caption.setAlignment(CENTRE)
    holder = QWidget()
    holder.setLayout(column(caption, (view, 1), gap=2))
    set_tip(holder, tip)
    return holder


def _columns(odds: Odds | None) -> list[Column]:
    if odds is None:
        return []
    # A lead too small to show in the figures is not drawn as one.
    top, bottom = round(max(odds.values()), 2), round(min(odds.values()), 2)
    return [
        Column(move.word, share, round(share, 2) == top > bottom, move)
        for move, share in odds.items()
    ]
