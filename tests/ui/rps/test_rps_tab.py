import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit

from gamelab.rps import Move
from gamelab.rps.match.match import Phase
from gamelab.rps.players.csv_games import read_games
from gamelab.ui.dialogs import Dialog


@pytest.fixture
def open_rps(open_tab, qtbot, tmp_path):
    def open_rps(source=tmp_path / "no camera.mp4"):
        tab = open_tab("rps", source)
        ready(tab, qtbot)
        return tab

    return open_rps


def ready(tab, qtbot):
    qtbot.waitUntil(lambda: tab.stage.match.phase is not Phase.WAITING and tab.players.isEnabled())


def throw(tab, qtbot, keys):
    tab.activateWindow()
    qtbot.waitUntil(tab.isActiveWindow)
    qtbot.keyClicks(tab, keys)


def open_dialog(tab):
    (dialog,) = [each for each in tab.findChildren(Dialog) if each.isVisible()]
    return dialog


def add_player(tab, qtbot, name):
    tab.players.add_button.click()
    dialog = open_dialog(tab)
    dialog.findChild(QLineEdit).setText(name)
    dialog.main_button.click()
    ready(tab, qtbot)
    return dialog


def pick(tab, qtbot, name):
    tab.players.picker.activated.emit(tab.players.picker.findText(name))
    ready(tab, qtbot)


def test_the_keys_play_a_game_that_shows_its_thinking(open_rps, qtbot):
    tab = open_rps()
    throw(tab, qtbot, "s" * 20)
    assert tab.stage.match.losses >= 14
    assert tab.thinking.reason.text().endswith(("19 times in 19.", "18 times in 18."))
    assert tab.thinking.verdict.text() == "✓ It expected scissors"
    for view in (tab.thinking.win_stay, tab.thinking.habits, tab.thinking.odds):
        assert [each.move for each in view.columns if each.strong] == [Move.SCISSORS]
    assert not tab.thinking.tells.columns
    assert tab.hit_rate.figure.text().startswith(f"{tab.stage.match.losses} of 20")
    assert "it is reading you" in tab.hit_rate.verdict.text()
    assert tab.minimumSizeHint().width() < 1200
    assert tab.minimumSizeHint().height() < 620

    throw(tab, qtbot, "gr")  # On this page R throws nothing.
    qtbot.waitUntil(lambda: "found" in tab.giveaways.headline.text())
    assert "You tend to throw scissors: 20 times in 20." in [x.text for x in tab.giveaways.claims]
    assert not tab.grab().isNull()


def test_a_player_and_level_return_on_the_next_launch(open_rps, qtbot):
    tab = open_rps()
    add_player(tab, qtbot, "<b>Zoë</b>")
    throw(tab, qtbot, "p" * 10)
    tab.level.buttons["classic"].click()
    ready(tab, qtbot)
    throw(tab, qtbot, "r")
    assert tab.thinking.strikes.isVisible()
    assert not tab.thinking.habits.isVisible()
    tab.window().close()

    again = open_rps()
    assert again.players.picker.currentText() == "<b>Zoë</b>"
    assert (again.opponent.level, again.players.seat.total) == ("classic", 11)
    assert " of 1 " in again.hit_rate.figure.text()


def test_a_guest_is_kept_apart_until_forgotten(open_rps, qtbot):
    tab = open_rps()
    throw(tab, qtbot, "rrr")
    pick(tab, qtbot, "Guest")
    tab.level.buttons["adaptive"].click()
    ready(tab, qtbot)
    assert tab.stage.match.last is not None  # Choosing what is already chosen ends no match.
    add_player(tab, qtbot, "Ada")
    assert (tab.players.seat.total, tab.hit_rate.plot.curves) == (0, [])
    pick(tab, qtbot, "Guest")
    assert tab.players.seat.total == 3
    tab.players.forget()
    ready(tab, qtbot)
    assert tab.players.seat.total == 0


def test_a_taken_name_is_refused_and_stays_typed(open_rps, qtbot):
    tab = open_rps()
    add_player(tab, qtbot, "Ada")
    dialog = add_player(tab, qtbot, "ada")
    assert "already a player called Ada" in dialog.notice.text
    assert dialog.findChild(QLineEdit).text() == "ada"


@pytest.mark.parametrize("can_save", [True, False])
def test_rounds_are_exported_and_a_player_forgotten(open_rps, qtbot, tmp_path, home, can_save):
    if not can_save:
        (home / "rps.sqlite3").mkdir()
    tab = open_rps()
    add_player(tab, qtbot, "Ada")
    throw(tab, qtbot, "rps")
    tab.players.export_button.click()
    dialog = tab.findChild(QFileDialog)
    dialog.findChild(QLineEdit).setText(str(tmp_path / "mine"))
    dialog.accept()
    qtbot.waitUntil(lambda: "Saved 3 rounds" in tab.notice.text)
    (game,) = read_games(tmp_path / "mine.csv")
    assert [played.player for played in game] == ["rock", "paper", "scissors"]

    tab.players.export(tmp_path / "mine.csv" / "nowhere.csv")
    qtbot.waitUntil(lambda: "Could not save" in tab.notice.text)

    tab.players.forget_button.click()
    open_dialog(tab).main_button.click()
    qtbot.waitUntil(lambda: "forgotten Ada" in tab.notice.text)
    assert (tab.players.picker.count(), tab.players.seat.name) == (1, "Guest")


def test_a_round_from_a_real_video_is_explained_and_saved(open_rps, qtbot, shared):
    tab = open_rps(shared / "hands/video/handpose_rock_spock_paper.mp4")
    add_player(tab, qtbot, "Ada")
    tab.stage.thinking_time.set_value(3)
    tab.stage.hands_free.setChecked(True)  # The video may be between throws at the first try.
    qtbot.waitUntil(lambda: tab.camera.live, timeout=60_000)
    tab.activateWindow()
    qtbot.waitUntil(tab.isActiveWindow)
    qtbot.keyClick(tab, Qt.Key.Key_Space)
    qtbot.waitUntil(lambda: tab.players.seat.total > 0, timeout=60_000)
    (saved,) = tab.players.seat.rounds
    assert saved.player in ("rock", "paper")
    assert saved.tells.hand is not None
    assert not tab.players.seat.unsaved
    assert len(tab.thinking.tells.columns) == 3
    assert tab.live_tells.bars.bars[0].fraction == saved.tells.hand
