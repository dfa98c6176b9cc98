"""Figures, drawn from a scenario's tables and nothing else."""

from collections.abc import Callable, Sequence
from typing import Any

from matplotlib.figure import Figure

from riddlewalk.figures.board.landing import landing_probability
from riddlewalk.figures.board.rankings import rankings
from riddlewalk.figures.coin_flips.coins import coins
from riddlewalk.figures.hot_potato.circle import circle
from riddlewalk.figures.hot_potato.game_length import game_length
from riddlewalk.figures.hot_potato.room import room
from riddlewalk.figures.style import house_style
from riddlewalk.figures.sweep import sweep
from riddlewalk.runs import Look, Result

# No dates, so that the same tables give the same bytes.
OPTIONS: dict[str, dict[str, Any]] = {
    "png": {"pil_kwargs": {"compress_level": 3}},
    "svg": {"metadata": {"Date": None}},
    "pdf": {"metadata": {"CreationDate": None}},
}


def draw(name: str, results: Sequence[Result], look: Look) -> Figure:
    if name == "sweep":
        with house_style():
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
    with house_style():
        return figures[name](result)


def save(figure: Figure, file: Any, kind: str) -> None:
    with house_style():
        figure.savefig(file, format=kind, **OPTIONS[kind])
