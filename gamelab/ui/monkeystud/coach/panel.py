"""The coach beside the table."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt

from gamelab.monkeystud.coaching.advice import Advice
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.rules.hand import View
from gamelab.ui.lab import Lab
from gamelab.ui.monkeystud.coach.advice_view import AdviceView
from gamelab.ui.widgets.controls import Label
from gamelab.ui.widgets.layout import STRETCH
from gamelab.ui.widgets.panels import Panel

if TYPE_CHECKING:
    from gamelab.monkeystud.coaching.coach import Coach

WAITING = "On your turn, the coach says which move is best, and why."


class CoachPanel(Panel):
    def __init__(self, lab: Lab) -> None:
        self.view = AdviceView()
        self.note = Label(kind="muted", wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        super().__init__("", self.view, (self.note, 100), STRETCH)
        self.setAccessibleName("Coach")
        self._coach: Coach | None = None
        self._advised: View | None = None
        self._names: Mapping[str, str] = {}
        self._job = lab.job()
        self._job.finished.connect(self._show)
        self._job.failed.connect(lambda error: self._say(str(error)))
        self._say(WAITING)

    def advise(self, view: View | None, entrants: Collection[Entrant] = ()) -> None:
        """Coach the person with this view, or nobody."""
        if view == self._advised:
            return
        self._advised, self._names = view, {each.id: each.name for each in entrants}
        self._job.cancel()
        self._say(WAITING if view is None else "Weighing your moves…")
        if view is not None:
            self._job.start(lambda: self._think(view, {each.id: each.bot for each in entrants}))

    def _think(self, view: View, bots: Mapping[str, str]) -> Iterator[None]:
        from gamelab.monkeystud.coaching.coach import Coach  # It loads numba.

        self._coach = self._coach or Coach()
        return self._coach.advise(view, bots)

    def _say(self, note: str) -> None:
        self.view.hide()
        self.note.setText(note)
        self.note.show()

    def _show(self, advice: Advice | None) -> None:
        if advice is None:
            self._say("Someone is all in, so there is nothing to decide.")
            return
        self.note.hide()
        self.view.show_advice(advice, self._names)
        self.view.show()
