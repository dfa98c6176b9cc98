"""All that a config asks for, as files and orders: what the rules are made from."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from platform import python_version

from riddlewalk.about import __version__
from riddlewalk.digests import digest
from riddlewalk.pipeline import stages
from riddlewalk.pipeline.computation import Computation
from riddlewalk.pipeline.freshness import FileSet, set_marker
from riddlewalk.pipeline.history import History, Replaced
from riddlewalk.pipeline.jobs.finish import records
from riddlewalk.pipeline.orders import (
    FiguresOrder,
    FinishOrder,
    OrderBook,
    PointFiles,
    PruneOrder,
    ReportOrder,
    SectionOrder,
    TablesOrder,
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
from riddlewalk.runs import Scenario
from riddlewalk.store.atomic import has_text, write_if_changed

LIBRARIES = ("snakemake", "numpy", "numba", "scipy", "pandas", "pyarrow", "matplotlib", "networkx")


class Plan:
    """Making one changes nothing on the disk. `prepare` then writes what the jobs will need."""

    def __init__(
        self,
        scenarios: Sequence[Scenario],
        root: Path = Path("results"),
        recipe: str = "",
        watched: Mapping[str, str | None] = {},
    ) -> None:
        """`recipe` is the run's. `watched` has a checksum of each file that settings came from."""
        self.scenarios, self.paths, self.book = scenarios, Paths(root), OrderBook(root)
        self.computation = work = Computation(scenarios, self.paths)
        for key, order in work.orders.items():
            self.book.add(order, key)
        is_given = self.paths.recipe.resolve() in {Path(file).resolve() for file in watched}
        self._history = History(self.paths, recipe if is_given else None)
        self.orders: dict[Path, Path] = {}  # each job's, by its stamp or its ticket
        self.replaced: dict[Path, Replaced] = {}  # by the stamp of a scenario's tables
        self.tables = list(map(self._tables, scenarios, work.points, work.inputs))
        self.figures = list(map(self._figures, scenarios, self.tables))
        self.report = self._report()
        self.sets = [*self.tables, *self.figures, self.report]
        self.targets = {
            "all": self.sets,
            "tables": self.tables,
            "figures": [*self.tables, *self.figures],
        }
        self._finishing = {name: self._finish(name, recipe, watched) for name in self.targets}
        used = [*work.efforts, *work.batches, *(each.stamp for each in self.sets)]
        pruning = PruneOrder(code={}, root=str(root), used=list(map(str, used)))
        self.prune_order = self.book.add(pruning)

    def needs(self, target: str) -> list[Path]:
        """The inputs of a target's own rule, which an importing workflow may take as its own."""
        sets = self.figures if target == "figures" else self.targets[target]
        return [*outputs(sets), self.paths.ticket(target)]

    def prepare(self, forces_batches: bool = False) -> None:
        """Write the orders, markers and tickets. No result is touched."""
        for receipt, files in self.computation.batches.items() if forces_batches else ():
            self.book[receipt.stem]["again"] = list(map(str, files))
        self.book.write()
        for each in self.sets:
            set_marker(each.marker, each.was_stale)
        # A ticket is there if its job would have nothing to do, and otherwise it is removed.
        is_recorded = all(each.was_current for each in self.tables) and all(
            has_text(path, text) for path, text in records(self._finishing["tables"]).items()
        )
        for target, sets in self.targets.items():
            if is_recorded and all(each.was_current for each in sets):
                write_if_changed(self.paths.ticket(target), "")
            else:
                self.paths.ticket(target).unlink(missing_ok=True)

    def _tables(self, scenario: Scenario, points: list[PointFiles], inputs: list[Path]) -> FileSet:
        folder, code = self.paths.folder(scenario), stages.code("tabulate", scenario.game.name)
        name, labels = scenario.folder_name, [p.labels for p in scenario.points]
        settings = [(list(p.labels.items()), p.run.settings()) for p in scenario.points]
        attached = scenario.points[0].run.game.attachments()
        tables = FileSet(
            name=name,
            key=digest(name, settings, code, scenario.points[0].run.game.generator_versions()),
            files=[*table_files(folder, scenario.game), *(folder / file for file in attached)],
            stamp=folder / TABLES_STAMP,
            inputs=inputs,
            outdated=old_stamps(folder, "tables"),
            seconds=sum(0.02 + 5e-6 * point.run.game.cost.rows for point in points),
        )
        replaced = Replaced({}) if tables.was_current else self._history.replaced(scenario)
        order = TablesOrder(
            code=stages.codes(["tabulate"], [scenario.game.name]),
            replacing=tables.replacing(),
            points=[(each, point.order()) for each, point in zip(labels, points, strict=True)],
            batches=[str(path) for path in inputs if path in self.computation.batches],
            records=replaced.records,
        )
        self.orders[tables.stamp], self.replaced[tables.stamp] = self.book.add(order), replaced
        return tables

    def _figures(self, scenario: Scenario, tables: FileSet) -> FileSet:
        folder, code = self.paths.folder(scenario), stages.code("draw", scenario.game.name)
        look = scenario.figure_keys
        files = [*self.paths.figures(scenario), *self.paths.previews(scenario)]
        figures = FileSet(
            name=tables.name,
            key=digest(tables.key, look, code, versions()["matplotlib"]),
            files=list(dict.fromkeys(files)),
            stamp=folder / FIGURES_STAMP,
            inputs=tables.outputs,
            outdated=[*possible_figures(folder, scenario.game), *old_stamps(folder, "figures")],
            seconds=_drawing_seconds(scenario),
        )
        order = FiguresOrder(
            code=stages.codes(["draw"], [scenario.game.name]),
            replacing=figures.replacing(),
            look=look,
        )
        self.orders[figures.stamp] = self.book.add(order)
        return figures

    def _report(self) -> FileSet:
        code = stages.codes(["report"], {scenario.game.name for scenario in self.scenarios})
        notes = [scenario.notes for scenario in self.scenarios]
        report = FileSet(
            name="report",
            key=digest([each.key for each in self.figures], notes, code, versions()),
            files=[self.paths.report],
            stamp=self.paths.root / REPORT_STAMP,
            inputs=outputs([*self.tables, *self.figures]),
            outdated=old_stamps(self.paths.root, "report"),
        )
        sections = list(map(self._section, self.scenarios))
        self.orders[report.stamp] = self.book.add(
            ReportOrder(
                code=code, replacing=report.replacing(), sections=sections, versions=versions()
            )
        )
        return report

    def _finish(self, target: str, recipe: str, watched: Mapping[str, str | None]) -> FinishOrder:
        names = {"tables": ["tabulate"], "figures": ["tabulate", "draw"]}.get(target, stages.NAMES)
        order = FinishOrder(
            code=stages.codes(names, {scenario.game.name for scenario in self.scenarios}),
            root=str(self.paths.root),
            sets=[each.replacing() for each in self.targets[target]],
            watched=dict(watched),
            recipe=recipe,
            versions=versions(),
        )
        self.orders[self.paths.ticket(target)] = self.book.add(order)
        return order

    def _section(self, scenario: Scenario) -> SectionOrder:
        return SectionOrder(
            folder=str(self.paths.folder(scenario)),
            look=scenario.look,
            pictures=[str(path) for path in self.paths.shown_in_report(scenario)],
            files=[str(path) for path in self.paths.linked_from_report(scenario)],
            notes=list(scenario.notes),
        )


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
