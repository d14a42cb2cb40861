"""Hole cards in logs and saved hands, and asking a bot about them again."""

import json
from pathlib import Path

import pytest

from gamelab.errors import BadInput
from gamelab.monkeystud.arena.hand_files import outcome, read_hands, split_hands
from gamelab.monkeystud.rules.history import amounts
from gamelab.monkeystud.rules.recorded_hand import read_hand
from tests.monkeystud.running import run

HISTORY = "a:S:9 b:S:9 a:A:1 b:A:1 a:D:xx b:D:xx a:U:3d b:U:8h a:B:2 b:C:2 b:B:6 a:F:0 b:W:12"
SAVED = json.dumps({"history": HISTORY, "holes": {"a": "3c", "b": "9s"}})


def test_saved_hands_and_the_log_hold_every_hole_card_that_the_bots_got(bot, tmp_path):
    folder = bot("""
        def play(player_id, hand, history):
            if ":W:" in history:
                with open(f"{__file__}.{player_id}", "a") as file:
                    print(hand[0], file=file)
            return "B" if hand[0] > 30 else "F"
    """)
    file = tmp_path / "hands.jsonl"
    options = ["--num-games", 2, "--jobs", 1, "--save-hands", file]
    log = run("-s", 1, "--log-level", "DEBUG", "tournament", *options, folder, folder).stdout
    dealt = [Path(folder, f"bot.py.{each}").read_text().split() for each in "ab"]
    holes = [{"a": int(a), "b": int(b)} for a, b in zip(*dealt, strict=True)]
    assert [read_hand(each).holes for each in read_hands(file)] == holes
    assert [read_hand(each).holes for each in split_hands(log)] == holes
    copied = log.replace(" is ", "\xa0is\xa0").replace("ACTION", "\x1b[32mACTION\x1b[0m")
    assert [read_hand(each).holes for each in split_hands(copied)] == holes
    assert json.loads(read_hands(file)[-1])["game"] == 2


def test_hands_are_not_saved_over_a_bot(bot):
    folder = bot("def play(*view): return 'C'")
    with pytest.raises(BadInput, match="would be lost"):
        run("game", folder, "p_raiser", "--save-hands", Path(folder, "bot.py"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_fault_report_is_asked_again_as_it_was_printed(bot, tmp_path, encoding):
    folder = bot("def play(i, hand, history): return 'C' if len(hand) < 3 else None")
    reports = run("-s", 1, "game", folder, "p_raiser").stderr
    file = tmp_path / "faults.txt"
    file.write_text(reports, encoding, newline="\r\n")
    assert set(read_hand(read_hands(file)[1]).holes) == {"a", "b"}
    assert run("ask", folder, file, "--hand", 2).exit_code == 1

    bot("def play(i, hand, history):\n    print('holding', len(hand))\n    return 'B'")
    done = run("ask", folder, file, "--hand", 2)
    assert (done.exit_code, done.stderr) == (0, "mine | holding 3\n")
    assert 'mine answers "B": a raise.' in done.stdout


def test_a_whole_hand_is_asked_decision_by_decision():
    assert run("ask", "p_caller", "--player", "a", typed=SAVED).stdout.splitlines() == [
        "Round 1, holding 3c 3d (pair of 3s): pot 2, nothing to call.",
        '  p_caller answers "C": a check. The record has a bet.',
        "Round 1, holding 3c 3d (pair of 3s): pot 12, 6 to call.",
        '  p_caller answers "C": a call. The record has a fold.',
    ]
    second = run("ask", "p_raiser", "--player", "a", "--decision", 2, "--json", typed=SAVED)
    assert json.loads(second.stdout)["history"] == HISTORY.partition(" a:F")[0]
    assert outcome(read_hand(SAVED)) == f"b takes {amounts(HISTORY, 'W')['b']} without a showdown"


@pytest.mark.parametrize(
    ("options", "text", "words"),
    [
        ([], SAVED, "--player whose seat p_caller takes: a or b"),
        (["--player", "z"], SAVED, "no player “z”"),
        (["--player", "a"], HISTORY, "does not show a’s hole card"),
        (["--player", "b", "--decision", 2], SAVED, "has 1 decision"),
        ([], f"{SAVED}\n{SAVED}", "holds 2 hands"),
        (["--hand", 2], SAVED, "holds 1 hand"),
        ([], "", "no history here"),
    ],
)
def test_an_unclear_question_is_refused(options, text, words):
    with pytest.raises(BadInput, match=words):
        run("ask", "p_caller", *options, typed=text)
