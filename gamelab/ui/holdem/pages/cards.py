"""What the cards do to a hand: outs, equity by next card, and equity street by street."""

from collections.abc import Collection, Iterator
from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter

from gamelab.holdem import report
from gamelab.holdem.omaha_spot import AnySpot
from gamelab.holdem.results import Odds, Result
from gamelab.holdem.scenario import Scenario
from gamelab.holdem.spot import STREETS
from gamelab.holdem.study.outs import Outs, outs
from gamelab.ui import theme
from gamelab.ui.holdem.calculator import Calculator, seat_colour
from gamelab.ui.holdem.deck import card_in, card_words, draw_card_name
from gamelab.ui.holdem.pages.page import Page, Study
from gamelab.ui.holdem.seats import SeatPicker
from gamelab.ui.widgets.bars import Bar, Bars
from gamelab.ui.widgets.cells import Cells, heat
from gamelab.ui.widgets.controls import Label
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.painting import draw_box, draw_text
from gamelab.work import in_one_step


class CardsPage(Page):
    def __init__(self, calculator: Calculator) -> None:
        super().__init__(calculator)
        self.whose = SeatPicker(calculator, calculator.advise)
        self.outs = Label(kind="title", wrap=True)
        self.detail = Label(kind="muted", wrap=True)
        self.map = CardMap()
        self.map.pressed.connect(self._deal)
        self.streets = Bars("Equity street by street", line_height=28)
        self._map_title, self._key = (
            Label("Equity after each card, in per cent", "heading"),
            Label(kind="small", wrap=True),
        )
        self._outs = Study[Outs](self)
        self._next_cards = Study[dict[int, Result]](self)
        self._earlier = Study[dict[str, Odds]](self)
        self.content.setLayout(
            column(row(self.whose, STRETCH), self.outs, self.detail, 2, self._map_title, self.map,
                   self._key, 2,
                   Label("Street by street", "heading"), self.streets, STRETCH)
        )  # fmt: skip

    def missing(self) -> str:
        if self.calculator.spot and len(self.calculator.spot.board) < 3:
            return "Add a flop to see the outs, and what each next card would do."
        return self.no_player()

    def refresh(self) -> None:
        calculator, spot, seat = (
            self.calculator,
            self.calculator.spot,
            self.calculator.editor.advised,
        )
        player = calculator.player(seat)
        assert spot is not None
        assert player is not None
        after = self._next_cards.ask(spot, partial(_next_cards, spot)) or {}
        earlier = (
            self._earlier.ask((spot, seat), partial(_earlier_streets, calculator.scenario, seat))
            or {}
        )

        by_card = {card: result.players[player] for card, result in after.items()}
        found = self._count_outs(spot, player, by_card)
        self._show_outs(spot, player, found)
        waiting = () if self._next_cards.is_done else spot.deck
        self.map.show_odds(by_card, waiting, calculator.odds(seat), found)
        self.whose.show_seat(seat, "next card")
        error = max((odds.std_error for odds in by_card.values()), default=0)
        framed = " Counted cards are framed." if found and found.cards else ""
        self._key.setText(
            f"{f'Sampled, {report.margin(error)} at most' if error else 'Exact'}. Green is better "
            f"than now, red is worse.{framed} Click a card to deal it."
        )
        for widget in (self._map_title, self.map, self._key):
            widget.setVisible(spot.to_come > 0)

        by_street = dict(earlier)
        if now := calculator.odds(seat):
            by_street[STREETS[len(spot.board)]] = now
        self.streets.show_bars(
            [
                _bar(street, by_street.get(street), seat, size == len(spot.board))
                for size, street in STREETS.items()
                if size <= len(spot.board)
            ]
        )

    def _count_outs(self, spot: AnySpot, player: int, after: dict[int, Odds]) -> Outs | None:
        """Count the outs, but only once the equities that decide what helps are final."""
        now = self.calculator.update
        if now is None or now.done < 1 or not self._next_cards.is_done:
            return None
        count = partial(outs, spot, player, now.result.players[player], after)
        return self._outs.ask((spot, player), partial(in_one_step, count))

    def _show_outs(self, spot: AnySpot, player: int, found: Outs | None) -> None:
        if not spot.to_come:
            title, detail = "The river is out", "No card is still to come."
        elif player not in spot.hands:
            title, detail = "A range has no outs", "Give this seat all its cards to count them."
        elif found is None:
            title, detail = "Counting outs…", " "
        else:
            title, detail = found.title, found.detail(spot)
        self.outs.setText(title)
        self.detail.setText(detail)

    def _deal(self, cell: int) -> None:
        if card_in(cell) in self.map.odds:
            with self.calculator.editing() as editor:
                editor.point_at("board")
                editor.pick(card_in(cell))


class CardMap(Cells):
    def __init__(self) -> None:
        super().__init__("Equity by next card", 4, 13, gap=3)
        self.show_odds({}, (), None, None)

    def sizeHint(self) -> QSize:
        return QSize(13 * 36, 4 * 52)

    def minimumSizeHint(self) -> QSize:
        return QSize(13 * 32, 4 * 38)

    def show_odds(
        self, odds: dict[int, Odds], waiting: Collection[int], now: Odds | None, found: Outs | None
    ) -> None:
        """The cards that are `waiting` can come, whether or not their odds are known yet."""
        self.odds, self._waiting, self._outs = odds, waiting, found
        self._now = now.equity if now else 0.5
        self._spread = max((abs(each.equity - self._now) for each in odds.values()), default=1)
        self.update()

    def draw_cell(self, painter: QPainter, cell: int, box: QRectF) -> None:
        card = card_in(cell)
        name = box.adjusted(0, 3, 0, -box.height() / 2)
        if (odds := self.odds.get(card)) is None and card in self._waiting:
            draw_box(painter, box, "raised", 4)
            draw_card_name(painter, name, card, 11, theme.colour("text", 0.85))
            draw_text(painter, box.adjusted(0, box.height() / 2, 0, -3), "…", 12, "muted")
            return
        if odds is None:
            draw_box(painter, box, "window", 4)
            draw_card_name(painter, name, card, 11, theme.colour("muted", 0.4))
            return
        framed = self._outs is not None and card in self._outs.cards
        draw_box(painter, box, "raised", 4)
        draw_box(
            painter,
            box,
            heat(odds.equity, self._now, self._spread),
            4,
            "text" if framed else None,
            1.5,
        )
        draw_card_name(painter, name, card, 11, theme.colour("text", 0.85))
        figure = report.percent(odds.equity, odds.std_error, 0).removesuffix("%")
        draw_text(painter, box.adjusted(-2, box.height() / 2, 2, -3), figure, 12, bold=True)

    def describe(self, cell: int) -> str:
        if (odds := self.odds.get(card_in(cell))) is None:
            is_coming = card_in(cell) in self._waiting
            return f"{card_words(card_in(cell))}: not worked out yet" if is_coming else ""
        return f"{card_words(card_in(cell))}: {report.equity(odds)}"


def _bar(street: str, odds: Odds | None, seat: int, is_now: bool) -> Bar:
    if odds is None:
        return Bar(street, 0, "…")
    return Bar(street, odds.equity, report.equity(odds), seat_colour(seat), is_now)


def _next_cards(spot: AnySpot) -> Iterator[dict[int, Result]]:
    from gamelab.holdem.study.streets import next_cards

    return next_cards(spot)


def _earlier_streets(scenario: Scenario, seat: int) -> Iterator[dict[str, Odds]]:
    from gamelab.holdem.study.streets import earlier_streets

    return earlier_streets(scenario, seat)
