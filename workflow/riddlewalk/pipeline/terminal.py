"""What a run says: the work at its start, and the answers or the cause of failure at its end.

This is only a display. It follows Snakemake's log, and if anything in it goes wrong, it steps
aside and Snakemake speaks for itself.
"""

import atexit
import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path

from riddlewalk.pipeline.command_line import is_verifying
from riddlewalk.pipeline.jobs import PROBLEM, PROGRESS
from riddlewalk.pipeline.plan import Plan
from riddlewalk.pipeline.progress import Progress, announcement
from riddlewalk.pipeline.snakemake_adapter import Adapter, LogFollower
from riddlewalk.store.records import read_record

LOG_LINES = 15  # shown of a job that failed without saying why
MOST_CAUSES = 3
PARTIAL = (
    "This run did only a part of the work, so other results may be out of date. A whole run of"
    " `all`, `tables` or `figures` does the rest, and writes config.yaml and datapackage.json."
)


class Terminal:
    def __init__(self, snakemake: Adapter, plan: Plan, notes: Iterable[str]) -> None:
        self.snakemake, self.plan, self.notes = snakemake, plan, notes
        self.progress: Progress | None = None
        self.causes: dict[int, str] = {}  # by job
        self.log = LogFollower(snakemake, self)

    def begin(self) -> None:
        is_dry_run = self.snakemake.is_dry_run
        jobs = {j.number: j.outputs for j in self.snakemake.jobs() if j.will_run and j.outputs}
        replaced = [self.plan.replaced.get(path) for outputs in jobs.values() for path in outputs]
        work, seconds = announcement(self.plan, jobs, not self.snakemake.is_module)
        lines = [each.line(is_dry_run) for each in replaced if each and each.what]
        lines += [*_noted(self.notes), work]
        if is_dry_run:  # below its long list of jobs
            atexit.register(_say, *lines)
        else:
            _say(*lines)
        if seconds and self.snakemake.wants_progress:
            self.progress = Progress(seconds)
            self.progress.start()

    def start_job(self, job: int, log: Path) -> None:
        if self.progress:
            self.progress.running[job] = log

    def finish_job(self, job: int) -> None:
        self.causes.pop(job, None)  # a retry has worked
        if self.progress:
            self.progress.finish(job)

    def fail_job(self, job: int, logs: list[Path], message: str | None) -> None:
        self.causes[job] = _cause(logs, message)
        if not self.snakemake.has_hooks and logs and self.plan.paths.root in logs[0].parents:
            _say(self.causes[job])  # nothing will call `fail` at the end

    def end(self) -> None:
        self._stop_progress()
        if self.snakemake.is_module or self.snakemake.is_dry_run or is_verifying():
            return
        plan, made = self.plan, {path for job in self.snakemake.jobs() for path in job.outputs}
        for tables in plan.tables:
            stamp = read_record(tables.stamp)
            if tables.stamp in made and stamp.get("key") == tables.key:
                _say(f"\n{tables.name}\n{stamp['answer']}")
        stamps = [read_record(figures.stamp) for figures in plan.figures if figures.stamp in made]
        _say(*_noted(dict.fromkeys(text for stamp in stamps for text in stamp.get("notes", []))))
        if plan.report.stamp in made:
            _say(f"\nReport: {plan.paths.report.absolute()}")
        is_checked = not made.isdisjoint(map(plan.paths.ticket, plan.targets))
        if not (is_checked or plan.paths.ticket("all").exists() or self._is_pruning):
            _say("\n" + textwrap.fill(PARTIAL, 98))

    @property
    def _is_pruning(self) -> bool:
        return [job.outputs for job in self.snakemake.jobs()] == [[]]

    def fail(self) -> None:
        self.log.safely(self._say_causes)

    def step_aside(self, error: Exception) -> None:
        self._stop_progress()
        _say(f"riddlewalk's display has failed ({error!r}). Snakemake's own follows.")

    def _say_causes(self) -> None:
        self._stop_progress()
        self.log.has_failed = True
        if self.snakemake.is_hushed and (self.causes or not self.log.has_shown_error):
            _say("\nThe run stopped before it was done. --verbose shows all that Snakemake says.")
        for cause in list(dict.fromkeys(self.causes.values()))[:MOST_CAUSES]:
            _say(f"\n{cause}")

    def _stop_progress(self) -> None:
        if self.progress:
            self.progress.stop()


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


def _noted(notes: Iterable[str]) -> list[str]:
    wrapper = textwrap.TextWrapper(98, subsequent_indent="  ", break_long_words=False)
    return [wrapper.fill(f"Note: {text}") for text in notes]


def _say(*texts: str) -> None:
    for text in filter(None, texts):
        print(text, file=sys.stderr)
