import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats as oracle

from gamelab import stats

counts = st.integers(1, 3000).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n)))


@given(counts)
def test_rate_interval_agrees_with_scipy(count):
    expected = oracle.binomtest(*count).proportion_ci(method="wilson")
    assert stats.rate_interval(*count)[1:] == pytest.approx(tuple(expected), abs=1e-12)


@given(counts, st.floats(0.01, 0.99))
def test_chance_of_at_least_agrees_with_scipy(count, rate):
    hits, tries = count
    expected = oracle.binom.sf(hits - 1, tries, rate)
    assert stats.chance_of_at_least(hits, tries, rate) == pytest.approx(expected, rel=1e-8)


def test_mean_interval_agrees_with_scipy():
    values = [3.0, 1.0, 4.0, 1.0, 5.0, 9.0]
    expected = oracle.norm.interval(0.95, 23 / 6, oracle.sem(values))
    assert stats.mean_interval(values)[1:] == pytest.approx(expected)
