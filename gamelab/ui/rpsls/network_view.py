"""What the network sees and says, live."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gamelab.rps.match.cnn_reader import Look
from gamelab.ui.camera.pane import CameraPane
from gamelab.ui.lab import Lab
from gamelab.ui.rpsls.mask_tools import MaskTools
from gamelab.ui.rpsls.pictures import draw_picture, label_ink
from gamelab.ui.rpsls.reader_in_use import ReaderInUse
from gamelab.ui.widgets.bars import Bar, Bars
from gamelab.ui.widgets.layout import row
from gamelab.ui.widgets.painting import draw_text, painting
from gamelab.ui.widgets.panels import Notice, Panel
from gamelab.vision.camera.pipeline import Sight
from gamelab.vision.cnn.model_files import Verdict
from gamelab.vision.pictures import LABELS, Input, Pictures, title

PICTURE_SIDE = 136
MOST_BARS = 9


class PictureView(QWidget):
    def __init__(
        self, hint: str = "Show a hand to see its 50×50 picture", side: int = PICTURE_SIDE
    ) -> None:
        super().__init__()
        self._hint = hint
        self.picture: Pictures | None = None
        self.setAccessibleName("The network’s 50 by 50 input")
        self.setFixedSize(side, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
            draw_picture(painter, QRectF(self.rect()), self.picture)
            if self.picture is None:
                box = QRectF(self.rect()).adjusted(8, 0, -8, 0)
                draw_text(painter, box, self._hint, 12, "#9aa6bd", wrap=True)


class NetworkPanel(Panel):
    def __init__(self, lab: Lab, reader: ReaderInUse, pane: CameraPane) -> None:
        super().__init__()
        self.setAccessibleName("What the network sees and says")
        self._reader = reader
        self.picture = PictureView()
        self.bars = Bars("Confidence")
        self.notice = Notice(closable=True)
        self.mask_tools = MaskTools(lab, reader, pane, self.notice)
        self.body.addLayout(row(self.picture, (self.bars, 1), gap=14))
        self.body.addWidget(self.mask_tools)
        self.body.addWidget(self.notice)
        pane.seen.connect(self._see)
        pane.live_changed.connect(lambda live: self.show_look(Look()))
        reader.model_changed.connect(self._follow_model)
        self._follow_model()

    def show_look(self, look: Look) -> None:
        self.picture.picture = look.picture
        self.picture.update()
        self.bars.show_bars(confidence_bars(look.verdict, self._reader.now.model.labels))

    def _see(self, sight: Sight[Look]) -> None:
        self.show_look(sight.found)

    def _follow_model(self) -> None:
        self.mask_tools.setVisible(self._reader.input is Input.MASK)
        self.notice.clear()
        self.show_look(Look())


def confidence_bars(verdict: Verdict | None, labels: tuple[str, ...]) -> list[Bar]:
    """A bar for each label or, where they are many, for the likeliest and then the player's own."""
    percents = verdict.percents if verdict else dict.fromkeys(labels, 0)
    shown = sorted(percents, key=lambda label: (-percents[label], label in LABELS))[:MOST_BARS]
    if verdict is None:
        return [Bar(title(label), 0, "–") for label in percents if label in shown]
    return [
        Bar(title(label), percent / 100, "", label_ink(label), label == verdict.label)
        for label, percent in percents.items()
        if label in shown
    ]
