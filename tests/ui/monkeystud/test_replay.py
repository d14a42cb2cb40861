from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit

from gamelab.monkeystud.table.dealer import Phase
from gamelab.ui.dialogs import Dialog

HISTORY = "a:S:9 <b>:S:9 a:A:1 <b>:A:1 a:D:xx <b>:D:xx a:U:4s <b>:U:8h a:B:2 <b>:F:0 a:W:4"


def test_a_history_is_pasted_stepped_and_copied(sit):
    you = sit()
    you.tab.open_page("replay")
    player, clipboard = you.tab.replay.player, QGuiApplication.clipboard()
    control = Qt.KeyboardModifier.ControlModifier
    assert player.felt.banner.title == "Nothing to replay yet"
    clipboard.setText(HISTORY.replace(" ", "\n"))
    you.press("V", control)
    you.press("End")
    assert player.felt.outcome == "a wins 4."
    for caption in ("<b> folds", "a bets 2"):
        you.press("Left")
        assert (player.caption.text(), player.felt.outcome) == (caption, "")
    you.press("C", control)
    assert clipboard.text() == HISTORY

    clipboard.setText(bad := HISTORY.replace("a:B:2", "a:B:3"))
    you.press("V", control)
    dialog = you.tab.findChild(Dialog)
    assert "“a:B:3”" in dialog.notice.text
    assert dialog.findChild(QPlainTextEdit).toPlainText() == bad
    assert player.history == HISTORY


def test_saved_games_are_plotted_and_can_be_deleted(sit, qtbot):
    you = sit("p_raiser", "p_random")
    you.press("Space")
    you.until(Phase.OVER)
    you.tab.open_page("replay")
    replay, hands = you.tab.replay, you.tab.records.hands(you.pacer.game_id)
    assert len(hands) > 1
    you.press("Up")
    assert replay.player.history == hands[-2].history
    assert sorted(chips[-1] for chips in replay.plot.stacks.values()) == [0, 2000]
    replay.plot.grab()
    qtbot.mouseClick(replay.plot, Qt.MouseButton.LeftButton, pos=QPoint(1, 9))
    assert replay.player.history == hands[0].history
    replay.delete_button.click()
    you.tab.findChild(Dialog).main_button.click()
    assert you.tab.records.games() == []
    assert not replay.player.history
