"""Ways to keep the tab busy, for `tests.busy`."""

from tests.waiting import until


def camera(tab):
    stage = tab.play.stage
    yield from until(lambda: tab.play.camera.live and stage.play.isEnabled())
    stage.watch.set_value(30)
    stage.start()
    yield from until(lambda: stage.match.is_running)


JOBS = [camera]
