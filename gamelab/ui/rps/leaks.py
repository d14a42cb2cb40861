"""How each tell looked, on average, before each throw."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gamelab.rps.players.giveaways import FEWEST_LOOKS, Leak
from gamelab.rps.rules import THREE
from gamelab.ui import theme
from gamelab.ui.rounds.analysis.live_tells import SIGN_NAMES
from gamelab.ui.rounds.icons import move_ink
from gamelab.ui.widgets.painting import LEFT, RIGHT, draw_box, draw_text, painting

_NAME, _VERDICT, _FIGURE = 96, 104, 38
_HINT = (
    "Play some rounds with the camera on. It will compare how your hand and face look "
    "before rock, before paper and before scissors."
)


class LeakTable(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Your tells before each throw")
        self._leaks: Mapping[str, Leak] = {}

    def show_leaks(self, leaks: Mapping[str, Leak]) -> None:
        self._leaks = leaks if any(leak.rounds for leak in leaks.values()) else {}
        verdicts = [f"{SIGN_NAMES[sign]}: {_verdict(leak)}" for sign, leak in self._leaks.items()]
        self.setAccessibleDescription(". ".join(verdicts) or _HINT)
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(460, 170)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            if not self._leaks:
                box = QRectF(self.rect()).adjusted(60, 0, -60, 0)
                draw_text(painter, box, _HINT, ink="muted", wrap=True)
                return
            line = QRectF(0, 0, self.width(), self.height() / (len(self._leaks) + 1))
            for move, cell in zip(THREE, _cells(line), strict=True):
                draw_text(painter, cell, f"Before {move}", 11, "muted", LEFT)
            for sign, leak in self._leaks.items():
                line.translate(0, line.height())
                _draw_leak(painter, line, SIGN_NAMES[sign], leak)


def _cells(line: QRectF) -> list[QRectF]:
    width = (line.width() - _NAME - _VERDICT) / len(THREE)
    return [
        QRectF(_NAME + place * width, line.top(), width - 10, line.height())
        for place in range(len(THREE))
    ]


def _draw_leak(painter: QPainter, line: QRectF, name: str, leak: Leak) -> None:
    leaks = bool(leak.claim)
    ink = "text" if leaks else "muted"
    if leaks:
        draw_box(painter, line.adjusted(0, 2, 0, -2), "window", 8)
    words = line.adjusted(8, 0, -8, 0)
    draw_text(painter, words, name, align=LEFT, bold=leaks)
    draw_text(painter, words, _verdict(leak), 12, "warning" if leaks else "muted", RIGHT, leaks)
    for move, cell in zip(THREE, _cells(line), strict=True):
        track = QRectF(cell.left(), cell.center().y() - 4, cell.width() - _FIGURE, 8)
        draw_box(painter, track, "raised", 4)
        if move in leak.means:
            track.setWidth(track.width() * leak.means[move])
            draw_box(painter, track, theme.colour(move_ink(move), 1 if leaks else 0.5), 4)
            figure = cell.adjusted(cell.width() - _FIGURE + 5, 0, 0, 0)
            draw_text(painter, figure, f"{leak.means[move]:.0%}", 11, ink, LEFT)


def _verdict(leak: Leak) -> str:
    if leak.rounds < FEWEST_LOOKS:
        return f"{leak.rounds} of {FEWEST_LOOKS} seen"
    return "⚑ Leaks" if leak.claim else "Could be luck"
