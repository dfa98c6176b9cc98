"""The pieces and shards behind one point, and what each must say of itself to be believed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

from riddlewalk.game import Piece
from riddlewalk.pipeline.orders import PointOrder
from riddlewalk.runs import Run


class Effort(NamedTuple):
    """What it takes to make one file, without a job's start-up."""

    seconds: float
    games: int = 0


@dataclass(frozen=True)
class PointFiles:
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
