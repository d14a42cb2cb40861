"""The camera's panel: what it sees, or else what is wrong and what to do about it."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QProgressBar, QStackedWidget, QWidget

from gamelab import system
from gamelab.ui.camera.feed import OFF, Feed
from gamelab.ui.camera.picker import SourcePicker
from gamelab.ui.camera.view import CameraView
from gamelab.ui.lab import Lab
from gamelab.ui.widgets.controls import Button, Label
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.panels import Notice, Panel
from gamelab.vision.camera.cameras import USUAL_CAMERA
from gamelab.vision.camera.pipeline import (
    AskingPermission,
    FaceTrackingFailed,
    Frame,
    News,
    Sight,
    SourceFailed,
    TrackingFailed,
    Watch,
)
from gamelab.vision.tracking import downloads

KEYS_STILL_WORK = "You can still play with the keys or the buttons."
LOOK_MS = 700
"""How often the pane looks whether it is still on the screen."""


class CameraPane(Panel):
    """Holds the camera while it is visible, and lets go when it is hidden."""

    seen = Signal(Sight)
    live_changed = Signal(bool)
    picture_changed = Signal(bool)
    """Carries whether the pane now shows a picture, rather than the reason why there is none."""

    def __init__(self, lab: Lab) -> None:
        super().__init__("Camera")
        self.live = False
        """Whether frames are coming and being looked at."""
        self._settings = lab.settings
        self._watch = Watch()
        self._feed = Feed.of(lab)
        self._face_is_off = False
        self.why_no_face = ""
        """Why the face model cannot be used, or "" if nothing is known against it."""

        self.picker = SourcePicker(lab, self._feed)
        self.skeleton = Button("", "fa6s.user-secret", "quiet", "Skeleton only: hide the picture")
        self.skeleton.setCheckable(True)
        self.skeleton.clicked.connect(lambda on: lab.settings.set("camera.skeleton", on))
        self.header.addWidget(self.picker)
        self.header.addWidget(self.skeleton)

        self.view = CameraView()
        self.reason = Label(wrap=True)
        self.retry = Button("Try again", "fa6s.rotate-right", action=self._retry)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.view)
        self._pages.addWidget(self._no_picture())
        self._pages.currentChanged.connect(lambda: self.picture_changed.emit(self.has_picture))
        self.progress = QProgressBar()
        self.progress.setAccessibleName("Download")
        self.fix = Button("Try again", action=lambda: self._feed.retry(self._face_is_off))
        self.notice = Notice(self.fix, closable=True)
        self.body.addWidget(self._pages, 1)
        self.body.addWidget(self.progress)
        self.body.addWidget(self.notice)

        self._times_unseen = 0
        self._looking = QTimer(self, interval=LOOK_MS)
        self._looking.timeout.connect(self._check_on_screen)
        self._feed.opened.connect(self._reset)
        lab.settings.changed.connect(self._follow_settings)
        self._follow_settings()
        self._reset()

    @property
    def has_picture(self) -> bool:
        return self._pages.currentWidget() is self.view

    @property
    def is_starting(self) -> bool:
        """Whether frames are coming, and will be looked at in a moment."""
        is_held_up = self.notice.isVisible() or self.progress.isVisible()
        return not self.live and self.view.image is not None and not is_held_up

    def watch(self, watch: Watch) -> None:
        """Change how frames are looked at, and so what `seen` carries."""
        was_blind, self._watch = self._why_blind, watch
        if was_blind != self._why_blind:
            self._reset()
        if self._looking.isActive():
            self._borrow_camera()

    def showEvent(self, event: QShowEvent) -> None:
        self._times_unseen = 0
        self._looking.start()
        self._reset()
        self._borrow_camera()

    def hideEvent(self, event: QHideEvent) -> None:
        self._looking.stop()
        self._return_camera()

    @property
    def _why_blind(self) -> str:
        return system.why_no_hands() if self._watch.hands else ""

    def _borrow_camera(self) -> None:
        if self._why_blind:
            self._return_camera()
        else:
            self._feed.lend(self._hear, self._watch)

    def _return_camera(self) -> None:
        self._feed.give_back(self._hear)
        self._reset()

    def _check_on_screen(self) -> None:
        """Let go of the camera while minimised. Wayland sends no event for that, so this polls."""
        handle, before = self.window().windowHandle(), self._times_unseen
        self._times_unseen = 0 if handle is None or handle.isExposed() else before + 1
        if self._times_unseen == 2:
            self._return_camera()
        elif before >= 2 and not self._times_unseen:
            self._borrow_camera()

    def _no_picture(self) -> QWidget:
        self._headline = Label(kind="title")
        hint = Label(KEYS_STILL_WORK, "muted", wrap=True)
        for label in (self._headline, self.reason, hint):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            label.setMinimumWidth(1)  # A long path must not widen the window.
        self._video = Button("Play a video…", "fa6s.file-video", action=self.picker.browse)
        page = QWidget()
        buttons = row(STRETCH, self.retry, self._video, STRETCH)
        page.setLayout(column(STRETCH, self._headline, self.reason, hint, 4, buttons, STRETCH))
        return page

    def _follow_settings(self) -> None:
        self.view.skeleton_only = self._settings.get("camera.skeleton", False)
        self.skeleton.setChecked(self.view.skeleton_only)

    def _retry(self) -> None:
        if self._feed.source == OFF:
            self._feed.choose(USUAL_CAMERA)
        else:
            self._feed.retry()

    def _reset(self) -> None:
        self._stop()
        self.notice.clear()
        self.why_no_face = ""
        if why := self._why_blind:
            self._explain("Hands cannot be read here", why, "")
        elif self._feed.source == OFF:
            self._explain("The camera is off", "Pictures never leave this computer.", "Switch on")
        else:
            self._pages.setCurrentWidget(self.view)
            self.view.set_caption("Starting…")

    def _hear(self, news: News) -> None:
        match news:
            case Frame():
                self.view.show_image(news.image)
            case Sight():
                self.view.show_sight(news)
                self._set_live(True)
                self.seen.emit(news)
            case downloads.DownloadProgress(doing, fraction):
                self.view.set_caption(f"{doing}…")
                self.progress.setRange(0, 0 if fraction is None else 100)
                self.progress.setValue(round(100 * (fraction or 0)))
                self.progress.show()
            case AskingPermission():
                self.view.set_caption("Allow the camera in the system’s dialog")
            case FaceTrackingFailed(message):
                self.why_no_face = message
                self._complain(f"Mouth and eye tells are off. {message}", face_is_off=True)
            case TrackingFailed(message):
                self._stop()
                self._complain(f"Hands cannot be read. {message}", face_is_off=False)
            case SourceFailed(message):
                self._stop()
                self.notice.clear()
                self._explain("No picture", message, "Try again")

    def _complain(self, message: str, face_is_off: bool) -> None:
        self._face_is_off = face_is_off
        self.progress.hide()
        self.fix.setText("Get it" if face_is_off and not downloads.own_folder() else "Try again")
        self.notice.say(message, "warning" if face_is_off else "bad")

    def _explain(self, headline: str, reason: str, verb: str) -> None:
        self._headline.setText(headline)
        self.reason.setText(reason)
        self.retry.setText(verb)
        for button in (self.retry, self._video):
            button.setVisible(bool(verb))
        self._pages.setCurrentIndex(1)

    def _stop(self) -> None:
        self._set_live(False)
        self.view.clear()
        self.progress.hide()

    def _set_live(self, live: bool) -> None:
        if live != self.live:
            self.live = live
            self.view.set_caption("")
            self.progress.hide()
            self.live_changed.emit(live)
