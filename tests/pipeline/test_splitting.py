from itertools import pairwise

import pytest

from in_process import load
from riddlewalk.pipeline.computation import split
from riddlewalk.pipeline.plan import Plan


def runs(scenarios):
    return [point.run for scenario in scenarios for point in scenario.points]


def test_only_a_games_own_settings_and_the_seed_name_its_shards():
    def keys(*arguments):
        return [
            next(iter(n.shards)).parent for (n,) in Plan(load([], arguments)).computation.points[:2]
        ]

    potato, board = keys()
    assert keys("trials=5", "shard_size=2", "formats=pdf", "row_length=3") == [potato, board]
    assert keys("top=3")[0] == potato != keys("students=3")[0]
    assert keys("students=3")[1] == board != keys("die=d8")[1]
    assert {potato, board}.isdisjoint(keys("seed=1"))


@pytest.mark.parametrize(
    ("trials", "least", "most"), [("1", 1, 1), ("2e6", 2, 4), ("1e10", 10, 200), ("1e12", 50, 400)]
)
def test_automatic_shards_cover_the_games_in_a_sensible_number_of_jobs(trials, least, most):
    for run, more in zip(
        *(runs(load([], [f"trials={t}"]))[:2] for t in (trials, "1e12")), strict=True
    ):
        shards = list(split(run, None))
        assert least <= len(shards) <= most
        assert (shards[0].start, shards[-1].stop) == (0, run.trials)
        assert all(a.stop == b.start for a, b in pairwise(shards))
        assert set(shards[:-1]) <= set(split(more, None))


def test_every_class_size_can_be_split():
    for students in [*range(1, 200), 1000, 10_000]:
        (resized,) = runs(load([], ["games=hot_potato", "trials=1e10", f"students={students}"]))
        assert 3 <= len(list(split(resized, None))) <= 500


def test_a_rooms_pieces_do_not_depend_on_the_seed_the_trials_or_the_names():
    def pieces(*arguments):
        plan = Plan(load([], ["games=hot_potato", "seating=grid 5x6", "neighbours=8", *arguments]))
        return plan.computation.points[0][0].pieces

    assert len(pieces()) == 2
    assert pieces("seed=1", "trials=5", "exact_seconds=9", f"names={list(range(29))}") == pieces()
    assert pieces("until=everyone").keys().isdisjoint(pieces())


def test_only_the_light_points_of_a_sweep_share_jobs():
    sweeps = (
        "{name: a, game: board, sweep: {coins: [1, 2]}},"
        " {name: b, game: board, sweep: {trials: [1e9, 2e9]}}"
    )
    work = Plan(load([], ["trials=2e6", f"scenarios=[{sweeps}]"])).computation
    potato, board, coins, light, heavy = work.inputs
    assert [path.parts[1] for path in potato + board] == ["shards"] * 2 + ["solved"] + [
        "shards"
    ] * 2
    assert coins == [] and set(light) == set(work.batches) and set(heavy).isdisjoint(work.batches)


def test_a_batch_waits_for_a_piece_that_has_a_job_of_its_own():
    sweep = "scenarios=[{name: a, game: board, sweep: {seed: [1, 2, 2017]}}]"
    work = Plan(load([], ["games=board", "trials=100", sweep])).computation
    (piece, shard), (*single, done_flag) = work.inputs
    assert single == [piece, shard] and len(work.batches[done_flag]) == 2
    assert work.specs[done_flag.stem].after == [piece]
