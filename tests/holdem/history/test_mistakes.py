import pytest

from gamelab import cards
from gamelab.holdem import calculate, solve_push_fold
from gamelab.holdem.history.mistakes import find_mistakes
from gamelab.holdem.history.plausible_ranges import equity_bounds
from gamelab.holdem.history.short_stacks import short_spot
from tests.holdem.history.test_statistics import own_hands

CASH, TOURNAMENT = "", "Tournament #7, "


def written(kind, stacks, held, play, total, ante=0):
    """The first two seats are the blinds of 1 and 2. Al takes the pot, so no result can matter."""
    small, big, *_ = stacks
    lines = [
        f"PokerStars Hand #8: {kind}Hold'em No Limit ($1/$2) - 2025/06/01 20:00:00 ET",
        *(f"Seat {at}: {name} (${stacks[name]} in chips)" for at, name in enumerate(stacks, 1)),
        *(f"{name}: posts the ante ${ante}" for name in stacks if ante),
        f"{small}: posts small blind $1",
        f"{big}: posts big blind $2",
        f"Dealt to Hero [{held}]",
        *play,
        f"Al collected ${total} from pot",
        f"Total pot ${total} | Rake $0",
    ]
    return "\n".join(lines) + "\n"


def shove(held, answer, kind=CASH, stack=20, others=()):
    """The small blind shoves on Hero, once the others have folded."""
    stacks = {"Al": stack, "Hero": stack, **dict(others)}
    play = [f"{name}: folds" for name, _ in others]
    play += [f"Al: raises ${stack - 2} to ${stack}"]
    play += ["Hero: folds" if answer == "folds" else f"Hero: calls ${stack - 2}"]
    return written(kind, stacks, held, play, 4 if answer == "folds" else 2 * stack)


def river(held, answer, shown=""):
    """Al bets the pot on K-9-5-3-2."""
    play = ["Al: calls $1", "Hero: checks", "*** FLOP *** [Ks 9d 5c]", "*** TURN *** [3h]"]
    play += ["*** RIVER *** [2d]", "Hero: checks", "Al: bets $4"]
    play += ["Hero: folds" if answer == "folds" else "Hero: calls $4", f"Al: shows [{shown}]"]
    return written(CASH, {"Al": 200, "Hero": 200}, held, play, 4 if answer == "folds" else 12)


def mistakes_in(text):
    return [each for each in find_mistakes(own_hands(text)) if not isinstance(each, float)]


@pytest.mark.parametrize(
    ("held", "answer", "shown", "is_wrong"),
    [
        ("6h 4h", "folds", "", True),
        ("7h 4h", "calls", "", True),
        ("Ah 9h", "folds", "8c 7c", False),
        ("Ah 9h", "calls", "Kc Kd", False),
        ("Ah Qh", "calls", "Kc Kd", False),
        ("Kh 9h", "folds", "8c 7c", False),
    ],
    ids=["the nuts", "seven high", "bluffed", "unlucky", "a bluff catcher", "facing a nit"],
)
def test_a_river_decision_is_wrong_only_against_every_range(held, answer, shown, is_wrong):
    assert len(mistakes_in(river(held, answer, shown))) == is_wrong


def test_folding_the_nuts_costs_the_pot_less_the_splits():
    (mistake,) = mistakes_in(river("6h 4h", "folds"))
    assert (mistake.moment, mistake.deed) == (4, "Folded for $4 on the river")
    assert 1 <= mistake.cost <= 4


def test_the_bounds_are_the_engine_s_equities():
    bounds = equity_bounds(cards.read_cards("JhJd"), (), is_re_raised=False)
    truth = [calculate(["JhJd", each]).players[0].equity for each in ("QQ+,AK", "random")]
    assert bounds == pytest.approx(truth, abs=0.001)


@pytest.mark.parametrize(("held", "answer"), [("Ah 9d", "folds"), ("Jh 6d", "calls")])
def test_a_short_stack_s_cost_is_the_solver_s(held, answer):
    (mistake,) = mistakes_in(shove(held, answer))
    gain = solve_push_fold([10, 10]).verdict(held, 1, (0,)).gain
    assert mistake.cost == pytest.approx(abs(gain), abs=0.02)


@pytest.mark.parametrize(
    "text",
    [
        shove("Ah 9d", "calls"),
        shove("Jh 6d", "folds"),
        shove("Ah 9d", "folds", stack=200),
        shove("Ah 9d", "folds", TOURNAMENT, others=[("Cy", 20), ("Di", 3)]),
        shove("Jh 6d", "calls", "Tournament #7, $5+$5+$1 "),
    ],
    ids=["right call", "right fold", "deep", "perhaps a bubble", "a bounty"],
)
def test_what_is_right_or_not_known_is_no_mistake(text):
    assert mistakes_in(text) == []


def test_seats_that_folded_leave_their_antes_in_the_question():
    stacks = {"Hero": 20, "Al": 20, "Cy": 50, "Di": 50}
    play = ["Cy: folds", "Di: folds", "Hero: folds"]
    text = written(TOURNAMENT, stacks, "Ah Kd", play, 6, ante=1)
    (own,), (mistake,) = own_hands(text), mistakes_in(text)
    spot = short_spot(own.hand, own.player)
    assert (spot.table.stacks, spot.table.ante, spot.turn) == ((50, 50, 20, 20), 1, (2, ()))
    truth = solve_push_fold([50, 50, 20, 20], (1, 2), 1).verdict("AKo", 2).big_blinds
    assert mistake.cost == pytest.approx(truth, abs=0.01)


def test_a_limp_before_the_turn_is_no_push_or_fold():
    (own,) = own_hands(river("6h 4h", "folds").replace("$200", "$20"))
    assert (short_spot(own.hand, 1), short_spot(own.hand, 0).goes_all_in) == (None, None)
