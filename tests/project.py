"""A folder in which the real pipeline runs."""

import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import chdir
from pathlib import Path

import pandas as pd

from in_process import publish

ROOT = Path(__file__).parents[1]
SNAKEMAKE = Path(sys.executable).with_name("snakemake")


def copy_checkout(target):
    """With its bytecode, which every job would otherwise have to compile."""
    for name in ("workflow", "config", "profiles"):
        shutil.copytree(ROOT / name, target / name)
    for name in ("Snakefile", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, target)
    return target


def pairs(config):
    return [f"{key}={value}" for key, value in config.items()]


def wait_for(condition):
    for _ in range(12_000):
        if condition():
            return
        time.sleep(0.01)
    raise TimeoutError


class Project:
    def __init__(self, folder, checkout=ROOT):
        self.folder, self.checkout = folder, checkout
        self.results = folder / "results"
        folder.mkdir(exist_ok=True)

    def command(self, *arguments, cores=2, **config):
        words = pairs(config)
        place = ["--snakefile", self.checkout / "Snakefile", "--directory", self.folder]
        return [
            SNAKEMAKE,
            *arguments,
            "--cores",
            str(cores),
            *place,
            *["--config"] * bool(words),
            *words,
        ]

    def run(self, *arguments, succeeds=True, prefix=(), env=None, **config):
        """Returns everything that was printed."""
        done = subprocess.run(
            [*prefix, *self.command(*arguments, **config)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=400,
            env=env,
        )
        assert (done.returncode == 0) == succeeds, done.stdout
        return done.stdout

    @property
    def log(self):
        """All that Snakemake said in the last run."""
        return max(self.folder.glob(".snakemake/log/*.log")).read_text()

    def ran(self, *arguments, **config):
        self.run(*arguments, **config)
        return jobs(self.log)

    def prepare(self, report=False, **config):
        """What a run would leave, but quickly, for a test that is about the next run."""
        with chdir(self.folder):
            return publish(*pairs(config), report=report)

    def start(self, *arguments, **config):
        """In the background, as the leader of its own group of processes."""
        return subprocess.Popen(
            self.command(*arguments, **config),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def table(self, game, name, scenario="default"):
        return pd.read_parquet(self.results / game / scenario / "tables" / f"{name}.parquet")

    def contents(self, pattern="*/*/tables/*"):
        paths = filter(Path.is_file, self.results.glob(pattern))
        files = {path.relative_to(self.results): path.read_bytes() for path in paths}
        assert files
        return files

    def shards(self, game="*"):
        """When each shard was written."""
        return {
            p: p.stat().st_mtime_ns for p in sorted(self.results.glob(f"shards/{game}/*/*.parquet"))
        }

    def forget(self):
        shutil.rmtree(self.folder / ".snakemake")


def jobs(output):
    """The rules that ran or would run, once for each job, without the targets and their last jobs.

    Give it the output of a dry run, or `Project.log`.
    """
    names = re.findall(r"^(?:local)?rule (\S+):$", output, re.MULTILINE)
    ends = ("all", "tables", "figures", "record_run", "finish_run")
    return sorted(name for name in names if name not in ends)
