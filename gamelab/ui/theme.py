"""One look in light and dark. Drawn widgets ask `colours()` each time that they paint."""

from dataclasses import asdict, dataclass
from importlib import resources
from string import Template

import qtawesome
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPalette
from PySide6.QtWidgets import QApplication, QWidget

GAP = 12
"""Pixels between panels, and around a tab."""


@dataclass(frozen=True)
class Colours:
    window: str
    panel: str
    raised: str
    """The colour of buttons, and of the empty part of a bar."""
    line: str
    text: str
    muted: str
    accent: str
    on_accent: str
    good: str
    bad: str
    warning: str
    felt: str
    series: tuple[str, ...]
    """One colour for each seat or curve."""


DARK = Colours(
    window="#10131a", panel="#1a1f2b", raised="#283043", line="#343d52",
    text="#eaeef7", muted="#9aa6bd", accent="#8b9bff", on_accent="#0d1020",
    good="#4fd69c", bad="#ff7d85", warning="#f5c15a", felt="#14594a",
    series=("#8b9bff", "#ffa45c", "#4fd69c", "#ff86b8", "#56c8f0",
            "#e8d45a", "#c795ff", "#ff7d70", "#a6d96a", "#b5bfd1"),
)  # fmt: skip
LIGHT = Colours(
    window="#eef0f6", panel="#ffffff", raised="#e6e9f2", line="#d0d6e4",
    text="#1a2030", muted="#586379", accent="#4a55d8", on_accent="#ffffff",
    good="#0b7d51", bad="#c62f3e", warning="#94620a", felt="#1d7560",
    series=("#4a55d8", "#c75e0a", "#0b8457", "#c73a80", "#0a7fab",
            "#8f7a00", "#8747d6", "#cc3d2e", "#548514", "#5f6b82"),
)  # fmt: skip


def colours() -> Colours:
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def colour(role: str, opacity: float = 1.0) -> QColor:
    """A colour by its name in `Colours`, or by its code."""
    found = QColor(role if role.startswith("#") else getattr(colours(), role))
    found.setAlphaF(opacity)
    return found


def font(pixels: float, bold: bool = False) -> QFont:
    sized = QApplication.font()
    sized.setPixelSize(max(1, round(pixels)))
    sized.setBold(bold)
    return sized


def icon(name: str, role: str = "text") -> QIcon:
    """A Font Awesome icon such as "fa6s.hand", in today's colours."""
    drawn: QIcon = qtawesome.icon(name, color=colour(role), color_disabled=colour("muted", 0.5))
    return drawn


def apply_theme(app: QApplication, choice: str) -> None:
    """Use the "light" or the "dark" colours, or whichever the "system" uses."""
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = DARK if choice == "dark" or (choice != "light" and system_is_dark) else LIGHT
    if app.property("theme") == chosen.window:
        return
    if app.property("theme") is None:
        app.setStyle("Fusion")
        app.setFont(font(13))
    app.setProperty("theme", chosen.window)
    app.setPalette(_palette(chosen))
    for window in app.topLevelWidgets():
        if window.property("styled"):
            apply_style(window)


def apply_style(window: QWidget) -> None:
    """Style a window and all that it holds, now and whenever the theme changes.

    A sheet on the application would restyle each widget at every step of building a tab,
    which doubles the time.
    """
    folder = resources.files(__package__) / "style"
    sheet = Template((folder / "theme.qss").read_text(encoding="utf-8"))
    window.setProperty("styled", True)
    window.setStyleSheet(sheet.substitute(asdict(colours()), images=str(folder).replace("\\", "/")))


def _palette(chosen: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.raised), QColor(chosen.window))
    for roles, code in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), chosen.text),
        ((role.Base, role.ToolTipBase), chosen.panel),
        ((role.AlternateBase,), chosen.window),
        ((role.Highlight, role.Link, role.Accent), chosen.accent),
        ((role.HighlightedText,), chosen.on_accent),
        ((role.PlaceholderText,), chosen.muted),
    ):
        for each in roles:
            palette.setColor(each, QColor(code))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.muted))
    return palette
