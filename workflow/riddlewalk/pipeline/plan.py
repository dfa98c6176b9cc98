"""All that a config asks for, as files and orders: what the rules are made from."""

from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from platform import python_version

from riddlewalk.about import __version__
from riddlewalk.digests import digest
from riddlewalk.pipeline import stages
from riddlewalk.pipeline.computation import Computation
from riddlewalk.pipeline.freshness import FileSet, set_marker
from riddlewalk.pipeline.order_book import OrderBook
from riddlewalk.pipeline.orders import (
    DrawOrder,
    FiguresOrder,
    ReportOrder,
    SectionOrder,
    TablesOrder,
    TabulateOrder,
)
from riddlewalk.pipeline.paths import (
    FIGURES_STAMP,
    REPORT_STAMP,
    TABLES_STAMP,
    Paths,
    old_stamps,
    possible_figures,
    table_files,
)
from riddlewalk.pipeline.point_files import PointFiles
from riddlewalk.runs import Scenario

LIBRARIES = ("snakemake", "numpy", "numba", "scipy", "pandas", "pyarrow", "matplotlib", "networkx")


class Plan:
    def __init__(self, scenarios: Sequence[Scenario], root: Path = Path("results")) -> None:
        self.scenarios, self.paths = scenarios, Paths(root)
        self.computation = work = Computation(scenarios, self.paths)
        self.book = OrderBook(root, work.orders)
        self._tables_orders: dict[str, TablesOrder] = {}  # by the name of the scenario's folder
        self._figures_orders: dict[str, FiguresOrder] = {}
        self.tables = list(map(self._tables, scenarios, work.points, work.inputs))
        self.figures = list(map(self._figures, scenarios, self.tables))
        self.report = self._report()
        self.sets = [*self.tables, *self.figures, self.report]

    def prepare(self) -> None:
        """Write the orders of pieces and shards, and the markers. No result is touched."""
        for key, order in self.computation.orders.items():
            self.book.write(order, key)
        for each in self.sets:
            set_marker(each.marker, each.was_stale)

    def tabulate_order(self, sets: Sequence[FileSet]) -> Path:
        scenarios = [self._tables_orders[each.name] for each in sets]
        return self.book.write(TabulateOrder(code=_guard("tabulate", sets), scenarios=scenarios))

    def draw_order(self, sets: Sequence[FileSet]) -> Path:
        scenarios = [self._figures_orders[each.name] for each in sets]
        return self.book.write(DrawOrder(code=_guard("draw", sets), scenarios=scenarios))

    def report_order(self) -> Path:
        order = ReportOrder(
            code=_guard("report", self.tables),
            replacing=self.report.replacing(),
            sections=list(map(self._section, self.scenarios, self.tables)),
            versions=versions(),
        )
        return self.book.write(order)

    def _tables(self, scenario: Scenario, points: list[PointFiles], inputs: list[Path]) -> FileSet:
        folder, code = self.paths.folder(scenario), stages.code("tabulate", scenario.game.name)
        name, labels = f"{scenario.game.name}/{scenario.name}", [p.labels for p in scenario.points]
        settings = [(list(p.labels.items()), p.run.settings()) for p in scenario.points]
        tables = FileSet(
            name=name,
            key=digest(name, settings, code),
            files=table_files(folder, scenario.game),
            stamp=folder / TABLES_STAMP,
            inputs=inputs,
            outdated=old_stamps(folder, "tables"),
            seconds=sum(0.02 + 5e-6 * point.run.game.cost.rows for point in points),
            waiting_seconds=sum(e.seconds for point in points for e in point.efforts.values()),
        )
        self._tables_orders[name] = TablesOrder(
            replacing=tables.replacing(),
            points=[(each, point.order()) for each, point in zip(labels, points, strict=True)],
            batches=[str(path) for path in inputs if path in self.computation.batches],
        )
        return tables

    def _figures(self, scenario: Scenario, tables: FileSet) -> FileSet:
        folder, code = self.paths.folder(scenario), stages.code("draw", scenario.game.name)
        look = scenario.look._asdict() | {"formats": scenario.formats, "animate": scenario.animate}
        files = [*self.paths.figures(scenario), *self.paths.previews(scenario)]
        figures = FileSet(
            name=tables.name,
            key=digest(tables.key, look, code, versions()["matplotlib"]),
            files=list(dict.fromkeys([*files, self.paths.narrow(scenario)])),
            stamp=folder / FIGURES_STAMP,
            inputs=tables.outputs,
            outdated=[*possible_figures(folder, scenario.game), *old_stamps(folder, "figures")],
            seconds=_drawing_seconds(scenario),
            waiting_seconds=tables.seconds + tables.waiting_seconds,
        )
        self._figures_orders[figures.name] = FiguresOrder(replacing=figures.replacing(), look=look)
        return figures

    def _report(self) -> FileSet:
        code = _guard("report", self.tables)
        notes = [scenario.notes for scenario in self.scenarios]
        return FileSet(
            name="report",
            key=digest([each.key for each in self.figures], notes, code, versions()),
            files=[self.paths.report],
            stamp=self.paths.root / REPORT_STAMP,
            inputs=outputs([*self.tables, *self.figures]),
            outdated=old_stamps(self.paths.root, "report"),
        )

    def _section(self, scenario: Scenario, tables: FileSet) -> SectionOrder:
        figures = self.paths.figures(scenario)
        pictures = [*self.paths.previews(scenario), *(p for p in figures if p.suffix == ".gif")]
        linked = [*(path for path in tables.files if path.suffix == ".csv"), *figures]
        return SectionOrder(
            folder=str(self.paths.folder(scenario)),
            look=scenario.look,
            pictures=[str(path) for path in pictures],
            narrow=str(self.paths.narrow(scenario)),
            files=[str(path) for path in linked],
            notes=list(scenario.notes),
        )


def _guard(stage: str, sets: Sequence[FileSet]) -> dict[str, str]:
    return stages.codes([stage], {each.stamp.parents[1].name for each in sets})


def _drawing_seconds(scenario: Scenario) -> float:
    """The report needs a PNG of each figure, whatever the formats are. A sweep is one figure."""
    cost = scenario.points[0].run.game.cost
    each = 0.3 + 0.01 * len(scenario.points) if scenario.points[0].labels else cost.drawing
    return each * len({"png", *scenario.formats}) + (cost.animating if scenario.animate else 0)


def outputs(sets: Sequence[FileSet]) -> list[Path]:
    return [path for each in sets for path in each.outputs]


@cache
def versions() -> dict[str, str]:
    libraries = {name: version(name) for name in LIBRARIES}
    return {"riddlewalk": __version__, "Python": python_version(), **libraries}
