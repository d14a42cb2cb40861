import random
from pathlib import Path

import psutil
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from gamelab.monkeystud.rules.game import Deal, Game
from gamelab.monkeystud.rules.hand import Hand
from gamelab.monkeystud.rules.history import events
from gamelab.monkeystud.rules.narration import tell
from gamelab.monkeystud.rules.ranking import CARD_TEXT, DECK
from gamelab.monkeystud.table.dealer import Phase
from gamelab.monkeystud.table.session import Session
from gamelab.ui.dialogs import Dialog
from gamelab.ui.monkeystud import chimes
from gamelab.ui.monkeystud.felt import cards
from tests.ui.monkeystud.sitting import YOU, face_up

FOR_EVER = 10**7
"""A guard that outlasts the test, which lifts it when it likes."""


@pytest.fixture
def bot(tmp_path):
    def bot(source):
        (tmp_path / "&amp;mine").mkdir(exist_ok=True)
        (tmp_path / "&amp;mine" / "bot.py").write_text(source, encoding="utf-8")
        return str(tmp_path / "&amp;mine")

    return bot


def lift_guard(bar):
    bar.guard.stop()
    bar.guard.timeout.emit()


def test_a_whole_game_by_keys_shows_no_hidden_card(sit, monkeypatch):
    you = sit("p_raiser", YOU, "p_random", seed=2)
    felt, drawn, real = you.game.felt, set(), cards.draw_card
    monkeypatch.setattr(cards, "draw_card", lambda *a: (drawn.add(a[2]), real(*a)))

    def look():
        hand = you.pacer.session.hand
        drawn.clear()
        felt.grab()
        shown = {each.player for each in events(hand.history) if each.code == "R"} | {"b"}
        for player, card in hand.holes.items():
            assert (CARD_TEXT[card] in drawn) == (player in shown)
            assert (CARD_TEXT[card] in felt.accessibleDescription()) == (player in shown)
        assert felt.ring[0] == "b"

    you.press("Space")
    you.bet_to_the_end(look)
    assert "knocked out" in felt.banner.detail
    assert you.tab.window().width() == 1280
    assert len(you.tab.records.hands(you.pacer.game_id)) == you.pacer.session.number


def test_a_check_cannot_turn_into_a_call_under_the_cursor(sit):
    you = sit(YOU, "p_raiser")
    bar, pacer = you.game.bar, you.pacer
    bar.guard.setInterval(FOR_EVER)
    you.press("Space")
    you.until(Phase.TURN)
    if not pacer.session.hand.to_call:
        bar.press("C")
        bar.guard.stop()
        you.until(Phase.TURN)
    bar.moves["C"].click()
    you.qtbot.keyClick(you.tab, Qt.Key.Key_C)
    assert [bar.moves[move].text() for move in "CB"] == ["Call 2  (C)", "Raise for 8  (B)"]
    assert "a:C:2" not in pacer.session.hand.history
    lift_guard(bar)
    bar.moves["C"].click()
    assert "a:C:2" in pacer.session.hand.history


def test_a_double_click_or_a_held_key_acts_once(sit):
    you = sit(YOU, "p_caller")
    bar = you.game.bar
    bar.guard.setInterval(FOR_EVER)
    you.press("Space")
    for _ in range(2):
        you.until(Phase.TURN)
        bar.moves["C"].click()
    lift_guard(bar)
    for key in (Qt.Key.Key_Return, Qt.Key.Key_Space):
        for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            held = QKeyEvent(kind, key, Qt.KeyboardModifier.NoModifier, "", True)
            QApplication.sendEvent(bar.moves["C"], held)
    assert you.pacer.session.hand.history.count("a:C:") == 1


def test_a_repeat_that_x11_sends_as_a_new_press_is_ignored(sit):
    you = sit(YOU, "p_caller")
    window = you.tab.window().windowHandle()

    def send(kind, time):
        event = QKeyEvent(kind, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier)
        event.setTimestamp(time)
        QApplication.sendEvent(window, event)

    you.press("Space")
    you.until(Phase.TURN)
    you.game.bar.moves["C"].setFocus()
    send(QEvent.Type.KeyRelease, 700)
    send(QEvent.Type.KeyPress, 700)
    assert you.pacer.phase is Phase.TURN
    send(QEvent.Type.KeyPress, 900)
    assert "a:C:0" in you.pacer.session.hand.history


def test_people_sharing_the_screen_see_only_their_own_card(sit):
    you = sit(["Ann", ""], ["Bob", ""])
    felt, bar, pacer = you.game.felt, you.game.bar, you.pacer
    bar.guard.setInterval(FOR_EVER)
    you.press("Space")
    for _ in range(6):
        assert you.until() is Phase.COVERED
        person = pacer.session.hand.to_act
        bar.buttons[0].click()  # The second half of a double click on Check.
        assert (face_up(felt), felt.banner.title) == ([], f"Pass to {pacer.session.names[person]}")
        lift_guard(bar)
        bar.buttons[0].click()
        bar.moves["C"].click()  # The second half of a double click on the cover.
        assert face_up(felt) == [person] == felt.ring[:1]
        lift_guard(bar)
        bar.moves["C"].click()
        assert face_up(felt) == []
    assert you.until() is Phase.SHOWDOWN
    assert len(face_up(felt)) == 2
    lift_guard(bar)
    bar.guard.setInterval(0)
    you.press("Space")
    for move in "BF":
        you.until(Phase.COVERED)
        you.press("Space")
        you.press(move)
    you.until(Phase.COVERED)
    you.press("Escape")
    assert (you.choices[0], face_up(you.lobby.felt)) == ("Resume", [])
    you.tab.open_page("replay")
    assert face_up(you.tab.replay.player.felt) == []


