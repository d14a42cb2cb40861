"""Beside a finished game: its accuracy and its main lesson."""

from gamelab.errors import GameLabError
from gamelab.monkeystud.coaching.accuracy import accuracy, main_lesson
from gamelab.monkeystud.coaching.records import CoachRecords
from gamelab.monkeystud.rules.narration import percent
from gamelab.monkeystud.table.records import SavedGame
from gamelab.ui.monkeystud.coach.reviewer import Reviewer
from gamelab.ui.widgets.bars import Bar, Bars
from gamelab.ui.widgets.controls import Label, set_tip
from gamelab.ui.widgets.panels import Panel
from gamelab.words import counted

ACCURACY_TIP = """100% is the best move every time, and 0% the worst. Each decision is judged by \
what you could see, so the cards that fell do not move it."""


class ReportPanel(Panel):
    def __init__(self, records: CoachRecords, reviewer: Reviewer) -> None:
        self.score, self.lesson = Label(kind="title"), Label(wrap=True)
        self.sound = Bars("Decisions without a slip", line_height=17)
        super().__init__("", self.score, self.sound, 4, self.lesson)
        self.setAccessibleName("Your accuracy")
        set_tip(self.score, ACCURACY_TIP)
        self._records, self._reviewer = records, reviewer
        self._wanted: tuple[SavedGame, str] | None = None
        reviewer.reviewed.connect(self._show)
        reviewer.finished.connect(self._show)
        reviewer.failed.connect(self.lesson.setText)
        self.hide()

    def report_on(self, game: int | None) -> None:
        """Show this game of the player's, reviewing it first. With None, hide."""
        if game == (self._wanted[0].id if self._wanted else None):
            return
        try:
            latest = self._records.latest_games() if game else []
        except GameLabError:
            latest = []  # The game could not be saved either, and the player has been told.
        self._wanted = next((each for each in latest if each[0].id == game), None)
        self.setVisible(self._wanted is not None)
        if self._wanted is not None:
            self._reviewer.start(latest)
            self._show()

    def _show(self) -> None:
        if self._wanted is None:
            return
        game, person = self._wanted
        try:
            waiting = len(self._records.unreviewed(game.id, person))
            reviews = [] if waiting else self._records.reviews(game.id, person)
        except GameLabError as error:
            self.lesson.setText(str(error))
            return
        score = accuracy(reviews)
        self.sound.setVisible(score is not None)
        if score is None:
            self.score.setText("Accuracy")
            looking = f"Looking over your play: {counted(waiting, 'hand')} to go…"
            self.lesson.setText(looking if waiting else "You had no decisions to make.")
            return
        decisions = sum(review.decisions for review in reviews)
        sound = decisions - sum(len(review.slips) for review in reviews)
        self.score.setText(f"Accuracy {percent(score)}")
        self.sound.show_bars(
            [Bar("Good moves", sound / decisions, f"{sound:,} of {decisions:,}", "good")]
        )
        self.lesson.setText(main_lesson(reviews))
