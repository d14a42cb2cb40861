"""What must hold in every tab alike."""

import sqlite3
from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QTextBrowser,
    QWidget,
)

from gamelab.cli import TABS
from gamelab.errors import BadInput
from gamelab.ui import theme
from gamelab.ui.app import follow_theme
from gamelab.ui.dialogs import Dialog, HelpDialog, SettingsDialog
from gamelab.ui.lab import Lab
from gamelab.ui.widgets.controls import Label
from gamelab.ui.window import GAMES, Window

CONTROL = Qt.KeyboardModifier.ControlModifier


def test_a_dialog_grows_to_fit_its_complaint(qtbot):
    def refuse():
        raise BadInput("That will not do. " * 8)

    parent, body = QWidget(), Label("A few words that have to wrap. " * 8, wrap=True)
    qtbot.addWidget(parent)
    dialog = Dialog(parent, "Name it", body, "Add", refuse)
    dialog.show()
    dialog.main_button.click()
    qtbot.wait(20)
    assert dialog.notice.isVisible()
    assert body.height() >= body.heightForWidth(body.width())


def test_the_command_line_offers_every_tab():
    assert tuple(GAMES) == TABS


@pytest.mark.parametrize("name", TABS)
def test_every_page_fits_a_small_screen_and_names_its_buttons(name, open_tab, qtbot):
    tab = open_tab(name, source=9999)
    window, looks = tab.window(), set()
    for _ in range(5):
        qtbot.keyClick(tab, Qt.Key.Key_PageDown, CONTROL)
        qtbot.wait(20)
        needed = window.minimumSizeHint()
        assert needed.width() <= 1280
        assert needed.height() <= 680  # Leaves room for a title bar.
        buttons = [each for each in tab.findChildren(QAbstractButton) if each.isVisible()]
        assert all(button.text() or button.accessibleName() for button in buttons)
        looks.add(tuple(buttons))
    assert len(looks) > 1

    qtbot.keyClick(tab, Qt.Key.Key_F1)
    dialog = window.findChild(HelpDialog)
    assert len(dialog.findChild(QTextBrowser).toPlainText().split()) > 100
    dialog.close()


def test_settings_act_at_once_and_return_on_the_next_launch(lab, open_tab, qapp):
    follow_theme(qapp, lab)
    window = open_tab("monkeystud").window()
    window.show_settings()
    dialog = window.findChild(SettingsDialog)
    for choice, colours in (("light", theme.LIGHT), ("dark", theme.DARK)):
        dialog.look.buttons[choice].click()
        assert theme.colours() is colours
        assert colours.panel in window.styleSheet()
    dialog.findChildren(QCheckBox)[0].click()
    dialog.close()
    with closing(Lab()) as later:
        assert (later.settings.theme, later.settings.sound) == ("dark", False)
        assert Window(later).games.value == "monkeystud"


def test_enter_presses_the_control_that_has_the_focus(open_tab, qtbot):
    tab = open_tab("monkeystud")
    tab.pages.buttons["replay"].setFocus()
    qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    assert tab.pages.value == "replay"


def test_a_long_list_drops_down_with_a_scroll_bar(open_tab, qtbot):
    think = max(open_tab("rps", source=9999).findChildren(QComboBox), key=QComboBox.count)
    think.showPopup()
    qtbot.waitUntil(think.view().verticalScrollBar().isVisible)
    think.hidePopup()


def newer(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize("name", ["rps", "holdem", "monkeystud"])
@pytest.mark.parametrize(
    ("spoil", "said"), [(lambda path: path.write_text("x" * 999), "damaged"), (newer, "newer")]
)
def test_a_database_that_cannot_be_used_is_kept_and_play_goes_on(
    name, spoil, said, home, open_tab, qtbot
):
    path = home / f"{name}.sqlite3"
    spoil(path)
    before = path.read_bytes()
    tab = open_tab(name, source=9999)
    qtbot.waitUntil(lambda: said in tab.window().banner.text)
    assert before in [each.read_bytes() for each in home.glob(f"{name}.sqlite3*")]
