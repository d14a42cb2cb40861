"""The tab: the camera and the network on the left, and beside them Play or Teach."""

from functools import partial

from PySide6.QtGui import QPainter, QTransform
from PySide6.QtWidgets import QStackedWidget, QWidget

from gamelab.ui import theme
from gamelab.ui.camera.pane import CameraPane
from gamelab.ui.lab import Lab
from gamelab.ui.rounds.page import HOW_TO_PLAY
from gamelab.ui.rpsls.model_choice import ModelChoice
from gamelab.ui.rpsls.network_view import NetworkPanel
from gamelab.ui.rpsls.play import PlayPage
from gamelab.ui.rpsls.reader_in_use import ReaderInUse
from gamelab.ui.rpsls.teach.page import TeachPage
from gamelab.ui.tab import Tab
from gamelab.ui.widgets.controls import Segmented
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.panels import Notice
from gamelab.vision.pictures import LABELS, word

ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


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
If it misreads you, choose that gesture, press C, and move your hand about while it records.
Then press T. You can try the new model beside the current one before you choose, and the shipped
one can always be restored. Only the 50×50 pictures are saved, never the video.

### Landmarks or skin mask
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
        self.pane = CameraPane(lab, face=False)
        self.reader.read_from(self.pane)
        self.pane.view.overlay = self._draw_overlay
        self.network = NetworkPanel(lab, self.reader, self.pane)
        self._teach: TeachPage | None = None
        self._teach_slot, teaching = QWidget(), QWidget()
        left = column((self.pane, 1), self.network, gap=theme.GAP)
        teaching.setLayout(row((left, 35), (self._teach_slot, 65), gap=theme.GAP))
        self._pages = QStackedWidget()
        self._pages.addWidget(self._play_page())
        self._pages.addWidget(teaching)
        self.pages = Segmented({"play": "Play", "teach": "Teach it your hand"})
        self.pages.chosen.connect(self.open_page)
        top = row(self.pages, STRETCH, self.models)
        self.setLayout(column(top, self.notice, (self._pages, 1), gap=8, margin=theme.GAP))
        self._bind_keys()
        self.open_page(lab.settings.get("rpsls.page", "play"))

    def _play_page(self) -> QWidget:
        self.play = PlayPage(self.lab, self.reader)
        self.play.bind_keys(self)
        return self.play

    @property
    def teach(self) -> TeachPage:
        """Built when it is first needed."""
        if self._teach is None:
            self._teach = TeachPage(self.lab, self.reader, self.pane)
            self._teach.finished.connect(partial(self.open_page, "play"))
            self._teach_slot.setLayout(row(self._teach))
        return self._teach

    def open_page(self, name: str) -> None:
        self.pages.set_value(name)
        self.lab.settings.set("rpsls.page", self.pages.value)
        if self.pages.value == "teach":
            self.teach.show()
        self._pages.setCurrentIndex(list(self.pages.buttons).index(self.pages.value))

    def _bind_keys(self) -> None:
        self.bind("G", "Teach it your hand, and back", lambda: self.pages.turn(1))
        self.bind_pages(self.pages)
        teaching = partial(self.bind, page=self._teach_slot)
        teaching("Space", "Teach: the next step", lambda: self.teach.next_step.click())
        for number, label in enumerate(LABELS, 1):
            teaching(str(number), f"Teach: choose {word(label)}", partial(self._choose, label))
        teaching("C", "Teach: capture, or stop", lambda: self.teach.capture.capture.click())
        teaching("Ctrl+Z", "Teach: undo the last burst", lambda: self.teach.capture.undo.click())
        teaching("T", "Teach: train, or cancel", lambda: self.teach.training.train.click())
        teaching("Esc", "Teach: stop", lambda: self.teach.cancel())
        tools = self.network.mask_tools
        self.bind("A", "Skin mask: calibrate", tools.calibrate.click, tools)
        for key, way in ARROWS.items():
            self.bind(
                f"Shift+{key}", "Skin mask: move the square", partial(tools.nudge, *way), tools
            )

    def _choose(self, label: str) -> None:
        self.teach.capture.rows[label].click()

    def _draw_overlay(self, painter: QPainter, to_view: QTransform) -> None:
        self.network.mask_tools.draw_square(painter, to_view)
        if self._teach is not None:
            self._teach.capture.draw_count_down(painter)
