import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from gamelab.cards import read_cards
from gamelab.holdem import calculate
from gamelab.holdem.scenario import Scenario, Seat
from gamelab.ui.holdem.deck import card_in
from gamelab.ui.holdem.pages.flop_list import EQUITY, FLOP
from gamelab.ui.holdem.pages.hit_rows import DROP, KEEP, NAME
from tests.ui.holdem.student import CONTROL, LEFT


def cell_of(rows, name, column=NAME):
    return 3 * [hit.name for hit in rows.hits].index(name) + column


def test_outs_and_the_next_card(student):
    page = student.open("6h5h JJ+,77,AJs", "2h7hJd", "cards")
    assert page.map.describe(card_in(*read_cards("3h"))).endswith("not worked out yet")
    assert page.map.describe(card_in(*read_cards("2h"))) == ""
    student.until(lambda: page.outs.text().startswith("9 outs"))
    student.until(lambda: [b.shown for b in page.streets.bars] == ["23.63% exact", "33.42% exact"])
    student.answer()
    student.click(page.map, card_in(*read_cards("3h")))
    assert student.calculator.scenario.board == "2h 7h Jd 3h"


def test_folding_on_the_river_leaves_the_flop_as_it_was(student):
    page = student.open("AhKh QsQd 9s9d", "Jc2h9h3s4d", "cards")
    student.point_at(2)
    student.press("f", CONTROL)
    flop = calculate(["AhKh", "QsQd", "9s9d"], "Jc2h9h").players[0].equity
    student.until(lambda: student.calculator.update and page.streets.bars[1].fraction == flop)
    assert student.calculator.playing == [0, 1]


def test_a_call_with_side_pots_is_for_you_until_another_seat_is_asked_for(student):
    page = student.open("AhKh 7s7d QsJc", "2h7hJd", "decision")
    spot, fields = student.calculator.spot, page.amounts.fields
    assert (page.notice.text, fields["stack", 0].isVisible()) == (
        "Give the size of the pot.",
        False,
    )
    page.more.click()
    for seat, stack in enumerate(("50", "12", "30")):
        student.fill(fields["stack", seat], stack)
    student.until(lambda: page.verdict.text() == "49.70 expected")
    for seat, bet in enumerate(("1,5", "12", "30")):
        student.fill(fields["paid", seat], bet)
    assert student.calculator.spot is spot  # Amounts do not start the equities again.
    student.point_at(2)
    student.until(
        lambda: "Chips expected: 29.70, 25.67, 16.62" in page.pots.accessibleDescription()
    )
    assert (page.whose.text(), page.verdict.text()) == ("Your decision", "Call")
    assert page.options.accessibleDescription() == "Call: 28.50, +1.20; Fold: 0"

    student.fill(fields["pot", None], "1.500")
    student.until(lambda: "could be 1.5 or 1500" in page.notice.text)
    assert (page.verdict.isVisible(), fields["pot", None].property("wrong")) == (False, True)
    student.choose(page.whose, "Seat 3")
    student.until(lambda: page.whose.text() == "Seat 3’s decision")


def test_a_blank_bettor_gets_a_curve_and_no_verdict(student):
    student.calculator.open(
        Scenario((Seat("7h2d"), Seat()), "AsKd9c5h2s", pot="200", to_call="100")
    )
    student.tab.open_page("decision")
    page = student.tab.pages["decision"]
    student.until(lambda: page.verdict.text() == "It depends")
    assert "A call pays if they bet more than their best 85% of hands." in page.reasons.text()
    assert "needs 33% of their bets to be bluffs" in page.reasons.text()
    assert page.widths.plot.curves[1].y[0] == pytest.approx(-100)
    for width, verdict in (("10%", "Fold"), ("100%", "Call")):
        page.widths.choices["bet_width"].buttons[width].click()
        student.until(lambda wanted=verdict: page.verdict.text() == wanted)


def test_a_short_stack_opens_in_the_solver(student):
    page = student.open("7h6h random", page="decision")
    page.more.click()
    for slot, text in {("stack", 0): "10", ("stack", 1): "10", ("blinds", None): ".5/1"}.items():
        student.fill(page.amounts.fields[slot], text)
    student.until(lambda: "Give the positions" in page.notice.text)
    page.amounts.positions[0].setCurrentText("SB")
    page.amounts.positions[0].activated.emit(0)
    student.until(lambda: "Shoving beats folding if they call with" in page.reasons.text())
    page.push_fold.click()
    solver = student.tab.push_fold
    student.until(lambda: any("0.29" in label.text() for label in solver.findChildren(QLabel)))
    student.press(Qt.Key.Key_Escape)
    assert page.isVisible()


