"""The orders of one results folder, and what the rules ask about them."""

import json
import sys
from math import ceil
from pathlib import Path
from typing import Any

from riddlewalk.digests import digest
from riddlewalk.errors import RiddlewalkError
from riddlewalk.pipeline.orders import ComputeOrder, Order
from riddlewalk.pipeline.paths import ORDERS
from riddlewalk.source_code import PACKAGE
from riddlewalk.store.atomic import write_if_changed

# Python and numba, and the two Snakemake processes that SLURM's executor puts around a job.
BASE_MEGABYTES = 800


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