def test_check_fold_ahead_and_skipping_after_the_fold(sit):
    you = sit("p_raiser", "p_caller", YOU)
    game, pacer, times = you.game, you.pacer, []
    game.skip.click()
    pacer.pace = 0.05
    pacer.stepped.connect(lambda step, ms: times.append((step, ms)))

    def fold_ahead():
        if game.check_fold.isVisible() and not pacer.dealer.check_fold and pacer.dealer.teaching:
            you.qtbot.keyClick(you.tab, Qt.Key.Key_F)

    pacer.changed.connect(fold_ahead)
    you.press("Space")
    assert you.until() is Phase.SHOWDOWN
    assert "c:F:0" in pacer.session.hand.history
    after = [ms for step, ms in times if step.scene.seats["c"].folded and step.kind != "payout"]
    assert set(after) == {0}


def test_an_all_in_shows_the_chances_and_is_heard(sit, lab, monkeypatch):
    you = sit(YOU, "p_raiser")
    game, pacer, heard = you.game, you.pacer, []
    monkeypatch.setattr(lab.sounds, "play", heard.append)
    chips = {"b": 3, "a": 3}
    deal = Deal(list(chips.items()), 1, DECK[:8])
    pacer.sit(Session(you.lobby.entrants, Game(chips, pacer.rng), deal))
    you.until()
    assert game.bar.moves["C"].text() == "All in: call 2  (C)"
    pacer.pace = 0.3
    pacer.stepped.connect(lambda step, _: step.kind == "all in" and setattr(pacer, "paused", True))
    you.press("C")
    you.wait(lambda: bool(game.felt.chances))
    assert sum(game.felt.chances.values()) == pytest.approx(1)
    assert (sorted(face_up(game.felt)), you.choices) == (["a", "b"], ["Skip ahead"])
    assert heard[-2:] == [chimes.SHOVE, chimes.HEARTBEAT]
    game.felt.grab()
    you.press("Space")
    you.until(Phase.OVER)
    assert heard[-1] == (chimes.FANFARE if pacer.session.people_left else chimes.KNOCKED_OUT)


def test_a_watched_game_shows_every_card_and_waits_while_hidden(sit, qtbot):
    you = sit("p_caller", "p_random", length="quick")
    you.press("Space")
    you.wait(lambda: len(face_up(you.game.felt)) == 2 and not you.game.felt.scene.is_paid)
    you.tab.open_page("arena")
    you.wait(lambda: not you.pacer._asker.running)
    history = you.pacer.session.hand.history
    qtbot.wait(50)
    assert you.pacer.session.hand.history == history
    you.tab.open_page("table")
    you.until(Phase.OVER)
    assert you.game.felt.banner.title.endswith("wins the game")
    you.click("Replay the game")
    you.press("Up")
    assert len(face_up(you.tab.replay.player.felt)) == 2


def test_a_bot_that_cannot_load_is_refused_before_the_first_card(sit, bot):
    you = sit(YOU, bot("print 'hello'"))
    you.press("Space")
    you.wait(you.lobby.notice.isVisible)
    assert "bot.py, line 1" in you.lobby.notice.text
    assert you.tab.records.games() == []


def test_a_faulty_bot_is_reported_and_can_be_reloaded(sit, bot):
    you = sit(YOU, bot("def play(*view): return 'X'"))
    notice, pacer = you.game.notice, you.pacer
    you.press("Space")
    for _ in range(3):
        you.until(Phase.TURN)
        you.press("C")
    you.until(Phase.SHOWDOWN)
    assert "&amp;mine had a fault (bad reply) and sits out" in notice.text
    assert "&amp;mine checks" in you.game.log.toPlainText()
    notice.details.click()
    dialog = notice.findChild(Dialog)
    assert "returned 'X'" in dialog.findChild(QPlainTextEdit).toPlainText()
    dialog.accept()
    bot("def play(")
    notice.reload.click()
    you.wait(lambda: "SyntaxError" in notice.text)
    assert notice.reload.isVisible()
    bot("def play(*view): return 'B'")
    notice.reload.click()
    you.wait(lambda: not pacer._reloader.running)
    pacer.carry_on()
    if you.until() is Phase.TURN and not pacer.session.moves:
        pacer.act("C")
    you.wait(lambda: "b:B" in pacer.session.hand.history)


def test_closing_while_a_bot_hangs_leaves_no_process(sit, bot, lab):
    before = set(psutil.Process().children())
    folder = bot("import time\ndef play(*view): open(__file__ + '.asked', 'w'), time.sleep(600)")
    you = sit("p_caller", folder)
    you.press("Space")
    you.wait(Path(folder, "bot.py.asked").exists)
    assert you.pacer.waiting_for() == ("b", "Thinking…")
    assert set(psutil.Process().children()) > before
    lab.close()
    assert set(psutil.Process().children()) <= before


def test_every_frame_of_an_animation_can_be_drawn(sit):
    felt, rng = sit(*["p_caller"] * 8).lobby.felt, random.Random(1)
    felt.seat(list(felt.entrants.values()))
    hand = Hand(*Game.new("abcdefgh", rng).deal())
    while hand.to_act:
        hand.act("C" if hand.to_act != "c" else "B")
    for step in tell(hand.history, {}, {"a": hand.cards("a")[0]}):
        if step.kind != "move" or step.player == "c":
            felt.show_step(step, 1000)
            frames = []
            for moment in (100, 600):
                felt._motion.setCurrentTime(moment)
                frames.append(felt.grab().toImage())
            assert frames[0] != frames[1]
