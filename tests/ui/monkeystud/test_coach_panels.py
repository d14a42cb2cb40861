import subprocess
import sys

import pytest
from PySide6.QtCore import Qt

from gamelab.ui.monkeystud.replay.review import ReviewPanel
from gamelab.ui.monkeystud.table.coach import WAITING, CoachPanel
from tests.monkeystud.spots import dealt

UNBEATABLE = "9s 8s 7s 2c", "2d 3h 5c 7d"
COMPILING = 120_000


@pytest.fixture
def coach(lab, qtbot):
    panel = CoachPanel(lab)
    qtbot.addWidget(panel)
    panel.show()
    return panel


@pytest.fixture
def review(lab, qtbot):
    panel = ReviewPanel(lab)
    qtbot.addWidget(panel)
    return panel


def test_the_coach_shows_equity_price_and_mix_and_then_clears(coach, qtbot):
    coach.advise(dealt(*UNBEATABLE, moves="CCCCCB", chips=3).view("a"))
    qtbot.waitUntil(coach.mix.isVisible, timeout=COMPILING)
    assert coach.odds.accessibleDescription() == "Equity 100%, Given bets 100%, Price 33%"
    assert coach.mix.accessibleDescription() == "Fold 0%, Call 2 100%"
    coach.advise(None)
    assert (coach.odds.bars, coach.mix.bars, coach.note.text()) == ((), (), WAITING)


def test_one_persons_advice_never_reaches_the_next(coach, qtbot):
    coach.advise(dealt(*UNBEATABLE, moves="CC").view("a"))
    qtbot.waitUntil(coach.odds.isVisible, timeout=COMPILING)
    coach.advise(dealt("2c 3c 4c 5c", "2d 3d 4d 5d", "2h 3h 4h 5h").view("a"))
    assert not coach.odds.isVisible()
    qtbot.waitUntil(lambda: "ordinary players" in coach.note.text(), timeout=COMPILING)
    assert not coach.mix.isVisible()


def test_the_review_waits_to_be_seen_and_opens_a_decision(review, qtbot):
    hand = dealt(*UNBEATABLE, moves="CCCCCBF", chips=30, ante=10)
    review.review([dealt(*UNBEATABLE, moves="CCCCCC", chips=1).view("a"), hand.view("a")])
    assert not review._job.running
    review.show()
    qtbot.waitUntil(lambda: "of 4 decisions" in review.note.text(), timeout=COMPILING)
    item = review.list.item(0)
    assert item.text() == "Hand 2, round 3. −40 chips. You: Fold. Better: Call 20"
    with qtbot.waitSignal(review.opened) as opened:
        centre = review.list.visualItemRect(item).center()
        qtbot.mouseClick(review.list.viewport(), Qt.MouseButton.LeftButton, pos=centre)
    assert opened.args == [1, hand.history.split().index("a:F:0")]
    assert not review.grab().isNull()
    review.review([])
    assert review.list.count() == 0


def test_the_panels_load_no_numba():
    modules = "gamelab.ui.monkeystud.table.coach, gamelab.ui.monkeystud.replay.review"
    script = f"import sys, {modules}; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
