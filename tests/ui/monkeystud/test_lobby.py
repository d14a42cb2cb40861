import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage

from gamelab.monkeystud.table.dealer import Phase
from gamelab.monkeystud.table.ladder import FULL_TABLES, HEADS_UP
from gamelab.monkeystud.table.monkeys import MONKEYS
from gamelab.ui.dialogs import Dialog
from gamelab.ui.monkeystud.felt.faces import draw_face
from gamelab.ui.widgets.painting import painting
from tests.ui.monkeystud.sitting import YOU, face_up

RELEASED = Path(__file__).parents[2] / "stored" / "format1" / "monkeystud.sqlite3"


def pick(you, rung):
    rungs = you.lobby.rungs
    middle = rungs.visualItemRect(rungs.item(rungs.rungs.index(rung))).center()
    you.qtbot.mouseClick(rungs.viewport(), Qt.MouseButton.LeftButton, pos=middle)


def test_a_newcomer_is_taught_in_a_quick_game_that_opens_a_match(sit):
    you, lessons = sit(seed=3), []
    first = HEADS_UP[0]
    assert (you.choices, you.lobby.felt.banner.title) == (["Deal me in"], first.name)
    assert not any(seat.cards for seat in you.lobby.felt.scene.seats.values())
    assert you.tab.minimumSizeHint().width() < 1200
    you.click("Deal me in")
    you.bet_to_the_end(lambda: lessons.append((you.pacer.session.number, you.game.lesson.text)))
    taught = [text for number, text in lessons if number == 1]
    assert len(set(taught)) == len(taught) >= 3
    assert "blue corner" in taught[0]
    assert not any(text for number, text in lessons if number > 1)
    assert you.pacer.session.game.quick
    assert you.game.felt.banner.title == "You win the game"
    assert you.game.felt.banner.footnote.endswith("(+20).\nThe match stands at 1–0.")

    you.click("Next game")
    you.until()
    assert (you.game.lesson.text, you.game.report.isVisible()) == ("", False)
    you.press("Escape")
    rating = you.lobby.rating
    assert (rating.plot.curves[0].y, rating.record.text()) == ([1000, 1020], "Won 1, lost 0")
    you.lobby.grab()


def test_a_game_ends_with_its_accuracy_and_lesson_and_the_lobby_plots_it(sit):
    you = sit(YOU, "p_raiser", seed=3)
    you.press("Space")
    you.bet_to_the_end()
    report, rating = you.game.report, you.lobby.rating
    you.wait(lambda: bool(rating.accuracy_plot.curves))
    [result] = you.tab.records.career().results
    assert rating.accuracy_plot.curves[0].y == [result.accuracy]
    assert rating.accuracy.text() == report.score.text() == f"Accuracy {result.accuracy:.0%}"
    assert "slip" in report.lesson.text()
    you.lobby.grab()


def put_a_rated_game_down(you):
    you.press("Space")
    you.until()
    you.press("B")
    you.until()
    you.press("Escape")


def test_a_second_rated_game_gives_the_first_up_only_if_the_player_agrees(sit):
    you = sit()
    put_a_rated_game_down(you)
    you.click("New game")
    you.click("Deal me in")
    assert (you.pacer.session, you.tab.records.career().results) == (None, [])
    you.tab.findChild(Dialog).main_button.click()
    you.until()
    assert you.tab.records.career().record() == (0, 1)


def test_a_rated_game_stays_rated_when_the_coach_was_on_for_another(sit):
    you = sit()
    put_a_rated_game_down(you)
    you.lobby.coaching.click()
    you.click("Back to the game you left")
    you.click("Resume")
    you.until()
    assert (you.game.rated.text(), you.game.coaching.isChecked()) == ("Rated", False)
    you.pacer.session.hand.chips["a"] = 899
    you.game.coaching.click()
    assert not you.game.coaching.isChecked()
    you.tab.findChild(Dialog).main_button.click()
    assert (you.game.rated.text(), you.game.coaching.isChecked()) == ("Not rated", True)
    assert you.tab.records.career().record() == (0, 1)


