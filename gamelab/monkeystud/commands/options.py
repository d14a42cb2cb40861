"""The options that go before any command."""

import math
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import NamedTuple

import click

from gamelab import __version__, terminal
from gamelab.monkeystud.hosting.lineup import DEADLINE, SEEDS

LOG_LEVELS = ("DEBUG", "INFO", "WARN", "WARNING", "ERROR", "FATAL", "CRITICAL")


class RunOptions(NamedTuple):
    seed: int
    debug: bool
    verify: bool
    max_time: float
    timeout: float
    log_level: str | None

    @property
    def deadline(self) -> float | None:
        return None if self.debug else self.timeout

    @contextmanager
    def playing(self, title: str | None, as_json: bool) -> Iterator[Callable[[float], None]]:
        """While bots play. With a `title` there is a progress bar: call it with the fraction."""
        with ExitStack() as stack:
            if self.debug and as_json:  # Bots and the debugger print in this process.
                stack.enter_context(redirect_stdout(sys.stderr))
            # A bar would be drawn over log lines, or over the debugger's prompt.
            if title is None or self.debug or self.log_level in ("DEBUG", "INFO"):
                yield lambda fraction: None
            else:
                yield stack.enter_context(terminal.progress_bar(title))


def a_number(context: click.Context, option: click.Parameter, value: float) -> float:
    if math.isnan(value):  # It would pass any range.
        raise click.BadParameter("nan is not a number.")
    return value


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--seed", "-s", type=int, help="Repeat a run exactly.")
@click.option(
    "--debug",
    is_flag=True,
    help="Run bots in this process with no deadline, so that breakpoints stop.",
)
@click.option(
    "--timeout",
    type=click.FloatRange(0.01, 86_400),
    default=DEADLINE,
    show_default=True,
    callback=a_number,
    metavar="SECONDS",
    help="How long a bot folder has for each decision.",
)
@click.option("--verify", type=bool, default=False, help="Verify entrants first; drop failures.")
@click.option(
    "--max-time",
    type=click.FloatRange(0, min_open=True),
    default=100,
    show_default=True,
    callback=a_number,
    metavar="FACTOR",
    help="How many times slower than p_random a verified bot may be.",
)
@click.option(
    "--log-level",
    type=click.Choice(LOG_LEVELS, case_sensitive=False),
    metavar="LEVEL",
    help="INFO prints a line a game, DEBUG every hand.",
)
@click.option(
    "--subprocess",
    type=bool,
    expose_value=False,
    help="Accepted for old scripts. See --debug.",
)
@click.option(
    "--catch-exceptions",
    type=bool,
    expose_value=False,
    help="Accepted for old scripts. A bot’s exception is always caught.",
)
@click.version_option(__version__, prog_name="MonkeyStud")
@click.pass_context
def monkeystud(
    context: click.Context,
    seed: int | None,
    debug: bool,
    timeout: float,
    verify: bool,
    max_time: float,
    log_level: str | None,
) -> None:
    """Play, write and rank poker bots.

    A BOT is a folder with a bot.py, or a built-in name; `bots` lists those.
    """
    seed = random.randrange(SEEDS) if seed is None else seed
    context.obj = RunOptions(seed, debug, verify, max_time, timeout, log_level)
