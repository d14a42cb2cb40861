"""Rounds in the real window, from video, through both of the camera's threads."""

import threading

import pytest
from PySide6.QtCore import Qt

from gamelab.rps.match.phases import Phase
from gamelab.rps.match.seen import Side
from gamelab.vision.camera import pipeline
from tests.rps import clips
from tests.ui.rounds.playing import press, ready
from tests.vision.props import write_video


@pytest.fixture
def watch(open_tab, lab, qtbot, tmp_path, monkeypatch):
    """The video waits for each frame to be seen, so that a busy machine changes nothing."""

    now, opened = [pipeline.time.monotonic()], threading.Event()

    def in_step(self, request, source):
        opened.wait(60)
        start = now[0]
        for frame in pipeline.frames_of(source):
            now[0] = start + frame.time
            self._post(request, pipeline.Frame(frame.image, start + frame.time))
            while self._frame is not None or self._news:
                if self._is_replaced(request, 0.002):
                    return

    def watch(clip, name="rps"):
        still = [clip.frames[0]] * 3
        video = write_video(tmp_path / "clip.avi", still + clip.frames, clip.rate)
        page = open_tab(name, video).play
        page.versus.match.clock = page.stage.pair.clock = lambda: now[0]
        opened.set()
        return ready(page, qtbot)

    monkeypatch.setattr(pipeline.Pipeline, "_stream", in_step)
    lab.settings.set("sound", False)
    return watch


def until(qtbot, condition):
    qtbot.waitUntil(lambda: bool(condition()), timeout=90_000)


def test_a_held_round_and_then_a_pumped_one_from_real_video(shared, watch, lab, qtbot):
    lab.players.add("Ada")
    held = clips.style(shared, "handpose_rock_spock_paper", 3.2, 7.4)
    pumped = clips.real(shared, "0206")
    page, said = watch(clips.one_after_another(held._replace(rate=30), pumped)), []
    page.drawers[page.analysis].click()
    page.stage.changed.connect(lambda: said.append(page.stage.match.phase))
    rounds = page.versus.profile.rounds
    until(qtbot, lambda: len(rounds) == 2)
    assert [played.player for played in rounds] == ["rock", "paper"]
    assert said.index(Phase.COUNTING) < said.index(Phase.REVEALED) < len(said) - 1
    assert Phase.PUMPING in said[said.index(Phase.REVEALED) :]
    assert rounds[0].tells.hand is None
    assert not page.versus.profile.unsaved

    computer = rounds[1].computer
    press(page, qtbot, "x")
    assert (page.versus.profile.total, page.take_out.isEnabled()) == (1, False)
    qtbot.keyClick(page.screenful, Qt.Key.Key_S, Qt.KeyboardModifier.ShiftModifier)
    assert rounds[1][:2] == ("scissors", computer)
    assert (page.stage.match.corrected, page.true_throw.isVisible()) == (True, False)
    page.grab()


def test_when_two_pump_it_asks_and_then_referees_them_by_name(shared, watch, qtbot):
    pair = clips.real(shared, "0112"), clips.mirrored(clips.real(shared, "0043"))
    page = watch(clips.halved(clips.side_by_side(*pair)))
    until(qtbot, page.camera.question.isVisible)
    page.camera.answers["left"].click()
    assert page.camera.sides == (Side.RIGHT,)
    page.grab()

    page.camera.answers["both"].click()
    page.host.seats.seat(0, "Ada")
    page.camera.retry.click()
    until(qtbot, lambda: page.stage.match.phase is Phase.REVEALED)
    # The preview is a mirror, so the paper on the right of the file is on the left.
    assert page.stage.scoreboard.words[:2] == ("Ada wins", "Paper covers rock")
    assert page.versus.profile.total == 0
    page.grab()


def test_the_network_reads_a_pumped_round(shared, watch, qtbot):
    page = watch(clips.made(shared, "teunrensing", ["spock"], hold=1.5, rate=15), "rpsls")
    page.drawers[page.analysis].click()
    until(qtbot, lambda: page.versus.profile.rounds)
    assert page.versus.profile.rounds[0].player == "spock"
    assert len(page.analysis.thinking.odds.moved) == 5


def test_a_dark_room_is_named_before_the_first_round(shared, watch, qtbot):
    page = watch(clips.dim(clips.Clip(clips.room(shared)[:25], [], 0, 0, 0, 10)))
    until(qtbot, lambda: "more light" in page.camera.view.caption)
