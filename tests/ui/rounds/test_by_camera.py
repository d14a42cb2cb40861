"""Rounds in the real window, from video, through both of the camera's threads."""

import pytest

from gamelab.rps.match.phases import Phase
from gamelab.rps.match.seen import Side
from gamelab.vision.camera import pipeline
from tests.rps import clips
from tests.ui.rounds.playing import press, ready
from tests.vision.props import write_video


@pytest.fixture
def watch(open_tab, lab, qtbot, tmp_path, monkeypatch):
    """The video waits for each frame to be seen, so that a busy machine changes nothing."""

    def in_step(self, request, source):
        start = pipeline.time.monotonic()
        for frame in pipeline.frames_of(source):
            self._post(request, pipeline.Frame(frame.image, start + frame.time))
            while self._frame is not None or self._news:
                if self._is_replaced(request, 0.002):
                    return

    def watch(clip, name="rps"):
        still = [clip.frames[0]] * 3
        video = write_video(tmp_path / "clip.avi", still + clip.frames, clip.rate)
        return ready(open_tab(name, video).play, qtbot)

    monkeypatch.setattr(pipeline.Pipeline, "_stream", in_step)
    lab.settings.set("sound", False)
    return watch


def until(qtbot, condition):
    qtbot.waitUntil(lambda: bool(condition()), timeout=120_000)


def test_several_quick_rounds_from_real_video(shared, watch, lab, qtbot):
    lab.players.add("Ada")
    clip = clips.one_after_another(*(clips.real(shared, x) for x in ("0206", "0112", "0027")))
    page, said = watch(clip), []
    page.stage.changed.connect(lambda: said.append(page.stage.scoreboard.words.headline))
    until(qtbot, lambda: len(page.versus.profile.rounds) == 3)
    assert [played.player for played in page.versus.profile.rounds] == clip.throws
    assert said.count("Paper…") >= 3
    assert not page.versus.profile.unsaved
    page.grab()

    press(page, qtbot, "x")
    assert (page.versus.profile.total, page.stage.match.score.taken_out) == (2, 1)
    assert not page.take_out.isEnabled()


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


def test_the_network_reads_a_quick_round(shared, watch, qtbot):
    page = watch(clips.made(shared, "teunrensing", ["spock"], hold=1.5, rate=15), "rpsls")
    page.drawers[page.analysis].click()
    until(qtbot, lambda: page.versus.profile.rounds)
    assert page.versus.profile.rounds[0].player == "spock"
    assert len(page.analysis.thinking.odds.moved) == 5


def test_a_dark_room_is_named_before_the_first_round(shared, watch, qtbot):
    page = watch(clips.dim(clips.Clip(clips.room(shared)[:25], [], 0, 0, 0, 10)))
    until(qtbot, lambda: "more light" in page.camera.view.caption)
