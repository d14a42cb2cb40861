"""What the parts of the tab share: the scenario that is being edited, and its latest answer."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache

from PySide6.QtCore import QObject, QTimer, Signal

from gamelab.errors import BadInput, GameLabError
from gamelab.holdem import records
from gamelab.holdem.editor import Editor
from gamelab.holdem.engine.progress import Update
from gamelab.holdem.games import Game
from gamelab.holdem.hits import made_hands
from gamelab.holdem.omaha_spot import AnySpot
from gamelab.holdem.ranges.built_in import BUILT_IN
from gamelab.holdem.ranges.combos import Range
from gamelab.holdem.ranges.parse import read_range
from gamelab.holdem.results import Odds
from gamelab.holdem.scenario import Scenario
from gamelab.holdem.spot import Spot
from gamelab.holdem.study.advice import Advice
from gamelab.ui import theme
from gamelab.ui.lab import Lab

SEED = 1
"""Fixed, so that coming back to a hand brings back the same figures."""
METHODS = {"auto": None, "exact": True, "sample": False}
REDRAW_MS = 50
SAVE_MS = 400


def seat_colour(seat: int) -> str:
    return theme.colours().series[seat]


class Calculator(QObject):
    edited = Signal()
    """The scenario, a chosen seat or the cursor has changed."""
    answered = Signal()
    """Time to redraw. After an edit it waits a moment for the first figures, so none flicker."""
    complained = Signal(str)
    """Something that the user tried, such as a paste, was refused."""

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self.lab = lab
        self.library = records.Library(lab.database(records.NAME, records.SCHEMA))
        self.editor = Editor(self._last_table(), random.Random())
        self.opened: dict[records.Kind, str] = {}
        """The names that were last saved or opened, which can be updated."""
        self.method = "auto"
        self.spot: AnySpot | None = None
        self.problem: GameLabError | None = None
        self.updates: list[Update] = []
        """The answer as it has firmed up so far."""
        self.advice: dict[Scenario, Advice] = {}
        """The last advice that was finished, by the scenario that it is for."""
        self.compiling = False
        self._warmed: set[Game] = set()
        self._warming: Game | None = None

        self._redraw = QTimer(self, singleShot=True, interval=REDRAW_MS)
        self._redraw.timeout.connect(self.answered)
        self._save = QTimer(self, singleShot=True, interval=SAVE_MS)
        self._save.timeout.connect(self._remember)
        self.job = lab.job()
        self.job.gathered.connect(self._receive)
        self.job.failed.connect(self._fail)
        self._warm_up = lab.job()
        self._warm_up.progressed.connect(self._note_compiling)
        self._warm_up.finished.connect(self._begin)
        self._warm_up.failed.connect(self._fail)
        lab.on_close(self._close)
        self._ask()

    @property
    def scenario(self) -> Scenario:
        return self.editor.scenario

    @property
    def ready(self) -> bool:
        """Whether the engine has loaded what this game needs."""
        return self.scenario.rules in self._warmed

    @property
    def holdem_spot(self) -> Spot | None:
        return self.spot if isinstance(self.spot, Spot) else None

    @property
    def update(self) -> Update | None:
        return self.updates[-1] if self.updates else None

    @property
    def is_blank(self) -> bool:
        return not any(self.scenario.text(place).strip() for place in self.editor.places)

    @property
    def playing(self) -> list[int]:
        folded = self.scenario.folded
        return [seat for seat in range(len(self.scenario.seats)) if seat not in folded]

    def rival_among(self, seats: Sequence[int]) -> int:
        """The seat that was clicked last, or else the first opponent whose hand was given."""
        editor = self.editor
        return min(
            seats,
            key=lambda at: (at == editor.advised, at != editor.seat, not self.scenario.text(at)),
        )

    def select(self, seat: int) -> None:
        with self.editing() as editor:
            editor.point_at(seat)

    def advise(self, seat: int) -> None:
        with self.editing() as editor:
            editor.set_table(advised=seat)

    def player(self, seat: int) -> int | None:
        """A seat's number among those still in the hand."""
        return self.spot.seats.index(seat) if self.spot and seat in self.spot.seats else None

    def odds(self, seat: int) -> Odds | None:
        player = self.player(seat)
        return None if player is None or not self.update else self.update.result.players[player]

    def range_of(self, seat: int) -> Range | None:
        """A seat's range as it was written, before any blocking; None if it cannot be read."""
        return (
            None if self.scenario.rules.is_omaha else _range_if_readable(self.scenario.text(seat))
        )

    def made(self, seat: int) -> made_hands.Made | None:
        player = self.player(seat)
        if self.spot is None or player is None or player not in self.spot.hands:
            return None
        return made_hands.describe(self.spot.hands[player], self.spot.board)

    @contextmanager
    def editing(self) -> Iterator[Editor]:
        """Every change goes through here, so that each one streams a new answer."""
        before, seat = self.scenario, self.editor.seat
        yield self.editor
        if self.editor.seat != seat:  # One seat's range must not be saved over another's.
            self.opened.pop("range", None)
        if self.scenario.hands != before.hands:
            self._ask()
        if self.scenario != before:
            self._save.start()
        self.announce()

    def open(self, scenario: Scenario) -> None:
        self.opened.clear()
        with self.editing() as editor:
            editor.open(scenario)

    def open_saved(self, kind: records.Kind, name: str) -> None:
        """A range goes to the seat that is being edited."""
        if kind == "scenario" and (scenario := self.library.scenario(name)):
            self.open(scenario)
        elif kind == "range" and self.scenario.rules.is_omaha:
            self.complained.emit("A saved range is a Hold'em range. Choose Hold'em to use it.")
            return
        elif kind == "range" and (text := self.library.range(name) or BUILT_IN.get(name)):
            with self.editing() as editor:
                editor.write(editor.seat, text)
        self.opened[kind] = name

    def save(self, kind: records.Kind, name: str, update: bool = False) -> None:
        """Save the table, or the range that is being edited, under a new name or an old one."""
        library, text = self.library, self.scenario.text(self.editor.seat)
        if kind == "range" and (not text.strip() or self.range_of(self.editor.seat) is None):
            raise BadInput("There is no range to save yet. Paint or type one first.")
        if update:
            library.update(
                *(({name: text}, {}) if kind == "range" else ({}, {name: self.scenario}))
            )
        elif kind == "range":
            name = library.save_range(name, text)
        else:
            name = library.save_scenario(name, self.scenario)
        self.opened[kind] = name

    def announce(self) -> None:
        self.edited.emit()
        if self.updates or not self.job.running:
            self.answered.emit()
        elif not self._redraw.isActive():
            self._redraw.start()

    def set_method(self, method: str) -> None:
        self.method = method
        self._ask()
        self.announce()

    def stop(self) -> None:
        """Settle for the estimate so far."""
        if self.job.running and self.update:
            self.job.cancel()
            self._receive([self.update._replace(done=1.0)])

    def _last_table(self) -> Scenario:
        """Format 1 kept one pot and one amount to call among the settings. They move here, once."""
        scenario, settings = self.library.scenario() or Scenario(), self.lab.settings
        pot, cost = settings.get("holdem.pot", 0.0), settings.get("holdem.cost", 0.0)
        if pot or cost:
            scenario = replace(scenario, pot=f"{pot or 150:.2f}", to_call=f"{cost or 50:.2f}")
            with suppress(GameLabError):  # They stay in the settings, for the next launch.
                self.library.remember(scenario)
                settings.set("holdem.pot", None)
                settings.set("holdem.cost", None)
        return scenario

    def _ask(self) -> None:
        self.job.cancel()
        self.spot, self.problem, self.updates = None, None, []
        if (game := self.scenario.rules) != self._warming:
            self._warm_up.cancel()
            self._warming, self.compiling = game, False
            if not self.ready:
                self._warm_up.start(lambda: _warm_up(game))
        try:
            self.spot = spot = self.scenario.any_spot()
        except BadInput as error:
            self.problem = error
            return
        if self.ready and not self.is_blank:
            exact = METHODS[self.method]
            self.job.start(lambda: _answer(spot, exact))

    def _receive(self, arrived: list[Update]) -> None:
        updates, first = self.updates, not self.updates
        for update in arrived:
            # Keep enough to plot, however long it runs.
            if len(updates) > 1 and update.result.trials < 1.1 * updates[-2].result.trials:
                updates.pop()
            updates.append(update)
        if first or updates[-1].done == 1:
            self._redraw.stop()
            self.answered.emit()
        elif not self._redraw.isActive():
            self._redraw.start()

    def _fail(self, error: GameLabError) -> None:
        self.compiling, self.problem, self.updates = False, error, []
        self.answered.emit()

    def _note_compiling(self) -> None:
        if not self.compiling:
            self.compiling = True
            self.answered.emit()

    def _begin(self) -> None:
        self._warmed.add(self.scenario.rules)
        self.compiling = False
        self._ask()
        self.announce()

    def _remember(self) -> None:
        try:
            self.library.remember(self.scenario)
        except GameLabError as error:
            self.lab.warn(error)

    def _close(self) -> None:
        self._redraw.stop()
        if self._save.isActive():
            self._save.stop()
            self._remember()


@lru_cache(maxsize=16)
def _range_if_readable(text: str) -> Range | None:
    try:
        return read_range(text)
    except BadInput:
        return None


# The engine is imported by the jobs, so that the tab shows before numba has loaded.


def _warm_up(game: Game) -> Iterator[str]:
    from gamelab.holdem.engine.precompile import warm_up

    return warm_up(game)


def _answer(spot: AnySpot, exact: bool | None) -> Iterator[Update]:
    from gamelab.holdem.engine.equity import Options, stream

    return stream(spot, Options(exact, seed=SEED, preview=True, spare_cores=1))
