"""The dialog of saved ranges and scenarios: open, update, rename, delete, import and export."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QListWidget, QMenu, QWidget

from gamelab.errors import BadInput, GameLabError
from gamelab.holdem.ranges.format import how_read
from gamelab.holdem.records import Kind
from gamelab.holdem.saved import files
from gamelab.ui import dialogs
from gamelab.ui.holdem.calculator import Calculator
from gamelab.ui.holdem.menus import literal
from gamelab.ui.widgets.controls import Button, Label, Segmented
from gamelab.ui.widgets.layout import STRETCH, column, row

SUFFIXES = (".json", ".ini")
_PROBLEMS_SHOWN = 4


def ask_to_save(parent: QWidget, calculator: Calculator, kind: Kind) -> None:
    dialogs.ask_text(
        parent, f"Save this {kind}", "A name for it", "Save", partial(calculator.save, kind)
    )


def add_saving(menu: QMenu, parent: QWidget, calculator: Calculator, kind: Kind) -> None:
    """The items that save a range or a scenario, and the one that opens the dialog."""

    def update() -> None:
        try:
            calculator.save(kind, name, update=True)
        except GameLabError as error:
            calculator.complained.emit(str(error))

    menu.addAction(f"Save this {kind}…", partial(ask_to_save, parent, calculator, kind))
    if (name := calculator.opened.get(kind, "")) in calculator.library.names(kind):
        menu.addAction(f"Update “{literal(name)}”", update)
    menu.addAction("All saved work…", lambda: SavedDialog(parent, calculator, kind).open())
    menu.addSeparator()


class SavedDialog(dialogs.Dialog):
    def __init__(self, parent: QWidget, calculator: Calculator, kind: Kind = "scenario") -> None:
        self._calculator, self._library = calculator, calculator.library
        self.kinds = Segmented({"scenario": "Scenarios", "range": "Ranges"})
        self.search = QLineEdit(placeholderText="Find by name")
        self.search.setAccessibleName("Find by name")
        self.names = QListWidget()
        self.names.setUniformItemSizes(True)
        self.names.setAccessibleName("Saved work")
        self.detail = Label(kind="muted", wrap=True)
        self.detail.setMinimumSize(1, 52)
        self.use = Button("Open", action=self._open)
        self.replace = Button("Update…", action=self._ask_to_update)
        self.rename = Button("Rename…", action=self._ask_to_rename)
        self.delete = Button("Delete…", action=self._ask_to_delete)
        actions = column(
            self.use, self.replace, self.rename, self.delete, STRETCH,
            Button("Import…", "fa6s.file-import", action=self._ask_to_import),
            Button("Export all…", "fa6s.file-export", action=self._ask_to_export),
        )  # fmt: skip
        body = column(row(self.kinds, (self.search, 1)), (row((self.names, 1), actions), 1))
        body.addWidget(self.detail)
        super().__init__(parent, "Saved work", body)
        self.resize(620, 520)

        self._reader = calculator.lab.job()
        self._reader.finished.connect(self._import)
        self._reader.failed.connect(self.notice.complain)
        self.finished.connect(self._reader.cancel)
        self.kinds.chosen.connect(lambda: self._list())
        self.search.textChanged.connect(lambda: self._list())
        self.names.currentRowChanged.connect(self._describe)
        self.names.itemActivated.connect(self._open)
        self.kinds.set_value(kind)
        self._list()

    def import_file(self, path: Path) -> None:
        self.notice.say(f"Reading {path.name}…")
        self._reader.call(partial(files.read_work, path))

    def export_file(self, path: Path) -> None:
        self._try(lambda: self.notice.say(files.export_work(self._library, path)))

    @property
    def _kind(self) -> Kind:
        return "range" if self.kinds.value == "range" else "scenario"

    @property
    def _name(self) -> str:
        return self.names.currentItem().text() if self.names.currentRow() >= 0 else ""

    def _list(self, chosen: str = "") -> None:
        wanted = self.search.text().casefold()
        names = [name for name in self._library.names(self._kind) if wanted in name.casefold()]
        self.names.clear()
        self.names.addItems(names)
        self.names.setCurrentRow(names.index(chosen) if chosen in names else 0)
        self._describe()

    def _describe(self) -> None:
        for button in (self.use, self.replace, self.rename, self.delete):
            button.setEnabled(bool(self._name))
        if self._kind == "range" and (text := self._library.range(self._name)):
            try:
                words = how_read(text, 140) or text
            except BadInput as error:
                words = f"Open it to mend it: {error}"
        elif self._name and (scenario := self._library.scenario(self._name)):
            words = files.summary(scenario)
        elif self.search.text():
            words = f"No {self._kind} has that in its name."
        else:
            words = (
                f"No {self._kind} is saved yet. Save one from the table, or import an export of "
                "Game Lab’s (.json) or Equilab’s saved ranges (.ini)."
            )
        self.detail.setText(words)

    def _open(self) -> None:
        self._calculator.open_saved(self._kind, self._name)
        self.accept()

    def _ask_to_update(self) -> None:
        def update() -> None:
            self._calculator.save(self._kind, self._name, update=True)
            self._describe()

        whose = self._calculator.scenario.whose(self._calculator.editor.seat)
        source = f"{whose} range" if self._kind == "range" else "What is on the table"
        dialogs.confirm(
            self, f"Update “{self._name}”?", f"{source} will take its place.", "Update", update
        )

    def _ask_to_rename(self) -> None:
        def rename(new: str) -> None:
            self._list(self._library.rename(self._kind, self._name, new))

        dialogs.ask_text(self, f"Rename “{self._name}”", "Its new name", "Rename", rename)

    def _ask_to_delete(self) -> None:
        def delete() -> None:
            self._library.delete(self._kind, self._name)
            self._list()

        dialogs.confirm(self, f"Delete “{self._name}”?", "This cannot be undone.", "Delete", delete)

    def _ask_to_import(self) -> None:
        kinds = f"Game Lab or Equilab ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"
        dialogs.ask_file(self, "Import saved work", kinds, self.import_file)

    def _ask_to_export(self) -> None:
        dialogs.ask_where_to_save(self, "Export saved work", "holdem.json", self.export_file)

    def _import(self, work: files.Work) -> None:
        def keep() -> None:
            done = files.import_work(self._library, work)
            lines = [done.words, *done.problems[:_PROBLEMS_SHOWN]]
            self.notice.say("\n".join(lines), "warning" if done.problems else "accent")

        self._try(keep)
        self.kinds.set_value("scenario" if work.scenarios else "range")
        self._list()

    def _try(self, action: Callable[[], None]) -> None:
        try:
            action()
        except GameLabError as error:
            self.notice.complain(error)
