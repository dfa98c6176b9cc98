"""What sentences and figures show of a chain: distinct labels, and only the digits that hold."""

import numpy as np
import pytest
from matplotlib.patches import StepPatch

import riddlewalk
from boxes import problems
from puzzles import pick, until_six
from riddlewalk.games.puzzle import answer


@pytest.mark.parametrize(
    "outcomes",
    [
        [0.3, 0.1 + 0.2],
        ["x" * 150 + "a", "x" * 150 + "b"],
        ["a b", "a  b"],
        [1, "1"],
        [True, "True"],
    ],
)
def test_different_outcomes_have_different_labels(outcomes):
    tables = riddlewalk.exact(pick(outcomes))
    assert len(set(answer.labels(tables["win_probability"].outcome, 20))) == 2
    ticks = riddlewalk.draw(tables).axes[0].get_yticklabels()
    assert len({" ".join(tick.get_text().split()) for tick in ticks}) == 2


@pytest.mark.parametrize(
    ("outcomes", "text"),
    [([2e-12, 3e-12], "2.5 × 10^−12"), ([-3e307, -5e307], "−4 × 10^307"), ([1, 2], "1.5")],
)
def test_a_mean_of_any_size_is_written_out(outcomes, text):
    tables = riddlewalk.simulate(pick(outcomes), trials=100)
    assert f"is {text}." in tables["summary"].answer[0]


@pytest.mark.parametrize(
    ("outcomes", "grid"),
    [
        ([a * 0.01 + b * 0.01 for a in range(25) for b in range(26)], 0.01),
        ([n / 7 for n in range(400)], 1 / 7),
        ([n for n in range(500) if n % 5 in (0, 2)], 1),
    ],
)
def test_a_histograms_bins_are_whole_multiples_of_the_outcomes_grid(outcomes, grid):
    axes = riddlewalk.draw(riddlewalk.exact(pick(outcomes))).axes[0]
    (stairs,) = (patch.get_data() for patch in axes.patches if isinstance(patch, StepPatch))
    assert stairs.edges / grid % 1 == pytest.approx(np.full(len(stairs.edges), 0.5))
    assert stairs.values.sum() == pytest.approx(1, abs=0.001)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    "outcomes",
    [[-1.7e308, 1.7e308], [n * 8e306 for n in range(20)], [10**18 + n for n in range(20)]],
)
def test_outcomes_too_large_for_an_axis_get_a_row_each_and_a_finite_interval(outcomes):
    tables = riddlewalk.simulate(pick(outcomes), trials=200)
    assert np.isfinite(tables["summary"][["mean_low", "mean_high"]]).all(axis=None)
    figure = riddlewalk.draw(tables)
    assert len(figure.axes[0].get_yticks()) == len(outcomes) and problems(figure) == []


def test_a_simulated_mean_is_not_passed_off_as_the_infinite_exact_one():
    tables = riddlewalk.simulate(until_six(lambda n: n + 1e-20 * 2**n, (1, 1)), trials=500)
    assert np.isfinite(tables["summary"].mean_low[0])
    assert "exact mean is not known" in riddlewalk.draw(tables).finding


def test_null_chances_count_as_tiny_only_if_they_are():
    tables = riddlewalk.exact(pick("abc", [1, 1, 1e-30]))
    tables["win_probability"].loc[2, "exact"] = np.nan
    tables["win_probability"].loc[0, "exact"] += 1e-11

    def sentence():
        return answer.outcomes({name: t.to_records(index=False) for name, t in tables.items()})

    assert sentence().count(" 50%") == 2 and "“c” in <0.0001%" in sentence()
    tables["win_probability"].loc[1, "exact"] = np.nan
    assert sentence() == ""
