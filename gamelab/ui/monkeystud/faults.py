"""What bots got wrong and what they printed, for their writers."""

from collections.abc import Callable, Iterable, Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QStackedWidget, QWidget

from gamelab import terminal
from gamelab.monkeystud.hosting.faults import Fault
from gamelab.ui.widgets.controls import Button, Segmented
from gamelab.ui.widgets.layout import STRETCH, row
from gamelab.ui.widgets.panels import Panel

MAX_FAULTS_EACH = 50
MAX_LINES = 500
MAX_LINE_LENGTH = 300


def text_box(name: str, text: str = "", hint: str = "") -> QPlainTextEdit:
    box = QPlainTextEdit(terminal.plain(text), readOnly=True, placeholderText=hint)
    box.setAccessibleName(name)
    box.setStyleSheet(
        "font-family: 'DejaVu Sans Mono', Menlo, Consolas, monospace; font-size: 12px"
    )
    box.setMinimumHeight(50)
    return box


def ask_button(action: Callable[[], object]) -> Button:
    tip = "Load the bot as it is now, and ask it about this decision"
    return Button("Ask again", "fa6s.circle-question", tip=tip, action=action)


class FaultPanel(Panel):
    """Lists the bots' faults and what they print. It takes no room until there is something."""

    opened = Signal(object)
    """The `Fault` whose hand the user wants to see."""
    asked = Signal(object)
    """The `Fault` whose call the user wants made again."""

    def __init__(self) -> None:
        self.faults: list[Fault] = []
        self._names: Mapping[str, str] = {}
        self.pages = Segmented({"faults": "Faults", "output": "Bot output"})
        self.open_button = Button("Replay", "fa6s.backward-step", action=self._open)
        self.ask_button = ask_button(lambda: self.asked.emit(self.faults[self.list.currentRow()]))
        self.list = QListWidget()
        self.list.setAccessibleName("Faults")
        self.list.setMinimumHeight(50)
        self.details = text_box(
            "Fault",
            hint="No faults. A crash, a hang or a bad reply shows here, with its traceback.",
        )
        self.output = text_box("Bot output", hint="What your bots print shows here.")
        self.output.setMaximumBlockCount(MAX_LINES)
        faults = QWidget()
        faults.setLayout(row((self.list, 1), (self.details, 3)))
        self._stack = QStackedWidget()
        self._stack.addWidget(faults)
        self._stack.addWidget(self.output)
        super().__init__(
            "", row(self.pages, STRETCH, self.ask_button, self.open_button), (self._stack, 1)
        )
        self.pages.chosen.connect(self._turn_page)
        self.list.currentRowChanged.connect(self._show_fault)
        self.list.itemActivated.connect(self._open)
        self.setMinimumHeight(190)
        self.reset({})

    def reset(self, names: Mapping[str, str]) -> None:
        self._names = names
        self.list.clear()
        self.list.hide()
        self.faults.clear()
        self.output.clear()
        self._show_fault(-1)
        self.hide()

    def add_faults(self, where: str, faults: Iterable[Fault]) -> None:
        for fault in faults:
            player = fault.view.player_id
            listed = sum(other.view.player_id == player for other in self.faults)
            if listed < MAX_FAULTS_EACH or fault.benched:
                self.faults.append(fault)
                self.list.addItem(f"{self._names[player]}: {fault.trouble.kind}, {where}")
                self.list.show()
        if self.faults and self.list.currentRow() < 0:
            self.list.setCurrentRow(0)
            self.pages.buttons["faults"].click()
            self.show()

    def add_output(self, lines: list[tuple[str, str]]) -> None:
        shown = (f"{self._names[each]} | {line[:MAX_LINE_LENGTH]}" for each, line in lines[-100:])
        if text := "\n".join(shown):
            self.output.appendPlainText(terminal.plain(text))
            if self.isHidden():
                self.pages.buttons["output"].click()
                self.show()

    def _turn_page(self, page: str) -> None:
        self._stack.setCurrentIndex(int(page == "output"))

    def _show_fault(self, place: int) -> None:
        self.open_button.setEnabled(place >= 0)
        self.ask_button.setEnabled(place >= 0)
        fault = self.faults[place] if place >= 0 else None
        report = fault.report(self._names[fault.view.player_id]) if fault else ""
        self.details.setPlainText(terminal.plain(report))

    def _open(self) -> None:
        self.opened.emit(self.faults[self.list.currentRow()])
