"""Drives the dealer in the window: times each step, asks the bots through jobs, and saves."""

import random
import time

from PySide6.QtCore import QObject, QTimer, Signal

from gamelab.errors import GameLabError, StorageError
from gamelab.monkeystud.rules.hand import Hand, View
from gamelab.monkeystud.rules.narration import ANTES, DEAL, MOVE, PAYOUT, SHOWDOWN, Step
from gamelab.monkeystud.rules.recorded_hand import RecordedHand
from gamelab.monkeystud.table.all_in import ALL_IN, is_all_in
from gamelab.monkeystud.table.dealer import Dealer, Phase
from gamelab.monkeystud.table.records import Records
from gamelab.monkeystud.table.seated_bots import Answer, SeatedBots
from gamelab.monkeystud.table.session import Session
from gamelab.ui.lab import Lab
from gamelab.ui.monkeystud import chimes

SPEEDS = {"Slow": 1.7, "Normal": 1.0, "Fast": 0.5, "Turbo": 0.1}
_MILLISECONDS = {ANTES: 450, DEAL: 800, MOVE: 600, ALL_IN: 1400, SHOWDOWN: 1100, PAYOUT: 1800}
SUSPENSE = 2.2
"""How many times longer a card takes once someone is all in."""
AUDIBLE = 150
"""The fewest milliseconds that a step must last to get a sound. Shorter ones would only rattle."""


