"""The Table page: choose who sits down, then play."""

import random
from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QStackedWidget, QWidget

from gamelab.errors import GameLabError
from gamelab.monkeystud.hosting.entrants import PERSON, Entrant
from gamelab.monkeystud.hosting.faults import Fault
from gamelab.monkeystud.rules.game import STARTING_CHIPS
from gamelab.monkeystud.rules.hand import MAX_SEATS, View
from gamelab.monkeystud.rules.history import FOLD
from gamelab.monkeystud.rules.narration import Scene, SeatView, Step, counted, does
from gamelab.monkeystud.rules.ranking import DECK, class_so_far
from gamelab.monkeystud.table.dealer import Dealer, Phase
from gamelab.monkeystud.table.records import Records, SavedGame
from gamelab.monkeystud.table.session import Session
from gamelab.ui import theme
from gamelab.ui.dialogs import Dialog
from gamelab.ui.lab import Lab
from gamelab.ui.monkeystud.faults import text_box
from gamelab.ui.monkeystud.felt.view import Felt
from gamelab.ui.monkeystud.log import Log
from gamelab.ui.monkeystud.roster import Roster
from gamelab.ui.monkeystud.table.actions import MoveButtons, big
from gamelab.ui.monkeystud.table.coach import CoachPanel
from gamelab.ui.monkeystud.table.hand_ranks import HandRanks
from gamelab.ui.monkeystud.table.pacer import SPEEDS, Pacer
from gamelab.ui.widgets.controls import Button, Label, Segmented, set_tip
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.panels import Notice, Panel

LEVELS = {
    "Beginner": ["p_computer", "p_random", "p_caller"],
    "Medium": ["p_odds", "p_raiser", "p_odds"],
    "Hard": ["p_shark", "p_odds", "p_shark"],
    "Expert": ["p_solver"],
}
"""The opponents that one click seats."""
CUSTOM = "Custom"
WELCOME = (
    "One card down and three up, from a deck of 2s to 9s. The best three cards win. "
    "Every bet is the size of the pot. Win all the chips."
)

Choice = tuple[str, Callable[[], object]]
"""A button's words, and what it does."""


