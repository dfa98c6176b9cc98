"""Figures, drawn from a scenario's tables and nothing else."""

from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from riddlewalk.atomic import atomic
from riddlewalk.figures.circle import circle
from riddlewalk.figures.coins import coins
from riddlewalk.figures.game_length import game_length
from riddlewalk.figures.landing import landing_probability
from riddlewalk.figures.rankings import rankings
from riddlewalk.figures.room import room
from riddlewalk.figures.style import house_style
from riddlewalk.figures.sweep import sweep
from riddlewalk.published import Result, read_results

# No dates, so that the same tables give the same bytes.
OPTIONS: dict[str, dict[str, Any]] = {
    "png": {"pil_kwargs": {"compress_level": 3}},
    "svg": {"metadata": {"Date": None}},
    "pdf": {"metadata": {"CreationDate": None}},
}


def draw(name: str, results: Sequence[Result]) -> Figure:
    if name == "sweep":
        return sweep(results)
    (result,) = results
    on_circle = result.run.settings().get("seating") == "circle"
    figures: dict[str, Callable[[Result], Figure]] = {
        "hot_potato": circle if on_circle else room,
        "game_length": game_length,
        "rankings": rankings,
        "landing_probability": landing_probability,
        "coins": coins,
    }
    return figures[name](result)


def save_figures(folder: Path, paths: Sequence[Path]) -> None:
    """Each path's stem names a figure, and its suffix a format."""
    results = read_results(folder)
    with house_style():
        for name, files in groupby(
            sorted(paths, key=lambda path: path.stem), lambda path: path.stem
        ):
            figure = draw(name, results)
            for path in files:
                with atomic(path) as file:
                    figure.savefig(file, format=path.suffix[1:], **OPTIONS[path.suffix[1:]])
