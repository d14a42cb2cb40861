"""The Samples page: which samples are shown and in what order, beside the one that is chosen."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QWidget

from gamelab.ui import theme
from gamelab.ui.rpsls.browser.grid import SampleGrid
from gamelab.ui.rpsls.browser.preview import SamplePreview
from gamelab.ui.rpsls.browser.selection import SelectionTools
from gamelab.ui.rpsls.reader_in_use import ReaderInUse
from gamelab.ui.rpsls.sample_jobs import SampleJobs
from gamelab.ui.widgets.controls import Button, Label, Segmented
from gamelab.ui.widgets.layout import STRETCH, row
from gamelab.ui.widgets.panels import Notice, Panel
from gamelab.vision.pictures import title
from gamelab.vision.samples.store import Shelf, Stored
from gamelab.words import counted

SIDE_WIDTH = 310
HINTS = {
    Shelf.KEPT: (
        "No samples here yet. Capture or import some on the Teach page.\n"
        "Each player has their own, and so has Guest. Change player at the top right."
    ),
    Shelf.QUESTIONED: "Samples that the network is sure are another gesture wait here for you.",
    Shelf.DELETED: "Deleted samples stay here until you restore them or remove them for good.",
}


class BrowserPage(QWidget):
    def __init__(self, reader: ReaderInUse, samples: SampleJobs) -> None:
        super().__init__()
        self._samples = samples
        self._only: Sequence[Stored] | None = None
        self.shelves = Segmented({shelf: shelf.name.capitalize() for shelf in Shelf})
        self.shelves.chosen.connect(lambda shelf: self.show_shelf(Shelf(shelf)))
        self.gesture = self._choice("Gesture", ["All gestures"])
        self.order = self._choice("Order", ["Most doubtful first", "As recorded"])
        self.only = Notice(Button("Show all", action=lambda: self.show_shelf(Shelf.KEPT)))
        self.grid = SampleGrid(samples.inventory)
        self.status = Label(kind="small")
        self.status.setMinimumWidth(1)
        self.preview = SamplePreview(reader)
        self.tools = SelectionTools(samples, self.grid)
        self.select_burst = Button(
            "Select its burst", kind="quiet", tip="Select all that was recorded with it (B)",
            action=lambda: self.grid.select(set(self.preview.burst)),
        )  # fmt: skip
        select_all = Button("Select all", kind="quiet", action=self.grid.selectAll)
        filters = row(self.shelves, STRETCH, self.gesture, self.order)
        below = row((self.status, 1), self.select_burst, select_all, gap=2)
        side = Panel("", self.preview, STRETCH, self.tools)
        side.setFixedWidth(SIDE_WIDTH)
        main = Panel("", filters, self.only, (self.grid, 1), below)
        self.setLayout(row((main, 1), side, gap=theme.GAP))
        self.grid.chosen.connect(
            lambda: self.preview.show_row(self.grid.inventory, self.grid.current)
        )
        samples.listing.changed.connect(self._follow_inventory)
        samples.listing.read_progressed.connect(self._show_reading)
        reader.samples_changed.connect(lambda: self.show_shelf(Shelf.KEPT))

    def show_shelf(self, shelf: Shelf) -> None:
        self._only = None
        self.only.clear()
        self.shelves.set_value(shelf)
        self._show_rows()

    def show_only(self, what: str, samples: Sequence[Stored]) -> None:
        self._only = samples
        self.only.say(f"{what}. The chances shown are those of the model in use.")
        self.shelves.set_value(Shelf.KEPT)
        self._show_rows()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_inventory()
        self.grid.setFocus()

    def _choice(self, name: str, titles: list[str]) -> QComboBox:
        choice = QComboBox()
        choice.addItems(titles)
        choice.setAccessibleName(name)
        choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        choice.setMaximumWidth(200)
        choice.currentIndexChanged.connect(lambda: self._show_rows())
        return choice

    def _follow_inventory(self) -> None:
        if self.isVisible():
            self._show_rows(keep_place=not self._waits_for_order())

    def _waits_for_order(self) -> bool:
        """Whether the samples were shown unread, and the user has not yet chosen among them."""
        grid = self.grid
        is_untouched = grid.currentIndex().row() <= 0 and len(grid.selected) <= 1
        return is_untouched and bool(grid.inventory.unread)

    def _show_rows(self, keep_place: bool = False) -> None:
        inventory, shelf = self._samples.inventory, Shelf(self.shelves.value)
        self._list_gestures(inventory.names)
        label = self.gesture.currentData()
        rows = inventory.rows(shelf, label) if self._only is None else inventory.find(self._only)
        is_by_doubt = self.order.currentIndex() == 0
        for each, held in inventory.shelves.items():
            self.shelves.buttons[each].setText(f"{each.name.capitalize()}  {len(held):,}")
        self.gesture.setEnabled(self._only is None)
        self.grid.hint = HINTS[shelf] if self._samples.listing.is_current else ""
        ordered = inventory.most_doubtful_first(rows) if is_by_doubt else rows
        self.grid.show_rows(inventory, ordered, keep_place)
        samples = counted(len(rows), "sample")
        self.status.setText(
            f"{samples}. Under each is the chance that the network gives its label."
        )

    def _list_gestures(self, names: Sequence[str]) -> None:
        choice = self.gesture
        if [choice.itemData(place) for place in range(1, choice.count())] != list(names):
            chosen = choice.currentData()
            with QSignalBlocker(choice):
                choice.clear()
                choice.addItem("All gestures")
                for name in names:
                    choice.addItem(title(name), name)
                choice.setCurrentIndex(names.index(chosen) + 1 if chosen in names else 0)

    def _show_reading(self, done: float) -> None:
        self.status.setText(f"The network is reading the samples, to put them in order: {done:.0%}")
