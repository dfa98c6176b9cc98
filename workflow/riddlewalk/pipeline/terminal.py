"""What a run says: the work at its start, and the answers or the cause of failure at its end.

This is only a display. It follows Snakemake's log, and if anything in it goes wrong, it steps
aside and Snakemake speaks for itself.
"""

import logging
import sys
import textwrap
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from snakemake.logging import logger

from riddlewalk.pipeline.announcing import announcement
from riddlewalk.pipeline.command_line import is_verifying
from riddlewalk.pipeline.jobs import PROBLEM, PROGRESS
from riddlewalk.pipeline.progress import Progress
from riddlewalk.pipeline.session import Session
from riddlewalk.store.records import read_record

LOG_LINES = 15  # shown of a job that failed without saying why
MOST_CAUSES = 3
IDLE = "Nothing to be done"
# Snakemake says these of any failure, and the cause is shown in their place.
GENERAL = ("Exiting because a job", "At least one job did not", "returned non-zero exit status")


class Terminal(logging.Handler):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.workflow = session, session.workflow
        self.progress: Progress | None = None
        self.causes: dict[int, str] = {}  # by job
        self._has_started = self._has_begun = self._has_failed = self._has_shown_error = False
        self._is_working = not session.is_node
        self._safely(self._take_over)

    def emit(self, record: logging.LogRecord) -> None:
        self._safely(self._hear, record)

    def fail(self) -> None:
        self._safely(self._say_causes)

    def _safely(self, step: Callable[..., Any], *arguments: Any) -> Any:
        """Gives None once the display has stepped aside."""
        try:
            return step(*arguments) if self._is_working else None
        except Exception as error:
            self._is_working = False
            self._stop_progress()
            _say(f"riddlewalk's display has failed ({error!r}). Snakemake's own follows.")
            return None

    @property
    def _has_hooks(self) -> bool:
        execution = self.workflow.execution_settings  # None until the Snakefile has been read
        return not (self.session.is_module or (execution and execution.no_hooks))

    @property
    def _is_quiet(self) -> bool:
        asked = self.workflow.output_settings
        return self._has_hooks and not (asked.dryrun or asked.verbose or asked.printshellcmds)

    def _take_over(self) -> None:
        for handler in logger.handlers:  # the log file under .snakemake/ still gets everything
            if handler.name == "DefaultStreamHandler":
                handler.addFilter(lambda record: not self._safely(self._is_hidden, record))
        logger.addHandler(self)

    def _is_hidden(self, record: logging.LogRecord) -> bool:
        if not self._is_quiet:
            return False
        event, text = getattr(record, "event", None), str(record.msg)
        self._has_started |= event == "workflow_started"
        if not self._has_started:  # --unlock, --report and the like keep their own output
            return text.startswith("Assuming unrestricted shared filesystem")
        if self._has_failed or event == "job_error" or any(words in text for words in GENERAL):
            return True
        self._has_shown_error |= record.levelno >= logging.ERROR
        return record.levelno < logging.WARNING and not text.startswith(IDLE)

    def _hear(self, record: logging.LogRecord) -> None:
        facts, is_idle = vars(record), str(record.msg).startswith(IDLE)
        event = facts.get("event")
        if (is_idle or event == "run_info") and not self._has_begun:
            self._begin()
        if event == "job_info" and self.progress and facts["log"]:
            self.progress.running[facts["jobid"]] = Path(facts["log"][0])
        elif event == "job_finished":
            self.causes.pop(facts["job_id"], None)  # a retry has worked
            if self.progress:
                self.progress.finish(facts["job_id"])
        elif event == "job_error":
            logs = [Path(log) for log in facts["log"]]
            self.causes[facts["jobid"]] = _cause(logs, facts["rule_msg"])
            if not self._has_hooks and logs and self.session.plan.paths.root in logs[0].parents:
                _say(self.causes[facts["jobid"]])  # nothing will call `fail` at the end
        elif is_idle or (event == "progress" and facts["done"] == facts["total"]):
            self._say_answers()

    def _begin(self) -> None:
        self._has_begun = True
        _say_notes(self.session.notes)
        jobs = {job.jobid: [Path(file) for file in job.output] for job in self._waiting_jobs()}
        text, seconds = announcement(self.session.plan, jobs, not self.session.is_module)
        if text:
            _say(text)
        if seconds and self._is_quiet and not self.workflow.output_settings.quiet:
            self.progress = Progress(seconds)
            self.progress.start()

    def _waiting_jobs(self) -> Iterable[Any]:
        return (job for job in self.workflow.dag.needrun_jobs() if job.output)

    def _say_answers(self) -> None:
        self._stop_progress()
        if self.session.is_module or self.workflow.dryrun or is_verifying():
            return
        plan, needed = self.session.plan, self.session.needed()
        for tables in plan.tables:
            stamp = read_record(tables.stamp)
            if tables in needed and stamp.get("key") == tables.key:
                _say(f"\n{tables.name}\n{stamp['answer']}")
        stamps = [read_record(figures.stamp) for figures in plan.figures if figures in needed]
        _say_notes(dict.fromkeys(text for stamp in stamps for text in stamp.get("notes", [])))
        if plan.report in needed:
            _say(f"\nReport: {plan.paths.report.absolute()}")

    def _say_causes(self) -> None:
        self._stop_progress()
        self._has_failed = True
        if self._is_quiet and (self.causes or not self._has_shown_error):
            _say("\nThe run stopped before it was done. --verbose shows all that Snakemake says.")
        for cause in list(dict.fromkeys(self.causes.values()))[:MOST_CAUSES]:
            _say(f"\n{cause}")

    def _stop_progress(self) -> None:
        if self.progress:
            self.progress.stop()


def stop_waiting() -> None:
    """Python would wait up to a second for the timers of Snakemake's limit on submissions."""
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.cancel()


def _cause(logs: list[Path], message: str | None) -> str:
    """Why a job failed: from its own log, the cluster's log, or the executor's message."""
    texts = {log: log.read_text(errors="replace").strip() for log in logs if log.is_file()}
    for text in texts.values():
        if PROBLEM in text:
            return text[text.index(PROBLEM) :]
    for log, text in texts.items():
        if lines := [line for line in text.splitlines() if not line.startswith(PROGRESS)]:
            return "\n".join([f"{PROBLEM}a job failed. {log} ends:", *lines[-LOG_LINES:]])
    if message:
        return PROBLEM + message.partition("sbatch call:")[0].strip()
    return (
        f"{PROBLEM}a job ended without a word: it was interrupted, ran out of memory or time, or "
        "found the disk full. Run the same command again; finished work is kept."
    )


def _say_notes(notes: Iterable[str]) -> None:
    for text in notes:
        _say(textwrap.fill(f"Note: {text}", 98, subsequent_indent="  ", break_long_words=False))


def _say(text: str) -> None:
    print(text, file=sys.stderr)
