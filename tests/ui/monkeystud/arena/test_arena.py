import json
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction

from tests.monkeystud.running import run


@pytest.fixture
def tab(open_tab):
    tab = open_tab("monkeystud")
    tab.open_page("arena")
    tab.arena.seed.setText("1")
    tab.arena.tournament.jobs.setValue(1)
    return tab


@pytest.fixture
def finish(qtbot):
    return lambda job: qtbot.waitUntil(lambda: not job.running, timeout=120_000)


@pytest.fixture
def opened(tab):
    hands = []
    tab.arena.hand_wanted.connect(lambda hand, title, note: hands.append(hand))
    return hands


def write(folder, source):
    folder.mkdir(exist_ok=True)
    (folder / "bot.py").write_text(source, encoding="utf-8")
    return str(folder)


def test_a_seed_gives_the_commands_tournament_and_its_saved_hands_open(
    tab, finish, opened, tmp_path
):
    arena, mode, file = tab.arena, tab.arena.tournament, tmp_path / "hands.jsonl"
    mode.games.setValue(3)
    mode.save_to(file)
    arena.start()
    finish(arena.job)
    bots = [each.bot for each in arena.roster.entrants]
    told = json.loads(run("-s", 1, "tournament", "--num-games", 3, *bots, "--json").stdout)
    assert (mode.chart.standings.hands, mode.verdict.text()) == (told["hands"], told["verdict"])
    assert mode.hands.rows.rowCount() == 3

    with file.open("a", encoding="utf-8") as out:
        out.write('{"history": "a:S\n')
    mode.open_file(file)
    finish(mode.reading)
    assert mode.hands.rows.rowCount() == told["hands"] + 1
    assert "cannot be read" in mode.hands.rows.hand(told["hands"])[1]
    mode.hands.open_button.click()
    assert (len(opened[0].holes), tab.pages.value) == (4, "replay")


def test_a_fault_is_replayed_asked_again_and_mended(tab, finish, opened, qtbot, tmp_path):
    arena, mode, folder = tab.arena, tab.arena.tournament, tmp_path / "mine"
    arena.roster.add_folder(write(folder, "def play(*view):\n    print('<b>hi')\n    return 1 / 0"))
    Path(folder, "random.py").touch()
    mode.games.setValue(2)
    arena.start()
    finish(arena.job)
    assert "ZeroDivisionError" in arena.faults.details.toPlainText()
    assert "mine | <b>hi" in arena.faults.output.toPlainText()
    assert "random.py is hidden" in arena.notice.text
    assert "mine sat out" in mode.verdict.text()
    arena.grab()
    arena.faults.open_button.click()
    assert (opened[0].history, len(opened[0].holes)) == (arena.faults.faults[0].view.history, 5)

    tab.open_page("arena")
    write(folder, "def play(*view): return 'B'")
    arena.faults.ask_button.click()
    finish(arena.asking)
    assert 'mine answers "B"' in arena.notice.text
    mode.games.setValue(1_000_000)
    mode.save_to(tmp_path / "so far.jsonl")
    arena.reload_button.click()
    qtbot.waitUntil(lambda: mode.chart.standings.games > 0, timeout=60_000)
    qtbot.keyClick(tab, Qt.Key.Key_Escape)
    assert mode.details.text().startswith("Stopped after")
    assert arena.faults.isHidden()
    qtbot.waitUntil((tmp_path / "so far.jsonl").exists, timeout=60_000)


def test_the_two_newest_bots_are_compared(tab, finish, tmp_path):
    arena, mode = tab.arena, tab.arena.compare
    for version, move in (("v1", "F"), ("v2", "B")):
        (tmp_path / version).mkdir()
        arena.roster.add_folder(write(tmp_path / version / "bot", f"def play(*v): return '{move}'"))
    arena.modes.buttons["compare"].click()
    mode.hands.setValue(100)
    arena.run_button.click()
    finish(arena.job)
    assert mode.verdict.text() == "v2/bot is better than v1/bot."
    assert mode.chart.comparisons[-1].gain.value == pytest.approx(1, abs=0.1)
    arena.grab()


def test_a_leaks_decision_opens_where_it_was_made(tab, finish, opened):
    arena, mode = tab.arena, tab.arena.leaks
    arena.open_mode("leaks")
    mode.bot.setCurrentText("p_caller")
    mode.against.setCurrentText("p_computer")
    mode.hands.setValue(500)
    arena.start()
    finish(arena.job)
    assert mode.leaks.topLevelItem(0).text(0).lower() in mode.verdict.text()
    arena.grab()
    mode.leaks.setCurrentItem(mode.leaks.topLevelItem(1))
    mode.ask_button.click()
    finish(arena.asking)
    assert arena.notice.text.endswith("as recorded.")
    mode.decisions.open_button.click()
    decision = mode.report.leaks[1].costliest[0].hand
    assert (opened[0].history, opened[0].tokens) == (decision.history, decision.tokens)


def test_a_run_that_fails_shows_the_faults_behind_it(tab, finish, tmp_path):
    arena = tab.arena
    arena.roster.add_folder(write(tmp_path / "mine", "def play(*view): return 'fold'"))
    arena.open_mode("leaks")
    arena.leaks.against.setCurrentText("p_raiser")
    arena.start()
    finish(arena.job)
    assert "mine sat out" in arena.notice.text
    assert "returned 'fold'" in arena.faults.details.toPlainText()
    assert arena.run_button.text().startswith("Run")


def test_a_new_bot_can_be_a_copy_of_a_built_in_one(tab, tmp_path, monkeypatch):
    folder, roster = tmp_path / "mine", tab.arena.roster
    monkeypatch.setattr(
        "gamelab.ui.monkeystud.roster.ask_folder", lambda parent, title, chosen: chosen(folder)
    )
    offered = {action.text(): action for action in roster.findChildren(QAction)}
    offered["A copy of p_odds…"].trigger()
    assert (folder / "bot.py").read_text("utf-8").startswith('"""A copy of p_odds')
    assert roster.entrants[-1].bot == str(folder)
