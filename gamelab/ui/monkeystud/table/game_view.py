"""A game under way: the felt, the buttons under it, and the coach and log beside it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from gamelab.errors import GameLabError
from gamelab.monkeystud.rules.history import FOLD
from gamelab.monkeystud.rules.narration import Scene, SeatView, Step
from gamelab.monkeystud.rules.ranking import class_so_far
from gamelab.monkeystud.table.all_in import chances, is_running_out
from gamelab.monkeystud.table.dealer import Dealer, Phase
from gamelab.monkeystud.table.ending import ending
from gamelab.monkeystud.table.ladder import Career
from gamelab.monkeystud.table.lesson import lesson
from gamelab.monkeystud.table.move_labels import offers
from gamelab.monkeystud.table.rating import (
    LEVEL_CHIPS,
    can_be_rated,
    is_at_stake,
    is_behind,
    is_rated,
)
from gamelab.monkeystud.table.records import Records
from gamelab.monkeystud.table.session import Session
from gamelab.ui import theme
from gamelab.ui.dialogs import confirm
from gamelab.ui.lab import Lab
from gamelab.ui.monkeystud.actions import ActionBar, Choice
from gamelab.ui.monkeystud.coach.panel import CoachPanel
from gamelab.ui.monkeystud.coach.report import ReportPanel
from gamelab.ui.monkeystud.felt.banner import Banner
from gamelab.ui.monkeystud.felt.view import Felt
from gamelab.ui.monkeystud.log import Log
from gamelab.ui.monkeystud.table.fault_notice import FaultNotice
from gamelab.ui.monkeystud.table.hand_ranks import HandRanks
from gamelab.ui.monkeystud.table.pacer import SPEEDS, Pacer
from gamelab.ui.widgets.controls import Button, Label, Segmented, set_tip
from gamelab.ui.widgets.layout import column, row
from gamelab.ui.widgets.panels import Notice, Panel

SIDE_WIDTH = 330


class GameView(QWidget):
    game_wanted = Signal(object, bool)
    """The entrants, and whether the game is a quick one."""
    review_wanted = Signal(int)

    def __init__(self, lab: Lab, records: Records, pacer: Pacer, report: ReportPanel) -> None:
        super().__init__()
        self.report = report
        self._lab, self._records, self._pacer = lab, records, pacer
        self._untold: list[tuple[Step, str]] = []
        """Steps for the log, which must not name a card before it has landed."""
        self.notice = FaultNotice(pacer)
        self.felt = Felt(lab.settings)
        self.lesson = Notice(closable=True)
        self.lesson.setMinimumHeight(52)  # Two lines, so that the felt keeps its size.
        self.lesson.dismissed.connect(self._stop_teaching)
        self.check_fold = QCheckBox("Check/fold (F)")
        set_tip(self.check_fold, "On this card, check when your turn comes, or fold to a bet.")
        self.check_fold.clicked.connect(self._set_check_fold)
        self.bar = ActionBar(self.check_fold)
        self.bar.moved.connect(pacer.act)
        self.tools = self._tools()
        """Goes in the tab's top row."""
        table = column(self.notice, (self.felt, 1), self.lesson, self.bar)
        self.setLayout(row((table, 1), self._side(), gap=theme.GAP))

        self._chances = lab.job()
        self._chances.finished.connect(self.felt.show_chances)
        self.felt.settled.connect(self._refresh)
        pacer.seated.connect(self._seat)
        pacer.stepped.connect(self._show_step)
        pacer.changed.connect(self._refresh)
        self._apply_options()

    def press(self, move: str) -> None:
        if self._pacer.phase is Phase.TURN:
            self.bar.press(move)
        # The second of two quick presses on Fold must not fold the next round or hand as well.
        elif move == FOLD and self.check_fold.isVisible() and not self.bar.guard.isActive():
            self.check_fold.click()

    def showEvent(self, event: QShowEvent) -> None:
        self._pacer.set_in_view(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self._pacer.set_in_view(False)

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
        set_tip(self.coaching, "Show which move is best, and why. The game is then not rated.")
        self.coaching.toggled.connect(self._toggle_coach)
        self.skip.toggled.connect(self._apply_options)
        self.rated = Label(kind="muted")
        self.leave = Button(
            "Leave", "fa6s.door-open", tip="The game is saved (Esc)", action=self._pacer.leave
        )
        tools = QWidget()
        items = self.rated, self.coaching, self.skip, self.speed, self.leave
        tools.setLayout(row((self.status, 1), *items, gap=16))
        return tools

    def _side(self) -> QWidget:
        self.ranks = HandRanks(self._lab.settings)
        self.coach = CoachPanel(self._lab)
        self.log = Log("Each move is written here.")
        ranks, log = Panel("", self.ranks), Panel("", self.log)
        for panel in (ranks, self.coach, log):
            panel.body.setContentsMargins(theme.GAP, 8, theme.GAP, 8)
        side = QWidget()
        side.setFixedWidth(SIDE_WIDTH)
        side.setLayout(column(ranks, self.report, (self.coach, 9), (log, 4)))
        return side

    def _apply_options(self) -> None:
        settings = self._lab.settings
        settings.set("monkeystud.speed", self.speed.value)
        settings.set("monkeystud.skip", self.skip.isChecked())

        self._pacer.pace = SPEEDS[self.speed.value]
        self._pacer.skip_after_folding = self.skip.isChecked()
        self._refresh()

    def _toggle_coach(self, wanted: bool) -> None:
        session = self._pacer.session
        if wanted and session and is_at_stake(session) and is_behind(session):
            self.coaching.setChecked(False)
            detail = (
                f"You have under {LEVEL_CHIPS:,} chips left, so this rated game will count as a"
                " loss. You can then play it out with the coach."
            )
            confirm(self, "Give up the rated game?", detail, "Give up", self._give_up_for_coaching)
            return
        if wanted:
            self._pacer.take_coaching()
        self._lab.settings.set("monkeystud.coach", wanted)
        self._refresh()

    def _give_up_for_coaching(self) -> None:
        self._pacer.take_coaching()
        self.coaching.setChecked(True)

    def _set_check_fold(self) -> None:
        if self._pacer.dealer:
            self._pacer.dealer.check_fold = self.check_fold.isChecked()

    def _stop_teaching(self) -> None:
        if self._pacer.dealer:
            self._pacer.dealer.teaching = False

    def _seat(self, session: Session) -> None:
        # A rated game that is resumed stays rated, whatever another game did with the coach.
        wanted = self._lab.settings.get("monkeystud.coach", False)
        self.coaching.setChecked(wanted and not is_at_stake(session))
        if self.coaching.isChecked():
            self._pacer.take_coaching()
        self._chances.cancel()
        self.notice.clear()
        self.log.clear()
        self._untold.clear()
        self.felt.seat(session.entrants.values(), next(iter(session.people_left), None))
        self.felt.show_scene(Scene({each: SeatView(chips) for each, chips in session.deal.seats}))

    def _show_step(self, step: Step, milliseconds: int) -> None:
        if (session := self._pacer.session) is not None:
            self._tell()
            self.felt.show_step(step, milliseconds)
            self._untold.append((step, f"Hand {session.number}"))
            self._chances.cancel()
            if is_running_out(step.scene):
                self._chances.call(partial(chances, step.scene))

    def _tell(self) -> None:
        while self._untold:
            self.log.add_step(*self._untold.pop(0))

    def _refresh(self) -> None:
        """Make everything in view match the dealer."""
        if (dealer := self._pacer.dealer) is None:
            self.coach.advise(None)
            self.report.report_on(None)
            return
        session, felt = dealer.session, self.felt
        turn = session.hand if dealer.phase is Phase.TURN else None
        self.status.setText(_status(session, felt.scene))
        self.rated.setVisible(can_be_rated(session.entrants.values()))
        self.rated.setText("Rated" if is_rated(session) else "Not rated")
        is_over = dealer.phase is Phase.OVER
        self.coach.setVisible(self.coaching.isChecked() and not is_over)
        self.report.report_on(self._pacer.game_id if is_over else None)
        self._show_table(dealer)
        if choices := self._choices(dealer):
            self.bar.offer_choices(*choices)
        else:
            self.bar.offer_moves(offers(turn) if turn else {})
        self.check_fold.setVisible(dealer.may_act_ahead)
        self.check_fold.setChecked(dealer.check_fold)

        viewer, scene = dealer.viewer or "", felt.frame.settled
        if scene is felt.scene:
            self._tell()
        holding = scene.live[viewer].seen if viewer and viewer in scene.live else []
        self.ranks.pick_out(class_so_far(holding) if holding else None)
        self.lesson.say(lesson(scene, viewer, turn) if dealer.teaching else "")
        coached = turn.view(viewer) if turn and self.coaching.isChecked() else None
        self.coach.advise(coached, session.entrants.values())

    def _show_table(self, dealer: Dealer) -> None:
        felt, session, steps = self.felt, dealer.session, dealer.steps()
        if steps and steps[-1].scene != felt.scene:
            felt.show_step(steps[-1], 300)  # The viewer has changed.
        banner, turn = Banner(), self._pacer.waiting_for()
        if dealer.phase is Phase.LOADING:
            banner = Banner("Shuffling…", "The bots are taking their seats.")
        elif dealer.phase in (Phase.COVERED, Phase.TURN) and (person := session.hand.to_act):
            felt.turn_to(person)
            turn = person, "Your turn"
            if dealer.phase is Phase.COVERED:
                banner = Banner(f"Pass to {session.names[person]}", "Everyone else, look away.")
        felt.show_turn(*turn)
        felt.show_banner(banner)

    def _choices(self, dealer: Dealer) -> list[Choice]:
        pacer = self._pacer
        if dealer.phase is Phase.COVERED:
            return [Choice("Show my card", pacer.carry_on, guarded=True)]
        if dealer.phase is Phase.SHOWDOWN:
            return [Choice("Next hand", pacer.carry_on)]
        if dealer.phase is Phase.OVER:
            return self._show_ending(dealer.session)
        if dealer.session.is_watched:
            pause = partial(pacer.pause, not pacer.paused)
            return [
                Choice("Play" if pacer.paused else "Pause", pause),
                Choice("Skip hand", pacer.carry_on),
            ]
        return [Choice("Skip ahead", pacer.carry_on)] if dealer.may_skip else []

    def _show_ending(self, session: Session) -> list[Choice]:
        game, quick = self._pacer.game_id, session.game.quick
        try:
            career = self._records.career()
        except GameLabError as error:
            self._lab.warn(error)
            career = Career([])
        title, tally, next_games = ending(session, career, game)
        self.felt.show_banner(Banner(title, self.felt.outcome, tally))
        choices = [
            Choice(words, partial(self.game_wanted.emit, entrants, quick), guarded=True)
            for words, entrants in next_games.items()
        ]
        if game is not None:
            words = "Review the game" if session.people else "Replay the game"
            choices.append(Choice(words, partial(self.review_wanted.emit, game)))
        if session.game.winner is None:
            choices.append(Choice("Watch the rest", self._pacer.carry_on))
        return choices


def _status(session: Session, scene: Scene) -> str:
    """The hand's number and the ante that was paid, which a short stack may have cut."""
    return f"Hand {session.number}" + (f", ante {scene.ante:,}" if scene.ante else "")
