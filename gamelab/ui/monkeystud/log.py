"""The game in words."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from gamelab.monkeystud.rules import narration
from gamelab.monkeystud.rules.narration import Step

MAX_LINES = 600
_BEFORE_A_CARD = "\N{LEFT-TO-RIGHT MARK}\N{NO-BREAK SPACE}"
"""Without the mark, a name that ends in Hebrew or Arabic pulls the rank away from its suit."""
_SIGNS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
_CARDS = re.compile(r"(?:gets?|shows?)(?: [2-9][cdhs])+(?=:|$)")


class Log(QTextBrowser):
    """The moves so far. Text goes in through a cursor, so that no name is ever read as markup."""

    def __init__(self, hint: str) -> None:
        super().__init__()
        self.setAccessibleName("Log")
        self.setPlaceholderText(hint)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumHeight(40)
        self.document().setMaximumBlockCount(MAX_LINES)
        self.document().setDocumentMargin(0)
        self._following = True
        self.verticalScrollBar().rangeChanged.connect(self._follow)
        self.verticalScrollBar().actionTriggered.connect(self._note_scrolling)

    def add_step(self, step: Step, title: str) -> None:
        """Add a step's lines. If the step opens a hand, `title` goes above them."""
        if step.kind == narration.ANTES:
            self._add(title, bold=True, space=12)
        lines = [_CARDS.sub(_with_signs, line) for line in step.lines]
        if step.kind == narration.DEAL:
            cards = (re.sub(r" gets? (?=..$)", _BEFORE_A_CARD, line) for line in lines)
            self._add(f"Dealt: {', '.join(cards)}", italic=True, space=5)
        else:
            for line in lines:
                self._add(line, bold=step.kind == narration.PAYOUT)

    def _add(self, text: str, bold: bool = False, italic: bool = False, space: int = 2) -> None:
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        block, letters = QTextBlockFormat(), QTextCharFormat()
        block.setTopMargin(space)
        block.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        letters.setFontWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
        letters.setFontItalic(italic)
        if not self.document().isEmpty():
            cursor.insertBlock(block)
        cursor.insertText(text, letters)

    def _note_scrolling(self) -> None:
        """Stop following new lines while someone has scrolled back to read."""
        bar = self.verticalScrollBar()
        self._following = bar.sliderPosition() >= bar.maximum()

    def _follow(self) -> None:
        bar = self.verticalScrollBar()
        self._following |= bar.maximum() == 0
        if self._following:
            bar.setValue(bar.maximum())


def _with_signs(cards: re.Match[str]) -> str:
    return re.sub(r"(?<=\d)[cdhs]", lambda suit: _SIGNS[suit[0]], cards[0])
