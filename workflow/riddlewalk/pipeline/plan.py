"""All that a config asks for, as files and job specs. The rules are made from this."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from pathlib import Path
from platform import python_version

from riddlewalk.about import __version__
from riddlewalk.digests import digest
from riddlewalk.fonts import fonts_of
from riddlewalk.pipeline import stages
from riddlewalk.pipeline.computation import Computation
from riddlewalk.pipeline.freshness import FileSet, set_stale_flag
from riddlewalk.pipeline.history import History, Replaced
from riddlewalk.pipeline.jobs.finish import disagreement
from riddlewalk.pipeline.paths import (
    FIGURES_MANIFEST,
    RECORDS_MANIFEST,
    REPORT_MANIFEST,
    TABLES_MANIFEST,
    Paths,
    possible_figures,
    table_files,
)
from riddlewalk.pipeline.run_files import RunFiles, to_base64
from riddlewalk.pipeline.specs import (
    FiguresSpec,
    FinishSpec,
    JobSpecs,
    PruneSpec,
    RecordsSpec,
    ReportSpec,
    SectionSpec,
    TablesSpec,
)
from riddlewalk.registry import game_class
from riddlewalk.runs import Scenario
from riddlewalk.store.atomic import write_if_changed

LIBRARIES = ("snakemake", "numpy", "numba", "scipy", "pandas", "pyarrow", "matplotlib", "networkx")
# The stages whose code each target rests on.
TARGETS = {"all": stages.NAMES, "tables": ("tabulate",), "figures": ("tabulate", "draw")}


class Plan:
    """The files of a run, and its jobs' specs. Nothing is written until `prepare` is called."""

    def __init__(
        self,
        scenarios: Sequence[Scenario],
        root: Path = Path("results"),
        recipe: str = "",
        watched: Mapping[str, str] = {},
    ) -> None:
        """`recipe` is the text of config.yaml. `watched` has the checksum of each file read."""
        self.scenarios, self.recipe, self.watched = scenarios, recipe, dict(watched)
        self.paths, self.specs = Paths(root), JobSpecs(root)
        self.games = {scenario.game.name for scenario in scenarios}

        self.computation = work = Computation(scenarios, self.paths)
        self.tables = list(map(self._tables, scenarios, work.inputs))
        self.figures = list(map(self._figures, scenarios, self.tables))
        self.report, self.records = self._report(), self._records()
        self.sets = [*self.tables, *self.figures, self.report, self.records]
        self.targets = {
            "all": self.sets,
            "tables": [*self.tables, self.records],
            "figures": [*self.tables, *self.figures, self.records],
        }

        history = History(self.paths)
        # What becomes of the old settings of each scenario whose tables are to be made again.
        self.replaced = {
            tables.manifest: history.replaced(scenario)
            for scenario, tables in zip(scenarios, self.tables, strict=True)
            if not tables.was_current
        }
        self.spec_files: dict[Path, Path] = {}  # each job's, by its manifest or its done flag
        self._add_specs()
        used = [*work.efforts, *work.batches, *(each.manifest for each in self.sets)]
        self.prune_spec = PruneSpec(code={}, root=str(root), used=list(map(str, used)))
        self.prune_spec_file = self.specs.add(self.prune_spec)

    def target_files(self, target: str) -> list[Path]:
        """Return the files that a target's rule asks for, and last the target's done flag."""
        sets = self.figures if target == "figures" else self.targets[target]
        return [*outputs(sets), self.paths.done_flag(target)]

    def prepare(self, forces_batches: bool = False) -> None:
        """Write the job specs, the stale flags and the done flags. No result is touched."""
        for done_flag, files in self.computation.batches.items() if forces_batches else ():
            self.specs[done_flag.stem]["again"] = list(map(str, files))
        self.specs.write()
        for each in self.sets:
            set_stale_flag(each.stale_flag, not each.was_current)
        # A target is done already if its last job would pass its checks.
        for target, sets in self.targets.items():
            if all(each.was_current for each in sets) and not disagreement(sets):
                write_if_changed(self.paths.done_flag(target), b"")
            else:
                self.paths.done_flag(target).unlink(missing_ok=True)

    def _tables(self, scenario: Scenario, inputs: list[Path]) -> FileSet:
        folder, game = self.paths.folder(scenario), scenario.points[0].run.game
        settings = [(list(p.labels.items()), p.run.settings()) for p in scenario.points]
        code = stages.code("tabulate", game.name)
        attached = [folder / name for name in game.attachments()]
        return FileSet(
            root=self.paths.root,
            name=scenario.folder_name,
            key=digest(scenario.folder_name, settings, code, game.generator_versions()),
            files=[*table_files(folder, scenario.game), *attached],
            manifest=folder / TABLES_MANIFEST,
            possible=table_files(folder, game_class(game.name)),  # a puzzle has two forms
            inputs=inputs,
            seconds=sum(0.02 + 5e-6 * point.run.game.cost.rows for point in scenario.points),
        )

    def _figures(self, scenario: Scenario, tables: FileSet) -> FileSet:
        folder, code = self.paths.folder(scenario), stages.code("draw", scenario.game.name)
        files = [*self.paths.figures(scenario), *self.paths.previews(scenario)]
        drawn_with = [code, versions()["matplotlib"], fonts_of(scenario)]
        return replace(
            tables,
            key=digest(tables.key, scenario.figure_keys, drawn_with),
            files=list(dict.fromkeys(files)),
            manifest=folder / FIGURES_MANIFEST,
            possible=possible_figures(folder, scenario.game),
            inputs=tables.outputs,
            seconds=_drawing_seconds(scenario),
        )

    def _report(self) -> FileSet:
        notes = [scenario.notes for scenario in self.scenarios]
        code = stages.codes(["report"], self.games)
        return FileSet(
            root=self.paths.root,
            name="report",
            key=digest([each.key for each in self.figures], notes, code, versions()),
            files=[self.paths.report],
            manifest=self.paths.root / REPORT_MANIFEST,
            inputs=outputs([*self.tables, *self.figures]),
        )

    def _records(self) -> FileSet:
        return FileSet(
            root=self.paths.root,
            name="records",
            key=digest([each.key for each in self.tables], self.recipe, versions()),
            files=[self.paths.recipe, self.paths.datapackage],
            manifest=self.paths.root / RECORDS_MANIFEST,
            inputs=outputs(self.tables),
        )

    def _add_specs(self) -> None:
        for key, spec in self.computation.specs.items():
            self.specs.add(spec, key)
        by_scenario = self.scenarios, self.computation.points, self.tables, self.figures
        for scenario, runs, tables, figures in zip(*by_scenario, strict=True):
            self._add(tables.manifest, self._tables_spec(scenario, runs, tables, figures))
            self._add(figures.manifest, self._figures_spec(scenario, figures))
        self._add(self.report.manifest, self._report_spec())
        self._add(self.records.manifest, self._records_spec())
        for target in TARGETS:
            self._add(self.paths.done_flag(target), self._finish_spec(target))

    def _add(self, output: Path, spec: object) -> None:
        self.spec_files[output] = self.specs.add(spec)

    def _tables_spec(
        self, scenario: Scenario, runs: list[RunFiles], tables: FileSet, figures: FileSet
    ) -> TablesSpec:
        is_recipe_given = self.paths.recipe.resolve() in {Path(f).resolve() for f in self.watched}
        return TablesSpec(
            code=stages.codes(["tabulate"], [scenario.game.name]),
            writes=tables.spec(),
            downstream=[figures.spec(), self.report.spec()],
            points=[(p.labels, run.spec()) for p, run in zip(scenario.points, runs, strict=True)],
            batches=[str(path) for path in tables.inputs if path in self.computation.batches],
            history=to_base64(self.replaced.get(tables.manifest, Replaced()).files),
            records=self.records.spec(),
            recipe=self.recipe if is_recipe_given else None,
        )

    def _figures_spec(self, scenario: Scenario, figures: FileSet) -> FiguresSpec:
        return FiguresSpec(
            code=stages.codes(["draw"], [scenario.game.name]),
            writes=figures.spec(),
            downstream=[self.report.spec()],
            look=scenario.figure_keys,
        )

    def _report_spec(self) -> ReportSpec:
        sections = [
            SectionSpec(
                folder=str(self.paths.folder(scenario)),
                look=scenario.look,
                pictures=[str(path) for path in self.paths.shown_in_report(scenario)],
                files=[str(path) for path in self.paths.linked_from_report(scenario)],
                notes=list(scenario.notes),
            )
            for scenario in self.scenarios
        ]
        code = stages.codes(["report"], self.games)
        return ReportSpec(
            code=code, writes=self.report.spec(), sections=sections, versions=versions()
        )

    def _records_spec(self) -> RecordsSpec:
        return RecordsSpec(
            code={},
            writes=self.records.spec(),
            tables=[str(each.manifest) for each in self.tables],
            recipe=self.recipe,
            versions=versions(),
        )

    def _finish_spec(self, target: str) -> FinishSpec:
        return FinishSpec(
            code=stages.codes(TARGETS[target], self.games),
            root=str(self.paths.root),
            sets=[each.spec() for each in self.targets[target]],
            watched=self.watched,
            recipe=self.recipe,
        )


def _drawing_seconds(scenario: Scenario) -> float:
    """Estimate the time to draw a scenario."""
    cost = scenario.points[0].run.game.cost
    each = 0.3 + 0.01 * len(scenario.points) if scenario.points[0].labels else cost.drawing
    return each * len(scenario.formats) + (cost.animating if scenario.animate else 0)


def outputs(sets: Sequence[FileSet]) -> list[Path]:
    return [path for each in sets for path in each.outputs]


@cache
def versions() -> dict[str, str]:
    """Return the versions of riddlewalk, Python and the libraries that can change a result."""
    libraries = {name: version(name) for name in LIBRARIES}
    return {"riddlewalk": __version__, "Python": python_version(), **libraries}
