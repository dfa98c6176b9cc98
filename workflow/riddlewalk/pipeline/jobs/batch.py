"""Make whichever pieces and shards some light points still lack, in one process."""

from pathlib import Path
from typing import Any

from riddlewalk.pipeline.jobs.work import Work
from riddlewalk.store.records import write_record


def run(order: dict[str, Any], receipt: str) -> None:
    made = []
    for work in map(Work.from_order, order["works"]):
        work.counts(work.solved())
        made += [path.as_posix() for path in (*work.pieces, *work.shards)]
    write_record(Path(receipt), {"made": made})
