"""What each job is told to do: one line of JSON for `riddlewalk.jobs`."""

import json
import shlex
import sys
from typing import Any

from riddlewalk import layout
from riddlewalk.locations import PACKAGE
from riddlewalk.runs import Run, Scenario

# -P keeps a stray numpy.py in the working folder from being imported.
WORKER = shlex.join(
    ["env", f"PYTHONPATH={PACKAGE.parent}", sys.executable, "-P", "-m", "riddlewalk.jobs"]
)


def search(run: Run) -> str:
    return _order("search", settings=run.settings())


def simulate(run: Run, first: str, stop: str) -> str:
    return _order("simulate", settings=run.settings(), first=int(first), stop=int(stop))


def tabulate(scenario: Scenario) -> str:
    points = [(point.run.settings(), point.shard_size, point.labels) for point in scenario.points]
    return _order("tabulate", points=points, stamp=layout.tables_stamp(scenario))


def draw(scenario: Scenario) -> str:
    paths = layout.figure_paths(scenario) + layout.hidden_previews(scenario)
    return _order("draw", paths=paths, stamp=layout.figures_stamp(scenario))


def report(scenarios: list[Scenario]) -> str:
    sections = [(layout.folder(s), layout.preview_paths(s)) for s in scenarios]
    return _order("report", sections=sections, stamp=layout.report_stamp(scenarios))


def _order(job: str, **arguments: Any) -> str:
    return json.dumps({"job": job, **arguments}, default=str)
