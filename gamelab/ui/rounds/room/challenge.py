"""Catch my tell on the stage: its button, and its card at the start and at each verdict."""

from PySide6.QtCore import QObject, QTimer

from gamelab.rps.match.phases import Phase
from gamelab.rps.players.versus import Versus
from gamelab.ui.camera.pane import CameraPane
from gamelab.ui.rounds.room.card import AFTER_REVEAL_MS
from gamelab.ui.rounds.room.challenge_card import ChallengeCard
from gamelab.ui.rounds.stage import Stage
from gamelab.ui.widgets.controls import Button

OFFER, STOP = "Catch my tell", "End challenge"


class CatchMyTell(QObject):
    def __init__(self, stage: Stage, versus: Versus, camera: CameraPane) -> None:
        super().__init__(stage)
        self._stage, self._versus, self._camera = stage, versus, camera
        tip = "Plant a signal, and see whether it can name it (T)"
        self.button = Button(OFFER, "fa6s.eye", tip=tip, action=self._offer_or_stop)
        self.button.setMinimumHeight(38)
        self.go = Button(kind="primary", action=self._go)
        self.again = Button("Another signal", action=self._offer)
        self.done = Button(STOP, action=self._stop)
        self.card = ChallengeCard(stage, self.go, self.again, self.done)
        self._is_offering = False
        self._announced: object = None
        self._last = versus.match.score.last
        self._verdict = QTimer(self, singleShot=True, interval=AFTER_REVEAL_MS)
        self._verdict.timeout.connect(self._show_guess)
        camera.live_changed.connect(self._update_offer)
        stage.changed.connect(self._follow)

    @property
    def why_not(self) -> str:
        if self._camera.why_no_face:
            return f"It needs the face model. {self._camera.why_no_face}"
        return "" if self._camera.live else "It needs the camera, to see your face. Switch one on."

    def _offer_or_stop(self) -> None:
        if self._versus.challenge:
            self._stop()
        elif self.card.isVisible():
            self.card.hide()
        elif self._stage.match is self._versus.match:
            self._offer()

    def _offer(self) -> None:
        self._stage.cancel()
        self._is_offering = True
        self._update_offer()
        self.card.open()

    def _update_offer(self) -> None:
        if self._is_offering:
            self.card.show_rules(self.why_not)
            self._set_buttons("Start (Space)", not self.why_not)

    def _go(self) -> None:
        self.card.hide()
        if self._is_offering and self._versus.match.phase is not Phase.WAITING:
            self._versus.begin_challenge()
            self._stage.refresh()

    def _stop(self) -> None:
        self._versus.end_challenge()
        self.card.hide()
        self._stage.refresh()

    def _follow(self) -> None:
        versus, match = self._versus, self._versus.match
        is_alone = self._stage.match is match
        is_left = not (is_alone and match.score.is_practice) and match.phase is not Phase.WAITING
        if versus.challenge and is_left:  # For a new match, or for two players.
            self._stop()
            return
        challenge = versus.challenge
        self.button.setVisible(is_alone)
        self.button.setText(STOP if challenge else OFFER)
        has_played, self._last = match.score.last is not self._last, match.score.last
        if is_alone and match.beats and self.card.isVisible():
            self.go.click()  # Whoever has read the card and begins to throw means to go on.
        if match.beats or has_played or not is_alone:
            self.card.hide()
        # It speaks when it first guesses, and again when it has shown what the guess is worth.
        news = versus.challenge and (versus.challenge.has_guessed, versus.challenge.has_shown)
        if news and any(news) and news != self._announced:
            self._verdict.start()
        self._announced = news

    def _show_guess(self) -> None:
        challenge = self._versus.challenge
        if challenge and challenge.has_guessed:
            self._stage.cancel()
            self._is_offering = False
            self.card.show_guess(challenge)
            self._set_buttons("Play on (Space)", True)
            self.card.open()

    def _set_buttons(self, go: str, may_go: bool) -> None:
        self.go.setText(go)
        self.go.setEnabled(may_go)
        for button in (self.again, self.done):
            button.setVisible(not self._is_offering)
