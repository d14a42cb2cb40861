"""Judges saved hands in the background, and keeps each verdict as it comes."""

from collections.abc import Iterator, Mapping, Sequence

from PySide6.QtCore import QObject, Signal

from gamelab.errors import GameLabError
from gamelab.monkeystud.coaching.advice import HandReview
from gamelab.monkeystud.coaching.records import CoachRecords
from gamelab.monkeystud.rules.hand import View
from gamelab.monkeystud.table.records import SavedGame
from gamelab.ui.lab import Lab


class Reviewer(QObject):
    reviewed = Signal(object)
    """Carries a `HandReview`."""
    finished = Signal()
    failed = Signal(str)

    def __init__(self, lab: Lab, records: CoachRecords) -> None:
        super().__init__()
        self.hands_left = 0
        """How many hands are still to judge in the game that is being judged."""
        self._lab, self._records = lab, records
        self._queue: list[tuple[SavedGame, str]] = []
        self._job = lab.job()
        self._job.gathered.connect(self._keep)
        self._job.finished.connect(self._finish_game)
        self._job.failed.connect(self._fail)

    def start(self, wanted: Sequence[tuple[SavedGame, str]]) -> None:
        """For each game and person, judge the hands that have no kept review."""
        self.stop()
        self._queue = list(wanted)
        while self._queue:
            game, person = self._queue[0]
            try:
                hands = self._records.unreviewed(game.id, person)
            except GameLabError as error:
                self._fail(error)
                return
            if hands:
                self._judge(hands, {each.id: each.bot for each in game.entrants})
                return
            self._close_game()
        self.finished.emit()

    def stop(self) -> None:
        self._job.cancel()
        self._queue, self.hands_left = [], 0

    def _judge(self, hands: Mapping[int, View], bots: Mapping[str, str]) -> None:
        def work() -> Iterator[HandReview | None]:
            from gamelab.monkeystud.coaching.review import review  # It loads numba.

            return review(hands, bots)

        self.hands_left = len(hands)
        self._job.start(work)

    def _keep(self, reviews: list[HandReview]) -> None:
        game, person = self._queue[0]
        for review in reviews:
            self.hands_left -= 1
            try:
                self._records.keep(game, person, review)
            except GameLabError as error:
                self._lab.warn(f"{error} The review will be worked out again next time.")
            self.reviewed.emit(review)

    def _finish_game(self) -> None:
        self._close_game()
        self.start(self._queue)

    def _close_game(self) -> None:
        game, person = self._queue.pop(0)
        try:
            if not self._records.unreviewed(game.id, person):
                self._records.keep_accuracy(game, person)
        except GameLabError as error:
            self._lab.warn(error)

    def _fail(self, error: GameLabError) -> None:
        self.stop()
        self.failed.emit(str(error))
