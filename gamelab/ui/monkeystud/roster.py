"""A list of who takes part, which the user edits and which comes back on the next launch."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QScrollArea, QWidget

from gamelab.errors import BadInput, GameLabError
from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.hosting.entrants import PERSON, Entrant, enter, locate, name_of
from gamelab.monkeystud.hosting.template import SOURCES, write_starter
from gamelab.monkeystud.rules.narration import YOU
from gamelab.monkeystud.table.monkeys import MONKEYS, seat
from gamelab.ui.dialogs import ask_folder, ask_text
from gamelab.ui.settings import Settings
from gamelab.ui.widgets.controls import Button, Label, set_tip
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.panels import Notice, Panel

MAX_NAME = 24


class Roster(Panel):
    """The list of players. With `seats` it is a table that people can join, and without, any number
    of bots."""

    changed = Signal()

    def __init__(
        self, title: str, settings: Settings, key: str, default: Sequence[str], seats: int = 0
    ) -> None:
        self._list = QScrollArea(widgetResizable=True)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.notice = Notice(closable=True)
        super().__init__(title, (self._list, 1), self.notice)
        self._settings, self._key, self._seats = settings, key, seats
        first = [[YOU if bot == PERSON else bot, bot] for bot in default]
        self._players = [(name, bot) for name, bot in settings.get(key, first)]
        self.add_button = Button("Add", "fa6s.plus")
        self.add_button.setMenu(self._menu())
        self.header.addWidget(self.add_button)
        self._show()

    @property
    def entrants(self) -> list[Entrant]:
        people = [name for name, bot in self._players if bot == PERSON]
        # "You" means nobody in particular once the screen is shared.
        shared = {(YOU, PERSON): ("Player 1", PERSON)} if len(people) > 1 else {}
        players = [shared.get(player, player) for player in self._players]
        return seat(players) if self._seats else enter(players)

    def add_bot(self, bot: str) -> None:
        self._change([*self._players, (name_of(bot), bot)])

    def add_folder(self, folder: str) -> None:
        try:
            self.add_bot(locate(folder))
        except GameLabError as error:
            self.notice.complain(error)

    def add_person(self, name: str) -> None:
        name = " ".join(name.split())
        if not 0 < len(name) <= MAX_NAME:
            raise BadInput(f"Type a name of 1 to {MAX_NAME} characters.")
        self._change([*self._players, (name, PERSON)])

    def create_bot(self, folder: str, source: str | None = None) -> None:
        try:
            file = write_starter(Path(folder), source)
        except GameLabError as error:
            self.notice.complain(error)
        else:
            self.add_folder(folder)
            self.notice.say(f"Edit {file} to make it yours.")

    def remove(self, place: int) -> None:
        self._change(self._players[:place] + self._players[place + 1 :])

    def _change(self, players: list[tuple[str, str]]) -> None:
        self._players = players
        self._settings.set(self._key, players)
        self.notice.clear()
        self._show()
        self.changed.emit()

    def _menu(self) -> QMenu:
        menu = QMenu(self)
        menu.setToolTipsVisible(True)
        for name, bot in BUILT_IN.items():
            title = MONKEYS[name].name if self._seats else name
            action = menu.addAction(f"{title}\t{bot.level}", partial(self.add_bot, name))
            action.setToolTip(bot.style)
        menu.addSeparator()
        menu.addAction("A bot folder…", self._ask_for_folder)
        new = menu.addMenu("A new bot to edit")
        for source in (None, *SOURCES):
            title = f"A copy of {source}…" if source else "The starter…"
            new.addAction(title, partial(self._ask_for_new_folder, source))
        if self._seats:
            menu.addAction("A person…", self._ask_for_person)
        return menu

    def _ask_for_folder(self) -> None:
        ask_folder(self, "Choose a folder with a bot.py", lambda path: self.add_folder(str(path)))

    def _ask_for_new_folder(self, source: str | None) -> None:
        title = "Choose a folder for the new bot"
        ask_folder(self, title, lambda path: self.create_bot(str(path), source))

    def _ask_for_person(self) -> None:
        if any(bot == PERSON for _, bot in self._players):
            ask_text(self, "Who is joining?", "Name", "Add", self.add_person)
        else:
            self.add_person(YOU)

    def _show(self) -> None:
        lines = [self._line(place, entrant) for place, entrant in enumerate(self.entrants)]
        hint = [Label("Add at least two players.", "muted")] if len(lines) < 2 else []
        listing = QWidget()
        listing.setLayout(column(*lines, *hint, STRETCH, gap=10))
        if old := self._list.takeWidget():
            old.deleteLater()  # One of its buttons may be in the middle of its click.
        self._list.setWidget(listing)
        full = 0 < self._seats <= len(lines)
        self.add_button.setEnabled(not full)
        set_tip(self.add_button, f"All {self._seats} seats are taken." if full else "")

    def _line(self, place: int, entrant: Entrant) -> QWidget:
        if entrant.is_person:
            level, about = "Person", "Plays with the mouse or the keys."
        elif entrant.bot in BUILT_IN:
            level, about = BUILT_IN[entrant.bot].level, BUILT_IN[entrant.bot].style
        else:
            level, about = "Your bot", entrant.bot
        name, detail = Label(entrant.name, "heading"), Label(about, "small", wrap=True)
        for label in (name, detail):
            label.setMinimumWidth(1)  # A long name or path must not widen the list.
        remove = Button(
            "", "fa6s.xmark", "quiet", f"Remove {entrant.name}", partial(self.remove, place)
        )
        line = QWidget()
        line.setLayout(
            row((column(row((name, 1), Label(level, "muted")), detail, gap=1), 1), remove, gap=4)
        )
        set_tip(line, about)
        return line
