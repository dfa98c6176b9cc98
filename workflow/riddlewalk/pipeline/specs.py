"""Job specs: the JSON files, written when a run starts, that tell each job all that it needs.

No job reads the config, which may have been edited since, and no user's text is in a command.
"""

import json
import sys
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from riddlewalk.digests import digest
from riddlewalk.errors import RiddlewalkError
from riddlewalk.game import Piece, Settings
from riddlewalk.pipeline.freshness import FileSet
from riddlewalk.pipeline.paths import SPECS, Paths
from riddlewalk.source_code import PACKAGE
from riddlewalk.store.atomic import write_if_changed

# Python and numba, and the two Snakemake processes that SLURM's executor puts around a job.
BASE_MEGABYTES = 800

T = TypeVar("T")


@dataclass(frozen=True)
class RunSpec:
    """A `RunFiles`, with the settings and the files from which a job builds its game again."""

    settings: Settings
    attachments: dict[str, bytes]
    places: dict[str, str]
    pieces: dict[Path, Piece]
    shards: dict[Path, range]
    solver: str
    simulator: str


@dataclass
class ComputeSpec:
    """For a job that solves a piece, simulates a shard, or does a batch of both."""

    code: dict[str, str]  # digests of the code that the job was planned with, from `stages.codes`
    runs: list[RunSpec]
    after: list[Path]  # the pieces that it reads, and that other jobs make
    seconds: float  # without the games of a single shard, which take `game_seconds` each
    game_seconds: float
    megabytes: int
    is_forced: bool = False  # a batch is to make even the files that are there


@dataclass(frozen=True)
class ScenarioSpec:
    """What is published of one scenario."""

    tables: FileSet
    figures: FileSet
    points: Path  # a spec with each point's labels and its RunSpec, which can be large
    sources: list[Path]  # the pieces, shards and batches behind the tables
    history: dict[str, bytes]  # the files that keep the old tables' settings
    look: Settings  # the keys that change only figures
    shown: list[Path]  # in the report
    linked: list[Path]  # from the report
    notes: tuple[str, ...]


@dataclass(frozen=True)
class PublishSpec:
    """For all the other jobs, which write or check the files that people open."""

    code: dict[str, str]
    paths: Paths
    scenarios: dict[str, ScenarioSpec]  # by names such as board/default
    report: FileSet
    records: FileSet  # config.yaml and datapackage.json
    recipe: str  # the text of config.yaml
    watched: dict[Path, str]  # the checksum of each file that the settings came from
    versions: dict[str, str]

    @property
    def targets(self) -> dict[str, list[FileSet]]:
        """The sets of files that each target asks for."""
        tables = [each.tables for each in self.scenarios.values()]
        figures = [each.figures for each in self.scenarios.values()]
        return {
            "all": [*tables, *figures, self.report, self.records],
            "tables": [*tables, self.records],
            "figures": [*tables, *figures, self.records],
        }


def read_spec(path: Path, kind: type[T]) -> T:
    """Return the spec in a file, as an object of that kind."""
    return msgspec.convert(json.loads(path.read_bytes()), kind, dec_hook=_from_json)


def _spec_text(spec: object) -> str:
    return json.dumps(msgspec.to_builtins(spec, enc_hook=_to_json))


def _to_json(value: Path | range) -> str | list[int]:
    return [value.start, value.stop] if isinstance(value, range) else str(value)


def _from_json(kind: type, value: Any) -> Path | range:
    return range(*value) if kind is range else Path(value)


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
        key = key or digest(_spec_text(spec))
        self._specs[key] = spec
        return self.path(key)

    def write(self) -> None:
        for key, spec in self._specs.items():
            write_if_changed(self.path(key), _spec_text(spec).encode())

    def __getitem__(self, key: str) -> ComputeSpec:
        if self._is_node and self.path(key).exists():
            return read_spec(self.path(key), ComputeSpec)
        if key not in self._specs:
            raise RiddlewalkError(
                "The config or code changed after this job was planned. Run again."
            )
        return self._specs[key]

    def pieces_before(self, key: str, shard: Path) -> list[Path]:
        """Return the pieces that a shard waits for.

        A shard that exists does not wait for lost pieces, because solving them would replay it.
        """
        pieces = self[key].after
        are_lost = not all(piece.exists() for piece in pieces)
        return [] if shard.exists() and are_lost else pieces

    def minutes(self, key: str, attempt: int, games: int = 0) -> int:
        """Return a job's time limit: four times its estimate, and twice as much on each retry."""
        seconds = self[key].seconds + games * self[key].game_seconds
        return 2 ** (attempt - 1) * (5 + ceil(4 * seconds / 60))

    def megabytes(self, key: str, attempt: int) -> int:
        """Return the memory that a job asks for, which grows on each retry."""
        return attempt * (BASE_MEGABYTES + self[key].megabytes)
