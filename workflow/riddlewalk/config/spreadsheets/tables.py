"""Read a file in which each row is a record: a link, a tally or a jump.

All three follow one rule. A title may come first, then a row of headings, and then the records.
"""

import re
from collections.abc import Callable, Iterable
from itertools import takewhile

from riddlewalk.config.spreadsheets.cells import STRUCK, Cell, Row, Sheet, in_blocks
from riddlewalk.config.spreadsheets.files import File


def read_table(file: File, split: Callable[[str], Iterable[str]]) -> Sheet:
    """Return the rows, without comments. If they have one cell each, `split` divides its text.

    A row that is hidden or struck through is refused, since it may or may not be meant to count.
    """
    sheet = file.open(comments=True, zeros=True)
    lines = {cell.place[0] for cell in sheet.cells}
    if hidden := [cell for cell in sheet.hidden if cell.place[0] not in lines]:
        raise sheet.error("is hidden or filtered out. Show the row, or delete it.", hidden)
    if struck := [cell for cell in sheet.cells if cell.doubt == STRUCK]:
        raise sheet.error(f"{struck[0]} {STRUCK}. Delete it, or type it plainly.", struck)

    def divided(cell: Cell) -> Row:
        texts = filter(None, split(cell.text))
        return [cell._replace(column=n, text=text) for n, text in enumerate(texts)] or [cell]

    if all(len(row) == 1 for row in sheet.rows):
        sheet = sheet._replace(rows=list(map(divided, sheet.cells)), bare_lines=lines)
    return sheet.without_comments()


def headings_and_records(
    sheet: Sheet, is_heading: Callable[[Row], bool], is_record: Callable[[Row], bool]
) -> tuple[Row, list[Row]]:
    """Return the row of headings, if there is one, and the records. Say what was skipped.

    Whatever stands above the headings is a title. Without headings, a title is a lone cell, or a
    line of text with an empty row below it. Any other row is returned, for its reader to refuse.
    """
    rows = sheet.rows
    above = list(takewhile(lambda row: is_heading(row) or not is_record(row), rows[:-1]))
    headings = next(filter(is_heading, reversed(above)), [])
    start = rows.index(headings) + 1 if headings else 0
    for row, below in zip([] if headings else above, rows[1:], strict=False):
        if len(row) > 1 and not (
            row[0].row in sheet.bare_lines and len(in_blocks(row + below)) > 1
        ):
            break
        start += 1
    sheet.note_skipped([headings, *rows[start:]])
    return headings, rows[start:]


def headed(headings: Row, pattern: str) -> list[int]:
    """Return the columns whose whole heading matches a pattern, in any case."""
    return [cell.column for cell in headings if re.fullmatch(pattern, cell.text, re.IGNORECASE)]
