"""The review beside the replay: a person's costliest decisions, each a click from its moment."""

from collections.abc import Collection

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QPainter, QShowEvent
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from gamelab.errors import GameLabError
from gamelab.monkeystud.coaching.accuracy import accuracy, main_lesson
from gamelab.monkeystud.coaching.advice import HandReview, Slip
from gamelab.monkeystud.coaching.reasons import signed
from gamelab.monkeystud.coaching.records import CoachRecords
from gamelab.monkeystud.rules.narration import percent
from gamelab.monkeystud.rules.ranking import CARD_TEXT
from gamelab.monkeystud.table.records import SavedGame
from gamelab.ui.lab import Lab
from gamelab.ui.monkeystud.coach.advice_view import AdviceView
from gamelab.ui.monkeystud.coach.reviewer import Reviewer
from gamelab.ui.widgets.cards import ASPECT, draw_card
from gamelab.ui.widgets.controls import Label, set_tip
from gamelab.ui.widgets.painting import LEFT, RIGHT, draw_box, draw_text
from gamelab.ui.widgets.panels import Panel
from gamelab.words import counted

METHOD = """A cost is the chips that a better move would have gained on average, given what you \
could see. The hand itself may well have been won.
A cost marked ≈ is an estimate. The others are exact for a monkey with a fixed rule, or else \
solved against a sound rival."""

Index = QModelIndex | QPersistentModelIndex


class ReviewPanel(Panel):
    opened = Signal(object)
    """The `Slip` whose moment the user wants to see."""

    def __init__(self, lab: Lab, records: CoachRecords) -> None:
        self.note = Label(kind="muted", wrap=True)
        self.list = QListWidget()
        self.advice = AdviceView()
        super().__init__("", self.note, (self.list, 1), self.advice)
        self.slips: list[Slip] = []
        """The decisions that cost chips, the costliest first."""
        self._records = records
        self._wanted: tuple[SavedGame, str] | None = None
        self._reviews: dict[int, HandReview] = {}
        self.reviewer = Reviewer(lab, records)
        self.reviewer.reviewed.connect(self._add)
        self.reviewer.failed.connect(self.note.setText)
        self.list.setAccessibleName("Your costliest decisions")
        self.list.setItemDelegate(_SlipPainter(self, lab))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.setMinimumHeight(70)
        self.list.setMouseTracking(True)
        self.list.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.list.itemClicked.connect(self._open)
        self.list.itemActivated.connect(self._open)
        set_tip(self.note, METHOD)
        self.advice.hide()

    def review(self, wanted: tuple[SavedGame, str] | None) -> None:
        """Review a person's part in a game. New hands are judged only while this is showing."""
        self.reviewer.stop()
        self._wanted, self._reviews = wanted, {}
        self._show()
        self.advice.hide()
        self.note.show()
        if self.isVisible():
            self._start()

    def explain(self, history: str) -> None:
        """Show the advice on the slip that follows this much of a hand, if one does."""
        slip = next((each for each in self.slips if each.advice.view.history == history), None)
        self.advice.setVisible(slip is not None)
        self.note.setVisible(slip is None)
        if slip is None or self._wanted is None:
            self.list.clearSelection()
        else:
            self.advice.show_advice(slip.advice, self._wanted[0].names)
            self.body.activate()  # The list shrinks first, so that it scrolls far enough.
            self.list.setCurrentRow(self.slips.index(slip))
            self.list.scrollToItem(self.list.currentItem())

    def showEvent(self, event: QShowEvent) -> None:
        self._start()

    def hideEvent(self, event: QHideEvent) -> None:
        self.reviewer.stop()

    def _start(self) -> None:
        if self._wanted is None:
            return
        game, person = self._wanted
        try:
            self._reviews = {each.number: each for each in self._records.reviews(game.id, person)}
        except GameLabError as error:
            self.note.setText(str(error))
            return
        self.reviewer.start([self._wanted])
        self._show()

    def _add(self, review: HandReview) -> None:
        self._reviews[review.number] = review
        self._show()

    def _show(self) -> None:
        slips = [slip for review in self._reviews.values() for slip in review.slips]
        self.note.setText(_summary(self._reviews.values(), self.reviewer.hands_left))
        slips.sort(key=lambda slip: -slip.cost)
        if slips != self.slips:
            chosen = [self.slips[index.row()] for index in self.list.selectedIndexes()]
            self.slips = slips
            self.list.clear()
            self.list.addItems([". ".join(_words(slip)) for slip in slips])
            self.list.setCurrentRow(
                next((slips.index(each) for each in chosen if each in slips), -1)
            )

    def _open(self, item: QListWidgetItem) -> None:
        self.opened.emit(self.slips[self.list.row(item)])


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
        for place, number in enumerate(slip.advice.view.hand):
            at = card.translated(place * step, 0)
            draw_card(painter, at, CARD_TEXT[number], self._lab.settings.four_colours)
        line = QRectF(box.left() + 4 * step + 6, card.top(), box.width() - 4 * step - 6, 16)
        draw_text(painter, line, made, 12, "text", LEFT)
        draw_text(painter, line.translated(0, 17), better, 12, "good", LEFT, bold=True)
        painter.restore()


def _words(slip: Slip) -> tuple[str, str, str, str]:
    turn, is_estimate = slip.advice.turn, not (slip.advice.exact or slip.advice.solved)
    return (
        f"Hand {slip.number}, round {turn.round + 1}",
        f"{'≈ ' if is_estimate else ''}{signed(-slip.cost, turn.pot)} chips",
        f"You: {slip.made.name}",
        f"Better: {slip.advice.best.name}",
    )


def _summary(reviews: Collection[HandReview], hands_left: int) -> str:
    slips = sum(len(review.slips) for review in reviews)
    decisions, score = sum(review.decisions for review in reviews), accuracy(reviews)
    if hands_left:
        return f"Looking over your play: {counted(hands_left, 'hand')} to go…"
    if not decisions:
        return "You had no decisions to make."
    heading = "" if score is None else f"Accuracy {percent(score)}. "
    if not slips:
        return f"{heading}Well played: no slips in {counted(decisions, 'decision')}."
    tally = f"{slips:,} of {counted(decisions, 'decision')} cost chips."
    return f"{heading}{tally}\n{main_lesson(reviews)}"
