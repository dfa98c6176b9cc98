"""What files with an entry a line have in common: comments, a title and headings."""

import re

from riddlewalk.config.spreadsheets.cells import Row, Sheet, is_set_off
from riddlewalk.errors import note
from riddlewalk.wording import shortened


def without_comments(sheet: Sheet, rows: list[Row]) -> list[Row]:
    """A line that starts with # is a comment, unless other lines use its first cell as a name."""
    names = {cell.text.casefold() for row in rows if row[0].text[0] != "#" for cell in row}
    kept: list[Row] = []
    for row in rows:
        first = row[0].text
        if first[0] != "#" or first.casefold() in names:
            kept.append(row)
        elif re.match(r"#\w", first):
            skipped(sheet, row, "a comment", warning=True)
    if not kept:
        raise sheet.error("is empty, apart from comments. Check that it was saved.")
    return kept


def below_title(sheet: Sheet, rows: list[Row]) -> list[Row]:
    """A lone first cell is a title if an empty line sets it off, and none parts the next two."""
    if len(rows) > 2 and len(rows[0]) == 1 and is_set_off(*rows[:2]) and not is_set_off(*rows[1:3]):
        skipped(sheet, rows[0])
        return rows[1:]
    return rows


def skipped(sheet: Sheet, row: Row, kind: str = "a heading", warning: bool = False) -> None:
    text = f"{sheet.path.name}: skipped line {row[0].line}, `{shown(row)}`, as {kind}."
    note(text, warning=warning)


def shown(row: Row) -> str:
    return shortened(", ".join(cell.text for cell in row), 60)
