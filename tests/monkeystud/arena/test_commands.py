import json
import re
from pathlib import Path

import pytest

from gamelab.errors import BadInput
from gamelab.monkeystud.arena.standings import Row, Standings
from gamelab.monkeystud.hosting.entrants import Entrant, find
from tests.monkeystud.running import run


def test_a_game_is_the_first_game_of_a_tournament():
    bots = ["p_random", "p_computer", "p_raiser", "--json"]
    game = json.loads(run("--seed", 5, "game", *bots).stdout)
    first = json.loads(run("--seed", 5, "tournament", "--num-games", 1, *bots).stdout)
    assert (game["winner"], game["hands"]) == (first["standings"][0]["id"], first["hands"])


def test_the_starter_bot_beats_p_random_and_is_never_overwritten(tmp_path):
    folder = tmp_path / "Zoë’s [bold]bot"
    run("new-bot", folder)
    printed = run("--seed", 1, "tournament", "--num-games", 40, folder, "p_random").stdout
    assert re.search(
        r"a +Zoë’s \[bold\]bot +40 +\d+ +[\d.]+% +[\d.]+%–[\d.]+% +[\d.]+ .s +0\n", printed
    )
    assert "Zoë’s [bold]bot wins, clearly" in printed
    with pytest.raises(BadInput, match="already exists"):
        run("new-bot", folder)


def test_log_levels_print_the_originals_lines():
    bots = ["p_raiser"] * 27
    info = run("--log-level", "INFO", "tournament", "--num-games", 2, *bots).stdout.splitlines()
    assert [line.split("\t")[0] for line in info[:4]] == ["TABLE", "BOTFIGHT"] * 2
    _, index, games, *wins = info[3].split("\t")
    counts = [int(each.split(":")[1]) for each in wins]
    assert (index, games, len(counts), sum(counts)) == ("1", "2", 27, 2)
    assert counts == sorted(counts, reverse=True)
    assert find(bots)[-1].id == "aa"

    options = ["--catch-exceptions", "true", "-s", 1, "--log-level", "DEBUG"]
    debug = run(*options, "game", "p_raiser", "p_caller").stdout.splitlines()
    assert debug[0] == "CHIPS\ta:p_raiser:1000 b:p_caller:1000"
    assert {line.split("\t")[0] for line in debug[:-1]} == {"CHIPS", "ACTION", "HISTORY"}
    assert re.fullmatch(r"CHIPS\ta:p_raiser:(0|2000) b:p_caller:(0|2000)", debug[-2])


def test_json_stays_clean_and_bot_output_stays_text(bot):
    noisy = bot("def play(*view):\n    print('\\x1b[2Jboo')\n    return 'B'")
    done = run("--log-level", "DEBUG", "tournament", "--num-games", 3, noisy, "p_raiser", "--json")
    standings = json.loads(done.stdout)["standings"]
    assert sorted((row["id"], row["name"], row["games"], row["faults"]) for row in standings) == [
        ("a", "mine", 3, 0),
        ("b", "p_raiser", 3, 0),
    ]
    assert "mine | \\x1b[2Jboo" in done.stderr


def test_verify_drops_a_failure_and_leaves_its_letter_unused(bot):
    options = ["--verify", "yes", "--max-time", 10_000]
    bots = ["p_raiser", bot("def play(*view): pass"), "p_raiser"]
    done = run(*options, "game", *bots, "--json")
    assert {row["id"] for row in json.loads(done.stdout)["standings"]} == {"a", "c"}


def test_what_is_not_a_bot_is_refused(tmp_path):
    with pytest.raises(BadInput, match=r"no folder or built-in bot called “p_randon”.*p_random"):
        run("game", "p_randon", "p_caller")
    with pytest.raises(BadInput, match=r"a folder with a bot\.py"):
        run("tournament", tmp_path, "p_caller")
    assert run("--timeout", "nan", "game", "p_caller", "p_caller").exit_code == 2


def test_a_person_can_mistype_and_leave():
    printed = run("--seed", 1, "human", "p_caller", typed="what\n\n BET \nq\n").stdout
    assert printed.count("Type F, C, B or Q") == 2
    assert "You bet 2\np_caller calls 2" in printed
    assert printed.endswith("You leave the table with 997 chips.\n")


@pytest.mark.parametrize(
    ("wins", "words"),
    [((60, 40), "within noise"), ((61, 39), "clearly ahead"), ((50, 50), "are tied")],
)
def test_standings_say_when_a_lead_is_noise(wins, words):
    """61 of 100 is where a two-sided binomial test first falls below 5%."""
    rows = [Row(Entrant(each, each, each), 100, won) for each, won in zip("ab", wins, strict=True)]
    assert words in Standings(rows, 100).verdict(finished=True)


def test_a_bot_that_sat_out_wins_nothing(bot):
    """Folding for free is a check, so it outlasts p_computer in many games."""
    broken = bot("def play(*view): raise ValueError")
    done = run(
        "-s", 1, "tournament", "--num-games", 20, "--jobs", 1, broken, "p_computer", "--json"
    )
    result = json.loads(done.stdout)
    assert [(row["id"], row["wins"]) for row in result["standings"]] == [("b", 20), ("a", 0)]
    assert result["verdict"] == (
        "p_computer wins by default. mine sat out after repeated faults, and so cannot win."
    )
    assert json.loads(run("game", broken, broken, "--json").stdout)["winner"] is None


def test_a_hidden_module_is_named_once_as_the_bot_loads(bot):
    folder = bot("import random\ndef play(*view): return 'B'")
    for name in ("random.py", "plan.py"):
        Path(folder, name).touch()
    warned = run("tournament", "--num-games", 2, "--jobs", 2, folder, "p_raiser").stderr
    assert re.fullmatch(r".*random\.py is hidden: `import random` gets the library’s.*\n", warned)


@pytest.mark.parametrize("mode", [[], ["--debug"]])
def test_quick_and_fresh_games_have_the_quick_antes_and_new_bots(bot, mode):
    folder = bot("""
        seen = []
        def play(player_id, hand, history):
            if ":W:" in history and ":S:1000 " in history and ":A:2 " in history:
                seen.append(history)
                print("first hands:", len(seen), "so far")
            return "B"
    """)
    arguments = [*mode, "-s", 1, "tournament", "--num-games", 2, "--jobs", 1, "--quick"]
    for options, counts in (([], ["1", "2"]), (["--fresh"], ["1", "1"])):
        printed = run(*arguments, *options, folder, "p_caller").output
        assert re.findall(r"first hands: (\d)", printed) == counts