class Pacer(QObject):
    changed = Signal()
    seated = Signal(object)
    """Carries the `Session` of a game that is about to start."""
    stepped = Signal(object, int)
    """A `Step` to show, and the milliseconds that it may take."""
    faulted = Signal(object)
    warned = Signal(str)
    reload_failed = Signal(str)
    failed = Signal(str)
    """The game could not start or go on, and has been left."""

    def __init__(self, lab: Lab, records: Records, rng: random.Random) -> None:
        super().__init__()
        self.rng = rng
        self.dealer: Dealer | None = None
        self.game_id: int | None = None
        self.pace = 1.0
        self.skip_after_folding = self.paused = self._in_view = False
        self._lab, self._records = lab, records
        self._bots: SeatedBots | None = None
        self._leaving: list[SeatedBots] = []
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._advance)
        self._loader, self._asker, self._reloader, self._closer = (lab.job() for _ in range(4))
        self._loader.finished.connect(self._begin)
        self._asker.finished.connect(self._hear)
        for job in (self._loader, self._asker):
            job.failed.connect(self._give_up)
        self._reloader.failed.connect(lambda error: self.reload_failed.emit(str(error)))
        lab.on_close(self._shut_down)

    @property
    def phase(self) -> Phase:
        return self.dealer.phase if self.dealer else Phase.EMPTY

    @property
    def session(self) -> Session | None:
        return self.dealer.session if self.dealer else None

    def sit(self, session: Session, game_id: int | None = None, teaching: bool = False) -> None:
        """Start a game, or carry on with a saved one."""
        self._dismiss_bots()
        self.dealer = Dealer(session, lambda: self._save(session))
        self.dealer.teaching = teaching
        self.game_id, self.paused = game_id, False
        self._lab.sounds.prepare(*chimes.ALL)
        earlier = [] if game_id is None else self._records.hands_as_dealt(game_id)
        earlier.append(RecordedHand(session.hand.history, session.hand.holes))
        self._bots = SeatedBots(session.bots, self.rng.getrandbits(64), earlier)
        self._loader.call(self._bots.load_folders)
        self.seated.emit(session)
        self.changed.emit()

    def leave(self) -> None:
        """Stop the game. Everything is already saved."""
        self._dismiss_bots()
        self.dealer = None
        self.changed.emit()

    def waiting_for(self) -> tuple[str | None, str]:
        """The bot whose turn it is, and what it is doing."""
        if not (self.dealer and self._bots and (bot := self.dealer.bot_to_act)):
            return None, ""
        if self.paused:
            return bot, "To act"
        loading = self._asker.running and not self._bots.is_loaded(bot)
        return bot, "Warming up…" if loading else "Thinking…"

    def act(self, move: str) -> None:
        if self.dealer and self.phase is Phase.TURN:
            self.dealer.play(move)
            self._advance()

    def take_coaching(self) -> None:
        """Mark this game as coached, for good."""
        if (session := self.session) and not (session.coached or session.is_decided):
            session.coached = True
            if self.game_id is not None:
                self._save(session)

    def carry_on(self) -> None:
        if self.dealer:
            self.dealer.carry_on()
            if self.dealer.skipping:
                self.paused = False
                self._timer.stop()
            self._advance()

    def pause(self, paused: bool) -> None:
        self.paused = paused
        self._advance()

    def set_in_view(self, in_view: bool) -> None:
        """Say whether the table is on screen. A game waits while nobody can see it."""
        self._in_view = in_view
        self._timer.stop()
        if self.dealer:
            self.dealer.cover()
            self._advance()

    def reload(self, player: str) -> None:
        if (bots := self._bots) is not None:
            self._reloader.call(lambda: bots.reload(player))

    def _begin(self, warnings: list[str]) -> None:
        if warnings:
            self.warned.emit("\n".join(warnings))
        for step in self.dealer.begin() if self.dealer else ():
            self.stepped.emit(step, 0)
        self._advance()

    def _advance(self) -> None:
        """Go on until something takes time: a step, a bot or a person."""
        while self.dealer and self._bots and self.phase is Phase.PLAYING:
            if self.paused or not self._in_view or self._timer.isActive() or self._asker.running:
                break
            self._do_next(self.dealer, self._bots)
        self.changed.emit()

    def _do_next(self, dealer: Dealer, bots: SeatedBots) -> None:
        match dealer.advance():
            case Step() as step:
                self._show(step, dealer)
            case View() as view:
                self._asker.call(lambda: bots.decide(view))
            case Hand() as hand:
                self._asker.call(lambda: bots.end_hand(hand, list(dealer.session.entrants)))
            case None if dealer.phase is Phase.OVER:
                self._end(dealer.session)
            case None if dealer.phase in (Phase.TURN, Phase.COVERED):
                self._lab.sounds.play(chimes.YOUR_TURN)

    def _end(self, session: Session) -> None:
        if not session.is_watched:
            self._lab.sounds.play(chimes.FANFARE if session.people_left else chimes.KNOCKED_OUT)
        if session.game.winner is not None:
            self._dismiss_bots()

    def _show(self, step: Step, dealer: Dealer) -> None:
        session = dealer.session
        suspense = SUSPENSE if step.kind == DEAL and is_all_in(step.scene) else 1
        milliseconds = _MILLISECONDS[step.kind] * self.pace * suspense
        folded = bool(session.people_left) and not session.people_in_hand
        if dealer.skipping or (folded and self.skip_after_folding):
            milliseconds = milliseconds / 2 if step.kind == PAYOUT else 0
        elif step.kind == PAYOUT and dealer.people_showed(step):
            milliseconds /= 2  # The pause that follows is as long as the person likes.
        if milliseconds >= AUDIBLE:
            self._lab.sounds.play(chimes.sound_of(step, session.people))
        self._timer.start(round(milliseconds))
        moving = min(milliseconds, 800 * self.pace * suspense**0.5) * 0.85
        self.stepped.emit(step, round(moving))

    def _hear(self, answer: Answer) -> None:
        for fault in answer.faults:
            self.faulted.emit(fault)
        if self.dealer and self.dealer.session.hand.to_act is not None:
            self.dealer.play(answer.move)
        self._advance()

    def _save(self, session: Session) -> None:
        try:
            self.game_id = self._records.save(self.game_id, session, time.time())
        except StorageError as error:
            self._lab.warn(f"{error} You can play on, but this game may not be saved.")

    def _give_up(self, error: GameLabError) -> None:
        self.leave()
        self.failed.emit(str(error))

    def _stop(self) -> None:
        self._timer.stop()
        for job in (self._loader, self._asker, self._reloader):
            job.cancel()
        self._leaving = [bots for bots in (*self._leaving, self._bots) if bots and not bots.closed]
        self._bots = None

    def _dismiss_bots(self) -> None:
        self._stop()
        if self._leaving:
            self._closer.call(self._close_bots)

    def _shut_down(self) -> None:
        self._stop()
        self._close_bots()

    def _close_bots(self) -> None:
        for bots in self._leaving:
            bots.close()
