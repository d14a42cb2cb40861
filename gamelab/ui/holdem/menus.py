"""Menus of things that the user has saved by name."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QMenu

from gamelab.ui import dialogs
from gamelab.ui.widgets.controls import Button


def menu_button(text: str, icon: str, fill: Callable[[QMenu], None]) -> Button:
    """A button whose menu is filled afresh each time that it opens."""
    button = Button(text, icon)
    menu = QMenu(button)

    def refill() -> None:
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    button.setMenu(menu)
    return button


def add_named(
    menu: QMenu, names: Iterable[str], use: Callable[[str], None], delete: Callable[[str], None]
) -> None:
    """List the names to use, and again under "Delete"."""
    labels = {name: name.replace("&", "&&") for name in names}
    if not labels:
        return
    menu.addSeparator()
    for name, label in labels.items():
        menu.addAction(label, partial(use, name))
    menu.addSeparator()
    deleting = menu.addMenu("Delete")
    for name, label in labels.items():
        deleting.addAction(label, partial(_ask_to_delete, menu, name, delete))


def _ask_to_delete(menu: QMenu, name: str, delete: Callable[[str], None]) -> None:
    parent = menu.parentWidget() or menu
    question = f"Delete “{name}”?"
    dialogs.confirm(parent, question, "This cannot be undone.", "Delete", partial(delete, name))
