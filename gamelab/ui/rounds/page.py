"""The page on which both hand games are played."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtGui import QActionGroup, QHideEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from gamelab.errors import StorageError
from gamelab.rps.match.phases import Phase
from gamelab.rps.match.words import rounds_in_words
from gamelab.rps.rules import KEYS, Move
from gamelab.ui import dialogs, theme
from gamelab.ui.lab import Lab
from gamelab.ui.rounds.analysis.drawer import Analysis
from gamelab.ui.rounds.full_screen import FullScreen
from gamelab.ui.rounds.player_rounds import PlayerRounds
from gamelab.ui.rounds.proof import ProofDialog, describe_seal
from gamelab.ui.rounds.room.host import Host
from gamelab.ui.rounds.round_camera import RoundCamera
from gamelab.ui.rounds.stage import Stage
from gamelab.ui.rounds.strip import Strip
from gamelab.ui.rounds.true_throw import TrueThrow
from gamelab.ui.tab import Tab
from gamelab.ui.widgets.controls import Button, Label
from gamelab.ui.widgets.layout import column, row
from gamelab.ui.widgets.panels import Notice, Panel

GAP = 10
FULL_SCREEN_KEYS = "Esc leaves full screen\nX: not my throw\nW: next challenger\nB: leaderboard"
HOW_TO_PLAY = """
**With a camera,** pump your fist and throw on the third beat or the fourth. Or hold a hand up and
keep it still: it counts you in, and reads what is there on “Shoot!” If it misreads a throw, press
X and say what it was. **Without one,** throw with the keys at any time.

Between rounds the computer watches you for *tells*; give yourself **time to think** and it watches
for longer. With **Two players** it referees the left of the picture against the right.

