"""The fourteen defects of the original program, none of which may come along."""

import json
import re
from pathlib import Path

import pytest

from gamelab.monkeystud.hosting.entrants import find
from gamelab.monkeystud.hosting.lineup import Lineup
from gamelab.monkeystud.rules.history_parser import read_history
from tests.commands import gamelab
from tests.monkeystud.running import run

CALLER = "def play(player_id, hand, history): return 'C'"


def monkeystud(*arguments, **options):
    return gamelab("monkeystud", *arguments, **options)


def histories(*bots, seed=1):
    """One game's histories and faults."""
    played = []
    with Lineup(find(bots), seed, deadline=5) as lineup:
        lineup.play_game(0, played.append)
    return played, lineup.take_faults()


def test_a_dead_bot_does_not_hang_the_engine(bot):
    played, faults = histories(bot("import os\ndef play(*view): os._exit(1)"), "p_raiser")
    assert played[-1].split()[-1].startswith("b:W")
    assert faults[-1].benched


def test_a_decision_has_a_time_limit(bot):
    sleeper = bot("import time\ndef play(*view): time.sleep(600)")
    done = monkeystud("--timeout", "0.1", "game", sleeper, "p_raiser", "--json")
    assert json.loads(done.stdout)["winner"] == "b"
    assert "No answer within 0.1 s" in done.stderr


def test_a_failed_call_does_not_repeat_the_last_reply(bot):
    once = bot(
        "def play(i, h, history): return 'B' if len(h) == 2 and ':A:1 ' in history else 1 / 0"
    )
    played, _ = histories(once, "p_caller")
    assert played[0].count("a:B:") == 1


def test_bots_share_no_names(bot):
    source = "MOVE = '{}'\ndef play(*view): return MOVE"
    first, second = bot(source.format("B"), "one"), bot(source.format("C"), "two")
    done = monkeystud("--subprocess=False", "--log-level", "DEBUG", "game", first, second)
    assert "a:B:" in done.stdout
    assert "b:B:" not in done.stdout
    refused = monkeystud("--subprocess=False", "game", first, bot("", "empty"), status=2)
    assert "does not define play" in refused.stderr


def test_editing_the_hand_changes_nothing(bot):
    cheat = bot("def play(i, hand, history):\n    hand[:] = [43, 51, 59, 35]\n    return 'C'")
    assert histories(cheat, "p_raiser")[0] == histories("p_caller", "p_raiser")[0]


def test_verify_fails_with_a_status(bot):
    assert "ZeroDivision" in monkeystud("verify", bot("def play(*v): 1 / 0"), status=1).stdout
    assert "line 1" in monkeystud("verify", bot("def play(", "broken"), status=2).stderr


def test_verify_times_the_bot_itself(bot):
    slow = bot("import time\ndef play(*view):\n    time.sleep(0.3)\n    return 'B'")
    said = monkeystud("--max-time", 0.001, "verify", slow, status=1).stdout
    assert re.search(r"failed: ([3-9]\d\d\.\d ms|[\d.]+ s) a call", said)


def test_a_seed_repeats_a_bot_that_uses_random(bot):
    dice = bot("import random\ndef play(*view): return random.choice('CB')")
    assert histories(dice, dice) == histories(dice, dice) != histories(dice, dice, seed=2)
    # Nor does a bot draw on the generator that shuffles the deck.
    greedy = bot("import random\ndef play(*view): return random.random() * 0 or 'C'", "greedy")
    assert histories(greedy, "p_raiser") == histories("p_caller", "p_raiser")


def test_human_hides_hole_cards_and_exits(bot):
    blabber = bot("""
        import monkeystud
        def play(player_id, hand, history):
            print("secret", monkeystud.card_str(hand[0]))
            with open(__file__ + ".holes", "a") as file:
                if ":W:" in history:
                    print(monkeystud.card_str(hand[0]), file=file)
            return "B"
    """)
    done = monkeystud("--seed", 1, "--log-level", "DEBUG", "human", blabber, input="f\n" * 500)
    hands = done.stdout.split("── Hand")[1:]
    holes = Path(blabber, "bot.py.holes").read_text().split()
    assert len(hands) == len(holes) > 20
    for hand, hole in zip(hands, holes, strict=True):
        assert hole not in hand.partition("mine shows")[0]
    assert "secret" not in done.stdout + done.stderr
    assert "mine wins the game" in done.stdout


def test_a_game_needs_two_to_eight_bots(bot):
    assert "not 9" in monkeystud("game", *["p_random"] * 9, status=2).stderr
    assert "not 1" in monkeystud("game", "p_random", status=2).stderr
    broken = bot("def play(*view): pass")
    assert "0 passed" in monkeystud("--verify=True", "game", broken, broken, status=2).stderr


def test_a_game_names_its_winner_and_namesakes_differ(bot):
    twins = bot(CALLER, "left/twin"), bot("def play(*view): return 'B'", "right/twin") + "/"
    done = monkeystud("--log-level", "INFO", "game", *twins)
    assert re.match(r"(left/twin \(a\)|right/twin \(b\)) wins", done.stdout)
    assert [entrant.name for entrant in find([*twins, *twins])] == [
        "left/twin", "right/twin", "left/twin#2", "right/twin#2",
    ]  # fmt: skip


def test_a_bot_imports_the_file_beside_it(bot):
    folders = [bot("from plan import play", name) for name in ("one", "two")]
    for folder, move in zip(folders, "BF", strict=True):
        Path(folder, "plan.py").write_text(f"def play(*view): return '{move}'")
    played, faults = histories(*folders)
    assert "a:B:2 b:F:0" in played[0]
    assert not faults


def test_an_error_in_the_end_of_hand_call_is_reported_and_stops_nothing(bot):
    careless = bot("def play(i, hand, history): return 'B' if len(hand) < 5 else 'C'")
    result = run("--seed", 1, "tournament", "--num-games", 9, "--json", careless, *["p_raiser"] * 8)
    rows = json.loads(result.stdout)["standings"]
    assert [(row["id"], row["sat_out"]) for row in rows if row["faults"]] == [("a", False)]
    assert {row["games"] for row in rows} == {8}
    assert "mine (error in the end-of-hand call)" in result.stderr


def test_a_bot_that_fails_to_learn_keeps_its_memory_and_fails_verify(bot):
    source = """
        hands = 0
        def play(i, hand, history):
            global hands
            if ":W:" in history:
                hands += 1
                raise KeyError(hands)
            return "C"
        """
    with Lineup(find([bot(source), "p_raiser"]), seed=1) as lineup:
        hands = lineup.play_game(0).hands
    assert lineup.take_faults()[-1].trouble.summary.endswith(f"KeyError: {hands}")
    assert run("verify", bot(source)).exit_code == 1


@pytest.mark.parametrize("command", ["human", "verify"])
def test_ids_are_safe_strings(bot, command):
    source = """
        def play(player_id, hand, history):
            assert player_id.isalpha() and (f"{player_id}:S:" in history or ":W:" in history)
            return "B"
    """
    awkward = bot(source, "my bot")
    if command == "verify":
        assert "passed" in monkeystud("--max-time", 10_000, "verify", awkward).stdout
        return
    done = monkeystud("--log-level", "DEBUG", "human", awkward, awkward, input="c\n" * 500)
    history = read_history(re.search("HISTORY\t.*", done.stdout)[0])
    assert {token.split(":")[0] for token in history.split()} == {"human", "a", "b"}
    assert not done.stderr
