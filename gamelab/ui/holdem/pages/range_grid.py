"""The 13×13 grid of hands, and the row of one hand's combos."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter

from gamelab import cards
from gamelab.holdem import report
from gamelab.holdem.engine.progress import HandEquities
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranges.combos import Range
from gamelab.ui import theme
from gamelab.ui.widgets.cards import FACE, draw_suit, suit_colour
from gamelab.ui.widgets.cells import Cells, heat
from gamelab.ui.widgets.painting import draw_box, draw_text


class Heat:
    """The equity of each hand or each combo, ready to draw."""

    def __init__(self, hands: HandEquities) -> None:
        self._equities, self._errors = hands.equities(), hands.errors()
        self._middle = hands.share.sum() / hands.weight.sum()
        self._spread = float(np.nanmax(np.abs(self._equities - self._middle)))

    def __contains__(self, index: int) -> bool:
        return not np.isnan(self._equities[index])

    def colour(self, index: int) -> QColor:
        return heat(self._equities[index], self._middle, self._spread)

    def figure(self, index: int, most: int) -> str:
        return report.percent(self._equities[index], self._errors[index], most)

    def words(self, index: int) -> str:
        return f"equity {self.figure(index, 2)} {report.margin(self._errors[index])}"


class Shown(NamedTuple):
    weights: Range
    live: Range
    """1 for each combo that no known card blocks."""
    ink: str = "accent"
    four_colours: bool = True
    hands: HandEquities | None = None
    """With these, cells show equity instead of weight."""
    left: Range | None = None
    """What filters leave of the weights. The rest is drawn faintly."""
    lit: Range | None = None
    """Combos to pick out from the others."""


NOTHING = Shown(np.zeros(combos.COUNT), np.ones(combos.COUNT))


class RangeGrid(Cells):
    def __init__(self, least: tuple[int, int] = (32, 22)) -> None:
        """`least` is the smallest that a cell may be."""
        super().__init__("Range grid", 13, 13, gap=2 if least[0] > 20 else 1)
        self._least = QSize(*least)
        self.marks_current = False
        self._looks: list[object] = [None] * 169
        self.show_range(NOTHING)

    def minimumSizeHint(self) -> QSize:
        return self._least * 13

    def show_range(self, shown: Shown) -> None:
        self._ink = shown.ink
        self._live = combos.by_cell(shown.live)
        left = shown.weights if shown.left is None else shown.left
        self._held = combos.by_cell(left * shown.live)
        self.heat = shown.hands and Heat(shown.hands.by_cell())
        self._is_sampled = bool(shown.hands and shown.hands.squared_weight.any())
        self.lit = None if shown.lit is None else combos.by_cell(shown.lit)
        # Where filters narrow it, a hand whose every live combo is left counts as full.
        sizes = combos.CELL_SIZES if shown.left is None else self._live.clip(1)
        live = 1 if shown.left is None else shown.live
        layers = (shown.weights, left, left * 0 if shown.lit is None else shown.lit)
        self._fills = np.array(
            [combos.by_cell(layer * live) / sizes for layer in layers]
        ).T.tolist()
        for cell, look in enumerate(zip(self._fills, self._live > 0, strict=True)):
            whole_look = (
                *look,
                shown.ink,
                cell == self.current,
                self.heat is None,
                self.lit is None,
            )
            if self.heat or whole_look != self._looks[cell]:  # A stroke repaints only its cells.
                self._looks[cell] = whole_look
                self.update(self.box(cell).toAlignedRect())

    def draw_cell(self, painter: QPainter, cell: int, box: QRectF) -> None:
        name, size = combos.cell_name(cell), min(13, box.width() * 0.31, box.height() * 0.7)
        if is_small := box.width() < 26:
            name, size = name[:2], box.width() * 0.5  # Its side of the diagonal says the rest.
        whole, left, lit = self._fills[cell]
        draw_box(painter, box, "line" if cell % 14 == 0 and not self.heat else "raised", 3)
        if self.heat and cell in self.heat:
            draw_box(painter, box, self.heat.colour(cell), 3)
            if is_small:
                draw_text(painter, box.adjusted(-2, 0, 2, 0), name, size)
                return
            half = box.height() * 0.46
            draw_text(painter, box.adjusted(0, 0, 0, -half), name, size - 2)
            figure = self.heat.figure(cell, 0).removesuffix("%")
            draw_text(painter, box.adjusted(0, half, 0, 0), figure, size - 1, bold=True)
        elif self.heat:
            is_waiting = self._held[cell] and self._is_sampled
            ink = theme.colour("text") if is_waiting else theme.colour("muted", 0.35)
            draw_text(painter, box, f"{name}…" if is_waiting and not is_small else name, size, ink)
        else:
            _draw_weight(painter, box, whole if whole > left else 0, self._ink, 0.14)
            _draw_weight(painter, box, left, self._ink, 0.55 if self.lit is None else 0.2)
            _draw_weight(painter, box, lit, self._ink, 0.7)
            if lit:
                draw_box(painter, box.adjusted(0.5, 0.5, -0.5, -0.5), None, 3, "text", 1.5)
            is_strong = bool(left if self.lit is None else lit)
            ink = theme.colour("text" if is_strong else "muted", 1 if self._live[cell] else 0.3)
            draw_text(painter, box, name, size, ink, bold=is_strong and not is_small)
        if cell == self.current and self.marks_current:
            draw_box(painter, box.adjusted(0.5, 0.5, -0.5, -0.5), None, 3, "text")

    def describe(self, cell: int) -> str:
        words = (
            f"{combos.cell_name(cell)}: {self._held[cell]:.3g} of {self._live[cell]:g} live combos"
        )
        return f"{words}, {self.heat.words(cell)}" if self.heat and cell in self.heat else words


class SuitRow(Cells):
    """The 4, 6 or 12 combos of the grid's current hand."""

    def __init__(self) -> None:
        super().__init__("Suits of the chosen hand", 1, 12, gap=2)
        self.setFixedHeight(36)
        self.show_hand(0, NOTHING)

    def show_hand(self, cell: int, shown: Shown) -> None:
        self.combos: list[int] = combos.CELL_COMBOS[cell].tolist()
        self._shown = shown
        self._heat = shown.hands and Heat(shown.hands)
        self.update()

    def draw_cell(self, painter: QPainter, cell: int, box: QRectF) -> None:
        if cell >= len(self.combos):
            return
        combo, shown = self.combos[cell], self._shown
        painter.setOpacity(1 if shown.live[combo] else 0.25)
        draw_box(painter, box, "raised", 3)
        if not self._heat:
            weight = shown.weights[combo]
            _draw_weight(painter, box, weight, shown.ink)
            figure = f"{weight:.0%}" if weight else "–"
        elif combo in self._heat:
            draw_box(painter, box, self._heat.colour(combo), 3)
            figure = self._heat.figure(combo, 0)
        else:
            figure = "–"
        for side, card in enumerate(combos.cards_of(combo)):
            suit = cards.name(card)[1]
            pip = QRectF(box.center().x() - 12.5 + 14 * side, box.top() + 5, 11, 11)
            draw_box(painter, pip.adjusted(-1, -2, 1, 2), FACE, 2)
            draw_suit(painter, pip, suit, suit_colour(suit, shown.four_colours))
        draw_text(painter, box.adjusted(-2, 18, 2, 0), figure, 10)
        painter.setOpacity(1)

    def describe(self, cell: int) -> str:
        if cell >= len(self.combos):
            return ""
        combo = self.combos[cell]
        if self._heat and combo in self._heat:
            state = self._heat.words(combo)
        else:
            state = (
                f"weight {self._shown.weights[combo]:.0%}" if self._shown.live[combo] else "blocked"
            )
        return f"{combos.combo_name(combo)}: {state}"


def _draw_weight(
    painter: QPainter, box: QRectF, weight: float, ink: str, opacity: float = 0.55
) -> None:
    """A cell fills from the bottom, like a glass."""
    if weight:
        level = max(2, box.height() * weight)
        draw_box(
            painter, box.adjusted(0, box.height() - level, 0, 0), theme.colour(ink, opacity), 3
        )
