"""The tab: Play, and the three pages on which the network is taught and studied."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

from PySide6.QtGui import QKeySequence, QPainter, QShortcut, QTransform
from PySide6.QtWidgets import QStackedWidget, QWidget

from gamelab.ui import theme
from gamelab.ui.camera.pane import CameraPane
from gamelab.ui.lab import Lab
from gamelab.ui.rounds.page import HOW_TO_PLAY
from gamelab.ui.rpsls.browser.page import BrowserPage
from gamelab.ui.rpsls.inside.page import InsidePage
from gamelab.ui.rpsls.model_choice import ModelChoice
from gamelab.ui.rpsls.names_dialog import NamesDialog
from gamelab.ui.rpsls.network_view import NetworkPanel
from gamelab.ui.rpsls.pictures import ARROWS
from gamelab.ui.rpsls.play import PlayPage
from gamelab.ui.rpsls.reader_in_use import ReaderInUse
from gamelab.ui.rpsls.sample_jobs import SampleJobs
from gamelab.ui.rpsls.sample_status import SampleNotice, TransferProgress
from gamelab.ui.rpsls.teach.page import TeachPage
from gamelab.ui.tab import Tab
from gamelab.ui.widgets.controls import Segmented
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.panels import Notice
from gamelab.vision.pictures import GESTURES, Pictures, word
from gamelab.vision.samples.naming import Doubt
from gamelab.vision.samples.store import Shelf, Stored
from gamelab.words import joined

PAGES = {
    "play": "Play",
    "teach": "Teach it a gesture",
    "samples": "Samples",
    "inside": "Look inside",
}


UNREAD = "The model in use cannot read"


class RpslsTab(Tab):
    HELP = f"""
Rock-paper-scissors with two more throws, so there are fewer ties. You and the computer each
show one at the same moment. Every throw beats two others and loses to the other two.

| Throw | Your hand | It beats |
|---|---|---|
| **Rock** | A fist | scissors, lizard |
| **Paper** | Flat and open | rock, Spock |
| **Scissors** | Two fingers in a V | paper, lizard |
| **Lizard** | A sock puppet's mouth, side on | paper, Spock |
| **Spock** | Open, parted between middle and ring fingers | rock, scissors |

### Play
{HOW_TO_PLAY}
A small neural network reads your throw. If it is unsure, the round does not count.

### Teach
Press N and name a gesture of your own, or choose a throw that it misreads. Press C, and move your
hand about while it records. Then press T. The new model is compared with the current one, and you
choose. Your gesture can stand for a move in the game: press its pencil. Only the 50×50 pictures are
saved, never the video. Each player has their own gestures, samples and model.

### Samples
All that you have recorded, with those that the network doubts most first. Relabel or delete the
wrong ones. Whatever you do can be undone.

### Look inside
The network looks at your hand in steps. Each small picture belongs to one **detector**, and is
bright where that detector found its pattern. Point at one to see the pattern, and the part of your
hand that it looked at. The bar under it is its vote. The large picture shows which parts of your
hand count for the answer, and which against. Textbooks call a detector a *filter*, its picture a
*feature map*, and such a step a *convolution*.

