import sys
from fractions import Fraction

import numpy as np
import pytest
from threadpoolctl import threadpool_info

import riddlewalk
from in_process import publish
from riddlewalk import in_memory
from riddlewalk.chance.statistics import estimate
from riddlewalk.config.scenarios import single_scenario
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
    with pytest.warns(UserWarning, match="animate") as warned:
        riddlewalk.exact("coin_flips", animate=True)
    assert [each.filename for each in warned] == [__file__]


def test_a_search_has_one_thread_as_in_a_job(monkeypatch):
    threads, leaders = set(), search.leaders

    def watched(*arguments):
        threads.update(pool["num_threads"] for pool in threadpool_info())
        return leaders(*arguments)

    monkeypatch.setattr(search, "leaders", watched)
    riddlewalk.exact("board")
    assert threads == {1}


def test_a_sweep_gives_the_pipelines_stacked_tables(here):
    sweep = {"students": "3..4", "heads": ["1/2", 0.6], "trials": [0, 50]}
    tables = riddlewalk.simulate("hot_potato", sweep=sweep)
    publish("games=[]", f"scenarios=[{{name: a, game: hot_potato, sweep: {sweep}}}]")
    for name, table in tables.items():
        assert (
            table.to_json()
            == riddlewalk.read(f"results/hot_potato/a/tables/{name}.parquet").to_json()
        )
    summary = riddlewalk.exact(
        "hot_potato", sweep={"students": range(3, 5), "heads": np.array([0.5, 0.4])}
    )["summary"]
    assert list(summary.best_seat) == [1, 3, 1, 4] and summary.best_chance[0] == 1 / 3


@pytest.mark.parametrize("game", ["hot_potato", "board"])
def test_no_trials_give_exact_values_only(here, game):
    publish(f"games={game}", "trials=0", "formats=png", report=True)
    assert not (here / "results/shards").exists()
    for name, table in riddlewalk.exact(game).items():
        stored = riddlewalk.read(f"results/{game}/default/tables/{name}.parquet")
        assert stored.to_json() == table.to_json() and "simulated" not in stored
    assert "No games were simulated" in (here / "results/report.html").read_text()


@pytest.mark.parametrize("precision", [0.5, 0.2, 0.05, "1%", 0.001, 1e-6])
def test_precision_is_just_enough_for_any_chance(precision):
    def reach(trials):
        hits = np.unique(
            np.linspace(
                0.45 * trials if trials > 1e5 else 0, trials / 2, 2001 if trials < 1e9 else 11
            ).astype(int)
        )
        found = estimate(hits, trials)
        return max(
            (found["ci_high"] - found["simulated"]).max(),
            (found["simulated"] - found["ci_low"]).max(),
        )

    wanted = 0.01 if precision == "1%" else precision
    trials = single_scenario("board", {"precision": precision}).points[0].run.trials
    assert reach(trials) <= wanted + 1e-12 < reach(int(0.999 * trials) - 6 if trials > 9 else 1)


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_long_call_shows_progress_only_to_someone_watching(monkeypatch, capsys, is_terminal):
    monkeypatch.setattr(in_memory, "PATIENCE", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    riddlewalk.simulate("hot_potato", trials=10)
    assert ("% |" in capsys.readouterr().err) == is_terminal
