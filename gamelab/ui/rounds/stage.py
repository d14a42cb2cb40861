"""The match and its controls: against the computer, or between two people."""

import time
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from gamelab.rps.match.match import SHORTEST_WATCH, USUAL_WATCH, Match
from gamelab.rps.match.phases import Phase
from gamelab.rps.match.tells import LONGEST_WATCH
from gamelab.rps.match.two_players import TwoPlayerMatch
from gamelab.rps.match.watcher import RoundSight
from gamelab.rps.players.versus import Versus
from gamelab.rps.rules import Move
from gamelab.ui.camera.pane import CameraPane
from gamelab.ui.lab import Lab
from gamelab.ui.rounds import chant
from gamelab.ui.rounds.controls import NumberChoice, ThrowButton
from gamelab.ui.rounds.scoreboard import Scoreboard
from gamelab.ui.widgets.controls import Button, Segmented, set_tip
from gamelab.ui.widgets.layout import STRETCH, row
from gamelab.ui.widgets.panels import Panel

TICK_MS = 33
MODES = {"one": "One player", "two": "Two players"}
MODE_TIPS = {
    "one": "Pump and throw, or hold up a hand to be counted in",
    "two": "It referees two people at one camera",
}
SIDES = ("Left", "Right")
LENGTHS = {0: "Endless"} | {wins: f"First to {wins}" for wins in (1, 2, 3, 5, 10, 20)}
WATCHES = {0: "No time to think"} | {
    seconds: f"Think {seconds} s" for seconds in range(SHORTEST_WATCH, LONGEST_WATCH + 1)
}


