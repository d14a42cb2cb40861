"""The real tab in the real window, looking at real photos."""

import errno
import os
import time
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt

from gamelab import players
from gamelab.storage import Database
from gamelab.ui.camera.feed import OFF
from gamelab.ui.dialogs import Dialog
from gamelab.ui.lab import Lab
from gamelab.ui.rpsls.teach import capture
from gamelab.vision.cnn import training
from gamelab.vision.cnn.model_files import Model, current_model, load_model, models_folder
from gamelab.vision.cnn.network import Network
from gamelab.vision.cnn.practice import practice
from gamelab.vision.pictures import GESTURES, Input
from gamelab.vision.samples.files import write_samples
from gamelab.vision.samples.folders import GUEST, lock_imports, player_folder
from gamelab.vision.samples.store import SampleStore, Shelf
from gamelab.work import finish

PATIENCE = 90_000


@pytest.fixture(autouse=True)
def brisk(lab, monkeypatch):
    lab.settings.set("sound", False)
    lab.settings.set("animations", False)
    monkeypatch.setattr(capture, "BEAT_MS", 1)
    monkeypatch.setattr(training, "TUNING_STEPS", 15)
    monkeypatch.setattr(training, "STEPS_A_GESTURE", 5)
    monkeypatch.setattr("gamelab.rps.teaching.trial.GENERATED", 15)


@pytest.fixture
def wait(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)


@pytest.fixture
def watching(open_tab, shared, wait):
    tab = open_tab("rpsls", shared / "hands" / "photos" / "teunrensing" / "spock")
    tab.open_page("teach")
    wait(lambda: tab.network.picture.picture is not None and not tab.samples.busy)
    return tab


@pytest.fixture
def stocked(open_tab, wait):
    """The Teach page with no camera, and twelve samples of each gesture."""
    hands = practice(Input.LANDMARKS, 12, np.random.default_rng(0), GESTURES)
    finish(SampleStore(Input.LANDMARKS).add(hands))
    tab = open_tab("rpsls", OFF)
    tab.open_page("teach")
    wait(lambda: not tab.samples.busy)
    return tab


@pytest.fixture
def press(qtbot, wait):
    """Press a key, and wait for whatever it does to the samples."""

    def press(tab, keys):
        qtbot.keySequence(tab.focusWidget() or tab, keys)
        wait(lambda: not tab.samples.busy)

    return press


def test_spock_recorded_as_rock_is_questioned_and_the_user_decides(watching, qtbot, wait, press):
    tab, recorder = watching, watching.teach.capture
    qtbot.keyClicks(tab, "1c")
    wait(lambda: recorder.gestures.counts["rock"] >= 3)
    press(tab, "Esc")
    assert "sees Spock" in recorder.question.words.text()
    assert not tab.samples.store.listing()
    recorder.question.relabel.click()
    wait(lambda: not tab.samples.busy)
    count = recorder.gestures.counts["spock"]
    assert count >= 3
    press(tab, "Ctrl+Z")
    assert tab.news.text == f"Undid relabelling {count} samples of rock as Spock."
    recorder.question.keep.click()
    wait(lambda: recorder.gestures.counts["rock"] == count)


