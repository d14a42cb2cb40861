import random
from pathlib import Path

import psutil
import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit

from gamelab.monkeystud.rules.game import Game
from gamelab.monkeystud.rules.hand import Hand
from gamelab.monkeystud.rules.history import events
from gamelab.monkeystud.rules.narration import tell
from gamelab.monkeystud.rules.ranking import CARD_TEXT
from gamelab.monkeystud.table.dealer import Phase
from gamelab.ui.dialogs import Dialog
from gamelab.ui.monkeystud.felt import view

YOU = ["You", ""]
WAITING = (Phase.TURN, Phase.COVERED, Phase.SHOWDOWN, Phase.OVER)
HISTORY = "a:S:9 <b>:S:9 a:A:1 <b>:A:1 a:D:xx <b>:D:xx a:U:4s <b>:U:8h a:B:2 <b>:F:0 a:W:4"


@pytest.fixture
def sit(lab, open_tab):
    """Open the tab with these players seated, and no waiting between steps."""

    def sit(*players, seed=1):
        seats = [[Path(each).name, each] if isinstance(each, str) else each for each in players]
        lab.settings.set("monkeystud.seats", seats)
        tab = open_tab("monkeystud")
        tab.table.pacer.rng.seed(seed)
        tab.table.pacer.pace = 0
        return tab

    return sit


@pytest.fixture
def bot(tmp_path):
    def bot(source):
        (tmp_path / "<i>mine").mkdir(exist_ok=True)
        (tmp_path / "<i>mine" / "bot.py").write_text(source)
        return str(tmp_path / "<i>mine")

    return bot


@pytest.fixture
def press(qtbot):
    return lambda tab, key, *held: qtbot.keyClick(tab, getattr(Qt.Key, f"Key_{key}"), *held)


@pytest.fixture
def until(qtbot):
    def until(tab, *phases):
        qtbot.waitUntil(lambda: tab.table.pacer.phase in (phases or WAITING), timeout=60_000)
        return tab.table.pacer.phase

    return until


def test_one_click_deals_a_newcomer_in(open_tab, qtbot):
    tab = open_tab("monkeystud")
    table = tab.table
    assert table.buttons[0].text().startswith("Deal me in")
    assert not table.coach.isVisible()
    qtbot.mouseClick(table.buttons[0], Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: table.felt.scene.ante == 1)
    assert table.felt.ring[0] == "a"
    assert tab.minimumSizeHint().width() < 1200


def test_a_whole_game_by_keys_shows_no_hidden_card(sit, press, until, qtbot, monkeypatch):
    tab = sit("p_raiser", YOU, "p_random", seed=2)
    table, pacer = tab.table, tab.table.pacer
    drawn = set()
    real = view.draw_card
    monkeypatch.setattr(view, "draw_card", lambda *a: (drawn.add(a[2]), real(*a)))
    press(tab, "Space")
    while (phase := until(tab)) is not Phase.OVER:
        hand = pacer.session.hand
        drawn.clear()
        table.felt.grab()
        shown = {each.player for each in events(hand.history) if each.code == "R"} | {"b"}
        for player, _ in pacer.session.deal.seats:
            hole = CARD_TEXT[hand.cards(player)[0]]
            assert (hole in drawn) == (player in shown)
            assert (hole in table.felt.accessibleDescription()) == (player in shown)
        assert table.felt.ring[0] == "b"
        if phase is Phase.TURN:
            qtbot.waitUntil(table.moves.buttons["C"].isEnabled)
            press(tab, "B" if hand.to_raise else "C")
        else:
            press(tab, "Space")
    assert table.felt.banner[0]
    assert tab.window().width() == 1280
    assert len(tab.records.hands(pacer.game_id)) == pacer.session.number

    reviewed = []
    monkeypatch.setattr(tab.replay.review_panel, "review", reviewed.append)  # Spares compiling.
    qtbot.mouseClick(table.buttons[1], Qt.MouseButton.LeftButton)
    assert tab.replay.review_panel.isVisible()
    assert reviewed[-1][-1] == pacer.session.hand.view("b")
    assert tab.replay.player.history == pacer.session.hand.history
    tab.replay.review_panel.opened.emit(0, 12)
    assert tab.replay.player.history == tab.records.hands(pacer.game_id)[0].history
    assert tab.replay.player.steps[tab.replay.player.slider.value()].kind == "deal"


