"""What is happening to the samples, and what came of it. Both show on every page."""

from PySide6.QtWidgets import QPlainTextEdit, QProgressBar, QWidget

from gamelab.rps.teaching.sample_work import SampleNews
from gamelab.ui.dialogs import Dialog
from gamelab.ui.keys import with_native_keys
from gamelab.ui.rpsls.sample_jobs import SampleJobs
from gamelab.ui.widgets.controls import Button, Label, set_tip
from gamelab.ui.widgets.layout import row
from gamelab.ui.widgets.panels import Notice

LONGEST_REASON = 140


class TransferProgress(QWidget):
    def __init__(self, samples: SampleJobs) -> None:
        super().__init__()
        self._samples = samples
        self.words, self.bar = Label(kind="muted"), QProgressBar()
        self.words.setMinimumWidth(1)  # A long name must not widen the window.
        self.bar.setAccessibleName("Progress")
        self.bar.setFixedWidth(90)
        self.cancel = Button("Cancel", kind="quiet", action=samples.cancel)
        self.setLayout(row(self.words, self.bar, self.cancel))
        samples.progressed.connect(lambda done: self.bar.setValue(round(100 * done)))
        samples.changed.connect(self._follow_job)
        self.hide()

    def _follow_job(self) -> None:
        self.words.setText(f"{self._samples.doing}…")
        self.setVisible(bool(self._samples.doing))
        if not self._samples.doing:
            self.bar.setValue(0)


class SampleNotice(Notice):
    def __init__(self, samples: SampleJobs) -> None:
        details, undo = Button("Show all"), Button("Undo", "fa6s.rotate-left", action=samples.undo)
        super().__init__(details, undo, closable=True)
        self.details, self.undo, self._samples = details, undo, samples
        self.news = SampleNews("")
        details.clicked.connect(self._list_skipped)
        samples.told.connect(self._tell)
        samples.changed.connect(self._offer_undo)

    def _tell(self, news: SampleNews) -> None:
        self.news, text = news, news.message
        if news.input and news.input is not self._samples.store.input:
            text += f" Choose “{news.input.caption}” in Teach’s options to see them."
        if news.skipped:
            first = news.skipped[0]
            first = first if len(first) <= LONGEST_REASON else f"{first[:LONGEST_REASON]}…"
            text += f"\nSome files were left out. {first}"
        self.details.setVisible(bool(news.skipped))
        self.say(text, news.level)

    def _offer_undo(self) -> None:
        done = self._samples.history.done
        self.undo.setVisible(any(edit is self.news.edit for edit in done[-1:]))
        self.undo.setEnabled(not self._samples.busy)

    def _list_skipped(self) -> None:
        listing = QPlainTextEdit("\n".join(self.news.skipped), readOnly=True)
        listing.setAccessibleName("Files left out")
        dialog = Dialog(self.window(), "Files left out", listing)
        dialog.resize(860, 480)
        dialog.open()


class UndoButton(Button):
    """Undoes the last edit to the samples. Its tip names that edit."""

    def __init__(self, samples: SampleJobs) -> None:
        super().__init__("", "fa6s.rotate-left", tip="Undo", action=samples.undo)
        self._samples = samples
        samples.changed.connect(self._follow_history)
        self._follow_history()

    def _follow_history(self) -> None:
        done = self._samples.history.done
        self.setEnabled(bool(done) and not self._samples.busy)
        set_tip(self, with_native_keys(f"Undo {done[-1].name} (Ctrl+Z)") if done else "Undo")