def test_the_standard_game_and_full_tables_are_a_click_away(sit):
    you = sit()
    you.lobby.length.buttons["standard"].click()
    you.lobby.kinds.buttons["tables"].click()
    you.lobby.grab()
    you.press("Space")
    you.until()
    session = you.pacer.session
    assert (list(session.entrants.values()), session.game.quick) == (FULL_TABLES[0].entrants, False)


def test_the_lobby_shows_the_real_game_and_resumes_at_the_same_turn(sit):
    you = sit(YOU, "p_caller")
    you.press("Space")
    you.until()
    you.press("B")
    you.until()
    view, scene = you.pacer.session.hand.view("a"), you.game.felt.scene
    you.tab.window().close()

    again = sit()
    assert (again.choices, again.lobby.felt.scene) == (["Resume", "New game", "Give up"], scene)
    again.press("Space")
    assert again.until() is Phase.TURN
    assert (again.pacer.session.hand.view("a"), again.game.felt.scene) == (view, scene)
    assert "You bet 2" in again.game.log.toPlainText()


def test_a_watched_game_keeps_its_seats_whatever_the_lobby_showed_since(sit):
    you = sit(*["p_caller"] * 5)
    you.press("Space")
    you.wait(lambda: bool(face_up(you.game.felt)))
    names = you.pacer.session.names
    you.press("Escape")
    you.lobby.kinds.buttons["heads-up"].click()
    pick(you, HEADS_UP[3])
    assert you.lobby.felt.banner.title == HEADS_UP[3].name
    you.click("Back to the game you left")
    you.click("Resume")
    you.wait(lambda: len(face_up(you.game.felt)) == 5)
    assert {each.id: each.name for each in you.game.felt.entrants.values()} == names
    you.game.felt.grab()


def test_games_follow_the_player_and_are_forgotten_with_them(sit, lab, qtbot):
    you = sit()
    lab.players.add("Ann")
    ann = lab.players.current
    you.press("Space")
    you.until()
    lab.players.add("Bo")
    assert (you.pacer.phase, you.choices) == (Phase.EMPTY, ["Deal me in"])
    lab.players.choose(ann)
    assert you.choices[0] == "Resume"
    with qtbot.waitSignal(lab.players.forgotten, timeout=60_000):
        lab.players.forget(ann)
    you.tab.records.player = ann.id
    assert you.tab.records.games() == []


@pytest.fixture
def released(home):
    home.mkdir(parents=True, exist_ok=True)
    shutil.copy(RELEASED, home)


def test_a_game_from_the_first_release_replays_and_resumes(released, sit, lab):
    you = sit()
    assert you.lobby.status.text() == "You left this game in hand 2."
    assert you.lobby.felt.scene.seats["a"].seen == [0, 41]
    you.tab.open_page("replay")
    you.press("End")
    assert you.tab.replay.player.felt.outcome.startswith("p_caller wins 2 with straight to the 5")
    you.tab.replay.resume_button.click()
    you.bet_to_the_end()
    hands = you.tab.records.hands(you.pacer.game_id)
    assert " a:U:7d b:U:2s a:B:4 b:C:4 " in hands[1].history
    assert ":A:3 " in hands[2].history
    assert (sum(you.tab.records.career().record()), lab.warnings) == (1, [])


def test_the_seats_are_edited_within_their_limits(sit, tmp_path):
    you = sit(YOU)
    roster = you.lobby.roster
    you.press("Space")
    assert "2 to 8 players, not 1" in you.lobby.notice.text
    roster.add_folder(str(tmp_path))
    assert "bot.py" in roster.notice.text
    roster.create_bot(str(tmp_path))
    roster.add_person(" Ann ")
    for _ in range(5):
        roster.add_bot("p_random")
    names = [each.name for each in you.lobby.felt.entrants.values()]
    assert names[:5] == ["Player 1", tmp_path.name, "Ann", "Bonkers", "Bonkers II"]
    assert not roster.add_button.isEnabled()


def test_every_monkey_has_a_face_of_its_own_in_every_mood(lab):
    faces = set()
    for bot in MONKEYS:
        for mood in ("calm", "glad", "glum", "tense"):
            image = QImage(48, 48, QImage.Format.Format_RGB32)
            image.fill(0)
            with painting(image) as painter:
                draw_face(painter, QRectF(image.rect()), bot, mood)
            faces.add(bytes(image.constBits()))
    assert len(faces) == 4 * len(MONKEYS)