def test_a_gesture_is_invented_taught_and_thrown_as_a_move(watching, qtbot, wait, press):
    tab, gestures, compare = watching, watching.teach.capture.gestures, watching.teach.compare
    rocks = practice(Input.LANDMARKS, 10, np.random.default_rng(0), ["rock"])
    tab.pane.seen.connect((seen := []).append)
    press(tab, "Space")
    dialog = tab.window().findChild(Dialog)
    for name in ("Rock", "Hi & <b>"):
        dialog.name.setText(name)
        dialog.plays.set_value("lizard")
        dialog.main_button.click()
    assert "already a gesture called rock" in dialog.notice.text
    wait(lambda: not tab.samples.busy)
    finish(tab.samples.store.add(rocks))
    assert tab.teach.next_step.text() == "Capture Hi && <b>"
    tab.teach.next_step.click()
    wait(lambda: gestures.counts["Hi & <b>"] >= 10)
    tab.teach.cancel()
    wait(lambda: not tab.samples.busy)
    tab.teach.training.ways.buttons["own"].click()
    tab.teach.next_step.click()
    wait(lambda: compare.trial)
    assert compare.headline.text() == "It has learned Hi & <b>"
    assert tab.teach.training.confusion.labels == ["rock", "Hi & <b>"]
    sight = next(each for each in seen if each.hand)
    compare.adopt.click()
    assert "cannot read paper, scissors or Spock" in tab.notice.text
    assert tab.reader.now.read(sight.frame.image, sight.hand).move == "lizard"

    tab.open_page("teach")
    wait(lambda: not tab.samples.busy)
    tab.samples.save_gesture(gestures.own[0], "Hello", "")
    tab.open_page("inside")
    tab.inside.show_example("Hello")
    assert (tab.inside.layers.inside.label, tab.reader.now.model.moves) == ("Hello", {})


def test_an_import_asks_about_a_doubtful_name(stocked, wait, tmp_path):
    hands = practice(Input.LANDMARKS, 2, np.random.default_rng(5), ["rock"])
    finish(write_samples(replace(hands, names=("Stone",)), tmp_path / "a.tm"))
    tab, gestures = stocked, stocked.teach.capture.gestures
    tab.samples.import_from(tmp_path / "a.tm")
    wait(lambda: tab.window().findChild(Dialog))
    dialog = tab.window().findChild(Dialog)
    dialog.main_button.click()
    assert dialog.notice.text == "Choose what “Stone” is."
    dialog.choices["Stone"].setCurrentText("A new gesture")
    dialog.main_button.click()
    wait(lambda: gestures.counts.get("Stone") == 2 and not tab.samples.busy)
    tab.samples.remove_gesture("Stone")
    wait(lambda: not gestures.own and not tab.samples.busy)
    tab.news.undo.click()
    wait(lambda: gestures.counts.get("Stone") == 2)


def test_a_worse_model_is_not_the_default_but_can_be_chosen(stocked, qtbot, wait, press):
    tab, trainer, compare = stocked, stocked.teach.training, stocked.teach.compare
    qtbot.keyClicks(tab, "tt")
    assert "Training was cancelled" in tab.notice.text
    assert not trainer.options.isVisible()
    qtbot.keyClick(tab, "o")
    trainer.ways.buttons["new"].click()
    for epochs in (1, 2):
        trainer.options.epochs.set_value(epochs)
        press(tab, "T")
        wait(lambda: compare.trial)
        assert compare.headline.text() == "Worse than the current model"
        if epochs == 1:
            press(tab, "Space")
            assert (compare.trial, tab.reader.now.model.shipped) == (None, True)
    first, _, second, _ = (curve.x[-1] for curve in trainer.curves.loss.curves)
    assert second == 2 * first

    counts = np.array(trainer.confusion.counts)
    cell = np.unravel_index(counts.argmax(), counts.shape)
    middle = trainer.confusion.box(cell[0] * len(counts) + cell[1]).center().toPoint()
    qtbot.mouseClick(trainer.confusion, Qt.MouseButton.LeftButton, pos=middle)
    grid, new = tab.browser.grid, compare.trial.result.model
    assert (grid.isVisible(), len(grid.rows)) == (True, counts[cell])
    for sample in map(grid.inventory.samples.__getitem__, grid.rows):
        answer = new.classify(grid.picture(sample)).label
        assert (sample.label, answer) == tuple(trainer.confusion.labels[n] for n in cell)

    compare.adopt.click()
    assert tab.pages.value == "play"
    assert current_model(Input.LANDMARKS)[0].fingerprint == new.fingerprint
    tab.models.restore.trigger()
    assert tab.reader.now.model.shipped


