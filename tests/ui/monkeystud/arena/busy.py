"""Ways to keep the tab busy, for `tests.busy`."""

import os
from pathlib import Path

from tests.waiting import until


def tournament(tab):
    tab.open_page("arena")
    yield
    tab.arena.roster.create_bot(str(Path(os.environ["GAMELAB_HOME"]) / "my bot"))
    tab.arena.games.setValue(100_000)
    tab.arena.start()
    yield from until(lambda: tab.arena.bar.value() > 0)


JOBS = [tournament]
