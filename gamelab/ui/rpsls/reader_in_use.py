"""The reader that the camera's frames go to."""

from dataclasses import replace
from typing import Any

from gamelab.rps.match.cnn_reader import Reader
from gamelab.ui.camera.pane import CameraPane
from gamelab.vision.pictures import Input


class ReaderInUse:
    def __init__(self, pane: CameraPane, reader: Reader) -> None:
        self._pane, self.now = pane, reader

    def change(self, **changes: Any) -> None:
        """Hand the inference thread a changed copy."""
        self.now = replace(self.now, **changes)
        self._pane.watch(self.now.look, hands=self.now.model.input is Input.LANDMARKS)
