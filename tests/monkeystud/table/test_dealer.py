import random

import pytest

from gamelab.monkeystud.hosting.entrants import PERSON, enter
from gamelab.monkeystud.rules.game import Deal, Game
from gamelab.monkeystud.rules.hand import View
from gamelab.monkeystud.rules.narration import Step
from gamelab.monkeystud.rules.ranking import DECK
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


def run(dealer, bot_move):
    while dealer.phase is Phase.PLAYING:
        if isinstance(dealer.advance(), View):
            dealer.play(bot_move)


def heads_up(chips, ante=1):
    entrants, stacks = enter([("You", PERSON), ("x", "p_caller")]), {"b": chips, "a": chips}
    game = Game(stacks, random.Random(1))
    dealer = Dealer(Session(entrants, game, Deal(list(stacks.items()), ante, DECK[:8])))
    dealer.begin()
    return dealer


def test_check_fold_lapses_with_the_next_card():
    dealer = heads_up(100)
    while not dealer.may_act_ahead:
        dealer.advance()
    dealer.check_fold = True
    run(dealer, "C")
    assert (dealer.phase, dealer.session.moves, dealer.check_fold) == (Phase.TURN, "CFC", False)


def test_an_all_in_turns_the_cards_up_on_the_screen_and_not_for_the_bots():
    dealer, views, steps = heads_up(3), [], []
    run(dealer, "B")
    dealer.play("C")
    while dealer.phase is Phase.PLAYING:
        match dealer.advance():
            case View() as view:
                views.append(view)
                dealer.play("C")
            case Step() as step:
                steps.append(step)
    assert [step.kind for step in steps] == ["move", "all in", "deal", "deal", "showdown", "payout"]
    assert steps[1].scene.seats["b"].cards == (DECK[0], DECK[2])
    assert len(views) == 2
    assert not any("2c" in view.history or "3c" in view.history for view in views)
