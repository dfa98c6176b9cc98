"""How many rounds the race lasts."""

from typing import Any

import numpy as np

from riddlewalk.drawing import style
from riddlewalk.drawing.page import Flow, Page
from riddlewalk.game import Table
from riddlewalk.games.race.answer import how_long
from riddlewalk.games.race.figures.facts import setting
from riddlewalk.runs import Result
from riddlewalk.wording import amount, percent

BARS = 100
UNSHOWN = 0.002  # of the games, at most, beyond either end


def game_length(page: Page, result: Result) -> None:
    title = "The race: how long does a game last?"
    body = page.heading(title, setting(result), how_long(result.tables))
    last = histogram(body, result, height=min(3, max(1.9, body.width / 3)))
    note = f"The earliest possible win is in round {result.summary.fewest_rounds:,}."
    longer = 1 - share_over(result.tables["game_length"], "exact", np.array([last]))[0]
    if longer > 1e-6:
        note += f" About {percent(longer, 1)} of games go on past round {last:,}."
    body.text(note, style.SMALL, colour=style.MUTED)


def histogram(flow: Flow, result: Result, height: float) -> int:
    """Gives the last round that it shows."""
    table, summary = result.tables["game_length"], result.summary
    rows = np.searchsorted(np.cumsum(table.exact), [UNSHOWN, 1 - UNSHOWN])
    first, last = table.rounds_low[rows[0]], _highs(table)[rows[1]]
    first = 1 if first < last / 3 or last < 10 else first - 1
    last = int(max(last + 1, np.ceil(summary.exact_mean_rounds)))
    width = int(np.ceil((last - first + 1) / BARS))
    edges = np.arange(first - 1, last + width, width)  # each bar ends with its edge's round

    axes = flow.chart(height)
    shares = {"exact": np.diff(share_over(table, "exact", edges))}
    if result.run.trials:
        shares["simulated"] = np.diff(share_over(table, "simulated", edges))
        look: dict[str, Any] = {"fill": True, "color": style.SIMULATED, "alpha": 0.28}
        axes.stairs(shares["simulated"], edges + 0.5, label="simulated", **look)
    axes.stairs(shares["exact"], edges + 0.5, color=style.EXACT, lw=1.3, label="exact")
    for rounds, dashes, label in (
        (summary.median_rounds, "-", f"half by round {summary.median_rounds:,}"),
        (summary.exact_mean_rounds, "--", f"mean {amount(summary.exact_mean_rounds)}"),
        (summary.rounds_95, ":", f"95% by round {summary.rounds_95:,}"),
    ):
        axes.axvline(rounds, color=style.INK, lw=0.8, ls=dashes, label=label)
    axes.set(xlim=edges[[0, -1]] + 0.5, ylim=(0, 1.06 * np.max(list(shares.values()))))
    style.base_axis(axes, "round in which the game is won")
    style.value_axis(axes, f"games per {width:,} rounds" if width > 1 else "share of games")
    flow.legend(axes)
    return int(edges[-1])


def share_over(table: Table, kind: str, rounds: np.ndarray) -> np.ndarray:
    """Of the exact or the simulated games, by the end of each of these rounds."""
    known = [table.rounds_low[0] - 1, *_highs(table)]
    return np.interp(rounds, known, [0, *np.cumsum(table[kind])])


def _highs(table: Table) -> np.ndarray:
    """The open last row is taken to end where it begins."""
    return np.fmax(table.rounds_low, table.rounds_high)
