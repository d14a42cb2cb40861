"""Your card and the computer's, with the score, the clock and the verdict between them."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QLinearGradient,
    QPainter,
    QPaintEvent,
    QPen,
    QRadialGradient,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from gamelab.rps.match.match import BEAT_SECONDS, Match, Phase
from gamelab.rps.rules import Move, Outcome
from gamelab.ui import theme
from gamelab.ui.rounds.icons import ICONS, move_ink
from gamelab.ui.rounds.words import Words, describe
from gamelab.ui.settings import Settings
from gamelab.ui.widgets.painting import LEFT, RIGHT, draw_box, draw_text, painting

FLIP_SECONDS = 0.3
CARD_ASPECT = 0.78
BACK = ("#5f68e0", "#333a94")
WHITE = "#ffffff"
UNDER = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop


class Arena(QWidget):
    def __init__(self, match: Match, settings: Settings) -> None:
        super().__init__()
        self.setAccessibleName("The round")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(380, 116)
        self.match = match
        self.watching = False
        self.showing: Move | None = None
        """What the camera sees in the player's hand just now."""
        self._settings = settings

    @property
    def words(self) -> Words:
        return describe(self.match, self.watching)

    @property
    def is_moving(self) -> bool:
        return self.match.phase is Phase.REVEALED and self._progress(FLIP_SECONDS) < 1

    def sizeHint(self) -> QSize:
        return QSize(600, 260)

    def refresh(self) -> None:
        words, match = self.words, self.match
        self.setAccessibleDescription(
            f"{words.headline} {words.detail} You {match.wins}, computer {match.losses}."
        )
        self.update()

    def animate(self) -> None:
        """Paint the next step. While the player thinks, only the clock moves."""
        _, _, middle = self._places()
        self.update(middle.toRect() if self.match.phase is Phase.THINKING else self.rect())

    def paintEvent(self, event: QPaintEvent) -> None:
        yours, theirs, middle = self._places()
        with painting(self) as painter:
            self._draw_floor(painter)
            if not middle.toRect().contains(event.rect()):
                for card, title in ((yours, "You"), (theirs, "Computer")):
                    above = QRectF(card.topLeft(), QPointF(card.right(), middle.top())).normalized()
                    above.adjust(-8, 0, 8, -3)
                    draw_text(painter, above, title, max(11, 14 * self._unit), "muted", bold=True)
                self._draw_cards(painter, yours, theirs)
            self._draw_middle(painter, middle)

    def _places(self) -> tuple[QRectF, QRectF, QRectF]:
        """Your card, the computer's, and the room between them."""
        unit = self._unit
        pad, title = 18 * unit, max(17.0, 26 * unit)
        tall = min(self.height() - title - 1.5 * pad, self.width() * 0.25 / CARD_ASPECT, 330)
        wide = tall * CARD_ASPECT
        top = (self.height() - tall + title - pad / 2) / 2
        side = max(pad, (self.width() - 2 * wide - 400 * unit) / 2)
        yours = QRectF(side, top, wide, tall)
        theirs = QRectF(self.width() - side - wide, top, wide, tall)
        middle = QRectF(yours.topRight(), theirs.bottomLeft()).adjusted(8, -title, -8, 0)
        return yours, theirs, middle

    @property
    def _unit(self) -> float:
        """How much larger than usual everything is drawn."""
        return min(1.5, max(0.55, min(self.height() / 260, self.width() / 660)))

    def _progress(self, seconds: float) -> float:
        """How far an animation that began with this phase has come."""
        return min(1.0, self.match.elapsed / seconds) if self._settings.animations else 1.0

    def _draw_floor(self, painter: QPainter) -> None:
        floor = QRectF(self.rect())
        draw_box(painter, floor, "window", 9)
        ink = self.words.ink if self.words.ink not in ("text", "muted") else "accent"
        glow = QRadialGradient(floor.center(), floor.width() * 0.42)
        glow.setColorAt(0, theme.colour(ink, 0.16))
        glow.setColorAt(1, theme.colour(ink, 0))
        painter.setBrush(glow)
        painter.drawRoundedRect(floor, 9, 9)

    def _draw_cards(self, painter: QPainter, yours: QRectF, theirs: QRectF) -> None:
        match, played = self.match, self.match.last
        if match.phase is Phase.REVEALED and played is not None:
            turn = self._progress(FLIP_SECONDS)
            won, lost = (turn == 1 and played.outcome is x for x in (Outcome.WIN, Outcome.LOSS))
            _draw_face(painter, yours, played.player, won, lost)
            with _transformed(painter, theirs, max(0.02, abs(math.cos(math.pi * turn))), 1):
                if turn < 0.5:
                    _draw_back(painter, theirs, played.seal.digest)
                else:
                    _draw_face(painter, theirs, played.computer, lost, won)
            return
        if match.phase is Phase.COUNTING and self._settings.animations:
            bounce = -abs(math.sin(math.pi * match.elapsed / BEAT_SECONDS)) * 5 * self._unit
            yours, theirs = yours.translated(0, bounce), theirs.translated(0, bounce)
        if self.showing is not None:
            _draw_place(painter, yours, ICONS[self.showing], f"{self.showing.capitalize()}?")
        else:
            _draw_place(painter, yours, "fa6s.question", "")
        if match.seal is None:
            _draw_place(painter, theirs, "fa6s.robot", "")
        elif match.phase is Phase.THINKING:
            _draw_place(painter, theirs, "fa6s.eye", "Watching")
        else:
            drop = 1 - self._progress(0.2) if match.phase is Phase.LOCKED else 0
            with _transformed(painter, theirs, 1 + 0.12 * drop, 1 + 0.12 * drop):
                _draw_back(painter, theirs, match.seal.digest)

    def _draw_middle(self, painter: QPainter, box: QRectF) -> None:
        unit, match, words = self._unit, self.match, self.words
        score = QRectF(box.left(), box.top(), box.width(), 52 * unit)
        self._draw_score(painter, score)
        detail_size = max(12, 15 * unit)
        main = QRectF(box.left(), score.bottom(), box.width(), box.height() - score.height())
        if match.phase in (Phase.THINKING, Phase.COUNTING):
            foot = QRectF(main.left(), main.bottom() - 2.6 * detail_size, main.width(), 40 * unit)
            main.setBottom(foot.top())
            self._draw_clock(painter, main)
        else:
            size = _fitting(words.headline, 36 * unit, main.width() - 20 * unit)
            top = main.center().y() - 1.4 * size
            line = QRectF(main.left(), max(main.top(), top), main.width(), 1.5 * size)
            draw_text(painter, line, words.headline, size, words.ink, bold=True)
            foot = QRectF(main.left(), line.bottom(), main.width(), 0)
        foot.setBottom(self.height())
        ink = "text" if match.phase in (Phase.REVEALED, Phase.VOID) else "muted"
        draw_text(painter, foot, words.detail, detail_size, ink, UNDER, wrap=True)

    def _draw_score(self, painter: QPainter, box: QRectF) -> None:
        unit, match = self._unit, self.match
        size, gap, half = 32 * unit, 15 * unit, box.width() / 2
        line = QRectF(box.left(), box.top(), box.width(), 38 * unit)
        for score, room, align in (
            (match.wins, line.adjusted(0, 0, -half - gap, 0), RIGHT),
            (match.losses, line.adjusted(half + gap, 0, 0, 0), LEFT),
        ):
            draw_text(painter, room, str(score), size, align=align, bold=True)
        draw_text(painter, line, "–", size * 0.8, "muted")
        if match.ties:
            under = QRectF(box.left(), line.bottom(), box.width(), 13)
            ties = f"{match.ties} {'tie' if match.ties == 1 else 'ties'}"
            draw_text(painter, under, ties, max(10, 12 * unit), "muted")

    def _draw_clock(self, painter: QPainter, box: QRectF) -> None:
        match = self.match
        side = min(box.height() - 26 * self._unit, 130 * self._unit)
        ring = QRectF(0, 0, side, side)
        ring.moveCenter(box.center())
        if match.phase is Phase.COUNTING:
            beat = match.elapsed % BEAT_SECONDS / 0.18 if self._settings.animations else 1
            size = side * (0.8 + 0.3 * max(0, 1 - beat))
            draw_text(painter, box, str(match.count), size, "accent", bold=True)
            return
        left = match.remaining / max(match.remaining + match.elapsed, 1e-3)
        for ink, share in (("line", 1), ("accent", left)):
            painter.setPen(QPen(theme.colour(ink), side * 0.07, c=Qt.PenCapStyle.RoundCap))
            painter.drawArc(ring, 90 * 16, round(360 * 16 * share))
        draw_text(painter, ring, str(max(1, math.ceil(match.remaining))), side * 0.42, bold=True)


