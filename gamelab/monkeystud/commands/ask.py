"""`ask`: what does a bot say now, about a decision that was recorded?"""

import sys
from pathlib import Path

import click

from gamelab import terminal
from gamelab.errors import BadInput
from gamelab.monkeystud.arena import asking, hand_files
from gamelab.monkeystud.arena.log import RunLog
from gamelab.monkeystud.commands.options import RunOptions
from gamelab.monkeystud.hosting.entrants import find
from gamelab.monkeystud.rules.recorded_hand import RecordedHand, read_hand
from gamelab.words import counted


@click.command()
@click.argument("bot")
@click.argument("file", default="-")
@click.option("--hand", "number", type=click.IntRange(1), metavar="N", help="Which of the file’s.")
@click.option(
    "--player", metavar="ID", help="Whose seat the bot takes, if the record does not say."
)
@click.option("--decision", type=click.IntRange(1), metavar="N", help="Only the seat’s Nth.")
@terminal.json_option
@click.pass_context
def ask(
    context: click.Context,
    bot: str,
    file: str,
    number: int | None,
    player: str | None,
    decision: int | None,
    as_json: bool,
) -> None:
    """Ask a bot again about a recorded decision.

    FILE holds a fault report, a decision from `leaks`, saved hands or a DEBUG log. Without one,
    paste the text.
    """
    options: RunOptions = context.obj
    [entrant], hand = find([bot]), _chosen_hand(file, number)
    if decision is None:
        questions = asking.questions(hand, entrant, player)
    else:
        questions = asking.questions(hand._replace(tokens=None), entrant, player)
        if decision > len(questions):
            raise BadInput(f"That seat has {counted(len(questions), 'decision')} on record.")
        questions = [questions[decision - 1]]
    with options.playing(None, as_json):
        replies = list(asking.ask(entrant, questions, options.seed, options.deadline))
    log = RunLog([replies[0].bot], "DEBUG", as_json)
    for reply in replies:
        log.notes(reply.notes)
        if as_json:
            view, recorded = reply.question
            faults = [fault.trouble.summary for fault in reply.notes.faults]
            answers = {"reply": reply.move, "recorded": recorded, "fault": next(iter(faults), None)}
            terminal.print_json(view._asdict() | answers)
        else:
            click.echo(terminal.plain(f"{reply.question.words}\n  {reply.words}"))
    context.exit(1 if any(reply.notes.faults for reply in replies) else 0)


def _chosen_hand(file: str, number: int | None) -> RecordedHand:
    hands = _pasted() if file == "-" else hand_files.read_hands(Path(file))
    if (number is None and len(hands) > 1) or (number or 1) > len(hands):
        choice = f"Choose one with --hand, from 1 to {len(hands)}."
        raise BadInput(f"That holds {counted(len(hands), 'hand')}. {choice}")
    return read_hand(hands[(number or 1) - 1])


def _pasted() -> list[str]:
    """At a terminal, up to the line that ends a record, which leaves the keyboard to a debugger."""
    if typed := sys.stdin.isatty():
        terminal.warn("Paste a fault report, a decision or a saved hand, and press Enter.")
    text = ""
    while line := sys.stdin.buffer.readline(hand_files.MAX_BYTES + 1):
        text += line.decode("utf-8", "replace")
        if len(text) > hand_files.MAX_BYTES:
            raise BadInput(f"That is more than the limit of {hand_files.MAX_MEGABYTES} MB.")
        if typed and b":S:" in line:
            break
    return hand_files.split_hands(text) or [""]
