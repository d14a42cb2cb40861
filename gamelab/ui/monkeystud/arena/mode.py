"""What the Arena's modes share: a headline over the results, and a choice of bots."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QProgressBar, QScrollArea, QSpinBox, QWidget

from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.hosting.entrants import Entrant, enter, name_of
from gamelab.ui.monkeystud.arena.runs import News, Run
from gamelab.ui.settings import Settings
from gamelab.ui.widgets.controls import Label
from gamelab.ui.widgets.layout import Item, column


class Plan(NamedTuple):
    """A run, ready to start."""

    entrants: Sequence[Entrant]
    size: int
    """How long the run is, in games or hands."""
    seed: int
    run: Callable[[], Run]
    warning: str = ""
    question: str = ""
    """What the user is asked before it starts, if there is a warning."""


class ArenaMode(QWidget):
    hand_wanted = Signal(object, str)
    """A `RecordedHand` that the user wants to replay, and its title."""
    question_asked = Signal(object, object)
    """An `Entrant`, and a `Query` for it."""

    def __init__(self) -> None:
        super().__init__()
        self.choices = QWidget()
        """Controls that are shown beside the modes' names."""
        self.options = QWidget()
        """Controls that are shown above the Run button."""
        self.verdict = Label(kind="title", wrap=True)
        self.details = Label(kind="muted", wrap=True)
        for label in (self.verdict, self.details):
            label.setMinimumWidth(1)  # A long name must not widen the window.
        self.bar = QProgressBar()
        self.bar.setAccessibleName("Progress")
        self.bar.setValue(0)

    def lay_out(self, *results: Item) -> None:
        self.setLayout(column(self.verdict, self.details, self.bar, *results))

    def say(self, verdict: str, *details: str) -> None:
        self.verdict.setText(verdict)
        self.details.setText(" ".join(details))

    def set_entrants(self, entrants: Sequence[Entrant]) -> None:
        """The list of entrants has changed."""

    def plan(self, seed: int) -> Plan:
        """A run with the present choices. Raises BadInput."""
        raise NotImplementedError

    def begin(self, plan: Plan) -> None:
        self.bar.setRange(0, plan.size)
        self.bar.setValue(0)

    def show_news(self, news: News) -> None:
        self.bar.setValue(news.done)

    def end(self) -> None:
        """The run has finished, failed or been stopped."""
        raise NotImplementedError


class BotChoice(QComboBox):
    """One of the user's own bots, or a built-in one. `nobody` names a first choice of none."""

    def __init__(
        self, name: str, settings: Settings, key: str, default: str, nobody: str = ""
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(10)
        self.setMinimumWidth(80)
        self._settings, self._key, self._default, self._nobody = settings, key, default, nobody
        self.activated.connect(lambda: settings.set(key, self.bot))

    @property
    def bot(self) -> str:
        return str(self.currentData())

    def offer(self, entrants: Sequence[Entrant], own_place: int | None = None) -> None:
        """List the bots. Until the user picks, the choice is their own bot `own_place` from the
        end."""
        own = list(dict.fromkeys(each.bot for each in entrants if each.bot not in BUILT_IN))
        self.clear()
        if self._nobody:
            self.addItem(self._nobody, "")
        for entrant in as_entrants([*own, *BUILT_IN]):
            self.addItem(entrant.name, entrant.bot)
        likely = own[::-1][own_place : own_place + 1] if own_place is not None else []
        wanted = [self._settings.get(self._key, "?"), *likely, self._default]
        self.setCurrentIndex(next(place for place in map(self.findData, wanted) if place >= 0))


def as_entrants(bots: Sequence[str]) -> list[Entrant]:
    return enter([(name_of(bot), bot) for bot in bots])


def scrolling(*items: Item) -> QScrollArea:
    """A column that scrolls once the faults below it leave too little room."""
    content = QWidget()
    content.setLayout(column(*items))
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    area.setWidget(content)
    return area


def count_box(name: str, counts: range, settings: Settings, key: str, default: int) -> QSpinBox:
    """A number that comes back on the next launch."""
    box = QSpinBox(minimum=counts.start, maximum=counts.stop - 1, singleStep=counts.step)
    box.setAccessibleName(name)
    box.setGroupSeparatorShown(True)
    box.setValue(min(max(settings.get(key, default), box.minimum()), box.maximum()))
    box.valueChanged.connect(lambda value: settings.set(key, value))
    return box
