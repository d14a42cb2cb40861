"""The Compare panel: the verdict on a new model, and the choice of which one plays."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QEvent, Signal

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

ICONS = {
    Change.BETTER: "fa6s.circle-arrow-up",
    Change.WORSE: "fa6s.circle-arrow-down",
    Change.UNCLEAR: "fa6s.circle-question",
}


class ComparePanel(Panel):
    changed = Signal()
    adopted = Signal()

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
        self.live = Label(kind="muted")
        self.keep = Button("Keep the current one", action=self.discard)
        self.adopt = Button("Play with it", "fa6s.play", action=self._adopt)
        for widget in (self.live, self.keep, self.adopt):
            widget.setMinimumWidth(1)
        for button in (self.keep, self.adopt):
            button.setFixedHeight(38)
        verdict, buttons = row(self._icon, (self.headline, 1)), row((self.keep, 1), (self.adopt, 1))
        self.body.addLayout(column(verdict, self.reason, (self.tallies, 1), self.live, buttons), 1)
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
        self.adopt.setText("Use it anyway" if is_worse else "Play with it")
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
            self.tallies.show_tallies(both.yours if self.tests.value == "yours" else both.generated)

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
            self.adopted.emit()

    def _end_trial(self) -> None:
        self.trial = None
        self._reader.change(on_trial=None)
        self.changed.emit()

    def _delete_file(self) -> None:
        if self._file is not None:
            with suppress(OSError):  # A spare copy does no harm.
                self._file.unlink()


def _said(verdict: Verdict | None) -> str:
    return f"{verdict.label.capitalize()} {verdict.percents[verdict.label]}%" if verdict else ""
