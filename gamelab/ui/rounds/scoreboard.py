"""The two hands, with the score above them and the chant or the verdict below."""

import math
import time

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent, QRadialGradient
from PySide6.QtWidgets import QSizePolicy, QWidget

from gamelab.rps.match.match import Match
from gamelab.rps.match.phases import Contest, Phase
from gamelab.rps.match.words import Words, describe, tally
from gamelab.rps.players.versus import Aside, Versus
from gamelab.rps.rules import Move, Outcome
from gamelab.ui import theme
from gamelab.ui.rounds.drawn_face import draw_sign
from gamelab.ui.rounds.drawn_hand import ELBOW, GOLD, MINT, STEEL, Glove, draw_hand
from gamelab.ui.rounds.paragraph import draw_paragraph
from gamelab.ui.settings import Settings
from gamelab.ui.widgets.painting import LEFT, RIGHT, draw_box, draw_text, painting

OPENING_SECONDS, SETTLING_SECONDS = 0.1, 0.45
FOLLOWING_SECONDS = 0.035
"""The drawn fists glide this far behind the camera's frames, which come unevenly."""
SWING_DEGREES = 17
UNDER = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop
HOW_TO = (
    (-4.5, "Pump", "fa6s.angles-down", Move.ROCK),
    (-1.6, "and throw", "fa6s.angles-down", Move.SCISSORS),
    (4.0, "Hold still", "fa6s.stopwatch", Move.PAPER),
)
"""The two ways to play, as pictures. Each is so many hands from the middle."""
OR = 1.35


class Scoreboard(QWidget):
    def __init__(self, match: Contest, settings: Settings) -> None:
        super().__init__()
        self.setAccessibleName("The round")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(380, 150)
        self.match = match
        self.versus: Versus | None = None
        """What the computer can add about its own match."""
        self.has_camera = False
        self._settings = settings
        self._height, self._moved = 0.0, time.monotonic()

    @property
    def words(self) -> Words:
        return describe(self.match, self.has_camera)

    @property
    def aside(self) -> Aside | None:
        return self.versus.aside if self.versus and self.match is self.versus.match else None

    @property
    def progress(self) -> str:
        """How far Catch my tell has come, while it is being played."""
        return self.versus.challenge.progress if self.versus and self.versus.challenge else ""

    @property
    def is_moving(self) -> bool:
        is_settling = self.match.phase is Phase.REVEALED and self._progress(SETTLING_SECONDS) < 1
        return is_settling or self._height != self.match.height

    @property
    def shows_how_to(self) -> bool:
        is_empty = self.match.phase is Phase.READY and not self.match.score.rounds
        return is_empty and self.has_camera

    def sizeHint(self) -> QSize:
        return QSize(600, 360)

    def refresh(self) -> None:
        words, score, (first, second) = self.words, self.match.score, self.match.names
        told = f"{words.headline} {words.detail} {first} {score.wins}, {second} {score.losses}."
        aside = f"{self.aside.title}. {self.aside.text}" if self.aside else ""
        self.setAccessibleDescription(" ".join(filter(None, (told, aside, self.progress))))
        self.update()

    def animate(self) -> None:
        now, target = time.monotonic(), self.match.height
        lag = (self._height - target) * math.exp(max(self._moved - now, -0.04) / FOLLOWING_SECONDS)
        self._height, self._moved = target + lag if abs(lag) > 0.01 else target, now
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        whole, words = QRectF(self.rect()), self.words
        unit = min(whole.height() / 340, whole.width() / 580)
        score = QRectF(0, 8 * unit, whole.width(), 72 * max(unit, 0.6))
        below = whole.adjusted(16, whole.height() - max(88 * unit, 58), -16, 0)
        middle = QRectF(score.bottomLeft(), QPointF(whole.right(), below.top()))
        with painting(self) as painter:
            _draw_floor(painter, whole, words.tone)
            if self.shows_how_to:
                _draw_how_to(painter, middle, unit)
            else:
                self._draw_hands(painter, middle)
            self._draw_score(painter, score, max(unit, 0.6))
            if aside := self.aside:
                beside = below.adjusted(below.width() * 0.39, -6 * unit, 6, -10)
                _draw_aside(painter, beside, aside, max(unit, 0.85))
                below.setRight(beside.left() - 12)
            size = _fitting(words.headline, max(20, 36 * unit), below.width())
            line = QRectF(below.left(), below.top(), below.width(), max(26, 46 * unit))
            draw_text(painter, line, words.headline, size, words.tone, bold=True)
            below.setTop(line.bottom())
            draw_text(painter, below, words.detail, max(12, 15 * unit), "text", UNDER, wrap=True)
            self._draw_time_left(painter, whole, unit)

    def _progress(self, seconds: float) -> float:
        """How far an animation that began with this phase has come."""
        return min(1.0, self.match.elapsed / seconds) if self._settings.animations else 1.0

    def _draw_hands(self, painter: QPainter, box: QRectF) -> None:
        match, size = self.match, min(box.height() / 1.85, box.width() / 6.2)
        is_shown = match.phase is Phase.REVEALED or (match.score.is_final and not match.beats)
        last = match.score.last if is_shown else None
        moves = (last.player, last.rival) if last else (Move.ROCK, Move.ROCK)
        winner = {Outcome.WIN: 0, Outcome.LOSS: 1}.get(last.outcome) if last else None
        settled = self._progress(SETTLING_SECONDS) ** 2
        for side, (glove, move) in enumerate(zip(self._gloves, moves, strict=True)):
            edge = 0 if winner is None else settled if side == winner else -settled
            painter.save()
            painter.translate(box.center() + QPointF(0, 0.16 * size))
            painter.scale(-size if side else size, size)
            painter.translate(-1.62 + 0.08 * edge + ELBOW, 0)
            painter.rotate(-SWING_DEGREES * self._height if self._settings.animations else 0)
            painter.translate(-ELBOW, 0)
            painter.scale(1 + 0.1 * edge, 1 + 0.1 * edge)
            draw_hand(painter, glove, move, self._progress(OPENING_SECONDS), arm=0.9)
            painter.restore()

    @property
    def _gloves(self) -> tuple[Glove, Glove]:
        return GOLD, STEEL if isinstance(self.match, Match) else MINT

    def _draw_score(self, painter: QPainter, box: QRectF, unit: float) -> None:
        match, half = self.match, box.width() / 2
        line = QRectF(0, box.top(), box.width(), 54 * unit)
        draw_text(painter, line, "–", 30 * unit, "muted")
        points = (str(match.score.wins), str(match.score.losses))
        digits = QFontMetricsF(theme.font(46 * unit, True)).horizontalAdvance(max(points, key=len))
        for side, (name, align) in enumerate(zip(match.names, (RIGHT, LEFT), strict=True)):
            number, label = (
                line.adjusted(half + gap, 0, -8, 0) if side else line.adjusted(8, 0, -half - gap, 0)
                for gap in (20 * unit, 40 * unit + digits)
            )
            draw_text(painter, number, points[side], 46 * unit, align=align, bold=True)
            draw_text(painter, label, name, 17 * unit, "muted", align, bold=True)
        under = QRectF(line.bottomLeft(), box.bottomRight())
        if self.progress:
            draw_text(painter, under, self.progress, max(12, 14 * unit), "accent", bold=True)
        else:
            draw_text(painter, under, tally(match.score), max(10, 12 * unit), "muted")

    def _draw_time_left(self, painter: QPainter, whole: QRectF, unit: float) -> None:
        match = self.match
        if isinstance(match, Match) and match.phase in (Phase.WATCHING, Phase.COUNTING):
            track = QRectF(whole.width() * 0.2, whole.height() - 14 * unit, whole.width() * 0.6, 0)
            track.setHeight(6 * unit)
            draw_box(painter, track, "line", 3 * unit)
            track.setWidth(track.width() * match.time_left)
            draw_box(painter, track, "accent", 3 * unit)


