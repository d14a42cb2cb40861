from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from gamelab.cards import read_cards
from gamelab.holdem.scenario import Scenario
from gamelab.ui.dialogs import Dialog
from gamelab.ui.holdem.deck import card_in

LEFT = Qt.MouseButton.LeftButton
CONTROL = Qt.KeyboardModifier.ControlModifier


class Student:
    """Uses the tab by mouse and keyboard."""

    def __init__(self, tab, qtbot):
        self.tab, self.calculator, self.qtbot = tab, tab.calculator, qtbot

    def click(self, cells, cell, button=LEFT):
        self.until(lambda: cells.box(cell).height() > 5)  # Until it has been laid out.
        self.qtbot.mouseClick(cells, button, pos=cells.box(cell).center().toPoint())

    def pick(self, text):
        for card in read_cards(text):
            self.click(self.tab.entry.deck, card_in(card))

    def point_at(self, place):
        self.qtbot.mouseClick(self.tab.table, LEFT, pos=self.tab.table.centre_of(place).toPoint())

    def type(self, text):
        for character in text:
            self.press(Qt.Key.Key_Return if character == "\n" else character)

    def press(self, *key):
        self.qtbot.keyClick(QApplication.focusWidget(), *key)

    def open(self, players, board="", page="odds"):
        self.calculator.open(Scenario.of(players.split(), board))
        self.tab.chooser.buttons[page].click()
        return self.tab.pages[page]

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)

    def answer(self):
        self.until(lambda: self.calculator.update and self.calculator.update.done == 1)
        self.tab.grab()  # Whatever is showing must also paint.
        return self.calculator.update.result

    def choose(self, button, *titles):
        path = [button]  # Older PySide6 drops a submenu along with the last name for its action.
        for title in titles:
            menu = path[-1].menu()
            menu.aboutToShow.emit()
            path.append(next(action for action in menu.actions() if action.text() == title))
        path[-1].trigger()

    def fill(self, field, text):
        field.setFocus()
        field.selectAll()
        self.qtbot.keyClicks(field, text)

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("v", CONTROL)

    def drop(self, *paths):
        files = QMimeData()
        files.setUrls([QUrl.fromLocalFile(path) for path in paths])
        details = (Qt.DropAction.CopyAction, files, LEFT, Qt.KeyboardModifier.NoModifier)
        self.tab.dropEvent(QDropEvent(QPointF(9, 9), *details))

    @property
    def dialog(self):
        return [each for each in self.tab.findChildren(Dialog) if each.isVisible()][-1]

    def name_it(self, name):
        dialog = self.dialog
        dialog.findChild(QLineEdit).setText(name)
        dialog.main_button.click()
        return dialog
