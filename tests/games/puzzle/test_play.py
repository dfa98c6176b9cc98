"""A puzzle as a plain function: its values, its tables, and its random numbers."""

import math
import random
import shutil
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import numba
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import riddlewalk
from boxes import problems
from in_process import counts, game, publish
from project import ROOT
from puzzles import Potato
from riddlewalk import work
from riddlewalk.chance.batches import added
from riddlewalk.games.puzzle import game as puzzle_game

STICK = ROOT / "config/puzzles/broken_stick.py"
SUM = ROOT / "config/puzzles/sum_past_one.py"
RNG, OWN, LEGACY = np.random.default_rng(), random.Random(), np.random.RandomState()


def summary(play, **keys):
    return riddlewalk.simulate(play, **{"trials": 20_000} | keys)["summary"].iloc[0]


def is_near(row, truth):
    return abs(row.mean_outcome - truth) < row.mean_high - row.mean_low


def distance():
    """How far apart are two random points of a square?"""
    return math.dist((random.random(), random.random()), (random.random(), random.random()))


def potato(students=30):
    holder = low = high = 0
    while high - low < students - 1:
        holder += 1 if random.random() < 0.5 else -1
        low, high = min(low, holder), max(high, holder)
    return high + 1


def agrees(tables, exact):
    rows = tables["win_probability"]
    return (abs(rows.simulated - exact) < rows.ci_high - rows.ci_low).all()


def test_the_broken_stick_agrees_with_its_formula():
    tables = riddlewalk.simulate(STICK, trials=4000, sweep={"pieces": "1..5"})
    rows = tables["summary"]
    assert list(rows.formula) == [0, 0, 1 / 4, 1 / 2, 11 / 16] and set(rows.verdict) == {"agrees"}
    assert all(is_near(row, row.formula) for row in rows.itertuples())
    assert list(tables) == ["win_probability", "histogram", "summary"]
    assert tables["histogram"].empty and tables["win_probability"].exact.isna().all()
    assert list(rows)[1:] == [
        *("trials", "mean_outcome", "mean_low", "mean_high", "sd_outcome", "median_outcome"),
        *("formula", "p_value", "verdict", "answer"),
    ]


def test_reference_values():
    assert is_near(summary(distance), (2 + math.sqrt(2) + 5 * math.asinh(1)) / 15)
    tables = riddlewalk.simulate(SUM, trials=20_000)
    assert is_near(tables["summary"].iloc[0], math.e)
    assert agrees(tables, [(n - 1) / math.factorial(n) for n in tables["win_probability"].outcome])
    row = summary(lambda: max(random.random() for _ in range(3)))
    assert is_near(row, 3 / 4) and row.verdict == "no exact answer"
    assert (row.sd_outcome, row.median_outcome) == pytest.approx(
        (math.sqrt(3 / 80), 2 ** (-1 / 3)), abs=0.005
    )


def test_built_in_games_as_functions():
    def coins():
        space = 0
        while space < 4:
            space += random.randint(1, 6)
        return space <= 6

    best = riddlewalk.exact("board")["rankings"].iloc[0]
    assert best.placement == [4, 5, 6] and is_near(summary(coins), best.exact)
    exact = riddlewalk.exact("hot_potato", students=6)["win_probability"].exact
    assert agrees(riddlewalk.simulate(potato, students=6, trials=10_000), exact)


def test_a_compiled_function_plays_the_same_games_and_leaves_numba_alone():
    from numba import _helperlib

    before = _helperlib.rnd_get_state(_helperlib.rnd_get_py_state_ptr())
    compiled = numba.njit(potato)
    assert agrees(riddlewalk.simulate(compiled, trials=30_000), 1 / 30)
    assert summary(compiled, students=4).equals(summary(potato, students=4))
    assert _helperlib.rnd_get_state(_helperlib.rnd_get_py_state_ptr()) == before
    assert summary(lambda: compiled(3), trials=99).equals(summary(lambda: compiled(3), trials=99))


def every_generator():
    draws = random.gauss(), np.random.normal(), RNG.normal(), OWN.gauss(), LEGACY.normal()
    return sum(draws) if draws[0] > 0 else int(draws[1])


def states():
    modern = random.getstate(), OWN.getstate(), RNG.bit_generator.state
    return repr([*modern, np.random.get_state()[1:], LEGACY.get_state()[1:]])


def test_every_generator_is_seeded_apart_from_the_others_and_then_put_back():
    def total():
        return random.random() + np.random.rand() + RNG.random() + OWN.random() + LEGACY.rand()

    before, first = states(), summary(total, trials=5000)
    assert states() == before and first.sd_outcome == pytest.approx(math.sqrt(5 / 12), rel=0.04)
    total()
    assert summary(total, trials=5000).equals(first)
    assert summary(total, trials=5000, seed=1).mean_outcome != first.mean_outcome


@settings(max_examples=4)
@given(st.sets(st.integers(1, 2999), max_size=4))
def test_tables_do_not_depend_on_where_shards_are_cut(cuts):
    puzzle, total = game("puzzle", puzzle=every_generator), {}
    for first, stop in pairwise([0, *sorted(cuts), 3000]):
        total = added(total, counts(puzzle, range(first, stop)))
    whole = work.tables(puzzle, [], counts(puzzle, range(3000)))
    assert all(table.equals(whole[name]) for name, table in work.tables(puzzle, [], total).items())