def _draw_floor(painter: QPainter, floor: QRectF, tone: str) -> None:
    draw_box(painter, floor, "window", 9)
    ink = "accent" if tone in ("text", "muted") else tone
    glow = QRadialGradient(floor.center(), floor.width() * 0.48)
    glow.setStops([(0.0, theme.colour(ink, 0.2)), (1.0, theme.colour(ink, 0))])
    painter.setBrush(glow)
    painter.drawRoundedRect(floor, 9, 9)


def _draw_aside(painter: QPainter, box: QRectF, aside: Aside, unit: float) -> None:
    draw_box(painter, box, "panel", 10 * unit, "accent", 1.5)
    inside = box.adjusted(8 * unit, 5 * unit, -8 * unit, -4 * unit)
    face = QRectF(inside.topLeft(), QPointF(inside.left() + inside.height(), inside.bottom()))
    draw_sign(painter, face.adjusted(2, 2, -2, -2), aside.read.sign, aside.read.is_high)
    inside.setLeft(face.right() + 8 * unit)
    title = QRectF(inside.left(), inside.top(), inside.width(), 19 * unit)
    draw_text(painter, title, aside.title, 15 * unit, "accent", LEFT, bold=True)
    inside.setTop(title.bottom())
    draw_paragraph(painter, inside, aside.text, 13 * unit)


def _draw_how_to(painter: QPainter, box: QRectF, unit: float) -> None:
    size = min(box.height() / 3.3, box.width() / 12.5)
    between = QRectF(box.center().x() + (OR - 0.5) * size, box.top(), size, box.height())
    draw_text(painter, between, "or", max(11, 15 * unit), "muted")
    for across, word, icon, move in HOW_TO:
        centre = box.center() + QPointF(across * size, 0.05 * size)
        arrow = QRectF(centre.x() - size, centre.y() - 1.7 * size, 2 * size, 0.6 * size)
        theme.icon(icon, "accent").paint(painter, arrow.toRect())
        painter.save()
        painter.translate(centre)
        painter.scale(size, size)
        draw_hand(painter, GOLD, move, arm=0.5)
        painter.restore()
        caption = QRectF(centre.x() - 1.6 * size, centre.y() + 0.7 * size, 3.2 * size, 0.6 * size)
        draw_text(painter, caption, word, max(11, 15 * unit), "muted", bold=True)


def _fitting(text: str, size: float, width: float) -> float:
    """The largest size up to `size` at which bold text fits."""
    needed = QFontMetricsF(theme.font(size, bold=True)).horizontalAdvance(text)
    return size if needed <= width else math.floor(size * width / needed) - 1
