"""What the study pages beside the table have in common."""

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from gamelab.errors import GameLabError
from gamelab.ui.holdem.calculator import Calculator
from gamelab.ui.holdem.seats import SeatPicker
from gamelab.ui.widgets.controls import Label
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.painting import CENTRE

REDRAW_MS = 150
_FOLDED = "The seat that this page is for has folded. Press Fold again to bring it back."

Record = TypeVar("Record")


class Page(QWidget):
    """Shows its `content`, or a hint that says how to fill it. It works only while in view."""

    left = Signal()
    """It has gone out of view, or has nothing to show."""

    def __init__(self, calculator: Calculator) -> None:
        super().__init__()
        self.calculator = calculator
        self.content = QWidget()
        self.hint = Label(kind="muted", wrap=True)
        self.hint.setAlignment(CENTRE)
        self.empty = QWidget()
        self.instead = SeatPicker(calculator, calculator.advise)
        self.instead.setText("Study another seat")
        self.empty_body = column(
            STRETCH, self.hint, row(STRETCH, self.instead, STRETCH), STRETCH, margin=36
        )
        self.empty.setLayout(self.empty_body)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self.content)
        self._stack.addWidget(self.empty)
        calculator.answered.connect(self.follow)

    def missing(self) -> str:
        """What the user must do before the page has anything to show."""
        return ""

    def refresh(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self.follow()

    def hideEvent(self, event: QHideEvent) -> None:
        self.left.emit()

    def follow(self) -> None:
        if self.isVisible():
            self.hint.setText(self.missing())
            self.instead.setVisible(self.hint.text() == _FOLDED)
            self._stack.setCurrentWidget(self.empty if self.hint.text() else self.content)
            if self.hint.text():
                self.left.emit()
            else:
                self.refresh()

    def no_player(self) -> str:
        if self.calculator.problem:
            return "No answer yet. Finish typing, or see the message under the deck."
        return _FOLDED if self.calculator.player(self.calculator.editor.advised) is None else ""


class Study(Generic[Record]):
    """A page's own background work, started again only when its question changes."""

    def __init__(self, page: Page) -> None:
        self.latest: Record | None = None
        self.problem = ""
        """Why the question has no answer."""
        self.count = 0
        """Rises with every change of `latest` or `problem`."""
        self.job = page.calculator.lab.job()
        self._page = page
        self._question: object = None
        self._redraw = QTimer(page, singleShot=True, interval=REDRAW_MS)
        self._redraw.timeout.connect(page.follow)
        self.job.progressed.connect(self._receive)
        self.job.finished.connect(self._finish)
        self.job.failed.connect(self._fail)
        page.left.connect(self._drop)

    def ask(self, question: object, work: Callable[[], Iterator[Record | None]]) -> Record | None:
        """The latest record for this question, if there is one yet."""
        if question != self._question and self._page.calculator.ready:
            self._question, self.latest, self.problem = question, None, ""
            self.count += 1
            self.job.start(work)
        return self.latest

    @property
    def is_done(self) -> bool:
        return self._question is not None and not self.job.running

    def _receive(self, record: Record) -> None:
        if self.latest is None:
            self._redraw.start(0)
        elif not self._redraw.isActive():
            self._redraw.start(REDRAW_MS)
        self.count += 1
        self.latest = record

    def _finish(self, answer: Record | None) -> None:
        """Work whose last partial result is its answer returns nothing."""
        if answer is not None:
            self._receive(answer)
        self._redraw.start(0)

    def _fail(self, error: GameLabError) -> None:
        self.count += 1
        self.latest, self.problem = None, str(error)
        self._redraw.start(0)

    def _drop(self) -> None:
        if self.job.running:
            self.job.cancel()
            self._question = self.latest = None
