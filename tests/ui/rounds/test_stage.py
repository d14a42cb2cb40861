import hashlib
import sys
import wave
from contextlib import closing

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit

from gamelab.rps.match.match import Phase
from gamelab.rps.rules import FIVE, Move
from gamelab.ui.camera.feed import OFF
from gamelab.ui.camera.pane import CameraPane
from gamelab.ui.rounds import sound
from gamelab.ui.rounds.proof import ProofDialog
from gamelab.ui.rounds.stage import Stage
from gamelab.ui.tab import Tab
from gamelab.ui.widgets.layout import row
from gamelab.vision.camera.sources import Video
from tests.vision.props import write_video


@pytest.fixture
def make_stage(lab, qtbot):
    def make_stage():
        tab, pane = Tab(lab), CameraPane(lab)
        stage = Stage(lab, "test", FIVE, lambda tells: Move.ROCK, pane)
        stage.bind_keys(tab)
        tab.setLayout(row(pane, stage))
        tabs.append(tab)
        qtbot.addWidget(tab)
        tab.show()
        tab.activateWindow()
        qtbot.waitUntil(tab.isActiveWindow)
        stage.new_match()
        return stage

    tabs = []
    lab.settings.set("camera.source", OFF)
    return make_stage


def is_idle(stage):
    return not any(timer.isActive() for timer in stage.findChildren(QTimer))


def test_a_whole_round_in_the_real_window_from_a_real_video(shared, open_tab, lab, qtbot, tmp_path):
    with closing(Video(shared / "hands/video/handpose_rock_spock_paper.mp4")) as video:
        frames = [video.read() for _ in range(436)]
    # A second of paper, a fist for as long as the player thinks, and paper again to throw.
    clip = frames[370:395] + frames[72:130] * 2 + frames[370:430] * 3
    lab.settings.set("sound", False)
    tab = open_tab("rps", write_video(tmp_path / "round.avi", clip, 25))
    stage, pane = tab.findChild(Stage), tab.findChild(CameraPane)
    stage.thinking_time.set_value(3)
    qtbot.waitUntil(lambda: pane.live and stage.play.isEnabled(), timeout=60_000)
    pane.retry.click()  # From the top, now that the models have loaded.
    qtbot.waitUntil(lambda: pane.view.caption == "Rock", timeout=60_000)

    qtbot.keyClick(tab, Qt.Key.Key_Space)
    qtbot.waitUntil(lambda: stage.match.phase is Phase.COUNTING, timeout=20_000)
    shown = stage.seal.text().split()[-1]
    with qtbot.waitSignal(stage.played, timeout=20_000) as signal:
        pass
    (played,) = signal.args
    assert (played.player, played.by_key) == ("paper", False)
    assert played.tells.hand > 0.7
    assert played.tells.eyes is not None
    assert hashlib.sha256(played.seal.text.encode()).hexdigest().startswith(shown)
    qtbot.waitUntil(lambda: f"Seal {shown} opened: {played.computer}" in stage.seal.text())


def test_a_whole_match_by_keys(make_stage, qtbot):
    stage, said = make_stage(), []
    stage.length.set_value(2)
    for key in "rlpkr":
        qtbot.keyClick(stage, key)
        said.append(stage.arena.words[:2])
        stage.grab()
    assert said == [
        ("Tie", "Both threw rock"),
        ("Computer wins", "Rock crushes lizard"),
        ("You win", "Paper covers rock"),
        *[("You win the match!", "Spock vaporizes rock")] * 2,
    ]
    qtbot.waitUntil(lambda: is_idle(stage))
    qtbot.keyClick(stage, Qt.Key.Key_Space)
    assert (stage.match.wins, stage.title.text()) == (0, "Round 1")


@pytest.mark.parametrize("how", ["escape", "hide"])
def test_a_round_can_be_called_off_and_leaves_no_timer(make_stage, lab, qtbot, how):
    lab.settings.set("sound", False)
    stage = make_stage()
    qtbot.keyClick(stage, Qt.Key.Key_Space)
    assert (stage.arena.words.headline, is_idle(stage)) == ("3", False)
    stage.grab()
    if how == "hide":
        stage.hide()
    else:
        qtbot.keyClick(stage, Qt.Key.Key_Escape)
    assert (stage.match.phase, is_idle(stage)) == (Phase.READY, True)


def test_choices_return_and_nonsense_is_ignored(make_stage, lab, qtbot):
    first = make_stage()
    first.thinking_time.set_value(30)
    qtbot.keyClick(first, "h")
    lab.settings.set("test.first_to", -7)
    match = make_stage().match
    assert (match.thinking_seconds, match.hands_free, match.first_to) == (30, True, None)


def test_the_proof_can_be_checked(make_stage):
    stage = make_stage()
    stage.throws[Move.PAPER].click()
    stage.seal.click()
    fields = stage.findChild(ProofDialog).findChildren(QLineEdit)
    digest, text, command, upcoming = (field.text() for field in fields)
    assert hashlib.sha256(text.encode()).hexdigest() == digest != upcoming
    assert text in command


def test_the_bell_counts_down_without_qt_multimedia_until_muted(make_stage, qtbot, monkeypatch):
    rings = []
    monkeypatch.setitem(sys.modules, "PySide6.QtMultimedia", None)
    monkeypatch.setattr(QApplication, "beep", lambda: rings.append(stage.match.count))
    stage = make_stage()
    stage.play.click()
    qtbot.waitUntil(lambda: bool(rings))
    qtbot.keyClick(stage, "m")
    stage.sounds.play("throw")
    assert len(rings) == 1


def test_a_tone_is_a_sound_file_of_its_length():
    with wave.open(str(sound.write_tone("throw"))) as tone:
        assert tone.getnframes() / tone.getframerate() == pytest.approx(0.22, abs=0.001)
        assert any(tone.readframes(1000))
