"""The reader that the camera's frames go to: the player's model for the input that is chosen."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from gamelab.errors import StorageError
from gamelab.rps.match.cnn_reader import Reader
from gamelab.ui.camera.pane import CameraPane
from gamelab.ui.lab import Lab
from gamelab.vision.camera.pipeline import Watch
from gamelab.vision.cnn import model_files as models
from gamelab.vision.inputs.skin_mask import Region, Skin
from gamelab.vision.pictures import Input
from gamelab.vision.samples.gestures import OwnGestures


class ReaderInUse(QObject):
    changed = Signal()
    """`now` has been replaced by another reader."""
    model_changed = Signal()
    samples_changed = Signal()
    """The player or the input has changed, and with it the samples to show."""

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._settings, self._players = lab.settings, lab.players
        is_mask = lab.settings.get("rpsls.input", "") == Input.MASK
        input = Input.MASK if is_mask else Input.LANDMARKS
        model, self.refusal = models.current_model(input, self.player)
        self.now = Reader(model)
        with suppress(TypeError, ValueError, OverflowError):
            x, y, side = lab.settings.get("rpsls.region", list[float]())
            self.change(region=Region(float(x), float(y), int(side)))
        with suppress(TypeError, ValueError, OverflowError):
            a, b, c, d, e, f = map(int, lab.settings.get("rpsls.skin", list[int]()))
            self.change(skin=Skin((a, b, c), (d, e, f)))
        lab.players.changed.connect(self._follow_player)

    @property
    def input(self) -> Input:
        return self.now.model.input

    @property
    def player(self) -> int:
        return self._players.current.id

    def read_from(self, pane: CameraPane) -> None:
        """Have each of a pane's sights carry a `Look`."""

        def watch() -> None:
            pane.watch(Watch(self.now.watch, hands=self.input is Input.LANDMARKS, face=False))

        self.changed.connect(watch)
        watch()

    def change(self, **changes: Any) -> None:
        """Replace the reader by a changed copy, since the inference thread may be using it."""
        self.now = replace(self.now, **changes)
        self.changed.emit()

    def choose_input(self, input: Input) -> None:
        if input is not self.input:
            self._settings.set("rpsls.input", input)
            self._switch(input)

    def use(self, model: models.Model) -> None:
        """Play with `model` from now on. Raises if it cannot be saved."""
        models.use_model(model, self.player)
        if model.input is self.input:
            self.reload()
        else:
            self.choose_input(model.input)

    def reload(self) -> None:
        self._load(self.input)
        self.model_changed.emit()

    def reload_moves(self) -> None:
        """Follow a change in what the player's gestures stand for. The model stays the same."""
        with suppress(StorageError):  # Listing the samples will say so.
            moves = OwnGestures(self.input, self.player).moves()
            if moves != self.now.model.moves:
                self.change(model=replace(self.now.model, moves=moves))

    def _follow_player(self) -> None:
        self._switch(self.input)

    def _switch(self, input: Input) -> None:
        self._load(input)
        self.samples_changed.emit()
        self.model_changed.emit()

    def _load(self, input: Input) -> None:
        model, self.refusal = models.current_model(input, self.player)
        self.change(model=model, on_trial=None, burst=None)
