"""The board game's figures."""

from collections.abc import Sequence

from riddlewalk.figures import style
from riddlewalk.figures.board.facts import board_of
from riddlewalk.figures.board.landing import landing_probability, unsettled
from riddlewalk.figures.board.rankings import rankings, tracks
from riddlewalk.figures.page import Flow
from riddlewalk.figures.sweep import MOST_CURVES, Measure, curves
from riddlewalk.games.protocol import column
from riddlewalk.runs import Result

FIGURES = {"rankings": rankings, "landing_probability": landing_probability}
MOST_TRACKS = 30


def measures(result: Result) -> list[Measure]:
    table, found = result.tables["rankings"], []
    for objective in ("best", "worst"):
        rows = table[table.objective == objective]
        exact, simulated, low, high = (
            column(rows, name)[0] for name in ("exact", "simulated", "ci_low", "ci_high")
        )
        found.append(Measure(f"survival of the {objective} placement", exact, simulated, low, high))
    return found


def detail(body: Flow, results: Sequence[Result], names: Sequence[str]) -> None:
    boards = list(map(board_of, results))
    gaps = {board.min_gaps[0] for board in boards}
    if gaps != {1}:
        apart = (
            f"at least {min(gaps)} apart"
            if len(gaps) == 1
            else "as far apart as the least of `min_gaps` says"
        )
        body.text(f"The coins are {apart}.", colour=style.MUTED)
    if len(results) <= MOST_TRACKS:
        body.top += 0.1
        body.text("The best placement", 9)
        firsts = [result.tables["rankings"][0] for result in results]
        labels = [
            name + (" (tied)" if "tied" in first.dtype.names and first.tied else "")
            for name, first in zip(names, firsts, strict=True)
        ]
        placements = [first.placement for first in firsts]
        tracks(body, placements, labels, max(10, *map(max, placements)))
    if len(results) <= MOST_CURVES and len({(b.die, b.jumps, b.overshoot) for b in boards}) > 1:
        spaces, lines = max(map(unsettled, results)), []
        for result, name in zip(results, names, strict=True):
            table, period = result.tables["landing_probability"][:spaces], result.summary.period
            table = table[table.space % period == 0]  # a zigzag would hide the other curves
            lines.append(
                (
                    name + (f" (multiples of {period}; 0 between)" if period > 1 else ""),
                    table.space,
                    table,
                )
            )
        axes = curves(body, "The chance of landing on each space", lines)
        style.base_axis(axes, "space")
        style.value_axis(axes, "")
