"""The pieces and shards behind one run of a game, and what each must say of itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

from riddlewalk.game import Piece
from riddlewalk.pipeline.specs import RunSpec
from riddlewalk.runs import Run


class Effort(NamedTuple):
    """What it takes to make one file, without a job's start-up."""

    seconds: float
    games: int = 0


@dataclass(frozen=True)
class RunFiles:
    run: Run
    pieces: dict[Path, Piece]
    shards: dict[Path, range]
    solver: str  # a digest of the code that makes the pieces
    simulator: str  # and of the code that makes the shards

    @cached_property
    def efforts(self) -> dict[Path, Effort]:
        """What it takes to make each piece and each shard."""
        cost = self.run.cost
        return {path: Effort(piece.seconds) for path, piece in self.pieces.items()} | {
            path: Effort(cost.lead_in + len(games) * cost.seconds, len(games))
            for path, games in self.shards.items()
        }

    def piece_identity(self, path: Path) -> dict[str, Any]:
        """Return what the piece at that path must say of itself to be believed."""
        problem, _, part, parts = self.pieces[path]
        return {"problem": problem, "part": part, "parts": parts, "code": self.solver}

    def shard_identity(self, solved: Sequence[Any]) -> dict[str, Any]:
        """Return what every shard must say of itself, apart from its range of games."""
        game = self.run.game
        settings = {"game": game.name, **game.shard_settings(), "seed": self.run.seed}
        return {"settings": settings, "code": self.simulator, **game.from_pieces(solved)}

    def spec(self) -> RunSpec:
        """Return the form in which this is sent to a job."""
        return RunSpec(
            settings=self.run.settings(),
            attachments=self.run.game.attachments(),
            places=self.run.game.places(),
            pieces=dict(self.pieces),
            shards=self.shards,
            solver=self.solver,
            simulator=self.simulator,
        )

    @classmethod
    def from_spec(cls, spec: RunSpec) -> Self:
        """Return what was sent to a job, with its game built again."""
        run = Run.from_settings(spec.settings)
        run.game.receive(spec.attachments, spec.places)
        return cls(run, spec.pieces, spec.shards, spec.solver, spec.simulator)
