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
from riddlewalk.pipeline.history import History, Replaced, has_unlisted_names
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
from riddlewalk.pipeline.run_files import RunFiles
from riddlewalk.pipeline.specs import JobSpecs, PublishSpec, ScenarioSpec
from riddlewalk.registry import game_class
from riddlewalk.runs import Scenario
from riddlewalk.store.atomic import write_if_changed

LIBRARIES = ("snakemake", "numpy", "numba", "scipy", "pandas", "pyarrow", "matplotlib", "networkx")


class Plan:
    """The files of a run, and its jobs' specs. Nothing is written until `prepare` is called."""

    def __init__(
        self,
        scenarios: Sequence[Scenario],
        root: Path = Path("results"),
        recipe: str = "",
        watched: Mapping[Path, str] = {},
    ) -> None:
        """`recipe` is the text of config.yaml. `watched` has the checksum of each file read."""
        self.scenarios, self.recipe = scenarios, recipe
        self.paths, self.specs = Paths(root), JobSpecs(root)
        self.games = {scenario.game.name for scenario in scenarios}

        self.computation = work = Computation(scenarios, self.paths)
        self.tables = list(map(self._tables, scenarios, work.inputs))
        self.figures = list(map(self._figures, scenarios, self.tables))
        self.report, self.records = self._report(), self._records()

        history = History(self.paths)
        # What becomes of the old settings of each scenario whose tables are to be made again.
        self.replaced = {
            tables.manifest: history.replaced(scenario)
            for scenario, tables in zip(scenarios, self.tables, strict=True)
            if not tables.was_current
        }
        for key, spec in work.specs.items():
            self.specs.add(spec, key)
        parts = map(self._scenario_spec, scenarios, work.points, self.tables, self.figures)
        self.spec = PublishSpec(
            code=stages.codes(stages.NAMES, self.games),
            paths=self.paths,
            scenarios={each.tables.name: each for each in parts},
            report=self.report,
            records=self.records,
            recipe=recipe,
            watched=dict(watched),
            versions=versions(),
        )
        self.spec_file, self.targets = self.specs.add(self.spec), self.spec.targets
        self.sets = self.targets["all"]

    def target_files(self, target: str) -> list[Path]:
        """Return the files that a target's rule asks for, and last the target's done flag."""
        sets = self.figures if target == "figures" else self.targets[target]
        return [*outputs(sets), self.paths.done_flag(target)]

    def prepare(self, forces_batches: bool = False) -> None:
        """Write the job specs, the stale flags and the done flags. No result is touched."""
        for done_flag in self.computation.batches:
            self.computation.specs[done_flag.stem].is_forced = forces_batches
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
            may_hold_names=has_unlisted_names(scenario, self.paths),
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
            may_hold_names=any(each.may_hold_names for each in self.tables),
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

    def _scenario_spec(
        self, scenario: Scenario, runs: list[RunFiles], tables: FileSet, figures: FileSet
    ) -> ScenarioSpec:
        points = [(p.labels, run.spec()) for p, run in zip(scenario.points, runs, strict=True)]
        return ScenarioSpec(
            tables=tables,
            figures=figures,
            points=self.specs.add(points),
            sources=sorted({*tables.inputs, *(path for run in runs for path in run.efforts)}),
            history=dict(self.replaced.get(tables.manifest, Replaced()).files),
            look=scenario.figure_keys,
            shown=self.paths.shown_in_report(scenario),
            linked=self.paths.linked_from_report(scenario),
            notes=scenario.notes,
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
