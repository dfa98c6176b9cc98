"""The pipeline's tables and figures in a notebook, without Snakemake or any files.

Imports wait until a call: every job of the pipeline imports this package.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from riddlewalk.errors import collected_notes

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

Game = str | PathLike[str] | Callable[..., Any]


def exact(game: Game, **settings: Any) -> dict[str, pd.DataFrame]:
    """Return a game's tables by name, with only their exact columns. Settings are config keys.

    `game` is a game's name, or a puzzle of your own: its class, or its file.
    """
    with _notes_as_warnings():
        from riddlewalk.in_memory import tables

        return tables(game, settings, simulated=False)


def simulate(game: Game, **settings: Any) -> dict[str, pd.DataFrame]:
    """Return a game's tables by name, just as the pipeline would write them for these settings.

    `game` is a game's name, or a puzzle of your own: its function `play`, its class, or its file.
    """
    with _notes_as_warnings():
        from riddlewalk.in_memory import tables

        return tables(game, settings, simulated=True)


def draw(
    tables: Mapping[str, pd.DataFrame] | str | PathLike[str],
    figure: str | None = None,
    title: str | None = None,
    figure_width: float | str | None = None,
    panels: str | Sequence[str] | None = None,
) -> Figure:
    """Draw a figure by name, from what `exact` or `simulate` returned or a scenario's folder.

    By default it is the main figure, with the look that the tables were made with.
    """
    with _notes_as_warnings():
        from riddlewalk.in_memory import drawn

        return drawn(
            tables, figure, {"title": title, "figure_width": figure_width, "panels": panels}
        )


def read(path: str | PathLike[str]) -> pd.DataFrame:
    """Read a stored table or shard. Its metadata, such as the settings, is in `.attrs`."""
    import pyarrow as pa

    from riddlewalk.store.parquet import read_parquet

    table, metadata = read_parquet(Path(path))
    frame = table.to_pandas()
    for name, column in zip(table.column_names, table.columns, strict=True):
        # A null would make a column of whole numbers floats.
        if pa.types.is_integer(column.type) and (column.null_count or name.endswith("_high")):
            frame[name] = frame[name].astype("Int64")
    frame.attrs = metadata
    return frame


@contextmanager
def _notes_as_warnings() -> Iterator[None]:
    with collected_notes() as notes:
        yield
    for text, is_warning in notes.items():
        if is_warning:
            warnings.warn(text, stacklevel=4)  # the caller's line, past this and contextlib
