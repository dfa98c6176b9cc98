"""A file of the games that a class played: who, and how many wins."""

import re
from typing import NamedTuple

from riddlewalk.config.spreadsheets.cells import Cell, Row, Sheet, in_columns
from riddlewalk.config.spreadsheets.files import File
from riddlewalk.config.spreadsheets.lists import below_title, shown, skipped, without_comments
from riddlewalk.config.values import number
from riddlewalk.errors import note
from riddlewalk.games.hot_potato.class_files.headings import name_headings

# Where several columns hold numbers, the first of these words to head one picks it.
WINS = ("wins", "won", "win", "observed", "total", "count", "tally")


class Tally(NamedTuple):
    who: str
    wins: object  # as typed
    where: str = "tallies"


def read_tallies(file: File) -> tuple[Tally, ...]:
    sheet = file.open(comments=True, zeros=True)
    rows = without_comments(sheet, sheet.rows)
    if not sheet.is_divided:
        rows = [_who_and_wins(row[0]) for row in rows]
        if len(rows[0]) == 2 and not rows[0][1].text.isdecimal():  # a title or a heading
            rows[0] = [rows[0][0]._replace(text=" ".join(cell.text for cell in rows[0]))]
            if len(rows) > 1 and not re.search(r"\d$", rows[0][0].text):
                skipped(sheet, rows.pop(0))
    rows = below_title(sheet, rows)
    headings: Row = []
    names: list[Cell] = []
    if len(rows) > 1 and len(rows[0]) > 1 and not any(c.text[0].isdecimal() for c in rows[0][1:]):
        names = name_headings(sheet, rows, 0)
        skipped(sheet, headings := rows.pop(0))
    who, wins = _columns(sheet, rows, headings, names)
    is_narrow = all(len(row) <= 2 for row in [headings, *rows])
    tallies = []
    for row in rows:
        texts = {cell.column: cell.text for cell in row}
        if is_narrow and len(row) == 2 and number(row[1].text) is not None:
            name, count = row[0].text, row[1].text  # whichever columns the two are in
        else:  # an empty cell is no wins
            name = " ".join(texts[column] for column in who if column in texts)
            count = texts.get(wins, "0")
        if not name and row is not rows[-1]:
            raise sheet.error(f"`{shown(row)}` is not a name or a seat, and then its wins.", row)
        tallies.append(Tally(name or "Total", count, f"{sheet.path}, line {row[0].line}"))
    return tuple(tallies)


def _who_and_wins(cell: Cell) -> Row:
    """`Red Oak 3`, `Red Oak: 3` or `Red Oak = 3`."""
    if split := re.fullmatch(r"(.+?)(?: ?[:=] ?| )(\S+)", cell.text):
        return [cell._replace(text=split[1]), cell._replace(column=1, text=split[2])]
    return [cell]


def _columns(sheet: Sheet, rows: list[Row], headings: Row, names: Row) -> tuple[list[int], int]:
    """Those that say who, and the one with the wins."""
    columns = in_columns(cell for row in rows for cell in row)
    numbers = {column: [number(cell.text) for cell in columns[column]] for column in columns}
    numeric = [column for column in columns if any(n is not None for n in numbers[column])]
    worded = [column for column in columns if column not in numeric and column < max([0, *numeric])]
    who = [cell.column for cell in names if cell.column in columns] or (worded or list(columns))[:1]
    by_word = {word: c.column for c in headings for word in c.text.casefold().split()[::-1]}
    if headed := [by_word[word] for word in WINS if word in by_word]:
        if headed[0] in who:
            raise sheet.error("has wins, but no column of names or seats before them. Add one.")
        return who, headed[0]
    wins, *others = [column for column in numeric if column > max(who)] or [max(who) + 1]
    if any(all(n is not None and n.denominator == 1 for n in numbers[other]) for other in others):
        note(
            f"{sheet.path.name}: took column {wins + 1} as the wins. To choose another, head it"
            " `Wins`."
        )
    return who, wins
