"""The charts of a sweep's measures: bars, lines, small multiples and heatmaps."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import Normalize
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator

from riddlewalk.drawing import parts, style
from riddlewalk.drawing.lettering import fitted, folded, width_of
from riddlewalk.drawing.page import Flow
from riddlewalk.drawing.sweep_finding import value_text
from riddlewalk.game import Table
from riddlewalk.setting_words import Swept
from riddlewalk.wording import capitalised, percent, signed

FAIR, FORMULA = "an equal share", "your formula"
SHORTEST_BAR = 1.9  # inches for bars with their values, in a chart that is beside others
VALUES = ("exact", "simulated", "ci_low", "ci_high", "fair", "formula")  # of a measure
Span = tuple[float, float]  # the lowest and the highest value on a scale


class Across(NamedTuple):
    """The swept key that goes along the bottom of a chart."""

    words: Swept
    labels: list[Any]  # from left to right


def span_of(table: Table, tables: Sequence[Table]) -> Span:
    """Return the range of a measure's values, and of those of the measures that share its scale."""
    scale = table.scale[0, 0]
    alike = [each for each in tables if scale and each.scale[0, 0] == scale]
    values = np.ravel([each[name] for each in alike or [table] for name in VALUES])
    return np.fmin.reduce(values), np.fmax.reduce(values)


def bars(body: Flow, tables: Sequence[Table], names: Sequence[str]) -> None:
    """Draw a chart of bars for each measure, with a bar for each point."""
    labels = [folded(name, 0.45 * body.width, style.SMALL) for name in names]
    before = width_of("\n".join(labels), style.SMALL) + 0.3
    cells = body.grid(list(map(_title, tables)), before + SHORTEST_BAR)
    for flow, table in zip(cells, tables, strict=True):
        axes = flow.chart((parts.row_height(labels) + 0.05) * len(labels), 0.3)
        parts.bars(axes, table.ravel(), labels)
        _add_values(axes, table.ravel(), span_of(table, tables), flow.width - before)
    body.legend(*body.page.axes)


def _title(table: Table) -> str:
    return capitalised(table.label[0, 0])


def _add_values(axes: Axes, rows: Table, span: Span, inches: float) -> None:
    """Write each bar's value beside it, and fit the scale to the `inches` that the bars have."""
    y, is_chance = np.arange(len(rows)), rows.is_chance[0]
    for name, colour, label in (("fair", style.INK, FAIR), ("formula", style.MARK, FORMULA)):
        if np.isfinite(rows[name]).any():
            axes.vlines(rows[name], y - 0.45, y + 0.45, colour, lw=0.8, label=label)
    texts = [f"  {value_text(row)}" for row in rows]
    tips = np.fmax.reduce([0 * y, *(rows[name] for name in VALUES)])
    for row, (tip, text) in enumerate(zip(tips, texts, strict=True)):
        axes.text(tip, row, text, size=style.SMALL, va="center_baseline")
    # The same room on every chart, unless a value needs more, so that one scale stays one.
    room = max(0.55, width_of("\n".join(texts), style.SMALL))
    low, high = _with_zero(span)
    axes.set_xlim(1.03 * low, low + (high - low) / max(0.2, 1 - room / inches))
    style.base_axis(axes, "", is_chance, whole=False)
    if is_chance and high <= 1 < axes.get_xlim()[1]:
        axes.set_xticks([0, 0.5, 1])
        axes.spines["bottom"].set_bounds(0, 1)


def _with_zero(span: Span) -> Span:
    low, high = np.fmin(0, span[0]), np.fmax(0, span[1])
    return low, high if high > low else 1


def lines(body: Flow, tables: Sequence[Table], across: Across) -> None:
    """Draw each measure against the swept number, in a chart of its own."""
    height = 1.9 if tables[1:] else min(2.8, max(1.9, body.width / 3))
    for flow, table in zip(body.grid(list(map(_title, tables)), 2.1), tables, strict=True):
        _line(flow.chart(height), table.ravel(), span_of(table, tables), across)
    body.legend(*body.page.axes)


def multiples(body: Flow, tables: Sequence[Table], across: Across, names: Sequence[str]) -> None:
    """Draw each measure against the swept number, in a small chart for each other setting."""
    for table in tables:
        body.text(_title(table), 9, bold=True)
        for flow, row in zip(body.grid(names, 1.5), table, strict=True):
            _line(flow.chart(1.25), row, span_of(table, tables), across)
        body.top += 0.05
    body.legend(*body.page.axes)


