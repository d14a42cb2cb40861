"""Is a bot fast enough? It is timed against p_random, each in a process of its own."""

import statistics
from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple

from gamelab.monkeystud.arena.standings import duration
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.hosting.faults import Fault
from gamelab.monkeystud.hosting.lineup import Lineup
from gamelab.monkeystud.hosting.players import IsolatedPlayer

GAMES = 100
YARDSTICK_GAMES = 15
PATIENCE = 3.0
"""Seconds after which a bot that is at twice the limit fails without playing on."""


class Verification(NamedTuple):
    seconds: float
    """The bot's mean time for a call, end-of-hand calls included."""
    yardstick: float
    """p_random's mean time for a call."""
    limit: float
    fault: Fault | None
    warnings: list[str]

    @property
    def passed(self) -> bool:
        return self.fault is None and self.seconds <= self.limit * self.yardstick

    def report(self, name: str) -> str:
        if self.fault is not None:
            return f"{name} failed, with a fault.\n{self.fault.report(name)}"
        return (
            f"{name} {'passed' if self.passed else 'failed'}: {duration(self.seconds)} a call, "
            f"{self.seconds / self.yardstick:.1f} times p_random’s {duration(self.yardstick)}. "
            f"The limit is {self.limit:g} times."
        )


class _Timed(IsolatedPlayer):
    """Waits for the end-of-hand call as well, so that no work can hide there."""

    told = 0

    def begin_game(self, number: int) -> None:
        super().begin_game(number)
        self.told = 0

    def tell(self, hand: list[int] | None, history: str) -> None:
        started = perf_counter()
        super().tell(hand, history)
        self.catch_up()
        self.seconds += perf_counter() - started
        self.told += 1

    @property
    def calls(self) -> int:
        return self.decisions + self.told


class _Decided(Exception):
    """There is no need to play on."""


def verify(
    entrant: Entrant,
    seed: int,
    limit: float,
    deadline: float,
    on_progress: Callable[[float], object] = lambda fraction: None,
) -> Verification:
    bot = _Timed(entrant._replace(id="a"), seed, deadline)
    seconds, calls = 0.0, 0

    def check(history: str) -> None:
        spent, made = seconds + bot.seconds, calls + bot.calls
        if bot.faults or (spent > PATIENCE and spent > 2 * limit * yardstick * made):
            raise _Decided

    with _against_random(bot, seed, deadline) as lineup:
        yardstick = _yardstick(seed, deadline)
        for number in range(GAMES):
            try:
                lineup.play_game(number, check)
            except _Decided:
                break
            finally:
                seconds, calls = seconds + bot.seconds, calls + bot.calls
            on_progress((number + 1) / GAMES)
    fault = bot.faults[0] if bot.faults else None
    return Verification(seconds / calls, yardstick, limit, fault, bot.warnings)


def _yardstick(seed: int, deadline: float) -> float:
    """Time p_random in games of its own. Opposite a slow bot it would idle, and wake slowly."""
    bot = _Timed(Entrant("a", "p_random", "p_random"), seed, deadline)
    means = []
    with _against_random(bot, seed, deadline) as lineup:
        for number in range(YARDSTICK_GAMES):
            lineup.play_game(number)
            means.append(bot.seconds / bot.calls)
    return statistics.median(means)


def _against_random(bot: _Timed, seed: int, deadline: float) -> Lineup:
    lineup = Lineup([], seed)
    lineup.players = {"a": bot, "b": _Timed(Entrant("b", "p_random", "p_random"), seed, deadline)}
    return lineup
