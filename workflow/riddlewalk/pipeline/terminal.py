"""What a run says: the work at its start, and the answers or the cause of failure at its end.

This is only a display. It follows Snakemake's log, and if anything in it goes wrong, it steps
aside and Snakemake speaks for itself.
"""

import atexit
import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path

from tqdm import tqdm

from riddlewalk.pipeline.command_line import is_verifying
from riddlewalk.pipeline.jobs import NOTICE, PROBLEM, PROGRESS, prune
from riddlewalk.pipeline.jobs.finish import DISAGREEMENT, disagreement
from riddlewalk.pipeline.plan import Plan
from riddlewalk.pipeline.progress import Progress
from riddlewalk.pipeline.snakemake_adapter import Adapter, Job, stop_waiting
from riddlewalk.pipeline.snakemake_log import LogFollower
from riddlewalk.pipeline.workload import Workload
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
        self.logs: dict[int, Path] = {}  # of the running jobs, by number
        self.causes: dict[int, str] = {}  # why each failed job has failed, by number
        self.log = LogFollower(snakemake, self)

    def begin(self) -> None:
        """Say what the run is about to replace, and how much work it has."""
        jobs, is_dry_run = self.snakemake.jobs(), self.snakemake.is_dry_run
        waiting = {job.number: job.outputs for job in jobs if job.will_run and job.is_ours}
        work = Workload(self.plan, {job: outputs for job, outputs in waiting.items() if outputs})
        replaced = [self.plan.replaced.get(path) for each in waiting.values() for path in each]
        lines = [each.line(is_dry_run) for each in replaced if each and each.what]
        lines += [*_noted(self.notes), self._unmatched(jobs)]
        lines += work.announcement(with_total=not self.snakemake.is_module)
        if is_dry_run:  # below Snakemake's long list of jobs
            shards = [] if self.snakemake.is_quiet else work.shard_lines()
            pruned = self._would_be_pruned() if [] in waiting.values() else []
            atexit.register(_say, *shards, *pruned, *lines)
        else:
            _say(*lines)
        if work.seconds and self.snakemake.is_hushed and not self.snakemake.is_quiet:
            self.progress = Progress(work, self.logs)
            self.progress.start()

    def _unmatched(self, jobs: list[Job]) -> str:
        until = self.snakemake.options.until
        names = {name for job in jobs for name in (job.rule, *map(str, job.outputs))}
        if not until or not names.isdisjoint(until):
            return ""
        said = f"No job matched --until {' '.join(until)}."
        if self.plan.computation.batches:
            return f"{said} The light points of a sweep are played by simulate_batch."
        return said

    def _would_be_pruned(self) -> list[str]:
        files = prune.unused(self.plan.spec)
        return [*(f"Would delete {path}" for path in files), f"Would prune {prune.amount(files)}."]

    def start_job(self, job: Job, log: Path) -> None:
        if job.is_ours and not self.snakemake.is_dry_run:
            self.logs[job.number] = log

    def finish_job(self, job: Job) -> None:
        self.causes.pop(job.number, None)  # a retry has worked
        self._pass_on_notices(job)
        if self.progress:
            self.progress.finished.add(job.number)

    def fail_job(self, job: Job, logs: list[Path], message: str | None) -> None:
        self._pass_on_notices(job)
        self.causes[job.number] = _cause(job, logs, message)
        if not self.snakemake.has_hooks and logs and self.plan.paths.root in logs[0].parents:
            _say(self.causes[job.number])  # nothing will call `on_error` at the end

    def _pass_on_notices(self, job: Job) -> None:
        """Say which of the user's files a job has moved aside."""
        log = self.logs.pop(job.number, None)
        if log and self.plan.paths.root in log.parents and log.is_file():
            _say(*(line for line in _lines(log) if line.startswith(NOTICE)))

    def end(self) -> None:
        """Give the answers."""
        self._stop_progress()
        if self.snakemake.is_module or self.snakemake.is_dry_run or is_verifying():
            return
        plan, jobs = self.plan, self.snakemake.jobs()
        made = {path for job in jobs for path in job.outputs}
        for tables in plan.tables:
            if tables.manifest in made and tables.has_planned_key():
                _say(f"\n{tables.name}\n{read_record(tables.manifest)['answer']}")
        drawn = [read_record(each.manifest) for each in plan.figures if each.manifest in made]
        _say(*_noted(dict.fromkeys(text for each in drawn for text in each.get("notes", []))))
        if plan.report.manifest in made:
            _say(f"\nReport: {plan.paths.report.absolute()}")
        is_checked = not made.isdisjoint(map(plan.paths.done_flag, plan.targets))
        is_all_done = plan.paths.done_flag("all").exists()
        is_other_work = any(job.is_users or job.rule == "prune" for job in jobs)
        if not (is_checked or is_all_done or is_other_work):
            _say("\n" + textwrap.fill(PARTIAL, 98))

    def on_success(self) -> None:
        """End a run. One that asked for single files has no last job to fail on a disagreement."""
        stop_waiting()
        made = {path for job in self.snakemake.jobs() for path in job.outputs}
        if problem := disagreement(each for each in self.plan.tables if each.manifest in made):
            sys.exit(PROBLEM + problem)

    def on_error(self) -> None:
        """End a run that has failed with the cause."""
        self.log.safely(self._say_causes)
        stop_waiting()

    def step_aside(self, error: Exception) -> None:
        self._stop_progress()
        _say(f"riddlewalk's display has failed ({error!r}). Snakemake's own follows.")

    def _say_causes(self) -> None:
        self._stop_progress()
        self.log.has_failed = True
        causes = list(dict.fromkeys(self.causes.values()))
        if len(causes) == 1 and causes[0].startswith(PROBLEM + DISAGREEMENT):
            self.end()
        elif self.snakemake.is_hushed and (causes or not self.log.has_shown_error):
            _say("\nThe run stopped before it was done. --verbose shows all that Snakemake says.")
        _say(*(f"\n{cause}" for cause in causes[:MOST_CAUSES]))

    def _stop_progress(self) -> None:
        if self.progress:
            self.progress.stop()


def _cause(job: Job, logs: list[Path], message: str | None) -> str:
    """Return why a job failed: from its own log, the cluster's log, or the executor's message."""
    texts = {log: _lines(log) for log in logs if log.is_file()}
    for lines in texts.values():
        if PROBLEM in (text := "\n".join(lines)):
            return text[text.index(PROBLEM) :]
    failed = f"Rule {job.rule} failed." if job.is_users else f"{PROBLEM}a job failed."
    for log, lines in texts.items():
        if lines := [line for line in lines if not line.startswith((PROGRESS, NOTICE))]:
            return "\n".join([f"{failed} {log} ends:", *lines[-LOG_LINES:]])
    if job.is_users:
        return f"{failed} {message or 'Its error is above.'}"
    if message:
        return PROBLEM + message.partition("sbatch call:")[0].strip()
    return (
        f"{PROBLEM}a job ended without a word: it was interrupted, ran out of memory or time, or "
        "found the disk full. Run the same command again; finished work is kept."
    )


def _lines(log: Path) -> list[str]:
    return log.read_text(errors="replace").strip().splitlines()


def _noted(notes: Iterable[str]) -> list[str]:
    wrapper = textwrap.TextWrapper(98, subsequent_indent="  ", break_long_words=False)
    return [wrapper.fill(f"Note: {text}") for text in notes]


def _say(*texts: str) -> None:
    for text in filter(None, texts):
        tqdm.write(text, file=sys.stderr)  # which keeps clear of the progress bar