def _line(axes: Axes, row: Table, span: Span, across: Across) -> None:
    x, (low, high) = across.labels, span
    if np.isfinite(row.exact).any():  # a tick at each point, since the line between is only a guide
        size = 1.8 * style.dot_size(len(x))
        axes.plot(x, row.exact, "_-", color=style.EXACT, ms=size, mew=1.5, label="exact")
    if np.isfinite(row.formula).any():
        axes.plot(x, row.formula, color=style.EXACT, label=FORMULA)
    if np.isfinite(row.fair).any():
        axes.plot(x, row.fair, "--", color=style.INK, lw=0.7, label=FAIR)
    style.intervals(axes, np.array(x), row)
    set_axes(axes, row, span, across)
    # Both axes or neither: with only one, a power law would look like something else.
    if x[0] > 0 and x[-1] >= 30 * x[0] and np.median(x) < x[-1] / 5 and low > 1e-9 * abs(high):
        axes.set_ylim(min(low / 1.3, high / 10), 1.3 * high)
        axes.set(xscale="log", yscale="log", xlabel=f"{across.words.noun} (log–log)")
        _log_ticks(axes.xaxis, x[0], x[-1], across.words.is_share)
        _log_ticks(axes.yaxis, *axes.get_ylim(), row.is_chance[0])


def set_axes(axes: Axes, row: Table, span: Span, across: Across) -> None:
    """Set up both axes of a line chart. It starts at zero unless that would flatten the line."""
    is_whole = all(isinstance(value, int) for value in across.labels)
    style.base_axis(axes, across.words.noun, across.words.is_share, is_whole)
    style.value_axis(axes, "", row.is_chance[0], bins=6)
    low, high = _with_zero(span)
    if 1e-9 < (span[1] - span[0]) / (high - low) < 1 / 3:
        low, high = span
    axes.set_ylim(low - (0.08 if low else 0.02) * (high - low), high + 0.08 * (high - low))


def _log_ticks(axis: Axis, low: float, high: float, is_chance: bool) -> None:
    axis.set_major_locator(LogLocator(subs=[1, 2, 5] if high < 200 * low else [1], numticks=99))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(FuncFormatter(style.as_percent if is_chance else style.as_number))


def heatmaps(body: Flow, table: Table, span: Span, across: Across, names: Sequence[str]) -> None:
    """Draw one measure as a map of its exact values beside one of its simulated values."""
    x, is_chance = across.labels, table.is_chance[0, 0]
    kinds = [kind for kind in ("exact", "simulated", "formula") if np.isfinite(table[kind]).any()]
    kinds = kinds or ["exact"]
    norm = Normalize(*_with_zero(span))
    body.text(_title(table), 9, bold=True)
    titles = [FORMULA if kind == "formula" else kind for kind in kinds]
    for flow, kind in zip(body.grid(titles, 3.2), kinds, strict=True):
        rows = [folded(name, 0.45 * flow.width, style.SMALL) for name in names]
        cell = (flow.width - max(width_of(row, style.SMALL) for row in rows) - 0.2) / len(x)
        columns = [fitted(across.words.cells[label], 2, style.SMALL) for label in x]
        longest = max(width_of(text, style.SMALL) for text in columns)
        is_upright = longest + 0.1 < cell
        below = 0.42 if is_upright else longest + 0.34
        axes = flow.chart((parts.row_height(rows) + 0.015) * len(rows), below)
        y = range(len(names))
        mesh = axes.pcolormesh(range(len(x)), y, table[kind], norm=norm, cmap=parts.SCALE)
        every = 1 if is_upright else int(0.12 / cell) + 1
        axes.set_xticks(range(0, len(x), every), columns[::every])
        axes.tick_params("x", rotation=0 if is_upright else 90)
        axes.set_yticks(y, rows)
        axes.set(xlabel=across.words.noun, ylim=(len(names) - 0.5, -0.5))
        texts = {
            place: percent(value, 3) if is_chance else signed(value, 3)
            for place, value in np.ndenumerate(table[kind])
            if np.isfinite(value)
        }
        if all(width_of(text, 6) < 0.9 * cell for text in texts.values()):
            for (row, place), text in texts.items():
                colour = parts.ink_on(mesh.to_rgba(table[kind][row, place]))
                axes.text(place, row, text, ha="center", va="center", size=6, color=colour)
    has_blanks = any(np.isnan(table[kind]).any() for kind in kinds)
    parts.scale(body, mesh, "blank where there is no value" if has_blanks else "", is_chance)
