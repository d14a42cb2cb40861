"""One line of text that can mark a wrong token without disturbing the typing."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QTextEdit

from gamelab.holdem.ranges.format import one_line
from gamelab.ui import theme
from gamelab.ui.widgets.controls import restyle


class Field(QPlainTextEdit):
    typed = Signal(str)
    entered = Signal()
    """The field has taken the keyboard focus."""
    stepped = Signal(int)
    """The user wants the next place, or the one before."""
    refused = Signal(str)

    def __init__(self, name: str, hint: str, limit: int) -> None:
        super().__init__()
        self._limit = limit
        self._text = ""
        self.divert: Callable[[QMimeData], bool] = lambda pasted: False
        """A function that is offered each paste first, and returns whether it took it."""
        self.setAcceptDrops(False)  # A drop belongs to the tab.
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)  # The tab's undo covers the text too.
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.document().setDocumentMargin(1)
        self.textChanged.connect(self._announce)

    def sizeHint(self) -> QSize:
        return QSize(60, self.fontMetrics().lineSpacing() + 16)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def show_text(self, text: str) -> None:
        if text != self._text:
            self._text = text
            with QSignalBlocker(self):
                self.setPlainText(text)
            if self.hasFocus():
                self.moveCursor(QTextCursor.MoveOperation.End)

    def mark(self, span: tuple[int, int] | None) -> None:
        """Mark these characters as wrong, or with None, nothing."""
        restyle(self, "wrong", span is not None)
        if span is None:
            self.setExtraSelections([])
            return
        # Qt counts in UTF-16, where an emoji is two.
        start, end = (len(self._text[:at].encode("utf-16-le", "replace")) // 2 for at in span)
        cursor = self.textCursor()
        cursor.setPosition(start)
        if not self.hasFocus():
            self.setTextCursor(cursor)  # Scroll to it.
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        look = QTextCharFormat()
        look.setBackground(theme.colour("bad", 0.3))
        look.setUnderlineColor(theme.colour("bad"))
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        marked = QTextEdit.ExtraSelection()
        marked.cursor, marked.format = cursor, look
        self.setExtraSelections([marked])

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            keys = QKeySequence.StandardKey
            if event.matches(keys.Undo) or event.matches(keys.Redo):
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down):
            self.stepped.emit(1)
        elif event.key() == Qt.Key.Key_Up:
            self.stepped.emit(-1)
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() not in (
            Qt.FocusReason.ActiveWindowFocusReason,
            Qt.FocusReason.PopupFocusReason,
        ):
            self.entered.emit()

    def insertFromMimeData(self, source: QMimeData) -> None:
        if self.divert(source):
            return
        text = source.text()
        if len(text) > self._limit:
            self.refused.emit(f"That is {len(text):,} characters; the limit is {self._limit:,}.")
        else:
            self.insertPlainText(one_line(text) if "\n" in text or "\r" in text else text)

    def _announce(self) -> None:
        if (text := self.toPlainText()) != self._text:
            self._text = text
            self.typed.emit(text)
