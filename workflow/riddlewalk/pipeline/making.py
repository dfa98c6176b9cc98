"""The pieces and shards that the points need, and the jobs that make them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from math import fsum
from pathlib import Path
from typing import Any, NamedTuple

from riddlewalk.digests import digest
from riddlewalk.errors import RiddlewalkError
from riddlewalk.games.protocol import Piece
from riddlewalk.pipeline import stages
from riddlewalk.pipeline.orders import Order
from riddlewalk.pipeline.paths import Paths
from riddlewalk.pipeline.splitting import LIGHT_SECONDS, SHARD_SECONDS, batched, split
from riddlewalk.runs import Run, Scenario

MOST_SHARDS = 20_000


class Effort(NamedTuple):
    """What it takes to make one file, without a job's start-up."""

    seconds: float
    games: int = 0


@dataclass(frozen=True)
class Needs:
    """The files behind one point."""

    run: Run
    pieces: dict[Path, Piece]
    shards: dict[Path, range]

    @cached_property
    def efforts(self) -> dict[Path, Effort]:
        cost = self.run.game.cost
        return {path: Effort(piece.seconds) for path, piece in self.pieces.items()} | {
            path: Effort(cost.lead_in + len(games) * cost.seconds, len(games))
            for path, games in self.shards.items()
        }

    @property
    def seconds(self) -> float:
        return sum(effort.seconds for effort in self.efforts.values())

    def heavy(self) -> list[Path]:
        """The files that are worth jobs of their own, even in a sweep."""
        solving = sum(piece.seconds for piece in self.pieces.values())
        if self.seconds - solving > LIGHT_SECONDS:
            return list(self.efforts)
        return list(self.pieces) if solving > LIGHT_SECONDS else []

    def without(self, others: set[Path]) -> "Needs":
        """Less what other jobs make. It keeps any pieces that its shards have to read."""
        shards = {path: games for path, games in self.shards.items() if path not in others}
        has_to_read = shards and self.run.game.counts_need_pieces
        pieces = {
            path: piece for path, piece in self.pieces.items() if has_to_read or path not in others
        }
        return Needs(self.run, pieces, shards)

    def work(self) -> dict[str, Any]:
        """As `jobs.work.Work` reads it."""
        return {
            "settings": self.run.settings(),
            "pieces": {str(path): piece for path, piece in self.pieces.items()},
            "shards": {str(path): (g.start, g.stop) for path, g in self.shards.items()},
        }


class Making:
    """All of this follows from the config alone, and not from which files exist."""

    def __init__(self, scenarios: Sequence[Scenario], paths: Paths) -> None:
        self.paths = paths
        self.orders: dict[str, Order] = {}
        self.efforts: dict[Path, Effort] = {}
        self.batches: dict[Path, list[Path]] = {}  # each receipt, and the files that it stands for
        self._shards: set[Path] = set()
        self.needs = [[self._needs(p.run, s.shard_size) for p in s.points] for s in scenarios]
        # These have jobs of their own. No batch makes one, lest two jobs write the same file.
        self._single = {
            path
            for scenario, needs in zip(scenarios, self.needs, strict=True)
            for each in needs
            for path in (each.heavy() if needs[1:] and not scenario.shard_size else each.efforts)
        }
        self.inputs = list(map(self._inputs, self.needs))

    def _needs(self, run: Run, shard_size: int | None) -> Needs:
        pieces, shards = self._pieces(run), {}
        if run.trials:
            game, cost = run.game, run.game.cost
            key = digest(game.name, game.counted(), run.seed, stages.code("simulate", game.name))
            before = Needs(run, pieces if game.counts_need_pieces else {}, {})
            self.orders[key] = _order("simulate", run, before.seconds + cost.lead_in) | {
                "work": before.work(),
                "game_seconds": cost.seconds,
            }
            for games in islice(split(run, shard_size), MOST_SHARDS + 1):
                shards[self.paths.shard(game.name, key, games.start, games.stop)] = games
            self._shards.update(shards)
            if len(self._shards) > MOST_SHARDS:
                raise RiddlewalkError(
                    f"shard_size: {shard_size or 'auto'} with {run.trials:,} trials takes the run "
                    f"past the limit of {MOST_SHARDS:,} jobs. Raise `shard_size`, or lower "
                    "`trials`."
                )
        needs = Needs(run, pieces, shards)
        self.efforts |= needs.efforts
        return needs

    def _pieces(self, run: Run) -> dict[Path, Piece]:
        name, pieces = run.game.name, {}
        for piece in run.game.pieces():
            key = digest(name, piece.problem, stages.code("solve", name))
            is_small = piece.parts == 1 and piece.seconds <= SHARD_SECONDS
            path = self.paths.piece(
                name, key, "whole" if is_small else f"{piece.part}-of-{piece.parts}"
            )
            pieces[path] = piece
            if key not in self.orders:
                work = Needs(run, {}, {}).work()
                self.orders[key] = _order("solve", run, piece.seconds) | {"work": work}
            self.orders[key]["work"]["pieces"][str(path)] = piece
        return pieces

    def _inputs(self, needs: Sequence[Needs]) -> list[Path]:
        """What a scenario's tables wait for: files with jobs of their own, and batches."""
        inputs = [path for each in needs for path in each.efforts if path in self._single]
        light = [each.without(self._single) for each in needs if each.efforts.keys() - self._single]
        for batch in batched(light, self._seconds(light)):
            files = list(dict.fromkeys(path for each in batch for path in each.efforts))
            key = digest([path.relative_to(self.paths.root).as_posix() for path in files])
            self.orders[key] = _order("simulate", batch[0].run, self._seconds(batch)) | {
                "works": [each.work() for each in batch],
                "after": [str(path) for path in files if path in self._single],
            }
            inputs.append(self.paths.batch(key))
            self.batches[inputs[-1]] = [path for path in files if path not in self._single]
        return list(dict.fromkeys(inputs))

    def _seconds(self, batch: Sequence[Needs]) -> float:
        files = {path for each in batch for path in each.efforts} - self._single
        return fsum(self.efforts[path].seconds for path in files)


def _order(stage: str, run: Run, seconds: float) -> Order:
    return stages.guard(stage, run.game.name) | {
        "seconds": seconds,
        "megabytes": run.game.cost.megabytes,
    }
