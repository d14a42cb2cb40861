"""Who has held out best against the computer, or how people stand against each other."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from gamelab.players import Player
from gamelab.rps.players.matches import Rivalry, Standing
from gamelab.ui.rounds.room.card import Card
from gamelab.ui.widgets.controls import Label
from gamelab.ui.widgets.figures import Column, Figure, FigureTable
from gamelab.ui.widgets.layout import column

MOST_ROWS = 8
_STANDINGS = (
    Column("Place", is_words=True, fits_text=True),
    Column("Player", is_words=True, fits_text=True),
    Column("Personal best"),
    Column("Matches won"),
    Column("Average lead"),
)
_RIVALRIES = (Column("Ahead", is_words=True), Column("Against", is_words=True), Column("Matches"))


class Board(FigureTable):
    @property
    def text_size(self) -> int:
        """It grows with the table, so that a room can read it in full screen."""
        return min(max(self.width() // 46, 12), 18)


class LeaderboardCard(Card):
    def __init__(self, stage: QWidget, *buttons: QWidget) -> None:
        self.heading, self.note = Label(kind="title"), Label(kind="small", wrap=True)
        self.board = Board("Leaderboard", "No match has been finished yet.", row_height=28)
        content = QWidget()
        content.setLayout(column(self.heading, (self.board, 1), self.note, gap=6))
        super().__init__(stage, "Leaderboard", content, *buttons)

    def show_standings(self, standings: Sequence[Standing], current: Player, level: str) -> None:
        shown = list(standings[:MOST_ROWS])
        for own in (each for each in standings[MOST_ROWS:] if each.player == current):
            shown[-1] = own
        self.heading.setText(f"Who has held out best against the {level} computer")
        self.note.setText(
            "Ranked by best match, then by average lead. Choose a length for the match to get on "
            "the board. Corrected matches do not rank."
        )
        self.board.show_rows(_STANDINGS if shown else (), [_standing(x, current) for x in shown])
        self.open()

    def show_rivalries(self, rivalries: Sequence[Rivalry]) -> None:
        rows = [
            [
                Figure(players[0].name, strong=won[0] > won[1]),
                Figure(players[1].name),
                Figure(f"{won[0]:,} – {won[1]:,}", won[0] / sum(won), strong=True),
            ]
            for players, won in rivalries[:MOST_ROWS]
        ]
        self.heading.setText("Head to head")
        self.note.setText(
            "The latest pairs, over matches of any length. Give both names and choose a length to "
            "get on the board. Corrected matches do not count."
        )
        self.board.show_rows(_RIVALRIES if rows else (), rows)
        self.open()


def _standing(standing: Standing, current: Player) -> list[Figure]:
    wins, losses = standing.best
    is_own = standing.player == current
    return [
        Figure(str(standing.place), ink="warning" if standing.place == 1 else "muted", strong=True),
        Figure(standing.player.name, ink="accent" if is_own else "", strong=is_own),
        Figure(f"{wins} – {losses}", wins / (wins + losses), "good" if wins > losses else ""),
        Figure(f"{standing.won:,} of {standing.played:,}"),
        Figure(f"{standing.margin:+.1f}".replace("-", "−")),
    ]