def test_a_better_model_is_the_default_and_an_unchosen_one_is_kept(stocked, wait, press):
    tab, compare = stocked, stocked.teach.compare
    tab.reader.use(Model(Network.untrained(0), Input.LANDMARKS))
    wait(lambda: not tab.samples.busy)
    press(tab, "Space")
    wait(lambda: compare.trial)
    assert tab.teach.next_step is compare.adopt
    # It is on disk by the verdict, so that closing the window cannot lose it.
    [kept] = models_folder().glob("landmarks-*.npz")
    assert load_model(kept).fingerprint == compare.trial.result.model.fingerprint
    tab.teach.training.options.inputs.buttons["mask"].click()
    assert kept.name in tab.notice.text


def test_the_browser_relabels_deletes_and_undoes(stocked, wait, press):
    tab, store = stocked, stocked.samples.store
    tab.open_page("samples")
    grid, preview, before = tab.browser.grid, tab.browser.preview, store.listing()
    wait(lambda: len(grid.rows) == 60 and not grid.inventory.unread)
    chances = grid.inventory.odds[grid.rows, grid.inventory.labels[grid.rows]]
    assert (np.diff(chances) >= 0).all()
    [sample] = grid.selected
    assert sample == grid.inventory.samples[grid.rows[0]]
    frame = preview.frame.value()
    press(tab, "Space")
    wait(lambda: preview.frame.value() != frame)
    press(tab, "6")
    assert sample._replace(label="none") in store.listing()
    press(tab, "B")
    press(tab, "Del")
    assert tab.news.text.startswith("Deleted 60 samples (")
    tab.news.undo.click()
    wait(lambda: not tab.samples.busy)
    press(tab, "Ctrl+Z")
    assert store.listing() == before

    press(tab, "Del")
    tab.browser.shelves.buttons["deleted"].click()
    press(tab, "Del")
    assert len(store.listing(Shelf.DELETED)) == 1
    tab.window().findChild(Dialog).main_button.click()
    wait(lambda: "for good" in tab.news.text)
    assert (len(store.listing()), store.listing(Shelf.DELETED)) == (59, [])


def test_looking_inside_follows_the_hand_until_it_is_held(watching, qtbot, wait, press):
    tab = watching
    tab.open_page("inside")
    page = tab.inside
    wait(lambda: page.source.text() == "Your hand")
    qtbot.keyClick(tab, Qt.Key.Key_Space)
    held = page.picture
    wait(lambda: tab.network.picture.picture is not held)
    assert page.picture is held
    assert [len(maps) for maps in page.layers.inside.maps] == [16, 32]
    assert page.layers.inside.label == tab.reader.now.model.classify(held).label
    qtbot.mouseMove(page.layers, page.layers.boxes[1, 9].topLeft())
    assert page.layers.choice == (1, 9, (0, 0))
    page.label.setCurrentText("Lizard")
    assert page.layers.inside.label == "lizard"
    assert not page.grab().isNull()


def test_the_next_player_starts_clean(stocked, lab, wait):
    tab, guests = stocked, stocked.samples.store.listing()
    tab.reader.use(Model(Network.untrained(0), Input.LANDMARKS))
    lab.players.add("Ana")
    wait(lambda: not tab.samples.busy)
    assert (any(tab.teach.capture.gestures.counts.values()), tab.reader.now.model.shipped) == (
        False,
        True,
    )
    tab.reader.use(Model(Network.untrained(1), Input.LANDMARKS))
    folder = tab.samples.store.home
    lab.players.forget(lab.players.current)
    wait(lambda: not lab.players.is_busy and not tab.samples.busy)
    assert not folder.exists()
    assert (tab.samples.inventory.samples, tab.reader.now.model.shipped) == (guests, False)


def test_a_new_player_inherits_nothing_from_a_lost_record(home):
    folders = set()
    for _ in range(2):
        with closing(Database.in_memory(players.SCHEMA)) as database:
            folders.add(player_folder(players.PlayerList(database).add("Ana").id))
        time.sleep(0.02)  # Windows' clock moves in steps of 16 ms.
    assert len(folders) == 2


