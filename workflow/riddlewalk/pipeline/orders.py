"""An order is a JSON file that tells a job all that it needs. Each job has its own kind.

So no job reads the config, which may have been edited since, and no user's text is in a command.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self, TypedDict

from riddlewalk.game import Piece, Settings
from riddlewalk.runs import Run


class PointOrder(TypedDict):
    """A `PointFiles` in JSON."""

    settings: Settings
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
    look: tuple[str | None, float]
    pictures: list[str]
    narrow: str  # the main picture again, for a phone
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
        cost = self.run.game.cost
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
        settings = {"game": game.name, **game.counted(), "seed": self.run.seed}
        return {"settings": settings, "code": self.simulator, **game.from_pieces(solved)}

    def order(self) -> PointOrder:
        return PointOrder(
            settings=self.run.settings(),
            pieces={str(path): piece for path, piece in self.pieces.items()},
            shards={str(path): (games.start, games.stop) for path, games in self.shards.items()},
            solver=self.solver,
            simulator=self.simulator,
        )

    @classmethod
    def from_order(cls, order: PointOrder) -> Self:
        return cls(
            Run.from_settings(order["settings"]),
            {Path(path): Piece(*piece) for path, piece in order["pieces"].items()},
            {Path(path): range(*games) for path, games in order["shards"].items()},
            order["solver"],
            order["simulator"],
        )
