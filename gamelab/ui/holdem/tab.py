"""Hold'em odds: a table and a deck on the left, and pages to study the hand on the right."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QStackedLayout, QStackedWidget, QWidget

from gamelab import cards
from gamelab.errors import BadInput
from gamelab.holdem.history.sites import is_history
from gamelab.holdem.saved.clipboard import read_copied
from gamelab.holdem.scenario import Scenario
from gamelab.holdem.study.short_stack import short_stack
from gamelab.ui import theme
from gamelab.ui.holdem import saved
from gamelab.ui.holdem.calculator import Calculator
from gamelab.ui.holdem.entry import Entry
from gamelab.ui.holdem.field import Field
from gamelab.ui.holdem.game_picker import GamePicker
from gamelab.ui.holdem.pages.cards import CardsPage
from gamelab.ui.holdem.pages.compare import ComparePage
from gamelab.ui.holdem.pages.decision import DecisionPage
from gamelab.ui.holdem.pages.odds import OddsPage
from gamelab.ui.holdem.pages.page import Page
from gamelab.ui.holdem.pages.range import RangePage
from gamelab.ui.holdem.pushfold.page import HELP as PUSH_FOLD_HELP
from gamelab.ui.holdem.pushfold.page import PushFoldPage
from gamelab.ui.holdem.review import page as review
from gamelab.ui.holdem.table.odds_table import OddsTable
from gamelab.ui.holdem.toolbar import Toolbar
from gamelab.ui.lab import Lab
from gamelab.ui.tab import Tab
from gamelab.ui.widgets.controls import Button, Segmented
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.panels import Panel

PAGES: dict[str, tuple[str, type[Page]]] = {
    "odds": ("Odds", OddsPage),
    "cards": ("Outs", CardsPage),
    "decision": ("Decision", DecisionPage),
    "range": ("Range", RangePage),
    "compare": ("Compare", ComparePage),
}
_RANGE_PAGES = ("range", "compare")
"""These hang on the grid of two-card hands, so Omaha does without them."""
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}


class HoldemTab(Tab):
    HELP = (
        """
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

*Outs* shows the cards that put you ahead. *Decision* ranks folding, calling and raising; where you
gave no range, it shows how widely they must bet or call for the answer to turn. They are about
**you**, until you choose another seat in a page's title.

A **range** is all the hands that a player might hold. Click a seat, then paint one on the *Range*
page, or type or paste it:

- `AKs` suited, `AKo` offsuit, `AK` both, `AsKs` just spades
- `77+`, `ATs+`, `99-22`, `T9s-65s` runs of hands
- `15%` the best hands; `QQ:0.5` half the time
- `Ah??` one card known; nothing at all, any hand

The line under the deck says how the text was read. `AK vs QQ` seats two players. On the *Range*
page, *Hits* says what a hand flops, and narrows a range by what it has made of the board. *Compare*
sets two seats side by side, on this board or on every flop.

In **Omaha**, chosen at the table’s corner, a hand is exactly two of its own cards and three of the
board's. Type `AhKh**` for some of the cards, or `AA**` for any hand with two aces.

