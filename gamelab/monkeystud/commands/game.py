"""`human` and `game`: one game."""

import random
from collections.abc import Sequence
from pathlib import Path

import click

from gamelab import terminal
from gamelab.monkeystud.arena.hand_files import saving
from gamelab.monkeystud.arena.log import RunLog
from gamelab.monkeystud.arena.standings import Standings, duration
from gamelab.monkeystud.commands.options import RunOptions
from gamelab.monkeystud.commands.tournament import save_option, standings_as_json
from gamelab.monkeystud.commands.verify import admit
from gamelab.monkeystud.hosting import entrants as entries
from gamelab.monkeystud.hosting.entrants import PERSON
from gamelab.monkeystud.hosting.lineup import GameResult, Lineup, Notes
from gamelab.monkeystud.rules.game import check_table_size
from gamelab.monkeystud.rules.narration import YOU
from gamelab.words import counted


@click.command()
@click.argument("bots", metavar="[BOT]...", nargs=-1)
@click.option("--quick", is_flag=True, help="Faster antes, for a game of about 20 hands.")
@click.pass_obj
def human(options: RunOptions, bots: Sequence[str], quick: bool) -> None:
    """Play a game yourself, by default against p_computer."""
    from gamelab.monkeystud.table.console import play_in_terminal
    from gamelab.monkeystud.table.session import Session

    found = [(each.name, each.bot) for each in entries.find(bots or ["p_computer"])]
    *opponents, person = entries.enter([*found, (YOU, PERSON)])
    table = [person._replace(id="human"), *opponents]
    session = Session.new(table, random.Random(options.seed), quick)
    log = RunLog(table, options.log_level, as_json=False)
    with Lineup(opponents, options.seed, options.deadline) as lineup:
        log.notes(Notes(warnings=lineup.take_warnings()))
        play_in_terminal(session, lineup, log)


@click.command()
@click.argument("bots", metavar="BOT...", nargs=-1)
@save_option
@terminal.json_option
@click.pass_obj
def game(options: RunOptions, bots: Sequence[str], save_hands: Path | None, as_json: bool) -> None:
    """Play one game between two to eight bots."""
    check_table_size(len(bots))
    entrants = admit(options, bots)
    names = {entrant.id: entrant.name for entrant in entrants}
    log = RunLog(entrants, options.log_level, as_json)

    def show_hand(history: str) -> None:
        log.hand(history, names, lineup.last_hand.holes)
        log.notes(Notes(output=lineup.take_output()))
        save(lineup.last_hand, 0)

    with (
        saving(save_hands, entrants) as save,
        options.playing(None, as_json),
        Lineup(entrants, options.seed, options.deadline) as lineup,
    ):
        log.notes(lineup.take_notes())
        outcome = lineup.play_game(0, show_hand)
    log.notes(notes := lineup.take_notes())
    log.chips(outcome.chips)
    standings = Standings.before_play(entrants).after(outcome, notes.faults)
    name, hands = names.get(outcome.winner or ""), counted(outcome.hands, "hand")
    result = f"{name} ({outcome.winner}) wins after {hands}." if name else "Nobody wins."
    verdict = f"{result} {standings.who_sat_out}".strip()
    if as_json:
        about = {"winner": outcome.winner, "name": name, "verdict": verdict}
        terminal.print_json({**about, **standings_as_json(standings, options.seed)})
        return
    if not log.info:
        _print_chips(standings, outcome)
    click.echo(terminal.plain(f"{verdict} Seed {options.seed}."))


def _print_chips(standings: Standings, outcome: GameResult) -> None:
    terminal.print_table(
        ["Id", "Bot", "Chips", "Per decision", "Faults"],
        (
            [
                row.entrant.id,
                row.entrant.name,
                f"{outcome.chips[row.entrant.id]:,}",
                duration(row.seconds_per_decision),
                row.faults_in_words,
            ]
            for row in standings.rows
        ),
        left=2,
    )
