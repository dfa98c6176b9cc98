"""Follow Snakemake's log, and tell a display what happens."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

from snakemake.logging import logger

from riddlewalk.pipeline.snakemake_adapter import Adapter, Job

IDLE = "Nothing to be done"
# Snakemake says these of any failure, and the cause is shown in their place.
GENERAL = (
    "Exiting because a job",
    "At least one job did not",
    "returned non-zero exit status",
    "no backup found",
    "Restored previous version",
)


class Display(Protocol):
    def begin(self) -> None: ...
    def start_job(self, job: Job, log: Path) -> None: ...
    def finish_job(self, job: Job) -> None: ...
    def fail_job(self, job: Job, logs: list[Path], message: str | None) -> None: ...
    def end(self) -> None: ...
    def step_aside(self, error: Exception) -> None: ...


class LogFollower(logging.Handler):
    """Hides Snakemake's own account, except of a user's own rules, unless the display fails."""

    def __init__(self, adapter: Adapter, display: Display) -> None:
        super().__init__()
        self.adapter, self.display = adapter, display
        self.has_failed = self.has_shown_error = self._has_started = self._has_begun = False
        self._is_working = not adapter.is_node
        self._jobs: dict[int, Job] = {}
        self._waiting: set[int] = set()  # with --until, Snakemake's own total is too high
        self.safely(self._take_over)

    def emit(self, record: logging.LogRecord) -> None:
        self.safely(self._hear, record)

    def safely(self, step: Callable[..., Any], *arguments: Any) -> Any:
        """Return what a step of the display returns. If one fails, the display steps aside."""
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

    def _job(self, number: int) -> Job:
        if number not in self._jobs:  # a checkpoint of the user's may have added it
            self._jobs = {job.number: job for job in self.adapter.jobs()}
        return self._jobs[number]

    def _is_hidden(self, record: logging.LogRecord) -> bool:
        if not self.adapter.is_hushed:
            return False
        event, text = getattr(record, "event", None), str(record.msg)
        self._has_started |= event == "workflow_started"
        if not self._has_started:  # --unlock, --report and the like keep their own output
            return text.startswith("Assuming unrestricted shared filesystem")
        if event in ("job_info", "job_error"):
            return not self._job(vars(record)["jobid"]).is_users
        if self.has_failed or any(words in text for words in GENERAL):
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
            self.display.start_job(self._job(facts["jobid"]), Path(facts["log"][0]))
        elif event == "job_finished":
            self.display.finish_job(self._job(facts["job_id"]))
            self._waiting.discard(facts["job_id"])
        elif event == "job_error":
            logs = list(map(Path, facts["log"]))
            self.display.fail_job(self._job(facts["jobid"]), logs, facts["rule_msg"])
        if is_idle or (event == "job_finished" and not self._waiting):
            self.display.end()
