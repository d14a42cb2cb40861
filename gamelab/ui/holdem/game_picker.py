"""The one control that chooses Hold'em or Omaha."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from gamelab.holdem.games import GAMES, Game
from gamelab.ui.holdem.calculator import Calculator
from gamelab.ui.holdem.menus import attach_menu
from gamelab.ui.widgets.controls import Button


class GamePicker(Button):
    def __init__(self, calculator: Calculator) -> None:
        super().__init__("", "fa6s.caret-down", tip="Choose the game")
        self.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # The caret follows the words.
        self._calculator = calculator
        attach_menu(self, self._list_games)
        calculator.edited.connect(self._refresh)
        self._refresh()

    def _list_games(self, menu: QMenu) -> None:
        menu.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        for game in GAMES.values():
            choice = menu.addAction(game.title, partial(self._choose, game))
            choice.setCheckable(True)
            choice.setChecked(game == self._calculator.scenario.rules)

    def _choose(self, game: Game) -> None:
        with self._calculator.editing() as editor:
            editor.choose_game(game)

    def _refresh(self) -> None:
        self.setText(self._calculator.scenario.rules.short_title)
