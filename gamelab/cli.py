"""The `gamelab` command. Each sub-command is imported only when it is asked for."""

import atexit
import gc
import os
import pkgutil
import signal
import sys
from typing import NoReturn, cast

import click

from gamelab import __version__
from gamelab.errors import GameLabError
from gamelab.streams import prepare_streams

TABS = ("rps", "rpsls", "holdem", "monkeystud")
COMMANDS = {
    "rps": ("gamelab.rps.commands.rps:rps", "Read throws and tells; score recorded games."),
    "rpsls": ("gamelab.rps.commands.rpsls:rpsls", "Read five gestures with the CNN; train it."),
    "holdem": ("gamelab.holdem.commands:holdem", "Work out Hold'em odds."),
    "monkeystud": ("gamelab.monkeystud.commands:monkeystud", "Play, write and rank poker bots."),
    "models": ("gamelab.vision.commands:models", "Get the hand and face models ahead of time."),
    "shortcut": ("gamelab.shortcut:shortcut", "Add a menu entry that opens the window."),
    "doctor": ("gamelab.doctor:doctor", "Say what works here and how to fix the rest."),
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load(cmd_name) if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])


@click.group(
    cls=LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option("--tab", type=click.Choice(TABS, case_sensitive=False), help="The tab to open on.")
@click.option("--source", metavar="CAMERA_NUMBER|VIDEO|FOLDER", help="What the hand games look at.")
@click.version_option(__version__, prog_name="Game Lab")
@click.pass_context
def gamelab(context: click.Context, tab: str | None, source: str | None) -> None:
    """Four games in one window. With no command, open it."""
    if context.invoked_subcommand is None:
        from gamelab import system

        system.require_display()
        for number in (signal.SIGINT, signal.SIGTERM):  # Nothing needs closing yet.
            signal.signal(number, lambda *_: os._exit(0))
        try:
            from gamelab.ui.app import open_window
        except ImportError as error:
            raise GameLabError(system.why_no_window(str(error))) from error
        context.exit(open_window(tab, source))


def main() -> NoReturn:
    _run(gamelab, "gamelab")


def monkeystud_main() -> NoReturn:
    _run(_load("monkeystud"), "monkeystud")


def _load(name: str) -> click.Command:
    return cast(click.Command, pkgutil.resolve_name(COMMANDS[name][0]))


def _run(command: click.Command, name: str) -> NoReturn:
    """Run a command so that every failure ends as a short message and an exit status."""
    prepare_streams()
    # BLAS threads would spin against our own, and small matrices gain nothing from them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    atexit.register(gc.freeze)  # A last collection among numba's objects adds 0.25 s to the exit.
    try:
        # Click would take a range's * and ?? for file names.
        command.main(prog_name=name, windows_expand_args=False)
    except Exception as error:
        from gamelab import crashes, terminal

        terminal.warn(f"Error: {crashes.explain(error)}")
        sys.exit(getattr(error, "exit_status", 1))
