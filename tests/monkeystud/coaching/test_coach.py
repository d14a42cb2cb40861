import json
import re

import pytest

from gamelab.monkeystud.coaching.accuracy import accuracy, main_lesson
from gamelab.monkeystud.coaching.advice import Advice
from gamelab.monkeystud.coaching.coach import Coach
from gamelab.monkeystud.coaching.puzzles import Puzzle
from gamelab.monkeystud.coaching.reasons import reason
from gamelab.monkeystud.coaching.review import review
from gamelab.monkeystud.rules.hand_state import BET_INDEX, CALL_INDEX, FOLD_INDEX, LAST_ROUND
from gamelab.monkeystud.rules.narration import percent
from gamelab.monkeystud.rules.ranking import DECK, best_value
from gamelab.monkeystud.table.move_labels import offers
from gamelab.work import finish
from tests.monkeystud.spots import dealt, random_turns

UNBEATABLE = "9s 8s 7s 2c", "2d 3h 5c 7d"


def advice_for(hand, **bots):
    return finish(Coach().advise(hand.view(hand.to_act), bots))


def reviewed(*hands, **bots):
    views = {number: hand.view("a") for number, hand in enumerate(hands, 1)}
    return [each for each in review(views, bots) if each]


@pytest.fixture(scope="module")
def advices():
    """Random turns, against strangers and against monkeys of a known style."""
    found = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("gamelab.monkeystud.coaching.coach.TRIALS", 800)
        patch.setattr("gamelab.monkeystud.coaching.play_outs.DEALS_AT_ONCE", 5)
        for number, hand in enumerate(random_turns(7, hands=30, most_players=4, most_chips=30)):
            bots = dict.fromkeys("abcd", ("", "p_caller", "p_raiser")[number % 3])
            if len(hand.cards(hand.to_act)) == 2 and number % 4:
                continue  # Counting a first round takes long.
            buttons = [offer.words for offer in offers(hand).values() if offer.is_open]
            if advice := advice_for(hand, **bots):
                assert [option.name for option in advice.options] == buttons
                found.append(advice)
            else:
                assert buttons == ["Check"]
    return found


def test_each_moves_worth_when_the_hand_cannot_lose():
    advice = advice_for(dealt(*UNBEATABLE, moves="CCCCCB", chips=30, ante=5))
    assert (advice.equity, advice.price, advice.solved) == (1, 1 / 3, True)
    assert [option.name for option in advice.options] == ["Fold", "Call 10", "All in: raise for 25"]
    assert [option.worth for option in advice.options][:2] == pytest.approx([0, 20], abs=1e-3)


def test_the_advice_does_not_depend_on_a_rivals_hole_card():
    weak, strong = (
        dealt("9s 9d 4s 2c", f"{hole} 3h 5c 7d", moves="CCCCCB", chips=3) for hole in ("2d", "6d")
    )
    assert advice_for(weak) == advice_for(strong)


def test_the_grid_gives_the_equity_beside_it():
    hand = dealt("9s 9d 4s 2c", "2d 3h 5c 7d", moves="CCCCCB", chips=3)
    advice, mine, ups = advice_for(hand), best_value(hand.cards("a")), hand.cards("b")[1:]
    grid = dict(zip(DECK, advice.rivals[0].chances, strict=True))
    beaten = sum(grid[card] for card in DECK if grid[card] and best_value([card, *ups]) > mine)
    assert {card for card in DECK if not grid[card]} == {*hand.cards("a"), *ups}
    assert 0 < beaten < 1
    assert (advice.equity, advice.rivals[0].chance_ahead) == pytest.approx(
        (1 - beaten, beaten), abs=1e-4
    )


def test_price_and_equity_assume_the_same_callers():
    cards = "2c 3c 4c 5c", "2d 3d 4d 5d", "2h 3h 4h 5h", "2s 3s 4s 5s"
    advice = advice_for(dealt(*cards, moves="B", ante=5))
    assert (advice.turn.pot, advice.turn.to_call, len(advice.rivals)) == (40, 20, 3)
    assert advice.price == 20 / (40 + 3 * 20)


def test_a_monkey_that_never_folds_is_not_bluffed():
    hand = dealt("2c 9d 9s 4h", "2d 3h 5c 8d", moves="CCCC", chips=9)
    hopeless = dealt("2c 3d 8s 9h", "2d 5h 5c 7d", moves="CCCC", chips=9)
    assert advice_for(hand, b="p_caller").best.move == BET_INDEX
    advice = advice_for(hopeless, b="p_caller")
    assert (advice.best.move, advice.by_solver) == (CALL_INDEX, False)
    assert advice.folds < 0.02 < advice_for(hopeless).folds


