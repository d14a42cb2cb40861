"""The one camera, lent to whichever pane is showing."""

from collections.abc import Callable
from typing import Self

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from gamelab.ui.lab import Lab
from gamelab.vision.camera.cameras import USUAL_CAMERA
from gamelab.vision.camera.pipeline import News, Pipeline, SourceFailed, Watch

OFF = "\0off"
"""Stands for the source when the user has switched the camera off. No file can have this name."""
HANDOVER_MS = 250
"""How long the camera stays open unused, so that changing tabs does not close and reopen it."""

Listener = Callable[[News], None]


class Feed(QObject):
    """Brings the pipeline's news to the GUI thread."""

    opened = Signal()
    """A source was chosen or tried again, and what was known of the last is stale."""
    _woken = Signal()

    @classmethod
    def of(cls, lab: Lab) -> Self:
        return lab.findChild(cls) or cls(lab)

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._settings = lab.settings
        self.source = lab.source or lab.settings.get("camera.source", USUAL_CAMERA)
        self.is_open = False
        self._listener: Listener | None = None
        self._woken.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._release = QTimer(self, singleShot=True, interval=HANDOVER_MS)
        self._release.timeout.connect(self._shut)
        self._pipeline = Pipeline(self._woken.emit)
        lab.on_close(self._close)

    def lend(self, listener: Listener, watch: Watch) -> None:
        self._release.stop()
        self._listener = listener
        self._pipeline.watch(watch)
        if not self.is_open:
            self.retry()

    def give_back(self, listener: Listener) -> None:
        if self._listener == listener:
            self._listener = None
            self._release.start()

    def choose(self, source: str) -> None:
        self.source = source
        self._settings.set("camera.source", source)
        self.retry()

    def retry(self, get_face_model: bool = False) -> None:
        self.is_open = self.source != OFF and self._listener is not None
        self._pipeline.open(self.source if self.is_open else None, get_face_model)
        self.opened.emit()

    def _deliver(self) -> None:
        for news in self._pipeline.take():
            if isinstance(news, SourceFailed):
                self.is_open = False
            if self._listener is not None:
                self._listener(news)

    def _shut(self) -> None:
        self.is_open = False
        self._pipeline.open(None)

    def _close(self) -> None:
        self._listener = None
        self._release.stop()
        self._pipeline.close()
