"""Hot potato in any other seating: a map of the chances, and a map of one game."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from riddlewalk.figures import style
from riddlewalk.games.hot_potato.rules.room import Room, grid_shape
from riddlewalk.games.protocol import Table
from riddlewalk.runs import Result
from riddlewalk.wording import counted, margin, percent

SIDE = 3.3  # inches
MOST_PASSES = 5000  # in a sample game whose links are drawn


@dataclass(frozen=True)
class Map:
    places: np.ndarray  # of each seat, in inches from the panel's centre
    links: np.ndarray
    seat_size: float  # in points

    @property
    def height(self) -> float:
        return float(np.ptp(self.places[:, 1])) + self.seat_size / 72 + 0.4


def room(result: Result) -> Figure:
    plan = lay_out(style.potato(result))
    figure = style.page(
        plan.height + 1.75, "Hot potato: who is the last to hold it?", style.setting(result)
    )
    left, right = (style.panel(figure, x, 0.9, SIDE + 0.2, plan.height) for x in (0.05, 3.65))
    scales = [style.panel(figure, x, 0.7, 2.6, 0.1) for x in (0.5, 4.1)]
    chances(left, scales[0], plan, result.tables["win_probability"])
    sample_game(right, scales[1], plan, result.tables["sample_path"])
    return figure


def lay_out(game: Room) -> Map:
    seats = np.arange(game.seats)
    links = list(game.links)
    shape = grid_shape(game.seating)
    if shape and min(shape) > 1:
        places = np.c_[seats % shape[1], -(seats // shape[1])]
    elif shape or game.seating == "line":  # folded back and forth to fit
        across = max(12, int(np.sqrt(1.5 * game.seats)))
        row, column = np.divmod(seats, across)
        places = np.c_[np.where(row % 2, across - 1 - column, column), -row]
    elif game.seating == "complete":
        angles = 2 * np.pi * seats / game.seats
        places = np.c_[np.sin(angles), -np.cos(angles)]
        links = list(combinations(range(game.seats), 2)) if game.seats <= 40 else []
    else:
        places = _spread(game)
    places = places - (places.max(axis=0) + places.min(axis=0)) / 2
    apart = np.linalg.norm(places[:200, None] - places, axis=2)
    spacing = np.quantile(np.partition(apart, 1, axis=1)[:, 1], 0.1)
    inches = SIDE / (np.ptp(places, axis=0).max() + min(spacing, np.ptp(places) / 6))
    size = float(np.clip(0.75 * 72 * inches * spacing, 1.5, 33))
    return Map(places * inches, np.array(links, int).reshape(-1, 2), size)


def _spread(game: Room) -> np.ndarray:
    """Linked seats near each other; in a large room, in rings by distance from the teacher."""
    import networkx as nx  # slow to import, and seldom needed

    graph = nx.Graph(game.links)
    if game.seats <= 300:
        found = nx.kamada_kawai_layout(graph)
    else:
        found = nx.shell_layout(graph, list(nx.bfs_layers(graph, 0)))
    return np.array([found[seat] for seat in range(game.seats)], float)


def _seats(
    axes: Axes, plan: Map, values: np.ndarray, norm: Normalize, colours: str, notes: list[str]
) -> PathCollection:
    """Colour the students' seats by value, and write in as much as fits."""
    axes.set(xlim=(-SIDE / 2 - 0.1, SIDE / 2 + 0.1), ylim=(-plan.height / 2, plan.height / 2))
    axes.set_axis_off()
    size, many = plan.seat_size, max(len(plan.places), len(plan.links)) > 2000
    links = LineCollection(
        list(plan.places[plan.links]), colors="#C4C4C4", lw=0.6, zorder=0, rasterized=many
    )
    axes.add_collection(links, autolim=False)
    dots = axes.scatter(
        plan.places[1:, 0],
        plan.places[1:, 1],
        s=size**2,
        c=values,
        norm=norm,
        cmap=colours,
        lw=0,
        rasterized=many,
        zorder=2,
    )
    square, (x, y) = max(4, 0.75 * size), plan.places[0]
    axes.plot(x, y, "s", color=style.INK, ms=square, zorder=3)
    side = -1 if y < 0 else 1
    x, y = np.clip(x, 0.2 - SIDE / 2, SIDE / 2 - 0.2), y + side * (square / 2 + 6) / 72
    axes.text(x, y, "teacher", ha="center", va="center", size=7, weight="bold", bbox=style.ON_WHITE)
    if size >= 11:
        for seat, (value, note) in enumerate(zip(values, notes, strict=True), 1):
            light = np.dot(dots.to_rgba(value)[:3], [0.3, 0.6, 0.1]) > 0.55
            text = f"{seat}\n{note}" if size >= 26 and note else str(seat)
            x, y = plan.places[seat]
            axes.text(
                x,
                y,
                text,
                ha="center",
                va="center",
                size=6,
                color=style.INK if light else "white",
            )
    return dots


def chances(axes: Axes, scale: Axes, plan: Map, table: Table) -> None:
    with_exact = plan.seat_size >= 30 and not np.isnan(table.exact).any()
    notes = [
        percent(row.simulated, 3) + f"\n({percent(row.exact, 3)})" * with_exact for row in table
    ]
    # From 0, so that seats that differ only by luck look alike.
    dots = _seats(axes, plan, table.simulated, Normalize(0, table.ci_high.max()), "viridis", notes)
    label = "simulated chance of winning" + " (exact in brackets)" * with_exact
    label += f"\n95% intervals reach {margin(table)}"
    ticks = MaxNLocator(4, steps=[1, 2, 5, 10])
    axes.figure.colorbar(
        dots,
        scale,
        orientation="horizontal",
        label=label,
        ticks=ticks,
        format=FuncFormatter(style.as_percent),
    )
    axes.set_title(f"Each seat in {counted(table.trials[0], 'game')}")


def sample_game(axes: Axes, scale: Axes, plan: Map, path: Table) -> None:
    holders, firsts = np.unique(path.seat, return_index=True)
    reached = np.full(len(plan.places), np.nan)
    reached[holders] = path.step[firsts]
    passes = path.step[-1]
    dots = _seats(
        axes, plan, reached[1:], Normalize(0, max(1, passes)), "cividis", [""] * len(reached[1:])
    )
    label = "pass on which a seat first held the potato"
    if passes == len(path) - 1 and passes <= MOST_PASSES:
        pairs, uses = np.unique(
            np.sort(np.c_[path.seat[:-1], path.seat[1:]]), axis=0, return_counts=True
        )
        widths = np.minimum(4, plan.seat_size / 3) * uses / uses.max(initial=4)
        used = LineCollection(
            list(plan.places[pairs]), colors=style.SIMULATED, linewidths=0.3 + widths, zorder=1
        )
        axes.add_collection(used, autolim=False)
        label += "\nthicker links carried it more often"
    (winner,) = np.flatnonzero(np.isnan(reached))
    axes.plot(
        *plan.places[winner],
        "*",
        color=style.MARK,
        ms=max(9, 1.45 * plan.seat_size),
        mew=0,
        zorder=2.5,
        clip_on=False,
    )
    ticks = MaxNLocator(3, integer=True, steps=[1, 2, 5, 10])
    axes.figure.colorbar(
        dots, scale, orientation="horizontal", label=label, ticks=ticks, format="{x:,.0f}"
    )
    axes.set_title(f"One game: {counted(passes, 'pass', 'passes')}, won by seat {winner} ★")
