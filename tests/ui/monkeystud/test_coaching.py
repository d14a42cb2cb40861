"""The coach, the review and the puzzles, in the window."""

from PySide6.QtCore import Qt

from gamelab.monkeystud.coaching.reasons import reason
from gamelab.monkeystud.rules.history import MOVES
from gamelab.monkeystud.table.dealer import Phase
from tests.monkeystud.coaching.games import fold_a_straight_flush
from tests.ui.monkeystud.sitting import YOU


def test_the_coach_advises_on_this_turn_only(sit):
    you = sit(YOU, "p_caller", "p_raiser")
    coach = you.game.coach
    assert not coach.isVisible()
    you.lobby.coaching.click()
    assert "not rated" in you.lobby.felt.banner.footnote
    you.pacer.pace = 0
    you.press("Space")
    you.wait(coach.view.isVisible)
    advice = coach.view.advice
    assert (you.game.rated.text(), you.tab.records.at_stake()) == ("Not rated", [])
    assert advice.view == you.pacer.session.hand.view("a")
    assert coach.view.reason.text() == reason(advice, you.pacer.session.names)
    buttons = [each.text()[:-5] for each in you.game.bar.moves.values()]
    assert {bar.label for bar in coach.view.worths.bars} <= set(buttons)
    titles = {coach.view.grid_title.text()}
    coach.view.next_rival.click()
    titles.add(coach.view.grid_title.text())
    assert {title.split()[0] for title in titles} == {"Mango", "Rumble"}
    assert not coach.view.grid.isVisible()
    assert you.tab.window().height() == 720
    coach.grab()
    you.press("C")
    assert you.pacer.phase is Phase.PLAYING
    assert not coach.view.isVisible()


def test_the_review_explains_a_slip_and_is_kept(sit, qtbot):
    you = sit()
    game = fold_a_straight_flush(you.tab.records)
    you.tab.open_page("replay")
    replay, panel = you.tab.replay, you.tab.replay.review_panel
    assert not panel.reviewer.hands_left
    replay.sides.buttons["review"].click()
    you.wait(lambda: "of 4 decisions" in panel.note.text())
    item = panel.list.item(0)
    assert item.text() == "Hand 1, round 3. −40 chips. You: Fold. Better: All in: call 20"
    middle = panel.list.visualItemRect(item).center()
    qtbot.mouseClick(panel.list.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    assert replay.player.caption.text() == "Shades bets 20 and is all in"
    assert panel.advice.isVisible()
    assert panel.advice.reason.text() == "Call: you win 100%, and need only 33%."
    panel.grab()
    you.press("Right")
    assert not panel.advice.isVisible()
    you.tab.window().close()

    again = sit()
    again.tab.open_page("replay")
    again.tab.replay.review(game.id)
    kept = again.tab.replay.review_panel
    assert (kept.reviewer.hands_left, kept.slips) == (0, panel.slips)


def test_puzzles_mix_fresh_spots_with_the_players_own(sit):
    you = sit()
    game = fold_a_straight_flush(you.tab.records)
    page = you.tab.puzzles
    page.rng.seed(5)
    page.bar.guard.setInterval(0)
    you.tab.open_page("puzzles")
    answered = 0
    you.wait(lambda: page.puzzle is not None and not page.reviewer.hands_left)
    while page.puzzle.game != game.id:
        assert answered < 2
        assert not page.advice.isVisible()
        you.press(MOVES[page.puzzle.advice.best.move])
        assert (page.verdict.text(), page.advice.isVisible()) == ("Right", True)
        answered += 1
        you.press("Space")
        you.wait(lambda: page.puzzle is not None)
    assert page.bar.moves["C"].text() == "All in: call 20  (C)"
    you.press("F")
    assert page.detail.text() == "The answer is “All in: call 20”. This one will come back."
    assert page.tools.text().startswith("Puzzle rating ")
    assert f"{answered} of {answered + 1} right." in page.tools.text()
    assert page.label.text() == "Pot odds · rated 700"
