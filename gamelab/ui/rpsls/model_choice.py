"""The choice of model, which holds for every page."""

from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from gamelab.errors import GameLabError
from gamelab.ui.dialogs import ask_file, ask_where_to_save
from gamelab.ui.rpsls.reader_in_use import ReaderInUse
from gamelab.ui.widgets.controls import Button
from gamelab.ui.widgets.layout import row
from gamelab.ui.widgets.panels import Notice
from gamelab.vision.cnn import model_files as models
from gamelab.vision.pictures import Input


class ModelChoice(QWidget):
    def __init__(self, reader: ReaderInUse, notice: Notice) -> None:
        super().__init__()
        self._reader, self._notice = reader, notice
        self.model = Button("", "fa6s.chevron-down", "quiet", "The model in use")
        menu = QMenu(self)
        self.restore = menu.addAction("Restore the shipped model", self._restore)
        menu.addAction("Open a model…", self._ask_for_model)
        menu.addAction("Save this model as…", self._ask_where_to_save)
        self.model.setMenu(menu)
        self.setLayout(row(self.model))
        reader.model_changed.connect(self._follow_model)
        self._follow_model()

    def open_model(self, path: Path) -> None:
        self._notice.clear()
        try:
            self._reader.use(models.load_model(path))
        except GameLabError as error:
            self._notice.say(f"{error} The model in use has not changed.", "bad")
        else:
            self._add(f"{path.name} now reads your {self._reader.input.plural}.")

    def save_model(self, path: Path) -> None:
        try:
            models.check_model_output(path)
            models.save_model(self._reader.now.model, path)
            self._notice.say(f"Saved as {path}")
        except GameLabError as error:
            self._notice.complain(error)

    def _follow_model(self) -> None:
        model, refusal = self._reader.now.model, self._reader.refusal
        whose = "Shipped model" if model.shipped else "Your model"
        self.model.setText(f"{whose}, skin mask" if model.input is Input.MASK else whose)
        self.restore.setEnabled(bool(refusal) or not model.shipped)
        if refusal:
            self._notice.say(refusal, "warning")

    def _restore(self) -> None:
        self._notice.clear()
        try:
            kept = models.restore_shipped(self._reader.input, self._reader.player)
        except GameLabError as error:
            self._notice.complain(error)
        else:
            self._reader.reload()
            self._add(f"Your model is kept as {kept.name}." if kept else "")

    def _add(self, message: str) -> None:
        """Put a message before the notice's text, which may say that training was cancelled."""
        self._notice.say(f"{message} {self._notice.text}".strip())

    def _ask_for_model(self) -> None:
        folder = models.models_folder(self._reader.player)
        ask_file(self, "Open a model", "Models (*.npz)", self.open_model, folder)

    def _ask_where_to_save(self) -> None:
        ask_where_to_save(self, "Save this model", "my-hand.npz", self.save_model)
