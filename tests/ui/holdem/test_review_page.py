import random

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication

from benchmarks.played_hands import RandomHand
from gamelab.holdem.history.example import EXAMPLE
from gamelab.ui.holdem.review import action_list, hand_list
from gamelab.ui.holdem.review.page import ReviewPage
from tests.holdem.history.test_mistakes import shove
from tests.holdem.history.test_sites import IGNITION, STARS

PATIENCE = 240_000
Key, LEFT_BUTTON = Qt.Key, Qt.MouseButton.LeftButton


@pytest.fixture
def page(lab, qtbot):
    page = ReviewPage(lab)
    qtbot.addWidget(page)
    page.resize(1256, 590)
    page.show()
    return page


def loaded(page, qtbot):
    qtbot.waitUntil(lambda: not page.is_busy, timeout=PATIENCE)


def paste(page, qtbot, text):
    QGuiApplication.clipboard().setText(text)
    qtbot.keyClick(page, Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    loaded(page, qtbot)


def says(page, qtbot, words):
    qtbot.waitUntil(lambda: words in page.replay.account.text(), timeout=PATIENCE)


def test_a_pasted_hand_is_stepped_through_and_handed_to_the_table(page, qtbot):
    paste(page, qtbot, EXAMPLE)
    assert page.replay.headline.text() == "Hero raises to $1.50"
    for _ in range(2):
        qtbot.keyClick(page, Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    says(page, qtbot, "a call gains")
    assert page.replay.action_list.currentItem().text(action_list.NEEDS) == "38.6%"
    with qtbot.waitSignal(page.study_wanted) as wanted:
        page.replay.study.click()
    assert wanted.args[0].to_call == "28.50"
    qtbot.keyClick(page, Key.Key_End)
    says(page, qtbot, "From the all-in on the flop")
    assert not page.grab().isNull()


def test_a_seat_takes_a_range_and_a_slip_is_marked(page, qtbot):
    paste(page, qtbot, EXAMPLE)
    table, field = page.replay.table, page.replay.field
    qtbot.mouseClick(table, LEFT_BUTTON, pos=table.centre_of(2).toPoint())
    qtbot.keyClicks(field, "QQ+")
    says(page, qtbot, "the range given")
    assert page.replay.whose.text() == "Range for Big"
    assert page.replay.reading.text().startswith("18 combos")
    qtbot.keyClicks(field, ",zz")
    assert field.property("wrong")
    assert page.playback.ranges == {2: "QQ+,"}
    assert not page.grab().isNull()


def test_a_dropped_folder_is_listed_sorted_and_plotted(page, qtbot, tmp_path):
    rng = random.Random(1)
    played = [RandomHand(rng, number) for number in range(30)]
    texts = [*(each.text for each in played), EXAMPLE.replace("Hold'em", "Razz")]
    (tmp_path / "hands.txt").write_text("\n".join(texts), encoding="utf-8")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path)])
    copy, plain = Qt.DropAction.CopyAction, Qt.KeyboardModifier.NoModifier
    page.dropEvent(QDropEvent(QPointF(), copy, data, LEFT_BUTTON, plain))
    loaded(page, qtbot)
    nets = [(each.won["Hero"] - each.paid["Hero"]) / 100 for each in played]
    actual, adjusted = page.summary.winnings.plot.curves
    assert page.summary.winnings.isVisible()
    assert actual.y[-1] == pytest.approx(sum(nets)) != adjusted.y[-1]
    assert "is Razz" in page.unread.text.toPlainText()

    page.hands.sortByColumn(hand_list.WON, Qt.SortOrder.DescendingOrder)
    page.hands.choose(0)
    assert page.playback.hand.id == str(nets.index(max(nets)))
    for _ in played:  # Tables of every size are drawn.
        qtbot.keyClick(page, Key.Key_Down)
        page.replay.table.repaint()
    assert page.playback.own.net / 100 == min(nets)
    page.clear.click()
    page.reopen.click()
    loaded(page, qtbot)
    assert len(page.listing.hands) == 30


def test_a_figure_lists_its_hands_and_a_filter_narrows_every_view(page, qtbot):
    paste(page, qtbot, EXAMPLE + IGNITION + shove("Ah As", "folds"))
    page.views.buttons["statistics"].click()
    table, filters = page.summary.statistics.table, page.summary.filters
    assert [figure.text for figure in table.rows[0][:3]] == ["All", "3", "67% (21–94)"]
    vpip = table.visualRect(table.model().index(0, 2)).center()
    qtbot.mouseClick(table.viewport(), LEFT_BUTTON, pos=vpip)
    assert (page.narrowed.text(), page.hands.model().rowCount()) == ("VPIP: 2 hands", 2)
    filters.until.setDate(filters.until.minimumDate())
    loaded(page, qtbot)
    assert (table.rows[0][1].text, page.summary.winnings.figures[0].text()) == ("1", "+$41.75")
    page.narrowed.click()
    loaded(page, qtbot)
    assert (page.hands.model().rowCount(), page.narrowed.isVisible()) == (3, False)


def test_a_mistake_opens_at_its_moment(page, qtbot):
    paste(page, qtbot, EXAMPLE + shove("Ah As", "folds"))
    page.views.buttons["mistakes"].click()
    mistakes = page.summary.mistakes
    qtbot.waitUntil(lambda: mistakes.count.text() == "1 mistake", timeout=PATIENCE)
    row = mistakes.list.visualItemRect(mistakes.list.topLevelItem(0)).center()
    qtbot.mouseClick(mistakes.list.viewport(), LEFT_BUTTON, pos=row)
    assert page.replay.headline.text() == "Hero folds"
    says(page, qtbot, "A mistake.")


def test_a_short_stack_opens_in_push_or_fold(open_tab, qtbot):
    tab = open_tab("holdem")
    page = tab.show_review()
    paste(page, qtbot, shove("Ah 9d", "folds"))
    page.replay.push_or_fold.click()
    qtbot.waitUntil(lambda: "Call A9o" in tab.push_fold.verdict.text(), timeout=PATIENCE)
    assert tab.push_fold.isVisible()


def test_an_omaha_hand_takes_a_pattern_and_goes_to_an_omaha_table(page, qtbot):
    paste(page, qtbot, STARS.replace("Texas Hold'em", "Omaha").replace("Kh Qh", "Kh Qh 9s 8s"))
    page.replay.edit_next_seat()
    qtbot.keyClicks(page.replay.field, "AA**")
    says(page, qtbot, "the range given")
    with qtbot.waitSignal(page.study_wanted) as wanted:
        page.replay.study.click()
    assert (wanted.args[0].game, wanted.args[0].seats[1].text) == ("omaha", "AA**")


def test_text_that_is_no_history_loses_nothing(page, qtbot):
    paste(page, qtbot, EXAMPLE)
    paste(page, qtbot, "hello")
    assert ("no hand history" in page.notice.text, len(page.listing.hands)) == (True, 1)


def test_the_example_never_counts_among_real_hands(page, qtbot):
    page.example.click()
    loaded(page, qtbot)
    paste(page, qtbot, RandomHand(random.Random(1), 5).text)
    assert (len(page.listing.hands), page.playback.hand.id) == (1, "5")


def test_another_player_s_point_of_view(page, qtbot):
    paste(page, qtbot, EXAMPLE)
    page.names.setCurrentText("Short")
    page.names.activated.emit(page.names.currentIndex())
    loaded(page, qtbot)
    assert page.summary.winnings.figures[0].text() == "−$12"
    assert page.replay.headline.text() == "Short calls $1.50"
