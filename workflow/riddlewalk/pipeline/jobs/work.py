"""The pieces and shards behind one point: read if they are sound, and otherwise made."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf
from pathlib import Path
from typing import Any, Self

from riddlewalk.chance.batches import Counts, added, play
from riddlewalk.digests import digest
from riddlewalk.errors import RiddlewalkError
from riddlewalk.games.protocol import Piece
from riddlewalk.pipeline import stages
from riddlewalk.pipeline.jobs import PROGRESS
from riddlewalk.runs import Run
from riddlewalk.store.records import read_record, write_record
from riddlewalk.store.shards import checked_counts, write_shard
from riddlewalk.wording import counted

PROGRESS_SECONDS = 2


class TooMuchToMend(RiddlewalkError):
    pass


@dataclass
class Work:
    run: Run
    pieces: dict[Path, Piece]
    shards: dict[Path, range]
    spare_seconds: float = inf  # that may go into making files which should have been there

    @classmethod
    def from_order(cls, work: dict[str, Any]) -> Self:
        return cls(
            Run.from_settings(work["settings"]),
            {Path(path): Piece(*piece) for path, piece in work["pieces"].items()},
            {Path(path): range(*games) for path, games in work["shards"].items()},
        )

    def solve(self, path: Path) -> None:
        piece = self.pieces[path]
        write_record(
            path, {"answer": self.run.game.solve(piece), "of": self._piece_identity(piece)}
        )

    def solved(self) -> list[Any]:
        records = {path: read_record(path) for path in self.pieces}
        bad = [
            path
            for path, piece in self.pieces.items()
            if digest(records[path].get("of")) != digest(self._piece_identity(piece))
        ]
        self._afford(bad, sum(self.pieces[path].seconds for path in bad))
        for path in bad:
            self.solve(path)
            records[path] = read_record(path)
        return [record["answer"] for record in records.values()]

    def simulate(self, path: Path, games: range, solved: Sequence[Any]) -> Counts:
        game, seed = self.run.game, self.run.seed
        assert seed is not None
        counts = play(game.counter(seed, solved), games, game.cost.seconds, _progress(len(games)))
        write_shard(path, counts, self._shard_identity(solved) | _span(games))
        return counts

    def counts(self, solved: Sequence[Any]) -> Counts | None:
        if not self.shards:
            return None
        total: Counts = {}
        bad, identity = [], self._shard_identity(solved)
        for path, games in self.shards.items():
            if counts := checked_counts(path, identity | _span(games)):
                total = added(total, counts)
            else:
                bad.append(path)
        self._afford(bad, sum(len(self.shards[path]) for path in bad) * self.run.game.cost.seconds)
        for path in bad:
            total = added(total, self.simulate(path, self.shards[path], solved))
        return total

    def _piece_identity(self, piece: Piece) -> dict[str, Any]:
        code = stages.code("solve", self.run.game.name)
        return {"problem": piece.problem, "part": piece.part, "parts": piece.parts, "code": code}

    def _shard_identity(self, solved: Sequence[Any]) -> dict[str, Any]:
        game = self.run.game
        settings = {"game": game.name, **game.counted(), "seed": self.run.seed}
        return {
            "settings": settings,
            "code": stages.code("simulate", game.name),
            **game.legend(solved),
        }

    def _afford(self, bad: Sequence[Path], seconds: float) -> None:
        self.spare_seconds -= seconds
        if bad and self.spare_seconds < 0:
            for path in bad:
                path.unlink(missing_ok=True)
            others = f" and {counted(len(bad) - 1, 'other file')}" if bad[1:] else ""
            raise TooMuchToMend(
                f"{bad[0]}{others}: damaged, or not what the name says, and now removed. Run the "
                "same command again to have that work redone."
            )


def _span(games: range) -> dict[str, int]:
    return {"first": games.start, "stop": games.stop}


def _progress(games: int) -> Callable[[int], None]:
    done, told = 0, time.monotonic()

    def played(more: int) -> None:
        nonlocal done, told
        done += more
        if time.monotonic() - told >= PROGRESS_SECONDS:
            told = time.monotonic()
            print(f"{PROGRESS}{done / games:.4f}", flush=True)

    return played
