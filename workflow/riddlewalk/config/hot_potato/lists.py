"""Files with an entry a line: links, names and tallies."""

import re
from collections import Counter
from pathlib import Path

from riddlewalk.config.hot_potato.named import Network
from riddlewalk.config.hot_potato.sheets import Cell, Sheet, read_sheet
from riddlewalk.config.values import number
from riddlewalk.errors import note
from riddlewalk.wording import shortened

HEADING = re.compile(
    r"((first|second|full|student|pupil)[ _]?)?"
    r"(from|to|source|target|src|dst|[abuv]|left|right|one|other|first|second|who|whom|passes to"
    r"|names?|students?|pupils?|person|seat|desk|node|neighbou?r|friend)"
    r"([ _]?[12]|[ _][ab])?",
    re.IGNORECASE,
)
NAMES_HEADING = re.compile(
    r"((first|full|student|pupil)[ _]?)?names?|students?|pupils?", re.IGNORECASE
)


def read_links(path: Path) -> Network:
    sheet = read_sheet(path, comments=True)
    rows = [_words(row) if len(row) == 1 else row for row in sheet.rows]
    uses = Counter(cell.text.casefold() for row in rows for cell in row)
    # A heading's words are nobody's name, so they come up nowhere else.
    while rows[1:] and all(uses[cell.text.casefold()] == 1 for cell in rows[0]):
        if not (all(HEADING.fullmatch(cell.text) for cell in rows[0][:2]) or _is_set_off(rows)):
            break
        _skipped(sheet, rows.pop(0))
    for row in rows:
        if len(row) != 2:
            raise sheet.error(
                f"has {len(row)} {'names' if row[1:] else 'name'}: `{_shown(row)}`. Give two, with"
                " a comma between them if a name has a space. A line that starts with # is"
                " skipped.",
                row,
            )
        if row[0].text.casefold() == row[1].text.casefold():
            raise sheet.error(
                f"links `{_shown(row[:1])}` to itself. Give two different names.", row
            )
    return Network.of_names([list(map(sheet.name, row)) for row in rows])


def read_names(path: Path) -> tuple[str, ...]:
    sheet = read_sheet(path, comments=True, whole_lines=path.suffix.lower() == ".txt")
    rows = _below_title(sheet)
    if rows[1:] and NAMES_HEADING.fullmatch(rows[0][0].text):
        _skipped(sheet, rows.pop(0))
    for row in rows if rows[1:] else ():  # a single row of names is as clear as a single column
        if row[1:]:
            raise sheet.error(
                f"has more than one name: `{_shown(row)}`. Give one a line, in quotes if it has a "
                "comma. A plan of the room goes in `seating`.",
                row,
            )
    return tuple(sheet.name(cell) for row in rows for cell in row)


def read_tallies(path: Path) -> list[tuple[str, str, str]]:
    """Who, their wins as typed, and where that was written."""
    sheet = read_sheet(path, comments=True)
    entries: list[tuple[str, str, str]] = []
    for index, row in enumerate(_below_title(sheet)):
        texts = [cell.text for cell in row]
        if not sheet.is_divided and (split := re.fullmatch(r"(.+?)(?: ?[:=] ?| )(\S+)", texts[0])):
            texts = list(split.groups())
        if index == 0 and len(texts) == 2 and not re.search(r"\d", texts[1]):
            _skipped(sheet, row)
        elif len(texts) > 2 or (
            len(texts) == 1 and row[0].column > sheet.rows[0][0].column and number(texts[0])
        ):
            raise sheet.error(f"`{_shown(row)}` is not a name or a seat, and then its wins.", row)
        else:  # an empty cell is no wins
            entries.append((texts[0], [*texts, "0"][1], f"{path}, line {row[0].row + 1}"))
    return entries


def _words(row: list[Cell]) -> list[Cell]:
    """Two names with spaces or a dash between them. networkx ends each line with {}."""
    (cell,) = row
    text = cell.text.removesuffix(" {}")
    parts = re.split(r" ?(?:<?-+>|--|[↔→]) ?| [-–—] ", text)
    if len(parts) != 2:
        parts = [quoted or word for quoted, word in re.findall(r'"([^"]+)"|(\S+)', text)]
    return [cell._replace(text=part) for part in parts if part] or row


def _is_set_off(rows: list[list[Cell]]) -> bool:
    return rows[1][0].row > rows[0][0].row + 1


def _below_title(sheet: Sheet) -> list[list[Cell]]:
    """A lone first cell is a title if an empty line sets it off, and none parts the next two."""
    rows = list(sheet.rows)
    is_lone = (
        rows[2:]
        and len(rows[0]) == 1
        and (
            sheet.is_divided
            or not re.search(r"[ :=]\d+$", rows[1][0].text)
            or not re.search(r"[ :=]\d+$", rows[0][0].text)
        )
    )
    if is_lone and _is_set_off(rows) and not _is_set_off(rows[1:]):
        _skipped(sheet, rows.pop(0))
    return rows


def _skipped(sheet: Sheet, row: list[Cell]) -> None:
    note(
        f"{sheet.path}: skipped line {row[0].row + 1}, `{_shown(row)}`, as a heading.",
        warning=False,
    )


def _shown(row: list[Cell]) -> str:
    return shortened(", ".join(cell.text for cell in row), 60)
