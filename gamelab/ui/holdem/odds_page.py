"""The main answer: equity, win, tie and lose, the hand ranks, and a sample settling."""

import math
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from gamelab.holdem import report
from gamelab.holdem.classes import Category
from gamelab.holdem.progress import Update
from gamelab.holdem.results import Odds
from gamelab.stats import Z95
from gamelab.ui import theme
from gamelab.ui.holdem.desk import Desk, seat_colour, seat_name, seats_own
from gamelab.ui.holdem.page import Page
from gamelab.ui.widgets.controls import Label, Segmented, set_tip
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.painting import CENTRE, LEFT, RIGHT, draw_box, draw_text, painting
from gamelab.ui.widgets.plot import Curve, Plot

_TICKS = list(
    enumerate(("1,000", "10,000", "100,000", "1 million", "10 million", "100 million"), 3)
)


class Column(NamedTuple):
    title: str
    seat: int
    odds: Odds


class OddsPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.headline = Headline(desk)
        self.chances = Chances()
        self.reading = Segmented({"exactly": "Exactly", "at_least": "At least"})
        set_tip(self.reading, "The chance of ending with just that rank, or with that or better")
        self.reading.set_value(desk.lab.settings.get("holdem.ranks", "exactly"))
        self.reading.chosen.connect(self._choose_reading)
        self.method = Segmented({"auto": "Auto", "exact": "Exact", "sample": "Sample"})
        set_tip(self.method, "Auto counts every deal when that is quick, and else samples")
        self.method.chosen.connect(desk.set_method)
        self.status = Label(kind="small", wrap=True)
        self._progress = QProgressBar()
        self._progress.setAccessibleName("Progress")
        policy = self._progress.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._progress.setSizePolicy(policy)
        self.plot = Plot(
            "Equity as the sample grows",
            "Every deal is counted, so there is no error.\nChoose Sample to watch an estimate settle.",
        )
        self.plot.axes.getAxis("bottom").setTicks([_TICKS])
        self.content.setLayout(
            column(
                self.headline,
                row(Label("Hand by the river", "heading"), STRETCH, self.reading),
                (self.chances, 5),
                row((self.status, 1), self.method),
                self._progress,
                (self.plot, 2),
                gap=5,
            )
        )

    def missing(self) -> str:
        if self.desk.is_blank:
            return (
                "Click two cards in the deck to see your odds.\n\n"
                "Then add the flop, more players, or what you think they hold. "
                "Every change is answered at once."
            )
        if self.desk.compiling:
            return "Your odds will be here in a few seconds."
        # With a spot, the problem may be the chosen method, and the way out of that is here.
        return "" if self.desk.spot and self.desk.method == "exact" else self.no_player()

    def refresh(self) -> None:
        desk, update = self.desk, self.desk.update
        self.headline.refresh()
        self._progress.setVisible(update is not None and update.done < 1)
        if update is None:
            if desk.problem:
                self.status.clear()
                self.chances.show_columns([], None, False)
            return  # Otherwise the answer is moments away, and blanking it would flicker.
        self.chances.show_columns(self._columns(update), update, self.reading.value == "at_least")
        self._progress.setValue(round(100 * update.done))
        self.status.setText(report.method(update.result))
        self.plot.show_curves(self._settling() if update.result.method != "exact" else [])

    def _columns(self, update: Update) -> list[Column]:
        """Opponents with any hand all fare alike, so one column speaks for them."""
        spot = self.desk.spot
        assert spot is not None
        alike = [player for player in spot.blind if spot.seats[player] > 0]
        shown = [player for player in range(len(spot.seats)) if player not in alike[1:]]
        together = "Each opponent" if len(shown) == 2 else "Others"
        return [
            Column(
                together if alike[1:] and player in alike else seat_name(spot.seats[player]),
                spot.seats[player],
                update.result.players[player],
            )
            for player in shown
        ]

    def _settling(self) -> list[Curve]:
        """The studied seat's equity and its 95% interval, by the number of deals."""
        seat = self.desk.editor.seat
        if (player := self.desk.player(seat)) is None:
            return []
        results = [update.result for update in self.desk.updates]
        odds = [result.players[player] for result in results]
        low, equity, high = (
            [100 * (each.equity + side * Z95 * each.std_error) for each in odds]
            for side in (-1, 0, 1)
        )
        deals = [math.log10(result.trials) for result in results]
        return [Curve(deals, equity, series=seat, band=(low, high))]

    def _choose_reading(self, reading: str) -> None:
        self.desk.lab.settings.set("holdem.ranks", reading)
        self.refresh()


