"""The dialogs that every tab shares. None blocks: each is opened and answers by callback."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFileDialog,
    QGridLayout,
    QLayout,
    QLineEdit,
    QScrollArea,
    QTextBrowser,
    QWidget,
)

from gamelab import __version__, paths
from gamelab.errors import GameLabError
from gamelab.ui.keys import with_native_keys
from gamelab.ui.settings import Settings
from gamelab.ui.widgets.controls import Button, Label, Segmented
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.panels import Notice, Panel


class Dialog(QDialog):
    """A title, a body and a row of buttons.

    With a `verb`, its button runs `action`. If that raises, the dialog stays open with the
    reason, so nothing that was typed is lost.
    """

    def __init__(
        self,
        parent: QWidget,
        title: str,
        body: QWidget | QLayout,
        verb: str = "",
        action: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(420)
        self._action = action
        self.notice = Notice()
        self.main_button = Button(verb or "Close", kind="primary", action=self._finish)
        self.main_button.setDefault(True)
        buttons = row(STRETCH, self.main_button)
        if verb:
            buttons.insertWidget(1, Button("Cancel", action=self.reject))
        heading = Label(title, "title", wrap=True)
        self.setLayout(column(heading, (body, 1), self.notice, buttons, gap=14, margin=20))

    def _finish(self) -> None:
        try:
            self._action()
        except GameLabError as error:
            self.notice.complain(error)
            # Qt does not grow a window for wrapped text, and would squeeze the body instead.
            self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))
        else:
            self.accept()


def confirm(
    parent: QWidget, question: str, detail: str, verb: str, action: Callable[[], object]
) -> Dialog:
    """Ask before doing something that cannot be undone."""
    dialog = Dialog(parent, question, Label(detail, wrap=True), verb, action)
    dialog.open()
    return dialog


def ask_text(
    parent: QWidget,
    title: str,
    hint: str,
    verb: str,
    action: Callable[[str], object],
    text: str = "",
) -> Dialog:
    """Ask for one line, such as a name. `text` is there to be edited or typed over."""
    field = QLineEdit(text)
    field.selectAll()
    field.setPlaceholderText(hint)
    field.setAccessibleName(hint)
    dialog = Dialog(parent, title, field, verb, lambda: action(field.text()))
    field.setFocus()
    dialog.open()
    return dialog


def ask_folder(parent: QWidget, title: str, action: Callable[[Path], object]) -> None:
    dialog = _file_dialog(parent, title, action)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.open()


def ask_file(
    parent: QWidget,
    title: str,
    kinds: str,
    action: Callable[[Path], object],
    start: Path | None = None,
) -> None:
    """Ask for a file to read. `kinds` is a filter such as "CSV (*.csv)"."""
    dialog = _file_dialog(parent, title, action, start)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilters([kinds, "All files (*)"])
    dialog.open()


def ask_where_to_save(
    parent: QWidget, title: str, name: str, action: Callable[[Path], object]
) -> None:
    """Offer `name` among the user's documents. Its suffix is added to a name that has none."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    dialog = _file_dialog(parent, title, action, Path(documents))
    suffix = name.rpartition(".")[2]
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilter(f"{suffix.upper()} (*.{suffix})")
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    dialog.open()


def _file_dialog(
    parent: QWidget, title: str, action: Callable[[Path], object], start: Path | None = None
) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(start or ""))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda name: action(Path(name)))
    return dialog


class HelpDialog(Dialog):
    """Shows how a game is played, beside a list of its keys."""

    def __init__(
        self, parent: QWidget, title: str, markdown: str, keys: Sequence[tuple[str, str]]
    ) -> None:
        text = QTextBrowser()
        text.setOpenLinks(False)
        text.setMarkdown(with_native_keys(markdown))
        _space_paragraphs(text)
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(len(keys), 1)
        for line, (key, does) in enumerate(keys):
            cap = Label(with_native_keys(key), "key")
            grid.addWidget(cap, line, 0, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(Label(does, wrap=True), line, 1)
        listing = QWidget()
        listing.setLayout(grid)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setWidget(listing)
        body = row((Panel("How to play", (text, 1)), 3), (Panel("Keys", (scroll, 1)), 2), gap=12)
        super().__init__(parent, title, body)
        self.resize(1000, 640)


class SettingsDialog(Dialog):
    """The choices that hold for every tab. Each takes effect at once."""

    def __init__(self, parent: QWidget, settings: Settings) -> None:
        self.look = Segmented({"system": "System", "light": "Light", "dark": "Dark"})
        self.look.set_value(settings.theme)
        self.look.chosen.connect(partial(settings.set, "theme"))
        body = column(row(Label("Theme"), STRETCH, self.look), gap=12)
        for key, text in (
            ("sound", "Sound"),
            ("animations", "Animations"),
            ("four_colours", "Four-colour deck"),
        ):
            box = QCheckBox(text)
            box.setChecked(getattr(settings, key))
            box.toggled.connect(partial(settings.set, key))
            body.addWidget(box)
        about = Label(f"Game Lab {__version__} keeps your data in {paths.home()}", "small", True)
        about.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        body.addWidget(about)
        super().__init__(parent, "Settings", body)


def _space_paragraphs(text: QTextBrowser) -> None:
    block = text.document().begin()
    while block.isValid():
        cursor, spaced = QTextCursor(block), block.blockFormat()
        if cursor.currentTable() is None:
            spaced.setBottomMargin(4 if block.textList() else 12)
            cursor.setBlockFormat(spaced)
        block = block.next()
