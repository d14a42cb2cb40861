"""The MonkeyStud tab: a table, puzzles, a replay and an arena."""

from collections.abc import Callable
from functools import cached_property, partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QStackedWidget, QWidget

from gamelab.monkeystud.coaching.records import CoachRecords
from gamelab.monkeystud.rules.history import BET, CALL, FOLD
from gamelab.monkeystud.rules.recorded_hand import RecordedHand
from gamelab.monkeystud.table import schema
from gamelab.monkeystud.table.records import Records
from gamelab.ui import theme
from gamelab.ui.lab import Lab
from gamelab.ui.monkeystud.arena.page import ArenaPage
from gamelab.ui.monkeystud.puzzles.page import PuzzlesPage
from gamelab.ui.monkeystud.replay.page import ReplayPage
from gamelab.ui.monkeystud.table.page import TablePage
from gamelab.ui.tab import Tab
from gamelab.ui.widgets.controls import Segmented
from gamelab.ui.widgets.layout import column, row

PAGES = {"table": "Table", "puzzles": "Puzzles", "replay": "Replay", "arena": "Arena"}


class MonkeyStudTab(Tab):
    HELP = """\
MonkeyStud is a quick poker game with 32 cards: the 2s to the 9s. Everyone starts with 1,000 chips,
and whoever ends up with all of them wins.

**A hand**

1. Everyone pays the *ante* into the pot. It rises with every hand, fastest in a quick game.
2. You get one card face down, which only you see, and one face up. Then there is betting.
3. Twice more you get a face-up card, and there is more betting.
4. Whoever is still in shows their cards. The best **three** of the four take the pot.

**On your turn**

- **Fold** gives up the hand.
- **Check** stays in for nothing, and **Call** matches a bet.
- **Bet** or **Raise** adds the size of the pot, or less if someone could not match that.

Each button shows all that its move costs. The playing order is shuffled for every hand, and each
seat says when it acts.

**What beats what**

Straight flush, then trips (three of a rank), flush (three of a suit), straight (three in a row),
pair, high card. Unlike in other poker games, trips beat a flush.

**The four pages**

- **Table**: climb the ladder of monkeys, or seat your own table of bots and people. Tick *Coach*
  for advice, in a game that is not rated. Leave whenever you like: it is saved at every turn.
- **Puzzles**: find the best move. Your own costly decisions come back until you get them right.
- **Replay**: step through any past hand, and review your costliest decisions.
- **Arena**: run a tournament, compare two bots, find a bot's leaks, or rank a class's hand-ins.
  *Add*, then *A new bot to edit*, writes one of your own
  in Python. It runs with your rights, so enter only bots that you trust.
"""

    player_changed = Signal()
    """Fires once the records are the new player's."""

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        database = lab.database(schema.NAME, schema.SCHEMA)
        self.records = Records(database, lab.players.current.id)
        self.coach_records = CoachRecords(database, self.records)
        lab.players.changed.connect(self._follow_player)
        self.pages = Segmented(PAGES)
        self.pages.chosen.connect(self.open_page)
        self._stack, self._tools = QStackedWidget(), QStackedWidget()
        self._no_tools = QWidget()
        self._tools.addWidget(self._no_tools)
        top = row(self.pages, (self._tools, 1), gap=16)
        self.setLayout(column(top, (self._stack, 1), gap=8, margin=theme.GAP))
        self._pages_of: dict[QShortcut, set[str]] = {}
        self._bind_keys()
        self.bind_pages(self.pages)
        self.pages.set_value(lab.settings.get("monkeystud.page", "table"))
        self.open_page(self.pages.value)

    @cached_property
    def table(self) -> TablePage:
        page = TablePage(self.lab, self.records, self.coach_records)
        page.game.review_wanted.connect(self._review)
        self.player_changed.connect(page.follow_player)
        self._add(page, page.tools)
        return page

    @cached_property
    def puzzles(self) -> PuzzlesPage:
        page = PuzzlesPage(self.lab, self.coach_records)
        self.player_changed.connect(page.follow_player)
        self._add(page, page.tools)
        return page

    @cached_property
    def replay(self) -> ReplayPage:
        page = ReplayPage(self.lab, self.records, self.coach_records)
        self.player_changed.connect(page.follow_player)
        page.resume_wanted.connect(self._resume)
        page.deleting.connect(self._leave)
        self._add(page, page.tools)
        return page

    @cached_property
    def arena(self) -> ArenaPage:
        page = ArenaPage(self.lab)
        page.hand_wanted.connect(self.show_hand)
        self._add(page, self._no_tools)
        return page

    def open_page(self, name: str) -> None:
        """Show a page, building it the first time."""
        page = getattr(self, name)
        self.pages.set_value(name)
        self.lab.settings.set("monkeystud.page", name)
        self._stack.setCurrentWidget(page)
        self._tools.setCurrentWidget(getattr(page, "tools", self._no_tools))
        for shortcut, pages in self._pages_of.items():
            shortcut.setEnabled(name in pages)
        self.setFocus()

    def _add(self, page: QWidget, tools: QWidget) -> None:
        self._stack.addWidget(page)
        self._tools.addWidget(tools)

    def _bind_keys(self) -> None:
        def key(name: str, does: str, **by_page: Callable[[], object]) -> None:
            shortcut = self.bind(name, does, lambda: by_page[self.pages.value]())
            self._pages_of[shortcut] = set(by_page)

        key(
            "Space",
            "Deal, go on, or run the tournament",
            table=lambda: self.table.main_action(),
            puzzles=lambda: self.puzzles.bar.choose(),
            replay=lambda: self.replay.player.stepper.step(1),
            arena=lambda: self.arena.main_action(),
        )
        for move, does in (
            (FOLD, "Fold, or check/fold ahead of turn"),
            (CALL, "Check or call"),
            (BET, "Bet or raise"),
        ):
            key(move, does, table=partial(self._press, move), puzzles=partial(self._answer, move))
        key(
            "Esc",
            "Leave the table, or stop the tournament",
            table=lambda: self.table.pacer.leave(),
            arena=lambda: self.arena.cancel(),
        )
        key("Right", "Replay: next step", replay=lambda: self.replay.player.stepper.step(1))
        key("Left", "Replay: step back", replay=lambda: self.replay.player.stepper.step(-1))
        key("Down", "Replay: next hand", replay=lambda: self.replay.turn_hand(1))
        key("Up", "Replay: hand before", replay=lambda: self.replay.turn_hand(-1))
        key("Home", "Replay: start of the hand", replay=lambda: self.replay.player.stepper.rewind())
        key("End", "Replay: end of the hand", replay=lambda: self.replay.player.stepper.finish())
        key("Ctrl+C", "Replay: copy the history", replay=lambda: self.replay.copy())
        key("Ctrl+V", "Replay: paste a history", replay=lambda: self.replay.paste())
        key("Ctrl+R", "Arena: reload the bots and start over", arena=lambda: self.arena.start())

    def _press(self, move: str) -> None:
        self.table.game.press(move)

    def _answer(self, move: str) -> None:
        self.puzzles.bar.press(move)

    def _follow_player(self) -> None:
        self.records.player = self.lab.players.current.id
        self.player_changed.emit()

    def _review(self, game: int) -> None:
        self.open_page("replay")
        self.replay.review(game)

    def _resume(self, game: int) -> None:
        self.open_page("table")
        if self.table.pacer.session is None or self.table.pacer.game_id != game:
            self.table.resume(game)

    def _leave(self, game: int) -> None:
        if self.table.pacer.game_id == game:
            self.table.pacer.leave()

    def show_hand(self, hand: RecordedHand, title: str, note: str = "") -> None:
        self.open_page("replay")
        self.replay.show_hand(hand, title, note)
