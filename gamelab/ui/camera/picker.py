"""Choose a camera, a video or a folder of pictures."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QComboBox, QStyle, QStyleOptionComboBox, QStylePainter

from gamelab.ui import theme
from gamelab.ui.camera.feed import OFF, Feed
from gamelab.ui.dialogs import ask_file, ask_folder
from gamelab.ui.lab import Lab
from gamelab.vision.camera import cameras
from gamelab.vision.camera.cameras import USUAL_CAMERA, CameraName

_VIDEO, _FOLDER = "\0video", "\0folder"
_VIDEOS = "Videos (*.mp4 *.m4v *.mov *.avi *.mkv *.webm *.wmv *.gif)"
_ICON_AND_ARROW = 58


class SourcePicker(QComboBox):
    def __init__(self, lab: Lab, feed: Feed) -> None:
        super().__init__()
        self.setAccessibleName("Camera or video")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(12)
        self.view().setMinimumWidth(240)
        self._feed = feed
        self._cameras: list[CameraName] = []
        self._search = lab.job()
        self._search.finished.connect(self._found)
        self.activated.connect(self._pick)
        feed.opened.connect(self._refresh)
        self._refresh()

    def showPopup(self) -> None:
        self._refresh()  # A camera may have been plugged in since.
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint as a combo box does, but end a long name in … where Qt would cut it off."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        room = self.width() - _ICON_AND_ARROW
        option.currentText = self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideRight, room
        )
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def browse(self, folder: bool = False) -> None:
        if folder:
            ask_folder(self, "Choose a folder of pictures", self._choose_path)
        else:
            ask_file(self, "Choose a video", _VIDEOS, self._choose_path)

    def _choose_path(self, path: Path) -> None:
        self._feed.choose(str(path))

    def _refresh(self) -> None:
        self._fill()
        self._search.call(cameras.list_cameras)

    def _found(self, found: list[CameraName]) -> None:
        if found != self._cameras:
            self._cameras = found
            self._fill()
            if self.view().isVisible():
                super().showPopup()  # Make room for the new lines.

    def _fill(self) -> None:
        source = self._feed.source
        lines = {cameras.named(name): ("fa6s.video", name) for _, name in self._cameras}
        lines = lines or {USUAL_CAMERA: ("fa6s.video", "Camera")}
        if found := cameras.find(source, self._cameras):
            source = cameras.named(found.name)
        elif cameras.is_camera(source):
            lines.setdefault(source, ("fa6s.video", cameras.name_in(source) or f"Camera {source}"))
        elif source != OFF:
            lines[source] = ("fa6s.film", Path(source).name or source)
        lines[_VIDEO] = ("fa6s.file-video", "Play a video…")
        lines[_FOLDER] = ("fa6s.folder-open", "Show a folder of pictures…")
        lines[OFF] = ("fa6s.video-slash", "Camera off")
        self._sources = list(lines)
        self.clear()
        for icon, title in lines.values():
            self.addItem(theme.icon(icon, "muted"), title)
        self.setCurrentIndex(self._sources.index(source))

    def _pick(self, line: int) -> None:
        source = self._sources[line]
        if source in (_VIDEO, _FOLDER):
            self._fill()
            self.browse(folder=source == _FOLDER)
        else:
            self._feed.choose(source)
