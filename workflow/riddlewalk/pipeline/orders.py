"""An order is a JSON file that tells a job all that it needs. Each job has its own kind.

So no job reads the config, which may have been edited since, and no user's text is in a command.
"""

import json
import sys
from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple, Self, TypedDict

from riddlewalk.digests import digest
from riddlewalk.errors import RiddlewalkError
from riddlewalk.game import Piece, Settings
from riddlewalk.pipeline.paths import ORDERS
from riddlewalk.runs import Run
from riddlewalk.source_code import PACKAGE
from riddlewalk.store.atomic import write_if_changed

# Python and numba, and the two Snakemake processes that SLURM's executor puts around a job.
BASE_MEGABYTES = 800


class PointOrder(TypedDict):
    """A `PointFiles` in JSON."""

    settings: Settings
    attachments: dict[str, str]
    pieces: dict[str, Piece]
    shards: dict[str, tuple[int, int]]
    solver: str
    simulator: str


class Order(TypedDict):
    code: dict[str, str]  # from `stages.codes`


class ComputeOrder(Order):
    """For `solve`, `simulate` and `batch`."""

    points: list[PointOrder]
    after: list[str]  # the pieces that it reads, and that other jobs make
    again: list[str]  # the files that a forced batch makes anew
    seconds: float  # without the games of a single shard, which take `game_seconds` each
    game_seconds: float
    megabytes: int


class Replacing(TypedDict):
    """The set of files with fixed names that a job replaces."""

    name: str
    key: str
    files: list[str]
    stamp: str
    marker: str
    outdated: list[str]


class TablesOrder(Order):
    replacing: Replacing
    points: list[tuple[dict[str, Any], PointOrder]]  # each with its labels
    batches: list[str]
    records: dict[str, str | None]  # from `History`: files to write first, or with None to remove


class FiguresOrder(Order):
    replacing: Replacing
    look: Settings  # the keys that change only figures


class SectionOrder(TypedDict):
    folder: str
    look: tuple[str | None, float, tuple[str, ...]]
    pictures: list[str]
    files: list[str]
    notes: list[str]


class ReportOrder(Order):
    replacing: Replacing
    sections: list[SectionOrder]
    versions: dict[str, str]


class FinishOrder(Order):
    root: str
    sets: list[Replacing]
    watched: dict[str, str | None]  # the checksum of each file that the settings came from
    recipe: str
    versions: dict[str, str]


class PruneOrder(Order):
    root: str
    used: list[str]


class Effort(NamedTuple):
    """What it takes to make one file, without a job's start-up."""

    seconds: float
    games: int = 0


@dataclass(frozen=True)
class PointFiles:
    """The pieces and shards behind one point, and what each must say of itself to be believed."""

    run: Run
    pieces: dict[Path, Piece]
    shards: dict[Path, range]
    solver: str  # digests of the code that makes them
    simulator: str

    @cached_property
    def efforts(self) -> dict[Path, Effort]:
        cost = self.run.cost
        return {path: Effort(piece.seconds) for path, piece in self.pieces.items()} | {
            path: Effort(cost.lead_in + len(games) * cost.seconds, len(games))
            for path, games in self.shards.items()
        }

    def piece_identity(self, path: Path) -> dict[str, Any]:
        problem, _, part, parts = self.pieces[path]
        return {"problem": problem, "part": part, "parts": parts, "code": self.solver}

    def shard_identity(self, solved: Sequence[Any]) -> dict[str, Any]:
        """What all of its shards have in common."""
        game = self.run.game
        settings = {"game": game.name, **game.shard_settings(), "seed": self.run.seed}
        return {"settings": settings, "code": self.simulator, **game.from_pieces(solved)}

    def order(self) -> PointOrder:
        attached = self.run.game.attachments()
        return PointOrder(
            settings=self.run.settings(),
            attachments={n: b64encode(data).decode() for n, data in attached.items()},
            pieces={str(path): piece for path, piece in self.pieces.items()},
            shards={str(path): (games.start, games.stop) for path, games in self.shards.items()},
            solver=self.solver,
            simulator=self.simulator,
        )

    @classmethod
    def from_order(cls, order: PointOrder) -> Self:
        run = Run.from_settings(order["settings"])
        run.game.receive({name: b64decode(text) for name, text in order["attachments"].items()})
        return cls(
            run,
            {Path(path): Piece(*piece) for path, piece in order["pieces"].items()},
            {Path(path): range(*games) for path, games in order["shards"].items()},
            order["solver"],
            order["simulator"],
        )


class OrderBook:
    """The main process adds every order and then writes them. A cluster node only reads them.

    The rules' params come from functions that take `output`, because Snakemake keeps no record of
    those. So moving the interpreter or the checkout reruns nothing.
    """

    def __init__(self, root: Path, is_node: bool = False) -> None:
        self._folder, self._is_node = ORDERS / digest(str(root)), is_node
        self._orders: dict[str, Any] = {}

    def path(self, key: str) -> Path:
        return self._folder / f"{key}.json"

    def add(self, order: Order, key: str | None = None) -> Path:
        """Without a key of its own, an order is named by its contents."""
        self._orders[key := key or digest(json.dumps(order))] = order
        return self.path(key)

    def write(self) -> None:
        for key, order in self._orders.items():
            write_if_changed(self.path(key), json.dumps(order))

    def __getitem__(self, key: str) -> ComputeOrder:
        if self._is_node and self.path(key).exists():
            return json.loads(self.path(key).read_bytes())
        if key not in self._orders:
            raise RiddlewalkError(
                "The config or code changed after this job was planned. Run again."
            )
        return self._orders[key]

    def worker(self, wildcards: Any, output: Any) -> list[str]:
        # -P keeps the script's own folder off the module path.
        return [sys.executable, "-P", str(PACKAGE / "pipeline/worker.py")]

    def by_key(self, wildcards: Any, output: Any) -> str:
        return str(self.path(wildcards.key))

    def pieces_before(self, key: str, shard: Path) -> list[str]:
        """A shard that exists does not wait for lost pieces: solving them would replay it."""
        pieces = self[key]["after"]
        are_lost = not all(Path(piece).exists() for piece in pieces)
        return [] if shard.exists() and are_lost else pieces

    def minutes(self, key: str, attempt: int, games: int = 0) -> int:
        """Four times the estimate, and twice as much on each retry."""
        seconds = self[key]["seconds"] + games * self[key]["game_seconds"]
        return 2 ** (attempt - 1) * (5 + ceil(4 * seconds / 60))

    def megabytes(self, key: str, attempt: int) -> int:
        return attempt * (BASE_MEGABYTES + self[key]["megabytes"])
