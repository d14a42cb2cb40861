"""How quickly the Hold'em tab answers an edit, drops older work, and fills a page."""

import os
import statistics
import sys
import tempfile
import time
import traceback
from dataclasses import replace

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtWidgets import QWidget

from gamelab.holdem.ranges.built_in import BUILT_IN
from gamelab.holdem.scenario import Scenario, Seat
from gamelab.terminal import print_table
from gamelab.ui.app import start_qt
from gamelab.ui.holdem.pages.page import Study
from gamelab.ui.jobs import Job
from gamelab.ui.lab import Lab
from gamelab.ui.theme import apply_theme
from gamelab.ui.window import Window

SPOTS = {
    "Two hands": ("AhKh QsQd", ""),
    "A hand against a random one": ("AhJs random", ""),
    "Five players on the flop": ("AhJs random random random random", "2cJdQh"),
    "Two wide ranges": ("25% 50%", ""),
    "Three ranges": ("10% 20% 30%", ""),
    "Ten random hands": ("AhJs" + " random" * 9, ""),
    "Ten ranges that rarely fit": ("10% " * 10, ""),
}
TURNS = 9
BUTTON, BLIND = BUILT_IN["BTN / Open"], BUILT_IN["BB / Call a late raise"]
PAGES = {
    "flops": Scenario((Seat(BUTTON), Seat(BLIND))),
    "compare": Scenario((Seat(BUTTON), Seat(BLIND)), "Kh9h4c"),
    "hits": Scenario((Seat(BUTTON), Seat(BLIND)), "Kh9h4c8s"),
    "cards": Scenario((Seat("6h5h"), Seat(BLIND)), "2h7hJd"),
    "decision": Scenario(
        (Seat("AhKh", stack="50"), Seat(BUTTON, stack="12"), Seat(BLIND, stack="30")),
        "2h7hJd", pot="43.5", to_call="28.5",
    ),
    "all in": Scenario(
        (Seat("AhKh", stack="50", paid="1.5"), Seat(BUTTON, stack="12", paid="12"),
         Seat(BLIND, stack="30", paid="30")), "2h7hJd",
    ),
    "turning": Scenario((Seat("AhJd"), Seat()), "Js9h2c", pot="30", to_call="10"),
}  # fmt: skip
VIEWS = {
    "flops": ("Flops", "compare", "flops"),
    "compare": ("Compare", "compare", "hands"),
    "hits": ("Hits", "range", "hits"),
    "cards": ("Outs", "cards", None),
    "all in": ("Decision, a call with side pots", "decision", None),
    "decision": ("The same, bets not given, with a shove's curve", "decision", None),
    "turning": ("Decision, a blank bettor's curve", "decision", None),
}


def wait_for(app, condition):
    """Seconds until it holds, and the longest that the GUI thread was busy at a stretch."""
    start, longest = time.perf_counter(), 0.0
    while not condition():
        before = time.perf_counter()
        app.processEvents()
        longest = max(longest, time.perf_counter() - before)
        time.sleep(0.0005)
    return time.perf_counter() - start, longest


def is_counting(job):
    """Whether any thread is inside this job's loop."""
    stacks = map(traceback.walk_stack, sys._current_frames().values())
    frames = (frame for stack in stacks for frame, _ in stack if frame.f_code is Job._do.__code__)
    return any(frame.f_locals.get("self") is job for frame in frames)


def turn(app, calculator, scenario):
    start = time.perf_counter()
    with calculator.editing() as editor:
        editor.open(scenario)
    wait_for(app, lambda: calculator.update)
    app.processEvents()  # Paint it.
    first = time.perf_counter() - start
    _, stall = wait_for(app, lambda: time.perf_counter() > start + 0.3)
    start = time.perf_counter()
    with calculator.editing() as editor:
        editor.clear()
    wait_for(app, lambda: not is_counting(calculator.job))
    cancel = time.perf_counter() - start
    app.processEvents()
    return first, cancel, stall


def fill(app, tab, name, turn):
    """From opening a scenario until the page's last job has ended and it is painted."""
    tab.calculator.open(Scenario())
    _, page_name, view = VIEWS[name]
    tab.open_page(page_name)
    page = tab.pages[page_name]
    if view:
        page.view.buttons[view].click()
    app.processEvents()
    parts, start = (page, *page.findChildren(QWidget)), time.perf_counter()
    jobs = [part.study.job for part in parts if isinstance(getattr(part, "study", None), Study)]
    jobs += [each.job for each in vars(page).values() if isinstance(each, Study)]
    tab.calculator.open(replace(PAGES[name], dead=" " * turn))  # New text, so nothing is reused.
    page.follow()
    first = time.perf_counter() - start
    _, stall = wait_for(app, lambda: not any(job.running for job in jobs))
    last = time.perf_counter()
    page.follow()
    app.processEvents()
    end = time.perf_counter()
    return end - start, max(first, stall, end - last)


def cells(turns):
    columns = zip(*turns, strict=True)
    return [f"{1000 * statistics.median(each):.0f} ({1000 * max(each):.0f})" for each in columns]


def main():
    app = start_qt()
    apply_theme(app, "dark")
    lab = Lab()
    window = Window(lab, "holdem")
    window.show()
    wait_for(app, lambda: window.tab and window.tab.calculator.ready)
    rows = []
    for name, (players, board) in SPOTS.items():
        scenario = Scenario.of(players.split(), board)
        rows.append(
            (name, *cells(turn(app, window.tab.calculator, scenario) for _ in range(TURNS)))
        )

    pages = [
        (VIEWS[name][0], *cells(fill(app, window.tab, name, at) for at in range(3)))
        for name in VIEWS
    ]
    window.close()
    lab.close()
    header = ["Median (worst), ms", "First answer painted", "Old job ended", "GUI thread busy"]
    print_table(header, rows)
    print()
    print_table(["Median (worst), ms", "Page finished", "GUI thread busy"], pages)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["GAMELAB_HOME"]:
        main()
