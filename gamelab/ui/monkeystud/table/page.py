"""The Table page: the lobby, until a game is under way."""

import random
import time
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget

from gamelab.errors import GameLabError
from gamelab.monkeystud.coaching.records import CoachRecords
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.table.dealer import Phase
from gamelab.monkeystud.table.rating import can_be_rated
from gamelab.monkeystud.table.records import Records
from gamelab.monkeystud.table.session import Session
from gamelab.ui.dialogs import confirm
from gamelab.ui.lab import Lab
from gamelab.ui.monkeystud.coach.report import ReportPanel
from gamelab.ui.monkeystud.coach.reviewer import Reviewer
from gamelab.ui.monkeystud.lobby.page import Lobby
from gamelab.ui.monkeystud.table.game_view import GameView
from gamelab.ui.monkeystud.table.pacer import Pacer
from gamelab.words import joined

THINKING_MILLISECONDS = 700
"""Once a person has thought for this long, their earlier hands are reviewed in the background, so
that the accuracy is ready soon after the game."""


class TablePage(QStackedWidget):
    def __init__(self, lab: Lab, records: Records, reviews: CoachRecords) -> None:
        super().__init__()
        self._lab, self._records, self._reviews = lab, records, reviews
        self.reviewer = Reviewer(lab, reviews)
        self.pacer = Pacer(lab, records, random.Random())
        self.lobby = Lobby(lab, records)
        self.game = GameView(lab, records, self.pacer, ReportPanel(reviews, self.reviewer))
        self.tools = QStackedWidget()
        """Goes in the tab's top row."""
        for view in (self.lobby, self.game):
            self.addWidget(view)
            self.tools.addWidget(view.tools)
            view.game_wanted.connect(self.new_game)
        self.lobby.resume_wanted.connect(self.resume)
        self.lobby.give_up_wanted.connect(lambda: self._give_up_then(self._catch_up))
        self.reviewer.finished.connect(self.lobby.show_accuracy)
        self._thinking = QTimer(self, singleShot=True, interval=THINKING_MILLISECONDS)
        self._thinking.timeout.connect(self._review_results)
        self.pacer.changed.connect(self._show_view)
        self.pacer.failed.connect(self._complain)

    def new_game(self, entrants: Sequence[Entrant], quick: bool) -> None:
        """Start a game. Only one rated game can wait, or every loss could wait for ever."""
        start = partial(self._sit, lambda: Session.new(entrants, self.pacer.rng, quick))
        if can_be_rated(entrants) and not self._lab.settings.get("monkeystud.coach", False):
            self._give_up_then(start)
        else:
            start()

    def resume(self, game: int) -> None:
        self._sit(lambda: self._records.resume(game, self.pacer.rng), game)

    def main_action(self) -> None:
        (self.game if self.pacer.dealer else self.lobby).bar.choose()

    def follow_player(self) -> None:
        """Leave the game, which was the last player's and now waits in their lobby."""
        self.pacer.leave()
        self._catch_up()

    def showEvent(self, event: QShowEvent) -> None:
        self._review_results()

    def hideEvent(self, event: QHideEvent) -> None:
        self.reviewer.stop()

    def _catch_up(self) -> None:
        self.lobby.catch_up()
        self._review_results()

    def _review_results(self) -> None:
        """Review the game in play, and the latest finished ones."""
        try:
            games = self._reviews.latest_games() if self.isVisible() else []
        except GameLabError as error:
            self._lab.warn(error)
            return
        in_play = self.pacer.game_id if self.pacer.dealer else None
        self.reviewer.start([each for each in games if each[0].is_decided or each[0].id == in_play])

    def _give_up_then(self, go_on: Callable[[], object]) -> None:
        """Go on, once the player has agreed to give up any rated game that they put down."""
        try:
            games = self._records.at_stake()
        except GameLabError as error:
            self._complain(str(error))
            return

        def give_up() -> None:
            for game in games:
                self._records.give_up(game.id, time.time())
            go_on()

        if not games:
            go_on()
            return
        rivals = [each.name for game in games for each in game.entrants if not each.is_person]
        detail = f"Your rated game against {joined(rivals)} is unfinished. Giving it up is a loss."
        confirm(self, "Give up the game that you left?", detail, "Give up", give_up)

    def _sit(self, find: Callable[[], Session | None], game: int | None = None) -> None:
        self.lobby.notice.clear()
        try:
            session, is_newcomer = find(), self._records.is_newcomer()
        except GameLabError as error:
            self._complain(str(error))
            return
        if session is None:
            self._complain("That game has ended or been deleted in another window.")
            self.lobby.catch_up()
        else:
            self.pacer.sit(session, game, teaching=is_newcomer and len(session.people) == 1)

    def _show_view(self) -> None:
        for stack in (self, self.tools):
            stack.setCurrentIndex(self.pacer.dealer is not None)
        if self.pacer.phase in (Phase.TURN, Phase.SHOWDOWN) and not self.reviewer.hands_left:
            self._thinking.start()
        else:
            self._thinking.stop()

    def _complain(self, message: str) -> None:
        self.pacer.leave()
        self.lobby.notice.say(message, "bad")
