"""Play one shard's games."""

from pathlib import Path
from typing import Any

from riddlewalk.pipeline.jobs.work import Work


def run(order: dict[str, Any], shard: str, first: str, stop: str) -> None:
    work = Work.from_order(order["work"])
    work.simulate(Path(shard), range(int(first), int(stop)), work.solved())
