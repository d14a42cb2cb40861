import csv
import json
import random
import shlex

import pytest
from click.testing import CliRunner
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from gamelab.cards import read_cards
from gamelab.holdem import calculate
from gamelab.holdem.commands import holdem
from gamelab.holdem.scenario import Scenario, Seat
from gamelab.ui.dialogs import Dialog
from gamelab.ui.holdem.calculator import Calculator
from gamelab.ui.holdem.deck import card_in

LEFT = Qt.MouseButton.LeftButton
CONTROL = Qt.KeyboardModifier.ControlModifier


class Student:
    """Uses the tab by mouse and keyboard."""

    def __init__(self, tab, qtbot):
        self.tab, self.calculator, self.qtbot = tab, tab.calculator, qtbot

    def click(self, cells, cell, button=LEFT):
        self.qtbot.mouseClick(cells, button, pos=cells.box(cell).center().toPoint())

    def pick(self, text):
        for card in read_cards(text):
            self.click(self.tab.entry.deck, card_in(card))

    def point_at(self, place):
        self.qtbot.mouseClick(self.tab.table, LEFT, pos=self.tab.table.centre_of(place).toPoint())

    def type(self, text):
        for character in text:
            self.press(Qt.Key.Key_Return if character == "\n" else character)

    def press(self, *key):
        self.qtbot.keyClick(QApplication.focusWidget(), *key)

    def open(self, players, board="", page="odds"):
        with self.calculator.editing() as editor:
            editor.open(Scenario.of(players.split(), board))
        self.tab.chooser.buttons[page].click()
        return self.tab.pages[page]

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)

    def answer(self):
        self.until(lambda: self.calculator.update and self.calculator.update.done == 1)
        self.tab.grab()  # Whatever is showing must also paint.
        return self.calculator.update.result

    def choose(self, button, title):
        button.menu().aboutToShow.emit()
        next(action for action in button.menu().actions() if action.text() == title).trigger()

    def name_it(self, name):
        dialog = next(each for each in self.tab.findChildren(Dialog) if each.isVisible())
        dialog.findChild(QLineEdit).setText(name)
        dialog.main_button.click()
        return dialog


@pytest.fixture
def student(open_tab, qtbot):
    student = Student(open_tab("holdem"), qtbot)
    student.until(lambda: student.calculator.ready)
    yield student
    assert not student.tab.lab.warnings


def test_a_newcomer_clicks_two_cards_and_sees_their_odds(student):
    page = student.tab.pages["odds"]
    assert page.welcome.isVisible()
    student.pick("AsAh")
    assert student.answer() == calculate(["AsAh", "random"])
    assert page.headline.accessibleDescription() == "85.20% exact"
    assert "in use" in student.tab.entry.deck.describe(0)
    assert student.tab.minimumSizeHint().width() < 1200
    assert student.tab.minimumSizeHint().height() < 620


def test_the_players_view_among_five(student):
    student.pick("AhJs 2cJdQh")
    student.type("+++")
    student.answer()
    page = student.tab.pages["odds"]
    assert [column.title for column in page.chances.columns] == ["You", "Each opponent"]
    assert "Win: 40.39%, 13.86%; Tie: 2.08%" in page.chances.accessibleDescription()
    assert "One pair: 51.80%" in page.chances.accessibleDescription()
    page.reading.buttons["at_least"].click()
    assert "One pair: 100%" in page.chances.accessibleDescription()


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


def test_outs_next_cards_hits_and_pot_odds(student):
    page = student.open("AhKh QsQd", "Jh7h2c", "cards")
    student.until(lambda: len(page.map.odds) == 45 and "…" not in page.streets.bars[0].shown)
    student.until(lambda: page.outs.text().startswith("15 outs"))
    assert [bar.shown for bar in page.streets.bars] == ["46.21% exact", "54.44% exact"]
    student.answer()
    student.click(page.map, card_in(*read_cards("3h")))
    assert student.calculator.scenario.board == "Jh 7h 2c 3h"

    page = student.open("JJ+,AKs QsQd", "Jh7h2c", "hits")
    student.until(lambda: page.made.bars)
    assert (
        page.made.accessibleDescription()
        == "Set 15.0% (3), Overpair 65.0% (13), Ace high 20.0% (4)"
    )

    page = student.open("AhKh 7s7d", "7h2h9c3s", "pot")
    student.answer()
    assert page.verdict.text() == "Fold"
    page.pot.setValue(390)
    assert (page.verdict.text(), "gains 20.00" in page.worth.text()) == ("Call", True)


def test_ranges_and_scenarios_are_saved_and_the_table_returns(student, lab):
    page = student.open("QQ+ 7c6c", "2d3d4d", "range")
    saved = student.calculator.scenario
    student.choose(page.named, "Save this range…")
    assert "is taken" in student.name_it("Premium").notice.text
    student.name_it("R&D")
    student.choose(student.tab.toolbar.saved, "Save this scenario…")
    student.name_it("<b>Mine")

    student.tab.toolbar.clear.click()
    student.choose(page.named, "R&&D")
    assert student.calculator.scenario == Scenario((Seat("QQ+"), Seat()))
    student.choose(student.tab.toolbar.saved, "<b>Mine")
    assert student.calculator.scenario == saved
    student.until(lambda: student.calculator.library.scenario() == saved)
    assert Calculator(lab).scenario == saved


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
