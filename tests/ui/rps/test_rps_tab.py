import pytest

from gamelab.rps import Move
from tests.ui.rounds.playing import press, ready


@pytest.fixture
def open_rps(open_tab, qtbot, tmp_path):
    def open_rps(source=tmp_path / "no camera.mp4"):
        tab = open_tab("rps", source)
        ready(tab.play, qtbot)
        return tab

    return open_rps


def test_the_keys_play_a_game_that_shows_its_thinking(open_rps, qtbot):
    tab = open_rps()
    page, thinking, hit_rate = tab.play, tab.play.analysis.thinking, tab.play.analysis.hit_rate
    press(page, qtbot, "s" * 20 + "a")
    losses = page.stage.match.score.losses
    assert losses >= 14
    assert page.reason.text().startswith("✓ It expected scissors.")
    assert page.reason.text().endswith(("19 times in 19.", "18 times in 18."))
    assert thinking.odds.moved[Move.SCISSORS][1] > 0.9
    assert thinking.story.text().startswith("Your habits said scissors")
    assert thinking.story.text().endswith("It went by no tells.\nSo it played rock.")
    assert hit_rate.figure.text().startswith(f"{losses} of 20")
    assert "it is reading you" in hit_rate.verdict.text()
    assert tab.minimumSizeHint().width() < 1200
    assert tab.minimumSizeHint().height() < 660

    qtbot.keyClicks(tab, "gr")  # On this page R throws nothing.
    qtbot.waitUntil(lambda: "found" in tab.giveaways.headline.text())
    assert [x.giveaway.title for x in tab.giveaways.findings] == ["You tend to throw scissors"]
    assert not tab.grab().isNull()


def test_a_player_and_level_return_on_the_next_launch(open_rps, lab, qtbot):
    page = open_rps().play
    lab.players.add("Ada")
    press(ready(page, qtbot), qtbot, "p" * 10)
    page.levels["classic"].trigger()
    press(ready(page, qtbot), qtbot, "ra")
    page.levels["classic"].trigger()
    assert page.stage.match.score.last  # Choosing what is already chosen ends no match.
    assert page.analysis.thinking.story.text().endswith("with 0 of 3 strikes.")
    page.window().close()

    again = open_rps().play
    assert (again.versus.opponent.level, again.versus.profile.total) == ("classic", 11)
    assert " of 1 " in again.analysis.hit_rate.figure.text()
