"""One sample, large, with the network's answer; and its burst, played as it was recorded."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSlider, QWidget

from gamelab.rps.teaching.inventory import Inventory
from gamelab.ui.rpsls.network_view import PictureView, confidence_bars
from gamelab.ui.rpsls.reader_in_use import ReaderInUse
from gamelab.ui.widgets.bars import Bars
from gamelab.ui.widgets.controls import Button, Label
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.vision.pictures import word
from gamelab.vision.samples.store import Stored

FRAME_MS = 66


class SamplePreview(QWidget):
    explained = Signal(object)
    """The user wants to look inside the network for this picture."""

    def __init__(self, reader: ReaderInUse) -> None:
        super().__init__()
        self._reader = reader
        self._inventory: Inventory | None = None
        self.burst: list[Stored] = []
        self.picture = PictureView(hint="No sample")
        self.words = Label(wrap=True)
        self.inside = Button(
            "Look inside", tip="What the network makes of this sample (I)",
            action=lambda: self.explained.emit(self.picture.picture),
        )  # fmt: skip
        self.play = Button("", "fa6s.play", tip="Play its burst (Space)", action=self._play_or_stop)
        self.frame = QSlider(Qt.Orientation.Horizontal)
        self.frame.setAccessibleName("Frame of the burst")
        self.frame.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.frame.valueChanged.connect(self._show_frame)
        self.bars = Bars("Confidence", line_height=19)
        self._timer = QTimer(self, interval=FRAME_MS)
        self._timer.timeout.connect(self._advance)
        top = row(self.picture, (column(self.words, STRETCH, self.inside), 1), gap=12)
        self.setLayout(column(top, row(self.play, (self.frame, 1)), self.bars))

    def show_row(self, inventory: Inventory, row: int | None) -> None:
        self._stop()
        self._inventory, self.burst = inventory, [] if row is None else inventory.burst_of(row)
        self.frame.setMaximum(max(len(self.burst) - 1, 0))
        self.frame.setValue(0 if row is None else self.burst.index(inventory.samples[row]))
        for control in (self.play, self.frame):
            control.setEnabled(len(self.burst) > 1)
        self._show_frame()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()

    def _show_frame(self) -> None:
        place, picture, words = self.frame.value(), None, ""
        if self._inventory and place < len(self.burst):
            sample = self.burst[place]
            picture = self._inventory.store.picture(sample)
            words = (
                f"Labelled {word(sample.label)}\n{place + 1:,} of {len(self.burst):,} in its burst"
            )
        self.picture.picture = picture
        self.picture.update()
        self.words.setText(words)
        self.inside.setEnabled(picture is not None)
        verdict = None if picture is None else self._reader.now.model.classify(picture)
        self.bars.show_bars(confidence_bars(verdict, self._reader.now.model.labels))

    def _play_or_stop(self) -> None:
        if self._timer.isActive():
            self._stop()
        else:
            self.play.set_icon("fa6s.pause")
            self._timer.start()

    def _advance(self) -> None:
        self.frame.setValue((self.frame.value() + 1) % len(self.burst))

    def _stop(self) -> None:
        self._timer.stop()
        self.play.set_icon("fa6s.play")
