import csv
import json
import random
import shlex

import pytest
from click.testing import CliRunner
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from gamelab.holdem import calculate
from gamelab.holdem.commands import holdem
from gamelab.holdem.history.example import EXAMPLE
from gamelab.holdem.scenario import Scenario
from tests.ui.holdem.student import CONTROL, LEFT


def test_a_newcomer_clicks_two_cards_and_sees_their_odds(student):
    page = student.tab.pages["odds"]
    assert page.welcome.isVisible()
    student.pick("AsAh")
    assert student.answer() == calculate(["AsAh", "random"])
    assert page.headline.accessibleDescription() == "85.20% exact"
    assert "in use" in student.tab.entry.deck.describe(0)
    assert student.tab.minimumSizeHint().width() < 1200
    assert student.tab.minimumSizeHint().height() < 620


def test_the_casual_question_takes_eight_clicks(student, qtbot):
    student.pick("AhJs 2cJdQh")
    for _ in range(3):
        qtbot.mouseClick(student.tab.toolbar.more, LEFT)
    student.answer()
    page = student.tab.pages["odds"]
    assert [column.title for column in page.chances.columns] == ["", "You", "Each opponent"]
    assert "Win: 40.39%, 13.86%; Tie: 2.08%" in page.chances.accessibleDescription()
    assert "One pair: 51.80%" in page.chances.accessibleDescription()
    page.reading.buttons["at_least"].click()
    assert "One pair: 100%" in page.chances.accessibleDescription()


def test_a_sample_shows_an_impossible_rank_as_impossible(student):
    page = student.open("Ah5h 77+,AJ+ random", "Kh9h4c")
    page.method.buttons["sample"].click()
    assert student.answer().method == "monte_carlo"
    assert "Straight flush: 0%, " in page.chances.accessibleDescription()
    assert "Full house: 0%, " in page.chances.accessibleDescription()


def test_the_line_under_the_deck_says_how_a_range_was_read(student):
    student.paste("2.6%, QQ+ AK")
    assert student.tab.entry.prompt.text() == (
        "Read as 34 combos (2.6%): QQ+,AKs,AKo. 2.6% is taken as its size, not as more hands."
    )


def test_the_spectators_view_by_keyboard_alone(student):
    student.type("+4S 4D\nAC JD\n2C 2S\nQH AD KD 3S\n7S 2H KC TC")
    result = student.answer()
    assert [round(38 * odds.win, 9) for odds in result.players] == [2, 35, 1]


def test_a_mistake_is_marked_and_what_was_typed_stays(student):
    entry = student.tab.entry
    student.type("QQ+,AKx,22")
    student.until(lambda: entry.notice.text)
    assert "Seat 1: “AKx”" in entry.notice.text
    assert entry.hand.toPlainText() == "QQ+,AKx,22"
    [marked] = entry.hand.extraSelections()
    assert marked.cursor.selectedText() == "AKx"
    student.press("z", CONTROL)
    assert (entry.hand.toPlainText(), entry.notice.text) == ("", "")


def test_the_engines_refusals_are_shown_in_place(student):
    student.open("AA AA AA")
    student.until(lambda: "Seat 3" in student.tab.entry.notice.text)
    page = student.open("AhKh random random random")
    page.method.buttons["exact"].click()
    student.until(lambda: "would take about" in student.tab.entry.notice.text)
    assert page.method.isVisible()


def test_a_paste_beyond_the_limit_is_refused(student):
    QApplication.clipboard().setText("AA," * 50_000)
    student.press("v", CONTROL)
    assert "the limit is 100,000" in student.tab.entry.notice.text
    assert student.calculator.is_blank


def test_folding_turns_cards_dead(student):
    student.open("AhKh QsQd 2h3h")
    student.point_at(2)
    student.press("f", CONTROL)
    assert student.answer() == calculate(["AhKh", "QsQd"], dead="2h3h")


def test_a_sample_is_plotted_and_its_command_repeats_it(student):
    page = student.open("A♥K♥ {JJ+,AK:0.5}", "7h")
    page.method.buttons["sample"].click()
    result = student.answer()
    student.until(lambda: page.plot.curves and page.plot.curves[0].x[-1] > 6)
    [curve] = page.plot.curves
    low, high = curve.band
    assert high[0] - low[0] > 20 * (high[-1] - low[-1]) > 0

    student.choose(student.tab.toolbar.copy_button, "As the command that repeats it")
    arguments = shlex.split(QApplication.clipboard().text())[2:]
    again = json.loads(CliRunner().invoke(holdem, [*arguments, "--json"]).output)
    assert again["players"][0]["equity"] == result.players[0].equity
    student.choose(student.tab.toolbar.copy_button, "As CSV")
    rows = list(csv.DictReader(QApplication.clipboard().text().splitlines()))
    assert (rows[1]["hand"], float(rows[1]["win"])) == ("{JJ+,AK:0.5}", result.players[1].win)
    student.press("c", CONTROL)
    assert "Board: 7h" in QApplication.clipboard().text()


