"""What the rules need to know: the files and the order of each job, and what to tell the user."""

import json
import shlex
import sys
from collections.abc import Iterable, Sequence
from itertools import islice
from math import ceil
from pathlib import Path
from typing import Any

from riddlewalk import layout
from riddlewalk.config.scenarios import load
from riddlewalk.errors import RiddlewalkError
from riddlewalk.locations import PACKAGE
from riddlewalk.runs import Run, Scenario
from riddlewalk.sharding import split
from riddlewalk.wording import counted, duration

MOST_SHARDS = 20_000

# -P keeps a stray numpy.py in the working folder from being imported.
WORKER = shlex.join(
    ["env", f"PYTHONPATH={PACKAGE.parent}", sys.executable, "-P", "-m", "riddlewalk.jobs"]
)


def make_plan(files: Sequence[Path], arguments: Sequence[str] | None) -> "Plan":
    """Stops with a short message if the settings cannot be used."""
    try:
        return Plan(load(files, arguments or ()))
    except RiddlewalkError as error:
        print(f"riddlewalk cannot use these settings:\n{error}", file=sys.stderr)
        sys.exit(1)


class Plan:
    def __init__(self, scenarios: list[Scenario]) -> None:
        self.scenarios = scenarios
        self.runs: dict[str, Run] = {}  # by shard key and by search key
        self.shards: dict[Path, list[dict[str, range]]] = {}  # by scenario folder, then by point
        seen: set[str] = set()
        for scenario in scenarios:
            self.shards[layout.folder(scenario)] = by_point = []
            for point in scenario.points:
                by_point.append(self._shards(point.run, point.shard_size))
                seen.update(by_point[-1])
                if len(seen) > MOST_SHARDS:
                    raise RiddlewalkError(
                        f"shard_size: {point.shard_size or 'auto'} with {point.run.trials:,} "
                        f"trials takes the run past the limit of {MOST_SHARDS:,} jobs. Raise "
                        "`shard_size`, or lower `trials`."
                    )

    def _shards(self, run: Run, shard_size: int | None) -> dict[str, range]:
        if not run.trials:
            return {}
        key = layout.shard_key(run)
        self.runs[key] = run
        if run.game.name == "board":
            self.runs[layout.search_key(run)] = run
        ranges = islice(split(run, shard_size), MOST_SHARDS + 1)
        return {str(layout.shard_path(run.game.name, key, r.start, r.stop)): r for r in ranges}

    def run(self, key: str) -> Run:
        if key not in self.runs:
            raise RiddlewalkError(
                "The config or the code was changed after this job was planned. Run again."
            )
        return self.runs[key]

    def tables(self, scenario: Scenario) -> list[Path]:
        return [*layout.table_paths(scenario, "parquet"), *layout.table_paths(scenario, "csv")]

    def all_tables(self) -> list[Path]:
        return [path for s in self.scenarios for path in (*self.tables(s), layout.tables_stamp(s))]

    def all_figures(self) -> list[Path]:
        return [
            p for s in self.scenarios for p in (*layout.figure_paths(s), layout.figures_stamp(s))
        ]

    def previews(self) -> list[Path]:
        return [path for scenario in self.scenarios for path in layout.preview_paths(scenario)]

    def hidden_previews(self, scenario: Scenario) -> list[Path]:
        return [] if "png" in scenario.formats else layout.preview_paths(scenario)

    def searches(self, runs: Iterable[Run]) -> list[str]:
        boards = (run for run in runs if run.game.name == "board")
        return [str(layout.search_path(layout.search_key(run))) for run in boards]

    def merged(self, scenario: Scenario) -> list[str]:
        """What a scenario's tables are made from."""
        shards = [path for point in self.shards[layout.folder(scenario)] for path in point]
        return list(dict.fromkeys(shards + self.searches(p.run for p in scenario.points)))

    def minutes(self, key: str, games: int, attempt: int) -> int:
        """A shard's time limit: four times the estimate, and twice as much on each retry."""
        return 2 ** (attempt - 1) * (5 + ceil(4 * games * self.run(key).game.seconds / 60))

    def megabytes(self, key: str, attempt: int) -> int:
        """A shard's memory: Python and numba, and tables that grow with the room or the board."""
        game = self.run(key).game
        return attempt * (
            400 + getattr(game, "seats", 0) // 100 + getattr(game, "length", 0) // 50_000
        )

    def search_order(self, key: str) -> str:
        return _order("search", settings=self.run(key).settings())

    def shard_order(self, key: str, first: str, stop: str) -> str:
        return _order(
            "simulate", settings=self.run(key).settings(), first=int(first), stop=int(stop)
        )

    def tables_order(self, scenario: Scenario) -> str:
        points = [
            {
                "settings": point.run.settings(),
                "shard_size": point.shard_size,
                "labels": point.labels,
            }
            for point in scenario.points
        ]
        return _order("tabulate", points=points, stamp=layout.tables_stamp(scenario))

    def figures_order(self, scenario: Scenario) -> str:
        paths = layout.figure_paths(scenario) + self.hidden_previews(scenario)
        return _order("draw", paths=paths, stamp=layout.figures_stamp(scenario))

    def report_order(self) -> str:
        sections = [(layout.folder(s), layout.preview_paths(s)) for s in self.scenarios]
        return _order("report", sections=sections, stamp=layout.report_stamp(self.scenarios))

    def announce_work(self) -> None:
        """Say how much has to be simulated for the tables that are not up to date."""
        missing = {
            path: (point.run.game, len(games))
            for scenario in self.scenarios
            if not all(p.exists() for p in (*self.tables(scenario), layout.tables_stamp(scenario)))
            for point, shards in zip(
                scenario.points, self.shards[layout.folder(scenario)], strict=True
            )
            for path, games in shards.items()
            if not Path(path).exists()
        }.values()
        if missing:
            print(
                f"To simulate: {counted(sum(count for _, count in missing), 'game')} in "
                f"{counted(len(missing), 'shard')}, roughly "
                f"{sum(count * game.steps for game, count in missing):.0e} passes and rolls, or "
                f"{duration(sum(count * game.seconds for game, count in missing))} on one core.",
                file=sys.stderr,
            )

    def announce_answers(self) -> None:
        """The stamp of a scenario's tables holds its answers."""
        stamps = {f"{s.game}/{s.name}": layout.tables_stamp(s) for s in self.scenarios}
        for name, stamp in stamps.items():
            if stamp.exists():
                print(f"\n{name}\n{stamp.read_text(encoding='utf-8')}", file=sys.stderr)
        if layout.report_stamp(self.scenarios).exists():
            print(f"\nReport: {layout.REPORT.absolute()}\n", file=sys.stderr)


def _order(job: str, **arguments: Any) -> str:
    """What `riddlewalk.jobs` reads on its standard input."""
    return json.dumps({"job": job, **arguments}, default=str)
