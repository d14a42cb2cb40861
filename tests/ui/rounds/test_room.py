"""Catch my tell, the report and the leaderboard, in the real window."""

from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QLineEdit

from gamelab.rps import Move
from gamelab.rps.match.score import Round
from gamelab.rps.players.report import won_by_tells
from gamelab.ui.camera.feed import OFF
from gamelab.ui.rounds.room import challenge, host
from gamelab.vision.camera.pipeline import FaceTrackingFailed
from tests.rps.people import signaller
from tests.ui.rounds.playing import open_dialog, press, ready


@pytest.fixture
def page(open_tab, lab, qtbot, monkeypatch):
    for module in (challenge, host):
        monkeypatch.setattr(module, "AFTER_REVEAL_MS", 0)
    lab.settings.set("camera.source", OFF)
    return ready(open_tab("rps").play, qtbot)


def throw(page, played):
    page.versus.match._seal(played.tells)
    page.stage.throws[played.player].click()


def step_up(page, qtbot, name):
    press(page, qtbot, "w")
    dialog = open_dialog(page)
    qtbot.keyClicks(dialog.findChild(QLineEdit), name)
    qtbot.keyClick(dialog.findChild(QLineEdit), Qt.Key.Key_Return)
    ready(page, qtbot)
    return dialog


def test_a_tell_is_shown_on_the_stage_and_in_the_report(page, qtbot, tmp_path):
    page.versus.opponent._rng.seed(1)
    page.stage.length.set_value(20)
    asides = []
    for played in signaller(Random(1), 60, {Move.PAPER: "smile"}):
        if not page.stage.match.score.is_final:
            throw(page, played)
            asides.append(page.stage.scoreboard.aside)
    last = [aside for aside in asides if aside and aside.read.is_high][-1]
    assert last.title == "It read your smile"
    assert last.text.startswith("When you were smiling, you threw paper")
    assert last.text.endswith(f"Habit alone would have played {last.read.instead_of}.")

    qtbot.waitUntil(page.host.report.isVisible)
    report, won = page.host.report.report, sum(bool(x and "read" in x.title) for x in asides)
    assert won_by_tells(page.versus) == won > 5
    assert report.tells.endswith(f"{won} of its 20 wins. Your smile gives away paper.")
    assert report.advice.startswith("Bluff with your smile")
    page.host.report.save(tmp_path / "match.png")
    assert QImage(str(tmp_path / "match.png")).width() == 1600


def test_catch_my_tell_says_what_it_lacks_and_keeps_nothing(page, qtbot):
    catch, opponent = page.host.challenge, page.versus.opponent
    page.stage.length.set_value(3)
    page.camera._hear(FaceTrackingFailed("There is no face_landmarker.task."))
    press(page, qtbot, "t ")
    assert "needs the face model" in catch.card.poster.accessibleDescription()
    assert page.versus.challenge is None

    page.camera.why_no_face = ""
    page.camera._set_live(True)
    press(page, qtbot, " ")
    for played in signaller(Random(1), 12, {Move.SCISSORS: "smile"}):
        throw(page, played)
    qtbot.waitUntil(catch.card.isVisible)
    page.grab()
    said = catch.card.poster.accessibleDescription()
    assert said.startswith("A guess. Your smile gives away scissors.")
    press(page, qtbot, "n")
    assert (page.versus.opponent, page.versus.profile.total) == (opponent, 0)
    assert not catch.card.isVisible()


def test_challengers_step_up_and_are_ranked(page, lab, qtbot):
    page.stage.length.set_value(2)
    for name, keys in (("Ada", "srs"), ("<b>Bo</b>", "pp")):
        step_up(page, qtbot, name)
        page.versus.opponent.choose = lambda tells: Move.ROCK
        press(page, qtbot, "n" + keys)
    assert page.stage.scoreboard.words.headline == "<b>Bo</b> wins the match!"
    press(page, qtbot, "b")
    page.grab()
    rows = [[figure.text for figure in row[:3]] for row in page.host.leaderboard.board.rows]
    assert rows == [["1", "<b>Bo</b>", "2 – 0"], ["2", "Ada", "0 – 2"]]
    qtbot.keyClick(page.screenful, Qt.Key.Key_Escape)
    assert not page.host.leaderboard.isVisible()
    assert step_up(page, qtbot, " ").notice.text == "Type a name."


def test_of_two_people_the_winner_stays_on_and_the_computer_keeps_out(page, lab, qtbot):
    page.drawers[page.analysis].click()
    page.stage.choose_mode("two")
    for part in (page.analysis, page.more, page.seal, page.host.challenge.button):
        assert not part.isVisible()
    page.stage.length.set_value(1)
    for side, name in enumerate(("Ada", "Bo")):
        page.host.seats.seat(side, name)
    page.stage.pair.score.add(Round(Move.ROCK, Move.PAPER))
    page.stage.refresh()
    qtbot.waitUntil(page.host.report.isVisible)
    page.grab()
    assert page.host.report.report.standing == "Bo leads Ada 1–0 in matches."
    refused = step_up(page, qtbot, "bo")
    assert "staying on" in refused.notice.text
    refused.reject()
    step_up(page, qtbot, "Cy")
    assert (page.stage.pair.names, page.stage.pair.score.rounds) == (["Cy", "Bo"], [])
    lab.players.choose(lab.players.names.with_name("Bo"))
    lab.players.rename("Bob")
    assert page.stage.pair.names == ["Cy", "Bob"]
