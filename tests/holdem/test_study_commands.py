import json
import shlex

import pytest
from click.testing import CliRunner

from gamelab.errors import BadInput
from gamelab.holdem import calculate
from gamelab.holdem.commands import holdem
from gamelab.holdem.study import advice


@pytest.fixture(autouse=True)
def _smaller_samples(monkeypatch):
    monkeypatch.setattr(advice, "_FINE_SECONDS", 0.5)


def run(line):
    return CliRunner().invoke(holdem, shlex.split(line), catch_exceptions=False).output


def both(line):
    """The words, and the JSON."""
    return run(line), json.loads(run(f"{line} --json"))


def test_call():
    words, found = both(
        "call AhKh 7s7d QsJc --board 2h7hJd --pot 43.5 --to-call 28.5 --stacks 50,12,30"
    )
    assert "bets of 1.50 + 12 + 30, it gains 1.20 (exact)." in words
    assert (found["verdict"], round(found["value"], 2)) == ("Call", 1.2)
    assert sum(found["expected"]) == pytest.approx(72)


def test_shove():
    words, found = both("shove Kh7d random --pot 1.5 --to-call 0,5 --stacks 10,10 --calls 35%")
    assert "Read as 0.50 to call into 1.50" in words
    equity = calculate(["Kh7d", "35%"]).players[0].equity
    assert found["value"] == pytest.approx((808 * 1.5 + 417 * (20 * equity - 9.5)) / 1225)


def test_aces_call_whoever_else_does():
    found = json.loads(run("call AsAd" + " random" * 8 + " --pot 4.5 --to-call 3 --json"))
    assert (found["verdict"], round(found["value_if_they_fold"], 2)) == ("Call", 3.39)
    assert found["value"] == pytest.approx(6.35, abs=4 * found["std_error"])


def test_a_call_costs_what_was_typed():
    found = json.loads(run("call Qh9d 15% --pot 16.5 --to-call 9 --stacks 10,30 --json"))
    assert (found["verdict"], found["cost"], round(found["value"], 2)) == ("Fold", 9, -0.67)


def test_a_shove_is_ranked_below_a_better_call():
    _, found = both(
        "shove KhQd AA,AK,QJs,JTs,T8s,QTs --board Ks9c4h2d7s --pot 150 --to-call 50 "
        '--stacks 120,120 --calls "top pair+"'
    )
    assert [option["name"] for option in found["options"]] == ["Call", "Shove", "Fold"]
    assert found["verdict"] == "Call"
    assert (found["value_of_calling"], found["value"]) == pytest.approx((50, 15))


def test_a_call_on_the_flop_pays_for_one_card():
    line = "call 6h5h AsKd --board Kh9h2c --pot 200 --to-call 100 --stacks "
    words, found = both(line + "1000,1000")
    assert found["verdict"] == "It depends"
    assert "The call buys only one card: the hand is ahead after the turn 20.00%" in words
    assert found["must_win_later"] == pytest.approx(200)
    assert run(line + "100,1000").count("Call. On average, calling gains 16.67") == 1


def test_a_shove_from_the_button():
    line = "shove Ah5d random random --pot 1.5 --to-call 1 --stacks 10,10,10 --calls 20% --json"
    found = json.loads(run(line))
    assert (found["verdict"], found["paid"]) == ("Shove or call", [0, 0.5, 1])
    assert found["value"] == pytest.approx(0.38, abs=0.02)


def test_a_shove_into_ranges_that_rarely_fit():
    found = json.loads(run("shove" + " QQ+,AK" * 6 + " --pot 6 --bet 10 --calls QQ+,AK --json"))
    assert found["value"] == pytest.approx(66 / 6 - 10, abs=4 * found["std_error"])


def test_the_prizes_fold_what_the_chips_call():
    line = (
        "call random unknown unknown ATo --seat 4 --folded 2,3 --stacks 6000,3000,500,3000 "
        "--paid 6000,0,0,400 --pot 6400 --json"
    )
    found = [json.loads(run(line + more)) for more in ("", " --payouts 50,30,20")]
    assert [(each["verdict"], round(each["equity_needed"], 3)) for each in found] == [
        ("Call", 0.433),
        ("Fold", 0.723),
    ]


def test_an_out_leaves_the_hand_ahead_of_a_range():
    assert json.loads(run("outs Ah2d AK --board As9d5c --json"))["outs"] == ["2c", "2h", "2s"]


def test_what_a_hand_flops():
    pair, suited = (json.loads(run(f"range {hand} --json"))["flops"] for hand in ("7h7d", "AKs"))
    assert (pair["Set"], pair["Four of a kind"]) == (2112 / 19600, 48 / 19600)
    assert suited["Flush draw"] == 55 * 39 / 19600
    assert suited["Flush"] + suited["Straight flush"] == pytest.approx(165 / 19600)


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
        ("call AA KK --pot 9 --to-call 3 --folded 5", "seats from 1 to 2"),
        ("call AA KK --blinds 1,2 --positions SB", "a position for each"),
        ("range AA --keep set", "needs a flop"),
        ("range AA KK", "in quotes"),
        ("saved delete scenario Nothing", "No saved scenario"),
    ],
)
def test_bad_input_is_named(line, message):
    with pytest.raises(BadInput, match=message):
        run(line)
