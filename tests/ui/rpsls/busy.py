"""Ways to keep the tab busy, for `tests.busy`."""

import os
from pathlib import Path

from tests.waiting import until


def capture(tab):
    tab.open_page("teach")
    yield from until(lambda: tab.pane.live and not tab.samples.busy)
    tab.teach.capture.capture.click()
    yield from until(lambda: any(tab.teach.capture.gestures.counts.values()))


def importing(tab):
    tab.open_page("teach")
    yield  # Nobody can pick a folder before the page is painted.
    tab.samples.import_from(Path(os.environ["GAMELAB_TEST_DATA"], "hands/masks/bahadur"))
    yield from until(lambda: tab.samples.doing)


def training(tab):
    import numpy as np

    from gamelab.vision.cnn.practice import practice
    from gamelab.vision.samples.store import SampleStore

    def stock_up():
        input = tab.reader.now.model.input
        return SampleStore(input).add(practice(input, 15, np.random.default_rng(1)))

    stocking = tab.lab.job()
    stocking.start(stock_up)
    yield from until(lambda: not stocking.running)
    tab.open_page("teach")
    yield from until(tab.teach.training.train.isEnabled)
    tab.teach.training.train.click()
    yield from until(lambda: tab.teach.training.progress.value() > 0)


JOBS = [capture, importing, training]
