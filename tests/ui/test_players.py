import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from PySide6.QtWidgets import QLineEdit

from gamelab.rps import Move
from gamelab.rps.match.played import Played
from gamelab.rps.players import records
from gamelab.rps.players.records import Records
from gamelab.ui.lab import KEEPERS, Lab
from gamelab.vision.cnn.model_files import current_model
from gamelab.vision.pictures import Input
from gamelab.vision.samples.store import SampleStore
from tests.ui.rounds.playing import open_dialog


def choose(window, title):
    window.player_menu.list_choices()
    (action,) = (x for x in window.player_menu.choices.actions() if x.text().startswith(title))
    action.trigger()


def add(window, name):
    choose(window, "New player")
    dialog = open_dialog(window)
    dialog.findChild(QLineEdit).setText(name)
    dialog.main_button.click()
    return dialog


def test_players_are_added_chosen_and_forgotten(open_tab, lab, qtbot):
    window = open_tab("holdem").window()
    add(window, "Ada & <b>Bo")
    assert window.player_menu.text() == "Ada && <b>Bo"
    choose(window, "Guest")
    assert lab.players.current.is_guest
    choose(window, "Ada")
    qtbot.waitUntil(lambda: not lab.players.is_busy)
    choose(window, "Forget")
    with qtbot.waitSignal(lab.players.forgotten, timeout=60_000):
        open_dialog(window).main_button.click()
    assert [player.name for player in lab.players.everyone()] == ["Guest"]


def test_a_taken_name_is_refused_and_stays_typed(open_tab):
    window = open_tab("holdem").window()
    add(window, "Ada")
    dialog = add(window, "ada")
    assert "already a player called Ada" in dialog.notice.text
    assert dialog.findChild(QLineEdit).text() == "ada"


def test_a_player_is_renamed_and_keeps_their_rounds(open_tab, lab, qtbot):
    tab = open_tab("rps")
    add(tab.window(), "Ada")
    throw_rock(tab, qtbot)
    choose(tab.window(), "Rename")
    dialog = open_dialog(tab.window())
    dialog.findChild(QLineEdit).setText("Ada L")
    dialog.main_button.click()
    profile = tab.play.rounds.profile
    assert (tab.window().player_menu.text(), profile.player.name) == ("Ada L", "Ada L")
    assert profile.total == 1


def throw_rock(tab, qtbot):
    qtbot.waitUntil(tab.play.stage.throws[Move.ROCK].isEnabled, timeout=60_000)
    tab.play.stage.throws[Move.ROCK].click()


def test_a_new_player_is_offered_the_guests_rounds(open_tab, lab, qtbot):
    tab = open_tab("rps")
    window = tab.window()
    throw_rock(tab, qtbot)
    add(window, "Ada")
    qtbot.waitUntil(window.offer.isVisible)
    assert window.offer.text == "Guest has 1 round of rock-paper-scissors. Are they yours, Ada?"
    with qtbot.waitSignal(lab.players.claimed):
        window.offer.claim.click()
    assert Records(lab.database(records.NAME, records.SCHEMA)).count(lab.players.current) == 1
    choose(window, "Guest")
    assert tab.play.rounds.profile.total == 0


@pytest.fixture
def first_release(home):
    shutil.copytree(Path(__file__).parents[1] / "stored" / "format1", home)
    with closing(sqlite3.connect(home / "settings.sqlite3")) as sql, sql:
        sql.execute("REPLACE INTO settings VALUES ('rps.player', '1')")


def test_the_first_releases_work_is_offered_once_to_who_played(first_release, open_tab, lab, qtbot):
    window = open_tab("holdem").window()
    qtbot.waitUntil(window.offer.isVisible)
    assert "2 RPSLS samples, 1 RPSLS model and 1 MonkeyStud game" in window.offer.text
    with qtbot.waitSignal(lab.players.claimed):
        window.offer.claim.click()
    player = lab.players.current.id
    assert not current_model(Input.LANDMARKS, player)[0].shipped
    assert len(SampleStore(Input.MASK, player).listing()) == 1
    assert [keeper.belongings(0) for keeper in KEEPERS] == [[], [], []]
    lab.players.offer_after_upgrade()
    assert not lab.players.is_busy


def test_a_window_says_that_another_has_forgotten_its_player(open_tab, lab, qtbot):
    tab = open_tab("rps")
    add(tab.window(), "Ada")
    ada, other = lab.players.current, Lab()
    with closing(other), qtbot.waitSignal(other.players.forgotten):
        other.players.forget(ada)
    saved = Records(lab.database(records.NAME, records.SCHEMA))
    saved.save(ada, [Played(Move.ROCK, Move.ROCK)])  # A round that ends before it notices.
    qtbot.waitUntil(lambda: lab.players.current.is_guest and not lab.players.is_busy)
    assert lab.warnings == ["Ada was forgotten in another window. You are now Guest."]
    assert saved.count(ada) == 0
