"""The pieces and shards that the points need, and how that work is cut into jobs."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from math import ceil, fsum
from pathlib import Path
from typing import TypeVar

from riddlewalk.digests import digest
from riddlewalk.errors import RiddlewalkError
from riddlewalk.game import Piece
from riddlewalk.pipeline import stages
from riddlewalk.pipeline.paths import Paths
from riddlewalk.pipeline.run_files import Effort, RunFiles
from riddlewalk.pipeline.specs import ComputeSpec
from riddlewalk.runs import Run, Scenario

MOST_SHARDS = 20_000

SHARD_SECONDS = 15
EARLY_CUTS = (1_000_000, 2_000_000)  # so that a run of the usual size still has two shards
GROWTH = 32  # a shard may be this fraction of all the games before it, which bounds their number

START_SECONDS = 1  # of Python and its libraries, in every job
LIGHT_SECONDS = 2  # a point that needs no more is not worth jobs of its own

T = TypeVar("T")


class Computation:
    """The heavy work of a run. It follows from the config alone, and not from which files exist."""

    def __init__(self, scenarios: Sequence[Scenario], paths: Paths) -> None:
        self.paths = paths
        self.specs: dict[str, ComputeSpec] = {}
        self.efforts: dict[Path, Effort] = {}
        self.batches: dict[Path, list[Path]] = {}  # by each batch's done flag, the files it makes
        self._shards: set[Path] = set()
        self.points = [[self._point(p.run, s.shard_size) for p in s.points] for s in scenarios]
        # These files have jobs of their own. No batch makes one, so that no two jobs write a file.
        self._single = {
            path
            for scenario, points in zip(scenarios, self.points, strict=True)
            for point in points
            for path in self._worth_a_job(scenario, point)
        }
        self.inputs = [self._inputs(points) for points in self.points]

    def _point(self, run: Run, shard_size: int | None) -> RunFiles:
        name = run.game.name
        point = RunFiles(run, {}, {}, stages.code("solve", name), stages.code("simulate", name))
        point = replace(point, pieces=self._pieces(point))
        if run.trials:
            point = replace(point, shards=self._split(point, shard_size))
        self.efforts |= point.efforts
        return point

    def _pieces(self, point: RunFiles) -> dict[Path, Piece]:
        """Return a point's pieces by path, and add the specs of their jobs."""
        game, pieces = point.run.game, {}
        for piece in game.pieces():
            key = digest(game.name, piece.problem, point.solver)
            is_small = piece.parts == 1 and piece.seconds <= SHARD_SECONDS
            part = "whole" if is_small else f"{piece.part}-of-{piece.parts}"
            path = self.paths.piece(game.name, key, part)
            pieces[path] = piece
            if key not in self.specs:
                self.specs[key] = _spec(["solve"], [point], piece.seconds)
            self.specs[key].runs[0].pieces[path] = piece
        return pieces

    def _split(self, point: RunFiles, shard_size: int | None) -> dict[Path, range]:
        """Return the games of a point's shards by path, and add the spec of their jobs."""
        run, game = point.run, point.run.game
        key = digest(game.name, game.shard_settings(), run.seed, point.simulator)
        pieces = point.pieces if game.counts_need_pieces else {}
        seconds = run.cost.lead_in + sum(piece.seconds for piece in pieces.values())
        self.specs[key] = _spec(["simulate"], [replace(point, pieces=pieces)], seconds, pieces)
        shards = {
            self.paths.shard(game.name, key, games.start, games.stop): games
            for games in islice(split(run, shard_size), MOST_SHARDS + 1)
        }
        self._shards.update(shards)
        if len(self._shards) > MOST_SHARDS:
            raise RiddlewalkError(
                f"shard_size: {shard_size or 'auto'} with {run.trials:,} trials takes the run past"
                f" the limit of {MOST_SHARDS:,} jobs. Raise `shard_size`, or lower `trials`."
            )
        return shards

    def _worth_a_job(self, scenario: Scenario, point: RunFiles) -> Iterable[Path]:
        """Return the files of a point that get jobs of their own.

        The light points of a sweep share jobs, because starting one takes longer than their work.
        """
        if (
            len(scenario.points) == 1
            or scenario.shard_size
            or self._seconds(point.shards) > LIGHT_SECONDS
        ):
            return point.efforts
        return point.pieces if self._seconds(point.pieces) > LIGHT_SECONDS else ()

    def _inputs(self, points: Sequence[RunFiles]) -> list[Path]:
        """Return what a scenario's tables wait for: files with jobs of their own, and batches."""
        inputs = [path for point in points for path in point.efforts if path in self._single]
        light = [self._light_part(point) for point in points if point.efforts.keys() - self._single]
        seconds = self._seconds({path for point in light for path in point.efforts} - self._single)
        for batch in batched(light, seconds):
            files = list(dict.fromkeys(path for point in batch for path in point.efforts))
            key = digest([path.relative_to(self.paths.root).as_posix() for path in files])
            made = [path for path in files if path not in self._single]
            after = [path for path in files if path in self._single]
            self.specs[key] = _spec(["solve", "simulate"], batch, self._seconds(made), after)
            self.batches[self.paths.batch(key)] = made
            inputs.append(self.paths.batch(key))
        return list(dict.fromkeys(inputs))

    def _light_part(self, point: RunFiles) -> RunFiles:
        """Return the point's files that have no job of their own, and the pieces they need."""
        shards = {path: games for path, games in point.shards.items() if path not in self._single}
        if shards and point.run.game.counts_need_pieces:
            return replace(point, shards=shards)
        pieces = {path: piece for path, piece in point.pieces.items() if path not in self._single}
        return replace(point, pieces=pieces, shards=shards)

    def _seconds(self, files: Iterable[Path]) -> float:
        return fsum(self.efforts[path].seconds for path in files)


def _spec(
    names: Sequence[str], points: Sequence[RunFiles], seconds: float, after: Collection[Path] = ()
) -> ComputeSpec:
    """Return the spec of a job that runs the stages of those names."""
    run = points[0].run
    return ComputeSpec(
        code=stages.codes(names, [run.game.name]),
        runs=[point.spec() for point in points],
        after=list(after),
        seconds=seconds,
        game_seconds=run.cost.seconds,
        megabytes=run.cost.megabytes,
    )


def split(run: Run, shard_size: int | None) -> Iterator[range]:
    """Yield each shard's games. The cuts do not depend on `trials`, so raising it keeps them."""
    first = 0
    while first < run.trials:
        stop = first + shard_size if shard_size else _next_cut(run, first)
        yield range(first, min(stop, run.trials))
        first = stop


def _next_cut(run: Run, first: int) -> int:
    """Return the end of the shard that starts at `first`, at a round number of games."""
    fitting = max(1, int(SHARD_SECONDS / run.cost.seconds))
    decade = 10 ** (len(str(fitting)) - 1)
    size = max(int(decade * factor) for factor in (1, 2.5, 5) if decade * factor <= fitting)
    cut = (first // size + max(1, ceil(first / GROWTH / size))) * size
    return min([cut, *(early for early in EARLY_CUTS if early > first)])


def batched(points: Sequence[T], seconds: float) -> list[Sequence[T]]:
    """Deal points that take `seconds` in all into batches: at least two, if two cores help."""
    count = max(ceil(seconds / SHARD_SECONDS), 2 if seconds > START_SECONDS / 4 else 1)
    return [points[first::count] for first in range(min(count, len(points)))]
