"""The review beside the replay: a person's costliest decisions, each a click from its moment."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QPainter, QShowEvent
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QProgressBar,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from gamelab.monkeystud.rules.hand import View
from gamelab.monkeystud.rules.ranking import CARD_TEXT
from gamelab.ui.lab import Lab
from gamelab.ui.widgets.cards import ASPECT, draw_card
from gamelab.ui.widgets.controls import Label, set_tip
from gamelab.ui.widgets.painting import LEFT, RIGHT, draw_box, draw_text
from gamelab.ui.widgets.panels import Panel

if TYPE_CHECKING:
    from gamelab.monkeystud.coaching.review import Review, Slip

SHOWN = 12
METHOD = """A cost is the chips that a better move would have gained on average, given what you \
could see. The hand itself may well have been won.
Between two players after the first round, it is solved against a perfect rival. Otherwise it is \
an estimate, marked ≈."""

Index = QModelIndex | QPersistentModelIndex


class ReviewPanel(Panel):
    opened = Signal(int, int)
    """A hand's place among those reviewed, and how many tokens came before the decision."""

    def __init__(self, lab: Lab) -> None:
        super().__init__("Your costliest decisions")
        self.slips: Sequence[Slip] = ()
        self._views: list[View] = []
        self._unfinished = False
        self._job = lab.job()
        self._job.progressed.connect(self._show)
        self._job.failed.connect(self._fail)
        self.note = Label(kind="muted", wrap=True)
        self._progress = QProgressBar()
        self._progress.setAccessibleName("Decisions judged")
        self.list = QListWidget()
        self.list.setAccessibleName(self.accessibleName())
        self.list.setItemDelegate(_SlipPainter(self, lab))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.setMouseTracking(True)
        self.list.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.list.itemClicked.connect(self._open)
        self.list.itemActivated.connect(self._open)
        set_tip(self.note, METHOD)
        self.body.addWidget(self.note)
        self.body.addWidget(self._progress)
        self.body.addWidget(self.list, 1)
        self._reset([])

    def review(self, views: list[View]) -> None:
        """Review these hands, each as the person saw it at its end. Works only while showing."""
        if views != self._views:
            self._reset(views)
        self._start()

    def showEvent(self, event: QShowEvent) -> None:
        self._start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._job.cancel()

    def _reset(self, views: list[View]) -> None:
        self._job.cancel()
        self._views, self._unfinished = list(views), bool(views)
        self._list(())
        self._progress.hide()
        self.note.setText(
            "Looking over your hands…" if views else "Play a hand to have it reviewed."
        )

    def _start(self) -> None:
        views = self._views

        def work() -> Iterator[Review | None]:
            from gamelab.monkeystud.coaching.review import review

            return review(views)

        if self._unfinished and self.isVisible() and not self._job.running:
            self._job.start(work)

    def _fail(self, message: str) -> None:
        self._progress.hide()
        self.note.setText(message)

    def _show(self, review: Review | None) -> None:
        if review is None:
            return
        self._unfinished = review.decisions < review.total
        self._progress.setRange(0, review.total)
        self._progress.setValue(review.decisions)
        self._progress.setVisible(self._unfinished)
        self._list(review.slips[:SHOWN])
        self.note.setText(_summary(review))

    def _list(self, slips: Sequence[Slip]) -> None:
        if slips == self.slips:
            return
        chosen = [self.slips[index.row()] for index in self.list.selectedIndexes()]
        self.slips = slips
        self.list.clear()
        for slip in slips:
            self.list.addItem(". ".join(_words(slip)))
            if slip in chosen:
                self.list.setCurrentRow(self.list.count() - 1)

    def _open(self, item: QListWidgetItem) -> None:
        slip = self.slips[self.list.row(item)]
        self.opened.emit(slip.hand, slip.advice.turn.token)


class _SlipPainter(QStyledItemDelegate):
    CARD = 32

    def __init__(self, panel: ReviewPanel, lab: Lab) -> None:
        super().__init__(panel)
        self._panel, self._lab = panel, lab

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(120, self.CARD + 38)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        slip, state = self._panel.slips[index.row()], option.state
        where, cost, made, better = _words(slip)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        box = QRectF(option.rect).adjusted(1, 1, -1, -4)
        lit = state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver)
        chosen = state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_HasFocus)
        draw_box(painter, box, "raised" if lit else "window", 8, "accent" if chosen else None)
        box.adjust(8, 5, -8, -6)
        top = QRectF(box.left(), box.top(), box.width(), 18)
        draw_text(painter, top, where, 12, "muted", LEFT)
        draw_text(painter, top, cost, 13, "bad", RIGHT, bold=True)
        card = QRectF(box.left(), box.bottom() - self.CARD, self.CARD * ASPECT, self.CARD)
        step = card.width() + 2
        for place, number in enumerate(slip.view.hand):
            at = card.translated(place * step, 0)
            draw_card(painter, at, CARD_TEXT[number], self._lab.settings.four_colours)
        line = QRectF(box.left() + 4 * step + 6, card.top(), box.width() - 4 * step - 6, 16)
        draw_text(painter, line, made, 12, "text", LEFT)
        draw_text(painter, line.translated(0, 17), better, 12, "good", LEFT, bold=True)
        painter.restore()


def _words(slip: Slip) -> tuple[str, str, str, str]:
    cost = f"{slip.cost:,.{int(slip.cost < 10)}f}"
    return (
        f"Hand {slip.hand + 1}, round {slip.advice.turn.round + 1}",
        f"{'' if slip.advice.solved else '≈ '}−{cost} chips",
        f"You: {slip.made.name}",
        f"Better: {slip.better.name}",
    )


def _summary(review: Review) -> str:
    if review.decisions < review.total:
        return f"Judging decision {review.decisions + 1} of {review.total}…"
    if not review.total:
        return "You had no decisions to make."
    judged = f"{review.total} decision{'s' * (review.total > 1)}"
    if not review.slips:
        return f"Well played: no slips in {judged}."
    return f"{len(review.slips)} of {judged} cost chips on average. Pick one to see it."