class Headline(QWidget):
    """The studied seat's equity in large figures, over a bar of win, tie and lose."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.setAccessibleName("Equity")
        self.setFixedHeight(98)
        set_tip(self, "Equity is the share of the pot that a hand wins on average")

    def refresh(self) -> None:
        if odds := self._desk.odds(self._desk.editor.seat):
            self.setAccessibleDescription(report.equity(odds))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        desk, seat, width = self._desk, self._desk.editor.seat, self.width()
        odds, made = desk.odds(seat), desk.made(seat)
        with painting(self) as painter:
            draw_text(
                painter, QRectF(0, 0, 200, 16), f"{seats_own(seat)} equity", 12, "muted", LEFT
            )
            if made:
                words = QRectF(230, 0, width - 230, 58)
                draw_text(painter, words, made.words, 13, align=RIGHT, bold=True, wrap=True)
            if odds is None or desk.update is None:
                return
            figure = report.percent(odds.equity, odds.std_error)
            draw_text(painter, QRectF(0, 16, 230, 42), figure, 38, align=LEFT, bold=True)
            after = painter.fontMetrics().horizontalAdvance(figure) + 8
            margin = report.margin(odds.std_error)
            draw_text(painter, QRectF(after, 36, 70, 18), margin, 13, "muted", LEFT)
            self._draw_outcomes(painter, odds, desk.update)

    def _draw_outcomes(self, painter: QPainter, odds: Odds, update: Update) -> None:
        left, room = 0.0, self.width() - 4
        for word, chance, ink, side in (
            ("Win", odds.win, "good", LEFT),
            ("Tie", odds.tie, "warning", CENTRE),
            ("Lose", odds.lose, "bad", RIGHT),
        ):
            if chance:
                draw_box(painter, QRectF(left, 64, max(2, room * chance), 10), ink, 3)
                left += room * chance + 2
            words = f"{word} {report.marked(chance, update)}"
            draw_text(painter, QRectF(0, 78, self.width(), 18), words, 12, ink, side, bold=True)


class Chances(QWidget):
    """A column for each player: the nine hand ranks, then how the pot goes."""

    def __init__(self) -> None:
        super().__init__()
        self.columns: list[Column] = []
        self.rows: list[tuple[str, list[tuple[float, str]]]] = []
        self.setAccessibleName("Chances for each player")

    def minimumSizeHint(self) -> QSize:
        return QSize(400, 14 * 15)

    def show_columns(self, columns: list[Column], update: Update | None, at_least: bool) -> None:
        self.columns, self.rows = columns, []
        if update is not None:
            most = 2 if len(columns) <= 6 else 1
            ranks = [report.rank_chances(each.odds, at_least) for each in columns]
            lines = {rank.words: [own[rank] for own in ranks] for rank in reversed(Category)}
            for word in ("Win", "Tie", "Lose"):
                lines[word] = [getattr(each.odds, word.lower()) for each in columns]
            self.rows = [
                (title, [(chance, report.chance(chance, update, most)) for chance in chances])
                for title, chances in lines.items()
            ]
        spoken = (f"{title}: {', '.join(text for _, text in line)}" for title, line in self.rows)
        self.setAccessibleDescription("; ".join(spoken))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.rows:
            return
        crowded = len(self.columns) > 6
        size, titles = (9, 78) if crowded else (12, 110)
        width, height = (self.width() - titles) / len(self.columns), (self.height() - 6) / 13
        with painting(self) as painter:
            for number, each in enumerate(self.columns):
                box = QRectF(titles + number * width, 0, width - 4, height)
                title = each.title.removeprefix("Seat ") if crowded else each.title
                draw_text(painter, box, title, size, seat_colour(each.seat), RIGHT, bold=True)
            for line, (title, cells) in enumerate(self.rows, 1):
                top = line * height + (6 if line > len(Category) else 0)
                draw_text(
                    painter, QRectF(0, top, titles, height), title, size + crowded, align=LEFT
                )
                for number, (chance, text) in enumerate(cells):
                    box = QRectF(titles + number * width, top, width, height).adjusted(2, 1, 0, -1)
                    draw_box(painter, box, theme.colour("raised", 0.5), 3)
                    filled = QRectF(box.left(), box.top(), box.width() * chance, box.height())
                    draw_box(
                        painter,
                        filled,
                        theme.colour(seat_colour(self.columns[number].seat), 0.45),
                        3,
                    )
                    ink = "text" if chance else "muted"
                    draw_text(
                        painter,
                        box.adjusted(-6, 0, -2 if crowded else -4, 0),
                        text,
                        size,
                        ink,
                        RIGHT,
                    )
