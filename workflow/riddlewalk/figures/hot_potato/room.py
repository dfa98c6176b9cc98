"""Hot potato off the circle: a map of the chances, and a map of one game."""

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import Normalize, to_rgba

from riddlewalk.figures import parts, style
from riddlewalk.figures.hot_potato.facts import first_holds, potato, seat_names, who
from riddlewalk.figures.hot_potato.floor import FILL, Floor
from riddlewalk.figures.lettering import width_of
from riddlewalk.figures.page import GUTTER, Flow
from riddlewalk.games.hot_potato.best_seats import equal_to
from riddlewalk.games.protocol import Table, column
from riddlewalk.runs import Result
from riddlewalk.wording import counted, margin, percent

MOST_PASSES = 5000  # in a sample game whose links are drawn


def room(body: Flow, result: Result) -> None:
    floor, names = Floor.of(potato(result)), seat_names(result)
    if not result.run.trials:
        _chances(body, floor, result)
        return
    # Side by side, unless it takes the whole width to make names and chances readable.
    wanted = max(0.42, np.quantile([width_of(name, 7) for name in names], 0.9)) / FILL / 0.95
    half, whole = (floor.pitch(width, 3)[0] for width in ((body.width - GUTTER) / 2, body.width))
    with body.split(1, 1, least=6 if half >= wanted or whole < 0.2 else np.inf) as (left, right):
        _chances(left, floor, result)
        _sample_game(
            right,
            floor,
            result,
            result.tables["sample_path"],
            1 if left is right else _lines(result),
        )


def _lines(result: Result) -> int:
    return 1 + bool(result.run.trials) + (not np.isnan(result.summary.exact_mean_passes))


def _chances(flow: Flow, floor: Floor, result: Result) -> None:
    table, trials = result.tables["win_probability"], result.run.trials
    values = table.simulated if trials else table.exact
    teacher, *names = seat_names(result)
    texts = [
        [name, percent(value, 3), f"({percent(exact, 3)})"][: _lines(result)]
        for name, value, exact in zip(names, values, table.exact, strict=True)
    ]
    # From 0, so that seats that differ only by luck look alike.
    colours = ScalarMappable(Normalize(0, style.extent(table)[1]), parts.SCALE)
    flow.text(
        f"Each seat in {counted(trials, 'game')}" if trials else "Each seat, exactly",
        9,
        centred=True,
    )
    axes, _, written = floor.draw(
        flow, [to_rgba(style.INK), *colours.to_rgba(values)], [[teacher], *texts]
    )
    label = "exact chance of winning"
    if trials:
        has_exact = written and written[1].get_text().endswith("%)")
        label = (
            f"simulated chance of winning{' (exact in brackets)' if has_exact else ''}; 95%"
            f" intervals reach {margin(table)}"
        )
    if not np.isnan(seat := column(result.tables["summary"], "best_seat")[0]):
        best = equal_to(potato(result).room, result.summary.best_chance, table.exact) or [int(seat)]
        if len(best) < len(table):
            axes.add_collection(
                PolyCollection(
                    list(floor.outlines[best]),
                    facecolors="none",
                    edgecolors=style.MARK,
                    lw=1.8,
                    zorder=2.5,
                    clip_on=False,
                ),
                autolim=False,
            )
            label += f". The best {'seats are' if best[1:] else 'seat is'} outlined"
    parts.scale(flow, colours, label)
    flow.legend(axes, centred=True)


def _sample_game(flow: Flow, floor: Floor, result: Result, path: Table, lines: int) -> None:
    reached, winner = first_holds(path, len(floor.places))
    passes = path.step[-1]
    scale = ScalarMappable(Normalize(0, max(1, passes)), "Purples")
    colours = scale.to_rgba(np.minimum(reached, passes))
    colours[[0, winner]] = to_rgba(style.INK), to_rgba(style.MARK)
    flow.text(
        f"One game: {counted(passes, 'pass', 'passes')}, won by {who(result, winner)}",
        9,
        centred=True,
    )
    axes, _, written = floor.draw(flow, colours, [[name] for name in seat_names(result)], lines)
    if not written:
        axes.plot(
            *floor.places[winner], "*", color=style.MARK, ms=10, mew=0, zorder=3, clip_on=False
        )
    label = "pass on which a seat first held the potato"
    if passes == len(path) - 1 and passes <= MOST_PASSES:
        pairs, uses = np.unique(
            np.sort(np.c_[path.seat[:-1], path.seat[1:]]), axis=0, return_counts=True
        )
        widths = 0.3 + min(4, 12 * floor.pitch(flow.width, lines)[1]) * uses / uses.max(initial=4)
        used = LineCollection(
            list(floor.places[pairs]), colors=style.SIMULATED, linewidths=widths, zorder=1
        )
        axes.add_collection(used, autolim=False)
        label += "; thicker links carried it more often"
    parts.scale(flow, scale, label, is_chance=False)
