"""Ways to keep the tab busy, for `tests.busy`."""

import os
from pathlib import Path

from tests.waiting import until


def running(tab, name):
    tab.open_page("arena")
    yield
    arena = tab.arena
    arena.roster.create_bot(str(Path(os.environ["GAMELAB_HOME"]) / f"my {name} bot"))
    arena.tournament.games.setValue(100_000)
    arena.leaks.against.setCurrentText("p_random")
    arena.open_mode(name)
    arena.start()
    yield from until(lambda: getattr(arena, name).bar.value() > 0)


def tournament(tab):
    yield from running(tab, "tournament")


def leaks(tab):
    yield from running(tab, "leaks")


JOBS = [tournament, leaks]
