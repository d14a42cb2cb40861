"""What the commands print while bots play: the original's log lines, faults and bot output."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import click

from gamelab import terminal
from gamelab.monkeystud.arena.standings import Standings
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.hosting.faults import Fault
from gamelab.monkeystud.hosting.lineup import Notes
from gamelab.monkeystud.rules.history import SEAT, amounts
from gamelab.monkeystud.rules.narration import ANTES, tell
from gamelab.monkeystud.rules.ranking import CARD_TEXT
from gamelab.monkeystud.rules.recorded_hand import HOLE_CARD_LINE

FAULTS_SHOWN = 3
LINES_SHOWN = 200
"""How many printed lines, like faults above, are shown for each bot unless the level is DEBUG."""


class RunLog:
    """Prints log lines, each a keyword, a tab and the rest. With JSON they go to standard error."""

    def __init__(self, entrants: Sequence[Entrant], level: str | None, as_json: bool) -> None:
        self.debug = level == "DEBUG"
        self.info = self.debug or level == "INFO"
        self._names = {entrant.id: entrant.name for entrant in entrants}
        self._to_errors = as_json
        self._faults: Counter[str] = Counter()
        self._lines: Counter[str] = Counter()
        self._warned: set[str] = set()

    def hand(self, history: str, table: Iterable[str], holes: Mapping[str, int] = {}) -> None:
        """Log one hand. Pass `holes` only where no person plays."""
        if self.debug:
            seated = amounts(history, SEAT)
            self.chips({player: seated.get(player, 0) for player in table})
            for step in tell(history, {}, {}):
                for line in step.lines:
                    self._log("ACTION", line)
                for player, card in holes.items() if step.kind == ANTES else ():
                    self._log("ACTION", HOLE_CARD_LINE.format(player, CARD_TEXT[card]))
            self._log("HISTORY", history)

    def chips(self, stacks: dict[str, int]) -> None:
        if self.debug:
            each = (f"{player}:{self._names[player]}:{chips}" for player, chips in stacks.items())
            self._log("CHIPS", " ".join(each))

    def table(self, table: Sequence[str]) -> None:
        if self.info and len(table) < len(self._names):
            self._log("TABLE", *(self._names[player] for player in table))

    def standings(self, standings: Standings, games: int) -> None:
        if self.info:
            wins = (f"{row.entrant.name}:{row.wins}" for row in standings.rows)
            self._log("BOTFIGHT", str(standings.games - 1), str(games), *wins)

    def notes(self, notes: Notes) -> None:
        for warning in notes.warnings:
            if warning not in self._warned:  # Each job loads the bot, and says the same.
                self._warned.add(warning)
                terminal.warn(warning)
        self._print_output(notes.output)
        self._print_faults(notes.faults)

    def _print_faults(self, faults: Iterable[Fault]) -> None:
        for fault in faults:
            player = fault.view.player_id
            self._faults[player] += 1
            if self.debug or fault.benched or self._faults[player] <= FAULTS_SHOWN:
                terminal.warn(fault.report(self._names[player]) + "\n")

    def _print_output(self, lines: Iterable[tuple[str, str]]) -> None:
        for player, line in lines:
            self._lines[player] += 1
            if self.debug or self._lines[player] <= LINES_SHOWN:
                terminal.warn(f"{self._names[player]} | {line}")
            elif self._lines[player] == LINES_SHOWN + 1:
                terminal.warn(f"{self._names[player]} prints more; --log-level DEBUG shows it.")

    def _log(self, *fields: str) -> None:
        click.echo(terminal.plain("\t".join(fields)), err=self._to_errors)
