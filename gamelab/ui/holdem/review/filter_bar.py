"""The choice of game, stakes, position and days that the review counts."""

from PySide6.QtCore import QDate, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QComboBox, QDateEdit, QWidget

from gamelab.holdem.betting import POSITIONS
from gamelab.holdem.games import GAMES
from gamelab.holdem.history.listing import Filter, OwnHand, stakes_among
from gamelab.ui.widgets.controls import Label
from gamelab.ui.widgets.layout import STRETCH, row

_ISO = Qt.DateFormat.ISODate


class FilterBar(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.game, self.stakes, self.position = map(self._choice, ("Game", "Stakes", "Position"))
        self.since, self.until = map(self._day, ("First day", "Last day"))
        self._days = QWidget()
        self._days.setLayout(
            row(Label("From", "muted"), self.since, Label("to", "muted"), self.until)
        )
        self.setLayout(row(self.game, self.stakes, self.position, 8, self._days, STRETCH))

    @property
    def value(self) -> Filter:
        since, until = self.since.date(), self.until.date()
        return Filter(
            game=self.game.currentData() or "",
            stakes=self.stakes.currentData() or "",
            position=self.position.currentData() or "",
            since="" if since == self.since.minimumDate() else since.toString(_ISO),
            until="" if until == self.until.maximumDate() else until.toString(_ISO),
        )

    def offer(self, hands: list[OwnHand]) -> None:
        """Offer what these hands have, with nothing chosen."""
        games = {own.hand.game for own in hands}
        positions = {own.position for own in hands}
        _fill(
            self.game,
            "All games",
            {each.name: each.title for each in GAMES.values() if each in games},
        )
        _fill(self.stakes, "All stakes", {each: each for each in stakes_among(hands)})
        _fill(
            self.position, "All positions", {each: each for each in POSITIONS if each in positions}
        )
        written = sorted({own.hand.time[:10] for own in hands})
        days = [day for each in written if (day := QDate.fromString(each, _ISO)).isValid()]
        self._days.setVisible(len(days) > 1)
        first, last = (days[0], days[-1]) if days else (QDate.currentDate(),) * 2
        for box, day in ((self.since, first), (self.until, last)):
            with QSignalBlocker(box):
                box.setDateRange(first, last)
                box.setDate(day)

    def clear(self) -> None:
        for box in (self.game, self.stakes, self.position):
            box.setCurrentIndex(0)
        with QSignalBlocker(self):
            self.since.setDate(self.since.minimumDate())
            self.until.setDate(self.until.maximumDate())
        self.changed.emit()

    def _choice(self, name: str) -> QComboBox:
        box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        box.setAccessibleName(name)
        box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        box.activated.connect(lambda: self.changed.emit())
        return box

    def _day(self, name: str) -> QDateEdit:
        box = QDateEdit()
        box.setAccessibleName(name)
        box.setDisplayFormat("yyyy-MM-dd")
        box.setCalendarPopup(True)
        box.setMinimumWidth(box.sizeHint().width() + 12)
        box.setKeyboardTracking(False)
        box.dateChanged.connect(lambda: self.changed.emit())
        return box


def _fill(box: QComboBox, everything: str, titles: dict[str, str]) -> None:
    box.clear()
    for value, title in {"": everything, **titles}.items():
        box.addItem(title, value)
    box.setVisible(len(titles) > 1)
