import shutil

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QWindow
from PySide6.QtWidgets import QFileDialog

from gamelab.ui.camera.feed import OFF
from gamelab.ui.camera.pane import CameraPane
from gamelab.vision.camera.cameras import named
from gamelab.vision.camera.pipeline import Watch
from gamelab.vision.tracking import downloads
from tests.vision.download_server import serving
from tests.vision.props import grey_video
from tests.vision.webcam import ALLOWED, DENIED, NOT_ASKED, Webcam

PATIENCE = 30_000


@pytest.fixture
def webcam(monkeypatch):
    return Webcam(monkeypatch)


@pytest.fixture
def make_pane(webcam, lab, qtbot):
    def make_pane(tracking=False, show=True):
        pane = CameraPane(lab)
        pane.watch(Watch(hands=tracking, face=tracking))
        qtbot.addWidget(pane)
        pane.resize(500, 400)
        pane.setVisible(show)
        return pane

    return make_pane


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)


def pick(pane, title):
    pane.picker.activated.emit(pane.picker.findText(title))


def test_two_panes_share_one_camera_and_free_it_when_neither_shows(make_pane, webcam, until):
    one, other = make_pane(), make_pane(show=False)
    until(lambda: one.live)
    one.hide()
    other.show()
    until(lambda: other.live)
    assert (one.live, len(webcam.opened)) == (False, 1)
    other.hide()
    until(lambda: webcam.holders == 0)


def test_closing_frees_the_camera(make_pane, webcam, lab, until):
    pane = make_pane()
    until(lambda: pane.live)
    lab.close()
    assert webcam.holders == 0


def test_the_preview_is_mirrored_and_can_hide_the_picture(make_pane, until, qtbot):
    pane = make_pane()
    until(lambda: pane.live)
    view, middle = pane.view, pane.view.height() // 2
    left, right = QPoint(view.width() // 4, middle), QPoint(view.width() * 3 // 4, middle)
    picture = view.grab().toImage()
    assert picture.pixelColor(left).lightness() < 50 < picture.pixelColor(right).lightness()
    with qtbot.waitSignal(view.dragged) as drag:
        qtbot.mouseClick(view, Qt.MouseButton.LeftButton, pos=right)
    assert drag.args[0].x() < 32
    pane.skeleton.click()
    assert view.grab().toImage().pixelColor(right).lightness() < 50
    assert make_pane(show=False).view.skeleton_only


def test_a_busy_then_unplugged_camera_is_explained_and_can_be_retried(make_pane, webcam, until):
    webcam.busy = True
    pane = make_pane()
    until(lambda: "busy" in pane.reason.text() and pane.retry.isVisible())
    webcam.busy = False
    pane.retry.click()
    until(lambda: pane.live and pane.picker.currentText() == "Calculator <b>cam")
    webcam.plugged_in = False
    until(lambda: "unplugged" in pane.reason.text())
    assert (pane.live, pane.view.isVisible()) == (False, False)


def test_the_picker_switches_to_a_video_and_off(make_pane, webcam, lab, tmp_path, until):
    pane = make_pane()
    until(lambda: pane.live)
    pick(pane, "Play a video…")
    dialog = pane.findChild(QFileDialog)
    dialog.fileSelected.emit(str(grey_video(tmp_path / "grey.avi")))
    dialog.close()
    until(lambda: pane.live)
    assert (pane.picker.currentText(), webcam.holders) == ("grey.avi", 0)
    pick(pane, "Camera off")
    assert (pane.live, lab.settings.get("camera.source", "")) == (False, OFF)
    pane.retry.click()
    until(lambda: webcam.holders == 1)


@pytest.mark.parametrize("answer", [ALLOWED, DENIED])
def test_macos_is_asked_and_its_answer_needs_no_click(make_pane, monkeypatch, until, answer):
    webcam = Webcam(monkeypatch, "darwin")
    webcam.permission = NOT_ASKED
    pane = make_pane()
    until(lambda: webcam.has_asked and "Allow the camera" in pane.view.caption)
    webcam.permission = answer
    until(lambda: pane.live if answer == ALLOWED else "System Settings" in pane.reason.text())


def test_a_silent_camera_can_be_switched_off_before_it_is_given_up(make_pane, webcam, until):
    webcam.silent = True
    pane = make_pane()
    until(lambda: webcam.waited)
    pick(pane, "Camera off")
    asked_at = webcam.waited
    until(lambda: webcam.holders == 0)
    assert webcam.waited <= asked_at + 2


def test_a_camera_is_remembered_by_its_name(make_pane, webcam, lab, until):
    webcam.names = ["Front", "Desk"]
    pane = make_pane()
    until(lambda: pane.picker.findText("Desk") > 0)
    pick(pane, "Desk")
    until(lambda: webcam.opened[-1:] == ["Desk"])
    assert lab.settings.get("camera.source", "") == named("Desk")
    webcam.names.insert(0, "A passing phone")
    pane.retry.click()
    until(lambda: pane.live)
    assert "A passing phone" not in webcam.opened
    assert webcam.opened[-1] == "Desk"


def test_a_window_that_is_no_longer_shown_lets_go_unasked(make_pane, webcam, until, monkeypatch):
    pane = make_pane()
    until(lambda: pane.live)
    with monkeypatch.context() as wayland:
        wayland.setattr(QWindow, "isExposed", lambda self: False)
        until(lambda: webcam.holders == 0)
    until(lambda: pane.live)


def test_a_broken_video_is_named(make_pane, lab, tmp_path, until):
    (tmp_path / "bad.mp4").write_text("no")
    lab.source = str(tmp_path / "bad.mp4")
    pane = make_pane()
    until(lambda: "bad.mp4 is damaged" in pane.reason.text())


def test_missing_models_are_explained_one_by_one(make_pane, shared, tmp_path, monkeypatch, until):
    monkeypatch.setenv("GAMELAB_MODELS", str(tmp_path))
    pane = make_pane(tracking=True)
    until(lambda: "hand model is missing" in pane.notice.text and pane.view.image is not None)
    assert not pane.live
    shutil.copy(shared / "models" / downloads.HAND.file, tmp_path)
    pane.fix.click()
    until(lambda: pane.live and "Mouth and eye tells are off" in pane.notice.text)


def test_first_use_downloads_with_progress(make_pane, shared, tmp_path, monkeypatch, lab, until):
    hand, face = ((shared / "models" / model.file).read_bytes() for model in downloads.MODELS)
    with serving(monkeypatch, tmp_path, hand, face) as google:
        del google.files[downloads.FACE.file]
        google.may_finish.clear()
        pane = make_pane(tracking=True)
        until(lambda: pane.progress.isVisible() and pane.progress.value() > 0)
        google.may_finish.set()
        until(lambda: pane.live and pane.fix.text() == "Get it")
        pane.fix.click()
        until(lambda: "404" in pane.notice.text and pane.live)

        google.files[downloads.FACE.file] = face
        google.may_finish.clear()
        pane.fix.click()
        until(lambda: "Downloading the face" in pane.view.caption)
        lab.close()  # Must not wait for the stalled download.
        assert downloads.find(downloads.FACE) is None