def test_a_check_cannot_turn_into_a_call_under_the_cursor(sit, press, until, qtbot):
    tab = sit(YOU, "p_raiser")
    pacer, call = tab.table.pacer, tab.table.moves.buttons["C"]
    seen = []

    def click_at_once():
        if pacer.phase is Phase.TURN and not seen:
            if pacer.session.hand.to_call:
                seen.append(call.text())
                qtbot.mouseClick(call, Qt.MouseButton.LeftButton)
                press(tab, "C")
            else:
                QTimer.singleShot(0, call.click)

    pacer.changed.connect(click_at_once)
    press(tab, "Space")
    qtbot.waitUntil(lambda: bool(seen) and call.isEnabled())
    assert seen == ["Call 2  (C)"]
    assert "a:C:2" not in pacer.session.hand.history
    assert tab.table.moves.buttons["B"].text() == "Raise 6  (B)"
    call.click()
    assert "a:C:2" in pacer.session.hand.history


def test_check_fold_ahead_and_skipping_after_the_fold(sit, press, until, qtbot):
    tab = sit("p_raiser", "p_caller", YOU)
    table, pacer = tab.table, tab.table.pacer
    table.skip.click()
    pacer.pace = 0.3
    folds, times = [], []
    pacer.stepped.connect(lambda step, ms: times.append((step, ms)))

    def fold_ahead():
        if (
            table.check_fold.isVisible()
            and not pacer.dealer.check_fold
            and pacer.session.number == 1
        ):
            folds.append(press(tab, "F"))

    pacer.changed.connect(fold_ahead)
    press(tab, "Space")
    until(tab, Phase.TURN)
    assert folds
    assert pacer.session.number == 2
    assert "c:F:0" in tab.records.hands(pacer.game_id)[0].history
    after = [ms for step, ms in times if step.scene.seats["c"].folded and step.kind != "payout"]
    assert set(after) == {0}


def test_leaving_and_resuming_returns_to_the_same_turn(sit, press, until, open_tab):
    tab = sit(YOU, "p_caller")
    press(tab, "Space")
    until(tab)
    press(tab, "B")
    until(tab)
    view = tab.table.pacer.session.hand.view("a")
    press(tab, "Escape")
    tab.window().close()

    again = open_tab("monkeystud")
    assert again.table.buttons[0].text().startswith("Resume")
    press(again, "Space")
    assert until(again) is Phase.TURN
    assert again.table.pacer.session.hand.view("a") == view
    assert again.table.felt.scene.seats["a"].seen == view.hand
    assert "You bet 2" in again.table.log.toPlainText()


def test_people_sharing_the_screen_see_only_their_own_card(sit, press, until, qtbot):
    tab = sit(["Ann", ""], ["Bob", ""])
    table, pacer = tab.table, tab.table.pacer

    def face_up():
        return [each for each, seat in table.felt.scene.seats.items() if seat.cards[0] is not None]

    press(tab, "Space")
    for _ in range(6):
        assert until(tab) is Phase.COVERED
        person = pacer.session.hand.to_act
        press(tab, "C")
        assert (face_up(), table.felt.banner[0]) == ([], f"Pass to {pacer.session.names[person]}")
        press(tab, "Space")
        table.moves.buttons["C"].click()  # The second half of a double click on the cover.
        assert face_up() == [person] == table.felt.ring[:1]
        qtbot.waitUntil(table.moves.buttons["C"].isEnabled)
        press(tab, "C")
        assert face_up() == []
    assert until(tab) is Phase.SHOWDOWN
    assert len(face_up()) == 2
    press(tab, "Space")
    for move in "BF":
        until(tab, Phase.COVERED)
        press(tab, "Space")
        pacer.act(move)
    tab.open_page("replay")
    assert face_up_in(tab.replay.player.felt) == 0