@pytest.mark.parametrize(
    "shape",
    [
        lambda u: 1e9 + u,
        lambda u: 1 / u,
        lambda u: math.tan(math.pi * u),
        lambda u: -1e-200 * u,
        lambda u: 1e250 * u,
        lambda u: u**40,
        lambda u: round(u, 2),
        lambda u: 0 if u < 0.9 else 7 + u,
        lambda u: 0.3 if u < 0.995 else -u,
        lambda u: (
            Fraction(int(7 * u), 3) if u < 0.8 else Decimal("2.5") if u < 0.9 else np.float32(u)
        ),
    ],
)
def test_measured_outcomes_against_a_list_of_them(shape):
    seen = {}

    def play():
        u = random.random()
        seen[u] = float(outcome := shape(u))
        return outcome

    tables = riddlewalk.simulate(play, trials=3001)
    row, bins = tables["summary"].iloc[0], tables["histogram"]
    values = np.array(sorted(seen.values()))
    exact = list(map(Fraction, values))
    mean = sum(exact) / len(exact)
    assert len(values) == row.trials and row.mean_outcome == float(mean)
    variance = sum((value - mean) ** 2 for value in exact) / 3000
    assert Fraction(row.sd_outcome) ** 2 / variance == pytest.approx(1, rel=1e-12)
    assert abs(row.median_outcome - values[1500]) <= (values[2970] - values[30]) / 1000
    edges = bins.high.dropna().to_numpy()
    assert list(bins.games) == list(np.diff([0, *np.searchsorted(values, edges), 3001]))
    (width,) = {Decimal(str(b)) - Decimal(str(a)) for a, b in pairwise(edges)}
    assert width.normalize().as_tuple().digits in ((1,), (2,), (5,)) and 10 < len(edges) < 70
    assert tables["win_probability"].empty and bins.low[1:].tolist() == list(edges)


def test_kinds_of_counted_outcomes():
    def outcomes(*choices):
        tables = riddlewalk.simulate(lambda: random.choice(choices), trials=200)
        return list(tables["win_probability"].outcome), tables["summary"].mean_outcome[0]

    assert outcomes(np.True_, True) == ([True], 1)
    assert outcomes(np.int8(3), 3) == ([3], 3)
    assert outcomes(True, 1) == (["True", "1"], 1)
    names, mean = outcomes(np.str_("a"), "b", 2)
    assert names == ["2", "a", "b"] and np.isnan(mean)


def test_a_mean_that_a_few_games_decide_has_no_interval():
    for play in (lambda: 1 / random.random(), lambda: 2 ** int(np.random.geometric(0.5))):
        row = summary(play)
        assert np.isnan([row.mean_low, row.mean_high]).all() and "not settled" in row.answer


def test_a_simulated_class_gains_an_interval():
    row = summary(Potato, students=5)
    assert is_near(row, 3) and row.median_outcome == 3
    assert row.sd_outcome == pytest.approx(math.sqrt(2), rel=0.02)


def test_a_wrong_formula_is_a_finding_and_nothing_is_called_exact(here):
    Path("stick.py").write_text(STICK.read_text().replace("return 1 -", "return 1.05 -"))
    plan = publish("puzzle=stick.py", "trials=20000", "formats=svg", report=True)
    row = riddlewalk.read("results/puzzle/default/tables/summary.parquet").iloc[0]
    assert row.verdict == "disagrees" and "your formula" in row.answer
    assert "exact" not in row.answer + riddlewalk.draw("results/puzzle/default").finding
    assert "exact answer" not in plan.paths.report.read_text()
    assert "python" not in plan.paths.recipe.read_text()


def test_shards_of_other_versions_are_never_used(here, monkeypatch):
    first = publish(f"puzzle={STICK}", "trials=50")
    monkeypatch.setattr(puzzle_game, "_versions", lambda: {"numpy": "another"})
    second = publish(f"puzzle={STICK}", "trials=50")
    assert set(first.computation.efforts).isdisjoint(second.computation.efforts)
    assert first.scenarios == second.scenarios


def test_a_file_with_both_forms_is_a_class_and_a_change_of_form_leaves_no_old_table(here):
    Path("p.py").write_text((ROOT / "config/puzzles/craps.py").read_text() + SUM.read_text())
    publish("puzzle=p.py", "trials=9")
    assert Path("results/puzzle/default/tables/first_steps.csv").exists()
    publish(f"puzzle={SUM}", "trials=9")
    assert {path.stem for path in here.glob("results/puzzle/default/tables/*")} == {
        *("win_probability", "histogram", "summary")
    }


@pytest.mark.slow
def test_jobs_agree_on_the_order_of_a_set_whatever_the_shards(project):
    text = "import random\ndef play(): return random.choice(list(set('abcdefg'))[1:])"
    (project.folder / "p.py").write_text(text)
    project.run("tables", puzzle="p.py", trials=3000)
    whole = project.contents()
    shutil.rmtree(project.results)
    project.run("tables", puzzle="p.py", trials=3000, shard_size=1111)
    assert project.contents() == whole


def test_what_is_drawn_as_the_file_loads_is_the_same_each_time(here):
    Path("p.py").write_text(
        "import random\nPRIZE = random.random()\ndef play(): return PRIZE + 0 * random.random()"
    )
    first = summary("p.py", trials=9)
    assert first.sd_outcome == 0 and first.median_outcome == first.mean_outcome
    assert summary("p.py", trials=9).equals(first)


@pytest.mark.parametrize("width", ["85mm", pytest.param(7.2, marks=pytest.mark.slow)])
def test_the_figures_fit(width):
    for play in (
        STICK,
        distance,
        lambda: random.choice(["Ann", "Bob", "a draw"]),
        lambda: random.randint(1, 20) + random.randint(1, 20),
        lambda: 1 / random.random(),
        lambda: 1e9 + random.random(),
        lambda: 1e-30 * random.random(),
    ):
        figure = riddlewalk.draw(riddlewalk.simulate(play, trials=2000), figure_width=width)
        assert problems(figure) == []
