from fractions import Fraction

import numpy as np
import pytest
from threadpoolctl import threadpool_info

import riddlewalk
from riddlewalk.games.board.exact import search


def test_a_float_that_python_made_from_a_fraction_is_that_fraction():
    seats = riddlewalk.exact("hot_potato", students=3, heads=1 / 3)["win_probability"]
    assert list(seats.exact_fraction) == ["1/7", "2/7", "4/7"]
    for heads in (0.1234567, 0.123456789012345):
        summary = riddlewalk.exact("hot_potato", students=2, heads=heads)["summary"]
        assert Fraction(summary.attrs["points"][0]["settings"]["heads"]) == Fraction(str(heads))


@pytest.mark.parametrize("key", ["students", "heads", "passes", "seating", "trials", "sweep"])
@pytest.mark.parametrize(
    "value", [np.array([1.5, 2.5]), np.array(-0.5), 10**5000, object()], ids=type
)
def test_any_bad_value_is_refused_by_name(key, value):
    with pytest.raises(riddlewalk.RiddlewalkError, match=f"{key}: .* is not allowed"):
        riddlewalk.exact("hot_potato", **{key: value})


def test_notes_are_warnings_on_the_callers_line():
    with pytest.warns(UserWarning, match="add up to 60%") as warned:
        riddlewalk.exact("board", die={1: "10%", 2: "10%", 6: "40%"})
    assert [each.filename for each in warned] == [__file__]


def test_a_search_has_one_thread_as_in_a_job(monkeypatch):
    threads, rankings = set(), search.rankings

    def watched(board):
        threads.update(pool["num_threads"] for pool in threadpool_info())
        return rankings(board)

    monkeypatch.setattr(search, "rankings", watched)
    riddlewalk.exact("board")
    assert threads == {1}
