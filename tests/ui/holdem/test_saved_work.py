import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from gamelab.holdem.ranges.built_in import BUILT_IN
from gamelab.holdem.scenario import Scenario, Seat
from gamelab.ui.holdem.calculator import Calculator
from tests.ui.holdem.student import CONTROL

HAND = Scenario((Seat("AhKh", stack="50"), Seat("QQ+", name="Zoë")), "2d3d4d", pot="9", to_call="3")


def test_work_is_saved_updated_and_opened_and_the_table_returns(student, lab):
    page, toolbar = student.open("QQ+ 7c6c", "2d3d4d", "range"), student.tab.toolbar
    student.choose(page.named, "Save this range…")
    assert "is taken" in student.name_it("Premium").notice.text
    student.name_it("R&D")
    student.choose(toolbar.saved, "Save this scenario…")
    student.name_it("<b>Mine")
    with student.calculator.editing() as editor:
        editor.change(HAND)
    student.choose(toolbar.saved, "Update “<b>Mine”")

    toolbar.clear.click()
    student.choose(page.named, "R&&D")
    assert student.calculator.scenario == Scenario((Seat("QQ+"), Seat()))
    student.point_at(1)
    page.named.menu().aboutToShow.emit()
    assert not any(action.text().startswith("Update") for action in page.named.menu().actions())
    student.choose(toolbar.saved, "<b>Mine")
    assert student.calculator.scenario == HAND
    student.until(lambda: student.calculator.library.scenario() == HAND)
    assert Calculator(lab).scenario == HAND


def test_a_dropped_library_is_imported_renamed_exported_and_used(student, tmp_path):
    path = tmp_path / "ranges.ini"
    path.write_text(".Open\n..UTG {77+, AJs+}\n.Bad {oops}\n", encoding="utf-8")
    student.drop(path)
    dialog, library = student.dialog, student.calculator.library
    student.until(lambda: "Imported 1 range. Left out: 1.\nLine 3" in dialog.notice.text)
    assert dialog.detail.text() == "60 combos (4.5%): 77+,AJs+"
    dialog.rename.click()
    student.name_it("Mine / Early")
    dialog.export_file(tmp_path / "work.json")
    assert "Mine / Early" in (tmp_path / "work.json").read_text(encoding="utf-8")
    dialog.accept()

    page = student.open("AA KK", page="range")
    student.choose(page.named, "Mine", "Early")
    assert student.calculator.scenario.text(0) == "77+, AJs+"
    student.choose(page.named, "All saved work…")
    student.dialog.delete.click()
    student.dialog.main_button.click()
    assert library.ranges() == {}


def test_a_copy_pastes_back(student):
    student.calculator.open(HAND)
    result = student.answer()
    student.press("c", CONTROL)
    text = QApplication.clipboard().text()
    student.choose(student.tab.toolbar.copy_button, "As the command that repeats it")
    student.tab.toolbar.clear.click()
    student.press("v", CONTROL)
    assert student.answer() == result
    student.paste(text)
    assert student.calculator.scenario == HAND
    student.paste("gamelab holdem equity 'AhKh")
    assert "never closed" in student.tab.entry.notice.text
    assert student.calculator.scenario == HAND


@pytest.mark.parametrize("form", ["text", "csv", "command"])
def test_every_copy_carries_the_question_and_its_verdict(student, form):
    seats = (Seat("", stack="90"), Seat("7h2d", stack="80", paid="5"), Seat("8c8d", folded=True))
    asked = Scenario(
        seats, "AsKd9c5h2s", "3c", "200", "60", bet_width="10", call_width="100", advised=1
    )
    student.calculator.open(asked)
    student.answer()
    student.tab.toolbar.copy(form)
    student.until(lambda: re.search(r"(Verdict: |,|# )Fold\b", QApplication.clipboard().text()))
    student.tab.toolbar.clear.click()
    student.press("v", CONTROL)
    assert student.calculator.scenario == asked


def test_a_seat_takes_a_name_and_its_positions_ranges(student):
    page = student.open("AhKh random", page="range")
    student.point_at(1)
    student.press(Qt.Key.Key_F2)
    student.dialog.position.setCurrentText("CO")
    student.name_it("Zoë")
    student.choose(page.named, "CO / Open")
    assert student.calculator.scenario.seats[1] == Seat(
        BUILT_IN["CO / Open"], name="Zoë", position="CO"
    )
    student.until(lambda: page.whose.text() == "Zoë’s range")


def test_the_amounts_of_format_1_move_to_the_table_once(lab):
    lab.settings.set("holdem.pot", 390.125)
    assert (Calculator(lab).scenario.pot, Calculator(lab).scenario.to_call) == ("390.12", "50.00")
    Calculator(lab).library.remember(Scenario())
    assert Calculator(lab).scenario == Scenario()
