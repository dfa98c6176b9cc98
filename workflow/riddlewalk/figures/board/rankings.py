"""The best and worst placements, each as coins on a track beside its chance."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from riddlewalk.figures import style
from riddlewalk.figures.board.facts import board_of, setting
from riddlewalk.figures.board.landing import CHUTE, LADDER
from riddlewalk.figures.lettering import fitted, width_of
from riddlewalk.figures.page import Flow, Page
from riddlewalk.figures.parts import ROW, dot_rows, name_rows
from riddlewalk.games.board.answer import needing, ranking_title
from riddlewalk.games.board.rules.board import Board
from riddlewalk.games.protocol import Table, column
from riddlewalk.runs import Result
from riddlewalk.wording import counted, percents, spaced

MOST_ROWS = 10  # of a ranking, and of the user's own placements; the tables have them all
LONGEST_TRACK = 60  # with a mark for each space
WITH_TRACKS = 5.2  # inches; a narrower list gives its placements as numbers


def rankings(page: Page, result: Result) -> None:
    board, table, own = board_of(result), result.tables["rankings"], result.tables["placements"]
    coins = counted(board.coins, "coin") + (f", {needing(board)}" if board.need != 1 else "")
    body = page.heading("The board game: where should the coins go?", f"{coins}, {setting(result)}")
    body.text(
        "Each row gives the coins' spaces, and the exact chance of surviving.", colour=style.MUTED
    )
    body.top += 0.05
    lists = []
    for objective in ("best", "worst"):
        for gap in board.min_gaps:
            rows = table[(table.objective == objective) & (table.min_gap == gap)]
            ranks = [
                f"{rank}=" if is_tied == 1 else str(rank)
                for rank, is_tied in zip(rows.rank, column(rows, "tied"), strict=True)
            ]
            tie = ": first place is tied" if ranks[0] == "1=" else ""
            lists.append(
                (
                    ranking_title(objective, gap) + _part(rows) + tie,
                    rows[:MOST_ROWS],
                    ranks[:MOST_ROWS],
                )
            )
    furthest = max(p[-1] for _, rows, _ in lists for p in rows.placement)
    drawn = []
    if len(own):  # under the optimum, on the same scale
        names = own.dtype.names
        rows = np.rec.fromarrays(
            [np.concatenate([table[name][:1], own[name][:MOST_ROWS]]) for name in names],
            formats=None,
            names=names,
        )
        furthest = max(furthest, *(p[-1] for p in rows.placement))
        drawn += _listing(
            body,
            board,
            "Your placements, under the best" + _part(own),
            rows,
            ["best"] + [""] * (len(rows) - 1),
            furthest,
        )
    for flow, listing in zip(body.grid(len(lists), 5.9), lists, strict=True):
        drawn += _listing(flow, board, *listing, furthest)
    body.legend(*drawn)


def _part(rows: Table) -> str:
    return f" (first {MOST_ROWS} of {len(rows):,})" if len(rows) > MOST_ROWS else ""


def _listing(
    flow: Flow, board: Board, title: str, rows: Table, ranks: list[str], furthest: int
) -> list[Axes]:
    flow.text(title, 9, bold=True)
    chances = percents(rows.exact, 3)
    if flow.width < WITH_TRACKS:
        room = 0.6 * flow.width - width_of(f"best:  {max(chances, key=len)}   ", style.SMALL)
        names = [
            f"{rank and rank + ':'} {fitted(spaced(placement, 80), room, style.SMALL)}   {chance}"
            for rank, placement, chance in zip(ranks, rows.placement, chances, strict=True)
        ]
        return [dot_rows(flow, rows, names, share=0.7)]
    with flow.split(3, 2, least=0) as (left, right):
        last = furthest if furthest <= 30 else max(p[-1] for p in rows.placement)
        track = tracks(left, rows.placement, ranks, max(min(10, board.length), last), board.jumps)
        return [dot_rows(right, rows, chances), track]


def tracks(
    flow: Flow,
    placements: Sequence[list[int]],
    names: Sequence[str],
    last: int,
    jumps: Sequence[tuple[int, int]] = (),
) -> Axes:
    """Spaces 1 to `last` for each placement. Numbers go on the coins, or before a crowded track."""
    axes, rows = flow.chart(ROW * len(placements), 0.3), np.arange(len(placements))
    names = [fitted(name, 0.35 * flow.width, style.SMALL) for name in names]
    size = 72 * (flow.width - 0.3 - max(width_of(name, style.SMALL) for name in names)) / last
    is_numbered = size >= (7.5 if last < 100 else 11)
    if not is_numbered:
        numbers = [
            fitted(spaced(placement, 80), 0.35 * flow.width, style.SMALL)
            for placement in placements
        ]
        names = [f"{name and name + ':'} {text}" for name, text in zip(names, numbers, strict=True)]
    size = float(np.clip(size if is_numbered else 0.7 * size, 3, 10.5))
    axes.hlines(rows, 0.5, last + 0.5, color=style.FAINT, lw=0.6)
    if last <= LONGEST_TRACK:
        x, y = np.meshgrid(np.arange(1, last + 1), rows)
        axes.plot(x.ravel(), y.ravel(), "|", color=style.FAINT, ms=4, mew=0.6)
    for side, colour, label in ((1, LADDER, "foot of a ladder"), (-1, CHUTE, "top of a chute")):
        if starts := [start for start, end in jumps if start <= last and (end - start) * side > 0]:
            axes.vlines(starts, -0.5, len(rows) - 0.5, color=colour, lw=0.5, alpha=0.6, label=label)
    y, x = np.array([(row, coin) for row, coins in enumerate(placements) for coin in coins]).T
    axes.plot(x, y, "o", ms=size, mfc="#F5C767", mec="#9A6A00", mew=0.4, clip_on=False)
    for row, coin in zip(y, x, strict=True) if is_numbered else ():
        axes.text(
            coin,
            row,
            coin,
            ha="center",
            va="center_baseline",
            size=min(6, size * 0.62) * (1 if coin < 100 else 0.8),
        )
    axes.set_xlim(0.5, last + 0.5)
    axes.set_xticks([] if is_numbered else [1, last], [] if is_numbered else ["1", f"{last:,}"])
    name_rows(axes, names)
    axes.spines["bottom"].set_visible(False)
    return axes
