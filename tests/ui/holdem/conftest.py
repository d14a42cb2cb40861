import pytest

from tests.ui.holdem.student import Student


@pytest.fixture
def student(open_tab, qtbot):
    student = Student(open_tab("holdem"), qtbot)
    student.until(lambda: student.calculator.ready)
    yield student
    assert not student.tab.lab.warnings