def _draw_face(painter: QPainter, card: QRectF, move: Move, won: bool, lost: bool) -> None:
    radius, ink = card.width() * 0.1, move_ink(move)
    if won:
        for spread in (9, 6, 3):
            halo = card.adjusted(-spread, -spread, spread, spread)
            draw_box(painter, halo, theme.colour(ink, 0.09), radius + spread)
    draw_box(painter, card, "panel", radius)
    draw_box(painter, card, theme.colour(ink, 0.13), radius, ink, 3 if won else 1.5)
    _draw_emblem(painter, card, ICONS[move], ink, 0.62)
    _draw_name(painter, card, move.capitalize(), "text")
    if lost:
        draw_box(painter, card.adjusted(-1, -1, 1, 1), theme.colour("window", 0.4), radius)


def _draw_back(painter: QPainter, card: QRectF, digest: str) -> None:
    radius, inset = card.width() * 0.1, card.width() * 0.06
    shade = QLinearGradient(card.topLeft(), card.bottomRight())
    shade.setStops([(0.0, QColor(BACK[0])), (1.0, QColor(BACK[1]))])
    draw_box(painter, card.translated(0, 3), theme.colour("#000000", 0.2), radius)
    painter.setBrush(shade)
    painter.drawRoundedRect(card, radius, radius)
    frame = card.adjusted(inset, inset, -inset, -inset)
    draw_box(painter, frame, None, radius * 0.6, theme.colour(WHITE, 0.3), 1.2)
    _draw_emblem(painter, card, "fa6s.lock", WHITE, 0.36)
    _draw_name(painter, card, digest[:8], WHITE)


