"""The charts of a sweep's measures: bars, lines, small multiples and heatmaps."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import Normalize
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator

from riddlewalk.drawing import parts, style
from riddlewalk.drawing.lettering import fitted, folded, width_of
from riddlewalk.drawing.page import GUTTER, Flow
from riddlewalk.drawing.sweep_finding import best_values, value_text
from riddlewalk.game import Table
from riddlewalk.setting_words import Swept
from riddlewalk.wording import capitalised, percent, signed

BAR, FAIR, FORMULA = "#F2CA73", "an equal share", "your formula"
# For outcomes that share a chart. Their shapes tell them apart in grey print.
COLOURS = (style.SIMULATED, style.MARK, style.GREEN, "#CC79A7", style.EXACT, style.INK)
MARKERS = "os^Dvp"
SHORTEST_BAR = 1.7  # inches for a chart of bars with their values, beside others
VALUES = ("exact", "simulated", "ci_low", "ci_high", "fair", "formula")  # of a measure
Span = tuple[float, float]  # the lowest and the highest value on a scale


class Across(NamedTuple):
    """The swept key that goes along the bottom of a chart."""

    words: Swept
    labels: list[Any]  # from left to right


def span_of(table: Table, tables: Sequence[Table]) -> Span:
    """Return the range of a measure's values, and of those of the measures that share its scale."""
    scale, is_outcome = table.scale[0, 0], table.outcome[0, 0]
    alike = [
        t for t in tables if (scale and t.scale[0, 0] == scale) or (is_outcome and t.outcome[0, 0])
    ]
    values = np.ravel([each[name] for each in alike or [table] for name in VALUES])
    return np.fmin.reduce(values), np.fmax.reduce(values)


def bars(body: Flow, tables: Sequence[Table], names: Sequence[str]) -> None:
    """Draw bars for each measure: side by side after one column of names, if there is room."""
    wide = [folded(name, 0.3 * body.width, style.SMALL) for name in names]
    before = width_of("\n".join(wide), style.SMALL)
    each = (body.width - before - GUTTER * (len(tables) - 1)) / len(tables)
    is_wide = each >= SHORTEST_BAR and len(tables) > 1 and not any("…" in name for name in wide)
    labels = wide if is_wide else [folded(name, 0.45 * body.width, style.SMALL) for name in names]
    shares = [before + each, *[each] * (len(tables) - 1)]
    for flow, table in _titled(body, tables, shares, least=0 if is_wide else np.inf):
        shown = [""] * len(labels) if is_wide and table is not tables[0] else labels
        axes = flow.chart((parts.row_height(labels) + 0.05) * len(labels), 0.3)
        parts.name_rows(axes, shown)
        room = flow.width - width_of("\n".join(shown), style.SMALL) - 0.3
        _bar_chart(axes, table.ravel(), span_of(table, tables), room)
    body.legend(*body.page.axes)


def _titled(
    body: Flow, tables: Sequence[Table], shares: Sequence[float], least: float
) -> Iterator[tuple[Flow, Table]]:
    """Yield a column for each measure, below its title. Columns side by side start level."""
    titles = [capitalised(table.label[0, 0]) for table in tables]
    with body.split(*shares, least=least) as flows:
        heights = [flow.height_of(title, 9) for flow, title in zip(flows, titles, strict=True)]
        for flow, title, height, table in zip(flows, titles, heights, tables, strict=True):
            flow.text(title, 9)
            flow.top += 0 if flow is body else max(heights) - height
            yield flow, table


