"""The fields for the stacks, the forced bets and the prizes."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout

from gamelab.errors import BadInput
from gamelab.holdem import amounts
from gamelab.holdem.betting import positions_of
from gamelab.holdem.pushfold.table import MOST_SEATS, Table
from gamelab.ui.holdem.field import Field
from gamelab.ui.widgets.controls import Button, Label, set_tip
from gamelab.ui.widgets.layout import STRETCH
from gamelab.ui.widgets.panels import Panel

# Each field's title, what it shows while it is blank, and its tip.
_WORDS = {
    "blinds": ("Blinds", "Such as 50/100", "The small blind and the big one"),
    "ante": ("Ante", "None", "What each seat pays"),
    "big_blind_ante": ("BB ante", "None", "What the big blind pays for the whole table"),
    "payouts": ("Prizes", "None: chips", "From first place down, such as 50, 30, 20"),
}


class TableForm(Panel):
    changed = Signal()
    reseated = Signal()
    """The number of seats has changed. `changed` follows."""

    def __init__(self) -> None:
        grid = QGridLayout()
        super().__init__("Stacks", grid, STRETCH)
        self.fewer = Button("", "fa6s.minus", tip="One seat fewer", action=lambda: self._grow(-1))
        self.more = Button("", "fa6s.plus", tip="One seat more", action=lambda: self._grow(1))
        self.header.addWidget(self.fewer)
        self.header.addWidget(self.more)
        self._positions = [Label(kind="heading") for _ in range(MOST_SEATS)]
        self.stacks = [
            self._field("Stack", "Stack", "Before the blinds and antes") for _ in self._positions
        ]
        self.fields = {name: self._field(*words) for name, words in _WORDS.items()}
        titles = [Label(title, "muted") for title, *_ in _WORDS.values()]
        lines = zip([*self._positions, *titles], [*self.stacks, *self.fields.values()], strict=True)
        for line, widgets in enumerate(lines):
            for place, widget in enumerate(widgets):
                grid.addWidget(widget, line if line < MOST_SEATS else line + 1, place)
        grid.setRowMinimumHeight(MOST_SEATS, 6)
        grid.setSpacing(4)
        grid.setHorizontalSpacing(10)
        self._seats = 0
        self.setFixedWidth(230)

    @property
    def texts(self) -> list[str]:
        """All that is typed: the fields below the stacks, and then the stacks."""
        fields = [*self.fields.values(), *self.stacks[: self._seats]]
        return [field.toPlainText() for field in fields]

    def show_texts(self, texts: list[str]) -> None:
        for field, text in zip([*self.fields.values(), *self.stacks], texts, strict=False):
            field.show_text(text)
        self._seats = seats = len(texts) - len(self.fields)
        for seat, position in enumerate(positions_of(seats)):
            self._positions[seat].setText(position)
            self.stacks[seat].setAccessibleName(f"{position}'s stack")
        for seat, widgets in enumerate(zip(self._positions, self.stacks, strict=True)):
            for widget in widgets:
                widget.setVisible(seat < seats)
        self.fewer.setEnabled(seats > 2)
        self.more.setEnabled(seats < MOST_SEATS)

    def show_table(self, table: Table) -> None:
        antes = (_write(ante) if ante else "" for ante in (table.ante, table.big_blind_ante))
        blinds, prizes = "/".join(map(_write, table.blinds)), ", ".join(map(_write, table.payouts))
        self.show_texts([blinds, *antes, prizes, *map(_write, table.stacks)])

    def read(self) -> Table:
        blinds, ante, big_blind_ante, payouts, *stacks = self.texts
        for position, stack in zip(positions_of(self._seats), stacks, strict=True):
            if not stack.strip():
                raise BadInput(f"Type {position}'s stack.")
        return Table.read(stacks, blinds, ante, payouts, big_blind_ante)

    def _field(self, title: str, blank: str, tip: str) -> Field:
        field = Field(title, blank, MOST_SEATS * amounts.MAX_LENGTH)
        set_tip(field, tip)
        field.typed.connect(lambda _: self.changed.emit())
        field.stepped.connect(lambda steps: self.focusNextPrevChild(steps > 0))
        return field

    def _grow(self, seats: int) -> None:
        """Seats come and go at the front, so that the blinds keep their stacks."""
        texts, first = self.texts, len(self.fields)
        if seats > 0:
            texts.insert(first, texts[first])
        else:
            del texts[first]
        self.show_texts(texts)
        self.reseated.emit()
        self.changed.emit()


def _write(amount: float) -> str:
    """An amount with all its decimals. Exactly three would read as a thousands mark."""
    text = f"{amount:.6f}".rstrip("0").rstrip(".")
    return f"{text}0" if amount >= 1 and len(text.partition(".")[2]) == 3 else text
