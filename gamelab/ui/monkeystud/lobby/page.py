"""The lobby: pick a rung or seat a table of your own, or go back to the game that you left."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from gamelab.errors import GameLabError
from gamelab.monkeystud.hosting.entrants import PERSON, Entrant
from gamelab.monkeystud.rules.game import STARTING_CHIPS
from gamelab.monkeystud.rules.hand import MAX_SEATS
from gamelab.monkeystud.rules.narration import Scene, SeatView, Step, tell
from gamelab.monkeystud.table.ladder import FULL_TABLES, HEADS_UP, Career, is_rated
from gamelab.monkeystud.table.records import Records, SavedGame
from gamelab.ui import theme
from gamelab.ui.lab import Lab
from gamelab.ui.monkeystud.actions import ActionBar, Choice
from gamelab.ui.monkeystud.felt.banner import Banner
from gamelab.ui.monkeystud.felt.view import Felt
from gamelab.ui.monkeystud.lobby.rating import RatingPanel
from gamelab.ui.monkeystud.lobby.rungs import RungList
from gamelab.ui.monkeystud.roster import Roster
from gamelab.ui.widgets.controls import Label, Segmented, set_tip
from gamelab.ui.widgets.layout import column, row
from gamelab.ui.widgets.panels import Notice, Panel

SIDE_WIDTH = 330
_LADDERS = {"heads-up": HEADS_UP, "tables": FULL_TABLES}
_WELCOME = "One card down and three up, from a deck of 2s to 9s. The best three cards win."


class Lobby(QWidget):
    game_wanted = Signal(object, bool)
    """The entrants, and whether the game is a quick one."""
    resume_wanted = Signal(int)

    def __init__(self, lab: Lab, records: Records) -> None:
        super().__init__()
        self._lab, self._records = lab, records
        self._career = Career([])
        self._left: tuple[SavedGame, Step] | None = None
        """An unfinished game, and how its table stood."""
        self.notice = Notice(closable=True)
        self.felt = Felt(lab.settings)
        self.bar = ActionBar()
        self.tools = self._tools()
        """Goes in the tab's top row."""
        table = column(self.notice, (self.felt, 1), self.bar)
        self.setLayout(row((table, 1), self._side(), gap=theme.GAP))

    @property
    def entrants(self) -> list[Entrant]:
        return self.rungs.rung.entrants if self.kinds.value in _LADDERS else self.roster.entrants

    def catch_up(self) -> None:
        """Read the player's records again."""
        self._left = None
        try:
            self._career = self._records.career()
            for game in self._records.games(1):
                if not game.is_decided:
                    hand = self._records.as_left(game)
                    self._left = game, tell(hand.history, game.names, hand.holes)[-1]
        except GameLabError as error:
            self._lab.warn(error)
        self.rating.show_career(self._career)
        self._show_kind()
        if self._left:
            self._show_game_left(*self._left)

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()

    def _tools(self) -> QWidget:
        settings = self._lab.settings
        self.status = Label(kind="muted")
        self.status.setMinimumWidth(1)
        self.length = Segmented({"quick": "Quick game", "standard": "Standard game"})
        self.length.setAccessibleName("Length of a new game")
        set_tip(self.length.buttons["quick"], "The ante doubles about every third hand.")
        set_tip(self.length.buttons["standard"], "The ante rises by one chip a hand.")
        self.length.set_value(settings.get("monkeystud.length", "quick"))
        self.length.chosen.connect(self._choose_length)
        tools = QWidget()
        tools.setLayout(row((self.status, 1), self.length))
        return tools

    def _side(self) -> QWidget:
        settings = self._lab.settings
        self.kinds = Segmented({"heads-up": "Heads-up", "tables": "Full tables", "own": "Your own"})
        self.kinds.setAccessibleName("Opponents")
        has_own = bool(settings.get("monkeystud.seats", list[object]()))
        self.kinds.set_value(settings.get("monkeystud.opponents", "own" if has_own else ""))
        self.kinds.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.kinds.chosen.connect(self._choose_kind)
        self.rungs = RungList()
        self.rungs.picked.connect(self._show_choice)
        first = [PERSON, *FULL_TABLES[0].bots]
        self.roster = Roster("Seats", settings, "monkeystud.seats", first, MAX_SEATS)
        self.roster.changed.connect(self._show_choice)
        ladder = Panel("", self.rungs)
        ladder.body.setContentsMargins(6, 6, 6, 6)
        self._lists = QStackedWidget()
        self._lists.addWidget(ladder)
        self._lists.addWidget(self.roster)
        self.rating = RatingPanel(self._lab)
        self.rating.setFixedHeight(164)
        side = QWidget()
        side.setFixedWidth(SIDE_WIDTH)
        side.setLayout(column(self.kinds, (self._lists, 1), self.rating))
        return side

    def _choose_length(self, length: str) -> None:
        self._lab.settings.set("monkeystud.length", length)
        self._show_choice()

    def _choose_kind(self, kind: str) -> None:
        self._lab.settings.set("monkeystud.opponents", kind)
        self._show_kind()

    def _show_kind(self) -> None:
        ladder = _LADDERS.get(self.kinds.value)
        self._lists.setCurrentIndex(ladder is None)
        self.rungs.show_ladder(ladder or HEADS_UP, self._career)
        self._show_choice()

    def _show_choice(self) -> None:
        """The table that a new game would have. No cards lie on it, since none has been dealt."""
        entrants = self.entrants
        people = [entrant.id for entrant in entrants if entrant.is_person]
        self.felt.seat(entrants, next(iter(people), None))
        self.felt.show_scene(Scene({each.id: SeatView(STARTING_CHIPS) for each in entrants}))
        self.felt.show_banner(self._introduction(entrants))
        self.status.setText("" if self._career.results else _WELCOME)
        choices = [Choice("Deal me in" if people else "Watch a game", self._start)]
        if self._left:
            choices.append(Choice("Back to the game you left", self.catch_up))
        self.bar.offer_choices(*choices)

    def _introduction(self, entrants: list[Entrant]) -> Banner:
        if self.kinds.value not in _LADDERS:
            rated = "This game is rated." if is_rated(entrants) else "This game is not rated."
            return Banner("Your own table", "Seat monkeys, friends, or bots that you wrote.", rated)
        rung = self.rungs.rung
        facts = f"Rated {rung.rating:,}. {self._career.words(rung) or 'Not yet played'}."
        return Banner(rung.name, rung.style, facts, None if rung.bots[1:] else rung.bots[0])

    def _show_game_left(self, game: SavedGame, step: Step) -> None:
        self.felt.seat(game.entrants, next((person.id for person in game.people), None))
        self.felt.show_step(step)
        when = f"after hand {game.hands}" if step.scene.is_paid else f"in hand {game.hands + 1}"
        self.status.setText(f"You left this {'quick ' if game.quick else ''}game {when}.")
        self.bar.offer_choices(
            Choice("Resume", lambda: self.resume_wanted.emit(game.id)),
            Choice("New game", self._show_choice),
        )

    def _start(self) -> None:
        self.game_wanted.emit(self.entrants, self.length.value == "quick")
