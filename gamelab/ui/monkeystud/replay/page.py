"""The Replay page: past games hand by hand, and any history that is pasted in."""

import time
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication, QShowEvent
from PySide6.QtWidgets import QComboBox, QListWidget, QPlainTextEdit, QStackedWidget, QWidget

from gamelab.errors import GameLabError
from gamelab.monkeystud.coaching.advice import Slip
from gamelab.monkeystud.coaching.records import CoachRecords
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.rules.history import SEAT, WIN, amounts, is_over
from gamelab.monkeystud.rules.history_parser import MAX_CHARACTERS
from gamelab.monkeystud.rules.narration import does, listed
from gamelab.monkeystud.rules.recorded_hand import RecordedHand, read_hand
from gamelab.monkeystud.table.records import Records, SavedGame, stacks_over_time
from gamelab.ui import theme
from gamelab.ui.dialogs import Dialog, confirm
from gamelab.ui.lab import Lab
from gamelab.ui.monkeystud.felt.banner import Banner
from gamelab.ui.monkeystud.log import Log
from gamelab.ui.monkeystud.replay.hand_view import HandPlayer
from gamelab.ui.monkeystud.replay.review import ReviewPanel
from gamelab.ui.monkeystud.replay.stacks import StackPlot
from gamelab.ui.widgets.controls import Button, Label, Segmented
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.panels import Notice, Panel
from gamelab.words import counted


