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


def run(*arguments):
    done = CliRunner().invoke(holdem, *arguments)
    return str(done.exception) if done.exception else done.output


def test_stacks_give_each_pot_and_the_chips_expected():
    table = "equity AhKh 7s7d QsJc --board 2h7hJd --stacks 50,12,30"
    answer = json.loads(run(f"{table} --json"))
    assert [pot["amount"] for pot in answer["pots"]] == [36, 36, 20]
    assert answer["players"][0]["expected"] == pytest.approx(49.70, abs=0.005)
    assert all(word in run(table) for word in ("Side pot 1", "Uncalled", "49.70"))
    with_pot = json.loads(run(f"{table} --pot 0,50 --json"))
    assert sum(odds["expected"] for odds in with_pot["players"]) == pytest.approx(92.5)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("AhJs --board 2c Jd Qh", '--board "2c Jd Qh"'),
        ("AhJs KK --board 2cJdQh --dead 3c 4c", '--dead "3c 4c"'),
        ("AhJs KK --board 2cJdQh 7s", "need quotes"),
        ("Ah Js --players 4", "need quotes"),
        ("AA KK --stacks 50 22", "not 3 amounts"),
        ("AA KK --stacks 50,0", "Seat 2"),
        ("AA KK --stacks $50,20 --pot 3bb", "mix"),
        ("AA KK --pot 3", "needs --stacks"),
    ],
)
def test_slips_in_a_shell_are_named(arguments, message):
    assert message in run(f"equity {arguments}")


def test_each_range_is_shown_as_it_was_read():
    assert "Seat 2 is 18 combos (1.4%): QQ+" in run("equity AhJs QQ,KK,AA --board 2c7d9s")


def test_flops_prints_a_line_for_each_distinct_flop():
    lines = [json.loads(line) for line in run("flops QQ+,AK JJ,AQs --json").splitlines()]
    assert (len(lines), sum(line["flops"] for line in lines)) == (1755, 22_100)
    for line in lines[::300]:
        alone = calculate(["QQ+,AK", "JJ,AQs"], line["flop"]).players[0].equity
        assert line["equity"] == pytest.approx(alone, abs=1e-9)
    preflop = calculate(["QQ+,AK", "JJ,AQs"]).players[0].equity
    assert f"seat 1 has {preflop:.2%}" in run("flops QQ+,AK JJ,AQs")
