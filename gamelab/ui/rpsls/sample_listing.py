"""Keeps an up-to-date list of the current player's samples, while a page shows them."""

from collections.abc import Generator

from PySide6.QtCore import QObject, Signal

from gamelab.errors import GameLabError
from gamelab.rps.teaching.inventory import Inventory
from gamelab.ui.jobs import Job
from gamelab.vision.cnn.model_files import Model
from gamelab.vision.samples.store import SampleStore


class SampleListing(QObject):
    changed = Signal()
    """`inventory` has been replaced."""
    read_progressed = Signal(float)
    """Carries the share of the samples that the network has read."""
    failed = Signal(str)

    def __init__(self, job: Job, store: SampleStore) -> None:
        super().__init__()
        self.inventory = Inventory.empty(store)
        self.is_current = False
        """False from when the samples change until they have been listed again."""
        self._job = job
        job.gathered.connect(self._take_progress)
        job.finished.connect(self._show)
        job.failed.connect(self._fail)

    def start(self, store: SampleStore, model: Model, read_all: bool) -> None:
        """List the samples and, with `read_all`, go on to have the network read every one."""
        self._job.start(lambda: _list(store, model, read_all))

    def cancel(self) -> None:
        self._job.cancel()

    def clear(self, store: SampleStore) -> None:
        self.inventory, self.is_current = Inventory.empty(store), False
        self.changed.emit()

    def _take_progress(self, records: list[float | Inventory]) -> None:
        for record in records:
            if isinstance(record, Inventory):
                self._show(record)
        if isinstance(records[-1], float):
            self.read_progressed.emit(records[-1])

    def _show(self, inventory: Inventory) -> None:
        self.inventory, self.is_current = inventory, True
        self.changed.emit()

    def _fail(self, error: GameLabError) -> None:
        self._show(Inventory.empty(self.inventory.store))
        self.failed.emit(str(error))


def _list(
    store: SampleStore, model: Model, read_all: bool
) -> Generator[float | Inventory, None, Inventory]:
    inventory = yield from Inventory.take(store, model)
    if not (read_all and inventory.unread):
        return inventory
    yield inventory  # Reading takes seconds, so show what is known meanwhile.
    return (yield from Inventory.take(store, model, read_all=True))
