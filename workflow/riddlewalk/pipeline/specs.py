"""Job specs: the JSON files, written when a run starts, that tell each job all that it needs.

No job reads the config, which may have been edited since, and no user's text is in a command.
"""

import json
import sys
from math import ceil
from pathlib import Path
from typing import Any, TypedDict

from riddlewalk.digests import digest
from riddlewalk.errors import RiddlewalkError
from riddlewalk.game import Piece, Settings
from riddlewalk.pipeline.paths import SPECS
from riddlewalk.source_code import PACKAGE
from riddlewalk.store.atomic import write_if_changed

# Python and numba, and the two Snakemake processes that SLURM's executor puts around a job.
BASE_MEGABYTES = 800


class RunSpec(TypedDict):
    """A `RunFiles` in the form that JSON can hold."""

    settings: Settings
    attachments: dict[str, str]  # in base64
    places: dict[str, str]
    pieces: dict[str, Piece]
    shards: dict[str, tuple[int, int]]
    solver: str
    simulator: str


class FileSetSpec(TypedDict):
    """A `FileSet` in the form that JSON can hold."""

    root: str
    name: str
    key: str
    files: list[str]
    manifest: str
    possible: list[str]


class JobSpec(TypedDict):
    code: dict[str, str]  # digests of the code that the job was planned with, from `stages.codes`


class ComputeSpec(JobSpec):
    """For the jobs that solve a piece, simulate a shard, or do a batch of both."""

    runs: list[RunSpec]
    after: list[str]  # the pieces that it reads, and that other jobs make
    again: list[str]  # the files that a forced batch makes anew
    seconds: float  # without the games of a single shard, which take `game_seconds` each
    game_seconds: float
    megabytes: int


class PublishSpec(JobSpec):
    """For a job that writes a set of files with fixed names."""

    writes: FileSetSpec


class TablesSpec(PublishSpec):
    downstream: list[FileSetSpec]  # the sets that are made from it, and so go out of date with it
    points: list[tuple[dict[str, Any], RunSpec]]  # each point's labels and its run
    batches: list[str]
    history: dict[str, str]  # the files that keep the old tables' settings, in base64
    records: FileSetSpec  # config.yaml and datapackage.json
    recipe: str | None  # the new config.yaml, if the run was started from the old one


class FiguresSpec(PublishSpec):
    downstream: list[FileSetSpec]
    look: Settings  # the keys that change only figures


class SectionSpec(TypedDict):
    """One scenario's part of the report."""

    folder: str
    look: tuple[str | None, float, tuple[str, ...]]
    pictures: list[str]
    files: list[str]
    notes: list[str]


class ReportSpec(PublishSpec):
    sections: list[SectionSpec]
    versions: dict[str, str]


class RecordsSpec(PublishSpec):
    tables: list[str]  # the manifest of each scenario's tables
    recipe: str
    versions: dict[str, str]


class FinishSpec(JobSpec):
    root: str
    sets: list[FileSetSpec]
    watched: dict[str, str]  # the checksum of each file that the settings came from
    recipe: str


class PruneSpec(JobSpec):
    root: str
    used: list[str]  # the pieces, shards, batches and manifests that the config asks for


def worker(wildcards: Any, output: Any) -> list[str]:
    """Return the command that starts a job, as a rule's param.

    Snakemake keeps no record of a param whose function takes `output`. So moving the interpreter
    or the checkout reruns nothing.
    """
    # With one hash seed, all jobs agree on the order of a set. Jupyter names a backend for
    # matplotlib that a job may not have. -P keeps the script's own folder off the module path.
    environment = ["env", "PYTHONHASHSEED=0", "MPLBACKEND=agg"]
    return [*environment, sys.executable, "-P", str(PACKAGE / "pipeline/worker.py")]


class JobSpecs:
    """All of a run's specs, by key. The main process writes them, and a cluster node reads them."""

    def __init__(self, root: Path, is_node: bool = False) -> None:
        self._folder, self._is_node = SPECS / digest(str(root)), is_node
        self._specs: dict[str, Any] = {}

    def path(self, key: str) -> Path:
        return self._folder / f"{key}.json"

    def add(self, spec: Any, key: str | None = None) -> Path:
        """Add a spec, and return its path. Without a key, it is named by its contents."""
        key = key or digest(json.dumps(spec))
        self._specs[key] = spec
        return self.path(key)

    def write(self) -> None:
        for key, spec in self._specs.items():
            write_if_changed(self.path(key), json.dumps(spec).encode())

    def __getitem__(self, key: str) -> ComputeSpec:
        if self._is_node and self.path(key).exists():
            return json.loads(self.path(key).read_bytes())
        if key not in self._specs:
            raise RiddlewalkError(
                "The config or code changed after this job was planned. Run again."
            )
        return self._specs[key]

    def pieces_before(self, key: str, shard: Path) -> list[str]:
        """Return the pieces that a shard waits for.

        A shard that exists does not wait for lost pieces, because solving them would replay it.
        """
        pieces = self[key]["after"]
        are_lost = not all(Path(piece).exists() for piece in pieces)
        return [] if shard.exists() and are_lost else pieces

    def minutes(self, key: str, attempt: int, games: int = 0) -> int:
        """Return a job's time limit: four times its estimate, and twice as much on each retry."""
        seconds = self[key]["seconds"] + games * self[key]["game_seconds"]
        return 2 ** (attempt - 1) * (5 + ceil(4 * seconds / 60))

    def megabytes(self, key: str, attempt: int) -> int:
        """Return the memory that a job asks for, which grows on each retry."""
        return attempt * (BASE_MEGABYTES + self[key]["megabytes"])
