"""One start of Snakemake: what the Snakefile and the rules call on."""

import logging
import sys
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NoReturn

from snakemake.exceptions import WorkflowError
from snakemake.logging import logger

from riddlewalk.about import HOME
from riddlewalk.config.reading import Source, read_arguments, read_source
from riddlewalk.config.scenarios import expand
from riddlewalk.digests import digest, source_digest
from riddlewalk.errors import RiddlewalkError, collected_notes
from riddlewalk.pipeline import pruning
from riddlewalk.pipeline.arguments import Given, given_to
from riddlewalk.pipeline.freshness import FileSet
from riddlewalk.pipeline.orders import Orders
from riddlewalk.pipeline.paths import CONFIG
from riddlewalk.pipeline.plan import Plan
from riddlewalk.pipeline.terminal import Terminal
from riddlewalk.store.atomic import leftovers


def sources(given: Given) -> list[Source]:
    """The config beside the Snakefile, this folder's, the given files, and then `key=value`."""
    usual = dict.fromkeys(path.resolve() for path in (HOME / CONFIG, CONFIG) if path.is_file())
    files = [read_source(path) for path in usual]
    files += [read_source(Path(file), may_be_empty=False) for file in given.files]
    return [*files, read_arguments(given.pairs)]


class Session(logging.Handler):
    """Follows the run through Snakemake's log, since a run with nothing to do has no hooks."""

    def __init__(self, workflow: Any, config: Mapping[str, Any]) -> None:
        super().__init__()
        self.workflow, self.config = workflow, config
        self.is_module = not workflow.modifier.is_main_snakefile()
        self.root = Path(workflow.modifier.modify_path("results/", "output"))
        is_node = not workflow.is_main_process
        try:
            with collected_notes() as self.notes:
                # A cluster node needs only its order, unless a host's rules refer to ours.
                self.plan = Plan([], self.root) if is_node and not self.is_module else self._plan()
            if not is_node:
                self.plan.prepare()
        except (RiddlewalkError, OSError) as error:
            print(f"riddlewalk cannot use these settings:\n{error}", file=sys.stderr)
            sys.exit(1)
        self.orders = Orders(self.root) if is_node else self.plan.orders
        self.terminal = Terminal(self.plan, workflow, takes_over=not (is_node or self.is_module))
        self._leftovers: list[Path] | None = None
        if not is_node:
            logger.addHandler(self)

    def _plan(self) -> Plan:
        if self.is_module:  # the host's --config and files are its own
            return Plan(expand([Source(self.config)]), self.root)
        return Plan(expand(sources(given_to(self.workflow))), self.root)

    def prune_command(self) -> str:
        order = {"root": str(self.root), "files": list(map(str, pruning.unused(self.plan)))}
        self.orders.write(digest(order), order)
        return self.orders.command("prune", digest(order))

    def emit(self, record: logging.LogRecord) -> None:
        event = getattr(record, "event", None)
        idle = str(record.msg).startswith("Nothing to be done")
        if (idle or event == "run_info") and self._leftovers is None:
            if self.workflow.touch and (problem := _stale(self._requested())):
                self._refuse(problem)
            self._leftovers = [] if self.workflow.dryrun else leftovers(self.root)
            self.terminal.begin(self.notes, list(self.workflow.dag.needrun_jobs()))
        self.terminal.hear(record)
        all_done = event == "progress" and vars(record)["done"] == vars(record)["total"]
        if idle or all_done:  # whatever was partial at the start and still is has lost its job
            for path in self._leftovers or ():
                path.unlink(missing_ok=True)
        if idle and not (self.workflow.dryrun or self.is_module):
            self.succeed()

    def succeed(self) -> None:
        """Exit 0 must mean that every requested file is current, whatever the scheduler did."""
        self._wind_down()
        requested = self._requested()
        if problem := self._changed(requested) or _stale(requested):
            self._refuse(problem)
        self.terminal.succeed(requested)

    def fail(self) -> None:
        self._wind_down()
        self.terminal.fail()

    def _refuse(self, problem: str) -> NoReturn:
        self.terminal.fail(problem)
        raise WorkflowError(problem)

    def _requested(self) -> list[FileSet]:
        dag = self.workflow.dag
        files = {Path(file) for file in dag.targetfiles}
        for job in dag.targetjobs:
            files.update(map(Path, job.output or job.input))
        return [each for each in self.plan.sets if not files.isdisjoint(each.outputs)]

    def _changed(self, requested: list[FileSet]) -> str | None:
        if not requested:
            return None
        source_digest.cache_clear()
        try:
            with collected_notes():
                keys = {each.key for each in self._plan().sets}
        except RiddlewalkError:
            keys = set()
        if all(each.key in keys for each in requested):
            return None
        return (
            "The config, a file that it names, or riddlewalk's source code changed during the run. "
            "The results are those of the settings at its start. Run the same command again."
        )

    def _wind_down(self) -> None:
        # Python would wait up to a second for the timers of Snakemake's limit on submissions.
        for thread in threading.enumerate():
            if isinstance(thread, threading.Timer):
                thread.cancel()


def _stale(requested: list[FileSet]) -> str | None:
    stale = [each.files[0] for each in requested if not each.is_current()]
    if not stale:
        return None
    return (
        f"{stale[0]} is not up to date, and Snakemake has not made it again. Run the same command "
        "without any option that skips jobs, such as --touch."
    )
