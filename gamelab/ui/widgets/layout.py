"""Rows and columns, written the way that they look."""

from types import EllipsisType

from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QVBoxLayout, QWidget

STRETCH = ...
"""Empty space that takes whatever is left."""

Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | int | EllipsisType
"""A widget or layout, one with its share of the spare room, a fixed gap, or STRETCH."""


def row(*items: Item, gap: int = 8, margin: int = 0) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, items, gap, margin)
    return layout


def column(*items: Item, gap: int = 8, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, items, gap, margin)
    return layout


def _fill(layout: QBoxLayout, items: tuple[Item, ...], gap: int, margin: int) -> None:
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if isinstance(item, EllipsisType):
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(item)
        else:
            child, share = item if isinstance(item, tuple) else (item, 0)
            if isinstance(child, QLayout):
                layout.addLayout(child, share)
            else:
                layout.addWidget(child, share)
