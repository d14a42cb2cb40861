"""Second copies of users' bots, which play the lines that are only tried.

A bot may keep notes during a hand, and count on hearing each hand once, from its start to its end.
So the bots that play the real hands hear nothing else, and a copy hears each line as a whole hand.
Built-in bots need no copy: they learn only from end-of-hand calls, and get none for a tried line.
"""

from collections.abc import Sequence

from gamelab.monkeystud.arena.heads_up import Setup, Table
from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.hosting.faults import Fault
from gamelab.monkeystud.hosting.players import derive_seed
from gamelab.monkeystud.rules.game import Deal, play_out
from gamelab.monkeystud.rules.hand import Hand


class Copies(Table):
    def __init__(self, originals: Table, setup: Setup) -> None:
        users = [entrant for entrant in setup.entrants if entrant.bot not in BUILT_IN]
        super().__init__(users, setup.seed, setup.deadline)
        self._originals = originals
        self._hand_seeds: dict[str, int] = {}

    def seed_like_originals(self) -> None:
        """Call this before each real hand, so that a copy draws the same random numbers as its
        original."""
        for each, copy in self.players.items():
            self._hand_seeds[each] = derive_seed(copy.seed, "hand", self._originals.hands)
            self._originals.players[each].reseed(self._hand_seeds[each])

    def play_on(self, deal: Deal, replies: Sequence[str]) -> Hand:
        """The hand that begins with these replies, whatever the copies say to them."""
        hand, asked = Hand(*deal), []
        for reply in replies:
            if hand.to_act in self.players:
                asked.append(hand.view(hand.to_act))
            hand.act(reply)
        if hand.to_act is not None:
            self.begin_hand()
            for each, seed in self._hand_seeds.items():
                self.players[each].reseed(seed)
            for view in asked:
                self.decide(*view)
            play_out(hand, self._decide_anew)
            self.finish_hand(hand, list(self.players))
        return hand

    def take_new_faults(self) -> list[Fault]:
        """The copies' faults, without those that the real bots reported for the real hand."""
        real = self._originals.last_hand.history
        faults = self.take_notes().faults
        return [each for each in faults if each.benched or not real.startswith(each.view.history)]

    def _decide_anew(self, player: str, cards: list[int], history: str) -> str:
        return (self if player in self.players else self._originals).decide(player, cards, history)