Paste what *Copy* gave to get that hand back.
"""
        + PUSH_FOLD_HELP
        + review.HELP
    )

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.calculator = Calculator(lab)
        self.toolbar = Toolbar(self.calculator, self.show_review)
        self.table = OddsTable(self.calculator)
        self.game = GamePicker(self.calculator)
        self.table.setLayout(column(row(self.game, STRETCH), STRETCH))
        self.entry = Entry(self.calculator)
        self.pages: dict[str, Page] = {}
        self.chooser = Segmented({name: title for name, (title, _) in PAGES.items()})
        self._stack = QStackedWidget()
        study = Panel("", self.chooser, (self._stack, 1))
        study.setMinimumWidth(470)
        play = column(self.toolbar, (self.table, 1), self.entry)
        self.review: review.ReviewPage | None = None
        self.push_fold: PushFoldPage | None = None
        self._desk = QWidget()
        self._desk.setLayout(row((play, 3), (study, 2), gap=theme.GAP, margin=theme.GAP))
        self._rooms = QStackedLayout(self)
        self._rooms.addWidget(self._desk)

        self.setAcceptDrops(True)
        for field in (self.entry.hand, self.entry.board, self.entry.dead):
            field.divert = self._take
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

        self.chooser.chosen.connect(self.open_page)
        self.table.range_wanted.connect(partial(self.open_page, "range"))
        lab.settings.changed.connect(self._restyle)
        self._bind_keys()
        last = lab.settings.get("holdem.page", "odds")
        self.open_page(last if last in PAGES else "odds")
        self.calculator.edited.connect(self._follow_game)
        self._follow_game()

    def open_page(self, name: str) -> None:
        if name in _RANGE_PAGES and self.calculator.scenario.rules.is_omaha:
            name = "odds"
        if name not in self.pages:
            self.pages[name] = page = PAGES[name][1](self.calculator)
            self._stack.addWidget(page)
            if isinstance(page, DecisionPage):
                page.push_fold_wanted.connect(self.show_push_fold)
        self.chooser.set_value(name)
        self._stack.setCurrentWidget(self.pages[name])
        self.lab.settings.set("holdem.page", name)

    def show_table(self) -> None:
        self._rooms.setCurrentWidget(self._desk)
        self.setFocus()

    def show_review(self) -> review.ReviewPage:
        """The page of played hands takes the whole tab. It is built when first wanted."""
        if self.review is None:
            self.review = review.ReviewPage(self.lab)
            self.review.study_wanted.connect(self._study)
            self.review.replay.push_or_fold_wanted.connect(
                lambda spot: self._enter_push_fold().open(spot.table, spot.turn, spot.hand)
            )
        self._enter(self.review)
        return self.review

    def show_push_fold(self, scenario: Scenario | None = None) -> PushFoldPage:
        """The solver takes the whole tab. It opens on a short-stacked spot: by default, the
        table's."""
        page = self._enter_push_fold()
        if spot := short_stack(scenario or self.calculator.scenario):
            page.open(*spot)
        return page

    def _enter_push_fold(self) -> PushFoldPage:
        if self.push_fold is None:
            self.push_fold = PushFoldPage(self.lab)
        self._enter(self.push_fold)
        return self.push_fold

    def _enter(self, page: QWidget) -> None:
        """Show a page in place of the table, under a button that leads back."""
        if (room := page.parentWidget()) is None:
            tip = "Back to the odds table (Esc)"
            back = Button("Odds table", "fa6s.arrow-left", "quiet", tip, self.show_table)
            body = column(row(back, STRETCH), (page, 1), gap=2)
            body.setContentsMargins(theme.GAP, 2, theme.GAP, theme.GAP)
            room = QWidget()
            room.setLayout(body)
            self._rooms.addWidget(room)
        self._rooms.setCurrentWidget(room)
        page.setFocus()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.review and self.review.isVisible():
            self.review.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        if not self._take(event.mimeData()) and self._desk.isVisible():
            self.entry.paste(event.mimeData())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The keys that mean something else in a text field, on a button or in a grid."""
        key, text = Qt.Key(event.key()), event.text()
        if not self._desk.isVisible():
            self._leave_room(event)
        elif event.matches(QKeySequence.StandardKey.Paste):
            # An empty clipboard gives None on some systems.
            self.entry.paste(QApplication.clipboard().mimeData() or QMimeData())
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

    def _follow_game(self) -> None:
        is_omaha = self.calculator.scenario.rules.is_omaha
        for name in _RANGE_PAGES:
            self.chooser.buttons[name].setVisible(not is_omaha)
        if is_omaha and self.chooser.value in _RANGE_PAGES:
            self.open_page("odds")

    def _leave_room(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.show_table()
        else:
            super().keyPressEvent(event)

    def _study(self, scenario: Scenario) -> None:
        self.calculator.open(scenario)
        if scenario.to_call or scenario.bet:
            self.open_page("decision")
        self.show_table()

    def _take(self, pasted: QMimeData) -> bool:
        """Open whatever is more than one field's text, and say whether it was."""
        paths = [Path(url.toLocalFile()) for url in pasted.urls() if url.isLocalFile()]
        if len(paths) == 1 and paths[0].suffix.lower() in saved.SUFFIXES:
            dialog = saved.SavedDialog(self, self.calculator)
            dialog.open()
            dialog.import_file(paths[0])
        elif paths:
            self.show_review().open_paths(paths)
        elif is_history(pasted.text()):
            self.show_review().open_text(pasted.text())
        else:
            try:
                if (scenario := read_copied(pasted.text())) is None:
                    return False
                self.calculator.open(scenario)
                self.show_table()
            except BadInput as error:
                self.calculator.complained.emit(str(error))
        return True

    def _bind_keys(self) -> None:
        self.keys += [
            ("A to 2", "Start typing at the slot with the plus"),
            ("Enter", "Go on to the next seat, then the board"),
            ("Arrows", "Move between seats, or within a grid"),
            ("Backspace", "Take a card back"),
            ("Space", "Deal at random"),
            ("+ and −", "More or fewer players"),
            ("Ctrl+C", "Copy the answer"),
            ("Ctrl+V", "Paste a range, a copied hand or a hand history"),
        ]
        bind = partial(self.bind, page=self._desk)
        bind("Esc", "Leave the text; stop calculating", self._escape)
        bind("F2", "Name the seat", self.entry.name_seat)
        bind("Ctrl+F", "Fold the seat, or bring it back", self.entry.toggle_fold)
        bind("Ctrl+Z", "Undo", self.toolbar.undo.click)
        bind("Ctrl+Shift+Z", "Redo", self.toolbar.redo.click)
        bind("Ctrl+N", "Clear the table", self.toolbar.clear.click)
        bind("Ctrl+S", "Save the scenario", self.toolbar.save)
        bind("Ctrl+R", "Review hands that you played; Esc comes back", self.show_review)
        bind("Ctrl+P", "Solve push or fold; Esc comes back", self.show_push_fold)
        self.bind_pages(self.chooser)
        self.keys += review.KEYS

    def _escape(self) -> None:
        if isinstance(self.focusWidget(), Field):
            self.setFocus()
        else:
            self.calculator.stop()

    def _restyle(self, key: str) -> None:
        if key in ("theme", "four_colours"):
            self.calculator.announce()
            self.update()
