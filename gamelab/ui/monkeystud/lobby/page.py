"""The lobby: pick a rung or seat a table of your own, or go back to the game that you left."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QStackedWidget, QWidget

from gamelab.errors import GameLabError
from gamelab.monkeystud.hosting.entrants import PERSON, Entrant
from gamelab.monkeystud.rules.game import STARTING_CHIPS
from gamelab.monkeystud.rules.hand import MAX_SEATS
from gamelab.monkeystud.rules.narration import Scene, SeatView, Step, tell
from gamelab.monkeystud.table.ladder import FULL_TABLES, HEADS_UP, Career
from gamelab.monkeystud.table.monkeys import MONKEYS
from gamelab.monkeystud.table.rating import can_be_rated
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
    give_up_wanted = Signal()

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
        if self.kinds.value in _LADDERS:
            return self._career.next_table(self.rungs.rung)
        return self.roster.entrants

    def catch_up(self) -> None:
        """Read the player's records again."""
        self._left = None
        try:
            self._career = self._records.career()
            for game in (*self._records.games(1), *self._records.at_stake()):
                if not game.is_decided:
                    hand = self._records.as_left(game)
                    self._left = game, tell(hand.history, game.names, hand.holes)[-1]
                    break
        except GameLabError as error:
            self._lab.warn(error)
        self.coaching.setChecked(self._lab.settings.get("monkeystud.coach", False))
        self.rating.show_career(self._career)
        self._show_kind()
        if self._left:
            self._show_game_left(*self._left)

    def show_accuracy(self) -> None:
        """Plot the reviews that have come in, and leave the player's choices as they are."""
        try:
            self.rating.show_career(self._records.career())
        except GameLabError as error:
            self._lab.warn(error)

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
        self.coaching = QCheckBox("Coach")
        set_tip(self.coaching, "Get advice at every turn. A game with the coach is not rated.")
        self.coaching.clicked.connect(self._choose_coach)
        tools.setLayout(row((self.status, 1), self.coaching, self.length, gap=16))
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

    def _choose_coach(self) -> None:
        self._lab.settings.set("monkeystud.coach", self.coaching.isChecked())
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
        status = "" if self._career.results else _WELCOME
        if (ladder := _LADDERS.get(self.kinds.value)) and self._career.has_topped(ladder):
            status = "You have won every rung, and top this ladder."
        self.status.setText(status)
        choices = [Choice("Deal me in" if people else "Watch a game", self._start)]
        if self._left:
            choices.append(Choice("Back to the game you left", self.catch_up))
        self.bar.offer_choices(*choices)

    def _introduction(self, entrants: list[Entrant]) -> Banner:
        unrated = ""
        if not can_be_rated(entrants):
            unrated = "This game is not rated."
        elif self.coaching.isChecked():
            unrated = "With the coach on, this game is not rated."
        if self.kinds.value not in _LADDERS:
            rated = unrated or "This game is rated."
            return Banner("Your own table", "Seat monkeys, friends, or bots that you wrote.", rated)
        rung, (_, rival, *others) = self.rungs.rung, entrants
        standing = unrated or self._career.standing(rung)
        if others:
            return Banner(
                rung.name, rung.style, f"Rivals rated {rung.rating:,} on average.\n{standing}"
            )
        monkey = MONKEYS[rival.bot]
        return Banner(monkey.name, monkey.style, f"Rated {monkey.rating:,}. {standing}", rival.bot)

    def _show_game_left(self, game: SavedGame, step: Step) -> None:
        self.felt.seat(game.entrants, next((person.id for person in game.people), None))
        self.felt.show_step(step)
        when = f"after hand {game.hands}" if step.scene.is_paid else f"in hand {game.hands + 1}"
        waits = " It is rated, and waits for you." if game.at_stake else ""
        self.status.setText(f"You left this {'quick ' if game.quick else ''}game {when}.{waits}")
        choices = [
            Choice("Resume", partial(self.resume_wanted.emit, game.id)),
            Choice("New game", self._show_choice),
        ]
        if game.at_stake:
            choices.append(Choice("Give up", self.give_up_wanted.emit))
        self.bar.offer_choices(*choices)

    def _start(self) -> None:
        self.game_wanted.emit(self.entrants, self.length.value == "quick")
