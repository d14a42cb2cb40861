"""The count-down's beats. Where Qt cannot play sound, the system's bell rings instead."""

import math
import struct
import wave
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLoggingCategory, QObject, QUrl
from PySide6.QtWidgets import QApplication

from gamelab import paths
from gamelab.errors import StorageError
from gamelab.ui.lab import Lab

RATE = 44_100
TONES = {"beat": (587, 0.09), "throw": (880, 0.22)}
"""Each sound's pitch in hertz and length in seconds."""


class Sounds(QObject):
    def __init__(self, lab: Lab, parent: QObject) -> None:
        super().__init__(parent)
        self._settings = lab.settings
        self._effects: dict[str, Any] | None = None
        self._loading = lab.job()
        self._loading.finished.connect(self._create)

    def prepare(self) -> None:
        """Load off the GUI thread, and only for someone who will hear it."""
        if self._settings.sound and self._effects is None and not self._loading.running:
            self._loading.call(_tone_files)

    def play(self, name: str) -> None:
        self.prepare()
        if not self._settings.sound or self._effects is None:
            return
        if name in self._effects:
            self._effects[name].play()
        else:
            QApplication.beep()

    def _create(self, files: dict[str, Path]) -> None:
        self._effects = {}
        if not files:
            return
        from PySide6.QtMultimedia import QMediaDevices, QSoundEffect

        if not QMediaDevices.audioOutputs():
            return
        for name, path in files.items():
            self._effects[name] = effect = QSoundEffect(self)
            effect.setSource(QUrl.fromLocalFile(path))


def _tone_files() -> dict[str, Path]:
    """The sounds as files, which is all that Qt plays; none if it could not play them."""
    QLoggingCategory.setFilterRules("qt.multimedia*=false")  # It lists every back end it tries.
    try:
        import PySide6.QtMultimedia  # noqa: F401 (it needs system libraries that may be missing)

        return {name: write_tone(name) for name in TONES}
    except (ImportError, StorageError):
        return {}


def write_tone(name: str) -> Path:
    """A soft chime that starts and ends in silence, so that it does not click."""
    pitch, seconds = TONES[name]
    count = int(seconds * RATE)
    samples = (
        min(1, n / 200) * (1 - n / count) ** 2 * math.sin(math.tau * pitch * n / RATE)
        for n in range(count)
    )
    path = paths.cache() / "sounds" / f"{name}.wav"
    with paths.atomic_write(path) as file, wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE, count, "NONE", ""))
        sound.writeframes(struct.pack(f"{count}h", *(int(12_000 * x) for x in samples)))
    return path
