"""What the rules need to know: the scenarios, and the run behind each shard and search."""

import sys
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from math import ceil
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, Self

from riddlewalk import layout
from riddlewalk.config.scenarios import load
from riddlewalk.errors import RiddlewalkError
from riddlewalk.runs import Run, Scenario
from riddlewalk.sharding import split

MOST_SHARDS = 20_000


class Plan:
    def __init__(self, scenarios: list[Scenario]) -> None:
        self.scenarios = scenarios
        self._runs: dict[str, Run] = {}
        shards: set[tuple[str, range]] = set()
        for point in (p for scenario in scenarios for p in scenario.points if p.run.trials):
            run, key = point.run, layout.shard_key(point.run)
            self._runs |= {key: run} | {path.stem: run for path in layout.searches(run)}
            ranges = islice(split(run, point.shard_size), MOST_SHARDS + 1)
            shards.update((key, games) for games in ranges)
            if len(shards) > MOST_SHARDS:
                raise RiddlewalkError(
                    f"shard_size: {point.shard_size or 'auto'} with {run.trials:,} trials takes "
                    f"the run past the limit of {MOST_SHARDS:,} jobs. Raise `shard_size`, or lower "
                    "`trials`."
                )

    @classmethod
    def from_config(cls, files: Sequence[Path], arguments: Sequence[str] | None) -> Self:
        """Stops with a short message if the settings cannot be used."""
        try:
            return cls(load(files, arguments or ()))
        except RiddlewalkError as error:
            print(f"riddlewalk cannot use these settings:\n{error}", file=sys.stderr)
            sys.exit(1)

    def run(self, key: str) -> Run:
        """A cluster job reads the config again, and so may no longer find the key it was given."""
        if key not in self._runs:
            raise RiddlewalkError(
                "The config or code changed after this job was planned. Run again."
            )
        return self._runs[key]

    def tables(self) -> list[Path]:
        return [p for s in self.scenarios for p in (*layout.table_paths(s), layout.tables_stamp(s))]

    def figures(self) -> list[Path]:
        return [
            p for s in self.scenarios for p in (*layout.figure_paths(s), layout.figures_stamp(s))
        ]

    def previews(self) -> list[Path]:
        return [path for scenario in self.scenarios for path in layout.hidden_previews(scenario)]

    def nudge(self, stamp: Path) -> list[str]:
        """If a stamp is missing, an input newer than every result.

        Snakemake would otherwise overlook the stamp when one file of its set is asked for by name.
        """
        return [] if stamp.exists() else [self._now.name]

    @cached_property
    def _now(self) -> IO[bytes]:
        return NamedTemporaryFile(prefix="not-up-to-date-")

    def minutes(self, key: str, games: int, attempt: int) -> int:
        """A shard's time limit: four times the estimate, and twice as much on each retry."""
        return 2 ** (attempt - 1) * (5 + ceil(4 * games * self.run(key).game.seconds / 60))

    def megabytes(self, key: str, attempt: int) -> int:
        """Python and numba, and arrays that grow with the room or the board, not with trials."""
        game = self.run(key).game
        seats, spaces = getattr(game, "seats", 0), getattr(game, "length", 0)
        return attempt * (400 + seats // 100 + spaces // 50_000)