def face_up_in(table):
    return sum(seat.cards[0] is not None for seat in table.scene.seats.values())


def test_a_watched_game_waits_while_hidden_then_runs_to_its_end(sit, press, until, qtbot):
    tab = sit("p_raiser", "p_raiser")
    press(tab, "Space")
    until(tab, Phase.PLAYING)
    tab.open_page("arena")
    qtbot.wait(50)
    history = tab.table.pacer.session.hand.history
    qtbot.wait(50)
    assert tab.table.pacer.session.hand.history == history
    tab.open_page("table")
    until(tab, Phase.OVER)
    assert tab.table.felt.banner[0].endswith("wins the game")


def test_a_bot_that_cannot_load_is_refused_before_the_first_card(sit, bot, press, qtbot):
    tab = sit(YOU, bot("print 'hello'"))
    press(tab, "Space")
    qtbot.waitUntil(tab.table.notice.isVisible, timeout=60_000)
    assert "bot.py, line 1" in tab.table.notice.text
    assert tab.table.pacer.phase is Phase.EMPTY
    assert tab.records.games() == []


def test_a_faulty_bot_is_reported_and_can_be_reloaded(sit, bot, press, until, qtbot):
    tab = sit(YOU, bot("def play(*view): return 'X'"))
    table = tab.table
    press(tab, "Space")
    for _ in range(3):
        until(tab, Phase.TURN)
        press(tab, "C")
    until(tab, Phase.SHOWDOWN)
    assert "<i>mine had a fault (bad reply) and sits out" in table.notice.text
    assert "<i>mine checks" in table.log.toPlainText()
    table.fault_buttons[0].click()
    dialog = table.findChild(Dialog)
    assert "returned 'X'" in dialog.findChild(QPlainTextEdit).toPlainText()
    dialog.accept()
    bot("def play(")
    table.fault_buttons[1].click()
    qtbot.waitUntil(lambda: "SyntaxError" in table.notice.text, timeout=60_000)
    assert table.fault_buttons[1].isVisible()
    bot("def play(*view): return 'B'")
    table.fault_buttons[1].click()
    while "b:B" not in table.pacer.session.hand.history:
        assert table.pacer.session.number < 9
        table.pacer.act("C") if until(tab) is Phase.TURN else table.main_action()


def test_closing_while_a_bot_hangs_leaves_no_process(sit, bot, press, lab, qtbot):
    before = set(psutil.Process().children())
    folder = bot("import time\ndef play(*view): open(__file__ + '.asked', 'w'), time.sleep(600)")
    tab = sit("p_caller", folder)
    press(tab, "Space")
    qtbot.waitUntil(Path(folder, "bot.py.asked").exists, timeout=60_000)
    assert tab.table.pacer.waiting_for() == ("b", "Thinking…")
    assert set(psutil.Process().children()) > before
    lab.close()
    assert set(psutil.Process().children()) <= before


def test_a_history_is_pasted_stepped_and_copied(sit, press):
    tab = sit(YOU, "p_caller")
    tab.open_page("replay")
    player, clipboard = tab.replay.player, QGuiApplication.clipboard()
    control = Qt.KeyboardModifier.ControlModifier
    assert player.felt.banner[0] == "Nothing to replay yet"
    assert tab.replay._no_hands.isVisible()
    clipboard.setText(HISTORY.replace(" ", "\n"))
    press(tab, "V", control)
    for key, caption in (("Right", "a bets 2"), ("End", "a wins 4"), ("Left", "<b> folds")):
        press(tab, key)
        assert player.caption.text() == caption
    press(tab, "C", control)
    assert clipboard.text() == HISTORY

    clipboard.setText(bad := HISTORY.replace("a:B:2", "a:B:3"))
    press(tab, "V", control)
    dialog = tab.findChild(Dialog)
    assert "“a:B:3”" in dialog.notice.text
    assert dialog.findChild(QPlainTextEdit).toPlainText() == bad
    assert player.history == HISTORY


