import random

import pytest

from gamelab.monkeystud.hosting.entrants import PERSON, enter
from gamelab.monkeystud.rules.hand import View
from gamelab.monkeystud.table.dealer import Dealer, Phase
from gamelab.monkeystud.table.session import Session


@pytest.mark.parametrize("seed", range(10))
def test_a_hole_card_is_seen_only_on_its_owners_turn_or_at_a_showdown(seed):
    rng = random.Random(seed)
    dealer = Dealer(Session.new(enter([("Ann", PERSON), ("Bo", PERSON), ("x", "p_caller")]), rng))
    dealer.begin()
    phases = set()
    while dealer.phase is not Phase.OVER:
        phases.add(dealer.phase)
        people = dealer.session.people_left
        may_look = [dealer.session.hand.to_act] if dealer.phase is Phase.TURN else []
        for step in dealer.steps()[-1:]:
            for player, seat in step.scene.seats.items():
                if seat.cards and seat.cards[0] is not None and not seat.shown:
                    assert player in (people if len(people) == 1 else may_look) or not people
        if dealer.phase is Phase.TURN:
            dealer.play(rng.choice("FCB"))
        elif dealer.phase is not Phase.PLAYING:
            dealer.carry_on()
        elif isinstance(dealer.advance(), View):
            dealer.play("C")
    assert {Phase.COVERED, Phase.TURN} <= phases
