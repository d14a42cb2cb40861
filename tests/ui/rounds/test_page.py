import hashlib
import sys
import wave

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from gamelab.errors import StorageError
from gamelab.players import GUEST
from gamelab.rps.match.phases import Phase
from gamelab.rps.players import records
from gamelab.rps.players.csv_games import read_games
from gamelab.rps.players.records import Records
from gamelab.rps.rules import FIVE, Move
from gamelab.ui import sounds
from gamelab.ui.camera.feed import OFF
from tests.ui.rounds.playing import open_dialog, press, ready


@pytest.fixture
def open_page(open_tab, lab, qtbot):
    lab.settings.set("camera.source", OFF)
    return lambda name="rps": ready(open_tab(name).play, qtbot)


def is_idle(page):
    return not any(timer.isActive() for timer in page.stage.findChildren(QTimer))


def test_a_whole_match_by_keys(open_page, qtbot):
    page, said = open_page("rpsls"), []
    page.versus.opponent.choose = lambda tells: Move.ROCK
    page.stage.length.set_value(2)
    press(page, qtbot, "n")
    for key in "rlpkr":
        press(page, qtbot, key)
        said.append(page.stage.scoreboard.words[:2])
        page.grab()
    assert said == [
        ("Tie", "Both threw rock"),
        ("Computer wins", "Rock crushes lizard"),
        ("You win", "Paper covers rock"),
        *[("You win the match!", "Spock vaporizes rock")] * 2,
    ]
    assert page.rules.thrown == {Move.SPOCK, Move.ROCK}
    assert page.strip.accessibleDescription().endswith("paper against rock, Spock against rock")
    qtbot.waitUntil(lambda: is_idle(page))
    press(page, qtbot, " ")
    assert page.stage.match.score.rounds == []


@pytest.mark.parametrize("how", ["escape", "hide"])
def test_a_round_can_be_called_off_and_leaves_no_timer(open_page, lab, qtbot, how):
    lab.settings.set("sound", False)
    page = open_page()
    press(page, qtbot, " ")
    assert (page.stage.scoreboard.words.headline, is_idle(page)) == ("Rock…", False)
    page.grab()
    if how == "hide":
        page.hide()
    else:
        qtbot.keyClick(page, Qt.Key.Key_Escape)
    assert page.stage.match.phase is Phase.READY
    qtbot.waitUntil(lambda: is_idle(page))


def test_choices_return_and_nonsense_is_ignored(open_page, lab, qtbot):
    first = open_page()
    first.stage.watch.set_value(30)
    press(first, qtbot, "a")
    lab.settings.set("rps.first_to", -7)
    page = open_page()
    match = page.stage.match
    assert match.watch_seconds == 30
    assert (match.score.first_to, page.analysis.isVisible()) == (None, True)


@pytest.mark.parametrize(("mode", "think"), [("quick", 0), ("timed", 12), ("two", 0)])
def test_an_earlier_releases_choices_open(open_page, lab, mode, think):
    for key, value in {"mode": mode, "thinking": 12, "hands_free": True}.items():
        lab.settings.set(f"rps.{key}", value)
    stage = open_page().stage
    assert (stage.watch.value, stage.match is stage.pair) == (think, mode == "two")
    stage.choose_mode("one")
    assert open_page().stage.match.watch_seconds == think


def test_the_proof_can_be_checked_and_looking_changes_no_seal(open_page):
    page = open_page()
    shown = page.seal.text().split()[-1]
    page.stage.throws[Move.PAPER].click()
    sealed = page.versus.match.seal
    page.seal.click()
    page.stage.cancel()
    assert page.versus.match.seal is sealed
    digest, text, command, upcoming = (x.text() for x in open_dialog(page).findChildren(QLineEdit))
    assert hashlib.sha256(text.encode()).hexdigest() == digest != upcoming
    assert digest.startswith(shown)
    assert text in command


def test_full_screen_keeps_the_keys_and_gives_the_page_back(open_page, qtbot):
    page = open_page()
    size = page.stage.size()
    press(page, qtbot, "f")
    assert page.screenful.isFullScreen()
    assert not page.stage.choices.isVisible()
    press(page, qtbot, "r")
    assert len(page.stage.match.score.rounds) == 1
    qtbot.keyClick(page.screenful, Qt.Key.Key_Escape)
    assert (page.screenful.window(), page.stage.isVisible()) == (page.window(), True)
    qtbot.waitUntil(lambda: page.stage.size() == size)


def test_each_player_and_game_has_its_own_rounds(open_page, lab, qtbot):
    page = open_page("rpsls")
    press(page, qtbot, "rrr")
    lab.players.add("<b>Zoë</b>")
    press(ready(page, qtbot), qtbot, "kl")
    zoe = lab.players.current
    lab.players.choose(GUEST)
    assert ready(page, qtbot).versus.profile.total == 3
    page._forget.trigger()
    open_dialog(page).main_button.click()
    assert ready(page, qtbot).versus.profile.total == 0
    lab.players.choose(zoe)
    assert [x.player for x in open_page("rpsls").versus.profile.rounds] == ["spock", "lizard"]
    assert open_page("rps").versus.profile.total == 0


@pytest.mark.parametrize("can_save", [True, False])
def test_rounds_are_exported(open_page, lab, qtbot, tmp_path, home, can_save):
    if not can_save:
        (home / "rps.sqlite3").mkdir()
    page = open_page("rpsls")
    lab.players.add("Ada")
    press(ready(page, qtbot), qtbot, "rpk")
    page._export.trigger()
    dialog = page.findChild(QFileDialog)
    dialog.findChild(QLineEdit).setText(str(tmp_path / "mine"))
    dialog.accept()
    qtbot.waitUntil(lambda: "Saved 3 rounds" in page.notice.text)
    (game,) = read_games(tmp_path / "mine.csv", FIVE)
    assert [played.player for played in game] == ["rock", "paper", "spock"]
    page.rounds.export(tmp_path / "mine.csv" / "nowhere.csv")
    qtbot.waitUntil(lambda: "Could not save" in page.notice.text)


def test_rounds_that_could_not_be_saved_are_tried_again_on_closing(open_page, lab, qtbot):
    page = open_page()
    lab.players.add("Ada")
    ada, database = lab.players.current, lab.database(records.NAME, records.SCHEMA)
    database.read("PRAGMA query_only = ON")
    press(ready(page, qtbot), qtbot, "rp")
    assert "tries again" in page.notice.text
    with pytest.raises(StorageError):
        page.versus.profile.save()
    database.read("PRAGMA query_only = OFF")
    lab._cleanups.close()
    assert Records(database).count(ada) == 2


def test_the_bell_chants_without_qt_multimedia_until_muted(open_page, lab, qtbot, monkeypatch):
    rings = []
    monkeypatch.setitem(sys.modules, "PySide6.QtMultimedia", None)
    monkeypatch.setattr(QApplication, "beep", lambda: rings.append(page.stage.match.beats))
    page = open_page()
    press(page, qtbot, " ")
    qtbot.waitUntil(lambda: bool(rings))
    page.window().mute.click()
    lab.sounds.play(sounds.THROW)
    assert len(rings) == 1


def test_a_sound_is_a_file_of_its_length():
    with wave.open(str(sounds.write_sound(sounds.THROW))) as tone:
        assert tone.getnframes() / tone.getframerate() == pytest.approx(0.22, abs=0.001)
        assert any(tone.readframes(1000))
