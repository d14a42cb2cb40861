"""One gesture's line in the Capture panel: its hand, its count and a few of its samples."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from gamelab.ui.rpsls.pictures import draw_icon, draw_picture
from gamelab.ui.widgets.controls import Button
from gamelab.ui.widgets.painting import LEFT, draw_box, draw_text, painting
from gamelab.vision.cnn.ways import FEWEST
from gamelab.vision.pictures import LABELS, Pictures, title, word

THUMBNAILS = 8
WORDS_WIDTH, OWN_WORDS_WIDTH = 150, 200


class GestureRow(Button):
    def __init__(self, label: str, key: int, move: str = "") -> None:
        tip = "Hands that are no throw, such as pointing" if label == "none" else title(label)
        super().__init__(tip=f"{tip} ({key})" if key < 10 else tip)
        self.label, self._move = label, move
        self.count = self.questioned = 0
        self.thumbnails: Sequence[Pictures | None] = ()
        self.setCheckable(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMaximumHeight(54)

    def sizeHint(self) -> QSize:
        return QSize(320, 44)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 44)

    def show_samples(self, count: int, thumbnails: Sequence[Pictures | None]) -> None:
        """Show how many samples there are, and thumbnails of some, the newest first."""
        self.count, self.thumbnails = count, thumbnails[:THUMBNAILS]
        self.setAccessibleDescription(self._tally())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        middle, side = self.height() / 2, min(self.height() - 12, 50)
        words_width = WORDS_WIDTH if self.label in LABELS else OWN_WORDS_WIDTH
        with painting(self) as painter:
            whole = QRectF(self.rect()).adjusted(1, 1, -1, -1)
            outline = "text" if self.hasFocus() else "accent" if self.isChecked() else None
            draw_box(painter, whole, "raised" if self.isChecked() else "window", 9, outline, 2)
            draw_icon(painter, QRectF(14, middle - 12, 24, 24), self.label)
            name = QRectF(52, middle - (21 if self.questioned else 17), words_width - 52, 16)
            draw_text(painter, name, title(self.label), align=LEFT, bold=True)
            ink = "warning" if 0 < self.count < FEWEST else "muted"
            draw_text(painter, name.translated(0, 15), self._tally(), 11, ink, LEFT)
            if self.questioned:
                waiting = f"{self.questioned:,} questioned"
                draw_text(painter, name.translated(0, 27), waiting, 11, "warning", LEFT)
            room = (self.width() - words_width - 4) // (side + 4)
            for n in range(room):
                box = QRectF(
                    self.width() - 3 - (room - n) * (side + 4), middle - side / 2, side, side
                )
                if n < len(self.thumbnails):
                    draw_picture(painter, box, self.thumbnails[n])
                else:
                    draw_box(painter, box, None, 4, "line")

    def _tally(self) -> str:
        plays = f" · plays {word(self._move)}" if self._move else ""
        if self.count < FEWEST:
            return (f"Only {self.count}" if self.count else "No samples") + plays
        return f"{self.count:,} samples{plays}"