def test_every_reason_agrees_with_its_numbers(advices):
    seen = set()
    for advice in advices:
        said, turn = reason(advice), advice.turn
        equity, price, called = (
            round(100 * each) for each in (advice.equity, advice.price, advice.called_equity)
        )
        fair = round(100 / len(turn.live))
        figures = (advice.equity, advice.price, advice.called_equity, advice.folds, advice.bets)
        figures += (fair / 100,)
        assert set(re.findall(r"[<>]?\d+%", said)) <= set(map(percent, figures))
        if said.startswith("The coach cannot tell"):
            assert advice.margin < max(
                0.03 * advice.scale, 3 * max(o.error for o in advice.options)
            )
        else:
            assert re.match(r"\w+", said)[0].lower() in advice.best.name.lower()
        for words, holds in {
            "a call needs": equity < price,
            "need only": equity > price,
            "short of": equity < price,
            "for value": called > fair,
            "as a bluff": called <= fair and advice.folds >= 0.1,
            "cards to come": turn.round < LAST_ROUND,
            "but only": called < equity,
            "will bet": advice.bots["a"] == "p_raiser",
            "will not fold": advice.folds == 0,
            "about as good": advice.exact,
        }.items():
            assert holds or words not in said, said
            seen |= {words} if words in said else set()
        if turn.round == LAST_ROUND and len(advice.rivals) == 1 and turn.to_call:
            call, fold = (advice.option(move).worth for move in (CALL_INDEX, FOLD_INDEX))
            assert (call > fold) == (advice.equity > advice.price)
    assert seen >= {"a call needs", "need only", "for value", "as a bluff", "cards to come"}


def test_advice_is_kept_whole(advices):
    for advice in advices:
        kept = json.dumps(advice.as_json(), allow_nan=False)
        assert Advice.from_json(json.loads(kept)) == advice


def test_the_review_finds_a_slip_and_points_at_the_moment():
    sound = dealt("2c 3d 5h 8s", "4c 9h 9d 9s", moves="CCCBF", chips=3)
    costly = dealt(*UNBEATABLE, moves="CCCCCBF", chips=30, ante=10)
    first, second = reviewed(sound, costly)
    assert (first.decisions, second.decisions) == (3, 4)
    assert all(slip.made.name != "Fold" for slip in first.slips)
    slip = second.slips[-1]
    assert (slip.number, slip.made.name, slip.advice.best.name) == (2, "Fold", "All in: call 20")
    assert slip.cost == pytest.approx(40)
    assert costly.history.split()[slip.advice.turn.token] == "a:F:0"
    assert slip in second.puzzles


def test_a_slip_against_mango_is_a_puzzle_against_mango():
    bluffed = dealt("2c 3d 8s 9h", "2d 5h 5c 7d", moves="CCCCBC", chips=9)
    [hand] = reviewed(bluffed, b="p_caller")
    puzzle = Puzzle(hand.puzzles[-1].advice)
    assert (puzzle.names, puzzle.advice.best.name) == ({"a": "You", "b": "Mango"}, "Check")
    assert reason(puzzle.advice, puzzle.names) == "Check: you win 0%, and Mango will not fold."


def test_the_review_judges_the_decision_and_not_the_result():
    won, lost = (
        dealt("3c 3d 5h 8s", f"{hole} 6d 7h 9s", moves="CCCCCBC", chips=3) for hole in ("2c", "8d")
    )
    assert won.chips["a"] > lost.chips["a"]
    assert reviewed(won) == reviewed(lost)


def test_accuracy_runs_from_the_worst_moves_to_the_best_whatever_cards_fall():
    def played(hole, moves):
        return reviewed(
            dealt("8c 8d 8s 2h", f"{hole} 5h 6h 2c", moves=moves, chips=2), b="p_raiser"
        )

    lucky, unlucky = played("3d", "CBCCCCC"), played("7h", "CBCCCCC")
    assert accuracy(lucky) == accuracy(unlucky) == 1
    assert main_lesson(lucky).startswith("No slips")
    folded = played("3d", "CBF")
    assert accuracy(folded) == pytest.approx(0, abs=1e-3)
    assert main_lesson(folded).startswith("Fold less: your hands were worth playing on. One such")
    assert accuracy([*folded, *lucky]) == pytest.approx(0.5)


def test_the_lesson_is_the_kind_of_slip_that_lost_most():
    bluffs = [dealt("2c 3d 8s 9h", "2d 5h 5c 7d", moves="CCCCBC", chips=4)] * 2
    lesson = main_lesson(reviewed(*bluffs, b="p_caller"))
    assert lesson.startswith("Bet less when you are behind. 2 such slips cost about 4 chips")


def test_a_hand_with_no_choice_in_it_has_nothing_to_review():
    assert reviewed(dealt(*UNBEATABLE, moves="CCCCCC", chips=1)) == [(1, 0, (), (), 0)]
