"""The Compare panel: the verdict on a new model, and the choice of which one plays."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QFrame, QScrollArea

from gamelab.errors import GameLabError
from gamelab.rps.match.cnn_reader import Look
from gamelab.rps.teaching.comparison import Change
from gamelab.rps.teaching.trial import Trial
from gamelab.ui import theme
from gamelab.ui.rpsls.reader_in_use import ReaderInUse
from gamelab.ui.rpsls.teach.tally_view import INKS, TallyView
from gamelab.ui.widgets.controls import Button, Label, Segmented, set_tip
from gamelab.ui.widgets.layout import column, row
from gamelab.ui.widgets.panels import Notice, Panel
from gamelab.vision.cnn.model_files import Verdict, keep_model
from gamelab.vision.pictures import own_labels, title
from gamelab.words import joined

ICONS = {
    Change.BETTER: "fa6s.circle-arrow-up",
    Change.WORSE: "fa6s.circle-arrow-down",
    Change.UNCLEAR: "fa6s.circle-question",
}


class ComparePanel(Panel):
    changed = Signal()
    adopted = Signal()
    """The new model is in use, and is ready to be played with."""

    def __init__(self, reader: ReaderInUse, notice: Notice) -> None:
        super().__init__("3  Compare")
        self._reader, self._notice = reader, notice
        self.trial: Trial | None = None
        self._file: Path | None = None
        """Holds the new model until the user chooses, so that closing the window loses nothing."""
        self.tests = Segmented({"yours": "Your samples", "generated": "Other hands"})
        set_tip(self.tests.buttons["yours"], "Your samples that were kept back from training")
        set_tip(self.tests.buttons["generated"], "Generated hands, which stand in for other people")
        self.tests.chosen.connect(self._show_tallies)
        self.header.addWidget(self.tests)
        self._icon, self.headline = Label(), Label(kind="title", wrap=True)
        self.reason = Label(wrap=True)
        self.tallies = TallyView()
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setWidget(self.tallies)
        for widget in (scroll.viewport(), self.tallies):
            widget.setAutoFillBackground(False)
        self.live = Label(kind="muted")
        self.keep = Button("Keep the current one", action=self.discard)
        self.adopt = Button("Play with it", "fa6s.play", action=self._adopt)
        for widget in (self.live, self.keep, self.adopt):
            widget.setMinimumWidth(1)
        for button in (self.keep, self.adopt):
            button.setFixedHeight(38)
        verdict, buttons = row(self._icon, (self.headline, 1)), row((self.keep, 1), (self.adopt, 1))
        self.body.addLayout(column(verdict, self.reason, (scroll, 1), self.live, buttons), 1)
        reader.model_changed.connect(self.put_aside)

    @property
    def advised(self) -> Button:
        is_better = self.trial and self.trial.comparison.verdict is Change.BETTER
        return self.adopt if is_better else self.keep

    def show_trial(self, trial: Trial) -> None:
        self.trial, self._file = trial, None
        try:
            self._file = keep_model(trial.result.model, self._reader.player)
        except GameLabError as error:
            self._notice.complain(f"{error} The new model will be lost when the window closes.")
        self._reader.change(on_trial=trial.result.model)
        comparison = trial.comparison
        self.headline.setText(comparison.headline)
        self.reason.setText(comparison.reason)
        is_worse = comparison.verdict is Change.WORSE
        use = "Play with it" if _is_for_playing(trial) else "Use it"
        self.adopt.setText("Use it anyway" if is_worse else use)
        self.tests.setVisible(bool(comparison.generated))
        self.tests.set_value("yours" if comparison.rests_on_yours else "generated")
        self._show_tallies()
        self._show_icon()
        self.show_look(Look())
        self.changed.emit()

    def show_look(self, look: Look) -> None:
        if self.trial:
            current, new = map(_said, (look.verdict, look.second_opinion))
            both = f"Now: current {current}, new {new}"
            self.live.setText(both if current and new else "Show your hand to try both models.")

    def discard(self) -> None:
        self._delete_file()
        self._end_trial()

    def put_aside(self) -> None:
        """End the comparison although the user has not chosen. The new model's file stays."""
        if self.trial is not None:
            self._end_trial()
            kept = f" It is kept as {self._file}." if self._file else ""
            self._notice.say(f"The new model was not put to use.{kept}")

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._show_icon()
        super().changeEvent(event)

    def _show_icon(self) -> None:
        if self.trial:
            verdict = self.trial.comparison.verdict
            self._icon.setPixmap(theme.icon(ICONS[verdict], INKS[verdict]).pixmap(24, 24))

    def _show_tallies(self) -> None:
        if self.trial:
            both = self.trial.comparison
            tallies = both.yours if self.tests.value == "yours" else both.generated
            self.tallies.show_tallies(both, tallies)

    def _adopt(self) -> None:
        trial, self.trial = self.trial, None
        if trial is None:
            return
        try:
            self._reader.use(trial.result.model)
        except GameLabError as error:
            self.trial = trial
            self._notice.complain(error)
        else:
            self._delete_file()
            self.changed.emit()
            if _is_for_playing(trial):
                self.adopted.emit()
            else:
                self._notice.say(_next_steps(trial))

    def _end_trial(self) -> None:
        self.trial = None
        self._reader.change(on_trial=None)
        self.changed.emit()

    def _delete_file(self) -> None:
        if self._file is not None:
            with suppress(OSError):  # A spare copy does no harm.
                self._file.unlink()


def _is_for_playing(trial: Trial) -> bool:
    """False if nothing that the model has gained can be thrown in the game."""
    model, gained = trial.result.model, own_labels(trial.comparison.unknown)
    return bool(model.throws) and (not gained or any(name in model.moves for name in gained))


def _next_steps(trial: Trial) -> str:
    own = own_labels(trial.result.model.labels)
    which = joined(own, "or") if 0 < len(own) < 4 else "a gesture"
    return (
        f"Show {which} to the camera, or have a friend try. To throw a gesture in the game, press "
        "its pencil and choose a move."
    )


def _said(verdict: Verdict | None) -> str:
    return f"{title(verdict.label)} {verdict.percents[verdict.label]}%" if verdict else ""
