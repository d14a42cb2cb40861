"""Ways to keep the tab busy, for `tests.busy`."""

from tests.waiting import until


def camera(tab):
    yield from until(lambda: tab.camera.live)
    tab.stage.hands_free.setChecked(True)
    if not tab.stage.match.is_running:
        tab.stage.play.click()
    yield from until(lambda: tab.stage.match.is_running)


JOBS = [camera]