def hits_of(student, players, board):
    page = student.open(players, board, "range")
    student.point_at(1)
    page.view.buttons["hits"].click()
    return page.hits


def test_before_the_flop_hits_say_what_a_hand_flops(student):
    hits = hits_of(student, "random 7h7d", "")
    assert hits.made.describe(cell_of(hits.made, "Set")) == "Set: 10.8%"
    student.answer()


def test_hits_light_narrow_and_widen_a_range(student, qtbot):
    page = hits_of(student, "QsQd JJ+,AKs", "Jh7h2c")
    assert page.made.describe(cell_of(page.made, "Set")) == "Set: 3 combos, 15.0%"
    student.click(page.draws, cell_of(page.draws, "Nut flush draw"))
    assert student.tab.pages["range"].grid.lit.nonzero()[0].tolist() == [1]

    student.click(page.made, cell_of(page.made, "Overpair", DROP))
    assert student.answer() == calculate(["QsQd", "JJ,AKs"], "Jh7h2c")
    student.point_at("board")
    student.pick("3h")
    student.until(lambda: page.street.value == "4")
    student.click(page.made, cell_of(page.made, "Flush", KEEP))
    assert student.answer() == calculate(["QsQd", "AhKh"], "Jh7h2c3h")
    assert page.trail.text() == "Combos left: preflop 23 → flop 7 → turn 1"

    student.click(page.made, cell_of(page.made, "Flush", DROP))
    page.street.buttons["3"].click()
    page.widen.click()
    assert student.answer() == calculate(["QsQd", "JJ+,AsKs,AdKd,AcKc"], "Jh7h2c3h")


def test_filters_that_leave_no_hand_can_be_taken_back(student):
    page = hits_of(student, "QsQd AA", "Jh7h2c")
    student.click(page.made, cell_of(page.made, "Overpair", DROP))
    student.until(lambda: "leave no hand" in student.tab.entry.notice.text)
    page.widen.click()
    assert student.answer() == calculate(["QsQd", "AA"], "Jh7h2c")


def test_two_ranges_side_by_side(student):
    page = student.open("77+,AJ+,KQ 40%", "Kh9h4c", "compare").spread
    student.until(
        lambda: "Equity: 60.91% exact, 39.09% exact" in page.figures.accessibleDescription()
    )
    assert [list(curve.y) == sorted(curve.y)[::-1] for curve in page.plot.curves] == [True, True]
    aces = calculate(["AA", "40%"], "Kh9h4c").players[0].equity
    assert f"{aces:.2%} exact" in page.grids[0].describe(0)
    student.answer()


def test_every_flop_is_grouped_sorted_and_put_on_the_table(student, qtbot):
    compare = student.open("JJ+,AK 76s,55", page="compare")
    compare.view.buttons["flops"].click()
    page = compare.flops
    student.until(lambda: page.list.topLevelItemCount() == 13)
    assert "all 1,755" in page.summary.text()
    aces = page.list.topLevelItem(0)
    qtbot.mouseClick(page.list.viewport(), LEFT, pos=page.list.visualItemRect(aces).center())
    assert aces.child(0).data(FLOP, Qt.ItemDataRole.AccessibleTextRole) == "As Ah Ad"

    page.grouping.setCurrentIndex(0)
    page.grouping.activated.emit(0)
    page.list.sortByColumn(EQUITY, Qt.SortOrder.AscendingOrder)
    rows = list(map(page.list.topLevelItem, range(page.list.topLevelItemCount())))
    equities = [row.data(EQUITY, Qt.ItemDataRole.DisplayRole) for row in rows]
    assert (len(equities), equities) == (1755, sorted(equities))
    qtbot.mouseClick(page.list.viewport(), LEFT, pos=page.list.visualItemRect(rows[2]).center())
    assert student.answer().players[0].equity == pytest.approx(equities[2])
    assert page.list.topLevelItem(2) is rows[2]
