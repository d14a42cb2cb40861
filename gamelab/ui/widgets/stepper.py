"""Buttons and a slider for going through a hand one step at a time."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from gamelab.ui.widgets.controls import Button
from gamelab.ui.widgets.layout import row


class Stepper(QWidget):
    moved = Signal(int)
    """Carries the step that has been reached, counted from 0."""

    def __init__(self) -> None:
        super().__init__()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setPageStep(1)
        self.slider.setAccessibleName("Step")
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slider.setMinimumWidth(120)
        self._back = [
            Button("", "fa6s.backward-step", tip="Start (Home)", action=self.rewind),
            Button("", "fa6s.chevron-left", tip="Back (←)", action=lambda: self.step(-1)),
        ]
        self._forward = [
            Button("", "fa6s.chevron-right", "primary", "Forward (→)", lambda: self.step(1)),
            Button("", "fa6s.forward-step", tip="End (End)", action=self.finish),
        ]
        for button in (*self._back, *self._forward):
            button.setMinimumSize(44, 34)
        self.setLayout(row(*self._back, *self._forward, 6, (self.slider, 1), gap=6))
        self.slider.valueChanged.connect(self._follow_slider)

    @property
    def at(self) -> int:
        return self.slider.value()

    def show_steps(self, count: int, at: int) -> None:
        """Stand at one of so many steps, without announcing it."""
        self.blockSignals(True)
        self.slider.setMaximum(max(0, count - 1))
        self.slider.setValue(at)
        self._follow_slider()
        self.blockSignals(False)

    def go_to(self, step: int) -> None:
        self.slider.setValue(step)

    def step(self, by: int) -> None:
        self.go_to(self.at + by)

    def rewind(self) -> None:
        self.go_to(0)

    def finish(self) -> None:
        self.go_to(self.slider.maximum())

    def _follow_slider(self) -> None:
        for button in self._back:
            button.setEnabled(self.at > 0)
        for button in self._forward:
            button.setEnabled(self.at < self.slider.maximum())
        self.moved.emit(self.at)
