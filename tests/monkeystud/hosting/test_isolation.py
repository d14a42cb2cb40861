"""Bots in their own processes, well-behaved and not."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest

from gamelab.errors import BadInput
from gamelab.monkeystud.arena import tournament
from gamelab.monkeystud.hosting.entrants import find
from gamelab.monkeystud.hosting.lineup import Lineup
from gamelab.monkeystud.hosting.players import STRIKES, IsolatedPlayer
from gamelab.monkeystud.hosting.seating import table_for
from tests.commands import GAMELAB

VIEW = ([0, 9], "a:S:9 b:S:9 a:A:1 b:A:1 a:D:xx b:D:xx a:U:3d b:U:8h")
ENDED = ([0, 9], f"{VIEW[1]} a:B:2 b:F:0 a:W:4")


@pytest.fixture
def seat(bot):
    """Load a bot, and check afterwards that no process or thread is left."""
    players = []
    threads, children = set(threading.enumerate()), set(psutil.Process().children())

    def seat(source, deadline=5):
        players.append(IsolatedPlayer(find([bot(source)])[0], 1, deadline))
        players[-1].start()
        return players[-1]

    yield seat
    for player in players:
        player.close()
    assert set(threading.enumerate()) <= threads
    assert set(psutil.Process().children()) <= children


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_printing_and_reading_cannot_touch_the_game(seat):
    player = seat("""
        import os, sys
        print("loading é")
        def play(player_id, hand, history):
            assert sys.stdin.read() == "" and os.read(0, 1) == b""
            if len(hand) > 2:
                print("x" * 300_000, file=sys.stderr)
                os.write(1, b"F\\n\\xff")
            return "B"
    """)
    assert player.decide(*VIEW) == "B"
    wait_for(lambda: player.output.take() == ["loading é"])
    assert player.decide([0, 9, 1], VIEW[1]) == "B"
    player.close()
    assert player.output.take()[-2:] == ["F", "\ufffd"]
    assert not player.faults


@pytest.mark.parametrize(
    ("deed", "kind", "words"),
    [
        ("1 / 0", "crash", "bot.py, line 5: ZeroDivisionError"),
        ("sys.exit(3)", "crash", "SystemExit"),
        ("input()", "crash", "EOFError"),
        ("os._exit(7)", "crash", "status 7"),
        ("os.closerange(0, 64)", "crash", "Its process"),
        ("xrange(3)", "crash", "Python 2"),
        ("time.sleep(60)", "hang", "No answer within 1 s"),
        ("return 'c'", "bad reply", "returned 'c'"),
        ("return", "bad reply", "returned None"),
    ],
)
def test_a_failure_is_a_fold_and_a_fault_and_the_bot_plays_on(seat, deed, kind, words):
    source = f"""
        import os, sys, time
        def play(player_id, hand, history):
            if len(hand) == 2:
                {deed}
            return "B"
    """
    player = seat(source, deadline=1 if kind == "hang" else 5)
    assert player.decide(*VIEW) == "F"
    [fault] = player.faults
    assert fault.trouble.kind == kind
    assert words in fault.trouble.summary
    assert VIEW[1] in fault.report("mine")
    assert player.decide([0, 9, 1], VIEW[1]) == "B"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a signal to ask for the stack")
def test_a_hang_shows_where_the_bot_was_stuck(seat):
    player = seat("def play(*view):\n    while True: pass", deadline=0.5)
    player.decide(*VIEW)
    assert 'bot.py", line 2 in play' in player.faults[0].trouble.details


def test_a_crash_restarts_the_bot_and_a_bad_reply_does_not(seat):
    player = seat("""
        calls = []
        def play(player_id, hand, history):
            calls.append(history)
            return {"ask": "B" if len(calls) == 1 else "C", "mumble": "?"}[history]
    """)
    replies = [player.decide([0, 9], history) for history in ("mumble", "ask", "crash", "ask")]
    assert replies == ["F", "C", "F", "B"]


def test_a_bot_sits_out_after_faults_in_a_row(seat):
    player = seat("def play(*view): return 'X'")
    assert [player.decide(*VIEW) for _ in range(10)] == ["F"] * 10
    assert [fault.benched for fault in player.faults] == [False] * (STRIKES - 1) + [True]


def test_a_bot_that_dies_after_every_hand_cannot_stall_a_run(seat):
    player = seat(
        "import os\ndef play(i, h, history): return os._exit(0) if 'W' in history else 'C'"
    )
    replies = ""
    for _ in range(5):
        replies += player.decide(*VIEW)
        player.tell(*ENDED)
    assert replies == "CCCFF"
    assert [fault.view.history for fault in player.faults] == [ENDED[1]] * STRIKES


def test_a_bot_that_keeps_needing_a_restart_sits_out(seat, monkeypatch):
    monkeypatch.setattr("gamelab.monkeystud.hosting.players.MAX_RESTARTS", 2)
    player = seat("replies = ['C']\ndef play(*view): return replies.pop()")
    assert "".join(player.decide(*VIEW) for _ in range(6)) == "CFCFFF"


def test_a_decision_can_be_interrupted(seat):
    player = seat("import time\ndef play(*view): time.sleep(600)", deadline=600)
    timer = threading.Timer(0.05, player.interrupt)
    timer.start()
    assert player.decide(*VIEW) == "F"
    timer.join()


def test_a_bot_gets_to_save_its_work_at_the_end(seat, tmp_path):
    player = seat("""
        import atexit, enum, pathlib
        atexit.register(pathlib.Path(__file__).with_name("saved").touch)
        Move = enum.StrEnum("Move", {"BET": "B"})
        def play(player_id, hand, history, spare=None): return Move.BET
    """)
    assert player.decide(*VIEW) == "B"
    player.close()
    assert (tmp_path / "mine" / "saved").exists()


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("\ndef play(a, b, c):\n    print 'hi'", r"bot.py, line 3: SyntaxError.*Python 2"),
        ("try: pass\nexcept KeyError, e: pass", r"line 2: SyntaxError.*Python 2"),
        ("def play(:\n    pass", r"bot.py, line 1: SyntaxError: invalid syntax$"),
        ("\n\nimport nowhere", r"bot.py, line 3: ModuleNotFoundError"),
        ("play = 3", r"bot.py does not define play"),
        ("\ndef play(hand): pass", r"bot.py, line 2: play must take three"),
        ("import os; os._exit(4)", "status 4"),
        ("\0", "null bytes"),
    ],
)
def test_a_bot_that_cannot_load_is_refused_with_file_and_line(seat, source, words):
    with pytest.raises(BadInput, match=words):
        seat(source)


def test_end_of_hand_calls_match_the_original(bot, tmp_path):
    """Everyone is called: a player who is out with stale cards, and a kibitzer with None."""
    folder = bot("""
        import json
        def play(*view):
            with open(__file__ + ".calls", "a") as file:
                print(json.dumps(view), file=file)
            return "B"
    """)
    with Lineup(find([folder, *["p_raiser"] * 4, *["p_computer"] * 7]), seed=3) as lineup:
        ends, tables = [], []
        for number in range(8):
            table = table_for(list(lineup.players), number, 8, seed=3)
            outcome = lineup.play_game(number, ends.append, table=table)
            tables += [outcome.table] * outcome.hands
    calls = [json.loads(line) for line in Path(folder, "bot.py.calls").read_text().splitlines()]
    told = [(hand, history) for _, hand, history in calls if ":W:" in history]
    assert [history for _, history in told] == ends
    kinds, held = set(), None
    for (hand, history), table in zip(told, tables, strict=True):
        kind = "dealt" if "a:S:" in history else "out" if "a" in table else "kibitzer"
        held = hand if kind == "dealt" else held
        assert hand == (None if kind == "kibitzer" else held)
        kinds.add(kind)
    assert kinds == {"dealt", "out", "kibitzer"}


def results(entrants, games, jobs):
    *_, (standings, _) = tournament.run(entrants, games, 7, jobs)
    return standings.hands, [(row.entrant.id, row.wins, row.faults) for row in standings.rows]


def test_a_seed_repeats_on_any_number_of_jobs_even_when_a_bot_is_benched(bot):
    folder = bot("""
        import random
        NERVE = random.random()
        def play(player_id, hand, history):
            if random.random() < 0.2:
                return "oops"
            return random.choice(list({"B", "C"})) if random.random() < NERVE else "B"
    """)
    entrants = find([folder, "p_random", "p_raiser"])
    alone = results(entrants, 40, jobs=1)
    assert alone == results(entrants, 40, jobs=3)
    assert dict(row[::2] for row in alone[1])["a"] > STRIKES


def test_one_job_keeps_one_process_for_the_whole_run(bot):
    folder = bot("print('loaded')\ndef play(*view): return 'B'")
    reports = [report for _, report in tournament.run(find([folder, "p_raiser"]), 9, 1) if report]
    assert [line for report in reports for line in report.notes.output] == [("a", "loaded")]


STUBBORN = """
    import os, pathlib, signal, subprocess, sys
    def play(player_id, hand, history):
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(120)"])
        pathlib.Path(__file__).with_name(f"{os.getpid()} {child.pid}.pids").touch()
        sum(range(10**10))  # Holds the GIL, so nothing inside the process can step in.
