"""The page that takes hand histories, lists their hands, and shows one or the winnings of all."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QComboBox, QProgressBar, QStackedWidget, QWidget

from gamelab.holdem.games import HOLDEM
from gamelab.holdem.history import sites
from gamelab.holdem.history.example import EXAMPLE
from gamelab.holdem.history.hands import AdjustedHand
from gamelab.holdem.history.listing import Listing, OwnHand, listing_of
from gamelab.holdem.history.refusals import Reason, Refusal
from gamelab.ui import dialogs, theme
from gamelab.ui.holdem.review.hand_list import HandList
from gamelab.ui.holdem.review.playback import Playback
from gamelab.ui.holdem.review.replay import HandReplay
from gamelab.ui.holdem.review.summary import Summary
from gamelab.ui.holdem.review.unread_panel import UnreadPanel
from gamelab.ui.keys import with_native_keys
from gamelab.ui.lab import Lab
from gamelab.ui.widgets.controls import Button, ButtonKind, Label, Segmented, set_tip
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.panels import Notice, Panel
from gamelab.words import counted

if TYPE_CHECKING:
    from gamelab.holdem.history.loading import HandBatch

HELP = """
**Review** reads the hand histories that poker sites save. Paste a hand, or drop files or
a folder. Step through a hand to see each decision as the player faced it: the **equity** against
the cards that were shown later, and the equity that a call **needs**. Click a seat to give it a
range, and *Study* to put the moment on the odds table.

