"""Menus that are filled as they open, such as those of saved work."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QMenu

from gamelab.holdem.ranges.built_in import FOLDER
from gamelab.ui.widgets.controls import Button

MOST_ITEMS = 40
"""The most names that a menu lists. More would not fit a screen, and the dialog lists them all."""


def literal(name: str) -> str:
    """Escape a name for a menu or a button, where Qt takes one & to mark a key."""
    return name.replace("&", "&&")


def attach_menu(button: Button, fill: Callable[[QMenu], None]) -> Button:
    menu = QMenu(button)
    _fill_on_opening(menu, fill)
    button.setMenu(menu)
    return button


def add_named(
    menu: QMenu, names: Iterable[str], use: Callable[[str], None], within: str = ""
) -> None:
    """An item for each name, in a submenu for each folder that the names hold."""
    folders: dict[str, list[str]] = {}
    plain: list[str] = []
    for name in names:
        folder, parted, _ = name.removeprefix(within).partition(FOLDER)
        (folders.setdefault(folder, []) if parted else plain).append(name)
    for folder, inside in list(folders.items())[:MOST_ITEMS]:
        fill = partial(add_named, names=inside, use=use, within=within + folder + FOLDER)
        _fill_on_opening(menu.addMenu(literal(folder)), fill)
    for name in plain[:MOST_ITEMS]:
        menu.addAction(literal(name.removeprefix(within)), partial(use, name))
    if max(len(folders), len(plain)) > MOST_ITEMS:
        menu.addAction("The rest are under All saved work").setEnabled(False)


def _fill_on_opening(menu: QMenu, fill: Callable[[QMenu], None]) -> None:
    def refill() -> None:
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
