"""The pipeline's stages in this process, and its jobs in the current folder."""

from pathlib import Path

from riddlewalk import work
from riddlewalk.chance.batches import play
from riddlewalk.config.scenarios import Config, single_scenario
from riddlewalk.config.sources import read_arguments
from riddlewalk.pipeline.jobs import carry_out
from riddlewalk.pipeline.plan import Plan
from riddlewalk.pipeline.session import watched_files
from riddlewalk.recipes.embedded import read_config
from riddlewalk.recipes.whole_run import run_recipe


def load(files=(), arguments=()):
    return Config([*map(read_config, map(Path, files)), read_arguments(arguments)]).scenarios


def game(name, **keys):
    return single_scenario(name, keys).points[0].run.game


def solved(game):
    return [work.solve(game.name, piece) for piece in game.pieces()]


def counts(game, games, seed=2017, pieces=None):
    simulator = work.simulator(game, seed, solved(game) if pieces is None else pieces)
    return play(simulator, games, game.cost.seconds)


def planned(*arguments, files=()):
    """Return the plan of a run, with its jobs' specs written."""
    config = Config([*map(read_config, map(Path, files)), read_arguments(arguments)])
    plan = Plan(config.scenarios, recipe=run_recipe(config), watched=watched_files(config))
    plan.prepare()
    return plan


def prune(*arguments):
    carry_out("prune", planned(*arguments).spec_file)


def publish(*arguments, files=(), report=False):
    """Do a run's jobs, and return its plan. The job that merges makes any shards that it lacks."""
    plan = planned(*arguments, files=files)
    for scenario in plan.spec.scenarios:
        carry_out("tabulate", plan.spec_file, scenario)
    carry_out("record", plan.spec_file)
    if report:
        for scenario in plan.spec.scenarios:
            carry_out("draw", plan.spec_file, scenario)
        carry_out("report", plan.spec_file)
    carry_out("finish", plan.spec_file, "all" if report else "tables")
    return plan
