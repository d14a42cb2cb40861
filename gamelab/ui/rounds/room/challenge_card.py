"""Catch my tell: how to play it, and then what the computer made of the signal."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from gamelab.rps.players.challenge import TO_GUESS, Challenge
from gamelab.rps.players.giveaways.tells import Tell
from gamelab.ui import theme
from gamelab.ui.rounds.drawn_face import draw_sign
from gamelab.ui.rounds.drawn_hand import GOLD, draw_hand
from gamelab.ui.rounds.paragraph import draw_paragraph
from gamelab.ui.rounds.room.card import WIDTH, Card, Poster
from gamelab.ui.widgets.painting import CENTRE, draw_box, draw_text

SIGNALS = {
    "smile": "A smile",
    "brow": "Raised brows",
    "mouth": "An open mouth",
    "eyes": "Shut eyes",
}
RULES = (
    "Choose a secret signal, and one move. Hold the signal for a second before you start that "
    f"throw, and keep a straight face before the others. Mix your moves. After {TO_GUESS} rounds "
    "it names both."
)
NOTHING = "Your face looked the same before every move, or you threw only one. Signal, and play on."


class ChallengeCard(Card):
    def __init__(self, stage: QWidget, *buttons: QWidget) -> None:
        self.poster = Poster()
        super().__init__(stage, "Catch my tell", self.poster, *buttons)

    def show_rules(self, why_not: str) -> None:
        self.poster.show_drawing(partial(_draw_rules, why_not), f"{RULES} {why_not}".strip())

    def show_guess(self, challenge: Challenge) -> None:
        guess, certainty, showing = challenge.guess, challenge.certainty, challenge.showing
        if guess is None:
            self.poster.show_drawing(_draw_nothing, NOTHING)
        else:
            spoken = f"{certainty}. {guess.giveaway.text} {showing}"
            self.poster.show_drawing(partial(_draw_guess, guess, certainty, showing), spoken)


def _draw_rules(why_not: str, painter: QPainter) -> None:
    draw_text(painter, QRectF(0, 4, WIDTH, 46), "Catch my tell", 34, bold=True)
    step = WIDTH / len(SIGNALS)
    for place, (sign, name) in enumerate(SIGNALS.items()):
        draw_sign(painter, QRectF(place * step, 68, step, 104), sign, sign != "mouth")
        draw_text(painter, QRectF(place * step, 176, step, 22), name, 14, "muted", bold=True)
    draw_paragraph(painter, QRectF(20, 212, WIDTH - 40, 84), RULES, 17, align=CENTRE)
    foot = why_not or "It takes about a minute, and nothing of it is kept."
    ink = "warning" if why_not else "muted"
    draw_paragraph(painter, QRectF(20, 304, WIDTH - 40, 48), foot, 15, ink, CENTRE, bool(why_not))


def _draw_nothing(painter: QPainter) -> None:
    draw_sign(painter, QRectF(0, 30, WIDTH, 140), None)
    draw_text(painter, QRectF(0, 190, WIDTH, 46), "It has no guess", 30, bold=True)
    draw_paragraph(painter, QRectF(40, 244, WIDTH - 80, 60), NOTHING, 17, align=CENTRE)


def _draw_guess(guess: Tell, certainty: str, showing: str, painter: QPainter) -> None:
    found = guess.giveaway
    ink, badge = "good" if found.is_proved else "warning", QRectF(WIDTH / 2 - 120, 4, 240, 30)
    draw_box(painter, badge, theme.colour(ink, 0.15), 15, ink, 1.5)
    label = certainty if found.is_proved else f"{certainty}, not yet proved"
    draw_text(painter, badge, label, 15, ink, bold=True)
    draw_sign(painter, QRectF(130, 52, 144, 144), guess.split.sign, guess.is_high)
    painter.drawPixmap(300, 104, 40, 40, theme.icon("fa6s.arrow-right", "muted").pixmap(160, 160))
    painter.save()
    painter.translate(450, 128)
    painter.scale(68, 68)
    draw_hand(painter, GOLD, guess.move, arm=0.4)
    painter.restore()
    draw_paragraph(painter, QRectF(0, 208, WIDTH, 46), found.title, 30, align=CENTRE, bold=True)
    draw_paragraph(painter, QRectF(30, 258, WIDTH - 60, 48), found.detail, 16, align=CENTRE)
    draw_paragraph(painter, QRectF(0, 318, WIDTH, 30), showing, 16, "accent", CENTRE, True)
