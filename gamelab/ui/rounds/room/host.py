"""Keeps each finished match, shows its report and the leaderboard, and seats the next player."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from gamelab.errors import BadInput, GameLabError
from gamelab.rps.match.phases import Contest
from gamelab.rps.players.report import report, report_against_computer
from gamelab.rps.players.room import Room, side_to_leave
from gamelab.ui import dialogs
from gamelab.ui.camera.pane import CameraPane
from gamelab.ui.lab import Lab
from gamelab.ui.rounds.controls import NumberChoice
from gamelab.ui.rounds.player_rounds import PlayerRounds
from gamelab.ui.rounds.room.card import AFTER_REVEAL_MS, Card
from gamelab.ui.rounds.room.challenge import CatchMyTell
from gamelab.ui.rounds.room.leaderboard import LeaderboardCard
from gamelab.ui.rounds.room.report_card import ReportCard
from gamelab.ui.rounds.room.seats import NameChoice, Seats
from gamelab.ui.rounds.stage import LENGTHS, Stage
from gamelab.ui.widgets.controls import Button

USUAL_LENGTH = 5


class Host(QObject):
    said = Signal(str, str)
    """A message for the players, and its level as a `Notice` takes it."""

    def __init__(self, lab: Lab, stage: Stage, rounds: PlayerRounds, camera: CameraPane) -> None:
        super().__init__(stage)
        self._lab, self._stage, self._rounds, self._versus = lab, stage, rounds, rounds.versus
        self._room = Room(rounds.matches, lab.players.names)
        self._standings: dict[Contest, str] = {}
        """Where each finished match has left its players."""
        self._shown: object = None
        self.challenge = CatchMyTell(stage, rounds.versus, camera)
        self.seats = Seats(lab, stage.setFocus)
        self._add_cards()
        self.report_button = Button(
            "Report", "fa6s.file-lines", "quiet", "The match report (E)", self.toggle_report
        )
        self.board_button = Button(
            "Leaderboard", "fa6s.trophy", "quiet", "Who has done best (B)", self.toggle_leaderboard
        )
        buttons = stage.buttons.layout()
        assert buttons is not None
        buttons.addWidget(self.seats)
        buttons.addWidget(self.challenge.button)
        self._ended = QTimer(self, singleShot=True, interval=AFTER_REVEAL_MS)
        self._ended.timeout.connect(self._show_report)
        stage.scoreboard.versus = rounds.versus
        stage.changed.connect(self._follow)
        self.seats.changed.connect(self._name_the_pair)
        self._name_the_pair()

    def bind_keys(self, bind: Callable[[str, str, Callable[[], object]], object]) -> None:
        bind("T", "Catch my tell", self.challenge.button.click)
        bind("E", "The match report", self.report_button.click)
        bind("B", "The leaderboard", self.toggle_leaderboard)
        bind("W", "Winner stays on: the next challenger", self.ask_for_challenger)

    def close_card(self) -> bool:
        """Close the card that covers the stage, and return whether there was one."""
        cards = [card for card in self._stage.findChildren(Card) if not card.isHidden()]
        for card in cards:
            card.hide()
        return bool(cards)

    def go_on(self) -> None:
        """What Space does: the main action of the card that is up, or else of the stage."""
        if self.challenge.card.isVisible():
            self.challenge.go.click()
        elif not self.close_card() or self._stage.match.score.is_final:
            self._stage.start()

    def toggle_report(self) -> None:
        if self.report.isVisible():
            self.report.hide()
        else:
            self._show_report()

    def toggle_leaderboard(self) -> None:
        if self.leaderboard.isVisible():
            self.leaderboard.hide()
        else:
            self.length.set_value(self._stage.length.value or self.length.value)
            self._show_leaderboard()

    def ask_for_challenger(self) -> None:
        self._stage.cancel()
        side = side_to_leave(self._stage.pair.score)
        rival = "the computer" if self._is_alone else self.seats.names[1 - side]
        name = NameChoice(self._lab, "Type a name, or choose one")
        dialog = dialogs.Dialog(
            self._stage.window(),
            f"Who plays {rival} next?",
            name,
            "Step up",
            lambda: self._step_up(name.currentText(), side),
        )
        name.setFocus()
        dialog.open()

    @property
    def _is_alone(self) -> bool:
        return self._stage.match is self._versus.match

    def _add_cards(self) -> None:
        def next_challenger() -> Button:
            return Button("Next challenger (W)", "fa6s.user-plus", action=self.ask_for_challenger)

        self.again = Button(kind="primary", action=self.go_on)
        self.save = Button("", "fa6s.image", tip="Save as a picture", action=self._ask_to_save)
        board = Button("", "fa6s.trophy", tip="Leaderboard (B)", action=self.toggle_leaderboard)
        self.report = ReportCard(self._stage, self.again, next_challenger(), board, self.save)
        lengths = {wins: title for wins, title in LENGTHS.items() if wins}
        self.length = NumberChoice("Length of the matches", lengths, USUAL_LENGTH, USUAL_LENGTH)
        self.length.activated.connect(self._show_leaderboard)
        self.leaderboard = LeaderboardCard(self._stage, self.length, next_challenger())

    def _follow(self) -> None:
        match = self._stage.match
        self.seats.setVisible(not self._is_alone)
        self.report_button.setEnabled(bool(match.score.rounds) and not match.score.is_practice)
        moment = match, len(match.score.rounds), match.score.wins, match.score.is_final
        if moment != self._shown or match.beats:
            self._shown = moment
            self.report.hide()
            self.leaderboard.hide()
        try:
            if self._room.follow(match.score):
                self._ended.start()
                self._standings[match] = self._keep()
        except GameLabError as error:
            self.said.emit(f"{error} This match was not kept.", "warning")
        if not match.score.is_final:
            self._standings.pop(match, None)
            self._ended.stop()

    def _keep(self) -> str:
        versus = self._versus
        if self._is_alone:
            player, level = versus.profile.player, versus.opponent.level
            return self._room.keep_against_computer(versus.match.score, player, level)
        standing = self._room.keep_between_two(self._stage.pair, self.seats.typed)
        self.seats.look_up()
        return standing

    def _show_report(self) -> None:
        self._ended.stop()
        match = self._stage.match
        standing = self._standings.get(match, "")
        if self._is_alone:
            self.report.show_report(report_against_computer(self._versus, standing))
        else:
            self.report.show_report(report(match, standing))
        self.again.setText("Play again (Space)" if match.score.is_final else "Play on (Space)")

    def _show_leaderboard(self) -> None:
        self._ended.stop()
        players, matches, level = self._lab.players, self._room.matches, self._rounds.level
        self.length.setVisible(self._is_alone)
        try:
            if self._is_alone:
                standings = matches.leaderboard(players.everyone(), level, self.length.value)
                self.leaderboard.show_standings(standings, players.current, level)
            else:
                self.leaderboard.show_rivalries(matches.rivalries(players.everyone()))
        except GameLabError as error:
            self.said.emit(str(error), "bad")

    def _step_up(self, typed: str, side: int) -> None:
        """A challenger plays a whole match, so an endless one is given a length."""
        players = self._lab.players
        player = players.names.enrol(typed)
        if self._is_alone:
            players.choose(player)
        elif player == players.names.with_name(self.seats.typed[1 - side]):
            raise BadInput(f"{player.name} is staying on. Name the challenger.")
        else:
            self.seats.seat(side, player.name)
        self.close_card()
        self._stage.restart.click()
        self._stage.length.set_value(self._stage.length.value or self.length.value)

    def _name_the_pair(self) -> None:
        self._stage.pair.names = self.seats.names
        self._stage.refresh()

    def _ask_to_save(self) -> None:
        dialogs.ask_where_to_save(self._stage, "Save the report", "match.png", self._save)

    def _save(self, path: Path) -> None:
        try:
            self.report.save(path)
        except GameLabError as error:
            self.said.emit(str(error), "bad")
        else:
            self.said.emit(f"Saved the report as {path}.", "accent")
