"""Line plots in the house style, on pyqtgraph."""

from collections.abc import Sequence
from typing import NamedTuple

import pyqtgraph
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QStackedLayout, QWidget

from gamelab.ui import theme
from gamelab.ui.widgets.controls import Label


class Curve(NamedTuple):
    x: Sequence[float]
    y: Sequence[float]
    name: str = ""
    """Listed in the legend, as plain text."""
    series: int = 0
    """Which of the theme's series colours it takes."""
    band: tuple[Sequence[float], Sequence[float]] | None = None
    """The low and high ends of an interval around it."""
    dashed: bool = False
    dots: bool = False


class Plot(QWidget):
    """Curves, or a `hint` that says how to get some. `axes` is pyqtgraph's PlotItem."""

    def __init__(self, name: str, hint: str = "", x_label: str = "", y_label: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.curves: Sequence[Curve] = ()
        self._labels = {"bottom": x_label, "left": y_label}
        self._hint = Label(hint, "muted", wrap=True)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._view = pyqtgraph.PlotWidget(background=None, enableMenu=False)
        self._view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._view.setStyleSheet("background: transparent")
        self.axes = self._view.getPlotItem()
        self.axes.setMouseEnabled(False, False)
        self.axes.hideButtons()
        self.axes.showGrid(y=True, alpha=0.15)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._hint)
        self._pages.addWidget(self._view)
        self._legend = self.axes.addLegend(offset=(6, 2), labelTextSize="8pt", verSpacing=-6)
        self._style_axes()

    def show_curves(self, curves: Sequence[Curve]) -> None:
        self.curves = curves
        self._pages.setCurrentWidget(self._view if curves else self._hint)
        self.axes.clear()
        for curve in curves:
            self._draw(curve)

    def sizeHint(self) -> QSize:
        return QSize(280, 150)

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 80)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._style_axes()
            self.show_curves(self.curves)
        super().changeEvent(event)

    def _style_axes(self) -> None:
        muted = theme.colours().muted
        self._legend.setLabelTextColor(muted)
        for side, label in self._labels.items():
            axis = self.axes.getAxis(side)
            axis.setPen(theme.colours().line)
            axis.setTickPen(muted)
            axis.setTextPen(muted)
            axis.setStyle(tickFont=theme.font(10), maxTickLevel=1, tickLength=0)
            axis.enableAutoSIPrefix(False)
            if label:
                axis.setLabel(label, **{"color": muted, "font-size": "11px"})

    def _draw(self, curve: Curve) -> None:
        series = theme.colours().series
        ink = series[curve.series % len(series)]
        if curve.band is not None:
            low, high = (pyqtgraph.PlotCurveItem(list(curve.x), list(end)) for end in curve.band)
            self.axes.addItem(pyqtgraph.FillBetweenItem(low, high, theme.colour(ink, 0.2)))
        style = Qt.PenStyle.DashLine if curve.dashed else Qt.PenStyle.SolidLine
        self.axes.plot(
            curve.x,
            curve.y,
            # The legend reads markup.
            name=curve.name.replace("&", "&amp;").replace("<", "&lt;") or None,
            pen=pyqtgraph.mkPen(ink, width=1.2 if curve.dashed else 2, style=style),
            antialias=True,
            symbol="o" if curve.dots else None,
            symbolSize=6,
            symbolBrush=ink,
            symbolPen=None,
        )
