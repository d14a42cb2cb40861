"""A person at the tab, for its tests."""

from pathlib import Path

from PySide6.QtCore import Qt

from gamelab.monkeystud.table.dealer import Phase

YOU = ["You", ""]
WAITING = (Phase.TURN, Phase.COVERED, Phase.SHOWDOWN, Phase.OVER)
COMPILING = 60_000


class Sitting:
    """The tab with these players at "Your own" table, and no waiting between steps or presses."""

    def __init__(self, lab, open_tab, qtbot, *players, seed=1, length="standard"):
        if players:
            seats = [[Path(each).name, each] if isinstance(each, str) else each for each in players]
            lab.settings.set("monkeystud.seats", seats)
            lab.settings.set("monkeystud.length", length)
        lab.settings.set("sound", False)
        self.qtbot, self.tab = qtbot, open_tab("monkeystud")
        self.lobby, self.game = self.tab.table.lobby, self.tab.table.game
        self.pacer = self.tab.table.pacer
        self.pacer.rng.seed(seed)
        self.pacer.pace = 0
        for view in (self.lobby, self.game):
            view.bar.guard.setInterval(0)

    @property
    def bar(self):
        return self.tab.puzzles.bar if self.tab.pages.value == "puzzles" else self.view.bar

    @property
    def view(self):
        return self.tab.table.currentWidget()

    @property
    def choices(self):
        return [
            each.text().removesuffix("  (Space)") for each in self.bar.buttons if each.isVisible()
        ]

    def wait(self, condition):
        self.qtbot.waitUntil(condition, timeout=COMPILING)

    def until(self, *phases):
        self.wait(lambda: self.pacer.phase in (phases or WAITING))
        return self.pacer.phase

    def press(self, key, *held):
        self.wait(lambda: not self.bar.guard.isActive())
        self.qtbot.keyClick(self.tab, getattr(Qt.Key, f"Key_{key}"), *held)

    def click(self, words):
        self.wait(lambda: not self.bar.guard.isActive())
        self.qtbot.mouseClick(
            self.bar.buttons[self.choices.index(words)], Qt.MouseButton.LeftButton
        )

    def bet_to_the_end(self, at_each_stop=lambda: None):
        while (phase := self.until()) is not Phase.OVER:
            at_each_stop()
            hand = self.pacer.session.hand
            self.press("Space" if phase is not Phase.TURN else "B" if hand.to_raise else "C")


def face_up(felt):
    return [
        each for each, seat in felt.scene.seats.items() if seat.cards and seat.cards[0] is not None
    ]
