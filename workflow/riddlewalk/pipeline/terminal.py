"""What a run says: the work at its start, and the answers or the cause of failure at its end."""

import logging
import sys
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from snakemake.logging import logger

from riddlewalk.pipeline.freshness import FileSet
from riddlewalk.pipeline.jobs import PROBLEM, PROGRESS
from riddlewalk.pipeline.plan import Plan
from riddlewalk.pipeline.progress import Progress
from riddlewalk.pipeline.splitting import START_SECONDS
from riddlewalk.store.records import read_record
from riddlewalk.wording import counted, duration

LOG_LINES = 15  # shown of a job that failed without saying why
MOST_CAUSES = 3
# What Snakemake says of any failure, in place of which we give the cause.
GENERAL = ("Exiting because a job execution failed", "At least one job did not complete")


class Terminal:
    def __init__(self, plan: Plan, workflow: Any, takes_over: bool) -> None:
        self.plan, self.workflow = plan, workflow
        asked = workflow.output_settings
        self.is_quiet = takes_over and not (asked.dryrun or asked.verbose or asked.printshellcmds)
        self.takes_over = takes_over
        self.progress: Progress | None = None
        self.failures: dict[int, list[Path]] = {}
        self._started = self._failed = self._has_shown_error = False
        for handler in logger.handlers:  # the log file under .snakemake/ still gets everything
            if self.is_quiet and handler.name == "DefaultStreamHandler":
                handler.addFilter(self._is_shown)

    def _is_shown(self, record: logging.LogRecord) -> bool:
        event, text = getattr(record, "event", None), str(record.msg)
        self._started |= event == "workflow_started"
        if not self._started:  # --unlock, --report and the like keep their own output
            return not text.startswith("Assuming unrestricted shared filesystem")
        if self._failed or event == "job_error" or any(words in text for words in GENERAL):
            return False
        if text.startswith("RuleException") and "returned non-zero exit status" in text:
            return False
        self._has_shown_error |= record.levelno >= logging.ERROR
        return record.levelno >= logging.WARNING or text.startswith("Nothing to be done")

    def begin(self, notes: Iterable[str], jobs: Sequence[Any]) -> None:
        _say_notes(notes)
        making, seconds, games, shards, pieces = self.plan.making, {}, 0, 0, 0
        seen: set[Path] = set()
        for job in jobs:
            made = [path for path in map(Path, job.output) if path in making.efforts]
            for receipt in map(Path, job.output):  # two batches may need the same piece
                made += {
                    path for path in making.batches.get(receipt, ()) if not path.exists()
                } - seen
            seen.update(made)
            efforts = [making.efforts[path] for path in made]
            games += sum(effort.games for effort in efforts)
            shards += sum(effort.games > 0 for effort in efforts)
            pieces += sum(effort.games == 0 for effort in efforts)
            if job.output:
                seconds[job.jobid] = START_SECONDS + sum(effort.seconds for effort in efforts)
        tasks = []
        if shards:
            tasks.append(f"To simulate: {counted(games, 'game')} in {counted(shards, 'shard')}.")
        if pieces:
            tasks.append(f"To solve exactly: {counted(pieces, 'piece')}.")
        if seconds and self.takes_over:
            total = duration(sum(seconds.values()))
            tasks.append(f"In all, {counted(len(seconds), 'job')}: roughly {total} on one core.")
        if tasks:
            _say(" ".join(tasks))
        if seconds and self.is_quiet and not self.workflow.output_settings.quiet:
            self.progress = Progress(seconds)
            self.progress.start()

    def hear(self, record: logging.LogRecord) -> None:
        facts = vars(record)
        if facts.get("event") == "job_info" and self.progress and facts["log"]:
            self.progress.running[facts["jobid"]] = Path(facts["log"][0])
        elif facts.get("event") == "job_finished":
            self.failures.pop(facts["job_id"], None)  # a retry worked
            if self.progress:
                self.progress.finish(facts["job_id"])
        elif facts.get("event") == "job_error":
            logs = self.failures[facts["jobid"]] = list(map(Path, facts["log"]))
            if not self.takes_over and logs and self.plan.paths.root in logs[0].parents:
                _say(_cause(logs))  # a host's run ends in its own way

    def succeed(self, requested: Sequence[FileSet]) -> None:
        self._stop_progress()
        plan, notes = self.plan, []
        for tables, figures in zip(plan.tables, plan.figures, strict=True):
            stamp = read_record(tables.stamp)
            wanted = any(each in requested for each in (tables, figures, plan.report))
            if wanted and stamp.get("key") == tables.key:
                _say(f"\n{tables.name}\n{stamp['answer']}")
            if figures in requested or plan.report in requested:
                notes += read_record(figures.stamp).get("notes", [])
        _say_notes(notes[:1])  # all are about letters that the font lacks
        if plan.report in requested:
            _say(f"\nReport: {plan.paths.report.absolute()}")

    def fail(self, problem: str | None = None) -> None:
        self._stop_progress()
        self._failed = True
        causes = (
            [PROBLEM + problem]
            if problem
            else list(dict.fromkeys(map(_cause, self.failures.values())))
        )
        if self.is_quiet and (causes or not self._has_shown_error):  # the cause comes last
            _say("\nThe run stopped before it was done. --verbose shows all that Snakemake says.")
        for cause in causes[:MOST_CAUSES]:
            _say(f"\n{cause}")

    def _stop_progress(self) -> None:
        if self.progress:
            self.progress.stop()


def _cause(logs: Sequence[Path]) -> str:
    """Why a job failed, from its own log or else from the cluster's."""
    texts = {log: log.read_text(errors="replace").strip() for log in logs if log.is_file()}
    for text in texts.values():
        if PROBLEM in text:
            return text[text.index(PROBLEM) :]
    for log, text in texts.items():
        if lines := [line for line in text.splitlines() if not line.startswith(PROGRESS)]:
            return "\n".join([f"{PROBLEM}a job failed. {log} ends:", *lines[-LOG_LINES:]])
    return (
        f"{PROBLEM}a job ended without a word: it was interrupted, ran out of memory or time, or "
        "found the disk full. Run the same command again; finished work is kept."
    )


def _say_notes(notes: Iterable[str]) -> None:
    for text in notes:
        _say(textwrap.fill(f"Note: {text}", 98, subsequent_indent="  ", break_long_words=False))


def _say(text: str) -> None:
    print(text, file=sys.stderr)
