"""Read who may pass to whom from a file with two names a line."""

import re
from collections import Counter

from riddlewalk.config.spreadsheets.cells import LONGEST_NAME, Row, Sheet, in_columns, shown
from riddlewalk.config.spreadsheets.files import File
from riddlewalk.config.spreadsheets.tables import headed, headings_and_records, read_table
from riddlewalk.config.values import exact_number
from riddlewalk.games.hot_potato.class_files.cell_text import is_title
from riddlewalk.games.hot_potato.class_files.headings import counts_up, is_name_heading
from riddlewalk.games.hot_potato.class_files.seating import Seating

ENDS = "from|to|source|target|src|dst"  # headings of the two columns of names


def read_links(file: File, teacher: str) -> Seating:
    """Read two names a line, from the columns headed `from` and `to` or else from the first two."""
    sheet = read_table(file, _words)
    if sheet.rows[0][0].text.startswith("%%MatrixMarket"):
        raise sheet.error("is a Matrix Market file. Delete the lines above its first link.")
    directed = [cell for row in sheet.rows for cell in row[2:] if cell.folded == "directed"]
    if directed or file.data.startswith(b"% asym"):  # as Gephi and KONECT say it
        raise sheet.error(
            "has directed links. Links go both ways: save it as undirected.", directed
        )
    # A title or a heading shares no name with another line.
    uses = Counter([teacher.casefold(), *(cell.folded for row in sheet.rows for cell in row[:2])])

    def is_known(row: Row) -> bool:
        return any(uses[cell.folded] > 1 for cell in row[:2])

    def is_link(row: Row) -> bool:
        text = " ".join(cell.text for cell in row)
        # A lone cell with a name in it may be a link whose comma was forgotten.
        has_name = any(f" {n} " in f" {row[0].folded} " for n in uses if n != row[0].folded)
        return is_known(row) or ((len(row) > 1 or has_name) and not is_title(text))

    headings, rows = headings_and_records(
        sheet, lambda row: _is_heading(row) and not is_known(row), is_link
    )
    if len(ends := headed(headings, ENDS)) == 2:
        rows = [sorted(row, key=lambda cell: cell.column not in ends) for row in rows]
    for row in rows:
        names = {c.folded for c in row[:2] if len(ends) != 2 or c.column in ends}
        # If only spaces divide a line, a third word may be a part of a name.
        is_unclear = len(rows) == 1 or row[0].row in sheet.bare_lines
        has_words = any(c.text[0] != "{" and exact_number(c.text) is None for c in row[2:])
        if len(names) < 2 or (is_unclear and has_words) or max(map(len, names)) > LONGEST_NAME:
            raise sheet.error(
                f"`{shown(row)}` is not two different names of up to {LONGEST_NAME} characters. If"
                " a name has a space, put a comma between them. Start any other line with #.",
                row,
            )
    _check_further_columns(sheet, rows)
    return Seating.network([[cell.text for cell in row[:2]] for row in rows]).without_brackets(
        teacher
    )


def _words(line: str) -> list[str]:
    """Split a line at a dash or an arrow, or else at its spaces. networkx ends it with {...}."""
    text, brace, data = line.removesuffix(" {}").partition(" {")
    parts = re.split(r" ?(?:<?-+>|--|[↔→]) ?| [-–—] ", text)
    if len(parts) != 2:
        parts = [word.strip('"') for word in re.findall(r'"[^"]+"|\S+(?: \([^()]*\))?', text)]
    return [*parts, brace.strip() + data]


def _is_heading(row: Row) -> bool:
    """Whether a row has a word such as `from` or `Name`, or a pair such as `id1` and `id2`."""
    is_pair = len(row) > 1 and row[0].text[:-1] == row[1].text[:-1] and row[0].text[0].isalpha()
    return is_pair or bool(headed(row, ENDS)) or any(map(is_name_heading, row))


def _check_further_columns(sheet: Sheet, rows: list[Row]) -> None:
    """Refuse a column beyond the two names, unless it never varies or only numbers the lines."""
    last = max(cell.column for row in rows for cell in row)
    for column, cells in in_columns(cell for row in rows for cell in row[2:]).items():
        values = [exact_number(cell.text) or cell.text for cell in cells]
        is_constant = len(set(values)) == 1 and (len(cells) == len(rows) or values[0] == 1)
        # Weights may count up too, but they come last and do not start from 0.
        is_index = counts_up(cells) and (values[0] == "0" or column < last)
        if not (is_constant or is_index or column < rows[0][0].column):
            odd = next((c for c, v in zip(cells, values, strict=True) if v != values[0]), cells[0])
            raise sheet.error(
                f"has `{shown([odd])}` in column {column + 1}, which differs from line to line."
                " Give just two names: weights cannot be used, as the holder chooses evenly.",
                [odd],
            )