class ReplayPage(QWidget):
    resume_wanted = Signal(int)
    deleting = Signal(int)
    """Both carry a saved game's id."""

    def __init__(self, lab: Lab, records: Records, reviews: CoachRecords) -> None:
        super().__init__()
        self._records = records
        self._games: list[SavedGame] = []
        self._hands: list[RecordedHand] = []
        self._title = ""
        self.notice = Notice(closable=True)
        self.player = HandPlayer(lab.settings)
        self.player.moved.connect(self._show_moment)
        self.tools = self._tools()
        """Goes in the tab's top row."""
        self.setLayout(
            row((column(self.notice, (self.player, 1)), 1), self._side(lab, reviews), gap=theme.GAP)
        )
        self._show_game()

    @property
    def game(self) -> SavedGame | None:
        place = self.games.currentIndex()
        return self._games[place] if place >= 0 else None

    def review(self, game: int) -> None:
        self._list_games(game)
        self._turn_side("review" if self.game and self.game.people else "hands")

    def follow_player(self) -> None:
        self._list_games(None)

    def turn_hand(self, by: int) -> None:
        if self._hands:
            self.hands.setCurrentRow(
                min(max(self.hands.currentRow() + by, 0), len(self._hands) - 1)
            )

    def show_history(self, text: str) -> None:
        """Replay a pasted history, or raise BadInput."""
        self.show_hand(read_hand(text), "Pasted hand")

    def show_hand(self, hand: RecordedHand, title: str, note: str = "") -> None:
        """Replay a hand that belongs to no saved game, from its decision if it names one."""
        self._title = title
        self.hands.setCurrentRow(-1)
        names = {each: hand.names.get(each, each) for each in amounts(hand.history, SEAT)}
        # The Arena names a built-in bot by its command's name, which is also that of its face.
        seats = [
            Entrant(each, name, name.partition("#")[0] or each) for each, name in names.items()
        ]
        self.player.load(hand.history, seats, hand.holes, hand.player)
        if hand.tokens is not None:
            self.player.go_to_token(hand.tokens)
            if hand.tokens >= len(hand.history.split()) and not is_over(hand.history):
                self.player.felt.show_turn(hand.player, "To act")
        self.notice.say(note)
        self._turn_side("log")

    def copy(self) -> None:
        if self.player.history:
            QGuiApplication.clipboard().setText(self.player.history)
            self.player.caption.setText("History copied")

    def paste(self) -> None:
        """Replay the clipboard. If that is no history, open it for editing, with the reason."""
        text = QGuiApplication.clipboard().text()
        try:
            self.show_history(text)
        except GameLabError as error:
            box = QPlainTextEdit(text if len(text) <= MAX_CHARACTERS else "", tabChangesFocus=True)
            box.setAccessibleName("History")
            box.setPlaceholderText("a:S:1000 b:S:1000 a:A:1 b:A:1 a:D:xx b:D:xx a:U:4s b:U:8h …")
            dialog = Dialog(
                self,
                "Replay a history",
                box,
                "Replay",
                lambda: self.show_history(box.toPlainText()),
            )
            dialog.notice.say(str(error) if text.strip() else "", "bad")
            dialog.resize(640, 360)
            dialog.open()

    def showEvent(self, event: QShowEvent) -> None:
        self._list_games(None)

    def _tools(self) -> QWidget:
        self.games = QComboBox(placeholderText="No games yet")
        self.games.setAccessibleName("Game")
        self.games.setFixedWidth(430)
        self.games.activated.connect(self._show_game)
        self.resume_button = Button("Resume", "fa6s.play", action=self._resume)
        self.delete_button = Button(
            "", "fa6s.trash", "quiet", "Delete this game", self._ask_to_delete
        )
        self.copy_button = Button("Copy history", "fa6s.copy", tip="Ctrl+C", action=self.copy)
        paste = Button("Paste history", "fa6s.paste", tip="Ctrl+V", action=self.paste)
        tools = QWidget()
        tools.setLayout(
            row(
                self.games, self.delete_button, self.resume_button, STRETCH, self.copy_button, paste
            )
        )
        return tools

    def _side(self, lab: Lab, reviews: CoachRecords) -> QWidget:
        self.hands = QListWidget()
        self.hands.setAccessibleName("Hands")
        self.hands.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.hands.currentRowChanged.connect(self._show_saved_hand)
        self._no_hands = Label("Finished hands are listed here.", "muted", wrap=True)
        self._no_hands.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.log = Log("Step through a hand to read it here.")
        self.plot = StackPlot()
        self.plot.picked.connect(self.hands.setCurrentRow)
        self.review_panel = ReviewPanel(lab, reviews)
        self.review_panel.opened.connect(self._open_decision)
        self.reviewee = QComboBox()
        self.reviewee.setAccessibleName("Whose decisions")
        self.reviewee.activated.connect(self._start_review)
        self._no_review = Label(kind="muted", wrap=True)
        self._no_review.setAlignment(Qt.AlignmentFlag.AlignCenter)

        self._sides = {name: QWidget() for name in ("hands", "log", "review")}
        listing = Panel("", self.hands, self._no_hands)
        self._sides["hands"].setLayout(
            column((listing, 1), (Panel("Stacks", (self.plot, 1)), 1), gap=theme.GAP)
        )
        self._sides["log"].setLayout(column(Panel("", self.log)))
        self._sides["review"].setLayout(
            column(self.reviewee, (self.review_panel, 1), (self._no_review, 1))
        )
        self._stack = QStackedWidget()
        for page in self._sides.values():
            self._stack.addWidget(page)
        self.sides = Segmented({name: name.title() for name in self._sides})
        self.sides.chosen.connect(self._turn_side)
        side = QWidget()
        side.setFixedWidth(330)
        side.setLayout(column(self.sides, (self._stack, 1)))
        return side

    def _turn_side(self, name: str) -> None:
        self.sides.set_value(name)
        self._stack.setCurrentWidget(self._sides[name])

    def _list_games(self, wanted: int | None) -> None:
        """Catch up with the table. The page stays as it is if nothing has been played since."""
        try:
            games = [game for game in self._records.games() if game.hands]
        except GameLabError as error:
            self.notice.complain(error)
            return
        known = {(game.id, game.hands) for game in self._games}
        played = [game.id for game in games if (game.id, game.hands) not in known]
        if games == self._games and wanted is None:
            return
        wanted = wanted or next(iter(played), None)
        self._games = games
        self.games.clear()
        self.games.addItems([_describe(game) for game in games])
        self.games.setCurrentIndex(
            next((at for at, game in enumerate(games) if game.id == wanted), 0)
        )
        self._show_game()

    def _show_game(self) -> None:
        game = self.game
        self.hands.clear()
        try:
            self._hands = self._records.hands(game.id) if game else []
        except GameLabError as error:
            self._hands = []
            self.notice.complain(error)
        self.hands.setVisible(bool(self._hands))
        self._no_hands.setVisible(not self._hands)
        self.delete_button.setEnabled(game is not None)
        self.resume_button.setVisible(game is not None and not game.is_decided)
        self.reviewee.clear()
        if game is not None and self._hands:
            self.reviewee.addItems([person.name for person in game.people])
            self.hands.addItems([_summary(hand, game) for hand in self._hands])
            self.plot.show_stacks(stacks_over_time(game, self._hands))
            self.hands.setCurrentRow(len(self._hands) - 1)
        else:
            self.player.load("", [], {}, None)
            hint = "Play a hand, or paste a history. Guest and each player have their own games."
            self.player.felt.show_banner(Banner("Nothing to replay yet", hint))
            self.plot.show_stacks({})
        self._start_review()

    def _show_saved_hand(self, place: int) -> None:
        self.plot.mark(place)
        if place < 0 or (game := self.game) is None:
            return
        hand = game.as_shown(self._hands[place])
        self._title = f"Hand {hand.number}"
        self.notice.clear()
        bottom = game.people[max(0, self.reviewee.currentIndex())].id if game.people else None
        self.player.load(hand.history, game.entrants, hand.holes, bottom)

    def _start_review(self) -> None:
        game, why_not = self.game, ""
        if game is None or not game.people or not self._hands:
            why_not = "Play a game yourself to have your decisions reviewed."
        elif not game.is_open_book:
            why_not = "A shared game is reviewed once it is over."
        self._no_review.setText(why_not)
        self._no_review.setVisible(bool(why_not))
        self.reviewee.setVisible(not why_not and self.reviewee.count() > 1)
        person = game and not why_not and (game, game.people[self.reviewee.currentIndex()].id)
        self.review_panel.review(person or None)
        self.review_panel.setVisible(not why_not)

    def _open_decision(self, slip: Slip) -> None:
        self.hands.setCurrentRow([hand.number for hand in self._hands].index(slip.number))
        self.player.go_to_token(slip.advice.turn.token)

    def _show_moment(self) -> None:
        self.copy_button.setEnabled(bool(self.player.history))
        self.log.clear()
        steps = self.player.steps[: self.player.stepper.at + 1]
        for step in steps:
            self.log.add_step(step, self._title)
        told = self.player.history.split()[: steps[-1].tokens if steps else 0]
        self.review_panel.explain(" ".join(told))

    def _resume(self) -> None:
        if self.game is not None:
            self.resume_wanted.emit(self.game.id)

    def _ask_to_delete(self) -> None:
        if (game := self.game) is not None:
            detail = f"The game and its {counted(game.hands, 'hand')} will be gone for good."
            if game.at_stake:
                detail += " It is rated and unfinished, so it will count as a loss."
            confirm(self, "Delete this game?", detail, "Delete", partial(self._delete, game.id))

    def _delete(self, game: int) -> None:
        self.deleting.emit(game)
        self._records.delete(game, time.time())
        self._list_games(None)


def _describe(game: SavedGame) -> str:
    when = time.strftime("%d %b %H:%M", time.localtime(game.started))
    lost = "given up" if game.given_up else "lost"
    result = f"{game.winner.name} won" if game.winner else lost if game.is_decided else "unfinished"
    names = [entrant.name for entrant in game.entrants]
    who = listed(names) if len(names) == 2 else f"{len(names)} players"
    return f"{when}, {who}, {counted(game.hands, 'hand')}: {result}"


def _summary(hand: RecordedHand, game: SavedGame) -> str:
    (winner, chips), *others = amounts(hand.history, WIN).items()
    if others:
        return f"{hand.number}.  Split {len(others) + 1} ways, {chips:,} each"
    return f"{hand.number}.  {does(game.names[winner], 'win')} {chips:,}"