def test_saved_games_are_plotted_and_can_be_deleted(sit, press, until, qtbot):
    tab = sit("p_raiser", "p_random")
    press(tab, "Space")
    until(tab, Phase.OVER)
    tab.open_page("replay")
    replay, hands = tab.replay, tab.records.hands(tab.table.pacer.game_id)
    assert len(hands) > 1
    press(tab, "Up")
    assert replay.player.history == hands[-2].history
    assert sorted(chips[-1] for chips in replay.plot.stacks.values()) == [0, 2000]
    replay.plot.grab()
    qtbot.mouseClick(replay.plot, Qt.MouseButton.LeftButton, pos=QPoint(1, 9))
    assert replay.player.history == hands[0].history
    replay.delete_button.click()
    tab.findChild(Dialog).main_button.click()
    assert tab.records.games() == []
    assert not replay.player.history


def test_the_arena_opens_a_fault_reloads_a_bot_and_stops(sit, bot, press, qtbot):
    tab = sit(YOU, "p_caller")
    tab.open_page("arena")
    arena = tab.arena
    arena.roster.add_folder(bot("def play(*view):\n    print('<b>hi')\n    return 1 / 0"))
    arena.games.setValue(3)
    arena.jobs.setValue(1)
    press(tab, "Space")
    qtbot.waitUntil(lambda: not arena.job.running, timeout=60_000)
    assert arena.chart.standings.games == 3
    assert "ZeroDivisionError" in arena.faults.details.toPlainText()
    assert "<i>mine | <b>hi" in arena.faults.output.toPlainText()
    arena.grab()
    arena.faults.open_button.click()
    assert tab.replay.player.history == arena.faults.faults[0].view.history

    tab.open_page("arena")
    bot("def play(*view): return 'B'")
    arena.games.setValue(1_000_000)
    arena.reload_button.click()
    qtbot.waitUntil(lambda: arena.chart.standings.games > 0, timeout=60_000)
    press(tab, "Escape")
    assert arena.count.text().startswith("Stopped after")
    assert not arena.faults.faults


def test_the_seats_are_edited_within_their_limits(sit, tmp_path, press):
    tab = sit(YOU)
    roster = tab.table.roster
    press(tab, "Space")
    assert "2 to 8 players, not 1" in tab.table.notice.text
    roster.add_folder(str(tmp_path))
    assert "bot.py" in roster.notice.text
    roster.create_bot(str(tmp_path))
    roster.add_person(" Ann ")
    assert [each.name for each in roster.entrants] == ["Player 1", tmp_path.name, "Ann"]
    for _ in range(5):
        roster.add_bot("p_random")
    assert not roster.add_button.isEnabled()
    assert len(tab.table.felt.ring) == 8
    assert tab.table.levels.value == "Custom"
    tab.table.levels.buttons["Expert"].click()
    assert [each.name for each in roster.entrants] == ["Player 1", "Ann", "p_solver"]


def test_every_frame_of_an_animation_can_be_drawn(sit, qtbot):
    table, rng = sit(*["p_caller"] * 8).table.felt, random.Random(1)
    hand = Hand(*Game.new("abcdefgh", rng).deal())
    while hand.to_act:
        hand.act("C" if hand.to_act != "c" else "B")
    for step in tell(hand.history, {}, {"a": hand.cards("a")[0]}):
        if step.kind != "move" or step.player == "c":
            table.show_scene(step.scene, 1000)
            frames = []
            for moment in (100, 600):
                table._motion.setCurrentTime(moment)
                frames.append(table.grab().toImage())
            assert frames[0] != frames[1]
