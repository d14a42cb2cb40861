import json
import random
import re

import pytest
from click.testing import CliRunner

from benchmarks.played_hands import RandomHand
from gamelab.holdem.commands.stats import stats
from gamelab.holdem.history.example import EXAMPLE
from gamelab.holdem.history.listing import EVERY_HERO, Filter, HandCollection, played_by
from gamelab.holdem.history.statistics import ALL, conduct_in, statistics_of
from gamelab.holdem.history.winnings import winnings_of
from tests.commands import gamelab
from tests.holdem.history.test_review import hands_in
from tests.holdem.history.test_sites import IGNITION, STARS


def own_hands(text, name="Hero"):
    return played_by(name, HandCollection(hands_in(text)).seen_by(name))


def in_tournament(number):
    text = EXAMPLE.replace("#1: ", f"#9{number}: Tournament #{number}, ")
    return text.replace("$", "")


def test_the_rates_match_a_count_of_the_text():
    rng = random.Random(4)
    played = [RandomHand(rng, number, shoving=0) for number in range(150)]
    turns, put_in, raised, re_raised, flops, showdowns = (set() for _ in range(6))
    for number, each in enumerate(played):
        before = each.text.split("*** ")[1]
        deeds = re.findall(r"(?m)^Hero: (\w+)", before)
        raisers = re.findall(r"(?m)^(.+): (?:raises|bets) ", before)
        for hands, is_so in [
            (turns, deeds), (put_in, {"calls", "raises"} & {*deeds}), (raised, "raises" in deeds),
            (re_raised, raisers[1:2] == ["Hero"]), (flops, each.board and "folds" not in deeds),
            (showdowns, "Hero: shows" in each.text),
        ]:  # fmt: skip
            hands |= {number} if is_so else set()
    by_position = statistics_of(own_hands("\n".join(each.text for each in played)))
    overall = by_position.pop(ALL)
    found = {name: {int(own.hand.id) for own in rate.hands} for name, rate in overall.rates.items()}
    assert found == {"vpip": put_in, "pfr": raised, "three_bet": re_raised, "wtsd": showdowns}
    assert (overall.rates["vpip"].chances, overall.rates["wtsd"].chances) == (
        len(turns),
        len(flops),
    )
    assert len(turns) < len(played) == sum(len(each.hands) for each in by_position.values())
    nets = [each.won["Hero"] - each.paid["Hero"] for each in played]
    assert overall.figures["bb_per_100"].value == pytest.approx(sum(nets) / len(played))


@pytest.mark.parametrize(("stack", "three_bet"), [("20.00", False), ("0.60", None)])
def test_a_3_bet_is_a_chance_only_with_chips_to_raise(stack, three_bet):
    text = STARS.replace("Cy ($20.00", f"Cy (${stack}")
    assert conduct_in(own_hands(text, "Cy")[0]) == (False, False, three_bet, None)
    assert conduct_in(own_hands(text, "Ann")[0]) == (True, True, None, False)


def test_no_two_units_are_added_together():
    euros = EXAMPLE.replace("$", "€").replace("#1:", "#2:")
    play = EXAMPLE.replace("$", "").replace("#1:", "#3:")
    hands = own_hands(EXAMPLE + euros + play + EXAMPLE + "".join(map(in_tournament, (7, 8, 9))))
    assert [(title, each.actual[-1]) for title, each in winnings_of(hands).items()] == [
        ("Tournaments, in big blinds", 250.5),
        *((f"PokerStars tournament {number}", 41.75) for number in (7, 8, 9)),
        ("Cash, in big blinds", 167), ("Cash, in $", 41.75), ("Cash, in €", 41.75),
        ("Play money", 41.75), ("Play money, in big blinds", 83.5),
    ]  # fmt: skip


def test_a_position_is_no_person_and_a_person_has_several_names():
    collection = HandCollection(hands_in(IGNITION + STARS))
    assert collection.names(9) == ["Hero", "Ann", "Bo (host)", "Cy"]
    assert len(played_by(EVERY_HERO, collection.seen_by(EVERY_HERO))) == 2


@pytest.mark.parametrize(
    ("wanted", "ids"),
    [
        (Filter(stakes="$0.10/$0.20"), ["5"]), (Filter(position="HJ"), ["1"]),
        (Filter(since="2026-01-02"), ["5"]), (Filter(until="2025-03-01"), ["1"]),
        (Filter(game="omaha"), []), (Filter(), ["1", "5"]),
    ],
)  # fmt: skip
def test_filters(wanted, ids):
    assert [own.hand.id for own in own_hands(EXAMPLE + IGNITION) if wanted.passes(own)] == ids


def test_the_command_counts_one_kind_and_says_so(tmp_path):
    (tmp_path / "a.txt").write_text(EXAMPLE + IGNITION + in_tournament(7), encoding="utf-8")
    done = gamelab("holdem", "stats", tmp_path, "--json")
    found = json.loads(done.stdout)
    assert (found["hands"], found["vpip"], found["three_bet"]) == (2, 1, None)
    assert found["bb_per_100"] == pytest.approx(50 * (83.5 + 3.75))
    assert "1 hand of --kind tournament" in done.stderr
    table = CliRunner().invoke(stats, [str(tmp_path), "--stakes", "0,1/0,2"]).stdout
    assert ("+375.0" in table, "HJ" in table) == (True, False)
