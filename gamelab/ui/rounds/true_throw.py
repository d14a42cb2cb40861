"""Asks what was really thrown in a round that has been taken out."""

from collections.abc import Callable
from functools import partial

from gamelab.rps.match.match import Match
from gamelab.rps.match.phases import Contest
from gamelab.rps.rules import KEYS, Move
from gamelab.ui.rounds.icons import ICONS
from gamelab.ui.widgets.controls import Button, set_tip
from gamelab.ui.widgets.panels import Notice


class TrueThrow(Notice):
    """`answer` is given the move, and the seat of whoever threw it."""

    def __init__(self, moves: tuple[Move, ...], answer: Callable[[Move, int], object]) -> None:
        self.answers = {
            (seat, move): Button("", ICONS[move], action=partial(answer, move, seat))
            for seat in (0, 1)
            for move in moves
        }
        super().__init__(*self.answers.values(), closable=True)
        self._asked: object = None

    def follow(self, match: Contest) -> None:
        misread, is_alone = match.score.misread, isinstance(match, Match)
        if misread is self._asked:
            return
        self._asked = misread
        for (seat, move), button in self.answers.items():
            is_theirs = seat == 0 or not is_alone
            button.setVisible(is_theirs and match.score.as_thrown(move, seat) is not None)
            name = move.capitalize()
            whose = f"{match.names[seat]} threw {move.word}"
            button.setText(name if is_alone else (f"← {name}", f"{name} →")[seat])
            button.setAccessibleName(whose)
            set_tip(button, f"Shift+{KEYS[move]}" if is_alone else whose)
        question = "What did you throw? Say, and the round counts."
        if not is_alone:
            question = "Who threw what?"
        self.say(question if misread else "")
