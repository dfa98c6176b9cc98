"""All that riddlewalk knows of Snakemake's internals: its attributes, options and jobs."""

import inspect
import os
import re
import shutil
import threading
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

import snakemake
from snakemake.io import regex_from_filepattern
from snakemake.persistence import PersistenceBase

from riddlewalk.errors import RiddlewalkError
from riddlewalk.pipeline.command_line import Given
from riddlewalk.pipeline.specs import worker


class Job(NamedTuple):
    number: int
    rule: str
    outputs: list[Path]
    will_run: bool
    is_ours: bool  # riddlewalk's worker does it
    is_users: bool  # it does the work of a rule that the user has added


class Options(NamedTuple):
    """What Snakemake was asked to do, on its command line or in a profile."""

    skipping: str | None = None  # an option with which it takes a stale file for a finished one
    forces_batches: bool = False
    deletes_outputs: bool = False
    is_remote: bool = False
    may_draw: bool = True  # it asks for more than tables
    until: tuple[str, ...] = ()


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
        self.options = _options()

    def _get(self, path: str) -> Any:
        try:
            return reduce(getattr, path.split("."), self._workflow)
        except AttributeError:
            raise RiddlewalkError(
                f"Snakemake {snakemake.__version__} has no `workflow.{path}`, which riddlewalk"
                " needs. Upgrade riddlewalk, or install the Snakemake of its constraints.txt."
            ) from None

    def check_surroundings(self) -> None:
        """Refuse a folder or a profile with which Snakemake would fail obscurely, or do harm."""
        try:
            re.compile(regex_from_filepattern(str(Path.cwd())))
        except (re.error, ValueError):
            raise RiddlewalkError(
                f"Snakemake cannot work in {Path.cwd()}, because it takes the braces for a"
                " wildcard. Rename that folder."
            ) from None
        deployment = self._get("deployment_settings")
        has_conda = shutil.which("conda") or "CONDA_EXE" in os.environ or deployment.conda_base_path
        if "conda" in map(str, deployment.deployment_method) and not has_conda:
            raise RiddlewalkError(
                "an option or a profile turns conda on, and conda is not installed. riddlewalk"
                " needs none: remove that option, or add --profile none."
            )
        deployed = Path(snakemake.PIP_DEPLOYMENTS_PATH)
        if self.options.is_remote and not self.is_module and deployed.exists():
            raise RiddlewalkError(
                f"{deployed} holds code that Snakemake would run on the cluster's nodes. riddlewalk"
                " needs none: delete that folder."
            )

    @staticmethod
    def judge_own_jobs_by_dates() -> None:
        """Keep Snakemake from rerunning one of our jobs because its set of inputs has changed.

        The same tables come of shards of any size, and the stale flags tell what is out of date.
        Snakemake can turn that trigger off only for all rules, which would include the user's.
        """
        usual = PersistenceBase._input_changed

        def input_changed(self: Any, job: Any, file: Any = None) -> bool:
            return not _is_ours(job) and usual(self, job, file)

        PersistenceBase._input_changed = input_changed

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
    def is_quiet(self) -> bool:
        return bool(self._get("output_settings.quiet"))

    def jobs(self) -> list[Job]:
        """Return the jobs in the graph, once it has been built."""
        waiting = set(self._get("dag.needrun_jobs")())
        return [
            Job(
                number=job.jobid,
                rule=job.rule.name,
                outputs=[Path(file) for file in job.output],
                will_run=job in waiting,
                is_ours=_is_ours(job),
                is_users=not (_is_ours(job) or job.rule.norun),
            )
            for job in self._get("dag.jobs")
        ]


def _is_ours(job: Any) -> bool:
    return job.rule.params.get("worker") is worker


def _options() -> Options:
    """Return the options that Snakemake's command line has parsed, with those of any profile.

    It hands them to the workflow only after the Snakefile has been read, so they are taken from the
    function that is reading it. A program that calls Snakemake's API has no such options.
    """
    frame = inspect.currentframe()
    while frame and frame.f_code.co_name != "args_to_api":
        frame = frame.f_back
    if frame is None:
        return Options()
    args = frame.f_locals["args"]
    skipping = "--allowed-rules" if args.allowed_rules else None
    return Options(
        skipping="--touch" if args.touch or args.executor == "touch" else skipping,
        forces_batches=args.forceall or any("batch" in name for name in args.forcerun or ()),
        deletes_outputs=args.delete_all_output,
        is_remote=args.executor not in ("local", "dryrun", "touch"),
        may_draw=not all(re.search(r"^prune$|tables(/|$)", name) for name in args.targets or [""]),
        until=tuple(args.until or ()),
    )


def stop_waiting() -> None:
    """Cancel the timers of Snakemake's limit on submissions, for which Python would wait."""
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.cancel()
