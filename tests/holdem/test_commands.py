import json
import os
import subprocess
import sys
from dataclasses import asdict

import pytest
from click.testing import CliRunner

from gamelab.holdem import calculate
from gamelab.holdem.commands import holdem
from tests.commands import gamelab


def test_json_is_the_same_as_calculate():
    expected = calculate(["A♥ J♠", "15%", "random"], "2cJdQh", "9s", trials=50_000, seed=3)
    done = gamelab(
        "holdem", "equity", "A♥ J♠", "15%", "--players", 3, "--board", "2cJdQh", "--dead", "9s",
        "--trials", 50_000, "--seed", 3, "--json",
    )  # fmt: skip
    assert json.loads(done.stdout) == json.loads(json.dumps(asdict(expected)))
    assert list(json.loads(done.stdout)["players"][0]) == [
        "win", "tie", "lose", "equity", "std_error", "hand_ranks",
    ]  # fmt: skip


def test_bad_input_exits_with_2_and_names_it():
    done = gamelab("holdem", "equity", "AcKd", "QQ+,\x1b[2J", "--json", status=2)
    assert (done.stdout, "Seat 2: “\\x1b”" in done.stderr) == ("", True)


def test_the_table_says_how_its_figures_were_found():
    text = CliRunner().invoke(holdem, "equity AcAs KhKd --at-least").output
    for expected in ("81.26% exact", "0.38%", "or better", "all 1,712,304 showdowns"):
        assert expected in text
    assert "±" in CliRunner().invoke(holdem, "equity AcAs KhKd --trials 1000").output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("AA", "Add a hand"),
        ("AA KK QQ --players 2", "fewer than the 3 hands"),
        ("AA --players 99999999999", "2 to 10 players"),
    ],
)
def test_the_number_of_players_is_checked(arguments, message):
    assert message in str(CliRunner().invoke(holdem, f"equity {arguments}").exception)


def test_help_and_the_package_import_nothing_heavy():
    script = "import sys, gamelab.holdem.commands; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_first_launch_compiles_in_a_child_that_ends_when_cancelled(tmp_path):
    script = """
import psutil
from gamelab.holdem.engine import precompile
from gamelab.holdem.ranking import five_cards
waiting = precompile.warm_up()
next(waiting)
print(len(psutil.Process().children()), len(five_cards._classify.signatures))
waiting.close()
print(len(psutil.Process().children()))
"""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    assert done.stdout.split() == [b"1", b"0", b"0"], done.stderr
