"""Import and Export, each of a folder, a Teachable Machine project or a CSV."""

import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from gamelab.ui.dialogs import ask_file, ask_folder, ask_where_to_save
from gamelab.ui.rpsls.sample_jobs import SampleJobs
from gamelab.ui.widgets.controls import Button
from gamelab.ui.widgets.layout import row

KINDS = ("A folder of gestures…", "A Teachable Machine project, or a zip…", "A CSV file…")


class TransferButtons(QWidget):
    def __init__(self, samples: SampleJobs) -> None:
        super().__init__()
        self._samples = samples
        self.importing = self._button(
            "Import",
            lambda: ask_folder(self, "Import", samples.import_from),
            lambda: ask_file(
                self, "Import", "Projects and classes (*.tm *.zip)", samples.import_from
            ),
            lambda: ask_file(self, "Import", "CSV (*.csv)", samples.import_from),
        )
        self.exporting = self._button(
            "Export",
            lambda: ask_folder(self, "Export", self._export_into),
            lambda: ask_where_to_save(self, "Export", "project.tm", samples.export_to),
            lambda: ask_where_to_save(self, "Export", "samples.csv", samples.export_to),
        )
        self.setLayout(row(self.importing, self.exporting, gap=2))
        samples.changed.connect(self._follow_samples)

    def _button(self, verb: str, *actions: Callable[[], None]) -> Button:
        button, menu = Button(verb, f"fa6s.file-{verb.lower()}", "quiet"), QMenu(self)
        for kind, action in zip(KINDS, actions, strict=True):
            menu.addAction(kind, action)
        button.setMenu(menu)
        return button

    def _export_into(self, folder: Path) -> None:
        self._samples.export_to(folder / time.strftime("rpsls-samples-%Y%m%d-%H%M%S"))

    def _follow_samples(self) -> None:
        self.setEnabled(not self._samples.busy)
        self.exporting.setEnabled(any(self._samples.inventory.counts().values()))
