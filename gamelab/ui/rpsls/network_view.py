"""What the network sees and says, live, and the choice of input and model."""

from pathlib import Path

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from gamelab.errors import GameLabError
from gamelab.rps.match.cnn_reader import Look
from gamelab.ui.camera.pane import CameraPane
from gamelab.ui.dialogs import ask_file, ask_where_to_save
from gamelab.ui.lab import Lab
from gamelab.ui.rpsls.mask_tools import MaskTools
from gamelab.ui.rpsls.pictures import draw_picture, label_ink
from gamelab.ui.rpsls.reader_in_use import ReaderInUse
from gamelab.ui.widgets.bars import Bar, Bars
from gamelab.ui.widgets.controls import Button, Segmented, set_tip
from gamelab.ui.widgets.layout import row
from gamelab.ui.widgets.painting import draw_text, painting
from gamelab.ui.widgets.panels import Notice, Panel
from gamelab.vision.cnn import model_files as models
from gamelab.vision.pictures import LABELS, Input, Pictures

PICTURE_SIDE = 136


class PictureView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture: Pictures | None = None
        self.setAccessibleName("The network’s 50 by 50 input")
        self.setFixedSize(PICTURE_SIDE, PICTURE_SIDE)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
            draw_picture(painter, QRectF(self.rect()), self.picture)
            if self.picture is None:
                box = QRectF(self.rect()).adjusted(8, 0, -8, 0)
                draw_text(
                    painter, box, "Show a hand to see its 50×50 picture", 12, "#9aa6bd", wrap=True
                )


class NetworkPanel(Panel):
    input_changed = Signal()
    model_changed = Signal()

    def __init__(self, lab: Lab, reader: ReaderInUse, pane: CameraPane) -> None:
        super().__init__("Network")
        self._settings, self._reader = lab.settings, reader
        self.inputs = Segmented({Input.LANDMARKS: "Landmarks", Input.MASK: "Skin mask"})
        set_tip(self.inputs.buttons[Input.LANDMARKS], "The tracked hand, palm on and edge on")
        set_tip(self.inputs.buttons[Input.MASK], "The outline of the skin inside a square")
        self.inputs.chosen.connect(lambda value: self.choose_input(Input(value)))
        self.model_button = Button("", "fa6s.chevron-down", "quiet", "The model in use")
        menu = QMenu(self)
        self.restore = menu.addAction("Restore the shipped model", self._restore)
        menu.addAction("Open a model…", self._ask_for_model)
        menu.addAction("Save this model as…", self._ask_where_to_save)
        self.model_button.setMenu(menu)
        self.header.addWidget(self.model_button)
        self.header.addWidget(self.inputs)
        self.header.setSpacing(4)

        self.picture = PictureView()
        self.bars = Bars("Confidence")
        self.notice = Notice(closable=True)
        self.mask_tools = MaskTools(lab, reader, pane, self.notice)
        self.body.addLayout(row(self.picture, (self.bars, 1), gap=14))
        self.body.addWidget(self.mask_tools)
        self.body.addWidget(self.notice)
        pane.seen.connect(lambda sight: self.show_look(sight.extra))
        pane.live_changed.connect(lambda live: self.show_look(Look()))
        saved = lab.settings.get("rpsls.input", "")
        self._load(Input.MASK if saved == Input.MASK else Input.LANDMARKS)

    def choose_input(self, input: Input) -> None:
        if input is not self._reader.now.model.input:
            self._reader.change(burst=None)  # Its samples are of the other input.
            self._load(input)
            self._settings.set("rpsls.input", input)
            self.input_changed.emit()

    def use(self, model: models.Model) -> None:
        """Play with `model` from now on. Raises if it cannot be saved."""
        models.use_model(model)
        self.choose_input(model.input)
        self._load(model.input)

    def open_model(self, path: Path) -> None:
        try:
            self.use(models.load_model(path))
        except GameLabError as error:
            self.notice.say(f"{error} The model in use has not changed.", "bad")

    def save_model(self, path: Path) -> None:
        try:
            models.save_model(self._reader.now.model, path)
            self.notice.say(f"Saved as {path}")
        except GameLabError as error:
            self.notice.say(str(error), "bad")

    def show_look(self, look: Look) -> None:
        self.picture.picture = look.picture
        self.picture.update()
        odds = look.verdict.odds if look.verdict else (0.0,) * len(LABELS)
        blank = "" if look.verdict else "–"
        self.bars.show_bars(
            [
                Bar(label.capitalize(), chance, blank, label_ink(label), 0 < chance == max(odds))
                for label, chance in zip(LABELS, odds, strict=True)
            ]
        )

    def _load(self, input: Input) -> None:
        model, refusal = models.current_model(input)
        self._reader.change(model=model)
        self.inputs.set_value(input)
        self.model_button.setText("Shipped" if model.shipped else "Yours")
        self.restore.setEnabled(bool(refusal) or not model.shipped)
        self.mask_tools.setVisible(input is Input.MASK)
        self.notice.say(refusal, "warning")
        self.show_look(Look())
        self.model_changed.emit()

    def _restore(self) -> None:
        input = self._reader.now.model.input
        try:
            kept = models.restore_shipped(input)
        except GameLabError as error:
            self.notice.say(str(error), "bad")
        else:
            self._load(input)
            self.notice.say(f"Your model is kept as {kept.name}." if kept else "")

    def _ask_for_model(self) -> None:
        ask_file(self, "Open a model", "Models (*.npz)", self.open_model, models.models_folder())

    def _ask_where_to_save(self) -> None:
        ask_where_to_save(self, "Save this model", "my-hand.npz", self.save_model)
