import csv
import json
import random
import signal
from collections import Counter
from html.parser import HTMLParser
from itertools import permutations, product

import pytest

from gamelab.errors import BadInput
from gamelab.monkeystud.arena.contest import legs, ranking, running
from gamelab.monkeystud.arena.contest.hand_ins import list_hand_ins, unpack
from gamelab.monkeystud.hosting.seating import table_for
from gamelab.work import finish
from tests.monkeystud.arena.hand_ins import CALLER, FOLDER, RAISER, write
from tests.monkeystud.running import run
from tests.zips import zipped

HOSTILE = "=1+1&lt;b&gt;'é"


class Text(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.pieces = []
        self.feed(page)

    def handle_data(self, data):
        self.pieces.append(data)


def test_a_class_is_ranked_and_written_up(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "LEAK_HANDS", 50)
    reads_data = (
        "from . import cards\nMOVE = open('data/move.txt').read()\nplay = cards.always(MOVE)"
    )
    from_above = "from cy import more\ndef play(*call): return open('cy/move').read()"
    files = {
        "ana.zip": zipped(
            {
                "hw/bot.py": reads_data,
                "hw/cards.py": "def always(move): return lambda i, hand, history: move",
                "hw/data/move.txt": "B",
            }
        ),
        "cy/bot.py": from_above,
        "cy/more.py": "",
        "cy/move": "B",
        f"{HOSTILE}.py": FOLDER.replace(
            "    return", "    assert ':W:' not in history\n    return"
        ),
        "di/bot.py": "open('C:\\\\Users\\\\di\\\\Move.txt')",
        "di/data/move.txt": "C",
    }
    folder, out = write(tmp_path / "class", files), tmp_path / "out"
    result = run("--seed", 1, "contest", folder, "--games", 7, "--out", out, "--jobs", 1, "--json")
    assert "not sandboxed" in result.stderr
    found = json.loads(result.stdout)
    rows = [(x["rank"], x["name"], x["wins"], x["faults"] > 0) for x in found["standings"]]
    assert rows == [(1, "ana", 12, False), (1, "cy", 12, False), (3, HOSTILE, 0, True)]
    assert found["verdict"].startswith("ana and cy tie for first")
    [rejected] = found["rejected"]
    assert rejected["name"] == "di"
    assert rejected["reason"].endswith('Open Path(__file__).parent / "data/move.txt" instead.')

    page = Text((out / "index.html").read_text("utf-8")).pieces
    assert HOSTILE in page
    assert "monkeystud --seed 1 contest FOLDER --games 8" in page
    with (out / "marks.csv").open(encoding="utf-8-sig") as file:
        marks = [(row["name"], row["percent_won"]) for row in csv.DictReader(file)]
    assert marks == [("ana", "75.0"), ("cy", "75.0"), (f"'{HOSTILE}", "0.0"), ("di", "")]
    report, *others = (each.read_text("utf-8") for each in sorted((out / "reports").iterdir()))
    assert len(others) == 3
    for words in ("Rank 3 of 3", "Folded with", "end-of-hand call", "line 2: AssertionError"):
        assert words in report
    assert "contest" not in report  # Nor any path of the copies that were played.

    with pytest.raises(BadInput, match="would be lost"):
        run("contest", folder, "--out", out)


def test_a_bot_that_hangs_in_its_trial_costs_no_more_time(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "LEAK_HANDS", 10)
    log = tmp_path / "launches"
    hangs = (
        f"open({str(log)!r}, 'a').write('x')\ndef play(*call):\n    __import__('time').sleep(99)"
    )
    folder = write(tmp_path / "class", {"ana.py": CALLER, "bo.py": hangs, "cy.py": RAISER})
    rules = legs.Rules(1, games=2, clock=0.001, deadline=legs.SPARE_SECONDS)
    results = finish(running.run(folder, tmp_path / "out", rules, jobs=1))
    entry, _ = results.standings[-1]
    assert (entry.name, entry.wins, entry.forfeits) == ("bo", 0, {legs.OUT_OF_TIME: 4})
    assert log.read_text() == "x"
    assert "line 3" in next(iter(entry.faults))[0].trouble.details or not hasattr(signal, "SIGUSR1")


def contestants(tmp_path, files):
    unpacked = [
        (each.name, unpack(each, tmp_path / each.name))
        for each in list_hand_ins(write(tmp_path / "class", files))
    ]
    return [legs.Contestant(name, files, files.bot) for name, files in unpacked]


def test_a_slow_bot_forfeits_the_rest_of_its_leg(tmp_path):
    slow = "import time\ndef play(*call):\n    time.sleep(0.5)\n    return 'B'"
    pair = contestants(tmp_path, {"ana.py": FOLDER, "bo.py": slow})
    rules = legs.Rules(1, games=6, clock=(2 - legs.SPARE_SECONDS) / 3)  # Two seconds in all.
    leg = legs.play_leg(pair[::-1], rules)
    assert (leg.winners, leg.forfeit) == ([1, 1, 1], legs.Forfeit(0, legs.OUT_OF_TIME, 3))


def test_the_legs_mirror_each_other_and_no_file_survives_between_them(tmp_path):
    notes = "import os\nassert not os.path.exists('notes')\nopen('notes', 'w').close()\n" + RAISER
    pair = contestants(tmp_path, {"ana.py": notes, "bo.py": RAISER})
    there, back = (legs.play_leg(seats, legs.Rules(3, games=20)) for seats in (pair, pair[::-1]))
    assert (there.forfeit, back.forfeit) == (None, None)
    assert there.winners == back.winners
    assert set(there.winners) == {0, 1}


def test_rank_intervals_hold_the_true_ranks_and_equals_are_tied():
    rng, strengths = random.Random(1), [8, 4, 4, 2, 1.8, 1]
    held = tied = 0
    for _ in range(100):
        wins = [[0] * 50 for _ in strengths]
        for deal, (one, other) in product(range(50), permutations(range(6), 2)):
            chance = strengths[one] / (strengths[one] + strengths[other])
            wins[one if rng.random() < chance else other][deal] += 1
        places = ranking.places(wins)
        held += sum(places[bot].best <= bot + 1 <= places[bot].worst for bot in range(6))
        tied += places[1].rank == places[2].rank
        assert (places[0].rank, places[0].is_tied) == (1, False)
    assert held >= 0.95 * 600
    assert tied >= 90


@pytest.mark.parametrize("entrants", [9, 13, 16, 41])
def test_a_large_tournament_gives_everyone_the_same_number_of_games(entrants):
    players = list(map(str, range(entrants)))
    for games in range(-(-entrants // 8), 130):
        tables = [table_for(players, number, games, seed=games) for number in range(games)]
        assert all(4 <= len(set(table)) == len(table) <= 8 for table in tables)
        played = Counter(player for table in tables for player in table)
        assert {played[player] for player in players} == {8 * games // entrants}
