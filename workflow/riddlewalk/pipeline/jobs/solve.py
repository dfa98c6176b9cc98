"""Solve one piece of an exact answer."""

from pathlib import Path
from typing import Any

from riddlewalk.pipeline.jobs.work import Work


def run(order: dict[str, Any], piece: str) -> None:
    Work.from_order(order["work"]).solve(Path(piece))
