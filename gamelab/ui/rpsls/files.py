"""Ask for a file or a folder without blocking the window."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget


def ask_path(
    parent: QWidget,
    title: str,
    action: Callable[[Path], object],
    suffix: str = "",
    saving: bool = False,
    start: Path | None = None,
) -> None:
    """With no `suffix`, ask for a folder."""
    dialog = QFileDialog(parent, title, str(start or ""))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if not suffix:
        dialog.setFileMode(QFileDialog.FileMode.Directory)
    elif saving:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    if suffix:
        dialog.setNameFilters([f"{suffix.upper()} files (*.{suffix})", "All files (*)"])
    dialog.fileSelected.connect(lambda name: action(Path(name)))
    dialog.open()