def _draw_place(painter: QPainter, card: QRectF, icon: str, name: str) -> None:
    """Where a card will go."""
    radius = card.width() * 0.1
    painter.setPen(QPen(theme.colour("muted", 0.55), 1.5, Qt.PenStyle.DashLine))
    painter.setBrush(theme.colour("panel", 0.6))
    painter.drawRoundedRect(card, radius, radius)
    _draw_emblem(painter, card, icon, "muted", 0.42, centred=not name)
    _draw_name(painter, card, name, "muted")


def _draw_emblem(
    painter: QPainter, card: QRectF, icon: str, ink: str, share: float, centred: bool = False
) -> None:
    side = card.width() * share
    box = QRectF(0, 0, side * 1.4, side)  # Some icons are wider than they are tall.
    box.moveCenter(card.center() - QPointF(0, 0 if centred else card.height() * 0.08))
    theme.icon(icon, ink).paint(painter, box.toRect())


def _draw_name(painter: QPainter, card: QRectF, name: str, ink: str) -> None:
    line = QRectF(card.left(), card.top() + card.height() * 0.7, card.width(), card.height() * 0.2)
    draw_text(painter, line, name, max(9, card.width() * 0.118), ink, bold=True)


def _fitting(text: str, size: float, width: float) -> float:
    """The largest size up to `size` at which bold text fits."""
    needed = QFontMetricsF(theme.font(size, bold=True)).horizontalAdvance(text)
    return size if needed <= width else math.floor(size * width / needed) - 1


@contextmanager
def _transformed(painter: QPainter, box: QRectF, across: float, down: float) -> Iterator[None]:
    """Stretch what is drawn about the middle of `box`."""
    painter.save()
    painter.translate(box.center())
    painter.scale(across, down)
    painter.translate(-box.center())
    try:
        yield
    finally:
        painter.restore()
