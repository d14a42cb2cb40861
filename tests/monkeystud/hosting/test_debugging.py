import json
import subprocess
import sys
from pathlib import Path

from gamelab.monkeystud.hosting.entrants import find
from gamelab.monkeystud.hosting.lineup import Lineup
from tests.commands import gamelab

STOPS_ONCE = """
    import time
    calls = []
    def play(player_id, hand, history):
        calls.append(hand)
        if len(calls) == 1:
            breakpoint()
            time.sleep(0.05)
        return "B"
"""


def test_a_breakpoint_stops_with_no_deadline_and_json_stays_clean(bot):
    arguments = ["--debug", "--timeout", "0.01", "game", bot(STOPS_ONCE), "p_raiser", "--json"]
    done = subprocess.run(
        [sys.executable, "-m", "monkeystud", *arguments],
        input="p 1000 + len(hand)\nc\n",
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=True,
    )
    assert "(Pdb) 1002" in done.stderr
    assert [row["faults"] for row in json.loads(done.stdout)["standings"]] == [0, 0]


def test_without_debug_a_breakpoints_fault_names_the_option(bot):
    with Lineup(find([bot(STOPS_ONCE), "p_raiser"]), 1) as lineup:
        lineup.play_game(0)
    assert (
        "line 7: it reached a breakpoint. `monkeystud --debug"
        in lineup.take_faults()[0].trouble.summary
    )


def test_an_exception_opens_at_the_bots_own_line(bot):
    folder = bot("import json\ndef play(*view):\n    secret = 6 * 7\n    json.loads('{')")
    done = gamelab(
        "monkeystud", "--debug", "game", folder, "p_raiser", input="p secret\nq\n", status=1
    )
    assert "bot.py(4)play()" in done.stdout
    assert "(Pdb) 42" in done.stdout
    assert "The run ends at mine’s exception" in done.stderr


def test_debugged_bots_keep_their_own_modules_and_play_as_isolated_ones(bot):
    source = "import random, plan\ndef play(*view): return random.choice(plan.MOVES)"
    folders = [bot(source, name) for name in ("one", "two")]
    for folder, moves in zip(folders, ("CB", "FB"), strict=True):
        Path(folder, "plan.py").write_text(f"MOVES = '{moves}'")
    options = ["-s", 1, "--log-level", "DEBUG", "game", *folders]
    isolated = gamelab("monkeystud", *options).stdout
    assert gamelab("monkeystud", "--debug", *options).stdout == isolated
    assert "a:F:" not in isolated
