"""The figures `race`, which has the board beside each player's chance, and `game_length`."""

from riddlewalk.drawing import parts, style
from riddlewalk.drawing.lengths import histogram
from riddlewalk.drawing.page import Flow, Page
from riddlewalk.games.race.answer import Effects, chance_texts, how_long, who_wins
from riddlewalk.games.race.figures import board
from riddlewalk.games.race.game import race_of
from riddlewalk.games.track.figures import setting
from riddlewalk.runs import Result
from riddlewalk.wording import amount, counted

LENGTHS_TEXT = 1.18  # inches for the title, axis and legend of the chart of lengths


def race(page: Page, result: Result) -> None:
    """Draw the panels that were asked for, or else as many as suit the board."""
    rules, chosen = race_of(result), page.look.chosen(result.run.game.panels)
    is_bare = rules.length > board.MOST_SPACES and not (rules.jumps or rules.miss_turns)
    panels = chosen or ("length" if is_bare else "board", "chances")
    body = _heading(page, result, chosen or ("length", "chances"))
    widths = [5, 3] if "board" in panels or not chosen else [1, 1]
    with body.split(*widths[: len(panels)], least=5.6) as columns:
        left, right = columns[0], columns[-1]
        for name, flow in zip(panels, [left, right, right], strict=False):
            if name == "board":
                _board(flow, result)
            elif name == "chances":
                _chances(flow, result, is_alone=len(panels) == 1)
            else:
                _lengths(flow, result)
        # The lengths have a figure of their own, and are added here if the board leaves room.
        if not chosen and (room := left.top - right.top - LENGTHS_TEXT) > 0.7:
            _lengths(right, result, height=min(room, 0.7 * right.width))


def _heading(page: Page, result: Result, panels: tuple[str, ...]) -> Flow:
    """Write a title and a finding that speak only of these panels."""
    rules, tables, is_board = race_of(result), result.tables, panels == ("board",)
    bare = f"The board has {counted(rules.length, 'space')}, and no ladder or chute."
    questions = {
        "board": ("the board", Effects(tables).main_sentence() or bare),
        "chances": ("who wins?", who_wins(rules, tables) or "The only player always wins."),
        "length": ("how long does a game last?", how_long(rules, tables)),
    }
    told = [questions[name] for name in panels if is_board or name != "board"]
    title = "The race: " + ("how long, and who wins?" if len(told) > 1 else told[0][0])
    finding = " ".join(sentence for _, sentence in told)
    return page.heading(title, setting(result, with_games=not is_board), finding)


def _board(flow: Flow, result: Result) -> None:
    rules = race_of(result)
    draw = board.printed_board if rules.length <= board.MOST_SPACES else board.long_board
    draw(flow, rules)


def _lengths(flow: Flow, result: Result, height: float | None = None) -> None:
    flow.text("Length of a game", 9)
    _histogram(flow, result, height)


def _chances(flow: Flow, result: Result, is_alone: bool = False) -> None:
    """Draw a bar for each player. They start from zero, so nearly equal chances look equal."""
    flow.text("Chance of winning", 9)
    table = result.tables["win_probability"]
    height = len(table) * (0.3 if len(table) <= 8 else 0.18)
    axes = flow.chart(max(height, is_alone * min(0.6 * len(table), flow.width / 3)), 0.3)
    chances = enumerate(chance_texts(race_of(result), result.tables), 1)
    parts.chance_bars(axes, table, [f"Player {player}: {chance}" for player, chance in chances])
    if len(table) > 1:
        axes.axvline(1 / len(table), color=style.INK, lw=0.7, ls="--", label="an equal share")
    flow.legend(axes)
    flow.top += 0.12


def game_length(page: Page, result: Result) -> None:
    """Draw the distribution of a game's length, and say how early it can be won."""
    title = "The race: how long does a game last?"
    body = page.heading(title, setting(result), how_long(race_of(result), result.tables))
    _histogram(body, result)
    note = f"The earliest possible win is in round {result.summary.fewest_rounds:,}."
    body.text(note, style.SMALL, colour=style.MUTED)


def _histogram(flow: Flow, result: Result, height: float | None = None) -> None:
    """Draw the histogram of rounds, marked with the median, the mean and the 95th percentile."""
    summary = result.summary
    marks = [
        (summary.median_rounds, "-", f"half by round {summary.median_rounds:,}"),
        (summary.exact_mean_rounds, "--", f"mean {amount(summary.exact_mean_rounds)}"),
        (summary.rounds_95, ":", f"95% by round {summary.rounds_95:,}"),
    ]
    histogram(flow, result.tables["game_length"], "rounds", marks, height)
