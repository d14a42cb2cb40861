"""A seat's range: paint it, see how each hand in it fares, and narrow it by what it has hit."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QGridLayout, QMenu, QSlider, QWidget

from gamelab.holdem.engine.progress import Update
from gamelab.holdem.hits.filters import passing
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranges.built_in import BUILT_IN, FOLDER
from gamelab.holdem.ranges.combos import Range
from gamelab.holdem.ranges.format import write_range
from gamelab.holdem.spot import Spot
from gamelab.ui.holdem.calculator import SEED, Calculator, seat_colour
from gamelab.ui.holdem.menus import add_named, attach_menu
from gamelab.ui.holdem.pages.hits import Hits
from gamelab.ui.holdem.pages.page import Page, Study
from gamelab.ui.holdem.pages.range_grid import RangeGrid, Shown, SuitRow
from gamelab.ui.holdem.saved import add_saving
from gamelab.ui.holdem.seats import SeatPicker
from gamelab.ui.widgets.controls import Button, Label, Segmented, set_tip
from gamelab.ui.widgets.layout import STRETCH, column, row


class RangePage(Page):
    def __init__(self, calculator: Calculator) -> None:
        super().__init__(calculator)
        self.grid, self.suits = RangeGrid(least=(30, 15)), SuitRow()
        self.hits = Hits(calculator, self.grid)
        self.named = attach_menu(Button("Ranges", "fa6s.list"), self._list_ranges)
        self.view = Segmented({"paint": "Paint", "equity": "Equity", "hits": "Hits"})
        self.view.chosen.connect(self.follow)
        calculator.edited.connect(self._follow_hits)
        self.count = Label(kind="muted")
        self.count.setMinimumWidth(1)
        self.top = _slider("Top percent of hands", 0, 0)
        self.brush = _slider("Weight to paint with", 1, 100)
        self.study = Study[Update](self)
        self.whose = SeatPicker(calculator, calculator.select)
        self._hand = Label(kind="heading")
        self._top_figure, self._brush_figure = Label(), Label()
        self._paint = 1.0

        for cells, combos_in in (
            (self.grid, _combos_of),
            (self.suits, self._suit),
        ):
            cells.pressed.connect(lambda cell, find=combos_in: self._start_stroke(find(cell)))
            cells.dragged.connect(lambda cell, find=combos_in: self._stroke(find(cell)))
            cells.released.connect(calculator.editor.end_gesture)
        self.grid.pointed.connect(self.follow)
        set_tip(self._hand, "Right-click a hand to see its suits without painting it")
        self.top.valueChanged.connect(self._take_top)
        self.top.sliderReleased.connect(calculator.editor.end_gesture)
        self.brush.valueChanged.connect(self.follow)

        controls = QGridLayout()
        controls.setVerticalSpacing(3)
        controls.setColumnMinimumWidth(2, 42)
        controls.addWidget(self._hand, 0, 0)
        controls.addWidget(self.suits, 0, 1, 1, 2)
        for line, widgets in enumerate(
            (
                (Label("Top"), self.top, self._top_figure),
                (Label("Weight"), self.brush, self._brush_figure),
            ),
            1,
        ):
            for place, widget in enumerate(widgets):
                controls.addWidget(widget, line, place)
        header = row(self.whose, STRETCH, self.named, self.view)
        self._tools = QWidget()
        self._tools.setLayout(column(self.count, controls, gap=6))
        self.content.setLayout(column(header, (self.grid, 1), self._tools, self.hits, gap=6))

    def refresh(self) -> None:
        calculator, seat = self.calculator, self.calculator.editor.seat
        self.whose.show_seat(seat, "range")
        shows_hits = self.view.value == "hits" and calculator.range_of(seat) is not None
        self.grid.marks_current = not shows_hits
        self._tools.setVisible(not shows_hits)
        self.hits.setVisible(shows_hits)
        if shows_hits:
            self.left.emit()
            self.hits.refresh()
            return
        weights, hands = self._weights(), None
        player = calculator.player(seat)
        if (
            self.view.value == "equity"
            and calculator.holdem_spot
            and player is not None
            and not calculator.problem
        ):
            work = partial(_hand_by_hand, calculator.holdem_spot, player)
            hands = (update := self.study.ask((calculator.spot, player), work)) and update.hands
        else:
            self.left.emit()
        others = (card for card, place in calculator.editor.owners().items() if place != seat)
        live = combos.free_of(others).astype(float)
        shown = Shown(weights, live, seat_colour(seat), calculator.lab.settings.four_colours, hands)
        if (filters := calculator.scenario.seats[seat].filters) and (weights > 0).sum() > 1:
            board = (calculator.editor.cards_at("board") or ())[:5]
            shown = shown._replace(left=weights * passing(filters, board))
        self.grid.show_range(shown)
        self.suits.show_hand(self.grid.current, shown)
        self._hand.setText(combos.cell_name(self.grid.current))
        self.count.setText(self._counted(shown))

        share = 100 * weights.sum() / combos.COUNT
        self._top_figure.setText(f"{share:.0f}%")
        self._brush_figure.setText(f"{self.brush.value()}%")
        if calculator.scenario.text(seat) != f"{self.top.value()}%":
            with QSignalBlocker(self.top):
                self.top.setValue(round(share))

    def _follow_hits(self) -> None:
        """A click must never meet the rows of an old table, so they do not wait for an answer."""
        if self.view.value == "hits":
            self.follow()

    def _weights(self) -> Range:
        """What is painted. A seat left blank has any hand, but starts from an empty grid."""
        seat = self.calculator.editor.seat
        weights = (
            self.calculator.range_of(seat) if self.calculator.scenario.text(seat).strip() else None
        )
        return np.zeros(combos.COUNT) if weights is None else weights.copy()

    def _counted(self, shown: Shown) -> str:
        if shown.hands:
            exact = not shown.hands.squared_weight.any()
            how = "exact" if exact else "sampled (point at one for its ±)"
            return f"Each hand’s equity in per cent, {how}."
        if not shown.weights.any():
            unread = self.calculator.range_of(self.calculator.editor.seat) is None
            state = "The text cannot be read" if unread else "Any hand"
            return f"{state}. Drag over the grid to paint."
        whole, live = round(shown.weights.sum(), 2), round((shown.weights * shown.live).sum(), 2)
        words = (
            f"{whole:,g} {'combo' if whole == 1 else 'combos'}, {whole / combos.COUNT:.1%} of hands"
        )
        if shown.left is not None:
            return (
                f"{words}; {round((shown.left * shown.live).sum(), 2):,g} after blockers and hits"
            )
        return words if live == whole else f"{words}; {live:,g} after blockers"

    def _suit(self, cell: int) -> list[int]:
        return self.suits.combos[cell : cell + 1]

    def _start_stroke(self, held: list[int]) -> None:
        """A stroke that starts on what it would paint erases instead."""
        brush = self.brush.value() / 100
        self._paint = 0.0 if (self._weights().take(held) == brush).all() else brush
        self._stroke(held)

    def _stroke(self, held: list[int]) -> None:
        if self.view.value == "paint" and held:
            weights = self._weights()
            weights.put(held, self._paint)
            self._write(write_range(weights), "stroke")

    def _take_top(self, percent: int) -> None:
        self._write(f"{percent}%" if percent else "", "slider")

    def _write(self, text: str, gesture: str | None = None) -> None:
        with self.calculator.editing() as editor:
            editor.write(editor.seat, text, gesture)

    def _list_ranges(self, menu: QMenu) -> None:
        calculator = self.calculator
        use = partial(calculator.open_saved, "range")
        add_saving(menu, self, calculator, "range")
        menu.addAction("Any hand", partial(self._write, ""))
        if position := calculator.scenario.seats[calculator.editor.seat].position:
            for name in BUILT_IN:
                if name.startswith(position + FOLDER):
                    menu.addAction(name, partial(use, name))
        add_named(menu.addMenu("By position"), [name for name in BUILT_IN if FOLDER in name], use)
        add_named(menu.addMenu("By kind"), [name for name in BUILT_IN if FOLDER not in name], use)
        menu.addSeparator()
        add_named(menu, calculator.library.names("range"), use)


def _combos_of(cell: int) -> list[int]:
    return list(combos.CELL_COMBOS[cell])


def _slider(name: str, least: int, value: int) -> QSlider:
    slider = QSlider(Qt.Orientation.Horizontal)
    slider.setRange(least, 100)
    slider.setValue(value)
    slider.setPageStep(5)
    slider.setAccessibleName(name)
    set_tip(slider, name)
    return slider


def _hand_by_hand(spot: Spot, player: int) -> Iterator[Update]:
    from gamelab.holdem.engine.equity import Options, stream

    return stream(spot, Options(seed=SEED, focus=player, preview=True, spare_cores=1))
