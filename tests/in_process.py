"""The pipeline's jobs, one after another in this process and the current folder."""

import json

from riddlewalk import announce, jobs, layout, orders
from riddlewalk.config.scenarios import load
from riddlewalk.plan import Plan


def carry_out(order):
    arguments = json.loads(order)
    getattr(jobs, arguments.pop("job"))(**arguments)


def publish(*arguments, report=False):
    plan = Plan(load([], arguments))
    for scenario in plan.scenarios:
        for path in layout.table_inputs(scenario):
            if path.suffix == ".json":
                carry_out(orders.search(plan.run(path.stem)))
            else:
                carry_out(orders.simulate(plan.run(path.parent.name), *path.stem.split("-")))
        carry_out(orders.tabulate(scenario))
        if report:
            carry_out(orders.draw(scenario))
    if report:
        carry_out(orders.report(plan.scenarios))
        announce.answers(plan.scenarios)
    return plan.scenarios
