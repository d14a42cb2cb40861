"""Counts of what followed each short context, such as "after a loss with rock"."""

from enum import Enum
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamelab.arrays import Floats
from gamelab.rps.opponents.adaptive.payoffs import payoffs

DEPTH = 4
"""How many rounds a context can look back."""
FADING = (0.6, 0.9, 1.0)
"""The share of a context's counts that is kept each time that it comes up again. Each rate has
counts of its own, and the last forgets nothing."""
SMOOTHING = 3.0
"""Imagined throws, spread evenly, so that one sighting is not a certainty."""


class Fact(Enum):
    """One recent move minus another, in steps around the wheel.

    The numbers are places in `ContextCounts.recent`: 0 is the player's last move, 1 the computer's,
    2 the player's move before that, and so on. Place -1 always holds zero.
    """

    NOTHING = (-1, -1)
    LAST = (0, -1)
    LAST_2 = (2, -1)
    LAST_3 = (4, -1)
    ITS_LAST = (1, -1)
    ITS_LAST_2 = (3, -1)
    RESULT = (0, 1)
    RESULT_2 = (2, 3)
    SHIFT = (0, 2)
    SHIFT_2 = (2, 4)
    SHIFT_3 = (4, 6)
    ITS_SHIFT = (1, 3)
    REPLY = (0, 3)


class Context(NamedTuple):
    given: tuple[Fact, ...] = ()
    origin: Fact = Fact.NOTHING
    """Moves are counted as steps from this one, so that "stay" is one habit and not three."""
    of_computer: bool = False
    """Count the computer's moves instead: what a player who studies it would expect."""


WIN_STAY = Context((Fact.RESULT,), Fact.LAST)
CONTEXTS = (
    Context(),
    Context((Fact.LAST,)),
    Context((Fact.ITS_LAST,)),
    Context((Fact.LAST, Fact.RESULT)),
    Context((Fact.LAST_2, Fact.LAST)),
    Context((Fact.ITS_LAST_2, Fact.ITS_LAST)),
    Context((Fact.LAST_2, Fact.LAST, Fact.ITS_LAST)),
    Context((Fact.LAST_3, Fact.LAST_2, Fact.LAST)),
    Context((Fact.LAST_2, Fact.ITS_LAST_2, Fact.LAST, Fact.ITS_LAST)),
    WIN_STAY,
    Context((), Fact.LAST),
    Context((Fact.SHIFT,), Fact.LAST),
    Context((Fact.SHIFT, Fact.RESULT), Fact.LAST),
    Context((Fact.SHIFT_2, Fact.SHIFT), Fact.LAST),
    Context((Fact.RESULT_2, Fact.RESULT), Fact.LAST),
    Context((Fact.RESULT_2, Fact.SHIFT, Fact.RESULT), Fact.LAST),
    Context((Fact.SHIFT_3, Fact.SHIFT_2, Fact.SHIFT), Fact.LAST),
    Context((Fact.SHIFT_2, Fact.RESULT_2, Fact.SHIFT, Fact.RESULT), Fact.LAST),
    Context((), Fact.LAST_2),
    Context((), Fact.ITS_LAST),
    Context((Fact.ITS_SHIFT,), Fact.ITS_LAST),
    Context((Fact.REPLY,), Fact.ITS_LAST),
    Context((), Fact.ITS_LAST_2),
    Context(of_computer=True),
    Context((Fact.LAST,), of_computer=True),
    Context((Fact.ITS_LAST,), of_computer=True),
    Context((Fact.LAST, Fact.ITS_LAST), of_computer=True),
    Context((Fact.LAST_2, Fact.LAST), of_computer=True),
    Context((), Fact.ITS_LAST, of_computer=True),
    Context((Fact.RESULT,), Fact.ITS_LAST, of_computer=True),
    Context((), Fact.LAST, of_computer=True),
    Context((Fact.SHIFT,), Fact.LAST, of_computer=True),
    Context((Fact.SHIFT, Fact.RESULT), Fact.LAST, of_computer=True),
)


class ContextCounts:
    """Every context's counts in one array, so that a round costs the same however many went by."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.rounds = 0
        self.recent = np.zeros(2 * DEPTH + 1, np.intp)
        self._layout = _layout(size)
        self._counts = np.zeros((self._layout.rows * size, len(FADING)), np.float32)
        self._moves = np.arange(size)[:, None]
        self._look_up()

    def add(self, player: int, computer: int) -> None:
        thrown = np.where(self._layout.of_computer, computer, player)
        seen = (self._moves == thrown) & (self._layout.rounds_needed <= self.rounds)
        self._counts[self._cells] = self._current * self._layout.fading + seen[..., None]
        self.recent[2:-1] = self.recent[:-3]
        self.recent[:2] = player, computer
        self.rounds += 1
        self._look_up()

    def leanings(self) -> Floats:
        """For each move, how far each context and fading puts it above or below chance."""
        totals = self._current.sum(0)
        # Times three, to run from -1 to 2: a comfortable size for the prior's inputs.
        leanings: Floats = 3 * (self._current - totals / self.size) / (totals + SMOOTHING)
        return leanings.reshape(self.size, -1)

    def exact(self, context: Context) -> list[int]:
        """For each move, how often the player has made its equivalent in this context."""
        return [int(count) for count in self._current[:, CONTEXTS.index(context), -1]]

    def _look_up(self) -> None:
        layout = self._layout
        steps = (self.recent[layout.plus] - self.recent[layout.minus]) % self.size
        facts = np.where(layout.is_result, layout.result_of_steps[steps], steps)
        rows = layout.first_rows + layout.place_values @ facts
        self._cells = rows * self.size + (self._moves - facts[layout.origins]) % self.size
        self._current = self._counts[self._cells]


class _Layout(NamedTuple):
    """`Fact` and `CONTEXTS` as arrays."""

    plus: NDArray[np.intp]
    minus: NDArray[np.intp]
    is_result: NDArray[np.bool_]
    result_of_steps: NDArray[np.intp]
    """With five moves there are two ways to win and two to lose. They count as one."""
    place_values: NDArray[np.intp]
    first_rows: NDArray[np.intp]
    rows: int
    origins: NDArray[np.intp]
    of_computer: NDArray[np.bool_]
    rounds_needed: NDArray[np.intp]
    fading: Floats


@cache
def _layout(size: int) -> _Layout:
    facts = list(Fact)
    place_values = np.zeros((len(CONTEXTS), len(facts)), np.intp)
    for values, context in zip(place_values, CONTEXTS, strict=True):
        for place, fact in enumerate(context.given):
            values[facts.index(fact)] = size**place
    first_rows = np.cumsum([0, *(size ** len(context.given) for context in CONTEXTS)])
    oldest = [max(max(fact.value) for fact in (*each.given, each.origin)) for each in CONTEXTS]
    return _Layout(
        plus=np.array([fact.value[0] for fact in facts]),
        minus=np.array([fact.value[1] for fact in facts]),
        is_result=np.array([fact in (Fact.RESULT, Fact.RESULT_2) for fact in facts]),
        result_of_steps=payoffs(size)[:, 0].astype(np.intp) % 3,
        place_values=place_values,
        first_rows=first_rows[:-1],
        rows=int(first_rows[-1]),
        origins=np.array([facts.index(context.origin) for context in CONTEXTS]),
        of_computer=np.array([context.of_computer for context in CONTEXTS]),
        rounds_needed=np.array(oldest) // 2 + 1,
        fading=np.array(FADING, np.float32),
    )