@pytest.mark.parametrize("then", ["look away", "cancel", "change player", "close"])
def test_an_import_is_finished_or_cancelled_aloud(stocked, lab, wait, tmp_path, then):
    tab, store = stocked, stocked.samples.store
    finish(write_samples(practice(store.input, 1, np.random.default_rng(9)), tmp_path / "more.csv"))
    with closing(finish(lock_imports(GUEST))):  # It cannot end before the user acts.
        tab.samples.import_from(tmp_path / "more.csv")
        assert tab.transfer.isVisible()
        if then == "look away":
            tab.open_page("play")
            tab.teach.training.options.inputs.buttons["mask"].click()
        elif then == "close":
            lab.close()
        else:
            tab.transfer.cancel.click() if then == "cancel" else lab.players.add("Ana")
            wait(lambda: tab.news.text)
    if then == "close":
        with closing(Lab(OFF)) as later:
            assert "Importing more.csv was cut short" in type(tab)(later).news.text
    else:
        wait(lambda: tab.news.isVisible() and not tab.transfer.isVisible())
        ended = "Added 6 landmark" if then == "look away" else "Importing more.csv was cancelled"
        assert tab.news.text.startswith(ended)
    count = len(store.listing() + store.listing(Shelf.QUESTIONED))
    assert count == (66 if then == "look away" else 60)


def test_a_full_disk_ends_the_burst_and_says_so(watching, qtbot, wait, monkeypatch):
    def full(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    qtbot.keyClicks(watching, "5c")
    wait(lambda: watching.teach.capture.gestures.counts["spock"] > 1)
    monkeypatch.setattr(os, "fsync", full)
    wait(lambda: not watching.samples.busy)
    assert "No space left" in watching.news.text
    assert f"The {len(watching.samples.inventory.samples)} samples before it" in watching.news.text


def test_the_skin_mask_calibrates_and_its_square_moves(watching, qtbot, wait, lab):
    tab = watching
    usual = tab.reader.now.skin
    tab.teach.training.options.inputs.buttons["mask"].click()
    assert tab.reader.now.model.input is Input.MASK
    qtbot.keyClick(tab, "a")
    wait(lambda: tab.reader.now.skin != usual)
    wait(lambda: set(np.unique(tab.network.picture.picture)) == {0, 255})
    view = tab.pane.view
    qtbot.mouseClick(view, Qt.MouseButton.LeftButton, pos=QPoint(20, view.height() // 2))
    assert tab.reader.now.region.x > 0.85  # The preview is a mirror.
    assert lab.settings.get("rpsls.region", []) == list(tab.reader.now.region)


def test_an_import_shows_its_input_and_names_what_is_short_or_left_out(stocked, wait, tmp_path):
    masks = practice(Input.MASK, 3, np.random.default_rng(0), ["rock"])
    finish(write_samples(masks, tmp_path / "masks"))
    (tmp_path / "masks" / "notes.txt").touch()
    tab = stocked
    tab.samples.import_from(tmp_path / "masks")
    wait(lambda: not tab.samples.busy)
    assert tab.reader.input is Input.MASK
    assert "notes.txt" in tab.news.text
    while tab.samples.inventory.questions:
        tab.teach.capture.question.keep.click()
        wait(lambda: not tab.samples.busy)
    assert "rock has 3" in tab.teach.training.status.text()
    tab.samples.export_to(tmp_path / "out")
    wait(lambda: not tab.samples.busy)
    assert len(list(tmp_path.glob("out/*/*.png"))) == 3


def test_every_page_leaves_room_for_wider_fonts(stocked):
    for name in ("teach", "samples", "inside"):
        stocked.open_page(name)
        assert stocked._workshop.minimumSizeHint().width() < 1200, name


def test_a_damaged_model_is_refused_in_place(open_tab):
    models_folder().mkdir(parents=True)
    (models_folder() / "landmarks.npz").write_bytes(b"junk")
    tab = open_tab("rpsls", OFF)
    assert tab.reader.now.model.shipped
    assert "The shipped model is used" in tab.notice.text
