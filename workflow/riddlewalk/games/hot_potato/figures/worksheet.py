"""A page to hand out before the answer is known: guess the best desk, then tally real games."""

from math import ceil

import numpy as np
from matplotlib.collections import LineCollection

from riddlewalk.drawing.lettering import fitted
from riddlewalk.drawing.page import MARGIN, Flow, Page
from riddlewalk.games.hot_potato.figures.facts import potato, seat_names
from riddlewalk.games.hot_potato.figures.floor import Floor
from riddlewalk.runs import Result

WIDTH, HEIGHT = 7.2, 9.7  # inches: within the margins of both A4 and Letter
BLACK, WHITE = "black", (1, 1, 1, 1)
LOWEST_ROW, HIGHEST_ROW = 0.22, 0.42  # of the table of tallies
MOST_LISTED = 48  # students in that table. A larger class writes in its winners
LAST_LINE = 0.45


def worksheet(page: Page, result: Result) -> None:
    page.look = page.look._replace(figure_width=WIDTH)
    page.set_figwidth(WIDTH)
    page.body = body = Flow(page, MARGIN, WIDTH - 2 * MARGIN, MARGIN)
    page.finding = "A worksheet: guess the best desk, then play and tally the wins."
    teacher, *students = seat_names(result)
    listed = students if len(students) <= MOST_LISTED else [""] * 24
    columns = 2 if len(listed) <= 16 else 3
    rows = ceil(len(listed) / columns)

    body.text(page.look.title or "Hot potato: where would you sit?", 14, bold=True, colour=BLACK)
    _paragraph(body, f"Name: {'_' * 44}     Date: {'_' * 20}", above=0.15)
    starter = "The teacher" if teacher.casefold() == "teacher" else teacher
    _paragraph(
        body,
        f"{starter} starts with the potato. Whoever holds it passes it along one of their lines,"
        " chosen at random. The last student who has never held it wins.",
    )
    _paragraph(body, "1. Guess. Tick the desk that you think will win most often.", bold=True)
    _room(body, result, HEIGHT - body.top - rows * LOWEST_ROW - LAST_LINE - 1.1)
    _paragraph(body, f"I think so because {'_' * 76}", above=0.2)
    task = "make a mark beside the winner" if listed is students else "write in the winner"
    _paragraph(body, f"2. Play. After each game, {task}.", bold=True)
    _table(body, listed, columns, min(HIGHEST_ROW * rows, HEIGHT - body.top - LAST_LINE - 0.1))
    _paragraph(body, f"Games played: {'_' * 10}     Most wins: {'_' * 40}", above=0.15)
    body.top = HEIGHT - MARGIN


def _paragraph(body: Flow, text: str, bold: bool = False, above: float = 0.1) -> None:
    body.top += above
    body.text(text, 10, bold=bold, colour=BLACK)


def _room(body: Flow, result: Result, height: float) -> None:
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
        axes.plot(*centres.T, "o", ms=6.5, mfc="white", mec=BLACK, mew=0.6, zorder=3)
    if not written:
        body.text("The desks are too small to name. The square is the teacher's.", colour=BLACK)


def _table(body: Flow, names: list[str], columns: int, height: float) -> None:
    """Each column has a place for a name, and a wider one for its marks."""
    rows, width = ceil(len(names) / columns), body.width / columns
    body.top += 0.05
    axes = body.canvas(body.width, height)
    axes.set(xlim=(0, columns), ylim=(rows, 0))
    axes.set_axis_off()
    across = [[(0, row), (columns, row)] for row in range(rows + 1)]
    down = [[(x, 0), (x, rows)] for x in [*range(columns + 1), *np.arange(columns) + 0.48]]
    widths = [0.5] * len(across) + [1.2] * (columns + 1) + [0.5] * columns
    lines = LineCollection([*across, *down], colors=BLACK, linewidths=widths, clip_on=False)
    axes.add_collection(lines, autolim=False)
    for index, name in enumerate(names):
        column, row = divmod(index, rows)
        text = fitted(name, 0.44 * width, 8)
        axes.text(column + 0.02, row + 0.5, text, size=8, va="center", color=BLACK)
