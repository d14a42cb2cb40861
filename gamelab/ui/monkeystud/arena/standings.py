"""A tournament's standings, with a bar and a 95% interval for each win rate."""

from gamelab.monkeystud.arena.standings import Row, Standings, duration
from gamelab.ui.widgets.figures import HEADER_HEIGHT, Column, Figure, FigureTable

ROW_HEIGHT = 28
_FIGURES = ("Win rate", "95% interval", "Wins", "Per decision", "Faults")
_COLUMNS = (
    Column("", fits_text=True),
    Column("Bot", is_words=True, fits_text=True),
    Column(""),
    *(Column(f"  {title}", fits_text=True) for title in _FIGURES),
)


class StandingsChart(FigureTable):
    def __init__(self) -> None:
        super().__init__("Standings", row_height=ROW_HEIGHT)
        self.standings = Standings([])

    def show_standings(self, standings: Standings) -> None:
        self.standings = standings
        self.setMinimumHeight(HEADER_HEIGHT + ROW_HEIGHT * len(standings.rows))
        self.show_rows(_COLUMNS, [_figures(row, standings.rank(row)) for row in standings.rows])


def _figures(row: Row, rank: int | None) -> list[Figure]:
    leads, rate = rank == 1 and row.wins > 0, row.win_rate
    start = [
        Figure(str(rank or "–"), ink="warning" if leads else "muted", strong=True),
        Figure(row.entrant.name, strong=leads),
    ]
    if not row.games:
        return [*start, Figure("", 0), *(Figure("–", ink="muted") for _ in _FIGURES)]
    return [
        *start,
        Figure("", rate.value, strong=leads, interval=(rate.low, rate.high)),
        Figure(f"{rate.value:.1%}", strong=leads),
        Figure(f"{rate.low * 100:.1f}–{rate.high:.1%}"),
        Figure(f"{row.wins:,} of {row.games:,}"),
        Figure(duration(row.seconds_per_decision)),
        Figure(row.faults_in_words),
    ]
