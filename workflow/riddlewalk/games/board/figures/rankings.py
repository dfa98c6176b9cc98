"""The figure `rankings`: the best and the worst placements, in as many rows as fit on a slide."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from riddlewalk.columns import column
from riddlewalk.drawing import style
from riddlewalk.drawing.lettering import fitted, width_of
from riddlewalk.drawing.page import Flow, Page
from riddlewalk.game import Table
from riddlewalk.games.board import answer
from riddlewalk.games.board.figures import tracks
from riddlewalk.games.board.game import board_of
from riddlewalk.games.track.figures import setting
from riddlewalk.games.track.rules import Jumps
from riddlewalk.runs import Result
from riddlewalk.wording import counted, percents

MOST_GAPS, MOST_OWN = 4, 5  # the most gaps, and placements of the user's own, that are shown
RANKED_ROWS = 12  # the most rows in all the rankings together
MOST_ROWS = 5  # the most in any one of them
ROW = 0.185  # inches for one placement
TITLE = 1.15  # rows that a group's title takes
GAP = 0.12  # inches between columns
NUMBERS = 7.5  # the size of type in the columns of numbers
VALUES = "exact", "simulated", "ci_low", "ci_high"


class Group(NamedTuple):
    """Some placements under one title."""

    title: str
    placements: Sequence[Sequence[int]]
    chances: Table  # a row for each placement


def rankings(page: Page, result: Result) -> None:
    """Draw each ranking's first rows, and the user's own placements, on one scale."""
    title, board = "The board game: where should the coins go?", board_of(result)
    body = page.heading(title, setting(result), rankings_finding(result))
    gaps = answer.distinct_gaps(board)[:MOST_GAPS]
    body.legend(_draw(body, _groups(result, gaps), board.jumps))
    notes = [] if board.overshoot == "leave" else [answer.USE_RACE]
    if hidden := len(answer.distinct_gaps(board)) - len(gaps):
        notes.append(f"The tables have the rankings for {counted(hidden, 'wider gap')} too.")
    if notes:
        body.text(" ".join(notes), style.SMALL, colour=style.MUTED)


def rankings_finding(result: Result) -> str:
    """Give the best and the worst placement, or the likeliest space if the best is no news."""
    board, tables = board_of(result), result.tables
    text = answer.ranking_sentence(board, tables["rankings"], board.min_gaps[0])
    if answer.last_space_is_best(board):
        text = answer.likeliest_sentence(board, tables["landing_probability"])
    return f"{answer.last_space_sentence(board)} {text}".strip()


def _groups(result: Result, gaps: tuple[int, ...]) -> list[Group]:
    """Return the best placements, the user's own, and the worst.

    If a coin on the last space always survives, the likeliest other spaces replace the best.
    """
    board, own = board_of(result), result.tables["placements"]
    most = min(MOST_ROWS, RANKED_ROWS // (2 * len(gaps)))

    def ranked(objective: str, gap: int) -> Group:
        rows = answer.ranking(result.tables["rankings"], objective, gap)[:most]
        tie = " (first place is tied)" if answer.is_tied(rows[0]) else ""
        return Group(answer.ranking_title(board, objective, gap) + tie, rows.placement, rows)

    groups = [ranked("best", gap) for gap in gaps]
    if answer.last_space_is_best(board):
        spaces = answer.likeliest_spaces(board, result.tables["landing_probability"])[:most]
        groups = [Group("The likeliest of the other spaces", spaces.space[:, None], spaces)]
    title = "Your placements" + (f" ({MOST_OWN} of {len(own):,})" if len(own) > MOST_OWN else "")
    groups.append(Group(title, own.placement[:MOST_OWN], own[:MOST_OWN]))
    groups += [ranked("worst", gap) for gap in gaps]
    return [group for group in groups if len(group.placements)]


def _draw(flow: Flow, groups: Sequence[Group], jumps: Jumps) -> Axes:
    """Draw the placements, bars and numbers. The x is in inches, and y counts rows from the top."""
    height = 1 + sum(TITLE + len(group.placements) for group in groups)
    axes = flow.canvas(flow.width, ROW * height)
    flow.top += 0.28  # for the scale
    axes.set(xlim=(0, flow.width), ylim=(height - 0.4, -0.4), yticks=[])
    axes.spines["left"].set_visible(False)
    write = partial(axes.text, va="center_baseline")
    rows: dict[float, Sequence[int]] = {}
    for group in groups:
        top = max(rows, default=0) + TITLE
        write(0, top, fitted(group.title, flow.width, 8, bold=True), size=8, weight="bold")
        rows |= {top + 0.95 + row: coins for row, coins in enumerate(group.placements)}
    taken = tracks.placements(axes, rows, (0.45 if flow.width > 5 else 0.36) * flow.width, jumps)
    left, right = max(taken, width_of("coins on", style.SMALL)) + GAP, flow.width

    values = {name: np.hstack([column(group.chances, name) for group in groups]) for name in VALUES}
    for name, cells in reversed(_number_columns(values["exact"], values["simulated"]).items()):
        colour = style.INK if name == "exact" else style.SIMULATED
        write(right, 0, name, ha="right", size=style.SMALL, color=style.MUTED)
        for y, cell in zip(rows, cells, strict=True):
            write(right, y, cell, ha="right", size=NUMBERS, color=colour)
        right -= GAP + width_of("\n".join([name, *cells]), NUMBERS)
    write(0, 0, "coins on", size=style.SMALL, color=style.MUTED)
    write(left, 0, "survival", size=style.SMALL, color=style.MUTED)
    _bars(axes, list(rows), values, left, right)
    return axes


def _number_columns(exact: np.ndarray, simulated: np.ndarray) -> dict[str, list[str]]:
    """Write the chances with the fewest decimals, up to three, that tell the exact ones apart."""
    different = len(set(percents(exact, 3, distinct=False)))
    decimals = next(n for n in (1, 2, 3) if len(set(percents(exact, n, False))) >= different)
    columns = {"exact": percents(exact, decimals, distinct=False)}
    if np.isfinite(simulated).any():
        columns["simulated"] = percents(simulated, decimals, distinct=False)
    return columns


def _bars(
    axes: Axes, y: list[float], values: dict[str, np.ndarray], left: float, right: float
) -> None:
    """Draw exact chances as bars and simulated ones as dots, from 0% at `left` to 100%."""
    length = right - left
    ticks = np.linspace(0, 1, 5 if length > 2.2 else 3 if length > 0.9 else 2)
    axes.set_xticks(left + length * ticks, map(style.as_percent, ticks))
    axes.spines["bottom"].set_bounds(left, right)
    exact, simulated, low, high = (left + length * values[name] for name in VALUES)
    axes.hlines(y, left, right, "#F0F0F0", lw=8)
    axes.hlines(y, left, exact, style.EXACT, alpha=0.6, lw=8, label="exact")
    if np.isfinite(simulated).any():
        axes.hlines(y, low, high, style.SIMULATED, lw=0.8)
        axes.plot(simulated, y, "o", c=style.SIMULATED, ms=3.5, mew=0, label=style.SIMULATED_LABEL)