def _bar_chart(axes: Axes, rows: Table, span: Span, inches: float) -> None:
    """Draw bars from zero, so that equal values look equal, each with its value beside it."""
    y, is_chance, is_exact = np.arange(len(rows)), rows.is_chance[0], np.isfinite(rows.exact)
    if is_exact.any():
        axes.barh(y[is_exact], rows.exact[is_exact], 0.7, color=BAR, label="exact")
    is_estimate = ~is_exact & np.isfinite(rows.simulated)
    axes.barh(y[is_estimate], rows.simulated[is_estimate], 0.7, color=style.SIMULATED, alpha=0.2)
    for name, colour, label in (("fair", style.INK, FAIR), ("formula", style.MARK, FORMULA)):
        if np.isfinite(rows[name]).any():
            axes.vlines(rows[name], y - 0.45, y + 0.45, colour, lw=0.8, label=label)
    axes.hlines(y, rows.ci_low, rows.ci_high, style.SIMULATED, lw=0.8)
    for some, marker, label in style.simulated_marks(rows):
        x = rows.simulated[some]
        axes.plot(x, y[some], marker, color=style.SIMULATED, ms=2.8, mew=0, label=label)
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


def outcome_lines(body: Flow, tables: Sequence[Table], across: Across) -> None:
    """Draw every outcome's chance against the swept number, in one chart."""
    body.text("Chance of each outcome", 9)
    axes, x = body.chart(min(2.8, max(1.9, body.width / 3))), np.array(across.labels)
    for (row,), colour, marker in zip(tables, COLOURS, MARKERS, strict=False):
        axes.plot(x, best_values(row), color=colour, lw=0.9)
        style.intervals(axes, x, row, colour, in_legend=False, shape=marker)
        if np.isnan(row.simulated).all():
            axes.plot(x, row.exact, marker, color=colour, ms=style.dot_size(len(x)), mew=0)
        axes.plot([], [], f"{marker}-", color=colour, lw=0.9, ms=3.5, mew=0, label=row.outcome[0])
    _scale(axes, row, (0, span_of(tables[0], tables)[1]), across)
    body.legend(axes)
    if np.isfinite(row.exact).all():
        body.text("The lines are exact.", style.SMALL, colour=style.MUTED)
    if np.isfinite(row.ci_low).any():
        body.text("The marks are simulated, with 95% intervals.", style.SMALL, colour=style.MUTED)


def lines(body: Flow, tables: Sequence[Table], across: Across) -> None:
    """Draw each measure against the swept number, in a chart of its own."""
    height = 1.9 if tables[1:] else min(2.8, max(1.9, body.width / 3))
    least = (2.2 if len(tables) == 3 else 3) * len(tables)
    for flow, table in _titled(body, tables, [1] * len(tables), least):
        _line(flow.chart(height), table.ravel(), span_of(table, tables), across)
    body.legend(*body.page.axes)


def multiples(body: Flow, tables: Sequence[Table], across: Across, names: Sequence[str]) -> None:
    """Draw each measure against the swept number, in a small chart for each other setting."""
    for table in tables:
        body.text(capitalised(table.label[0, 0]), 9, bold=True)
        for flow, row, name in zip(body.grid(len(names), 1.5), table, names, strict=True):
            flow.text(name, centred=True)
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
    _scale(axes, row, span, across)
    # Both axes or neither: with only one, a power law would look like something else.
    if x[0] > 0 and x[-1] >= 30 * x[0] and np.median(x) < x[-1] / 5 and low > 1e-9 * abs(high):
        axes.set_ylim(min(low / 1.3, high / 10), 1.3 * high)
        axes.set(xscale="log", yscale="log", xlabel=f"{across.words.noun} (log–log)")
        _log_ticks(axes.xaxis, x[0], x[-1], across.words.is_share)
        _log_ticks(axes.yaxis, *axes.get_ylim(), row.is_chance[0])


def _scale(axes: Axes, row: Table, span: Span, across: Across) -> None:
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
    body.text(capitalised(table.label[0, 0]), 9, bold=True)
    for flow, kind in zip(body.grid(len(kinds), 3.2), kinds, strict=True):
        blank = " (blank where there is none)" if np.isnan(table[kind]).any() else ""
        flow.text((FORMULA if kind == "formula" else kind) + blank)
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
    parts.scale(body, mesh, "", is_chance)
