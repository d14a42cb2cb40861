"""Who is playing in this window. Every tab keeps its records for this one person."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from PySide6.QtCore import QObject, QTimer, Signal

from gamelab.errors import GameLabError
from gamelab.players import GUEST, Keeper, Player, PlayerList
from gamelab.ui.jobs import Job
from gamelab.ui.settings import Settings
from gamelab.words import joined

CURRENT, GUEST_OFFERED = "rps.player", "players.guest_offered"
"""Keys of settings. The first has had that name in every release."""
CHECK_MS = 1000
"""How often to look whether another window has renamed or forgotten the current player."""


class Players(QObject):
    changed = Signal(Player)
    """Another person is playing, or this one has been given the guest's records."""
    renamed = Signal(Player)
    forgotten = Signal(Player)
    offered = Signal(str)
    """Carries a question: whether what the guest has belongs to the current player."""
    claimed = Signal(Player)
    """This player has taken over from the guest. A tab now hands over what it has not stored."""
    warned = Signal(str)

    def __init__(
        self,
        settings: Settings,
        names: PlayerList,
        keepers: Sequence[Keeper],
        new_job: Callable[[], Job],
    ) -> None:
        super().__init__()
        self._settings, self.names, self._keepers, self._new_job = (
            settings,
            names,
            keepers,
            new_job,
        )
        self._unstored: list[Callable[[], list[str]]] = []
        self._jobs: list[Job] = []
        self.current = names.with_id(settings.get(CURRENT, 0)) or GUEST
        self._checks = QTimer(self, interval=CHECK_MS)
        self._checks.timeout.connect(self._check_current)
        self._checks.start()

    @property
    def is_busy(self) -> bool:
        return any(job.running for job in self._jobs)

    def everyone(self) -> list[Player]:
        return self.names.everyone()

    def choose(self, player: Player) -> None:
        if player != self.current:
            self.current = player
            self._settings.set(CURRENT, player.id)
            self.changed.emit(player)

    def add(self, name: str) -> None:
        was_guest = self.current.is_guest
        self.choose(self.names.add(name))
        self._settings.set(GUEST_OFFERED, True)
        if was_guest:
            self.offer_guests_records()

    def rename(self, name: str) -> None:
        self.current = self.names.rename(self.current, name)
        self.renamed.emit(self.current)

    def forget(self, player: Player) -> None:
        """Delete a named player and all that any game keeps for them."""
        if player == self.current:
            self.choose(GUEST)

        def remove_name(_: None) -> None:
            try:
                self.names.remove(player)
            except GameLabError as error:
                self.warned.emit(str(error))
            else:
                self.forgotten.emit(player)

        # The name goes last, so that whatever could not be deleted can be tried again.
        self._in_background(lambda: self._erase(player), remove_name)

    def keep_unstored(self, belongings: Callable[[], list[str]]) -> None:
        """Register phrases for what a tab holds for the guest in memory alone."""
        self._unstored.append(belongings)

    def offer_after_upgrade(self) -> None:
        """The first release kept samples, models and card games for nobody in particular. They
        are the guest's now, so they are offered once to whoever was playing."""
        if not self.current.is_guest and not self._settings.get(GUEST_OFFERED, False):
            self.offer_guests_records()
        self._settings.set(GUEST_OFFERED, True)

    def offer_guests_records(self, say_if_none: bool = False) -> None:
        player, unstored = self.current, [phrase for tab in self._unstored for phrase in tab()]

        def ask(stored: list[str]) -> None:
            if player == self.current and (things := joined([*unstored, *stored])):
                self.offered.emit(f"Guest has {things}. Are they yours, {player.name}?")
            elif say_if_none:
                self.warned.emit("Guest has nothing to take over.")

        self._in_background(
            lambda: [each for keeper in self._keepers for each in keeper.belongings(GUEST.id)], ask
        )

    def claim_guests_records(self) -> None:
        player = self.current

        def hand_over() -> None:
            for keeper in self._keepers:
                keeper.hand_over(GUEST.id, player.id)

        def announce(_: None) -> None:
            self.claimed.emit(player)
            self.changed.emit(self.current)

        self._in_background(hand_over, announce)

    def close(self) -> None:
        """Call this once the tabs have saved all that they will."""
        self._checks.stop()
        with suppress(GameLabError):
            if self.names.with_id(self.current.id) is None:
                self._erase(self.current)

    def _check_current(self) -> None:
        player = self.current
        try:
            now = self.names.with_id(player.id)
        except GameLabError:
            return  # Whoever next needs the list will report it.
        if now is None:
            self.warned.emit(f"{player.name} was forgotten in another window. You are now Guest.")
            self.forget(player)  # This window may have saved more for them since.
        elif now.name != player.name:
            self.current = now
            self.renamed.emit(now)

    def _erase(self, player: Player) -> None:
        if self.names.database.is_in_a_file:
            for keeper in self._keepers:
                keeper.forget(player.id)

    def _in_background(self, work: Callable[[], object], then: Callable[..., None]) -> None:
        job = self._new_job()
        job.finished.connect(then)
        job.failed.connect(lambda error: self.warned.emit(str(error)))
        self._jobs = [*(each for each in self._jobs if each.running), job]
        job.call(work)
