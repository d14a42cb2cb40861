"""The skin mask's square on the preview, and its calibration."""

from contextlib import suppress

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QTransform
from PySide6.QtWidgets import QSlider, QWidget

from gamelab.errors import GameLabError
from gamelab.ui import theme
from gamelab.ui.camera.pane import CameraPane
from gamelab.ui.lab import Lab
from gamelab.ui.rpsls.reader_in_use import ReaderInUse
from gamelab.ui.widgets.controls import Button, set_tip
from gamelab.ui.widgets.layout import row
from gamelab.ui.widgets.painting import draw_box, draw_text
from gamelab.ui.widgets.panels import Notice
from gamelab.vision.inputs.skin_mask import (
    LARGEST_REGION,
    SMALLEST_REGION,
    Region,
    Skin,
    calibrate,
    learn_hand,
)
from gamelab.vision.opencv import Image
from gamelab.vision.tracking import downloads
from gamelab.vision.tracking.finder import HandFinder

INK = "#f5c15a"
NUDGE = 0.025


class MaskTools(QWidget):
    def __init__(self, lab: Lab, reader: ReaderInUse, pane: CameraPane, notice: Notice) -> None:
        super().__init__()
        self._settings, self._reader, self._view, self._notice = (
            lab.settings, reader, pane.view, notice,
        )  # fmt: skip
        self._job = lab.job()
        self._job.finished.connect(self._adopt)
        self._job.failed.connect(lambda error: notice.say(str(error), "warning"))
        self.calibrate = Button(
            "Calibrate", "fa6s.eye-dropper", tip="Learn the colour of your hand (A)",
            action=self._start_calibrating,
        )  # fmt: skip
        self.side = QSlider(Qt.Orientation.Horizontal)
        self.side.setRange(SMALLEST_REGION, LARGEST_REGION)
        self.side.setValue(reader.now.region.side)
        self.side.setSingleStep(10)
        self.side.setAccessibleName("Size of the square")
        self.side.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        set_tip(self.side, "Size of the square. Drag on the picture to move it.")
        self.side.valueChanged.connect(
            lambda side: self._place(reader.now.region._replace(side=side))
        )
        self.reset = Button(
            "", "fa6s.rotate-left", "quiet", "Usual square and colours", self._reset
        )
        self.setLayout(row(self.calibrate, (self.side, 1), self.reset))
        pane.view.dragged.connect(self._drag)

    def nudge(self, right: int, down: int) -> None:
        """Move the square as the mirrored preview shows it."""
        region = self._reader.now.region
        if self.isVisible():
            self._place(region._replace(x=region.x - right * NUDGE, y=region.y + down * NUDGE))

    def draw_square(self, painter: QPainter, to_view: QTransform) -> None:
        if self.isVisible() and self._view.image is not None:
            left, top, side = self._reader.now.region.box(*self._view.image.shape[1::-1])
            box = to_view.mapRect(QRectF(left, top, side, side)).adjusted(1, 1, -1, -1)
            draw_box(painter, box, None, 6, INK, 2)
            tag = QRectF(box.center().x() - 45, box.top() + 5, 90, 18)
            draw_box(painter, tag, theme.colour("#000000", 0.6), 9)
            draw_text(painter, tag, "Drag to move", 11, INK)

    def _drag(self, point: QPointF) -> None:
        if self.isVisible() and self._view.image is not None:
            height, width = self._view.image.shape[:2]
            self._place(self._reader.now.region._replace(x=point.x() / width, y=point.y() / height))

    def _place(self, region: Region) -> None:
        x, y = (min(max(share, 0.0), 1.0) for share in region[:2])
        self._reader.change(region=region._replace(x=x, y=y))
        self._settings.set("rpsls.region", self._reader.now.region)
        self.side.setValue(region.side)

    def _start_calibrating(self) -> None:
        image, region = self._view.image, self._reader.now.region
        if not self.isVisible():
            return
        if image is None:
            self._notice.say("Calibration needs the camera.", "warning")
        else:
            self._notice.say("Looking at your hand…")
            self._job.call(lambda: _look_for_hand(image, region))

    def _adopt(self, learned: tuple[Skin, Region]) -> None:
        self._use(*learned)
        self._notice.say("Calibrated. Do it again when the light changes.")

    def _reset(self) -> None:
        self._use(Skin(), Region())
        self._notice.clear()

    def _use(self, skin: Skin, region: Region) -> None:
        self._reader.change(skin=skin)
        self._settings.set("rpsls.skin", [*skin.low, *skin.high])
        self._place(region)


def _look_for_hand(image: Image, region: Region) -> tuple[Skin, Region]:
    """Where the tracker finds the hand, put the square there. Else trust that it is inside."""
    hand = None
    if downloads.find(downloads.HAND):
        with suppress(GameLabError), HandFinder() as finder:
            hand = finder.find(image)
    return (calibrate(region.cut(image)), region) if hand is None else learn_hand(image, hand)
