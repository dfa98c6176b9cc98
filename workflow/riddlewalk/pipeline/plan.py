"""All that a config asks for, as files: what the rules are made from."""

from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from platform import python_version

from riddlewalk.about import __version__
from riddlewalk.digests import digest
from riddlewalk.pipeline import stages
from riddlewalk.pipeline.freshness import FileSet
from riddlewalk.pipeline.making import Making
from riddlewalk.pipeline.orders import Orders
from riddlewalk.pipeline.paths import (
    FIGURES_STAMP,
    REPORT_STAMP,
    TABLES_STAMP,
    Paths,
    old_stamps,
    possible_figures,
    table_files,
)
from riddlewalk.runs import Scenario

LIBRARIES = ("snakemake", "numpy", "numba", "scipy", "pandas", "pyarrow", "matplotlib", "networkx")


class Plan:
    def __init__(self, scenarios: Sequence[Scenario], root: Path = Path("results")) -> None:
        self.scenarios, self.paths = scenarios, Paths(root)
        self.making = Making(scenarios, self.paths)
        self.orders = Orders(root, self.making.orders)
        self.tables = [self._tables(index) for index in range(len(scenarios))]
        self.figures = list(map(self._figures, scenarios, self.tables))
        self.report = self._report()

    @property
    def sets(self) -> list[FileSet]:
        return [*self.tables, *self.figures, self.report]

    def prepare(self) -> None:
        """Write the orders and the markers. Nothing under results/ is touched."""
        for key, order in self.making.orders.items():
            self.orders.write(key, order)
        for each in self.sets:
            self.orders.write(each.order_key, each.order())
            each.set_marker()

    def _tables(self, index: int) -> FileSet:
        scenario, inputs = self.scenarios[index], self.making.inputs[index]
        folder, guard = self.paths.folder(scenario), stages.guard("tabulate", scenario.game.name)
        points = [(list(point.labels.items()), point.run.settings()) for point in scenario.points]
        works = zip(scenario.points, self.making.needs[index], strict=True)
        details = {
            "points": [(point.labels, needs.work()) for point, needs in works],
            "batches": [path for path in inputs if path in self.making.batches],
        }
        return FileSet(
            name=f"{scenario.game.name}/{scenario.name}",
            key=digest(points, guard["code"]),
            files=table_files(folder, scenario.game),
            stamp=folder / TABLES_STAMP,
            inputs=inputs,
            outdated=old_stamps(folder),
            details=guard | details,
        )

    def _figures(self, scenario: Scenario, tables: FileSet) -> FileSet:
        folder, guard = self.paths.folder(scenario), stages.guard("draw", scenario.game.name)
        files = list(dict.fromkeys([*self.paths.figures(scenario), *self.paths.previews(scenario)]))
        names = [path.relative_to(folder).as_posix() for path in files]
        return FileSet(
            name=tables.name,
            key=digest(tables.key, names, scenario.look, guard["code"], versions()["matplotlib"]),
            files=files,
            stamp=folder / FIGURES_STAMP,
            inputs=tables.outputs,
            outdated=possible_figures(folder, scenario.game),
            details=guard | {"look": scenario.look},
        )

    def _report(self) -> FileSet:
        sections = []
        for scenario, tables in zip(self.scenarios, self.tables, strict=True):
            figures = self.paths.figures(scenario)
            pictures = [*self.paths.previews(scenario), *(p for p in figures if p.suffix == ".gif")]
            linked = [*(path for path in tables.files if path.suffix == ".csv"), *figures]
            sections.append((self.paths.folder(scenario), scenario.look, pictures, linked))
        guard = stages.guard("report")
        return FileSet(
            name="report",
            key=digest([(each.name, each.key) for each in self.figures], guard["code"], versions()),
            files=[self.paths.report],
            stamp=self.paths.root / REPORT_STAMP,
            inputs=outputs([*self.tables, *self.figures]),
            outdated=old_stamps(self.paths.root, "report"),
            details=guard | {"sections": sections, "versions": versions()},
        )


def outputs(sets: Sequence[FileSet]) -> list[Path]:
    return [path for each in sets for path in each.outputs]


@cache
def versions() -> dict[str, str]:
    libraries = {name: version(name) for name in LIBRARIES}
    return {"riddlewalk": __version__, "Python": python_version(), **libraries}
