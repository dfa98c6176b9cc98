"""The main figure, with the board beside each player's chance, and that of a game's length."""

from typing import Any

import numpy as np

from riddlewalk.drawing import parts, style
from riddlewalk.drawing.lengths import histogram
from riddlewalk.drawing.page import Flow, Page
from riddlewalk.games.race.answer import Effects, chance_texts, how_long, who_wins
from riddlewalk.games.race.figures import board
from riddlewalk.games.race.figures.facts import missed_turns, race_of, setting
from riddlewalk.runs import Result
from riddlewalk.wording import amount, counted, listed

LENGTHS_TEXT = 1.3  # inches for the title, axis and legend of the chart of lengths


def race(page: Page, result: Result) -> None:
    if chosen := page.look.chosen(result.run.game.panels):
        _chosen_panels(page, result, chosen)
        return
    rules, tables = race_of(result), result.tables
    finding = f"{how_long(rules, tables)} {who_wins(rules, tables)}".strip()
    body = page.heading("The race: how long, and who wins?", setting(result), finding)
    with body.split(5, 3, least=5.6) as (left, right):
        if rules.track.length <= board.MOST_SPACES or rules.track.jumps or missed_turns(rules):
            _board(left, result)
        else:  # a long, bare track has nothing to show
            _lengths(left, result, height=2)
        _chances(right, result)
        # The lengths have a figure of their own, and are added here if the board leaves room.
        if (room := left.top - right.top - LENGTHS_TEXT) > 0.7:
            right.top += 0.12
            _lengths(right, result, height=min(room, 0.7 * right.width))


def _chosen_panels(page: Page, result: Result, chosen: tuple[str, ...]) -> None:
    """The title and the finding speak only of those panels."""
    rules, tables = race_of(result), result.tables
    bare = f"The board has {counted(rules.track.length, 'space')}, and no ladder or chute."
    jumps = Effects(tables).main_sentence() or bare
    words = {
        "board": ("the board", jumps if chosen == ("board",) else ""),
        "chances": ("who wins?", who_wins(rules, tables) or "The only player always wins."),
        "length": ("how long does a game last?", how_long(rules, tables)),
    }
    titles, findings = zip(*(words[name] for name in chosen), strict=True)
    title = listed([text.rstrip("?") for text in titles])
    body = page.heading(
        f"The race: {title}{'?' * titles[-1].endswith('?')}",
        setting(result, with_games=chosen != ("board",)),
        " ".join(findings).strip(),
    )
    with body.split(
        *([5, 3] if "board" in chosen else [1, 1])[: len(chosen)], least=5.6
    ) as columns:
        for name, flow in zip(chosen, [*columns, columns[-1]], strict=False):
            if name == "board":
                _board(flow, result)
            elif name == "chances":
                _chances(flow, result, is_alone=len(chosen) == 1)
                flow.top += 0.12 * ("length" in chosen)
            else:
                _lengths(flow, result, height=min(3, max(1.9, flow.width / 3)))


def _board(flow: Flow, result: Result) -> None:
    rules = race_of(result)
    draw = board.printed_board if rules.track.length <= board.MOST_SPACES else board.long_board
    draw(flow, rules)


def _lengths(flow: Flow, result: Result, height: float) -> None:
    flow.text("Length of a game", 9)
    _histogram(flow, result, height)


def _chances(flow: Flow, result: Result, is_alone: bool = False) -> None:
    """Bars from zero, so that nearly equal chances look it."""
    flow.text("Chance of winning", 9)
    table = result.tables["win_probability"]
    rows, fair = np.arange(len(table)), 1 / len(table)
    height = len(table) * (0.3 if len(table) <= 8 else 0.18)
    axes = flow.chart(max(height, is_alone * min(0.6 * len(table), flow.width / 3)), 0.3)
    axes.barh(rows, table.exact, 0.7, color=style.EXACT, alpha=0.6, label="exact")
    if "simulated" in table.dtype.names:
        axes.hlines(rows, table.ci_low, table.ci_high, color=style.SIMULATED, lw=0.8)
        dots: dict[str, Any] = {"color": style.SIMULATED, "ms": 3, "mew": 0, "clip_on": False}
        axes.plot(table.simulated, rows, "o", label=style.SIMULATED_LABEL, **dots)
    if len(table) > 1:
        axes.axvline(fair, color=style.INK, lw=0.7, ls="--", label="an equal share")
    chances = chance_texts(race_of(result), result.tables)
    parts.name_rows(axes, [f"Player {row + 1}: {chances[row]}" for row in rows])
    axes.set_xlim(0, min(1, 1.08 * style.extent(table)[1]))
    style.base_axis(axes, "", is_chance=True)
    flow.legend(axes)


def game_length(page: Page, result: Result) -> None:
    title = "The race: how long does a game last?"
    body = page.heading(title, setting(result), how_long(race_of(result), result.tables))
    _histogram(body, result, height=min(3, max(1.9, body.width / 3)))
    note = f"The earliest possible win is in round {result.summary.fewest_rounds:,}."
    body.text(note, style.SMALL, colour=style.MUTED)


def _histogram(flow: Flow, result: Result, height: float) -> None:
    summary = result.summary
    marks = [
        (summary.median_rounds, "-", f"half by round {summary.median_rounds:,}"),
        (summary.exact_mean_rounds, "--", f"mean {amount(summary.exact_mean_rounds)}"),
        (summary.rounds_95, ":", f"95% by round {summary.rounds_95:,}"),
    ]
    histogram(flow, result.tables["game_length"], "rounds", marks, height)
