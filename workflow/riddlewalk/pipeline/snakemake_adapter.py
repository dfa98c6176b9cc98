"""All that riddlewalk knows of Snakemake's internals: its attributes, and the words in its log."""

import logging
import threading
from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import snakemake
from snakemake.logging import logger

from riddlewalk.errors import RiddlewalkError
from riddlewalk.pipeline.command_line import Given

IDLE = "Nothing to be done"
# Snakemake says these of any failure, and the cause is shown in their place.
GENERAL = (
    "Exiting because a job",
    "At least one job did not",
    "returned non-zero exit status",
    "no backup found",
    "Restored previous version",
)


class Job(NamedTuple):
    number: int
    outputs: list[Path]
    will_run: bool


class Adapter:
    """Whatever a result depends on is read at once, so that a change in Snakemake stops the run."""

    def __init__(self, workflow: Any) -> None:
        self._workflow = workflow
        self.is_module = not self._get("modifier.is_main_snakefile")()
        self.is_node = not self._get("is_main_process")
        self.is_dry_run = bool(self._get("output_settings.dryrun"))
        self.root = Path(self._get("modifier.modify_path")("results/", "output"))
        self.has_moved = self._get("overwrite_workdir") is not None
        files, pairs = self._get("overwrite_configfiles"), self._get("config_settings.config_args")
        self.kept = Given(list(map(str, files)), list(pairs or ()))

    def _get(self, path: str) -> Any:
        try:
            return reduce(getattr, path.split("."), self._workflow)
        except AttributeError:
            raise RiddlewalkError(
                f"Snakemake {snakemake.__version__} has no `workflow.{path}`, which riddlewalk"
                " needs. Upgrade riddlewalk, or install the Snakemake of its constraints.txt."
            ) from None

    # The rest is for the display alone.

    @property
    def has_hooks(self) -> bool:
        execution = self._get("execution_settings")  # None until the Snakefile has been read
        return not (self.is_module or (execution and execution.no_hooks))

    @property
    def is_hushed(self) -> bool:
        """Whether riddlewalk's display takes the place of Snakemake's."""
        asked = self._get("output_settings")
        return self.has_hooks and not (asked.dryrun or asked.verbose or asked.printshellcmds)

    @property
    def wants_progress(self) -> bool:
        return self.is_hushed and not self._get("output_settings.quiet")

    def jobs(self) -> list[Job]:
        """Those in the graph, once it has been built."""
        waiting = set(self._get("dag.needrun_jobs")())
        return [
            Job(job.jobid, [Path(file) for file in job.output], job in waiting)
            for job in self._get("dag.jobs")
        ]


class Display(Protocol):
    def begin(self) -> None: ...
    def start_job(self, job: int, log: Path) -> None: ...
    def finish_job(self, job: int) -> None: ...
    def fail_job(self, job: int, logs: list[Path], message: str | None) -> None: ...
    def end(self) -> None: ...
    def step_aside(self, error: Exception) -> None: ...


class LogFollower(logging.Handler):
    """Tells a display what happens, and hides Snakemake's own account unless the display fails."""

    def __init__(self, adapter: Adapter, display: Display) -> None:
        super().__init__()
        self.adapter, self.display = adapter, display
        self.has_failed = self.has_shown_error = self._has_started = self._has_begun = False
        self._is_working = not adapter.is_node
        self._waiting: set[int] = set()  # with --until, Snakemake's own total is too high
        self.safely(self._take_over)

    def emit(self, record: logging.LogRecord) -> None:
        self.safely(self._hear, record)

    def safely(self, step: Callable[..., Any], *arguments: Any) -> Any:
        """Gives None once the display has stepped aside."""
        try:
            return step(*arguments) if self._is_working else None
        except Exception as error:
            self._is_working = False
            self.display.step_aside(error)
            return None

    def _take_over(self) -> None:
        for handler in logger.handlers:  # the log file under .snakemake/ still gets everything
            if handler.name == "DefaultStreamHandler":
                handler.addFilter(lambda record: not self.safely(self._is_hidden, record))
        logger.addHandler(self)

    def _is_hidden(self, record: logging.LogRecord) -> bool:
        if not self.adapter.is_hushed:
            return False
        event, text = getattr(record, "event", None), str(record.msg)
        self._has_started |= event == "workflow_started"
        if not self._has_started:  # --unlock, --report and the like keep their own output
            return text.startswith("Assuming unrestricted shared filesystem")
        if self.has_failed or event == "job_error" or any(words in text for words in GENERAL):
            return True
        self.has_shown_error |= record.levelno >= logging.ERROR
        return record.levelno < logging.WARNING and not text.startswith(IDLE)

    def _hear(self, record: logging.LogRecord) -> None:
        facts, is_idle = vars(record), str(record.msg).startswith(IDLE)
        event = facts.get("event")
        if (is_idle or event == "run_info") and not self._has_begun:
            self._has_begun = True
            self._waiting = {job.number for job in self.adapter.jobs() if job.will_run}
            self.display.begin()
        if event == "job_info" and facts["log"]:
            self.display.start_job(facts["jobid"], Path(facts["log"][0]))
        elif event == "job_finished":
            self.display.finish_job(facts["job_id"])
            self._waiting.discard(facts["job_id"])
        elif event == "job_error":
            self.display.fail_job(facts["jobid"], list(map(Path, facts["log"])), facts["rule_msg"])
        if is_idle or (event == "job_finished" and not self._waiting):
            self.display.end()


def stop_waiting() -> None:
    """Python would wait up to a second for the timers of Snakemake's limit on submissions."""
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.cancel()
