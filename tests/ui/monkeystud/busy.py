"""Ways to keep the tab busy, for `tests.busy`."""

from tests.waiting import until


def solver(tab):
    from gamelab.monkeystud.table.dealer import Phase
    from gamelab.monkeystud.table.monkeys import seat

    tab.table.game.speed.buttons["Turbo"].click()
    tab.table.new_game(seat([("", "p_solver")] * 2), quick=False)
    yield from until(lambda: tab.table.pacer.phase is Phase.PLAYING)


JOBS = [solver]