def test_escape_settles_for_the_estimate_so_far(student):
    student.open("20% " * 9)
    student.until(lambda: student.calculator.update)
    student.press(Qt.Key.Key_Escape)
    assert not student.calculator.job.running
    assert student.answer().players[0].std_error > 0.0002


def test_the_grid_and_the_text_stay_in_step(student, qtbot):
    page, text = student.open("AhKh random", page="range"), student.tab.entry.hand.toPlainText
    student.point_at(1)
    page.top.setValue(1)
    student.answer()
    assert (text(), page.count.text()) == ("1%", "12 combos, 0.9% of hands; 6 after blockers")
    qtbot.mousePress(page.grid, LEFT, pos=page.grid.box(1).center().toPoint())
    qtbot.mouseMove(page.grid, page.grid.box(4).center().toPoint())
    qtbot.mouseRelease(page.grid, LEFT)
    assert text() == "KK+,ATs+"
    page.brush.setValue(50)
    student.click(page.grid, 28, Qt.MouseButton.RightButton)
    student.until(lambda: len(page.suits.combos) == 6)
    student.click(page.suits, 0)
    assert text() == "KK+,ATs+,QsQh:0.5"
    student.press("z", CONTROL)
    student.press("z", CONTROL)
    assert text() == "1%"

    page.view.buttons["equity"].click()
    student.until(lambda: page.grid.heat and not page.study.job.running)
    student.answer()
    expected = calculate(["AhKh", "KK"]).players[1].equity
    student.until(lambda: f"{expected:.2%} exact" in page.grid.describe(14))


def test_no_order_of_clicks_and_keys_breaks_it(student, qtbot):
    tab, rng = student.tab, random.Random(1)
    texts = ["", "AA", "Ah", "Ah??", "30%", "QQ:0.5,AK", "2c2d2h", "oops", "AsKs AhKh"]
    buttons = [tab.toolbar.more, tab.toolbar.fewer, tab.toolbar.undo, tab.toolbar.redo]
    buttons += [tab.toolbar.deal, tab.toolbar.deal, tab.entry.fold, *tab.chooser.buttons.values()]
    actions = [
        lambda: student.click(tab.entry.deck, rng.randrange(52)),
        lambda: student.point_at(rng.choice(student.calculator.editor.places)),
        lambda: tab.entry.hand.setPlainText(rng.choice(texts)),
        lambda: rng.choice(buttons).click(),
        lambda: qtbot.keyClick(
            tab, rng.choice([Qt.Key.Key_Backspace, Qt.Key.Key_Escape, Qt.Key.Key_Up])
        ),
    ]
    for _ in range(80):
        rng.choices(actions, [3, 2, 2, 5, 1])[0]()
        qtbot.wait(1)
    student.open("AhKh QsQd")
    assert student.answer() == calculate(["AhKh", "QsQd"])


def test_study_weighs_the_bet_that_was_made(student):
    student.paste(EXAMPLE)
    student.until(lambda: student.tab.review.listing)
    student.press(Qt.Key.Key_Home)
    student.tab.review.replay.study.click()
    options = student.tab.pages["decision"].options
    student.until(lambda: "Raise: 1.50" in options.accessibleDescription())
    assert "Shove" not in options.accessibleDescription()


def test_a_pasted_or_dropped_history_opens_the_review_and_comes_back(student, tmp_path):
    tab = student.tab
    student.paste(EXAMPLE)
    student.until(lambda: tab.review.listing)
    student.type("+")
    assert (tab.table.isVisible(), student.calculator.scenario) == (False, Scenario())
    student.press(Qt.Key.Key_Escape)
    assert tab.table.isVisible()

    (tmp_path / "hands.txt").write_text(EXAMPLE, encoding="utf-8")
    student.drop(tmp_path)
    student.until(lambda: tab.review.isVisible() and tab.review.listing.repeats)
    student.press(Qt.Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    tab.review.replay.study.click()
    assert tab.table.isVisible()
    assert student.calculator.scenario.pot
    student.answer()


@pytest.mark.parametrize(("typed", "equity"), [("AK vs QQ", 0.4394), ("ahkh qsqd", 0.4621)])
def test_two_hands_in_one_line_take_two_seats(student, typed, equity):
    student.type(typed)
    assert [seat.text for seat in student.calculator.scenario.seats] == typed.split()[
        :: len(typed.split()) - 1
    ]
    assert student.answer().players[0].equity == pytest.approx(equity, abs=5e-5)
