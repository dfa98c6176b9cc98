"""The interval of a simulated mean, the test of a formula, and how a margin is written."""

from collections import Counter

import numpy as np
import pytest

from riddlewalk.games.puzzle.estimates import Sample
from riddlewalk.games.puzzle.function.tally import Floats
from riddlewalk.wording import with_margin


def sample(outcomes):
    return Sample(Counter(outcomes.tolist()), Floats())


@pytest.mark.parametrize(
    ("draw", "truth"),
    [
        (lambda rng: rng.random(2000) < 0.3, 0.3),
        (lambda rng: rng.geometric(0.1, 2000), 10),
        (lambda rng: rng.random(2000) < 0.002, 0.002),
        (lambda rng: 100 * (rng.random(2000) < 0.015), 1.5),
    ],
    ids=["a bool", "a skewed number", "a rare event", "a rare prize"],
)
def test_the_interval_covers_the_truth_95_times_in_100(draw, truth):
    samples = [sample(draw(np.random.default_rng(seed))) for seed in range(600)]
    covered = [row["mean_low"] <= truth <= row["mean_high"] for row in map(Sample.columns, samples)]
    assert 0.93 <= np.mean(covered) <= 0.99
    p_values = np.array([each.checks(truth) or [1] for each in samples])
    assert 0.01 <= np.mean(p_values < 0.05) <= 0.07 and p_values.min() > 1e-5
    assert samples[0].checks(12 * truth)[0] < 1e-6


def test_one_game_or_one_outcome():
    assert sample(np.array([5, 5])).checks(5) == [1] and sample(np.array([5, 5])).checks(6) == [0]
    row = sample(np.array([5])).columns()
    assert row["median_outcome"] == 5 and np.isnan([row["sd_outcome"], row["mean_low"]]).all()


@pytest.mark.parametrize(
    ("value", "reach", "text"),
    [
        (0.52140543, 0.00049, "0.5214 ± 0.0005"),
        (0.52140543, 0.00098, "0.521 ± 0.001"),
        (-12345.6, 130, "−12,300 ± 200"),
        (1e9 + 0.50012, 0.0004, "1,000,000,000.5001 ± 0.0004"),
        (-0.00001, 0.002, "0.000 ± 0.002"),
        (5.003e-31, 6e-34, "(5,003 ± 6) × 10^−34"),
    ],
)
def test_no_digit_is_shown_beyond_the_margin(value, reach, text):
    assert with_margin(value, value - reach, value + reach) == text
