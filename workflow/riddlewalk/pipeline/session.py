"""One start of Snakemake: read the settings, make the plan, and answer the rules."""

import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

from riddlewalk.config.scenarios import Config
from riddlewalk.config.sources import Source
from riddlewalk.errors import RiddlewalkError, collected_notes
from riddlewalk.pipeline.command_line import given_to, may_name_a_result, restricts_rules
from riddlewalk.pipeline.freshness import FileSet, date_back
from riddlewalk.pipeline.history import History
from riddlewalk.pipeline.jobs import pruning
from riddlewalk.pipeline.order_book import OrderBook
from riddlewalk.pipeline.plan import Plan, outputs
from riddlewalk.pipeline.sharing import Share, shares
from riddlewalk.pipeline.sources import sources, watched_files
from riddlewalk.pipeline.targets import Targets
from riddlewalk.recipes.whole_run import run_recipe


class Session:
    def __init__(self, workflow: Any, config: Mapping[str, Any]) -> None:
        self.workflow = workflow
        self.is_module = not workflow.modifier.is_main_snakefile()
        self.is_node = not workflow.is_main_process
        root = Path(workflow.modifier.modify_path("results/", "output"))
        self._needed: set[Path] = set()
        try:
            with collected_notes() as self.notes:
                settings = Config(self._sources(config))
            self.plan = Plan(settings.scenarios, root)
            self.targets = Targets(self.plan, run_recipe(settings), watched_files(settings))
            if not self.is_node:
                self._prepare()
        except (RiddlewalkError, OSError) as error:
            sys.exit(f"riddlewalk: {error}")
        self.book = OrderBook(root) if self.is_node else self.plan.book
        self._history = History(self.plan.paths)

    def _sources(self, config: Mapping[str, Any]) -> list[Source]:
        if self.is_module:  # the host's --config and files are its own
            return [Source(config)]
        if self.is_node:  # a cluster node needs only its order
            return [Source({"games": []})]
        return sources(given_to(self.workflow))

    def _prepare(self) -> None:
        plan, work = self.plan, self.plan.computation
        # Snakemake takes a stale file for a finished one if its rule is not allowed.
        if restricts_rules() and (stale := [each for each in plan.sets if each.was_stale]):
            _refuse(stale[0], "--allowed-rules")
        plan.prepare()
        self.targets.prepare()
        if not self.workflow.output_settings.dryrun:
            date_back([*work.efforts, *work.batches, *outputs(plan.sets)])

    def shares(self, sets: Sequence[FileSet]) -> list[Share]:
        """Sets share a job only if the run is sure to need them all, as a host's may not."""
        if self.is_module or may_name_a_result():
            return shares(sets, None)
        return shares(sets, min(self.workflow.resource_settings.cores or 2, os.cpu_count() or 1))

    def markers(self, sets: Sequence[FileSet]) -> list[Path]:
        """Snakemake asks for these only if the run needs those sets.

        That is the last moment at which their old files are there: a job starts without them.
        """
        for files in sets:
            if files.stamp not in self._needed and files.was_stale:
                self._before_replacing(files)
            self._needed.add(files.stamp)
        return [files.marker for files in sets]

    def _before_replacing(self, files: FileSet) -> None:
        if self.is_node or not self.workflow.executor_plugin:  # as for --unlock or --dag
            return
        if self.workflow.touch:
            _refuse(files, "--touch")
        for tables, scenario in zip(self.plan.tables, self.plan.scenarios, strict=True):
            if tables is files and (said := self._history.keep(scenario, self.workflow.dryrun)):
                print(said, file=sys.stderr)

    def needed(self) -> list[FileSet]:
        return [each for each in self.plan.sets if each.stamp in self._needed]

    def prune_order(self) -> Path:
        return self.book.write(pruning.order(self.plan))


def _refuse(files: FileSet, option: str) -> NoReturn:
    sys.exit(
        f"riddlewalk: {files.files[0]} is not up to date, and {option} may keep Snakemake from"
        f" making it again. Run the same command without {option}."
    )
