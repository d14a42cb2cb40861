"""Click and type at random all over each tab. Nothing may raise, hang or log an error.

For a longer run: GAMELAB_RANDOM_STEPS=5000 GAMELAB_RANDOM_SEED=7.
"""

import os
import random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDesktopServices, QShortcut
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from gamelab.ui.window import GAMES
from tests.vision.props import grey_video
from tests.vision.webcam import Webcam

STEPS = int(os.environ.get("GAMELAB_RANDOM_STEPS", 250))
SEED = int(os.environ.get("GAMELAB_RANDOM_SEED", 1))
TEXTS = [
    "",
    "AhKh",
    "QQ+,AK",
    "2c3d4h",
    "0",
    "12.5",
    "-1",
    "1e9",
    "<b>&",
    "Zoë",
    "a:D:6c",
    "x" * 300,
]
KEYS = [
    "Left",
    "Right",
    "Up",
    "Down",
    "Return",
    "Escape",
    "Tab",
    "Backspace",
    "Delete",
    "Space",
    "Home",
    "End",
    "A",
    "K",
    "H",
    "S",
    "2",
    "7",
]
LEAVING = ("Ctrl+Q", "Ctrl+U", "Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4")
"""These end the run, wait in a menu, or go to another tab."""


def step(luck, window, tab):
    top = QApplication.activePopupWidget() or QApplication.activeModalWidget()
    if isinstance(top, QFileDialog) or (top and luck.random() < 0.25):
        top.close()  # A file dialog would lead out of the test's own folders.
        return "close"
    shown = [x for x in (top or tab).findChildren(QWidget) if x.isVisible() and x.isEnabled()]
    buttons = [x for x in shown if isinstance(x, QAbstractButton)]
    fields = [x for x in shown if isinstance(x, QLineEdit | QPlainTextEdit)]
    chance = luck.random()
    if chance < 0.4 and buttons:
        button = luck.choice(buttons)
        if menu := getattr(button, "menu", lambda: None)():
            menu.popup(QPoint())  # A click would wait until it closed.
        else:
            button.click()
        return f"press {button.text() or button.accessibleName()}"
    if chance < 0.5 and fields:
        field, text = luck.choice(fields), luck.choice(TEXTS)
        field.setFocus()
        field.selectAll()
        QApplication.clipboard().setText(text)
        field.paste()
        return f"type {text!r}"
    if chance < 0.65 and not top:
        keys = [x for x in window.findChildren(QShortcut) if x.parent().isVisible()]
        key = luck.choice([x.key() for x in keys if x.key().toString() not in LEAVING])
        QTest.keySequence(QApplication.activeWindow() or window, key)
        return key.toString()
    target = luck.choice([x for x in shown if x not in buttons] or [top or tab])
    if chance < 0.78:
        key = luck.choice(KEYS)
        QTest.keyClick(target, getattr(Qt.Key, f"Key_{key}"))
        return key
    place = QPoint(luck.randrange(target.width() + 1), luck.randrange(target.height() + 1))
    click = luck.choice([QTest.mouseClick, QTest.mouseClick, QTest.mouseDClick])
    click(target, Qt.MouseButton.LeftButton, pos=place)
    return f"click {type(target).__name__} {place.toTuple()}"


@pytest.mark.parametrize("name", GAMES)
def test_random_clicks_and_keys_break_nothing(name, open_tab, lab, home, tmp_path, monkeypatch):
    Webcam(monkeypatch)
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: True)
    lab.settings.set("sound", False)
    tab, luck = open_tab(name, grey_video(tmp_path / "grey.avi")), random.Random(SEED)
    window = tab.window()
    for number in range(STEPS):
        print(number, step(luck, window, tab))
        QApplication.processEvents()
        if number % 100 == 99:
            lab.players.choose(luck.choice(lab.players.everyone()))
        elif number == STEPS // 3:
            lab.players.add("Someone else")
    while top := QApplication.activePopupWidget() or QApplication.activeModalWidget():
        top.close()
    assert window.isVisible()
    log = home / "errors.log"
    assert not log.exists(), log.read_text("utf-8")
