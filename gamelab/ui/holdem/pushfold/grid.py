"""The 13×13 grid of one turn: which hands go all in, and what each gains by it."""

import numpy as np
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter

from gamelab.arrays import Floats
from gamelab.holdem.pushfold.solution import Solution, Spot
from gamelab.holdem.ranges import combos
from gamelab.ui import theme
from gamelab.ui.widgets.cells import Cells
from gamelab.ui.widgets.painting import draw_box, draw_text


class GainGrid(Cells):
    def __init__(self) -> None:
        super().__init__("Each hand's gain over folding", 13, 13, gap=2)
        self._shown: tuple[Solution, Spot] | None = None
        self.all_in: Floats = np.zeros(169)

    def minimumSizeHint(self) -> QSize:
        return QSize(36, 27) * 13

    def show_spot(self, solution: Solution, spot: Spot) -> None:
        self._shown, self.all_in = (solution, spot), spot.all_in.copy()
        self.update()

    def draw_cell(self, painter: QPainter, cell: int, box: QRectF) -> None:
        draw_box(painter, box, theme.colour("raised", 0.6), 3)
        if self._shown is None:
            return
        solution, spot = self._shown
        painter.setOpacity(1 if self.isEnabled() else 0.35)
        share, gain = float(self.all_in[cell]), float(spot.gains[cell])
        if share:
            level = box.adjusted(0, box.height() * (1 - share), 0, 0)
            strength = 0.22 + 0.28 * (max(gain, 0) / max(float(spot.gains.max()), 1e-9)) ** 0.6
            draw_box(painter, level, theme.colour("accent" if spot.locked else "good", strength), 3)
        half, size = box.height() * 0.46, min(13, box.height() * 0.38)
        name, ink = combos.cell_name(cell), "text" if share else "muted"
        draw_text(painter, box.adjusted(0, 1, 0, -half), name, size, ink, bold=bool(share))
        # In a locked range, the hands that are played against their gain stand out.
        is_wrong = spot.locked and not solution.is_close(gain) and (gain > 0) != (share > 0.5)
        figure_ink = ("good" if gain > 0 else "bad") if is_wrong else ink
        figure = solution.figure(gain)
        draw_text(
            painter, box.adjusted(-2, half, 2, 0), figure, size - 2, figure_ink, bold=is_wrong
        )
        if cell == self.current:
            draw_box(painter, box.adjusted(0.5, 0.5, -0.5, -0.5), None, 3, "text", 1.5)
        painter.setOpacity(1)

    def describe(self, cell: int) -> str:
        if self._shown is None:
            return ""
        solution, spot = self._shown
        sentence = solution.verdict(combos.cell_name(cell), *spot.turn).sentence
        return f"{sentence} This range plays it {self.all_in[cell]:.0%} of the time."
