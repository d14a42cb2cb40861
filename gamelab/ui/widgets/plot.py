"""A line plot, or a hint that says how to get one."""

from __future__ import annotations

import pkgutil
from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QStackedLayout, QWidget

from gamelab.ui.lab import Lab
from gamelab.ui.widgets.controls import Label
from gamelab.ui.widgets.curve import Curve, Ticks

if TYPE_CHECKING:
    from gamelab.ui.widgets.axes import Axes


class Plot(QWidget):
    """Draws curves. pyqtgraph is slow to import, so a job loads it once there is something to draw.

    `y_ticks` also fix the range that is shown.
    """

    def __init__(
        self,
        lab: Lab,
        name: str,
        hint: str = "",
        x_ticks: Ticks | None = None,
        y_ticks: Ticks | None = None,
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.curves: Sequence[Curve] = ()
        self.axes: Axes | None = None
        self._ticks = x_ticks, y_ticks
        self._hint = hint
        self._note = Label(hint, "muted", wrap=True)
        self._note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._note)
        self._loader = lab.job()
        self._loader.finished.connect(self._add_axes)
        self._loader.failed.connect(lambda error: self._note.setText(str(error)))

    def show_curves(self, curves: Sequence[Curve]) -> None:
        self.curves = curves
        self._note.setText("" if curves else self._hint)
        if self.axes is not None:
            self._pages.setCurrentWidget(self.axes if curves else self._note)
            self.axes.draw(curves)
        elif curves and not self._loader.running:
            self._loader.call(lambda: pkgutil.resolve_name("gamelab.ui.widgets.axes:Axes"))

    def sizeHint(self) -> QSize:
        return QSize(280, 150)

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 80)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.axes is not None:
            self.axes.follow_theme()
            self.axes.draw(self.curves)
        super().changeEvent(event)

    def _add_axes(self, axes_class: type[Axes]) -> None:
        self.axes = axes_class(*self._ticks)
        self._pages.addWidget(self.axes)
        self.show_curves(self.curves)
