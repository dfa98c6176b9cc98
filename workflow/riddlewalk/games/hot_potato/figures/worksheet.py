"""A page to hand out before the answer is known: guess the best desk, then tally real games."""

from math import ceil
from typing import Any

import numpy as np

from riddlewalk.drawing.lettering import fitted
from riddlewalk.drawing.page import MARGIN, Flow, Page
from riddlewalk.drawing.style import ON_WHITE
from riddlewalk.games.hot_potato.figures.facts import potato, rim_names, seat_names
from riddlewalk.games.hot_potato.figures.floor import Floor
from riddlewalk.games.hot_potato.figures.wheel import wheel
from riddlewalk.games.hot_potato.rules import Room
from riddlewalk.runs import Result

WIDTH, HEIGHT = 7.2, 9.7  # inches: within the margins of both A4 and Letter
BLACK, WHITE = "black", (1, 1, 1, 1)
LOWEST_ROW, HIGHEST_ROW = 0.22, 0.42  # inches, for a row of the table of tallies
MOST_LISTED = 48  # a larger class gets an empty table, and writes in its winners
LAST_LINE = 0.45  # inches that are kept free below the table
MOST_RULES = 8  # the most ways to pass that the page spells out
TICK_BOX: dict[str, Any] = {"ms": 6.5, "mfc": "white", "mec": BLACK, "mew": 0.6, "zorder": 3}
DRAW = "have a calculator pick a random whole number from 1 to"


def worksheet(page: Page, result: Result) -> None:
    """Draw the worksheet. It always fills one page, whatever `figure_width` is."""
    page.look = page.look._replace(figure_width=WIDTH)
    page.set_figwidth(WIDTH)
    page.body = body = Flow(page, MARGIN, WIDTH - 2 * MARGIN, MARGIN)
    page.finding = "A worksheet: guess the best desk, then play and tally the wins."
    teacher, *students = seat_names(result)
    in_table = students if len(students) <= MOST_LISTED else [""] * 24
    room, columns = potato(result).room, 2 if len(in_table) <= 16 else 3
    if room.passes and len(in_table) > 36:  # so many names need the height for their circle
        columns = 4
    rows = ceil(len(in_table) / columns)

    body.text(page.look.title or "Hot potato: where would you sit?", 14, bold=True, colour=BLACK)
    _paragraph(body, f"Name: {'_' * 44}     Date: {'_' * 20}", above=0.15)
    starter = "The teacher" if teacher.casefold() == "teacher" else teacher
    way, place = ("on", "seat") if room.passes else ("along one of their lines", "desk")
    rules = f"{starter} starts with the potato. Whoever holds it passes it {way}, at random."
    until = " Play on until the winner has held it too." if room.everyone else ""
    _paragraph(body, f"{rules} The last student who has never held it wins.{until}")
    _paragraph(body, f"To choose a pass: {how_to_choose(room)}")
    _paragraph(body, f"1. Guess. Tick the {place} that you think will win most often.", bold=True)
    picture = _circle if room.passes else _room
    picture(body, result, HEIGHT - body.top - rows * LOWEST_ROW - LAST_LINE - 1.1)
    _paragraph(body, f"I think so because {'_' * 76}", above=0.2)
    task = "make a mark beside the winner" if in_table is students else "write in the winner"
    _paragraph(body, f"2. Play. After each game, {task}.", bold=True)
    _table(body, in_table, columns, min(HIGHEST_ROW * rows, HEIGHT - body.top - LAST_LINE - 0.1))
    _paragraph(body, f"Games played: {'_' * 10}     Most wins: {'_' * 40}", above=0.15)
    body.top = HEIGHT - MARGIN


