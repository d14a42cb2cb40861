"""`gamelab monkeystud`, which is also `monkeystud` and `python -m monkeystud`."""

from gamelab.monkeystud.commands.ask import ask
from gamelab.monkeystud.commands.bots import list_bots, new_bot
from gamelab.monkeystud.commands.compare import compare
from gamelab.monkeystud.commands.contest import contest
from gamelab.monkeystud.commands.game import game, human
from gamelab.monkeystud.commands.leaks import leaks
from gamelab.monkeystud.commands.options import monkeystud
from gamelab.monkeystud.commands.tournament import tournament
from gamelab.monkeystud.commands.verify import verify

__all__ = ["monkeystud"]

for command in (human, game, tournament, contest, compare, leaks, ask, verify, new_bot, list_bots):
    monkeystud.add_command(command)