### Landmarks or skin mask
Choose between them in the options of the Teach page.
**Landmarks** draws your tracked hand palm on and edge on, and works in any light.
**Skin mask** uses the outline of the skin inside a square: keep your face out of it, show an open
hand and press Calibrate. Each has its own samples and its own model.
"""

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.reader = ReaderInUse(lab)
        self.notice = Notice(closable=True)
        self.notice.setParent(self)  # It may speak before it is laid out.
        self.models = ModelChoice(self.reader, self.notice)
        self.samples = SampleJobs(lab, self.reader)
        self.transfer, self.news = TransferProgress(self.samples), SampleNotice(self.samples)
        self.samples.names_unclear.connect(self._ask_about_names)
        self.pane = CameraPane(lab)
        self.reader.read_from(self.pane)
        self.network = NetworkPanel(lab, self.reader, self.pane)
        self.pane.view.overlay = self.network.mask_tools.draw_square
        # Each of these pages is built into its slot when it is first needed.
        self._slots = {name: QWidget() for name in ("teach", "samples", "inside")}
        self._camera, self._workshop = QWidget(), QWidget()
        self._camera.setLayout(column((self.pane, 1), self.network, gap=theme.GAP))
        slots = ((slot, 67) for slot in self._slots.values())
        self._workshop.setLayout(row((self._camera, 33), *slots, gap=theme.GAP))
        self._pages = QStackedWidget()
        self._pages.addWidget(self._play_page())
        self._pages.addWidget(self._workshop)
        self.pages = Segmented(PAGES)
        self.pages.chosen.connect(self.open_page)
        top = row(self.pages, STRETCH, self.transfer, STRETCH, self.models)
        self.setLayout(column(top, (self._pages, 1), self.notice, self.news, margin=theme.GAP))
        self._bind_keys()
        self.reader.model_changed.connect(
            lambda: self._tell_unread_throws(self.pages.value == "play")
        )
        self.open_page(lab.settings.get("rpsls.page", "play"))
        self.samples.tell_unfinished()

    def _play_page(self) -> QWidget:
        self.play = PlayPage(self.lab, self.reader)
        self.play.bind_keys(self)
        return self.play

    @cached_property
    def teach(self) -> TeachPage:
        page = TeachPage(self.lab, self.reader, self.samples, self.pane, self.notice)
        page.compare.adopted.connect(partial(self.open_page, "play"))
        page.capture.question.opened.connect(self._show_questioned)
        page.training.cell_opened.connect(self._show_only)
        self.pane.view.overlay = self._draw_overlay
        self._slots["teach"].setLayout(row(page))
        return page

    @cached_property
    def browser(self) -> BrowserPage:
        page = BrowserPage(self.reader, self.samples)
        page.preview.explained.connect(self._look_inside)
        self._slots["samples"].setLayout(row(page))
        return page

    @cached_property
    def inside(self) -> InsidePage:
        page = InsidePage(self.reader, self.pane)
        self._slots["inside"].setLayout(row(page))
        return page

    def open_page(self, name: str) -> None:
        self.pages.set_value(name)
        name = self.pages.value
        self.lab.settings.set("rpsls.page", name)
        self.setFocus()
        for slot in self._slots.values():
            slot.hide()
        if name != "play":
            self._camera.setVisible(name != "samples")
            getattr(self, "browser" if name == "samples" else name).show()
        self._pages.setCurrentIndex(name != "play")
        if name != "play":
            self._slots[name].show()
        elif self.news.news.level == "accent":
            self.news.clear()  # It has been seen, and the game wants the room.
        self._tell_unread_throws(name == "play")
        self.samples.watch(name in ("teach", "samples"), reads_all=name == "samples")

    def _tell_unread_throws(self, is_playing: bool) -> None:
        """A model of only the player's gestures may leave them without some moves."""
        throws = self.reader.now.model.throws
        if is_playing and (unread := [word(move) for move in GESTURES if move not in throws]):
            self.notice.say(
                f"{UNREAD} {joined(unread, 'or')}. On the Teach page, let a gesture stand for a "
                "move, or fine-tune.",
                "warning",
            )
        elif self.notice.text.startswith(UNREAD):
            self.notice.clear()

    def _ask_about_names(self, path: Path, doubts: list[Doubt]) -> None:
        NamesDialog(self.window(), doubts, partial(self.samples.import_from, path)).open()

    def _show_questioned(self) -> None:
        self.open_page("samples")
        self.browser.show_shelf(Shelf.QUESTIONED)

    def _show_only(self, what: str, samples: list[Stored]) -> None:
        self.open_page("samples")
        self.browser.show_only(what, samples)

    def _look_inside(self, picture: Pictures) -> None:
        self.open_page("inside")
        self.inside.show_held(picture, "One of your samples")

    def _bind_keys(self) -> None:
        self.bind("G", "Teach it a gesture, and back", self._teach_or_play)
        self.bind_pages(self.pages)
        teach, browse, inside = (partial(self.bind, page=slot) for slot in self._slots.values())
        teach("Space", "Teach: the next step", lambda: self.teach.next_step.click())
        self._bind_labels("teach", "Teach: choose a gesture", lambda x: self.teach.choose(x))
        teach("N", "Teach: a new gesture", lambda: self.teach.capture.gestures.invent.click())
        teach("F2", "Teach: change your gesture", lambda: self.teach.edit_gesture())
        teach("C", "Teach: capture, or stop", lambda: self.teach.capture.capture.click())
        teach("T", "Teach: train, or cancel", lambda: self.teach.training.train.click())
        teach("O", "Teach: options", lambda: self.teach.training.options.toggle.click())
        teach("Esc", "Teach: stop", lambda: self.teach.cancel())
        browse("Space", "Samples: play the burst", lambda: self.browser.preview.play.click())
        browse("B", "Samples: select the burst", lambda: self.browser.select_burst.click())
        browse("I", "Samples: look inside", lambda: self.browser.preview.inside.click())
        self._bind_labels("samples", "Samples: relabel", lambda x: self.browser.tools.relabel(x))
        for key in ("Del", "Backspace"):
            browse(key, "Samples: delete", lambda: self.browser.tools.delete.click())
        for name, bind in (("Teach", teach), ("Samples", browse)):
            bind("Ctrl+Z", f"{name}: undo", self.samples.undo)
            bind("Ctrl+Shift+Z", f"{name}: redo", self.samples.redo)
        inside("Space", "Look inside: hold the picture", lambda: self.inside.hold.click())
        tools = self.network.mask_tools
        self.bind("A", "Skin mask: calibrate", tools.calibrate.click, tools)
        for arrow, way in ARROWS.items():
            key = f"Shift+{QKeySequence(arrow).toString()}"
            self.bind(key, "Skin mask: move the square", partial(tools.nudge, *way), tools)

    def _bind_labels(self, page: str, does: str, action: Callable[[int], None]) -> None:
        for place in range(9):
            QShortcut(QKeySequence(str(place + 1)), self._slots[page], partial(action, place))
        self.keys.append(("1 to 9", does))

    def _teach_or_play(self) -> None:
        self.open_page("play" if self.pages.value == "teach" else "teach")

    def _draw_overlay(self, painter: QPainter, to_view: QTransform) -> None:
        self.network.mask_tools.draw_square(painter, to_view)
        self.teach.capture.draw_count_down(painter)
