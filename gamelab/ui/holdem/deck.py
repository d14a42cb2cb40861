"""The 52 cards laid out by suit, to pick from."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter

from gamelab import cards
from gamelab.holdem.ranking.classes import WORDS
from gamelab.holdem.spot import Place
from gamelab.ui import theme
from gamelab.ui.holdem.calculator import Calculator
from gamelab.ui.widgets.cards import EDGE, FACE, draw_suit, suit_colour
from gamelab.ui.widgets.cells import Cells
from gamelab.ui.widgets.painting import draw_box, draw_text

SUIT_WORDS = ("clubs", "diamonds", "hearts", "spades")


def card_in(cell: int) -> int:
    """The card in a cell of the deck. Spades are the top row and aces the first column."""
    return 51 - cell


def card_words(card: int) -> str:
    return f"{WORDS[cards.rank_of(card)].capitalize()} of {SUIT_WORDS[cards.suit_of(card)]}"


def draw_card_name(painter: QPainter, box: QRectF, card: int, size: float, ink: QColor) -> None:
    """A rank and its suit, side by side in the middle of `box`."""
    rank, suit = cards.name(card).replace("T", "10")[:-1], cards.name(card)[-1]
    wide = size * 0.72 * len(rank) + 1
    left, middle = box.center().x() - (wide + size * 0.9) / 2, box.center().y()
    draw_text(
        painter, QRectF(left - 3, box.top(), wide + 6, box.height()), rank, size, ink, bold=True
    )
    draw_suit(painter, QRectF(left + wide, middle - size * 0.45, size * 0.9, size * 0.9), suit, ink)


class Deck(Cells):
    def __init__(self, calculator: Calculator) -> None:
        super().__init__("Deck", 4, 13, gap=4)
        self._calculator = calculator
        self._owners: dict[int, Place] = calculator.editor.owners()
        self.pressed.connect(self._pick)
        calculator.edited.connect(self._refresh)

    def sizeHint(self) -> QSize:
        return QSize(13 * 52, 4 * 37)

    def minimumSizeHint(self) -> QSize:
        return QSize(13 * 42, 4 * 30)

    def draw_cell(self, painter: QPainter, cell: int, box: QRectF) -> None:
        card = card_in(cell)
        if card in self._owners:
            draw_box(painter, box, "window", 5)
            ink = theme.colour("muted", 0.45)
        else:
            draw_box(painter, box, FACE, 5, EDGE)
            ink = suit_colour(cards.name(card)[1], self._calculator.lab.settings.four_colours)
        draw_card_name(painter, box, card, min(17, box.width() * 0.34), ink)

    def describe(self, cell: int) -> str:
        in_use = card_in(cell) in self._owners
        return card_words(card_in(cell)) + (", in use: click to take it back" if in_use else "")

    def _pick(self, cell: int) -> None:
        with self._calculator.editing() as editor:
            editor.pick(card_in(cell))

    def _refresh(self) -> None:
        owners, self._owners = self._owners, self._calculator.editor.owners()
        for card in owners.keys() ^ self._owners.keys():
            self.update(self.box(card_in(card)).toAlignedRect())
