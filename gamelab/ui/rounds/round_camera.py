"""The camera during a match: whose hand it watches, and what would help it to see."""

from collections import deque
from functools import partial

from PySide6.QtCore import QLineF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPen, QTransform

from gamelab.rps.match.attempt import TWO_HANDS
from gamelab.rps.match.camera_advice import advice
from gamelab.rps.match.phases import COUNTED, Contest, Phase
from gamelab.rps.match.seen import Side
from gamelab.rps.match.two_players import TwoPlayerMatch
from gamelab.rps.match.watcher import Read, RoundSight, Watcher, by_geometry
from gamelab.ui import theme
from gamelab.ui.camera.pane import CameraPane
from gamelab.ui.camera.view import BACKDROP, JOINT
from gamelab.ui.lab import Lab
from gamelab.ui.widgets.controls import Button
from gamelab.ui.widgets.painting import draw_box, draw_text
from gamelab.ui.widgets.panels import Notice
from gamelab.vision.camera.pipeline import Watch

ADVICE_SECONDS = 0.4
ON_SCREEN = {"left": Side.RIGHT, "right": Side.LEFT}
"""The side of the picture that is on each side of the screen, since the preview is a mirror."""


class RoundCamera(CameraPane):
    """Its `seen` signal carries a `RoundSight`, whose players run from the left of the screen."""

    two_want_to_play = Signal()

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.sides: tuple[Side, ...] = (Side.WHOLE,)
        self._match: Contest | None = None
        self._advice: deque[str] = deque(maxlen=3)
        self._advised = 0.0
        self._watcher = Watcher()
        self.answers = {
            side: Button(side.capitalize(), action=partial(self._watch_only, side))
            for side in ON_SCREEN
        }
        self.answers["both"] = Button("Both: two players", action=self.two_want_to_play.emit)
        self.question = Notice(*self.answers.values(), closable=True)
        self.whole = Button("Watch all of it", action=partial(self._watch_sides, Side.WHOLE))
        self.half = Notice(self.whole)
        self.body.addWidget(self.question)
        self.body.addWidget(self.half)
        self.view.overlay = self.draw_overlay
        self.seen.connect(self._caption)
        self.live_changed.connect(self._start_afresh)

    def follow(self, match: Contest) -> None:
        """Call this when the match has come to another point, or is another match."""
        is_another, self._match = match is not self._match, match
        if is_another:
            self._watch_sides(*ON_SCREEN.values() if self._is_for_two else [Side.WHOLE])
        elif match.phase is Phase.VOID and match.why_void == TWO_HANDS:
            self.question.say("Who is playing?", "warning")
        elif match.phase is Phase.REVEALED:
            self.question.clear()
        self._watcher.is_counting = match.phase in COUNTED

    def watch_afresh(self) -> None:
        self._watcher = Watcher(self.reading(), self.sides)
        self.watch(Watch(self._watcher.look, self.needs_landmarks))

    def reading(self) -> Read:
        return by_geometry

    @property
    def needs_landmarks(self) -> bool:
        return True

    def draw_overlay(self, painter: QPainter, to_view: QTransform) -> None:
        if self.view.image is None or self._match is None:
            return
        height, width = self.view.image.shape[:2]
        halves = {
            side: to_view.mapRect(QRectF(width * side.value[0], 0, width / 2, height))
            for side in ON_SCREEN.values()
        }
        if self._is_for_two:
            left = halves[ON_SCREEN["left"]]
            painter.setPen(QPen(theme.colour(JOINT, 0.7), 2, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(left.topRight(), left.bottomRight()))
            for half, name in zip(halves.values(), self._match.names, strict=True):
                tag = QRectF(half.center().x() - 70, half.top() + 8, 140, 27)
                draw_box(painter, tag, theme.colour(BACKDROP, 0.75), 13.5)
                draw_text(painter, tag.adjusted(8, 0, -8, 0), name, 13, JOINT, bold=True)
        elif self.sides != (Side.WHOLE,):
            (ignored,) = (half for side, half in halves.items() if side not in self.sides)
            painter.fillRect(ignored, theme.colour(BACKDROP, 0.7))

    @property
    def _is_for_two(self) -> bool:
        return isinstance(self._match, TwoPlayerMatch)

    def _watch_only(self, side: str) -> None:
        self._watch_sides(ON_SCREEN[side])
        self.half.say(f"Only the {side} of the picture is playing.")

    def _watch_sides(self, *sides: Side) -> None:
        self.sides = sides
        self.question.clear()
        self.half.clear()
        self.watch_afresh()

    def _start_afresh(self, is_live: bool) -> None:
        """Forget what was seen when frames stop, since the next may be much later or another
        camera's."""
        if not is_live:
            self._advice.clear()
            self.watch_afresh()

    def _caption(self, sight: RoundSight) -> None:
        """Say what is seen and what to do next. The stage says that while it has no result to show,
        which leaves room here for advice on the picture."""
        match, caption = self._match, ""
        if match and not match.beats:
            if match.phase is not Phase.READY:
                caption = match.hint
            elif not self._is_for_two and (move := sight.found[0].reading.move):
                caption = move.capitalize()
            is_new_or_stuck = not match.score.rounds or match.phase is Phase.VOID
            if is_new_or_stuck and not self._is_for_two:
                caption = self._steady_advice(sight) or caption
        self.view.set_caption(caption)

    def _steady_advice(self, sight: RoundSight) -> str:
        """The advice that has held for a second, so that a passing hand sets nothing off."""
        if sight.frame.time > self._advised + ADVICE_SECONDS:
            self._advised = sight.frame.time
            self._advice.append(advice(sight.frame.image, sight.hand, sight.face))
        is_steady = len(self._advice) == self._advice.maxlen and len(set(self._advice)) == 1
        return self._advice[0] if is_steady else ""
