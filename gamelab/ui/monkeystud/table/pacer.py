"""Runs a game at the table: paces its steps, asks the bots, waits for people, and saves."""

import random
import time
from enum import Enum, auto

from PySide6.QtCore import QObject, QTimer, Signal

from gamelab.errors import StorageError
from gamelab.monkeystud.rules import narration
from gamelab.monkeystud.rules.history import CALL, FOLD
from gamelab.monkeystud.rules.narration import Step
from gamelab.monkeystud.table.records import Records
from gamelab.monkeystud.table.seated_bots import Answer, SeatedBots
from gamelab.monkeystud.table.session import Session
from gamelab.ui.lab import Lab

SPEEDS = {"Slow": 1.7, "Normal": 1.0, "Fast": 0.5, "Turbo": 0.1}
_MILLISECONDS = {
    narration.ANTES: 450,
    narration.DEAL: 800,
    narration.MOVE: 600,
    narration.SHOWDOWN: 1100,
    narration.PAYOUT: 1500,
}


class Phase(Enum):
    EMPTY = auto()
    LOADING = auto()
    PLAYING = auto()
    COVERED = auto()
    """The screen is being passed to the person whose turn it is."""
    TURN = auto()
    SHOWDOWN = auto()
    OVER = auto()


class Dealer(QObject):
    changed = Signal()
    stepped = Signal(object, int)
    """A `Step` to show, and the milliseconds that it may take."""
    faulted = Signal(object)
    failed = Signal(str)

    def __init__(self, lab: Lab, records: Records, rng: random.Random) -> None:
        super().__init__()
        self.rng = rng
        self.phase = Phase.EMPTY
        self.session: Session | None = None
        self.game_id: int | None = None
        self.viewer: str | None = None
        """The one person whose hole card may be on the screen."""
        self.pace = 1.0
        self.skip_after_folding = False
        self.check_fold = False
        self.paused = False
        self._lab, self._records = lab, records
        self._crew: SeatedBots | None = None
        self._leaving: list[SeatedBots] = []
        self._shown = 0
        self._in_view = self._skipping = self._bots_told = self._watching_on = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._advance)
        self._loader, self._asker, self._reloader = lab.job(), lab.job(), lab.job()
        self._closer = lab.job()
        self._loader.finished.connect(self._begin)
        self._asker.finished.connect(self._hear)
        for job in (self._loader, self._asker):
            job.failed.connect(self._give_up)
        self._reloader.failed.connect(self.failed)
        lab.on_close(self._shut_down)

    @property
    def may_act_ahead(self) -> bool:
        """Whether the one person at the table is in a hand, waiting for their turn."""
        session = self.session
        if session is None or session.hand.to_act is None or self.phase is not Phase.PLAYING:
            return False
        return session.people_in_hand == [self.viewer]

    def sit(self, session: Session, game_id: int | None = None) -> None:
        """Start a game, or carry on with a saved one."""
        self.leave()
        self.session, self.game_id = session, game_id
        self._watching_on = not session.people_left
        self._crew = SeatedBots(session.bots, self.rng.getrandbits(64))
        self._loader.call(self._crew.load_folders)
        self._enter(Phase.LOADING)

    def leave(self) -> None:
        """Everything is already saved, so this only stops the game."""
        self._dismiss_crew()
        self.session = self.viewer = None
        self.paused = False
        self._enter(Phase.EMPTY)

    def steps(self) -> list[Step]:
        """The steps of this hand that have been shown, as the viewer may see them."""
        return self._all_steps()[: self._shown]

    def waiting_for(self) -> tuple[str | None, str]:
        """The bot whose turn it is, once the table has caught up, and what it is doing."""
        session, crew = self.session, self._crew
        if session is None or crew is None or self._shown < len(self._all_steps()):
            return None, ""
        player = session.hand.to_act
        if player is None or player in session.people:
            return None, ""
        loading = self._asker.running and not crew.is_loaded(player)
        return player, "Warming up…" if loading else "Thinking…"

    def act(self, move: str) -> None:
        if self.phase is Phase.TURN:
            self._play(move)

    def carry_on(self) -> None:
        """Lift the cover, deal the next hand, or hurry through a hand that no person is in."""
        if self.session is None:
            return
        if self.phase is Phase.COVERED:
            self.viewer = self.session.hand.to_act
            self._enter(Phase.TURN)
        elif self.phase is Phase.SHOWDOWN:
            self._next_hand(self.session)
        elif self.phase is Phase.OVER and self.session.game.winner is None:
            self._watching_on = True
            self._next_hand(self.session)
        elif self.phase is Phase.PLAYING and not self.session.people_in_hand:
            self._skipping, self.paused = True, False
            self._timer.stop()
            self._advance()

    def pause(self, paused: bool) -> None:
        self.paused = paused
        self.changed.emit()
        self._advance()

    def set_in_view(self, in_view: bool) -> None:
        """A game waits while nobody can see it."""
        self._in_view = in_view
        self._timer.stop()
        if self.session and self.phase is Phase.TURN and len(self.session.people_left) > 1:
            self.viewer = None
            self._enter(Phase.COVERED)
        self._advance()

    def reload(self, player: str) -> None:
        if (crew := self._crew) is not None:
            self._reloader.call(lambda: crew.reload(player))

    def _enter(self, phase: Phase) -> None:
        self.phase = phase
        self.changed.emit()

    def _all_steps(self) -> list[Step]:
        if self.session is None:
            return []
        _, history, holes = self.session.played
        seen = {person: card for person, card in holes.items() if person == self.viewer}
        return narration.tell(history, self.session.names, seen)

    def _begin(self) -> None:
        if self.session is not None:
            self._open_hand(self.session)
            if self.session.moves:  # A resumed hand has been seen before.
                for step in self._all_steps():
                    self._shown += 1
                    self.stepped.emit(step, 0)
            self._advance()

    def _open_hand(self, session: Session) -> None:
        self._shown = 0
        self._skipping = self._bots_told = self.check_fold = False
        people = session.people_left
        self.viewer = people[0] if len(people) == 1 else None
        self._save(session)
        self._enter(Phase.PLAYING)

    def _next_hand(self, session: Session) -> None:
        session.next_hand()
        self._open_hand(session)
        self._advance()

    def _advance(self) -> None:
        """Do the next thing, unless something is still under way."""
        session, crew = self.session, self._crew
        held = self.paused or not self._in_view or self._timer.isActive() or self._asker.running
        if session is None or crew is None or held or self.phase is not Phase.PLAYING:
            return
        hand, steps = session.hand, self._all_steps()
        if self._shown < len(steps):
            self._show(steps[self._shown], session)
        elif hand.to_act in session.people:
            self._offer_turn(session)
        elif hand.to_act is not None:
            view = hand.view(hand.to_act)
            self._asker.call(lambda: crew.decide(view))
            self.changed.emit()
        elif not self._bots_told:
            self._bots_told = True
            self._asker.call(lambda: crew.end_hand(hand, list(session.entrants)))
        elif session.game.winner is not None:
            self._dismiss_crew()
            self._enter(Phase.OVER)
        elif not session.people_left and not self._watching_on:
            self._enter(Phase.OVER)
        elif self._people_showed(steps[-1], session):
            self._enter(Phase.SHOWDOWN)
        else:
            self._next_hand(session)

    def _show(self, step: Step, session: Session) -> None:
        milliseconds = _MILLISECONDS[step.kind] * self.pace
        folded = bool(session.people_left) and not session.people_in_hand
        if self._skipping or (folded and self.skip_after_folding):
            milliseconds = milliseconds / 2 if step.kind == narration.PAYOUT else 0
        elif step.kind == narration.PAYOUT and self._people_showed(step, session):
            milliseconds /= 2  # The pause that follows is as long as the person likes.
        self._shown += 1
        self._timer.start(round(milliseconds))
        self.stepped.emit(step, round(min(milliseconds, 800 * self.pace) * 0.85))
        self.changed.emit()

    def _people_showed(self, step: Step, session: Session) -> bool:
        return any(seat.shown and each in session.people for each, seat in step.scene.seats.items())

    def _offer_turn(self, session: Session) -> None:
        hand = session.hand
        if not hand.to_call and not hand.to_raise:
            self._play(CALL)  # Someone is all in, so there is nothing to choose.
        elif self.check_fold:
            self._play(FOLD)
        else:
            self._enter(Phase.TURN if hand.to_act == self.viewer else Phase.COVERED)

    def _hear(self, answer: Answer) -> None:
        for fault in answer.faults:
            self.faulted.emit(fault)
        if self.session is not None and self.session.hand.to_act is not None:
            self._play(answer.move)
        else:
            self._advance()

    def _play(self, move: object) -> None:
        if (session := self.session) is None:
            return
        if session.hand.to_act in session.people:
            self.check_fold = False
            if len(session.people_left) > 1:
                self.viewer = None
        session.act(move)
        self._save(session)
        self._enter(Phase.PLAYING)
        self._advance()

    def _save(self, session: Session) -> None:
        try:
            self.game_id = self._records.save(self.game_id, session, time.time())
        except StorageError as error:
            self._lab.warn(f"{error} You can play on, but this game may not be saved.")

    def _give_up(self, reason: str) -> None:
        self.leave()
        self.failed.emit(reason)

    def _stop(self) -> None:
        self._timer.stop()
        for job in (self._loader, self._asker, self._reloader):
            job.cancel()
        self._leaving = [crew for crew in (*self._leaving, self._crew) if crew and not crew.closed]
        self._crew = None

    def _dismiss_crew(self) -> None:
        self._stop()
        if self._leaving:
            self._closer.call(self._close_crews)

    def _shut_down(self) -> None:
        self._stop()
        self._close_crews()

    def _close_crews(self) -> None:
        for crew in self._leaving:
            crew.close()
