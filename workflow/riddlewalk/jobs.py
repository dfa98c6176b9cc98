"""The process that a rule starts. It reads one order, as JSON, on its standard input.

Start-up is most of a small run, so each job imports only what it uses.
"""

import gc
import json
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from riddlewalk import announce, layout
from riddlewalk.atomic import PARTIAL, write_text
from riddlewalk.board.game import Board, Ranked
from riddlewalk.errors import RiddlewalkError
from riddlewalk.runs import Point, Run
from riddlewalk.sharding import identity


def search(settings: dict[str, Any]) -> None:
    from riddlewalk.board.search import rankings

    run = Run.from_settings(settings)
    assert isinstance(run.game, Board)
    write_text(layout.searches(run)[0], json.dumps(rankings(run.game)))


def simulate(settings: dict[str, Any], first: int, stop: int) -> None:
    from riddlewalk.shards import write_shard
    from riddlewalk.simulation import play

    run, games = Run.from_settings(settings), range(first, stop)
    path = layout.shard_path(run.game.name, layout.shard_key(run), first, stop)
    ranked = _ranked(run)
    counts = play(run, ranked, games, announce.progress(path, len(games)))
    write_shard(path, counts, _identity(run, games, ranked))


def tabulate(points: list[list[Any]], stamp: str) -> None:
    from riddlewalk.shards import merge
    from riddlewalk.table_files import write_table
    from riddlewalk.tabulation import run_tables, stack

    wanted = [Point(Run.from_settings(settings), size, labels) for settings, size, labels in points]
    tables = []
    for point in wanted:
        run, ranked = point.run, _ranked(point.run)
        shards = layout.shards(point).items()
        counts = merge((path, _identity(run, games, ranked)) for path, games in shards)
        tables.append(run_tables(run, ranked, counts))
    stacked = stack(wanted, tables)
    metadata = {"points": [{"labels": p.labels, "settings": p.run.settings()} for p in wanted]}
    with _stamped(Path(stamp), announce.answer_text(wanted, stacked["summary"].to_dict("records"))):
        for name, table in stacked.items():
            write_table(Path(stamp).parent / "tables" / f"{name}.parquet", table, metadata)


def draw(paths: list[str], stamp: str) -> None:
    from riddlewalk.figures import save_figures

    folder = Path(stamp).parent
    with _stamped(Path(stamp)):
        for old in layout.possible_figures(folder):  # other formats would show old results
            old.unlink(missing_ok=True)
        save_figures(folder, list(map(Path, paths)))


def report(sections: list[tuple[str, list[str]]], stamp: str) -> None:
    from riddlewalk.report import render

    with _stamped(Path(stamp)):
        shown = [(Path(folder), list(map(Path, figures))) for folder, figures in sections]
        write_text(layout.REPORT, render(shown, layout.versions()))


def _ranked(run: Run) -> list[Ranked]:
    if not isinstance(run.game, Board):
        return []
    (path,) = layout.searches(run)
    try:
        rows = json.loads(path.read_bytes())
        return [Ranked(objective, gap, rank, tuple(coins)) for objective, gap, rank, coins in rows]
    except (TypeError, ValueError):
        raise RiddlewalkError(f"{path} is damaged. Delete it and run the same command.") from None


def _identity(run: Run, games: range, ranked: list[Ranked]) -> dict[str, Any]:
    scored = {"scored": run.game.scored(ranked)} if isinstance(run.game, Board) else {}
    return identity(run, games) | scored


@contextmanager
def _stamped(stamp: Path, text: str = "") -> Iterator[None]:
    """While a set of files is being replaced, no stamp vouches for it."""
    stamps = stamp.parent.glob(stamp.name.partition("-")[0] + "-*")
    for old in [*stamps, *stamp.parent.glob(f"*/{PARTIAL}*")]:  # a killed job leaves the latter
        old.unlink()
    yield
    write_text(stamp, text)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # stop at once, even inside a kernel
    gc.set_threshold(200_000)  # the default collects over and over during imports
    jobs: list[Callable[..., None]] = [search, simulate, tabulate, draw, report]
    order = json.load(sys.stdin)
    if order["job"] == "simulate":
        # numba imports scipy's linear algebra, if it can, for functions that no kernel here calls.
        sys.modules["scipy.linalg.cython_blas"] = None  # type: ignore[assignment]
    try:
        {job.__name__: job for job in jobs}[order.pop("job")](**order)
    except (RiddlewalkError, OSError) as error:
        sys.exit(f"\n{announce.PROBLEM}{error}\n")
    sys.stderr.flush()
    os._exit(0)  # every file is closed; unloading the libraries would only take time


if __name__ == "__main__":
    main()