def how_to_choose(room: Room) -> str:
    """Tell the students how to choose a pass at random, with a coin or a die if one will do."""
    if not room.passes:
        if max(map(len, room.moves)) <= 6:
            return "number your lines from 1, and roll a die until it shows one of those numbers."
        return f"number your lines from 1, and {DRAW} the last of them."
    total = sum(weight for _, weight in room.passes)
    ways = [_way(offset) for offset, _ in room.passes]
    if len(ways) == 1:
        return f"there is no choice. Always {ways[0]}."
    if total == 2:
        return f"toss a coin. Heads: {ways[0]}. Tails: {ways[1]}."
    faces, last, rules = max(1, 6 // total), 0, []
    for way, (_, weight) in zip(ways, room.passes, strict=True):
        first, last = last + 1, last + faces * weight
        rules.append(f"{first:,}{f'–{last:,}' * (last > first)}: {way}.")
    if last < 6:
        rules.append("Otherwise, roll again.")
    if len(rules) > MOST_RULES:
        rules[MOST_RULES - 1 :] = ["Ask your teacher for the others."]
    return " ".join(["roll a die." if last <= 6 else f"{DRAW} {last:,}.", *rules])


def _way(offset: int) -> str:
    places = f"{abs(offset):,} places " if abs(offset) > 1 else ""
    return f"pass {places}to your {'left' if offset < 0 else 'right'}" if offset else "keep it"


def _paragraph(body: Flow, text: str, bold: bool = False, above: float = 0.1) -> None:
    body.top += above
    body.text(text, 10, bold=bold, colour=BLACK)


def _circle(body: Flow, result: Result, height: float) -> None:
    """Draw the circle of seats with a box to tick at each, in at most `height` inches."""
    seats, names = potato(result).room.seats, rim_names(result)
    angles = 2 * np.pi * np.arange(seats) / seats
    axes = wheel(body, angles, names, most_numbers=60, widest=min(height - 0.2, 5.2))
    axes.set_ylim(0, 1)
    if names:
        axes.plot(angles[1:], np.full(seats - 1, 0.92), "o", **TICK_BOX)
    text = "Everyone faces the middle,\nso left is clockwise."
    axes.text(0, 0, text, ha="center", va="center", size=7, bbox=ON_WHITE | {"alpha": 1})


def _room(body: Flow, result: Result, height: float) -> None:
    """Draw the seating plan with a box to tick on each desk, in at most `height` inches."""
    floor = Floor.of(potato(result))
    pitch = floor.pitch(body.width, 5, tallest=min(height, 4.8))
    # Each name has an empty line below it, for the circle to tick.
    teacher, *students = seat_names(result)
    has_circles = pitch.min() >= 0.3
    texts = [[teacher], *([name, " "] if has_circles else [name] for name in students)]
    body.top += 0.08
    axes, desks, written = floor.draw(body, np.tile(WHITE, (len(texts), 1)), texts, pitch, BLACK)
    widths = np.full(len(texts), min(0.8, 4 * pitch[0]))
    widths[0] *= 2.5  # the teacher's
    desks.set(edgecolor=BLACK, linewidth=widths)
    if has_circles:
        centres = floor.outlines[1:, :2].mean(axis=1) + np.array([0, 0.085 / pitch[1]])
        axes.plot(*centres.T, "o", **TICK_BOX)
    if not written:
        body.text("The desks are too small to name. The square is the teacher's.", colour=BLACK)


def _table(body: Flow, names: list[str], columns: int, height: float) -> None:
    """Draw the table of tallies. Each row has a place for a name, and a wider one for marks."""
    rows, width = ceil(len(names) / columns), body.width / columns
    body.top += 0.05
    axes = body.canvas(body.width, height)
    axes.set(xlim=(0, columns), ylim=(rows, 0))
    axes.set_axis_off()
    axes.hlines(range(rows + 1), 0, columns, BLACK, lw=0.5, clip_on=False)
    axes.vlines(range(columns + 1), 0, rows, BLACK, lw=1.2, clip_on=False)
    axes.vlines(np.arange(columns) + 0.48, 0, rows, BLACK, lw=0.5)
    for index, name in enumerate(names):
        column, row = divmod(index, rows)
        text = fitted(name, 0.44 * width, 8)
        axes.text(column + 0.02, row + 0.5, text, size=8, va="center", color=BLACK)
