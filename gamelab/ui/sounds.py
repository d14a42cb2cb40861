"""Short chimes, made here rather than shipped. One setting mutes them all."""

import math
import struct
import wave
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QLoggingCategory, QObject, QUrl
from PySide6.QtWidgets import QApplication

from gamelab import paths
from gamelab.errors import StorageError
from gamelab.ui.jobs import Job
from gamelab.ui.settings import Settings

RATE = 44_100


class Note(NamedTuple):
    hertz: float
    """The pitch, or 0 for a rest."""
    seconds: float
    volume: float = 1.0


class Sound(NamedTuple):
    name: str
    notes: tuple[Note, ...]
    is_a_cue: bool = False
    """Whether a player times something by it. If Qt cannot play a cue, the system's bell rings."""


BEAT = Sound("beat", (Note(587, 0.09),), is_a_cue=True)
THROW = Sound("throw", (Note(880, 0.22),), is_a_cue=True)


class Sounds(QObject):
    def __init__(self, settings: Settings, loading: Job) -> None:
        super().__init__()
        self._settings, self._loading = settings, loading
        self._wanted: set[Sound] = set()
        self._files: dict[Sound, Path | None] = {}
        """Each prepared sound's file, or None if Qt cannot play sounds at all."""
        self._effects: dict[Sound, Any] = {}
        loading.finished.connect(self._create)

    def prepare(self, *sounds: Sound) -> None:
        """Load sounds ahead of playing them, off the GUI thread. None loads while sound is off."""
        self._wanted.update(sounds)
        missing = self._wanted - set(self._files)
        if self._settings.sound and missing and not self._loading.running:
            self._loading.call(lambda: _write_files(missing))

    def play(self, sound: Sound) -> None:
        self.prepare(sound)
        if not self._settings.sound or sound not in self._files:
            return
        if effect := self._effect(sound):
            effect.play()
        elif sound.is_a_cue:
            QApplication.beep()

    def _create(self, files: dict[Sound, Path | None]) -> None:
        self._files |= files
        for sound in files:
            self._effect(sound)
        self.prepare()

    def _effect(self, sound: Sound) -> Any:
        """The sound's player, or None while there is no speaker. One may be connected later."""
        if (path := self._files[sound]) is None:
            return None
        from PySide6.QtMultimedia import QMediaDevices, QSoundEffect

        if not QMediaDevices.audioOutputs():
            return None
        speaker = QMediaDevices.defaultAudioOutput()
        effect = self._effects.get(sound)
        if effect is None or effect.audioDevice() != speaker:
            self._effects[sound] = effect = QSoundEffect(speaker)
            effect.setSource(QUrl.fromLocalFile(path))
        return effect


def _write_files(sounds: Iterable[Sound]) -> dict[Sound, Path | None]:
    """Write each sound as a WAV file, which is all that Qt plays. None means that Qt cannot play
    it."""
    QLoggingCategory.setFilterRules("qt.multimedia*=false")  # It lists every back end it tries.
    try:
        import PySide6.QtMultimedia  # noqa: F401 (it needs system libraries that may be missing)

        return {sound: write_sound(sound) for sound in sounds}
    except (ImportError, StorageError):
        return dict.fromkeys(sounds)


def write_sound(sound: Sound) -> Path:
    """Write a sound to the cache. Each note starts and ends in silence, to avoid a click."""
    samples = []
    for hertz, seconds, volume in sound.notes:
        count = int(seconds * RATE)
        for n in range(count):
            swell = volume * min(1, n / 200) * (1 - n / count) ** 2
            samples.append(int(12_000 * swell * math.sin(math.tau * hertz * n / RATE)))
    path = paths.cache() / "sounds" / f"{sound.name}.wav"
    with paths.atomic_write(path) as file, wave.open(file, "wb") as wav:
        wav.setparams((1, 2, RATE, len(samples), "NONE", ""))
        wav.writeframes(struct.pack(f"{len(samples)}h", *samples))
    return path
