"""pyqtgraph in the house style. Use it through `Plot`."""

from collections.abc import Iterator, Sequence

import pyqtgraph
from PySide6.QtCore import Qt

from gamelab.ui import theme
from gamelab.ui.widgets.curve import Curve, Ticks


class _Axis(pyqtgraph.AxisItem):  # type: ignore[misc]
    def tickSpacing(self, minVal: float, maxVal: float, size: float) -> list[tuple[float, float]]:
        """Choose steps between ticks. Most of what we plot is counted, so never step by 2.5."""
        levels = super().tickSpacing(minVal, maxVal, size)
        return [(5 if step == 2.5 else step, offset) for step, offset in levels]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        """Write large numbers in full: 1,000,000 rather than 1e+06."""
        if spacing >= 1 and spacing % 1 == 0:
            return [f"{value:z,.0f}" for value in values]
        return list(super().tickStrings(values, scale, spacing))


class Axes(pyqtgraph.PlotWidget):  # type: ignore[misc]
    def __init__(self, x_ticks: Ticks | None, y_ticks: Ticks | None) -> None:
        sides = {side: _Axis(side) for side in ("bottom", "left")}
        super().__init__(background=None, enableMenu=False, axisItems=sides)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setStyleSheet("background: transparent")
        self.plotItem.setMouseEnabled(False, False)
        self.plotItem.hideButtons()
        self.plotItem.showGrid(y=True, alpha=0.15)
        if x_ticks:
            self.plotItem.getAxis("bottom").setTicks([list(x_ticks.items())])
        if y_ticks:
            self.plotItem.getAxis("left").setTicks([list(y_ticks.items())])
            self.plotItem.setYRange(min(y_ticks), max(y_ticks), padding=0.06)
        self.follow_theme()

    def follow_theme(self) -> None:
        colours = theme.colours()
        for axis in map(self.plotItem.getAxis, ("bottom", "left")):
            axis.setPen(colours.line)
            axis.setTickPen(colours.muted)
            axis.setTextPen(colours.muted)
            axis.setStyle(tickFont=theme.font(10), maxTickLevel=1, tickLength=0)
            axis.enableAutoSIPrefix(False)

    def draw(self, curves: Sequence[Curve]) -> None:
        # Straight into the view: the plot's own list of items serves menus that we do not show.
        view = self.plotItem.getViewBox()
        view.clear()
        for curve in curves:
            for item in _items(curve, self.devicePixelRatioF()):
                view.addItem(item)


def _items(curve: Curve, zoom: float) -> Iterator[object]:
    """The pyqtgraph items that draw a curve. Its pens are in device pixels, so they need the
    `zoom`."""
    series = theme.colours().series
    ink = series[curve.series % len(series)]
    x, y = list(curve.x), list(curve.y)
    if curve.band is not None:
        low, high = (pyqtgraph.PlotCurveItem(x, list(end)) for end in curve.band)
        yield pyqtgraph.FillBetweenItem(low, high, theme.colour(ink, 0.2))
    style = Qt.PenStyle.DashLine if curve.dashed else Qt.PenStyle.SolidLine
    pen = pyqtgraph.mkPen(ink, width=zoom * (1.2 if curve.dashed else 2), style=style)
    yield pyqtgraph.PlotCurveItem(x, y, pen=pen, antialias=True)
    if curve.dots:
        yield pyqtgraph.ScatterPlotItem(x, y, size=6, brush=ink, pen=None)
