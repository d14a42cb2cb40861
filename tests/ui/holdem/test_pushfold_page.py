import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from gamelab.holdem.pushfold.solution import read_hand
from gamelab.holdem.pushfold.table import Table, Turn
from gamelab.ui.holdem.pushfold.page import PushFoldPage


@pytest.fixture
def page(lab, qtbot):
    page = PushFoldPage(lab)
    qtbot.addWidget(page)
    page.resize(1256, 620)
    page.show()
    return page


def solved(page, qtbot):
    qtbot.waitUntil(lambda: not page.job.running, timeout=30_000)
    page.grab()
    return page.solution


def test_a_spot_opens_with_its_verdict_and_a_lock_gets_a_reply(page, qtbot, lab):
    page.open(Table([10, 10]), Turn(0), "7h6h")
    solved(page, qtbot)
    assert page.verdict.text() == "Shove 76s: shoving gains 0.29 big blinds."

    page.turns.setCurrentItem(page.turns.items_by_turn[Turn(1, (0,))])
    page.range.setPlainText("KK+")
    kings = page.grid.box(read_hand("KK")).center().toPoint()
    solved(page, qtbot)
    qtbot.mouseClick(page.grid, Qt.MouseButton.LeftButton, pos=kings)
    assert page.range.toPlainText() == "AA"
    assert solved(page, qtbot).spot(0).share == 1
    page.copy.click()
    assert "BB, after SB is all in: call 0.5% (locked)" in QApplication.clipboard().text()

    page.lock.click()
    assert solved(page, qtbot).spot(0).share == pytest.approx(0.583, abs=0.005)


def test_a_wrong_amount_is_named_and_the_last_table_returns(page, qtbot, lab):
    page.open(Table([1.125, 2000, 1500], (50, 100), 0, [65, 35]))
    table = solved(page, qtbot).table
    assert table.stacks[0] == 1.125
    again = PushFoldPage(lab)
    qtbot.addWidget(again)
    assert solved(again, qtbot).table == table

    page.form.stacks[1].setPlainText("lots")
    assert "“lots” is not an amount" in page.notice.text
    assert not page.grid.isEnabled()
    page.form.stacks[1].setPlainText("1.5k")
    page.form.more.click()
    assert solved(page, qtbot).table.stacks == (1.125, 1.125, 1500, 1500)
    assert not page.notice.text
