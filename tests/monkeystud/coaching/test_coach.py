import pytest

from gamelab.monkeystud.coaching.coach import Coach
from gamelab.monkeystud.coaching.review import review
from gamelab.monkeystud.table.move_labels import offers
from tests.monkeystud.spots import dealt, random_turns

UNBEATABLE = "9s 8s 7s 2c", "2d 3h 5c 7d"


def advice_for(hand):
    return [each for each in Coach().advise(hand.view(hand.to_act)) if each]


def reviewed(*hands, player="a"):
    return [each for each in review([hand.view(player) for hand in hands]) if each]


def test_the_odds_come_first_and_the_mix_follows():
    first, last = advice_for(dealt(*UNBEATABLE, moves="CCCCCB", chips=30, ante=5))
    assert (first.equity, first.turn.price, first.options) == (1, 1 / 3, ())
    assert [option.name for option in last.options] == ["Fold", "Call 10", "Raise 15"]
    assert [option.worth for option in last.options][:2] == pytest.approx([0, 20], abs=1e-3)
    assert last.options[0].share == pytest.approx(0, abs=0.001)
    assert last.solved


def test_the_advice_does_not_depend_on_a_rivals_hole_card():
    weak, strong = (
        dealt("9s 9d 4s 2c", f"{hole} 3h 5c 7d", moves="CCCCCB", chips=3) for hole in ("2d", "6d")
    )
    assert advice_for(weak) == advice_for(strong)


def test_any_turn_offers_the_moves_on_the_buttons(monkeypatch):
    monkeypatch.setattr("gamelab.monkeystud.coaching.coach.TRIALS", 400)
    for hand in random_turns(seed=7, hands=12, most_players=5, most_chips=12):
        advice = advice_for(hand)[-1]
        buttons = [offer.words for offer in offers(hand).values() if offer.is_open]
        assert [option.name for option in advice.options] == (buttons if buttons[1:] else [])
        assert all(option.worth > -30 for option in advice.options)
        assert len(advice.turn.live) == 2 or all(each.share is None for each in advice.options)


def test_the_review_puts_the_costliest_first_and_points_at_the_moment():
    small = dealt(*UNBEATABLE, moves="CCCCCBF", chips=3)
    sound = dealt("2c 3d 5h 8s", "4c 9h 9d 9s", moves="CCCBF", chips=3)
    large = dealt(*UNBEATABLE, moves="CCCCCBF", chips=30, ante=10)
    steps = reviewed(small, sound, large)
    assert [step.decisions for step in steps] == list(range(12))
    worst, second = steps[-1].slips[:2]
    assert (worst.hand, worst.made.name, worst.better.name) == (2, "Fold", "Call 20")
    assert worst.cost == pytest.approx(40)
    assert large.history.split()[worst.advice.turn.token] == "a:F:0"
    assert second.cost < worst.cost
    assert all(slip.hand != 1 for slip in steps[-1].slips if slip.made.name == "Fold")


def test_the_review_judges_the_decision_and_not_the_result():
    won, lost = (
        dealt("3c 3d 5h 8s", f"{hole} 6d 7h 9s", moves="CCCCCBC", chips=3) for hole in ("2c", "8d")
    )
    assert won.chips["a"] > lost.chips["a"]
    assert reviewed(won) == reviewed(lost)


def test_a_hand_with_no_choice_in_it_has_nothing_to_review():
    assert reviewed(dealt(*UNBEATABLE, moves="CCCCCC", chips=1)) == [((), 0, 0)]
