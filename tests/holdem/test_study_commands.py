import json
import shlex

import pytest
from click.testing import CliRunner

from gamelab.errors import BadInput
from gamelab.holdem import calculate
from gamelab.holdem.commands import holdem


def run(line):
    return CliRunner().invoke(holdem, shlex.split(line), catch_exceptions=False).output


def both(line):
    """The words, and the JSON."""
    return run(line), json.loads(run(f"{line} --json"))


def test_call():
    words, found = both(
        "call AhKh 7s7d QsJc --board 2h7hJd --pot 43.5 --to-call 28.5 --stacks 50,12,30"
    )
    assert "Call. On average, calling gains 1.20 (exact)." in words
    assert (found["verdict"], round(found["value"], 2)) == ("Call", 1.2)
    assert sum(found["expected"]) == pytest.approx(72)


def test_shove():
    words, found = both("shove Kh7d random --pot 1.5 --to-call 0,5 --stacks 10,10 --calls 35%")
    assert "Read as 0.50 to call into 1.50" in words
    equity = calculate(["Kh7d", "35%"]).players[0].equity
    assert found["value"] == pytest.approx((808 * 1.5 + 417 * (20 * equity - 9.5)) / 1225)


def test_outs():
    words, found = both("outs 6h5h JJ+,77,AJs --board 2h7hJd")
    assert "9 outs" in words
    assert all(found["next_cards"][card]["equity"] > found["equity"] for card in found["outs"])


def test_range():
    words, found = both('range "{100:KK+,50:88,AQs}" --board Kh9h4c2s --keep "flop:top pair+"')
    assert "17 combos (1.3%): KK+,88:0.5,AQs:0.5" in words
    assert (found["range"], found["hits"]) == ("KK+", {"Set": 3, "Overpair": 6})


def test_compare():
    words, found = both("compare AA,KK QQ --board Kh9h4c2s3d")
    assert "Hands with 75% or more" in words
    assert [(each["equity"], len(each["combos"])) for each in found["players"]] == [(1, 9), (0, 6)]


def test_saved(tmp_path):
    path = shlex.quote(str(tmp_path / "work.json"))
    assert "18 combos" in run("saved add Mine QQ+")
    run("saved add Mine KK+ --update")
    run("saved rename range Mine Best")
    run(f"saved export {path}")
    run("saved delete range Best")
    assert json.loads(run(f"saved import {path} --json"))["ranges"] == 1
    words, found = both("saved list")
    assert ("Best" in words, found) == (True, {"ranges": {"Best": "KK+"}, "scenarios": {}})


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("outs AhJs random --board 2c Jd Qh", 'need quotes: --board "2c Jd Qh"'),
        ("outs AA random --board 2cJdQh", "two known cards"),
        ("call AA KK --pot 9 --to-call 3 --seat 3", "Seat 3 is not in the hand"),
        ("shove AA KK QQ 22 --pot 9 --bet 3 --calls AA --calls KK", "once for each of the 3"),
        ("range AA --keep set", "needs a flop"),
        ("range AA KK", "in quotes"),
        ("saved delete scenario Nothing", "No saved scenario"),
    ],
)
def test_bad_input_is_named(line, message):
    with pytest.raises(BadInput, match=message):
        run(line)
