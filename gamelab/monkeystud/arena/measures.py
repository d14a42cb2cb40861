"""`compare` and `leaks` as work for a worker. Whoever starts one need not load numba."""

from __future__ import annotations

from collections.abc import Generator
from typing import TYPE_CHECKING

from gamelab.monkeystud.arena.heads_up import Progress, Setup

if TYPE_CHECKING:
    from gamelab.monkeystud.arena.compare.verdict import BotComparison
    from gamelab.monkeystud.arena.leaks.report import LeakReport

COMPARE_HANDS, MOST_COMPARE_HANDS = 20_000, 10_000_000
LEAKS_HANDS, MOST_LEAKS_HANDS = 10_000, 200_000
SPARRING_PARTNER = "p_odds"


def compare(setup: Setup) -> Generator[Progress[BotComparison], None, None]:
    from gamelab.monkeystud.arena.compare import mirror

    return mirror.compare(setup)


def leaks(setup: Setup) -> Generator[Progress[LeakReport], None, None]:
    from gamelab.monkeystud.arena.leaks import what_if

    return what_if.find_leaks(setup)