*Winnings* plots what you won beside the **all-in adjusted** line, which counts each all-in at its
average over the cards still to come. The gap between the two is **luck**. *Statistics* has
**VPIP** (how often you put chips in by choice before the flop), **PFR** (how often you raised) and
more, by position. *Mistakes* lists only what was wrong on what you could see.
"""
KEYS = [
    ("Left and Right", "Review: step through the hand; with Shift, through your own decisions"),
    ("Home and End", "Review: the first decision, or the result"),
    ("Up and Down", "Review: the hand before, or the next"),
    ("R", "Review: type a range; F6 goes on to the next seat"),
    ("P", "Review: solve a short-stacked spot as push or fold"),
    ("Ctrl+V", "Review: paste a hand history"),
    ("Ctrl+O", "Review: open a file of hands"),
]
_VIEWS = {
    "hand": "Hand",
    "winnings": "Winnings",
    "statistics": "Statistics",
    "mistakes": "Mistakes",
    "unread": "Not read",
}
_LAST_PATHS = "holdem.histories"
_WELCOME = (
    "Paste a hand history (Ctrl+V), or drop a file or a whole folder here.\n"
    "Step through each hand, and see your statistics, your mistakes, and how much of your "
    "winnings was all-in luck.\n\n"
    f"Hold'em and Omaha are read from {sites.NAMES}.\n"
    "PokerStars saves hands once you turn on Hand History in its settings.\n"
    "GGPoker's come from PokerCraft, as a zip file that opens here as it is."
)


class ReviewPage(QWidget):
    study_wanted = Signal(object)
    """Carries a `Scenario` for the odds table."""

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._lab = lab
        self.playback = Playback(lab)
        self.listing: Listing | None = None
        self._read: list[AdjustedHand] = []
        self._arrived: list[HandBatch] = []
        self._engine_ready = self._is_example = False
        self.loader = lab.job()
        self.loader.gathered.connect(self._receive)
        self.loader.finished.connect(lambda: self._finish())
        self.loader.failed.connect(lambda error: self._finish(str(error)))
        self._lister = lab.job()
        self._lister.finished.connect(self._show_listing)
        self._lister.failed.connect(lab.warn)

        self.hands, self.replay = HandList(lab), HandReplay(self.playback)
        self.summary, self.unread = Summary(lab), UnreadPanel()
        self.views = Segmented(_VIEWS)
        self.narrowed = Button("", "fa6s.xmark", tip="List every hand", action=self._list_all)
        self.names = QComboBox()
        self.names.setAccessibleName("Whose hands")
        self.names.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.example = Button("Show an example", kind="quiet", action=self._show_example)
        self.notice, self._progress = Notice(closable=True), QProgressBar(textVisible=False)
        self._stop = Button("Stop", action=self._stop_loading)
        self.clear = Button("Clear", kind="quiet", tip="Empty the list", action=self._clear)
        self.reopen = Button("Open the last again", "fa6s.clock-rotate-left", action=self._reopen)
        self._lay_out()
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

        self.views.chosen.connect(self._show_view)
        self.names.activated.connect(lambda: self._list([], self.names.currentText()))
        self.hands.chosen.connect(self._open_hand)
        self.summary.hands_wanted.connect(self._narrow)
        self.summary.mistakes.moment_wanted.connect(self._open_moment)
        self.replay.study_wanted.connect(self.study_wanted)
        self._refresh()

    @property
    def is_busy(self) -> bool:
        return self.loader.running or self._lister.running or self.summary.job.running

    def open_text(self, text: str) -> None:
        self._load(lambda: _load_text(text))

    def open_paths(self, paths: Sequence[Path]) -> None:
        self._lab.settings.set(_LAST_PATHS, [str(path.absolute()) for path in paths])
        self._load(lambda: _load_paths(paths))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self._take(event.mimeData())
        event.acceptProposedAction()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys, playback = Qt.Key, self.playback
        by_own = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        step = playback.step_to_own if by_own else playback.step
        actions: dict[int, Callable[[], object]] = {
            keys.Key_Up: lambda: self.hands.step(-1),
            keys.Key_Down: lambda: self.hands.step(1),
        }
        if self.replay.isVisible():
            actions |= {
                keys.Key_Left: lambda: step(-1),
                keys.Key_Right: lambda: step(1),
                keys.Key_Space: lambda: step(1),
                keys.Key_Home: lambda: playback.go_to(0),
                keys.Key_End: lambda: playback.go_to(len(playback.moments)),
                keys.Key_P: self.replay.push_or_fold.click,
                keys.Key_R: self.replay.edit_next_seat,
                keys.Key_F6: self.replay.edit_next_seat,
            }
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste()
        elif event.matches(QKeySequence.StandardKey.Open):
            self._ask_file()
        elif event.key() in actions:
            actions[event.key()]()
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        title, words = (
            Label("Review your hands", "title"),
            Label(with_native_keys(_WELCOME), "muted", True),
        )
        for label in (title, words):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = row(STRETCH, *self._openers("primary"), self.reopen, STRETCH)
        example = row(STRETCH, self.example, STRETCH)
        self._welcome = Panel("", STRETCH, title, words, 12, buttons, example, STRETCH)

        self._views = QStackedWidget()
        for page in (self.replay, self.summary, self.unread):
            self._views.addWidget(page)
        seen_by = row(Label("Seen by", "muted"), (self.names, 1))
        listing = Panel("", seen_by, self.narrowed, (self.hands, 1))
        listing.setFixedWidth(320)
        self._count = Label(kind="muted")
        self._tools, self._loaded, self._busy, self._doing = (
            QWidget(),
            QWidget(),
            QWidget(),
            Label(),
        )
        self._tools.setLayout(row(*self._openers("plain"), self.clear, self._count))
        self._loaded.setLayout(row(listing, (self._views, 1), gap=theme.GAP))
        self._busy.setLayout(row(self._doing, (self._progress, 1), self._stop))
        # The bar shares a row, so that nothing below is repainted while a job holds the GIL.
        top = row(self._tools, (self._busy, 9), STRETCH, self.views)
        self.setLayout(column(top, self.notice, (self._welcome, 1), (self._loaded, 1)))

    def _openers(self, kind: ButtonKind) -> list[Button]:
        return [
            Button("Paste", "fa6s.paste", kind, "Paste a hand history (Ctrl+V)", self._paste),
            Button("File…", "fa6s.file-lines", tip="Open a file (Ctrl+O)", action=self._ask_file),
            Button("Folder…", "fa6s.folder-open", tip="Open a folder", action=self._ask_folder),
        ]

    def _ask_file(self) -> None:
        kinds = "Hand histories (*.txt *.log *.hh *.zip)"
        dialogs.ask_file(self, "Open hands", kinds, lambda path: self.open_paths([path]))

    def _ask_folder(self) -> None:
        dialogs.ask_folder(self, "Open a folder of hands", lambda path: self.open_paths([path]))

    def _paste(self) -> None:
        self._take(QGuiApplication.clipboard().mimeData())

    def _take(self, data: QMimeData | None) -> None:
        urls = data.urls() if data else []
        if paths := [Path(url.toLocalFile()) for url in urls if url.isLocalFile()]:
            self.open_paths(paths)
        else:
            self.open_text(data.text() if data else "")

    def _show_example(self) -> None:
        self.open_text(EXAMPLE)
        self._is_example = True

    def _reopen(self) -> None:
        self.open_paths(self._last_paths())

    def _last_paths(self) -> list[Path]:
        return [Path(str(path)) for path in self._lab.settings.get(_LAST_PATHS, list[object]())]

    def _load(self, batches: Callable[[], Iterator[HandBatch]]) -> None:
        """Hands are added to those listed. A load that is under way keeps what it has read."""
        if self._is_example:  # It must not count among real winnings.
            self._clear()
        self.notice.clear()
        ready = self._engine_ready
        self.loader.start(lambda: _after_warm_up(ready, batches))
        self._doing.setText("Reading…")
        self._progress.setValue(0)
        self._refresh()

    def _receive(self, records: list[HandBatch | str]) -> None:
        """A text says what the work is waiting for."""
        self._arrived += [each for each in records if not isinstance(each, str)]
        if isinstance(latest := records[-1], str):
            self._doing.setText(latest)
        else:
            self._engine_ready = True
            self._doing.setText("Reading…")
            self._progress.setValue(round(100 * latest.done))

    def _stop_loading(self) -> None:
        self.loader.cancel()
        self._finish("Stopped before the end: not every hand is listed.")

    def _finish(self, trouble: str = "") -> None:
        batches, self._arrived = self._arrived, []
        hands = [hand for batch in batches for hand in batch.hands]
        refusals = [refusal for batch in batches for refusal in batch.refusals]
        passed_over = [path for batch in batches for path in batch.passed_over]
        self._read += hands
        others = (
            Refusal(Reason.NO_HISTORY, f"{each.name} is no hand history.") for each in passed_over
        )
        self.unread.show_refusals([*self.unread.refusals, *refusals, *others])
        self.views.buttons["unread"].setText(f"Not read ({len(self.unread.refusals):,})")
        if not hands and not trouble:
            trouble = refusals[0].text if refusals else "None of these files is a hand history."
            trouble += f" And {len(refusals) - 1:,} more." if len(refusals) > 1 else ""
        self.notice.say(trouble, "warning")
        if hands:
            self._list(hands)
        self._refresh()

    def _list(self, new: list[AdjustedHand], name: str = "") -> None:
        """List the hands in a job, since thousands take a moment to put in order and add up."""
        hands = self._read.copy()
        self._lister.call(lambda: listing_of(hands, new, name))

    def _show_listing(self, listing: Listing) -> None:
        view = self.views.value if not listing.new else "hand" if listing.new == 1 else "winnings"
        chosen = listing.first_new if listing.new else self.playback.hand.key
        self.listing = listing
        self.names.clear()
        self.names.addItems(listing.names)
        self.names.setCurrentText(listing.name)
        self.summary.show_listing(listing)
        self._refresh()
        self._narrow("", [])
        self.hands.choose(self.hands.row_of(chosen) or 0)
        self._show_view(view)

    def _open_hand(self, own: OwnHand) -> None:
        self.playback.open(own)
        self._show_view("hand")
        self.setFocus()

    def _open_moment(self, own: OwnHand, moment: int) -> None:
        if (row := self.hands.row_of(own.hand.key)) is not None:
            self.hands.selectRow(row)
        self._open_hand(own)
        self.playback.go_to(moment)

    def _narrow(self, title: str, hands: list[OwnHand]) -> None:
        """List only these hands, under their title. With no title, list them all."""
        self.narrowed.setText(f"{title}: {counted(len(hands), 'hand')}")
        self.narrowed.setVisible(bool(title))
        self.hands.show_hands(hands if title or not self.listing else self.listing.hands)

    def _list_all(self) -> None:
        self.summary.filters.clear()

    def _show_view(self, name: str) -> None:
        self.views.set_value(name)
        if name in self.summary.panels:
            self.summary.show_panel(name)
        self._views.setCurrentWidget(
            {"hand": self.replay, "unread": self.unread}.get(name, self.summary)
        )

    def _clear(self) -> None:
        self.loader.cancel()
        self._lister.cancel()
        self.listing, self._read, self._arrived = None, [], []
        self._is_example = False
        self.unread.show_refusals([])
        self.summary.show_listing(None)
        self.notice.clear()
        self._refresh()

    def _refresh(self) -> None:
        count = len(self.listing.hands) if self.listing else 0
        repeats = self.listing.repeats if self.listing else 0
        words = counted(count, "hand")
        self._count.setText(f"{words}; repeats left out: {repeats:,}" if repeats else words)
        last = self._last_paths()
        self.reopen.setVisible(bool(last))
        set_tip(self.reopen, "\n".join(map(str, last[:5])))
        self.views.buttons["unread"].setVisible(bool(self.unread.refusals))
        self._busy.setVisible(self.loader.running or (self.is_busy and not count))
        self._welcome.setVisible(not count)
        for part in (self._tools, self.views, self._loaded):
            part.setVisible(bool(count))


# The engine is imported by the job, so that the page shows before numba has loaded.


def _after_warm_up(
    ready: bool, batches: Callable[[], Iterator[HandBatch]]
) -> Iterator[HandBatch | str]:
    from gamelab.holdem.engine.precompile import warm_up

    if not ready:
        yield from warm_up()
    warmed = {HOLDEM}
    for batch in batches():
        if batch.next_game and batch.next_game not in warmed:
            warmed.add(batch.next_game)
            yield from warm_up(batch.next_game)
        yield batch


def _load_text(text: str) -> Iterator[HandBatch]:
    from gamelab.holdem.history.loading import load_text

    return load_text(text)


def _load_paths(paths: Sequence[Path]) -> Iterator[HandBatch]:
    from gamelab.holdem.history.loading import load_paths

    return load_paths(paths)
