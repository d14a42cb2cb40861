"""Ways to keep the tab busy, for `tests.busy`."""

from tests.waiting import until


def solver(tab):
    from gamelab.monkeystud.table.dealer import Phase

    tab.table.roster.set_bots(["p_solver", "p_solver"])
    tab.table.roster.remove(0)
    tab.table.speed.buttons["Turbo"].click()
    tab.table.new_game()
    yield from until(lambda: tab.table.pacer.phase is Phase.PLAYING)


JOBS = [solver]
