"""Every point of a sweep: as lines, rows, small multiples or heatmaps, to suit its keys."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.ticker import FixedLocator, FuncFormatter, NullLocator

from riddlewalk.figures import parts, style
from riddlewalk.figures.lettering import fitted, width_of
from riddlewalk.figures.page import Flow, Page
from riddlewalk.games.protocol import Table
from riddlewalk.runs import Result, label_text
from riddlewalk.wording import amount, counted, listed, percent

MOST_MULTIPLES = 8
MOST_CURVES = 8  # that colours can tell apart


class Measure(NamedTuple):
    """One headline figure of one point."""

    label: str
    exact: float
    simulated: float = np.nan
    ci_low: float = np.nan
    ci_high: float = np.nan
    is_chance: bool = True


MEASURE = np.dtype(
    {"names": Measure._fields, "formats": [object, float, float, float, float, bool]}
)
Measures = Callable[[Result], list[Measure]]
Detail = Callable[[Flow, Sequence[Result], Sequence[str]], None]


def sweep(page: Page, results: Sequence[Result], measures: Measures, detail: Detail) -> None:
    """`detail` adds what only the game can show. It is given each point's name."""
    values = {key: list(dict.fromkeys(r.labels[key] for r in results)) for key in results[0].labels}
    keys = [key for key in values if values[key][1:]] or list(values)[:1]
    facts = [counted(len(results), "point")]
    if len({result.run.trials for result in results}) == 1 and results[0].run.trials:
        facts[0] += f" of {counted(results[0].run.trials, 'game')} each"
    facts += [_name(results[0].labels, [key]) for key in values if key not in keys]
    body = page.heading(f"{results[0].run.game.title}, by {listed(keys)}", "; ".join(facts))

    numeric = [key for key in keys if all(not isinstance(v, str) and v < 1e13 for v in values[key])]
    across = max(numeric or keys, key=lambda key: len(values[key]))
    others = [key for key in keys if key != across]
    groups = [
        dict(zip(others, choice, strict=True))
        for choice in product(*(values[key] for key in others))
    ]
    x = sorted(values[across]) if numeric else values[across]
    by_labels = {tuple(r.labels[key] for key in [across, *others]): measures(r) for r in results}
    tables = [  # by measure, each with a row for each group and a column for each x
        np.array(list(cells), MEASURE).view(np.recarray).reshape(len(groups), len(x))
        for cells in zip(
            *(by_labels[value, *group.values()] for group in groups for value in x), strict=True
        )
    ]
    names = [_name(group, others) for group in groups]
    if not others:
        _single(body, tables, across, x, bool(numeric))
    elif numeric and len(groups) <= MOST_MULTIPLES:
        _multiples(body, tables, across, x, names)
    else:
        for table in tables:
            _heatmaps(body, table, across, x, names)
    detail(body, results, [_name(result.labels, keys) for result in results])


def curves(body: Flow, title: str, lines: Sequence[tuple[str, np.ndarray, Table]]) -> Axes:
    """For a game's `detail`: a curve of chances for each point, given its name, x and table."""
    body.top += 0.1
    body.text(title, 9)
    axes = body.chart(2)
    for (name, x, table), colour in zip(
        lines, colormaps["viridis"](np.linspace(0, 0.85, len(lines))), strict=True
    ):
        axes.plot(x, table.exact, color=colour, lw=0.9, marker="_" if len(x) == 1 else "")
        style.intervals(axes, x, table, colour, "")
        axes.plot([], [], color=colour, lw=3, label=name)
    if any(np.isfinite(table.exact).any() for *_, table in lines):
        axes.plot([], [], color=style.MUTED, lw=0.9, label="exact")
    if any("simulated" in table.dtype.names for *_, table in lines):
        axes.plot([], [], "o", color=style.MUTED, ms=3, mew=0, label=style.SIMULATED_LABEL)
    axes.set_ylim(bottom=0)
    body.legend(axes)
    return axes


def _name(labels: dict[str, Any], keys: Sequence[str]) -> str:
    return ", ".join(f"{key} {label_text(labels[key])}" for key in keys)


def _single(body: Flow, tables: Sequence[Table], key: str, x: list[Any], is_numeric: bool) -> None:
    drawn = []
    for flow, (row,) in zip(body.grid(len(tables), 3), tables, strict=True):
        flow.text(row.label[0].capitalize(), 9)
        if is_numeric:
            drawn.append(_line(flow.chart(1.9), row, key, x))
        else:
            drawn.append(parts.dot_rows(flow, row, list(map(label_text, x)), row.is_chance[0]))
    body.legend(*drawn)


