from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QLabel

from gamelab.monkeystud.arena.contest import running
from tests.monkeystud.arena.hand_ins import CALLER, FOLDER, write
from tests.ui.rounds.playing import open_dialog


def drop(page, folder):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(folder)])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    page.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *buttons))


def test_a_dropped_folder_is_played_after_a_warning(open_tab, qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(running, "LEAK_HANDS", 10)
    tab = open_tab("monkeystud")
    tab.open_page("arena")
    arena, mode = tab.arena, tab.arena.contest
    folder = write(tmp_path / "7b", {"ana/bot.py": CALLER, "bo.py": FOLDER, "cy.pdf": ""})
    drop(arena, folder / "ana")
    assert arena.roster.entrants[-1].name == "ana"

    mode.games.setValue(2)
    drop(arena, folder)
    dialog = open_dialog(tab.window())
    assert any("not sandboxed" in each.text() for each in dialog.findChildren(QLabel))
    assert not arena.job.running
    dialog.main_button.click()
    qtbot.waitUntil(lambda: not arena.job.running, timeout=120_000)
    assert mode.verdict.text() == "ana and bo tie for first: these games cannot tell them apart."
    assert "cy: It holds no Python file, only cy.pdf." in mode.listing.text()
    assert (tmp_path / "7b-results" / "index.html").is_file()