class TablePage(QWidget):
    review_wanted = Signal(int)
    """Carries a saved game's id."""

    def __init__(self, lab: Lab, records: Records) -> None:
        super().__init__()
        self._lab, self._records = lab, records
        self._choices: list[Choice] = []
        self._advised: View | None = None
        self._fault: Fault | None = None
        self.pacer = Pacer(lab, records, random.Random())
        self.felt = Felt(lab.settings)
        self.fault_buttons = [
            Button("Details", action=self._show_fault),
            Button("Reload bot", action=self._reload_bot),
        ]
        self.notice = Notice(*self.fault_buttons, closable=True)
        self.tools = self._tools()
        """Goes in the tab's top row."""
        play = column(self.notice, (self.felt, 1), self._action_bar())
        self.setLayout(row((play, 1), self._side(), gap=theme.GAP))

        self.pacer.changed.connect(self._refresh)
        self.pacer.stepped.connect(self._show_step)
        self.pacer.faulted.connect(self._report_fault)
        self.pacer.failed.connect(self._complain)
        self._apply_options()

    def new_game(self) -> None:
        self._sit(lambda: Session.new(self.roster.entrants, self.pacer.rng))

    def resume(self, game: int) -> None:
        self._sit(lambda: self._records.resume(game, self.pacer.rng), game)

    def main_action(self) -> None:
        self._choose(0)

    def press(self, move: str) -> None:
        if self.pacer.phase is Phase.TURN:
            self.moves.press(move)
        elif move == FOLD and self.check_fold.isVisible():
            self.check_fold.click()

    def showEvent(self, event: QShowEvent) -> None:
        self.pacer.set_in_view(True)
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.pacer.set_in_view(False)

    def _tools(self) -> QWidget:
        settings = self._lab.settings
        self.status = Label(kind="muted")
        self.status.setMinimumWidth(1)
        self.speed = Segmented({speed: speed for speed in SPEEDS})
        self.speed.setAccessibleName("Speed")
        self.speed.set_value(settings.get("monkeystud.speed", "Normal"))
        self.speed.chosen.connect(self._apply_options)
        self.skip = QCheckBox("Skip after folding")
        self.skip.setChecked(settings.get("monkeystud.skip", False))
        self.coaching = QCheckBox("Coach")
        self.coaching.setChecked(settings.get("monkeystud.coach", False))
        set_tip(self.coaching, "Show your chances and the price of a call on your turn.")
        for box in (self.skip, self.coaching):
            box.toggled.connect(self._apply_options)
        self.leave_button = Button(
            "Leave", "fa6s.door-open", tip="The game is saved (Esc)", action=self.pacer.leave
        )
        self.levels = Segmented({level: level for level in (CUSTOM, *LEVELS)})
        self.levels.setAccessibleName("Opponents")
        self.levels.chosen.connect(self._seat_level)
        self._tool_sets = QStackedWidget()
        for items in (
            (STRETCH, Label("Opponents", "muted"), self.levels),
            (STRETCH, self.coaching, self.skip, self.speed, self.leave_button),
        ):
            tool_set = QWidget()
            tool_set.setLayout(row(*items, gap=16))
            self._tool_sets.addWidget(tool_set)
        tools = QWidget()
        tools.setLayout(row((self.status, 1), self._tool_sets))
        return tools

    def _action_bar(self) -> QWidget:
        self.moves = MoveButtons()
        self.moves.chosen.connect(self.pacer.act)
        self.check_fold = QCheckBox("Check/fold ahead (F)")
        set_tip(self.check_fold, "When your turn comes, check if that is free and fold if not.")
        self.check_fold.clicked.connect(self._set_check_fold)
        self.buttons = [
            big(Button(kind="primary", action=self.main_action)),
            big(Button(action=lambda: self._choose(1))),
            big(Button(action=lambda: self._choose(2))),
        ]
        # Equal sides keep the buttons under the middle of the table, whatever else shows.
        left, right = QWidget(), QWidget()
        left.setLayout(row(STRETCH, self.check_fold, 8))
        for side in (left, right):
            side.setMinimumWidth(1)
        bar = QWidget()
        bar.setLayout(row((left, 1), self.moves, *self.buttons, (right, 1)))
        bar.setFixedHeight(46)
        return bar

    def _side(self) -> QStackedWidget:
        settings = self._lab.settings
        first = [PERSON, *LEVELS["Beginner"]]
        self.roster = Roster("Seats", settings, "monkeystud.seats", first, MAX_SEATS)
        self.roster.changed.connect(self._refresh)
        self.ladder = HandRanks(settings)
        self.coach = CoachPanel(self._lab)
        self.log = Log("Each move is written here.")
        self._in_play = QWidget()
        self._in_play.setLayout(
            column(
                Panel("Hand ranks", self.ladder),
                self.coach,
                (Panel("", self.log), 1),
                gap=theme.GAP,
            )
        )
        self._sides = QStackedWidget()
        self._sides.addWidget(self.roster)
        self._sides.addWidget(self._in_play)
        self._sides.setFixedWidth(280)
        return self._sides

    def _apply_options(self) -> None:
        settings = self._lab.settings
        settings.set("monkeystud.speed", self.speed.value)
        settings.set("monkeystud.skip", self.skip.isChecked())
        settings.set("monkeystud.coach", self.coaching.isChecked())
        self.pacer.pace = SPEEDS[self.speed.value]
        self.pacer.skip_after_folding = self.skip.isChecked()
        self._refresh()

    def _seat_level(self, level: str) -> None:
        if level in LEVELS:
            self.roster.set_bots(LEVELS[level])

    def _set_check_fold(self) -> None:
        if self.pacer.dealer:
            self.pacer.dealer.check_fold = self.check_fold.isChecked()

    def _sit(self, find: Callable[[], Session | None], game: int | None = None) -> None:
        self.notice.clear()
        try:
            session = find()
        except GameLabError as error:
            self._complain(str(error))
            return
        if session is None:
            self._complain("That game has been finished or deleted in another window.")
            self._refresh()
            return
        self._fault = None
        self.log.clear()
        self.felt.show_scene(
            Scene({each: SeatView(chips) for each, chips in session.game.chips.items() if chips})
        )
        self.felt.seat(session.names, next(iter(session.people_left), None))
        self.pacer.sit(session, game)

    def _choose(self, place: int) -> None:
        if place < len(self._choices):
            self._choices[place][1]()

    def _show_step(self, step: Step, milliseconds: int) -> None:
        if (session := self.pacer.session) is not None:
            self.felt.show_scene(step.scene, milliseconds)
            self.log.add_step(step, f"Hand {session.number}")

    def _refresh(self) -> None:
        """Make everything on the page match the dealer."""
        pacer, dealer, session = self.pacer, self.pacer.dealer, self.pacer.session
        self._choices = self._show_game(dealer) if dealer else self._show_lobby()
        # Hide before showing: both sets of buttons at once would widen the window.
        if self._choices:
            self.moves.hide()
        for place, button in enumerate(self.buttons):
            button.setVisible(place < len(self._choices))
            if place < len(self._choices):
                button.setText(self._choices[place][0] + ("" if place else "  (Space)"))
        self._sides.setCurrentWidget(self.roster if session is None else self._in_play)
        self._tool_sets.setCurrentIndex(session is not None)

        hand = session.hand if session and pacer.phase is Phase.TURN else None
        self.moves.setVisible(not self._choices)
        self.moves.offer(hand, after_cover=session is not None and len(session.people_left) > 1)
        self.check_fold.setVisible(bool(dealer and dealer.may_act_ahead))
        self.check_fold.setChecked(bool(dealer and dealer.check_fold))

        self.coach.setVisible(self.coaching.isChecked())
        view = (
            hand.view(hand.to_act) if hand and hand.to_act and self.coaching.isChecked() else None
        )
        if view != self._advised:
            self._advised = view
            self.coach.advise(view)

    def _show_lobby(self) -> list[Choice]:
        entrants = self.roster.entrants
        people = [entrant.id for entrant in entrants if entrant.is_person]
        bots = [entrant.bot for entrant in entrants if not entrant.is_person]
        self.levels.set_value(next((name for name in LEVELS if LEVELS[name] == bots), CUSTOM))
        self.levels.buttons[CUSTOM].setVisible(self.levels.value == CUSTOM)
        self.felt.show_scene(_sample_scene(entrants))
        self.felt.seat({entrant.id: entrant.name for entrant in entrants}, next(iter(people), None))
        self.felt.show_turn(None)
        self.felt.show_banner("MonkeyStud", WELCOME)
        start: Choice = ("Deal me in" if people else "Watch a game", self.new_game)
        if (left := self._game_left()) is None:
            self.status.clear()
            return [start]
        self.status.setText(f"You left a game of {len(left.entrants)} at hand {left.hands + 1}.")
        return [("Resume", lambda: self.resume(left.id)), ("New game", self.new_game)]

    def _game_left(self) -> SavedGame | None:
        try:
            return next((game for game in self._records.games(1) if not game.is_decided), None)
        except GameLabError as error:
            self._lab.warn(str(error))
            return None

    def _show_game(self, dealer: Dealer) -> list[Choice]:
        pacer, felt, session, steps = self.pacer, self.felt, dealer.session, dealer.steps()
        self.status.setText(f"Hand {session.number}, ante {session.deal.ante}")
        if steps and pacer.phase is not Phase.LOADING and steps[-1].scene != felt.scene:
            felt.show_scene(steps[-1].scene, 300)  # The viewer has changed.
        if dealer.viewer is not None:
            felt.seat(session.names, dealer.viewer)
        seat = felt.scene.seats.get(dealer.viewer or "")
        holding = seat.seen if seat and not seat.folded else []
        self.ladder.pick_out(class_so_far(holding) if holding else None)
        felt.show_turn(*pacer.waiting_for())
        felt.show_banner()

        to_act = session.hand.to_act or ""
        match pacer.phase:
            case Phase.LOADING:
                felt.show_banner("Shuffling…", "The bots are taking their seats.")
            case Phase.COVERED:
                felt.seat(session.names, to_act)
                felt.show_turn(to_act)
                felt.show_banner(f"Pass to {session.names[to_act]}", "Everyone else, look away.")
                return [("Show my card", pacer.carry_on)]
            case Phase.TURN:
                felt.show_turn(to_act, "Your turn")
            case Phase.SHOWDOWN:
                return [("Next hand", pacer.carry_on)]
            case Phase.OVER:
                return self._show_ending(session)
            case _ if not any(session.hand.cards(person) for person in session.people):
                pause = "Play" if pacer.paused else "Pause"
                return [
                    (pause, lambda: pacer.pause(not pacer.paused)),
                    ("Skip hand", pacer.carry_on),
                ]
            case _ if not session.people_in_hand:
                return [("Skip ahead", pacer.carry_on)]
        return []

    def _show_ending(self, session: Session) -> list[Choice]:
        winner, game = session.game.winner, self.pacer.game_id
        choices: list[Choice] = [("Play again", self._play_again)]
        if game is not None:
            choices.append(("Review the game", lambda: self.review_wanted.emit(game)))
        if winner is None:
            self.felt.show_banner("Out of chips", f"You lasted {counted(session.number, 'hand')}.")
            return [*choices, ("Watch the rest", self.pacer.carry_on)]
        chips = session.game.chips[winner]
        title = f"{does(session.names[winner], 'win')} the game"
        self.felt.show_banner(title, f"All {chips:,} chips, on hand {session.number}.")
        return choices

    def _play_again(self) -> None:
        if (session := self.pacer.session) is not None:
            self._sit(lambda: Session.new(list(session.entrants.values()), self.pacer.rng))

    def _complain(self, message: str) -> None:
        details, reload = self.fault_buttons
        details.hide()
        # In mid-game it can only be a reload that failed, and that may be tried again.
        reload.setVisible(self.pacer.session is not None and self._fault is not None)
        self.notice.say(message, "bad")

    def _report_fault(self, fault: Fault) -> None:
        if (session := self.pacer.session) is not None:
            self._fault = fault
            name = session.names[fault.view.player_id]
            result = "sits out until you reload it" if fault.benched else "loses its turn"
            for button in self.fault_buttons:
                button.show()
            self.notice.say(f"{name} had a fault ({fault.trouble.kind}) and {result}.", "warning")

    def _show_fault(self) -> None:
        if self._fault is not None and (session := self.pacer.session) is not None:
            name = session.names[self._fault.view.player_id]
            report = text_box("Fault", self._fault.report(name, with_cards=False))
            dialog = Dialog(self, f"What went wrong in {name}", report)
            dialog.resize(760, 420)
            dialog.open()

    def _reload_bot(self) -> None:
        if self._fault is not None:
            self.notice.clear()
            self.pacer.reload(self._fault.view.player_id)


def _sample_scene(entrants: list[Entrant]) -> Scene:
    """Seats with cards laid out for show: one down and three up."""
    cards = random.Random(5).sample(DECK, len(DECK))
    return Scene(
        {
            entrant.id: SeatView(STARTING_CHIPS, cards=(None, *cards[place::MAX_SEATS][:3]))
            for place, entrant in enumerate(entrants)
        }
    )
