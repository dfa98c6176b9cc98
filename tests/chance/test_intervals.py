"""Every interval satisfies the tails that define it. CI also runs this on the oldest scipy."""

from decimal import Decimal, localcontext

import numpy as np
import pytest
from scipy.stats import binom, binomtest

from riddlewalk.chance import statistics


@pytest.mark.parametrize(
    ("hits", "trials"), [(0, 1), (0, 500), (7, 50), (50, 50), (66_666, 2 * 10**6)]
)
def test_intervals_are_clopper_pearson(hits, trials):
    found = statistics.estimate(np.array([hits]), trials)
    expected = binomtest(hits, trials).proportion_ci()
    assert (found["ci_low"][0], found["ci_high"][0]) == pytest.approx(expected, abs=1e-10)


def test_the_most_trials_still_give_tight_intervals_and_fair_p_values():
    hits, trials = np.array([0, 10**12 // 30, 10**12 // 2]), 10**12
    found = statistics.estimate(hits, trials)
    normal = 2 * 1.959964 * np.sqrt(hits * (1 - hits / trials)) / trials
    assert found["ci_high"] - found["ci_low"] == pytest.approx(normal, rel=1e-4, abs=4e-12)
    assert statistics.binomial_p(hits[2:] + 10**6, trials, 0.5) == pytest.approx(0.0455, abs=1e-4)


def test_a_thousand_hits_where_scipys_inverse_fails():
    found = statistics.estimate(np.array([1000]), 247_529_472)
    assert found["ci_low"][0] == pytest.approx(3.793379e-6, rel=1e-6)


@pytest.mark.parametrize("trials", [1, 2, 7, 1000, 54_321, 10**7, 247_529_472, 10**10, 10**12])
def test_every_bound_satisfies_its_tail(trials):
    few = np.r_[0:40, 995:1005, np.geomspace(1, trials, 60).astype(int), trials // 2]
    hits = np.unique(np.clip(np.r_[few, trials - few], 0, trials))
    found = statistics.estimate(hits, trials)
    low, high = found["ci_low"], found["ci_high"]
    assert ((low <= hits / trials) & (hits / trials <= high)).all()
    assert (low[0], high[-1]) == (0, 1)
    # Near 1, the spacing of floats is itself a part in 200 of the narrowest interval.
    tolerance = np.where(hits > trials - 10**5, 5e-3, 2e-4)
    assert (abs(binom.sf(hits - 1, trials, low) / 0.025 - 1) < tolerance)[1:].all()
    assert (abs(binom.cdf(hits, trials, high) / 0.025 - 1) < tolerance)[:-1].all()


@pytest.mark.parametrize("trials", [5000, 247_529_472, 10**12])
@pytest.mark.parametrize("hits", [1, 999, 1000])
def test_bounds_against_a_sum_that_owes_nothing_to_scipy(hits, trials):
    def at_most(count, chance):
        with localcontext(prec=50):
            p = Decimal(chance)
            total = term = (1 - p) ** trials
            for k in range(1, count + 1):
                term *= p / (1 - p) * (trials - k + 1) / k
                total += term
            return float(total)

    found = statistics.estimate(np.array([hits]), trials)
    assert at_most(hits - 1, found["ci_low"][0]) == pytest.approx(0.975, abs=1e-6)
    assert at_most(hits, found["ci_high"][0]) == pytest.approx(0.025, abs=1e-6)
