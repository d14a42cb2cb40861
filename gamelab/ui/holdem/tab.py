"""Hold'em odds: a table and a deck on the left, and pages to study the hand on the right."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QStackedWidget

from gamelab import cards
from gamelab.ui import theme
from gamelab.ui.holdem.calculator import Calculator
from gamelab.ui.holdem.entry import Entry
from gamelab.ui.holdem.field import Field
from gamelab.ui.holdem.pages.cards import CardsPage
from gamelab.ui.holdem.pages.hits import HitsPage
from gamelab.ui.holdem.pages.odds import OddsPage
from gamelab.ui.holdem.pages.page import Page
from gamelab.ui.holdem.pages.pot import PotPage
from gamelab.ui.holdem.pages.range import RangePage
from gamelab.ui.holdem.table.view import TableView
from gamelab.ui.holdem.toolbar import Toolbar
from gamelab.ui.lab import Lab
from gamelab.ui.tab import Tab
from gamelab.ui.widgets.controls import Segmented
from gamelab.ui.widgets.layout import column, row
from gamelab.ui.widgets.panels import Panel

PAGES: dict[str, tuple[str, type[Page]]] = {
    "odds": ("Odds", OddsPage),
    "range": ("Range", RangePage),
    "cards": ("Next card", CardsPage),
    "hits": ("Hits", HitsPage),
    "pot": ("Pot odds", PotPage),
}
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}


class HoldemTab(Tab):
    HELP = """
In Texas Hold'em each player holds two cards, and five more are dealt face up for all to share:
the **flop** (three), the **turn** and the **river**. The best five of your seven cards win. From
weakest to strongest: high card, pair, two pair, three of a kind, straight, flush, full house, four
of a kind, straight flush.

**Click two cards** to see your odds. More clicks fill the slot with the plus; click a seat, the
board or *Dead* to move it. A grey card is in use: click it to take it back. Gold frames mark the
best five.

**Equity** is the share of the pot that a hand wins on average, ties included. A figure is *exact*
when every deal was counted. Otherwise it is sampled, and the truth is within its ± two times in
three, and within twice that 19 times in 20.

*Next card* shows your **outs**, the cards that help you. *Hits* shows what a range has made of the
board, and *Pot odds* whether a call pays. Each page is about the seat that you clicked last.

A **range** is all the hands that a player might hold. Click a seat, then paint one on the *Range*
page, or type or paste it:

- `AKs` suited, `AKo` offsuit, `AK` both, `AsKs` just spades
- `77+`, `ATs+`, `99-22`, `T9s-65s` runs of hands
- `15%` the best hands; `QQ:0.5` half the time
- `Ah??` one card known; nothing at all, any hand
"""

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.calculator = Calculator(lab)
        self.toolbar = Toolbar(self.calculator)
        self.table = TableView(self.calculator)
        self.entry = Entry(self.calculator)
        self.pages: dict[str, Page] = {}
        self.chooser = Segmented({name: title for name, (title, _) in PAGES.items()})
        self._stack = QStackedWidget()
        study = Panel("", self.chooser, (self._stack, 1))
        study.setMinimumWidth(470)
        play = column(self.toolbar, (self.table, 1), self.entry)
        self.setLayout(row((play, 3), (study, 2), gap=theme.GAP, margin=theme.GAP))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

        self.chooser.chosen.connect(self.open_page)
        self.table.range_wanted.connect(partial(self.open_page, "range"))
        lab.settings.changed.connect(self._restyle)
        self._bind_keys()
        last = lab.settings.get("holdem.page", "odds")
        self.open_page(last if last in PAGES else "odds")

    def open_page(self, name: str) -> None:
        if name not in self.pages:
            self.pages[name] = PAGES[name][1](self.calculator)
            self._stack.addWidget(self.pages[name])
        self.chooser.set_value(name)
        self._stack.setCurrentWidget(self.pages[name])
        self.lab.settings.set("holdem.page", name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The keys that mean something else in a text field, on a button or in a grid."""
        key, text = Qt.Key(event.key()), event.text()
        if event.matches(QKeySequence.StandardKey.Paste):
            self.entry.paste()
        elif event.matches(QKeySequence.StandardKey.Copy):
            self.toolbar.copy()
        elif key == Qt.Key.Key_Space:
            self.toolbar.deal.click()
        elif text in ("+", "=", "-"):
            (self.toolbar.fewer if text == "-" else self.toolbar.more).click()
        elif key in _STEPS:
            with self.calculator.editing() as editor:
                editor.step(_STEPS[key])
        elif key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
            with self.calculator.editing() as editor:
                editor.take_back()
        elif text and text.upper() in f"{cards.RANKS}1R":
            self.entry.start_typing(text)
        else:
            super().keyPressEvent(event)

    def _bind_keys(self) -> None:
        self.keys += [
            ("A to 2", "Start typing at the slot with the plus"),
            ("Enter", "Go on to the next seat, then the board"),
            ("Arrows", "Move between seats, or within a grid"),
            ("Backspace", "Take a card back"),
            ("Space", "Deal at random"),
            ("+ and −", "More or fewer players"),
            ("Ctrl+C", "Copy the answer"),
        ]
        self.bind("Esc", "Leave the text; stop calculating", self._escape)
        self.bind("Ctrl+F", "Fold the seat, or bring it back", self.entry.toggle_fold)
        self.bind("Ctrl+Z", "Undo", self.toolbar.undo.click)
        self.bind("Ctrl+Shift+Z", "Redo", self.toolbar.redo.click)
        self.bind("Ctrl+N", "Clear the table", self.toolbar.clear.click)
        self.bind("Ctrl+S", "Save the scenario", self.toolbar.save)
        self.bind_pages(self.chooser)

    def _escape(self) -> None:
        if isinstance(self.focusWidget(), Field):
            self.setFocus()
        else:
            self.calculator.stop()

    def _restyle(self, key: str) -> None:
        if key in ("theme", "four_colours"):
            self.calculator.announce()
            self.update()
