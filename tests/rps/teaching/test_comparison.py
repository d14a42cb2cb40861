import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from gamelab.rps.teaching.comparison import ALL, Change, Exam, GestureTally, ModelComparison
from gamelab.vision.pictures import LABELS, Input
from gamelab.vision.samples.dataset import Samples

ROCK, SPOCK, NONE = map(LABELS.index, ("rock", "spock", "none"))
PICTURES = np.random.default_rng(0).integers(0, 256, (600, 50, 50), np.uint8)


def exam(*groups, still=False):
    """Each group is a count, their label, and what the current and the new model read them as."""
    labels, *answers = np.repeat([group[1:] for group in groups], [g[0] for g in groups], 0).T
    pictures = PICTURES[[0] * len(labels)] if still else PICTURES[: len(labels)]
    return Exam(Samples(Input.MASK, pictures, labels, labels), *np.eye(len(LABELS))[answers])


SAME = exam((100, ROCK, ROCK, ROCK), (100, SPOCK, SPOCK, SPOCK))


@given(st.integers(0, 60), st.integers(0, 60), st.integers(1, 60))
def test_tests_and_intervals_agree_with_scipy(gained, lost, both):
    total = gained + lost + both
    tally = GestureTally(total, total, both + lost, both + gained, gained)
    is_clear = gained + lost and binomtest(gained, gained + lost).pvalue <= 0.05
    assert tally.change == ("unclear" if not is_clear else "better" if gained > lost else "worse")
    wilson = binomtest(tally.new, total).proportion_ci(method="wilson")
    assert tally.interval(tally.new)[1:] == pytest.approx(wilson)


def test_ten_of_ten_is_worse_if_it_cannot_read_other_hands():
    others = exam((58, ROCK, ROCK, ROCK), (142, ROCK, ROCK, NONE))
    result = ModelComparison.of(exam((10, ROCK, ROCK, ROCK)), others)
    assert (result.verdict, result.rests_on_yours) == (Change.WORSE, False)
    assert result.reason == "Of 200 generated hands it reads 58, and the current model 200."


def test_a_few_samples_decide_nothing_and_many_do():
    few, many = (ModelComparison.of(exam((n, ROCK, NONE, ROCK)), SAME) for n in (5, 20))
    assert (few.verdict, few.headline) == (Change.UNCLEAR, "Too few samples to say")
    assert (many.verdict, many.yours["rock"].in_words) == (Change.BETTER, "better")


def test_a_hand_held_still_is_one_piece_of_evidence():
    result = ModelComparison.of(exam((200, ROCK, NONE, ROCK), still=True), SAME)
    assert (result.verdict, result.yours[ALL].distinct) == (Change.UNCLEAR, 1)
    assert result.yours[ALL].interval(200).low < 0.25


def test_learning_spock_as_rock_is_not_called_better():
    others = exam((100, ROCK, ROCK, ROCK), (70, SPOCK, SPOCK, SPOCK), (30, SPOCK, SPOCK, ROCK))
    result = ModelComparison.of(exam((20, ROCK, SPOCK, ROCK)), others)
    assert (result.verdict, result.headline) == (Change.WORSE, "Worse on Spock")
    assert "takes most of your rock for Spock" in result.reason
    unharmed = ModelComparison.of(exam((20, ROCK, SPOCK, ROCK)), SAME)
    assert unharmed.verdict == Change.UNCLEAR
    assert unharmed.headline == "Better only if your labels are right"


@pytest.mark.parametrize(
    ("read_as", "verdict", "headline"),
    [
        (SPOCK, Change.BETTER, "It has learned Spock"),
        (ROCK, Change.UNCLEAR, "It has not learned Spock yet"),
    ],
)
def test_a_gesture_that_the_current_model_was_never_taught(read_as, verdict, headline):
    yours = exam((2, SPOCK, ROCK, read_as), (2, ROCK, ROCK, ROCK))
    result = ModelComparison.of(yours, None, unknown=["spock"], lost=["paper"])
    assert (result.verdict, result.headline) == (verdict, headline)
    assert ("It mixes up rock and Spock" in result.reason) == (read_as == ROCK)
    assert result.reason.endswith("In the game it cannot read paper.")


def test_a_model_that_misreads_everyone_is_no_judge_of_labels():
    misread = exam((40, ROCK, SPOCK, ROCK))
    assert ModelComparison.of(misread, misread).verdict == Change.BETTER
