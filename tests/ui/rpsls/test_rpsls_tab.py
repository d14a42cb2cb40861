"""The real tab in the real window, looking at real photos."""

import errno
import os

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt

from gamelab.ui.camera.feed import OFF
from gamelab.ui.dialogs import Dialog
from gamelab.ui.rpsls.teach import capture
from gamelab.vision.cnn import training
from gamelab.vision.cnn.model_files import current_model, models_folder
from gamelab.vision.cnn.practice import practice
from gamelab.vision.pictures import Input
from gamelab.vision.samples.files import finish, write_samples

PATIENCE = 90_000


@pytest.fixture(autouse=True)
def brisk(lab, monkeypatch):
    lab.settings.set("sound", False)
    lab.settings.set("animations", False)
    monkeypatch.setattr(capture, "BEAT_MS", 1)
    monkeypatch.setattr(training, "TUNING_STEPS", 15)


@pytest.fixture
def wait(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)


@pytest.fixture
def watching(open_tab, shared, wait):
    tab = open_tab("rpsls", shared / "hands" / "photos" / "teunrensing" / "spock")
    tab.open_page("teach")
    wait(lambda: tab.network.picture.picture is not None)
    return tab


def test_capture_train_compare_adopt_and_restore(watching, qtbot, wait):
    tab = watching
    recorder, trainer = tab.teach.capture, tab.teach.training
    assert not trainer.train.isEnabled()
    qtbot.keyClicks(tab, "5c")
    wait(lambda: recorder.counts["spock"] >= 12)
    qtbot.keyClick(tab, Qt.Key.Key_Escape)
    wait(lambda: trainer.train.isEnabled() and recorder.counts == recorder.store.counts())

    qtbot.keyClicks(tab, "tt")
    assert not trainer.running
    qtbot.keyClick(tab, "t")
    wait(lambda: trainer.trial)
    for plot in (trainer.curves.loss, trainer.curves.accuracy):
        qtbot.waitUntil(lambda plot=plot: plot.axes is not None)
        assert len(plot.axes.plotItem.getViewBox().addedItems) == 2
    assert trainer.confusion.counts[4][4] >= 2
    assert tab.reader.now.model.shipped
    qtbot.keyClick(tab, Qt.Key.Key_Space)
    assert tab.play.isVisible()
    assert not tab.reader.now.model.shipped
    assert not current_model(Input.LANDMARKS)[0].shipped
    tab.models.restore.trigger()
    assert tab.reader.now.model.shipped

    qtbot.keyClick(tab, "g")
    recorder.undo.click()
    wait(lambda: not recorder.counts["spock"])


def test_a_full_disk_ends_the_burst_and_says_so(watching, wait, monkeypatch):
    def full(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    watching.open_page("teach")
    recorder = watching.teach.capture
    recorder.capture.click()
    wait(lambda: recorder.counts["rock"])
    monkeypatch.setattr(os, "fsync", full)
    wait(lambda: not recorder.busy)
    assert "No space left" in recorder.notice.text
    assert f"The {recorder.store.counts()['rock']} samples before it" in recorder.notice.text


def test_the_skin_mask_calibrates_and_its_square_moves(watching, qtbot, wait, lab):
    tab = watching
    usual = tab.reader.now.skin
    tab.models.inputs.buttons["mask"].click()
    assert tab.reader.now.model.input is Input.MASK
    qtbot.keyClick(tab, "a")
    wait(lambda: tab.reader.now.skin != usual)
    wait(lambda: set(np.unique(tab.network.picture.picture)) == {0, 255})
    view = tab.pane.view
    qtbot.mouseClick(view, Qt.MouseButton.LeftButton, pos=QPoint(20, view.height() // 2))
    assert tab.reader.now.region.x > 0.85  # The preview is a mirror.
    assert lab.settings.get("rpsls.region", []) == list(tab.reader.now.region)


def test_import_names_the_short_gesture_and_undo_asks_first(open_tab, wait, tmp_path):
    masks = practice(Input.MASK, 12, np.random.default_rng(0))
    finish(write_samples(masks.take(np.arange(9, len(masks))), tmp_path / "masks.csv"))
    tab = open_tab("rpsls", OFF)
    tab.open_page("teach")
    recorder, trainer = tab.teach.capture, tab.teach.training
    recorder.import_from(tmp_path / "masks.csv")
    wait(lambda: recorder.counts["none"] == 12)
    assert tab.reader.now.model.input is Input.MASK
    assert not trainer.train.isEnabled()
    assert "rock has 3" in trainer.status.text()
    recorder.export_to(tmp_path / "out")
    wait(lambda: not recorder.busy)
    assert len(list(tmp_path.glob("out/*/*.png"))) == 63
    recorder.undo.click()
    recorder.findChild(Dialog).main_button.click()
    wait(lambda: not any(recorder.counts.values()))


def test_a_damaged_model_is_refused_in_place(open_tab):
    models_folder().mkdir(parents=True)
    (models_folder() / "landmarks.npz").write_bytes(b"junk")
    tab = open_tab("rpsls", OFF)
    assert tab.reader.now.model.shipped
    assert "The shipped model is used" in tab.notice.text