**It cannot cheat.** By the second beat it has *sealed* its move, and a shape that you showed early
has no part in it. The seal is a SHA-256 fingerprint that fits no other move: click it to check.
"""


class RoundsPage(QWidget):
    """The camera, the stage and the past rounds. `levels` names each opponent and says what it
    does, and choices are saved under `name`."""

    def __init__(
        self,
        lab: Lab,
        name: str,
        moves: Sequence[Move],
        levels: Mapping[str, str],
        camera: RoundCamera,
    ) -> None:
        super().__init__()
        self._settings, self._name, self._levels = lab.settings, name, levels
        level = lab.settings.get(f"{name}.level", "")
        self.rounds = PlayerRounds(lab, moves, level if level in levels else next(iter(levels)))
        self.versus, self.camera = self.rounds.versus, camera
        self.stage = Stage(lab, name, self.versus, camera)
        self.host = Host(lab, self.stage, self.rounds, camera)
        self.notice = Notice(closable=True)
        self.analysis = Analysis(lab, self.versus, camera)
        self.drawers: dict[QWidget, Button] = {}
        self._trouble = ""
        self._lay_out()
        self.add_drawer("Analysis", "fa6s.brain", "What it sees and thinks (A)", self.analysis)

        self.host.said.connect(self.notice.say)
        self.rounds.changed.connect(self.stage.refresh)
        self.rounds.said.connect(self.notice.say)
        self.stage.changed.connect(self._refresh)
        self.stage.full_screen.clicked.connect(self.screenful.toggle)
        self.screenful.toggled.connect(self._show_for_a_room)
        camera.two_want_to_play.connect(partial(self.stage.choose_mode, "two"))
        camera.picture_changed.connect(self._share_width)
        self._share_width(camera.has_picture)
        self._refresh()

    def add_drawer(self, title: str, icon: str, tip: str, drawer: QWidget) -> Button:
        """Add a panel that a button opens below the match. One is open at a time."""
        button = Button(title, icon, "quiet", tip, partial(self._toggle_drawer, drawer))
        button.setCheckable(True)
        button.setChecked(self._settings.get(f"{self._name}.drawer", "") == title)
        self.drawers[drawer] = button
        self._reason_row.insertWidget(self._reason_row.count() - 1, button)
        self._column.addWidget(drawer)
        drawer.setFixedHeight(168)
        drawer.setVisible(button.isChecked())
        return button

    def bind_keys(self, tab: Tab) -> None:
        bind, stage = partial(tab.bind, page=self.screenful), self.stage
        for move, button in stage.throws.items():
            bind(KEYS[move], f"Throw {move.word}", button.click)
        bind("X", "That was not my throw", self.take_out.click)
        for move in stage.throws:
            answer = self.true_throw.answers[0, move]
            bind(
                f"Shift+{KEYS[move]}",
                f"After X: it was {move.word}",
                partial(_click_if_shown, answer),
            )
        bind("Space", "Count me in, or go on from a card", self.host.go_on)
        bind("Esc", "Call off the round, or leave full screen", self._escape)
        bind("Q", "One player or two", partial(stage.mode.turn, 1))
        bind("M", "Sound on or off", lambda: self._settings.set("sound", not self._settings.sound))
        bind("N", "New match", stage.restart.click)
        bind("F", "Full screen", self.screenful.toggle)
        self.host.bind_keys(bind)
        tab.bind("A", "The analysis", self.drawers[self.analysis].click, self)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.screenful.set_full(False)

    def _lay_out(self) -> None:
        self.strip = Strip(self.stage.match)
        self.true_throw = TrueThrow(self.stage.match.moves, self.stage.put_right)
        self.take_out = Button(
            "Not my throw", "fa6s.xmark", tip="Take out the last round (X)", action=self._take_out
        )
        self.seal = Button("", "fa6s.lock", "quiet", "See the proof of fair play", self._show_proof)
        self.seal.setStyleSheet("padding: 0; font-size: 11px")
        self._leave = Label(FULL_SCREEN_KEYS, "muted")
        self._leave.hide()
        self.reason = Label()
        self.reason.setWordWrap(True)
        self.reason.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.more = Button("", "fa6s.ellipsis", "quiet", "Choose the opponent, or export rounds")
        menu, one_of = QMenu(self), QActionGroup(self)
        self.levels = {
            level: menu.addAction(f"{level.capitalize()} opponent") for level in self._levels
        }
        for level, choice in self.levels.items():
            choice.setCheckable(True)
            choice.setChecked(level == self.rounds.level)
            choice.triggered.connect(lambda _=False, level=level: self._choose_level(level))
            one_of.addAction(choice)
        menu.addSeparator()
        self._export = menu.addAction("Export rounds as CSV…", self._ask_where_to_export)
        self._forget = menu.addAction("Forget the guest’s rounds…", self._ask_to_forget)
        self.more.setMenu(menu)
        self._reason_row = row(
            (self.reason, 1), self.host.report_button, self.host.board_button, self.more, gap=6
        )
        self._opponent = QWidget()
        self._opponent.setLayout(self._reason_row)

        self._beside_strip = QWidget()
        self._beside_strip.setLayout(column(self.take_out, self.seal, gap=2))
        past = Panel("", row((self.strip, 1), self._beside_strip, self._leave))
        past.body.setContentsMargins(theme.GAP, 8, theme.GAP, 8)
        self._table = row(self.camera, self.stage, gap=GAP)
        self.screenful = FullScreen()
        self.screenful.setLayout(column((self._table, 1), self.true_throw, past, gap=GAP))
        self._column = column(self.notice, (self.screenful, 1), self._opponent, gap=8)
        self.setLayout(self._column)

    def _refresh(self) -> None:
        match, versus = self.stage.match, self.versus
        is_alone = match is versus.match
        self.camera.follow(match)
        self.strip.match = match
        self.strip.refresh()
        self.true_throw.follow(match)
        self.take_out.setEnabled(match.score.may_take_out and match.phase is not Phase.WAITING)
        self.seal.setText(describe_seal(versus.match))
        self.seal.setVisible(is_alone)
        self.reason.setText((versus.reason or self._levels[self.rounds.level]) if is_alone else "")
        analyse = self.drawers[self.analysis]
        analyse.setEnabled(is_alone)
        for part in (analyse, self.more):
            part.setVisible(is_alone)
        self.analysis.setVisible(is_alone and analyse.isChecked())
        self._export.setEnabled(bool(self.rounds.profile.total))
        self._forget.setVisible(versus.profile.player.is_guest)
        if versus.trouble != self._trouble:
            self._trouble = versus.trouble
            self.notice.say(versus.trouble, "warning")
        self.analysis.refresh()

    def _choose_level(self, level: str) -> None:
        self._settings.set(f"{self._name}.level", level)
        self.rounds.choose_level(level)

    def _toggle_drawer(self, chosen: QWidget) -> None:
        is_open = self.drawers[chosen].isChecked()
        self._settings.set(f"{self._name}.drawer", self.drawers[chosen].text() if is_open else "")
        for drawer, button in self.drawers.items():
            button.setChecked(False)
            drawer.hide()
        self.drawers[chosen].setChecked(is_open)
        chosen.setVisible(is_open)

    def _share_width(self, has_picture: bool) -> None:
        self._table.setStretch(0, 10 if has_picture else 4)
        self._table.setStretch(1, 17 if self.screenful.isWindow() else 11)

    def _show_for_a_room(self, is_full: bool) -> None:
        heading = self.camera.title, self.camera.picker, self.camera.skeleton
        for part in (*heading, self.stage.choices, self.stage.buttons, self._beside_strip):
            part.setVisible(not is_full)
        self._share_width(self.camera.has_picture)
        self._leave.setVisible(is_full)
        self.camera.setVisible(self.camera.has_picture or not is_full)
        self.strip.setMinimumHeight(self.screen().size().height() // 10 if is_full else 54)
        self.screenful.setContentsMargins(*[theme.GAP if is_full else 0] * 4)

    def _escape(self) -> None:
        if not self.host.close_card():
            self.stage.cancel()
            self.screenful.set_full(False)

    def _take_out(self) -> None:
        try:
            self.stage.take_out()
        except StorageError as error:
            self.notice.say(f"{error} The round still counts.", "bad")

    def _show_proof(self) -> None:
        ProofDialog(self, self.versus.match).open()

    def _ask_where_to_export(self) -> None:
        dialogs.ask_where_to_save(self, "Export rounds", self.rounds.file_name, self.rounds.export)

    def _ask_to_forget(self) -> None:
        detail = (
            f"This deletes {rounds_in_words(self.rounds.profile.total)}, all that the computer "
            "has learned from them, and the guest’s place on the leaderboard. It cannot be undone."
        )
        dialogs.confirm(self, "Forget the guest?", detail, "Forget", self.rounds.forget_guest)


def _click_if_shown(button: Button) -> None:
    if button.isVisible():
        button.click()
