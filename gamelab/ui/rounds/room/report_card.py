"""The report at the end of a match, which can be saved as a picture."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from gamelab import paths
from gamelab.rps.players.report import Report
from gamelab.ui import theme
from gamelab.ui.rounds.paragraph import draw_paragraph
from gamelab.ui.rounds.room.card import HEIGHT, WIDTH, Card, Poster
from gamelab.ui.rounds.strip import draw_round
from gamelab.ui.widgets.painting import CENTRE, LEFT, RIGHT, draw_box, draw_text

MOST_ROUNDS = 12


class ReportCard(Card):
    def __init__(self, stage: QWidget, *buttons: QWidget) -> None:
        self.poster = Poster()
        super().__init__(stage, "Match report", self.poster, *buttons)
        self.report: Report | None = None

    def show_report(self, report: Report) -> None:
        self.report = report
        score = f"{report.headline}, {max(report.points)} to {min(report.points)}."
        spoken = " ".join([score, report.standing, report.tells, report.habit, report.advice])
        self.poster.show_drawing(partial(_draw, report), spoken)
        self.open()

    def save(self, path: Path) -> None:
        encoded = QBuffer()
        self.poster.picture().save(encoded, "PNG")  # type: ignore[call-overload]
        paths.check_output(path)
        with paths.atomic_write(path) as file:
            file.write(encoded.data().data())


def _draw(report: Report, painter: QPainter) -> None:
    top = 0 if report.advice else 40
    draw_paragraph(painter, QRectF(0, top, WIDTH, 32), report.headline, 22, "accent", CENTRE, True)
    _draw_score(painter, QRectF(0, top + 30, WIDTH, 58), report)
    draw_text(painter, QRectF(0, top + 86, WIDTH, 18), report.tally, 12, "muted")
    if report.advice:
        _draw_finding(painter, 112, "fa6s.eye", "Your tells", report.tells)
        _draw_finding(painter, 184, "fa6s.repeat", "Your clearest habit", report.habit)
        _draw_finding(painter, 256, "fa6s.lightbulb", "Next time", report.advice)
    else:
        rounds = report.rounds[-MOST_ROUNDS:]
        for place, played in enumerate(rounds):
            cell = QRectF(WIDTH / 2 + 52 * (place - len(rounds) / 2) + 2, 172, 48, 84)
            draw_box(painter, cell, "window")
            draw_round(painter, cell, played)
    foot = QRectF(0, HEIGHT - 32 - 1.2 * top, WIDTH, 32)
    draw_paragraph(painter, foot, report.standing, 15, "warning", CENTRE, True)


def _draw_score(painter: QPainter, line: QRectF, report: Report) -> None:
    middle, digits = line.center().x(), 32 * len(str(max(report.points)))
    draw_text(painter, line, "–", 30, "muted")
    for side, align in enumerate((RIGHT, LEFT)):
        number, name = (
            line.adjusted(middle + gap, 0, 0, 0) if side else line.adjusted(0, 0, -middle - gap, 0)
            for gap in (20, 38 + digits)
        )
        draw_text(painter, number, str(report.points[side]), 46, align=align, bold=True)
        draw_text(painter, name, report.names[side], 19, "muted", align, bold=True)


def _draw_finding(painter: QPainter, top: float, icon: str, title: str, text: str) -> None:
    draw_box(painter, QRectF(0, top, WIDTH, 66), "window", 10)
    painter.drawPixmap(16, int(top) + 19, 28, 28, theme.icon(icon, "accent").pixmap(112, 112))
    draw_text(painter, QRectF(60, top + 5, WIDTH - 72, 18), title, 12, "muted", LEFT, bold=True)
    draw_paragraph(painter, QRectF(60, top + 22, WIDTH - 72, 40), text, 15)
