"""Make whichever pieces and shards some light points still lack, in one process."""

from pathlib import Path

from riddlewalk.pipeline.jobs.compute import Repairer
from riddlewalk.pipeline.orders import ComputeOrder
from riddlewalk.pipeline.point_files import PointFiles
from riddlewalk.store.records import write_record


def run(order: ComputeOrder, receipt: str) -> None:
    for point in order["points"]:
        Repairer().sound(PointFiles.from_order(point))
    made = [path for point in order["points"] for path in [*point["pieces"], *point["shards"]]]
    write_record(Path(receipt), {"made": made})
