"""The pipeline's tables in a notebook, without Snakemake or any files.

Imports wait until a call: every job of the pipeline imports this package.
"""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


def exact(game: str, **settings: Any) -> dict[str, pd.DataFrame]:
    """A game's tables by name, with only their exact columns. Settings are the config's keys."""
    return _tables(game, settings, simulated=False)


def simulate(game: str, **settings: Any) -> dict[str, pd.DataFrame]:
    """A game's tables by name, just as the pipeline would write them for these settings."""
    return _tables(game, settings, simulated=True)


def read(path: str | PathLike[str]) -> pd.DataFrame:
    """A stored table or shard. Its metadata, such as the settings and seed, is in `.attrs`."""
    from riddlewalk.storage import read_parquet

    table, metadata = read_parquet(Path(path))
    frame = table.to_pandas()
    if "passes_high" in frame:  # its null would make the whole column floats
        frame["passes_high"] = frame.passes_high.astype("Int64")
    frame.attrs = metadata
    return frame


def _tables(game: str, settings: dict[str, Any], simulated: bool) -> dict[str, pd.DataFrame]:
    from riddlewalk.board.game import Board
    from riddlewalk.board.search import rankings
    from riddlewalk.config.scenarios import single_run
    from riddlewalk.tabulation import run_tables

    run = single_run(game, settings)
    ranked = rankings(run.game) if isinstance(run.game, Board) else []
    if not (simulated and run.trials):
        return run_tables(run, ranked, None)
    from riddlewalk.simulation import play

    return run_tables(run, ranked, play(run, ranked, range(run.trials)))
