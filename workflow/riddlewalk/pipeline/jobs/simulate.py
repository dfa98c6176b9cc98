"""Play one shard's games."""

from pathlib import Path

from riddlewalk.pipeline.jobs.compute import Repairer
from riddlewalk.pipeline.jobs.making import make_shard
from riddlewalk.pipeline.orders import ComputeOrder
from riddlewalk.pipeline.point_files import PointFiles


def run(order: ComputeOrder, shard: str, first: str, stop: str) -> None:
    point = PointFiles.from_order(order["points"][0])  # it has the pieces, and no shards
    solved, _ = Repairer().sound(point)
    make_shard(point, Path(shard), range(int(first), int(stop)), solved)
