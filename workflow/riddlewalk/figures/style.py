"""The look that all figures share. They are 7.2 inches wide, a journal's two columns."""

from contextlib import AbstractContextManager
from typing import Any

import numpy as np
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from riddlewalk.games.board.rules.board import Board
from riddlewalk.games.hot_potato.rules.room import Room
from riddlewalk.games.protocol import Table
from riddlewalk.runs import Result
from riddlewalk.wording import counted, shortened

WIDTH = 7.2
# From Okabe and Ito's palette, which survives colour blindness and grey print.
SIMULATED, EXACT, MARK = "#0072B2", "#E69F00", "#D55E00"
INK, MUTED, FAINT = "#1A1A1A", "#666666", "#DDDDDD"
ON_WHITE = {"facecolor": "white", "edgecolor": "none", "alpha": 0.85, "pad": 0.8}
SIMULATED_LABEL = "simulated, with 95% interval"

RC: dict[str, Any] = {
    "savefig.dpi": 300,
    "svg.hashsalt": "riddlewalk",
    "pdf.fonttype": 42,
    "font.size": 8,
    "text.color": INK,
    "text.parse_math": False,
    "axes.titlesize": 9,
    "axes.titley": 1.0,
    "axes.edgecolor": MUTED,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "xtick.labelsize": 7,
    "ytick.labelsize": 7,
    "legend.fontsize": 7,
    "legend.frameon": False,
    "lines.linewidth": 1.2,
}


def house_style() -> AbstractContextManager[None]:
    """Starts from matplotlib's own defaults, so that a stray matplotlibrc changes nothing."""
    return style.context(["default", RC])


def page(height: float, title: str, subtitle: str) -> Figure:
    figure = Figure(figsize=(WIDTH, height))
    figure.text(0.15 / WIDTH, 1 - 0.24 / height, title, size=11, weight="bold")
    figure.text(0.15 / WIDTH, 1 - 0.42 / height, shortened(subtitle, 118), color=MUTED)
    return figure


def panel(
    figure: Figure, left: float, bottom: float, width: float, height: float, **kind: Any
) -> Any:
    """Axes placed in inches. A layout engine would draw everything twice."""
    across, up = figure.get_size_inches()
    return figure.add_axes((left / across, bottom / up, width / across, height / up), **kind)


def as_percent(chance: float, _: object = None) -> str:
    return f"{100 * chance:.10g}%"


def chance_axis(axes: Axes, label: str) -> None:
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(FuncFormatter(as_percent))
    axes.set_ylabel(label)


def count_axis(axes: Axes, label: str, bins: int = 7) -> None:
    axes.xaxis.set_major_locator(
        MaxNLocator(bins, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)
    )
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.set_xlabel(label)


def intervals(
    axes: Axes,
    x: np.ndarray,
    table: Table,
    colour: Any = SIMULATED,
    label: str = SIMULATED_LABEL,
) -> None:
    """Simulated chances as dots with whiskers, finer as they get more."""
    size = float(np.clip(24 / np.sqrt(max(1, len(x))), 0.9, 4))
    whiskers = np.c_[table.ci_low, table.ci_high, np.full(len(x), np.nan)].ravel()
    many = len(x) > 2000
    axes.plot(np.repeat(x, 3), whiskers, color=colour, lw=size / 4.5, alpha=0.6, rasterized=many)
    axes.plot(x, table.simulated, "o", color=colour, ms=size, mew=0, rasterized=many)
    axes.plot([], [], "o", color=colour, ms=3.5, mew=0, label=label)


def potato(result: Result) -> Room:
    return Room.from_settings(result.run.settings())


def board(result: Result) -> Board:
    return Board.from_settings(result.run.settings())


def setting(result: Result) -> str:
    """The game's settings, as a subtitle."""
    if result.run.game.name == "board":
        track = board(result)
        return f"{counted(track.length, 'space')}, die {shortened(str(track.die), 40)}"
    game = potato(result)
    students = counted(game.students, "student")
    if game.heads is not None:
        coin = (
            "a fair coin"
            if game.heads == 0.5
            else f"heads (pass left) {as_percent(float(game.heads))}"
        )
        return f"{students} in a circle, {coin}"
    if game.passes:
        return f"{students} in a circle, passes {shortened(str(dict(game.passes)), 60)}"
    rooms = {"line": "in a line", "complete": "who may each pass to anyone"}
    if not isinstance(game.seating, str):
        return f"{students}, {counted(len(game.links), 'link')}"
    return f"{students} {rooms.get(game.seating) or f'in a {game.seating[5:]} grid'}"
