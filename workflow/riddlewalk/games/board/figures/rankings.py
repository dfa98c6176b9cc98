"""The best and worst placements on one scale, with as many rows as fit on a slide."""

from riddlewalk.drawing import style
from riddlewalk.drawing.page import Page
from riddlewalk.games.board.answer import (
    USE_RACE,
    SureSpaces,
    distinct_gaps,
    ranking,
    ranking_title,
)
from riddlewalk.games.board.figures.bars import Group, bars, height
from riddlewalk.games.board.figures.facts import (
    board_of,
    is_tied,
    rankings_finding,
    setting,
    sure_spaces,
)
from riddlewalk.runs import Look, Result
from riddlewalk.wording import counted

MOST_GAPS, MOST_OWN = 4, 5  # the tables have the rest
RANKED_ROWS = 12  # in all the rankings together
MOST_ROWS = 5  # in any one of them
FOOT = 0.75  # inches for the legend, the notes and the margin


def rankings(page: Page, result: Result) -> None:
    body = page.heading(
        "The board game: where should the coins go?",
        setting(result, with_coins=True),
        rankings_finding(result),
    )
    board, sure = board_of(result), sure_spaces(result)
    gaps, own = distinct_gaps(board)[:MOST_GAPS], min(MOST_OWN, len(result.tables["placements"]))
    rows = min(MOST_ROWS, RANKED_ROWS // (2 * len(gaps)))
    groups = _groups(result, sure, gaps, rows, own)
    # A long heading leaves less room, so that the figure is still no taller than a slide is wide.
    while len(gaps) > 1 and body.top + height(groups) + FOOT > Look().figure_width:
        groups = _groups(result, sure, gaps := gaps[:-1], rows, own)
    body.legend(bars(body, groups, board.jumps))
    notes = [USE_RACE] if sure.spaces and not board.is_straight else []
    if hidden := len(distinct_gaps(board)) - len(gaps):
        notes.append(f"The tables have the rankings for {counted(hidden, 'wider gap')} too.")
    if notes:
        body.text(" ".join(notes), style.SMALL, colour=style.MUTED)


def _groups(
    result: Result, sure: SureSpaces, gaps: tuple[int, ...], rows: int, own: int
) -> list[Group]:
    """The best, the user's own, and the worst. Placements that cannot fail are no news."""
    table, yours = result.tables["rankings"], result.tables["placements"]
    groups = []
    if sure.decide(table.placement[0]) and len(spaces := sure.likeliest_others(rows)):
        singles = [[space] for space in spaces.space]
        groups.append(Group("The likeliest of the other spaces", singles, spaces, is_stressed=True))
    groups += [_ranked(result, sure, "best", gap, rows) for gap in gaps]
    if own:
        title = "Your placements" + (f" ({own} of {len(yours):,})" if len(yours) > own else "")
        groups.append(Group(title, yours.placement[:own], yours[:own], is_own=True))
    groups += [_ranked(result, sure, "worst", gap, rows) for gap in gaps]
    return [group for group in groups if len(group.placements)]


def _ranked(result: Result, sure: SureSpaces, objective: str, gap: int, most: int) -> Group:
    table = result.tables["rankings"]
    rows = ranking(table, objective, gap)[:most]
    title = ranking_title(board_of(result), objective, gap)
    title += " (first place is tied)" if is_tied(rows[0]) else ""
    if objective == "best":
        rows = rows[[not sure.decide(coins) for coins in rows.placement]]
    is_named = gap == board_of(result).min_gaps[0] and not sure.decide(table.placement[0])
    return Group(title, rows.placement, rows, is_stressed=is_named)
