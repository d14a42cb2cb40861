"""The Capture panel: record bursts of samples, and see what is stored."""

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QHideEvent, QPainter
from PySide6.QtWidgets import QProgressBar

from gamelab.rps.match.cnn_reader import SURE, Look, disputes
from gamelab.rps.teaching.sample_work import SampleNews
from gamelab.ui import theme
from gamelab.ui.camera.pane import CameraPane
from gamelab.ui.lab import Lab
from gamelab.ui.rounds.controls import NumberChoice
from gamelab.ui.rpsls.pictures import button_text
from gamelab.ui.rpsls.reader_in_use import ReaderInUse
from gamelab.ui.rpsls.sample_jobs import SampleJobs
from gamelab.ui.rpsls.sample_status import UndoButton
from gamelab.ui.rpsls.teach.gesture_list import GestureList
from gamelab.ui.rpsls.teach.question_card import QuestionCard
from gamelab.ui.rpsls.teach.transfer_buttons import TransferButtons
from gamelab.ui.sounds import BEAT, THROW
from gamelab.ui.widgets.controls import Button
from gamelab.ui.widgets.layout import row
from gamelab.ui.widgets.painting import draw_box, draw_text
from gamelab.ui.widgets.panels import Panel
from gamelab.vision.camera.pipeline import Sight
from gamelab.vision.pictures import LABELS, seen_as, word
from gamelab.vision.samples.store import LONGEST_BURST, Burst

COUNT_DOWN, BEAT_MS = 3, 800
LENGTHS = {count: f"{count:,} samples" for count in (100, 300, LONGEST_BURST)}
PROMPTS = ("Move your hand about", "Turn it a little", "Nearer, then further", "Tilt it")
SAMPLES_A_PROMPT = 40


class CapturePanel(Panel):
    def __init__(
        self, lab: Lab, reader: ReaderInUse, samples: SampleJobs, pane: CameraPane
    ) -> None:
        super().__init__("1  Capture")
        self._settings, self._sounds = lab.settings, lab.sounds
        self._reader, self._samples, self._pane = reader, samples, pane
        self.capturing = False
        self._beats = self._counted = 0
        self._burst: Burst | None = None
        self._judge = reader.now.model
        self._timer = QTimer(self, interval=BEAT_MS)
        self._timer.timeout.connect(self._beat)
        self._opening = lab.job()
        self._opening.finished.connect(self._record)
        self._opening.failed.connect(lambda error: self.stop(str(error)))
        self._build()
        samples.changed.connect(self._follow_state)
        reader.model_changed.connect(self.stop)
        pane.seen.connect(self._see)
        pane.live_changed.connect(self._follow_camera)
        lab.on_close(self._timer.stop)

    def stop(self, failure: str = "") -> None:
        """End a burst early. What is on disk stays."""
        if self.capturing:
            self._timer.stop()
            self._opening.cancel()
            burst, self._burst, self._beats, self.capturing = self._burst, None, 0, False
            self._reader.change(burst=None)
            self._samples.end_recording(burst, self._judge, failure)

    def draw_count_down(self, painter: QPainter) -> None:
        if self._beats:
            disc = QRectF(0, 0, 96, 96)
            disc.moveCenter(QRectF(self._pane.view.rect()).center())
            draw_box(painter, disc, theme.colour("#000000", 0.6), 48)
            draw_text(painter, disc, str(self._beats), 56, "#ffffff", bold=True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.stop()

    def _build(self) -> None:
        self.gestures = GestureList(self._settings, self._samples)
        self.gestures.chosen.connect(self._follow_state)
        saved = self._settings.get("rpsls.burst", 0)
        self.length = NumberChoice("Length of a burst", LENGTHS, saved, min(LENGTHS))
        self.length.currentIndexChanged.connect(
            lambda: self._settings.set("rpsls.burst", self.length.value)
        )
        self.capture = Button(kind="primary", tip="Record a burst (C)", action=self._start_or_stop)
        self.capture.setMinimumWidth(1)  # A long name must not widen the window.
        self.undo = UndoButton(self._samples)
        for button in (self.capture, self.undo):
            button.setFixedHeight(38)
        self.header.addWidget(TransferButtons(self._samples))
        self.progress = QProgressBar()
        self.progress.setAccessibleName("Progress of the burst")
        self.question = QuestionCard(self._samples)
        self.body.addWidget(self.gestures, 1)
        self.body.addWidget(self.question)
        self.body.addWidget(self.progress)
        self.body.addLayout(row((self.capture, 1), self.length, self.undo))
        self._follow_state()

    def _start_or_stop(self) -> None:
        if self.capturing:
            self.stop()
        elif not self._pane.live:
            message = "Capture needs the camera. You can import samples without."
            self._samples.told.emit(SampleNews(message, "warning"))
        else:
            self.capturing, self._beats, self._judge = True, COUNT_DOWN, self._reader.now.model
            self._sounds.play(BEAT)
            self._timer.start()
            self._samples.begin_recording()

    def _beat(self) -> None:
        self._beats -= 1
        self._sounds.play(BEAT if self._beats else THROW)
        if not self._beats:
            self._timer.stop()
            store, label, length = self._samples.store, self.gestures.label, self.length.value
            self._opening.call(lambda: store.start_burst(label, length))

    def _record(self, burst: Burst) -> None:
        self._burst, self._counted = burst, 0
        self._reader.change(burst=burst)

    def _see(self, sight: Sight[Look]) -> None:
        if not self._pane.isVisible():
            return
        look = sight.found
        burst, line, say = (
            self._burst,
            self.gestures.rows[self.gestures.label],
            self._pane.view.set_caption,
        )
        if burst is None:
            say(f"Get {word(line.label)} ready" if self._beats else _caption(look))
        elif look.failure:
            self.stop(look.failure)
        elif burst.full:
            self.stop()
            self.gestures.choose_next_empty()
        elif look.picture is None or look.verdict is None:
            say("Waiting for your hand")
        else:
            count = burst.count
            line.show_samples(line.count + count - self._counted, [look.picture, *line.thumbnails])
            self._counted = count
            self.progress.setValue(round(100 * count / self.length.value))
            if disputes(look.verdict, burst.label):
                say(f"That looks like {seen_as(look.verdict.label)}")
            else:
                say(PROMPTS[count // SAMPLES_A_PROMPT % len(PROMPTS)])

    def _follow_camera(self, live: bool) -> None:
        if not live:
            self.stop()

    def _follow_state(self) -> None:
        capturing = self.capturing
        name = self.fontMetrics().elidedText(
            word(self.gestures.label), Qt.TextElideMode.ElideRight, 90
        )
        self.capture.setText("Stop" if capturing else button_text(f"Capture {name}"))
        self.capture.set_icon("fa6s.stop" if capturing else "fa6s.circle-dot")
        self.capture.setEnabled(capturing or not self._samples.busy)
        for control in (self.gestures, self.length):
            control.setEnabled(not capturing)
        self.progress.setVisible(capturing)
        if not capturing:
            self.progress.setValue(0)


def _caption(look: Look) -> str:
    """What the model in use sees, while nothing is being recorded."""
    verdict, move = look.verdict, look.reading.move
    if verdict is None:
        return "Show your hand"
    if verdict.label not in LABELS and verdict.confidence >= SURE:
        return f"{verdict.label}: {move.word}" if move else verdict.label
    return move.capitalize() if move else "No throw"
