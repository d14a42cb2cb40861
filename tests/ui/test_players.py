from PySide6.QtWidgets import QLineEdit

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