class Stage(Panel):
    """The scoreboard with its choices and buttons. The choices are saved under `name`."""

    changed = Signal()
    """The match has moved to another phase, beat or round."""
    mode_changed = Signal()

    def __init__(self, lab: Lab, name: str, versus: Versus, pane: CameraPane) -> None:
        super().__init__()
        self.setAccessibleName("Match")
        self._settings, self._sounds, self._name = lab.settings, lab.sounds, name
        self._versus, self._pane = versus, pane
        self.pair = TwoPlayerMatch(versus.match.moves, SIDES, time.monotonic)
        self.scoreboard = Scoreboard(versus.match, lab.settings)
        self._shown: object = None
        self._said: object = None
        self._timer = QTimer(self, interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self.choices, self.buttons = QWidget(), QWidget()
        self._add_choices()
        self._add_buttons()
        for part in (self.choices, self.scoreboard, self.buttons):
            self.body.addWidget(part, part is self.scoreboard)
        pane.seen.connect(self._see)
        pane.live_changed.connect(self._follow_camera)
        lab.on_close(self._timer.stop)
        self._apply_choices()

    @property
    def match(self) -> Match | TwoPlayerMatch:
        return self.pair if self.mode.value == "two" else self._versus.match

    def choose_mode(self, mode: str) -> None:
        self.mode.set_value(mode)
        self._settings.set(f"{self._name}.mode", mode)
        self.cancel()
        self._save_choices()
        self.mode_changed.emit()

    def start(self) -> None:
        """What Space does: begin a new match if this one is over, or else count the player in."""
        match = self.match
        if match.score.is_final:
            self.restart.click()
        else:
            self._sounds.prepare(*chant.ALL)
            match.start(self._may_watch)
            self.refresh()

    def cancel(self) -> None:
        self._versus.match.cancel()
        self.pair.cancel()
        self.refresh()

    def take_out(self) -> None:
        if self.match.score.may_take_out:
            (self.pair if self.match is self.pair else self._versus).take_out()
            self.refresh()

    def put_right(self, move: Move, seat: int = 0) -> None:
        self.match.put_right(move, seat)
        self.refresh()

    def refresh(self) -> None:
        match = self.match
        if self._moment() != self._shown and (sound := chant.sound_of(match)):
            self._sounds.play(sound)
        self._shown = self._moment()
        is_ready = match.phase is not Phase.WAITING
        self.restart.setEnabled(is_ready)
        self.play.setEnabled(is_ready)
        for button in self.throws.values():
            button.setEnabled(is_ready and not match.score.is_final and match is not self.pair)
        text, icon = self._main_action()
        if text != self.play.text():
            self.play.setText(text)
            self.play.set_icon(icon)
        has_time_to_think = isinstance(match, Match) and match.watch_seconds > 0
        self.play.setVisible(has_time_to_think or match.score.is_final)
        self.scoreboard.refresh()
        self._run_timer()
        self.changed.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.match.beats or self.match.is_running:
            self.cancel()

    def _add_choices(self) -> None:
        def saved(key: str, usual: int) -> int:
            return self._settings.get(f"{self._name}.{key}", usual)

        self.mode = Segmented(MODES)
        mode = self._settings.get(f"{self._name}.mode", "")
        self.mode.set_value(mode)
        self.mode.chosen.connect(self.choose_mode)
        for each, tip in MODE_TIPS.items():
            set_tip(self.mode.buttons[each], tip)
        self.length = NumberChoice("Length of the match", LENGTHS, saved("first_to", 0), 0)
        # Earlier releases saved a time to think whether or not their "timed" mode was on.
        think = saved("think", saved("thinking", USUAL_WATCH) if mode == "timed" else 0)
        self.watch = NumberChoice("Time to think before the count", WATCHES, think, 0)
        for choice in (self.length, self.watch):
            choice.currentIndexChanged.connect(self._save_choices)
        self.restart = Button("", "fa6s.rotate-left", "quiet", "New match (N)", self._restart)
        self.full_screen = Button("", "fa6s.expand", "quiet", "Full screen (F)")
        self.choices.setLayout(
            row(self.mode, STRETCH, self.watch, self.length, self.restart, self.full_screen, gap=4)
        )

    def _add_buttons(self) -> None:
        self.throws = {x: ThrowButton(x, partial(self._throw, x)) for x in self.pair.moves}

        self.play = Button(kind="primary", action=self._start_or_stop)
        self.play.setMinimumSize(112, 38)
        self.buttons.setLayout(row(*self.throws.values(), self.play, gap=6))

    def _save_choices(self) -> None:
        self._settings.set(f"{self._name}.think", self.watch.value)
        self._settings.set(f"{self._name}.first_to", self.length.value)
        self._apply_choices()

    def _apply_choices(self) -> None:
        alone, mode = self._versus.match, self.mode.value
        alone.watch_seconds = self.watch.value
        for match in (alone, self.pair):
            score, was_final = match.score, match.score.is_final
            score.first_to = self.length.value or None
            if score.is_final and not was_final and match.phase is not Phase.WAITING:
                match.restart()  # Nobody wins by moving the finish line.
        self.watch.setVisible(mode != "two")
        for button in self.throws.values():
            button.setVisible(mode != "two")

        self.scoreboard.match, self._shown = self.match, self._moment()
        self.refresh()

    @property
    def _may_watch(self) -> bool:
        return self._pane.live or self._pane.is_starting

    def _follow_camera(self, is_live: bool) -> None:
        self.scoreboard.has_camera = is_live
        self._versus.match.forget_face()
        self.pair.hint = ""
        if is_live:
            self._sounds.prepare(*chant.ALL)
        elif self._pane.isVisible():
            self._versus.match.lose_camera("The camera stopped.")
            self.pair.cancel()
        self.refresh()

    def _restart(self) -> None:
        self.match.restart()
        self.refresh()

    def _start_or_stop(self) -> None:
        if self.match.is_running:
            self.cancel()
        else:
            self.start()

    def _throw(self, move: Move) -> None:
        self._versus.match.press(move)
        self.refresh()

    def _see(self, sight: RoundSight) -> None:
        if self.match is self.pair:
            self.pair.see(sight.frame.time, sight.found)
        else:
            self._versus.match.see(sight.frame.time, sight.found[0], sight.face)
        if self._moment() != self._shown:
            self.refresh()
        elif (words := self.scoreboard.words) != self._said:
            self._said = words
            self.scoreboard.refresh()
        self._run_timer()

    def _tick(self) -> None:
        self.match.tick()
        self.scoreboard.animate()
        if self._moment() != self._shown:
            self.refresh()
        self._run_timer()

    def _moment(self) -> object:
        return self.match.phase, self.match.beats, len(self.match.score.rounds)

    def _run_timer(self) -> None:
        if not self.isVisible() or not (self.match.is_running or self.scoreboard.is_moving):
            self._timer.stop()
        elif not self._timer.isActive():
            self._timer.start()

    def _main_action(self) -> tuple[str, str]:
        if self.match.score.is_final:
            return "New match", "fa6s.rotate-left"
        if self.match.is_running:
            return "Call off", "fa6s.stop"
        return "Play", "fa6s.play"
