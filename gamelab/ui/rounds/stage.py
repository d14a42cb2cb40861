"""A match against the computer, played by camera or by keys."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from gamelab.rps.match.gestures import Reading, read_throw
from gamelab.rps.match.match import (
    BETWEEN_ROUNDS,
    LONGEST_THINKING,
    SHORTEST_THINKING,
    USUAL_THINKING,
    Match,
    Phase,
    Round,
)
from gamelab.rps.match.tells import Tells
from gamelab.rps.rules import Move
from gamelab.ui.camera.pane import CameraPane
from gamelab.ui.lab import Lab
from gamelab.ui.rounds.controls import NumberChoice, ThrowButton
from gamelab.ui.rounds.icons import KEYS
from gamelab.ui.rounds.proof import ProofDialog
from gamelab.ui.rounds.scoreboard import Arena
from gamelab.ui.rounds.words import describe_seal
from gamelab.ui.sounds import BEAT, THROW
from gamelab.ui.tab import Tab
from gamelab.ui.widgets.controls import Button, set_tip
from gamelab.ui.widgets.layout import row
from gamelab.ui.widgets.panels import Panel
from gamelab.vision.camera.pipeline import Sight

TICK_MS = 33
TELLS_EVERY_SECONDS = 0.2
LENGTHS = {0: "Endless"} | {wins: f"First to {wins}" for wins in (1, 2, 3, 5, 10, 20)}
THINKING_TIMES = {n: f"Think {n} s" for n in range(SHORTEST_THINKING, LONGEST_THINKING + 1)}


class Stage(Panel):
    """Waits for `new_match`. `choose` may be asked again before a round is played; the last
    answer is the one that counts. Choices are saved under `name`."""

    played = Signal(Round)
    thinking = Signal(object)
    """The tells so far, a few times a second while the player thinks."""

    def __init__(
        self,
        lab: Lab,
        name: str,
        moves: Sequence[Move],
        choose: Callable[[Tells], Move],
        pane: CameraPane,
        read: Callable[[Sight], Reading] | None = None,
    ) -> None:
        super().__init__("Round 1")
        self.setAccessibleName("Match")
        self.match = Match(moves, choose, time.monotonic, self.played.emit)
        self.sounds = lab.sounds
        self._settings, self._name, self._pane = lab.settings, name, pane
        self._read = read or (lambda sight: read_throw(sight.hand))
        self._shown: tuple[Phase, int] | None = None
        self._told = 0.0
        self._timer = QTimer(self, interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._add_choices()
        self._add_arena()
        pane.seen.connect(self._see)
        pane.live_changed.connect(self._follow_camera)
        lab.settings.changed.connect(self._follow_sound)
        lab.on_close(self._timer.stop)
        self._follow_sound()
        self._apply_choices()

    def bind_keys(self, tab: Tab, page: QWidget | None = None) -> None:
        tab.bind("Space", "Play a round", self._start, page)
        for move, button in self.throws.items():
            tab.bind(KEYS[move], f"Throw {move.word}", button.click, page)
        tab.bind("Esc", "Call off the round", self.cancel, page)
        tab.bind("H", "Hands-free rounds on or off", self.hands_free.click, page)
        tab.bind("N", "New match", self.restart.click, page)
        tab.bind("M", "Sound on or off", self.mute.click, page)

    def new_match(self) -> None:
        """Start at nil all, perhaps with another player in front of the camera."""
        self.match.forget_face()
        self._restart()

    def pause(self) -> None:
        """Wait for `new_match` again."""
        self.match.pause()
        self._refresh()

    def cancel(self) -> None:
        self.match.cancel()
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.cancel()

    def _add_choices(self) -> None:
        def saved(key: str, usual: int) -> int:
            return self._settings.get(f"{self._name}.{key}", usual)

        self.thinking_time = NumberChoice(
            "Thinking time", THINKING_TIMES, saved("thinking", USUAL_THINKING), USUAL_THINKING
        )
        self.length = NumberChoice("Length of the match", LENGTHS, saved("first_to", 0), 0)
        self.hands_free = QCheckBox("Hands-free")
        self.hands_free.setChecked(bool(saved("hands_free", False)))
        self.hands_free.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        set_tip(self.hands_free, "Each round starts by itself after the last (H)")
        self.mute = Button(kind="quiet", tip="Sound on or off (M)", action=self._toggle_sound)
        self.restart = Button("", "fa6s.rotate-left", "quiet", "New match (N)", self._restart)
        for control in (self.thinking_time, self.length, self.hands_free, self.mute, self.restart):
            self.header.addWidget(control)
        self.header.setSpacing(6)
        self.thinking_time.currentIndexChanged.connect(self._save_choices)
        self.length.currentIndexChanged.connect(self._save_choices)
        self.hands_free.toggled.connect(self._save_choices)

    def _add_arena(self) -> None:
        self.arena = Arena(self.match, self._settings)
        self.seal = Button("", "fa6s.shield-halved", "quiet", "See the proof of fair play")
        self.seal.clicked.connect(self._show_proof)
        self.seal.setStyleSheet("padding: 0; font-size: 11px")
        self.seal.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.throws = {
            move: ThrowButton(move, partial(self._throw, move)) for move in self.match.moves
        }
        self.play = Button(kind="primary", action=self._start_or_stop)
        self.play.setFixedSize(138, 38)
        self.body.setSpacing(6)
        self.body.addWidget(self.arena, 1)
        self.body.addWidget(self.seal)
        self.body.addLayout(row(*self.throws.values(), self.play, gap=6))

    def _save_choices(self) -> None:
        self._settings.set(f"{self._name}.thinking", self.thinking_time.value)
        self._settings.set(f"{self._name}.first_to", self.length.value)
        self._settings.set(f"{self._name}.hands_free", self.hands_free.isChecked())
        self._apply_choices()

    def _apply_choices(self) -> None:
        match, was_over = self.match, self.match.is_over
        match.thinking_seconds = self.thinking_time.value
        match.first_to = self.length.value or None
        match.hands_free = self.hands_free.isChecked()
        if match.is_over and not was_over and match.phase is not Phase.WAITING:
            match.restart()  # Nobody wins by moving the finish line.
        self._refresh()

    def _toggle_sound(self) -> None:
        self._settings.set("sound", not self._settings.sound)

    def _follow_sound(self) -> None:
        self.mute.set_icon("fa6s.volume-high" if self._settings.sound else "fa6s.volume-xmark")

    def _follow_camera(self, live: bool) -> None:
        self.arena.watching, self.arena.showing = live, None
        self.match.forget_face()
        if not live and self._pane.isVisible():
            self.match.lose_camera("The camera stopped.")
        self._refresh()

    def _show_proof(self) -> None:
        self.cancel()
        ProofDialog(self, self.match).open()

    def _restart(self) -> None:
        self.match.restart()
        self._refresh()

    def _start(self) -> None:
        if not self.isVisible() or not self.isEnabled() or self.match.phase is Phase.WAITING:
            return
        if self.match.is_over:
            self.match.restart()
        else:
            self.sounds.prepare(BEAT, THROW)
            self.match.start(watching=self._pane.live or self._pane.is_starting)
        self._refresh()

    def _start_or_stop(self) -> None:
        if self.match.is_running:
            self.cancel()
        else:
            self._start()

    def _throw(self, move: Move) -> None:
        self.match.press(move)
        self._refresh()

    def _see(self, sight: Sight) -> None:
        if not self.isVisible():
            return
        reading = self._read(sight)
        nothing = "No throw" if sight.hand else "Show your hand"
        self._pane.view.set_caption(reading.move.capitalize() if reading.move else nothing)
        self.match.see(sight.frame.time, reading, sight.hand, sight.face)
        if reading.move != self.arena.showing:
            self.arena.showing = reading.move
            self.arena.update()

    def _tick(self) -> None:
        match = self.match
        match.tick()
        if match.phase is Phase.THINKING and time.monotonic() > self._told + TELLS_EVERY_SECONDS:
            self._told = time.monotonic()
            self.thinking.emit(match.tells_so_far())
        if self._moment() != self._shown or not (match.is_running or self.arena.is_moving):
            self._refresh()
        else:
            self.arena.animate()

    def _moment(self) -> tuple[Phase, int]:
        return self.match.phase, self.match.count if self.match.phase is Phase.COUNTING else 0

    def _refresh(self) -> None:
        match = self.match
        if self._moment() != self._shown and match.phase in (Phase.COUNTING, Phase.THROWING):
            self.sounds.play(BEAT if match.phase is Phase.COUNTING else THROW)
        self._shown = self._moment()

        played = match.wins + match.losses + match.ties
        self.title.setText(f"Round {played + (match.phase is not Phase.REVEALED)}")
        self.seal.setText(describe_seal(match))
        ready = match.phase is not Phase.WAITING
        for button in (self.play, self.restart, self.seal):
            button.setEnabled(ready)
        for button in self.throws.values():
            button.setEnabled(ready and not match.is_over)
        text, icon = self._main_action()
        self.play.setText(text)
        self.play.set_icon(icon)
        self.arena.refresh()

        if not self.isVisible() or not (match.is_running or self.arena.is_moving):
            self._timer.stop()
        elif not self._timer.isActive():
            self._timer.start()

    def _main_action(self) -> tuple[str, str]:
        if self.match.is_over:
            return "New match", "fa6s.rotate-left"
        if self.match.is_running:
            return "Stop" if self.match.phase in BETWEEN_ROUNDS else "Call off", "fa6s.stop"
        return "Play" if self._pane.live else "Count down", "fa6s.play"
