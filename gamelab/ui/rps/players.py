"""The rounds of whoever is playing."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from gamelab.rps.players import records
from gamelab.rps.players.profile import Profile
from gamelab.ui.lab import Lab


class PlayerBar(QWidget):
    seated = Signal()
    said = Signal(str, str)

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._lab, self.seat = lab, Profile()
        lab.players.changed.connect(self._sit)
        QTimer.singleShot(0, self, self._sit)

    def _sit(self) -> None:
        saved = records.Records(self._lab.database(records.NAME, records.SCHEMA))
        self.seat = Profile(saved, self._lab.players.current)
        self.seated.emit()


def rounds_in_words(count: int) -> str:
    return "1 round" if count == 1 else f"{count:,} rounds"
