"""Runs a game among people and bots: what happens next, and whose hole card may be seen."""

from collections.abc import Callable
from enum import Enum, auto

from gamelab.monkeystud.rules.hand import Hand, View
from gamelab.monkeystud.rules.history import CALL, FOLD
from gamelab.monkeystud.rules.narration import DEAL, Step, tell
from gamelab.monkeystud.table.all_in import ALL_IN, turned_up
from gamelab.monkeystud.table.session import Session


class Phase(Enum):
    EMPTY = auto()
    LOADING = auto()
    PLAYING = auto()
    COVERED = auto()
    """The screen is being passed to the person whose turn it is."""
    TURN = auto()
    SHOWDOWN = auto()
    OVER = auto()


class Dealer:
    """Call `begin`, then `advance` for as long as the phase is PLAYING. It never waits."""

    def __init__(self, session: Session, save: Callable[[], object] = lambda: None) -> None:
        self.session = session
        self.teaching = False
        """Whether this hand is a lesson, which waits at its end however it was won."""
        self.phase = Phase.LOADING
        self.viewer: str | None = None
        """The one person whose hole card may be on the screen."""
        self.check_fold = False
        """Whether the person has asked ahead to check or fold. That lapses with the next card."""
        self.skipping = False
        """Whether the rest of this hand is to be hurried through."""
        self._save = save
        self._shown = 0
        self._told: tuple[object, list[Step]] = (None, [])
        self._bots_told = False
        self._watching_on = not session.people_left

    @property
    def may_act_ahead(self) -> bool:
        """Whether the one person at the table is in a hand, waiting for their turn."""
        playing = self.phase is Phase.PLAYING and self._has_choice
        dealt = any(step.kind == DEAL for step in self.steps())
        return playing and dealt and self.session.people_in_hand == [self.viewer]

    @property
    def may_skip(self) -> bool:
        """Whether people can only watch the rest of the hand: they are out of it, or all in."""
        all_in = any(step.kind == ALL_IN for step in self.steps())
        return self.phase is Phase.PLAYING and (all_in or not self.session.people_in_hand)

    @property
    def bot_to_act(self) -> str | None:
        """The bot whose turn it is, once the table has caught up."""
        player = self.session.hand.to_act
        caught_up = self._shown == len(self._all_steps())
        return player if caught_up and player not in self.session.people else None

    def steps(self) -> list[Step]:
        """The steps of this hand that have been shown, as the viewer may see them."""
        return self._all_steps()[: self._shown]

    def begin(self) -> list[Step]:
        """Start the hand. For a resumed one, returns the steps that have been seen before."""
        self._open_hand()
        if self.session.moves and self._has_choice:
            self._shown = len(self._all_steps())
        return self.steps()

    def advance(self) -> Step | View | Hand | None:
        """A step to show, the view of a bot whose move to `play`, or an ended hand for the bots
        to hear of. None when there is nothing to do but look at the phase."""
        session, hand, steps = self.session, self.session.hand, self._all_steps()
        # Turns with no choice in them are played first, so that the cards can be turned up.
        if self._shown < len(steps) and (self._has_choice or hand.to_act is None):
            self._shown += 1
            self.check_fold &= steps[self._shown - 1].kind != DEAL
            return steps[self._shown - 1]
        if hand.to_act in session.people:
            self._offer_turn()
        elif hand.to_act is not None:
            return hand.view(hand.to_act)
        elif not self._bots_told:
            self._bots_told = True
            return hand
        elif session.game.winner is not None or not (session.people_left or self._watching_on):
            self.phase = Phase.OVER
        elif self.teaching or self.people_showed(steps[-1]):
            self.phase = Phase.SHOWDOWN
        else:
            self._next_hand()
        return None

    def play(self, move: str) -> None:
        """Make the move of the player to act, person or bot."""
        if self.session.hand.to_act in self.session.people:
            self.check_fold = False
            if len(self.session.people_left) > 1:
                self.viewer = None
        self.session.act(move)
        self._save()
        self.phase = Phase.PLAYING

    def carry_on(self) -> None:
        """Lift the cover, deal the next hand, or hurry through what is left of this one."""
        if self.phase is Phase.COVERED:
            self.viewer, self.phase = self.session.hand.to_act, Phase.TURN
        elif self.phase is Phase.SHOWDOWN:
            self._next_hand()
        elif self.phase is Phase.OVER and self.session.game.winner is None:
            self._watching_on = True
            self._next_hand()
        elif self.may_skip:
            self.skipping = True

    def cover(self) -> None:
        """Hide the card of one of several people, since another may be the next to look."""
        if self.phase is Phase.TURN and len(self.session.people_left) > 1:
            self.viewer, self.phase = None, Phase.COVERED

    def people_showed(self, step: Step) -> bool:
        seats = step.scene.seats
        return any(seats[person].shown for person in self.session.people if person in seats)

    @property
    def _has_choice(self) -> bool:
        """False once the hand is over, or someone is all in and has been called."""
        return bool(self.session.hand.to_call or self.session.hand.to_raise)

    def _all_steps(self) -> list[Step]:
        if self._told[0] != (moment := (self.session.hand.history, self.viewer)):
            history, holes, *_ = self.session.played
            if not self.session.is_watched:
                holes = {person: card for person, card in holes.items() if person == self.viewer}
            names = self.session.names
            self._told = moment, turned_up(tell(history, names, holes), names)
        return self._told[1]

    def _open_hand(self) -> None:
        self._shown = 0
        self.skipping = self._bots_told = self.check_fold = False
        people = self.session.people_left
        self.viewer = people[0] if len(people) == 1 else None
        self._save()
        self.phase = Phase.PLAYING

    def _next_hand(self) -> None:
        self.teaching = False
        self.session.next_hand()
        self._open_hand()

    def _offer_turn(self) -> None:
        hand = self.session.hand
        if not self._has_choice:
            self.play(CALL)
        elif self.check_fold:
            self.play(FOLD)
        else:
            self.phase = Phase.TURN if hand.to_act == self.viewer else Phase.COVERED
