"""The main window: a header, and a tab per game that loads when it is first opened."""

import pkgutil
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QFrame, QStackedWidget, QWidget

from gamelab.ui import theme
from gamelab.ui.dialogs import HelpDialog, SettingsDialog
from gamelab.ui.held_keys import HeldKeys
from gamelab.ui.lab import Lab
from gamelab.ui.player_menu import GuestOffer, PlayerMenu
from gamelab.ui.tab import Tab
from gamelab.ui.widgets.controls import ENTER, Button, Label, Segmented
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.panels import Notice


class Game(NamedTuple):
    title: str
    icon: str
    tab_class: str


GAMES = {
    "rps": Game("Rock-paper-scissors", "fa6s.hand-scissors", "gamelab.ui.rps.tab:RpsTab"),
    "rpsls": Game("RPSLS", "fa6s.hand-spock", "gamelab.ui.rpsls.tab:RpslsTab"),
    "holdem": Game("Hold’em odds", "fa6s.percent", "gamelab.ui.holdem.tab:HoldemTab"),
    "monkeystud": Game("MonkeyStud", "fa6s.coins", "gamelab.ui.monkeystud.tab:MonkeyStudTab"),
}
KEYS = [("Tab, Enter", "Move to a control, and press it"),
        ("Ctrl+1 to 4", "Switch game"), ("? or F1", "Help"), ("Ctrl+,", "Settings"),
        ("Ctrl+U", "Change player"), ("Ctrl+M", "Sound on or off"), ("Ctrl+Q", "Quit")]  # fmt: skip
FIRST_SIZE = QSize(1280, 720)
TITLE_BAR = 40


class Window(QWidget):
    def __init__(self, lab: Lab, first: str | None = None) -> None:
        super().__init__()
        self.lab = lab
        self.tabs: dict[str, Tab] = {}
        self._held_keys = HeldKeys(self)
        theme.apply_style(self)
        self.setWindowTitle("Game Lab")

        self.games = Segmented(
            {name: game.title for name, game in GAMES.items()},
            icons={name: game.icon for name, game in GAMES.items()},
        )
        self.games.setObjectName("games")
        self.games.chosen.connect(self.open_tab)
        self.banner = Notice(closable=True)
        self._waiting = Label(kind="muted", wrap=True)
        self._waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._waiting)
        self.offer = GuestOffer(lab.players)
        self.setLayout(column(self._header(), self.banner, self.offer, (self._pages, 1), gap=0))

        self._loader = lab.job()
        self._loader.finished.connect(self._build_tab)
        self._loader.failed.connect(lambda error: self._waiting.setText(str(error)))
        lab.warned.connect(self._show_warnings)
        self.banner.dismissed.connect(lab.warnings.clear)
        self._show_warnings()
        self._bind_keys()

        self._restore_geometry()
        lab.players.offer_after_upgrade()
        last = lab.settings.get("tab", "rps")
        self.open_tab(first or (last if last in GAMES else "rps"))

    @property
    def tab(self) -> Tab | None:
        """The tab that is showing, once it has loaded."""
        return self.tabs.get(self.games.value)

    def open_tab(self, name: str) -> None:
        self.games.set_value(name)
        self.lab.settings.set("tab", name)
        if name in self.tabs:
            self._loader.cancel()
            self._show_tab(name)
            return
        self._waiting.setText(f"Opening {GAMES[name].title}…")
        self._pages.setCurrentWidget(self._waiting)
        self._loader.call(lambda: pkgutil.resolve_name(GAMES[name].tab_class))

    def show_help(self) -> None:
        if self.tab is not None:
            title = GAMES[self.games.value].title
            HelpDialog(self, title, self.tab.HELP, self.tab.keys + KEYS).open()

    def show_settings(self) -> None:
        SettingsDialog(self, self.lab.settings).open()

    def toggle_sound(self) -> None:
        self.lab.settings.set("sound", not self.lab.settings.sound)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() in ENTER and isinstance(focused, QCheckBox):
            focused.click()
        elif event.key() in ENTER and isinstance(focused, QComboBox):
            focused.showPopup()
        else:
            super().keyPressEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        self.windowHandle().installEventFilter(self._held_keys)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.lab.settings.set("geometry", bytes(self.saveGeometry().data()).hex())
        super().closeEvent(event)

    def _restore_geometry(self) -> None:
        """Go where the window was last time. At first, fill a screen that is too low for it."""
        saved = QByteArray.fromHex(self.lab.settings.get("geometry", "").encode())
        if not self.restoreGeometry(saved):
            room = self.screen().availableGeometry().size()
            self.resize(FIRST_SIZE)
            if room.height() < FIRST_SIZE.height() + TITLE_BAR:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def _header(self) -> QFrame:
        header = QFrame()
        header.setObjectName("header")
        help_button = Button(
            icon="fa6s.circle-question", kind="quiet", tip="Help (?)", action=self.show_help
        )
        settings_button = Button(
            icon="fa6s.gear", kind="quiet", tip="Settings (Ctrl+,)", action=self.show_settings
        )
        self.player_menu = PlayerMenu(self.lab)
        self.mute = Button(kind="quiet", tip="Sound on or off (Ctrl+M)", action=self.toggle_sound)
        self.lab.settings.changed.connect(self._show_sound)
        self._show_sound()
        layout = row(
            Label("Game Lab", "title"),
            16,
            self.games,
            STRETCH,
            self.player_menu,
            self.mute,
            help_button,
            settings_button,
        )
        layout.setContentsMargins(18, 4, theme.GAP, 5)
        header.setLayout(layout)
        return header

    def _show_sound(self) -> None:
        self.mute.set_icon("fa6s.volume-high" if self.lab.settings.sound else "fa6s.volume-xmark")

    def _bind_keys(self) -> None:
        actions: dict[str, Callable[[], object]] = {
            "?": self.show_help,
            "F1": self.show_help,
            "Ctrl+,": self.show_settings,
            "Ctrl+U": self.player_menu.showMenu,
            "Ctrl+M": self.toggle_sound,
            "Ctrl+Q": self.close,
        }
        for number, button in enumerate(self.games.buttons.values(), 1):
            actions[f"Ctrl+{number}"] = button.click
        for key, action in actions.items():
            QShortcut(QKeySequence(key), self).activated.connect(action)

    def _build_tab(self, tab_class: type[Tab]) -> None:
        name = self.games.value
        self.tabs[name] = tab_class(self.lab)
        self._pages.addWidget(self.tabs[name])
        self._show_tab(name)

    def _show_tab(self, name: str) -> None:
        self._pages.setCurrentWidget(self.tabs[name])
        self.tabs[name].setFocus()

    def _show_warnings(self) -> None:
        self.banner.say("\n".join(self.lab.warnings[-3:]), "warning")
