"""The pipeline's stages in this process, and its jobs in the current folder."""

from riddlewalk.chance.batches import play
from riddlewalk.config.reading import read_arguments, read_source
from riddlewalk.config.scenarios import expand, single_scenario
from riddlewalk.pipeline.jobs import carry_out
from riddlewalk.pipeline.plan import Plan


def load(files=(), arguments=()):
    return expand([*map(read_source, files), read_arguments(arguments)])


def game(name, **keys):
    return single_scenario(name, keys).points[0].run.game


def solved(game):
    return [game.solve(piece) for piece in game.pieces()]


def counts(game, games, seed=2017, pieces=None):
    counter = game.counter(seed, solved(game) if pieces is None else pieces)
    return play(counter, games, game.cost.seconds)


def publish(*arguments, files=(), report=False):
    """The job that merges tables makes whatever pieces and shards it lacks."""
    plan = Plan(load(files, arguments))
    plan.prepare()
    jobs = [("tabulate", each) for each in plan.tables]
    if report:
        jobs += [*(("draw", each) for each in plan.figures), ("report", plan.report)]
    for verb, each in jobs:
        carry_out(verb, plan.orders.path(each.order_key))
    return plan