"""


def family_of(folder):
    wait_for(lambda: list(Path(folder).glob("*.pids")))
    return [int(pid) for file in Path(folder).glob("*.pids") for pid in file.stem.split()]


@pytest.mark.parametrize("command", [["game"], ["tournament", "--jobs", "2"]])
def test_no_process_outlives_a_killed_program(bot, command):
    folder = bot(STUBBORN)
    arguments = ["monkeystud", "--timeout", "60", *command, folder, "p_caller"]
    with subprocess.Popen([*GAMELAB, *arguments]) as program:
        try:
            family = family_of(folder)
            family += [child.pid for child in psutil.Process(program.pid).children(recursive=True)]
        finally:
            program.kill()
    wait_for(lambda: all(map(is_gone, family)))


def test_cancelling_a_tournament_ends_its_processes(bot):
    folder = bot(STUBBORN)
    run = tournament.run(find([folder, "p_caller"]), 10, 1, jobs=1, deadline=60)
    wait_for(lambda: next(run) and list(Path(folder).glob("*.pids")))
    run.close()
    wait_for(lambda: all(map(is_gone, family_of(folder))))


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_prints_the_standings_so_far():
    arguments = ["--log-level", "INFO", "tournament", "--num-games", "1000000", "--json"]
    with subprocess.Popen(
        [*GAMELAB, "monkeystud", *arguments, "p_raiser", "p_random"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as program:
        assert program.stderr.readline().startswith("BOTFIGHT")
        os.killpg(program.pid, signal.SIGINT)
        output, errors = program.communicate(timeout=60)
    standings = json.loads(output)
    assert 0 < standings["games"] == sum(row["wins"] for row in standings["standings"])
    assert "Stopped after" in errors
    assert "Traceback" not in errors


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
@pytest.mark.parametrize(
    ("command", "thinking"),
    [(["game"], 60), (["tournament", "--jobs", "2"], 60), (["leaks", "--against"], 0.01)],
)
def test_ctrl_c_leaves_every_bot_time_to_save(bot, command, thinking):
    folder = bot(f"""
        import atexit, os, pathlib, time
        def mark(kind):
            pathlib.Path(__file__).with_name(f"{{os.getpid()}}.{{kind}}").touch()
        atexit.register(lambda: (time.sleep(0.3), mark("saved")))
        def play(*view):
            mark("playing")
            time.sleep({thinking})
            return "C"
    """)

    def marked(kind):
        return {file.stem for file in Path(folder).glob(f"*.{kind}")}

    with subprocess.Popen(
        [*GAMELAB, "monkeystud", "--timeout", "99", *command, "p_caller", folder],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as program:
        wait_for(lambda: len(marked("playing")) == 1 + ("--jobs" in command))
        os.killpg(program.pid, signal.SIGINT)
        _, errors = program.communicate(timeout=60)
    assert marked("saved") >= marked("playing")
    assert b"Traceback" not in errors
