"""Run a contest: try each hand-in, play the round robin, look for leaks, and write it all up."""

import tempfile
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import permutations
from pathlib import Path
from time import monotonic
from typing import NamedTuple, TypeVar

from gamelab.errors import BadInput, GameLabError
from gamelab.monkeystud.arena import measures, worker
from gamelab.monkeystud.arena.contest import hand_ins, legs, papers, ranking
from gamelab.monkeystud.arena.contest.hand_ins import HandIn
from gamelab.monkeystud.arena.contest.legs import Contestant, Forfeit, LegResult, Rules
from gamelab.monkeystud.arena.contest.results import Entry, Rejected, Results
from gamelab.monkeystud.arena.heads_up import Setup
from gamelab.monkeystud.hosting.faults import view_lines
from gamelab.words import counted

Task = TypeVar("Task")
Answer = TypeVar("Answer")

TRIAL_DEALS = 4
LEAK_HANDS, LEAK_SECONDS = 2000, 30.0
_NOT_FOUND = ("FileNotFoundError", "ModuleNotFoundError")


class Stage(NamedTuple):
    """How far a contest has come."""

    doing: str
    done: float
    """The share of the whole contest."""


def run(folder: Path, out: Path, rules: Rules, jobs: int) -> Generator[Stage, None, Results]:
    """Play the contest and save its papers in `out`. Closing this ends it, with nothing saved."""
    handed = hand_ins.list_hand_ins(folder)
    papers.check_room(out)
    with tempfile.TemporaryDirectory(prefix="hand-ins", ignore_cleanup_errors=True) as scratch:
        roots = [(each, Path(scratch, str(number))) for number, each in enumerate(handed)]
        tried = yield from _do_all(
            "Trying each hand-in", 0, 0.05, partial(_try, rules), roots, jobs
        )
        entries = [each for each in tried if isinstance(each, Entry)]
        rejected = [each for each in tried if isinstance(each, Rejected)]
        if len(entries) < 2:
            found = f"A contest needs 2 bots, and {folder} has {len(entries)} that can play."
            raise BadInput("\n".join([found, *(f"{name}: {why}" for name, why in rejected)]))
        yield from _round_robin(entries, rules, jobs)
        able = [entry for entry in entries if not entry.is_too_slow]
        search = partial(_largest_leak, rules, LEAK_HANDS)
        bots = [entry.bot for entry in able]
        leaks = yield from _do_all("Looking for leaks", 0.85, 1, search, bots, jobs)
    for entry, leak in zip(able, leaks, strict=True):
        entry.leak = leak
    places = ranking.places([entry.wins_by_deal for entry in entries])
    standings = [(entries[number], place) for number, place in places.items()]
    results = Results(folder.resolve().name, rules, standings, rejected, out)
    papers.save(results)
    return results


def _do_all(
    doing: str,
    start: float,
    end: float,
    do: Callable[[Task], Answer],
    tasks: Sequence[Task],
    jobs: int,
) -> Generator[Stage, None, list[Answer]]:
    answers: dict[int, Answer] = {}
    with closing(worker.share_out(do, tasks, jobs)) as finished:
        for numbered in finished:
            answers.update([numbered] if numbered else [])
            yield Stage(doing, start + (end - start) * len(answers) / len(tasks))
    return [answers[number] for number in range(len(tasks))]


def _try(rules: Rules, task: tuple[HandIn, Path]) -> Entry | Rejected:
    """Unpack a hand-in, and find the folder that it runs in by playing a few games."""
    hand_in, root = task
    try:
        files = hand_ins.unpack(hand_in, root)
    except BadInput as error:
        return Rejected(hand_in.name, str(error))
    short, trials = rules._replace(games=min(rules.games, 2 * TRIAL_DEALS)), []
    # Its writer may have run it from its own folder, or from any above.
    for runs_in in (files.bot, *files.bot.parents):
        bot = Contestant(hand_in.name, files, runs_in)
        trials.append((bot, legs.play_leg([bot, "p_random"], short)))
        if not _misses_a_file(trials[-1][1]):
            break
    bot, trial = trials[0] if _misses_a_file(trials[-1][1]) else trials[-1]
    if trial.forfeit and trial.forfeit.why == legs.NOT_LOADED:
        renamed = f" ({files.renamed} was run as bot.py.)" if files.renamed else ""
        return Rejected(bot.name, f"It{trial.forfeit.detail.removeprefix(bot.name)}{renamed}")
    entry = Entry(bot, [0] * rules.deals, trial.warnings)
    if trial.forfeit and trial.forfeit.why == legs.OUT_OF_TIME:
        entry.is_too_slow, entry.faults = True, trial.faults[0]
    return entry


def _misses_a_file(trial: LegResult) -> bool:
    summaries = [fault.trouble.summary for fault, _ in trial.faults[0]]
    summaries += [trial.forfeit.detail] if trial.forfeit else []
    return any(error in summary for summary in summaries for error in _NOT_FOUND)


def _round_robin(entries: Sequence[Entry], rules: Rules, jobs: int) -> Generator[Stage, None, None]:
    pairs = list(permutations(entries, 2))
    to_play = [pair for pair in pairs if not any(each.is_too_slow for each in pair)]
    # A pair's two legs take about as long, so side by side they keep the jobs level.
    to_play.sort(key=lambda pair: sorted(each.name for each in pair))
    tasks = [[each.bot for each in pair] for pair in to_play]
    doing = f"Playing {counted(len(to_play) * rules.deals, 'game')}"
    play = partial(legs.play_leg, rules=rules)
    results = yield from _do_all(doing, 0.05, 0.85, play, tasks, jobs)
    for pair, result in zip(to_play, results, strict=True):
        _count(pair, result)
    for pair in pairs:
        if any(each.is_too_slow for each in pair):
            seat = 0 if pair[0].is_too_slow else 1
            forfeit = Forfeit(seat, legs.OUT_OF_TIME, rules.deals)
            _count(pair, LegResult([1 - seat] * rules.deals, [], forfeit, []))


def _count(pair: Sequence[Entry], leg: LegResult) -> None:
    for deal, seat in enumerate(leg.winners):
        pair[seat].wins_by_deal[deal] += 1
        pair[seat].wins_against[pair[1 - seat].name] += 1
    for entry, faults in zip(pair, leg.faults, strict=False):
        entry.faults.add_all(faults)
    if leg.forfeit:
        pair[leg.forfeit.seat].forfeits[leg.forfeit.why] += leg.forfeit.games


def _largest_leak(rules: Rules, hands: int, bot: Contestant) -> list[str]:
    """The lines that tell a student what to mend first. A slow bot is judged on fewer hands."""
    report, due = None, None
    with legs.fresh_copies([bot, measures.SPARRING_PARTNER]) as (entrants, _):
        search = measures.leaks(Setup(entrants, hands, rules.seed, rules.deadline))
        with closing(search), suppress(GameLabError):  # It sat out, and its faults say why.
            for progress in search:
                # From the first hand, since the sparring partner may have had to compile.
                report, due = progress.result or report, due or monotonic() + LEAK_SECONDS
                if monotonic() > due:
                    break
    if report is None:
        return []
    lines = [report.headline]
    if report.leaks:
        leak = report.leaks[0]
        lines.append(
            f"{leak.better.doing.capitalize()} there would win {leak.cost_in_words} antes a hand "
            f"more against {measures.SPARRING_PARTNER}, over {report.hands:,} hands."
        )
    for decision in report.costliest[:1]:
        lines += ["", decision.words, *view_lines(decision.view, decision.hand.holes)]
    return lines
