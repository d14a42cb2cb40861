"""Ways to keep the tab busy, for `tests.busy`."""

from tests.waiting import until


def compiling(tab):
    """Needs an empty NUMBA_CACHE_DIR."""
    yield from until(lambda: tab.calculator.compiling)


def equity(tab):
    from gamelab.holdem.scenario import Scenario, Seat

    yield from until(lambda: tab.calculator.ready)
    tab.calculator.set_method("exact")
    with tab.calculator.editing() as editor:
        editor.open(Scenario((Seat("20%"), Seat("10%"), Seat("QQ+,AK"))))
    yield from until(lambda: tab.calculator.update)
    assert tab.calculator.job.running


JOBS = [compiling, equity]
