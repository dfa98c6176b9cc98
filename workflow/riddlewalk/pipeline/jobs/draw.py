"""Draw a scenario's figures from its tables."""

from itertools import groupby
from pathlib import Path
from typing import Any

from riddlewalk.figures import draw, save
from riddlewalk.pipeline.jobs.publishing import publishing
from riddlewalk.runs import Look
from riddlewalk.store.atomic import atomic
from riddlewalk.store.results import read_results


def run(order: dict[str, Any]) -> None:
    results, look = read_results(Path(order["stamp"]).parent), Look(*order["look"])
    paths = sorted(map(Path, order["files"]), key=lambda path: path.stem)
    with publishing(order) as stamp:
        stamp["look"] = look._asdict()
        for name, group in groupby(paths, lambda path: path.stem):
            figure = draw(name, results, look)
            for path in group:
                with atomic(path) as file:
                    save(figure, file, path.suffix[1:])
