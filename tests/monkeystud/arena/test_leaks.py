import json
import random
from pathlib import Path

import pytest

from gamelab.monkeystud.arena import measures
from gamelab.monkeystud.arena.heads_up import Setup
from gamelab.monkeystud.arena.leaks.ledger import LeakLedger, WhatIf
from gamelab.monkeystud.arena.leaks.situations import BANDS, ROUNDS, STRENGTHS, NamedMove
from gamelab.monkeystud.hosting.entrants import find
from gamelab.monkeystud.hosting.template import write_starter
from gamelab.monkeystud.rules.hand import View
from gamelab.monkeystud.rules.ranking import FLUSH, class_so_far
from gamelab.monkeystud.rules.recorded_hand import RecordedHand, read_hand
from tests.monkeystud.running import run

FOLD_FLUSHES = """
unchanged = play
def play(player_id, hand, history):
    made = monkeystud.hand_value_class(monkeystud.best_hand_value(hand) or 0)
    return "F" if made == monkeystud.FLUSH else unchanged(player_id, hand, history)
"""


def leaks(*bots, hands):
    *_, last = measures.leaks(Setup(find(bots), hands, 1))
    return last.result


def test_a_planted_leak_comes_first_and_its_decisions_replay(tmp_path):
    file, saved = write_starter(tmp_path / "leaky", "p_odds"), tmp_path / "costly.jsonl"
    file.write_text(file.read_text("utf-8") + FOLD_FLUSHES, "utf-8")
    printed = run("-s", 1, "leaks", file.parent, "--hands", 2000, "--save-hands", saved).stdout
    assert printed.startswith("Mend this first: leaky folds with a flush")

    pasted = printed.split("\n\n")[-1]
    hand = read_hand(pasted)
    assert (class_so_far(hand.view("a").hand), hand.player, len(hand.holes)) == (FLUSH, "a", 2)
    assert 'leaky answers "F": a fold' in run("ask", file.parent, typed=pasted).stdout
    mended = json.loads(run("ask", "p_odds", saved, "--hand", 1, "--json").stdout)
    assert mended["recorded"] == "F" != mended["reply"]


def test_a_cost_is_what_the_change_wins(bot):
    """Against one who always folds, a bet wins the ante where checking down breaks even."""
    report = leaks("p_caller", bot("def play(*view): return 'F'"), hands=600)
    assert {(leak.action, leak.better) for leak in report.leaks} == {
        (NamedMove.CHECK, NamedMove.BET)
    }
    lost = [each for each in report.leaks[0].costliest if "b:W:" in each.hand.history]
    assert [each.cost for each in lost] == [2, 2, 2]
    assert report.leaks[0].cost.value <= 2 * report.leaks[0].hands / 600


def test_every_table_adds_up_to_the_result():
    report = json.loads(
        run("-s", 1, "leaks", "p_random", "--against", "p_raiser", "--hands", 300, "--json").stdout
    )
    for table in ("by_round", "by_strength", "facing_a_bet"):
        assert sum(row["hands"] for row in report[table]) == 300
        assert sum(row["gain"] for row in report[table]) == pytest.approx(report["gain"])
    assert read_hand(json.dumps(report["costliest"][0])).player == "a"


def test_no_leak_is_found_where_other_moves_win_only_by_luck():
    rng, ledger = random.Random(1), LeakLedger()
    for _ in range(3000):
        where = rng.choice(ROUNDS), rng.choice(list(STRENGTHS)), rng.choice(BANDS)
        gain = rng.choice([-1, 1]) * 3 ** rng.randrange(4)
        what_if = WhatIf(
            *where, NamedMove.CHECK, NamedMove.BET, gain, True, 0.5, View("a", [0, 9], "")
        )
        ledger.add(RecordedHand(""), [0, 9], 0, [what_if])
    report = ledger.report(Setup(find(["p_caller", "p_raiser"]), 3000, 1), {})
    assert report.headline.startswith("No leak of p_caller’s against p_raiser is clear")
    assert [each.cost for each in report.costliest] == [27] * 3


def test_a_bot_that_keeps_notes_hears_only_whole_hands_and_saves_the_real_ones(bot):
    folder = bot("""
        import atexit, pathlib
        so_far, ends = "", []
        atexit.register(lambda: pathlib.Path(__file__ + ".ends").write_text("\\n".join(ends)))
        def play(player_id, hand, history):
            global so_far
            assert history.startswith(so_far) and (so_far or len(hand) == 2)
            so_far = history
            if ":W:" in history:
                so_far = ""
                ends.append(history)
            return "C"
    """)
    assert not leaks(folder, "p_raiser", hands=20).faults
    ends = Path(folder, "bot.py.ends").read_text().splitlines()
    assert len(ends) == 20
    assert not any("a:B:" in each or "a:F:" in each for each in ends)


def test_a_fault_in_a_line_that_was_only_tried_is_reported(bot):
    folder = bot("def play(me, hand, history): return 'C' if 'a:B:' not in history[:90] else 7")
    printed = run("-s", 1, "leaks", folder, "--against", "p_caller", "--hands", 10).stderr
    assert "play returned 7" in printed
