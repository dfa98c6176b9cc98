"""An order is a JSON file that tells a job all that it needs.

So no job reads the config, which may have been edited since, and no user's text is in a command.
"""

import json
import shlex
import sys
from math import ceil
from pathlib import Path
from typing import Any

from riddlewalk.digests import PACKAGE, digest
from riddlewalk.errors import RiddlewalkError
from riddlewalk.pipeline.paths import ORDERS
from riddlewalk.store.atomic import write_text

Order = dict[str, Any]

# Python and numba, and the two Snakemake processes that SLURM's executor puts around a job.
BASE_MEGABYTES = 800


class Orders:
    """Those of one results folder. Cluster nodes can answer the rules from these files alone."""

    def __init__(self, root: Path, planned: dict[str, Order] | None = None) -> None:
        self._folder = ORDERS / digest(str(root))
        self._is_planner, self._known = planned is not None, planned or {}

    def path(self, key: str) -> Path:
        return self._folder / f"{key}.json"

    def write(self, key: str, order: Order) -> None:
        path, text = self.path(key), json.dumps(order, default=str)
        if not path.exists() or path.read_text(errors="replace") != text:
            write_text(path, text)

    def __getitem__(self, key: str) -> Order:
        if key not in self._known:
            if self._is_planner or not self.path(key).exists():
                raise RiddlewalkError(
                    "The config or code changed after this job was planned. Run again."
                )
            self._known[key] = json.loads(self.path(key).read_bytes())
        return self._known[key]

    def command(self, verb: str, key: str, *arguments: object) -> str:
        # -P keeps the script's own folder off the module path.
        worker = [sys.executable, "-P", PACKAGE / "pipeline/worker.py"]
        return shlex.join(map(str, [*worker, verb, self.path(key), *arguments]))

    def pieces_before(self, key: str, shard: Path) -> list[str]:
        """A shard that exists does not wait for its pieces: solving them again would replay it."""
        pieces = self[key]["work"]["pieces"]
        return [] if shard.exists() and not all(Path(p).exists() for p in pieces) else list(pieces)

    def minutes(self, key: str, attempt: int, games: int = 0) -> int:
        """Four times the estimate, and twice as much on each retry."""
        seconds = self[key]["seconds"] + games * self[key].get("game_seconds", 0)
        return 2 ** (attempt - 1) * (5 + ceil(4 * seconds / 60))

    def megabytes(self, key: str, attempt: int) -> int:
        return attempt * (BASE_MEGABYTES + self[key]["megabytes"])
