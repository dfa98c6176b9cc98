"""The figure `rankings`: the best and the worst placements, in as many rows as fit on a slide."""

from riddlewalk.drawing import style
from riddlewalk.drawing.page import Page
from riddlewalk.games.board import answer
from riddlewalk.games.board.figures.bars import Group, bars, height
from riddlewalk.games.board.figures.facts import board_of, is_tied, rankings_finding, setting
from riddlewalk.runs import Look, Result
from riddlewalk.wording import counted

MOST_GAPS, MOST_OWN = 4, 5  # the most gaps, and placements of the user's own, that are shown
RANKED_ROWS = 12  # the most rows in all the rankings together
MOST_ROWS = 5  # the most in any one of them
FOOT = 0.75  # inches for the legend, the notes and the margin


def rankings(page: Page, result: Result) -> None:
    """Draw each ranking's first rows, and the user's own placements, on one scale."""
    title, board = "The board game: where should the coins go?", board_of(result)
    body = page.heading(title, setting(result, with_coins=True), rankings_finding(result))
    gaps = answer.distinct_gaps(board)[:MOST_GAPS]
    rows = min(MOST_ROWS, RANKED_ROWS // (2 * len(gaps)))
    groups = _groups(result, gaps, rows)
    # A long heading leaves less room, so that the figure is still no taller than a slide is wide.
    while len(gaps) > 1 and body.top + height(groups) + FOOT > Look().figure_width:
        groups = _groups(result, gaps := gaps[:-1], rows)
    body.legend(bars(body, groups, board.jumps))
    notes = [] if board.overshoot == "leave" else [answer.USE_RACE]
    if hidden := len(answer.distinct_gaps(board)) - len(gaps):
        notes.append(f"The tables have the rankings for {counted(hidden, 'wider gap')} too.")
    if notes:
        body.text(" ".join(notes), style.SMALL, colour=style.MUTED)


def _groups(result: Result, gaps: tuple[int, ...], rows: int) -> list[Group]:
    """Return the best placements, the user's own, and the worst, with up to `rows` in a ranking.

    If a coin on the last space always survives, the likeliest other spaces replace the best.
    """
    board, own = board_of(result), result.tables["placements"]
    groups = [_ranked(result, "best", gap, rows) for gap in gaps]
    if answer.last_space_is_best(board):
        spaces = answer.likeliest_spaces(board, result.tables["landing_probability"])[:rows]
        singles = [[space] for space in spaces.space]
        groups = [Group("The likeliest of the other spaces", singles, spaces, is_stressed=True)]
    title = "Your placements" + (f" ({MOST_OWN} of {len(own):,})" if len(own) > MOST_OWN else "")
    groups.append(Group(title, own.placement[:MOST_OWN], own[:MOST_OWN], is_own=True))
    groups += [_ranked(result, "worst", gap, rows) for gap in gaps]
    return [group for group in groups if len(group.placements)]


def _ranked(result: Result, objective: str, gap: int, most: int) -> Group:
    board, rows = board_of(result), answer.ranking(result.tables["rankings"], objective, gap)[:most]
    title = answer.ranking_title(board, objective, gap)
    title += " (first place is tied)" if is_tied(rows[0]) else ""
    is_in_finding = gap == board.min_gaps[0] and not answer.last_space_is_best(board)
    return Group(title, rows.placement, rows, is_stressed=is_in_finding)