def _multiples(
    body: Flow, tables: Sequence[Table], key: str, x: list[Any], names: Sequence[str]
) -> None:
    drawn = []
    for table in tables:
        body.text(table.label[0, 0].capitalize(), 9, bold=True)
        panels = []
        for flow, row, name in zip(body.grid(len(names), 1.5), table, names, strict=True):
            flow.text(name, centred=True)
            panels.append(_line(flow.chart(1.25), row, key, x))
        limits = np.array([axes.get_ylim() for axes in panels])
        for axes in panels:
            axes.set_ylim(limits.min(), limits.max())
        drawn += panels
        body.top += 0.05
    body.legend(*drawn)


def _line(axes: Axes, row: Table, key: str, x: list[Any]) -> Axes:
    is_spread = x[0] > 0 and x[-1] >= 30 * x[0] and np.median(x) < x[-1] / 5
    if np.isfinite(row.exact).any():  # a tick at each point, since the line between is only a guide
        axes.plot(
            x,
            row.exact,
            "_-",
            color=style.EXACT,
            ms=1.8 * style.dot_size(len(x)),
            mew=1.5,
            label="exact",
        )
    has_intervals = np.isfinite(row.ci_low).any()
    style.intervals(
        axes, np.array(x), row, label=style.SIMULATED_LABEL if has_intervals else "simulated mean"
    )
    style.base_axis(axes, key, whole=all(isinstance(value, int) for value in x))
    style.value_axis(axes, "", row.is_chance[0], bins=4)
    if is_spread:
        axes.set_xscale("log")
        powers = 10.0 ** np.arange(np.ceil(np.log10(x[0])), np.floor(np.log10(x[-1])) + 1)
        axes.xaxis.set_major_locator(
            FixedLocator(list(powers) if len(powers) > 1 else [x[0], x[-1]])
        )
        axes.xaxis.set_minor_locator(NullLocator())
        axes.xaxis.set_major_formatter(FuncFormatter(style.as_number))
    high = np.fmax.reduce([*row.exact, *row.simulated, *row.ci_high, 0])
    axes.set_ylim(-0.02 * high, 1.08 * high or 1)
    return axes


def _heatmaps(body: Flow, table: Table, key: str, x: list[Any], names: Sequence[str]) -> None:
    """Exact beside simulated, on one scale."""
    is_chance = table.is_chance[0, 0]
    kinds = [kind for kind in ("exact", "simulated") if np.isfinite(table[kind]).any()] or ["exact"]
    norm = Normalize(0, np.fmax.reduce([*table.exact.flat, *table.simulated.flat, 0]) or 1)
    body.text(table.label[0, 0].capitalize(), 9, bold=True)
    for flow, kind in zip(body.grid(len(kinds), 3.2), kinds, strict=True):
        flow.text(kind + (" (blank where there is none)" if np.isnan(table[kind]).any() else ""))
        rows = [fitted(name, 0.45 * flow.width, style.SMALL) for name in names]
        cell = (flow.width - max(width_of(row, style.SMALL) for row in rows) - 0.2) / len(x)
        columns = [fitted(label_text(value), 1, style.SMALL) for value in x]
        longest = max(width_of(text, style.SMALL) for text in columns)
        is_upright = longest + 0.1 < cell
        axes = flow.chart(0.18 * len(names), 0.42 if is_upright else longest + 0.34)
        mesh = axes.pcolormesh(
            range(len(x)), range(len(names)), table[kind], norm=norm, cmap=parts.SCALE
        )
        every = 1 if is_upright else int(0.12 / cell) + 1
        axes.set_xticks(range(0, len(x), every), columns[::every])
        axes.tick_params("x", rotation=0 if is_upright else 90)
        axes.set_yticks(range(len(names)), rows)
        axes.set(xlabel=key, ylim=(len(names) - 0.5, -0.5))
        texts = {
            place: percent(value, 3) if is_chance else amount(value)
            for place, value in np.ndenumerate(table[kind])
            if np.isfinite(value)
        }
        if all(width_of(text, 6) < 0.9 * cell for text in texts.values()):
            for (row, place), text in texts.items():
                colour = parts.ink_on(mesh.to_rgba(table[kind][row, place]))
                axes.text(place, row, text, ha="center", va="center", size=6, color=colour)
    parts.scale(body, mesh, "", is_chance)
