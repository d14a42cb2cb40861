"""The Table page: the lobby, until a game is under way."""

import random
from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QStackedWidget

from gamelab.errors import GameLabError
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.table.records import Records
from gamelab.monkeystud.table.session import Session
from gamelab.ui.lab import Lab
from gamelab.ui.monkeystud.lobby.page import Lobby
from gamelab.ui.monkeystud.table.game_view import GameView
from gamelab.ui.monkeystud.table.pacer import Pacer


class TablePage(QStackedWidget):
    def __init__(self, lab: Lab, records: Records) -> None:
        super().__init__()
        self._records = records
        self.pacer = Pacer(lab, records, random.Random())
        self.lobby = Lobby(lab, records)
        self.game = GameView(lab, records, self.pacer)
        self.tools = QStackedWidget()
        """Goes in the tab's top row."""
        for view in (self.lobby, self.game):
            self.addWidget(view)
            self.tools.addWidget(view.tools)
            view.game_wanted.connect(self.new_game)
        self.lobby.resume_wanted.connect(self.resume)
        self.pacer.changed.connect(self._show_view)
        self.pacer.failed.connect(self._complain)

    def new_game(self, entrants: Sequence[Entrant], quick: bool) -> None:
        self._sit(lambda: Session.new(entrants, self.pacer.rng, quick))

    def resume(self, game: int) -> None:
        self._sit(lambda: self._records.resume(game, self.pacer.rng), game)

    def main_action(self) -> None:
        (self.game if self.pacer.dealer else self.lobby).bar.choose()

    def follow_player(self) -> None:
        """Leave the game, which was the last player's and now waits in their lobby."""
        self.pacer.leave()
        self.lobby.catch_up()

    def _sit(self, find: Callable[[], Session | None], game: int | None = None) -> None:
        self.lobby.notice.clear()
        try:
            session, is_newcomer = find(), self._records.is_newcomer()
        except GameLabError as error:
            self._complain(str(error))
            return
        if session is None:
            self._complain("That game has been finished or deleted in another window.")
            self.lobby.catch_up()
        else:
            self.pacer.sit(session, game, teaching=is_newcomer and len(session.people) == 1)

    def _show_view(self) -> None:
        for stack in (self, self.tools):
            stack.setCurrentIndex(self.pacer.dealer is not None)

    def _complain(self, message: str) -> None:
        self.pacer.leave()
        self.lobby.notice.say(message, "bad")
