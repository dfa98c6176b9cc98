"""Read a board's jumps from a file, and refuse a file that could describe another board."""

import operator
import re

from riddlewalk.config.spreadsheets.cells import Cell, Row, Sheet, in_columns, is_set_off, shown
from riddlewalk.config.spreadsheets.files import File
from riddlewalk.games.track.keys.jumps import Jump, checked_jumps, kind_of, spaces_of
from riddlewalk.games.track.rules import Jumps

MOST_ABOVE = 10  # rows above the headings
ONE_BOARD = "Give each board a file or a sheet of its own, with only its jumps."
# Words that head the start and the end of a jump. The earlier pairs are preferred.
HEADINGS = (
    ("from", "to"),
    ("start|begin|source|origin|from", "end|finish|target|destination|to"),
    ("space|square", "destination|to"),
    ("von|de|da|desde|van|départ", "nach|à|a|hasta|naar|arrivée"),
)
# A column under such a heading says which rows belong to a board, or changes what a row means.
SELECTING = re.compile(
    r"\b(draft|version|variant|revision|edition|board|layout|option|level|status|active|enabled"
    r"|used?|include|keep|miss|turns|chance|probability)\b|^(v ?\d+|[a-d]|yes|no|true|false)$",
    re.IGNORECASE,
)


def read_jumps(file: File, last: int) -> Jumps:
    """Read one table of jumps, for a board whose last space is `last`."""
    sheet = file.open(comments=True, zeros=True)
    sheet.check_records()
    rows = sheet.rows if sheet.is_divided else list(map(_divided, sheet.rows))
    rows = rows[(titles := _title_rows(sheet, rows)) :]
    sheet.note_skipped(cell for row in sheet.rows[titles:] for cell in row)
    headings: Row = []
    named: list[int] = []
    typed: list[Jump] = []
    places: list[Row] = []
    kinds = [""]  # each is the heading of the rows below it, such as `Ladders`
    for above, row in zip([[], *rows], rows, strict=False):
        texts = {cell.column: cell.text for cell in row}
        if len(row) == 1 and kind_of(row[0].text) not in ("", *kinds):
            kinds.append(kind_of(row[0].text))
            continue
        if columns := _named_columns(sheet, row):
            if headings and not (len(above) == 1 and kind_of(above[0].text)):
                raise sheet.error(f"a second table starts here. {ONE_BOARD}", row)
            headings, named = row, columns
            continue
        if not (named or typed or any(map(_is_number, row))):
            problem = f"`{shown(row)}` does not say where jumps start and end"
            raise sheet.error(f"{problem}. Head those two columns `from` and `to`.", row)
        if named and any(c.column > headings[-1].column and _is_number(c) for c in row):
            raise sheet.error(f"`{shown(row)}` has more numbers than there are headings.", row)
        spaces = [texts[column] for column in named or texts if column in texts]
        if not spaces and not SELECTING.search(row[0].text):
            continue  # a remark in another column
        if len(spaces) != 2 or spaces[1].startswith("+"):
            fix = "Head their columns `from` and `to`" if len(spaces) > 2 else "Give both spaces"
            raise sheet.error(f"`{shown(row)}` is not a jump's start and end. {fix}.", row)
        kind = next(filter(None, map(kind_of, texts.values())), kinds[-1])
        typed.append(Jump(spaces[0], spaces[1], kind))
        places.append(row)
    if not typed:
        raise sheet.error("has no jumps. Give each a row with its start and end, such as 4,14.")
    _check_no_column_selects(sheet, [cell for cell in headings if cell.column not in named], places)

    def error(problem: str, index: int) -> Exception:
        return sheet.error(f"`{shown(places[index])}` is not allowed. {problem}.", places[index])

    jumps = checked_jumps(typed, last, error)
    _check_one_table(sheet, places, [operator.lt(*spaces_of(jump, last)) for jump in typed])
    return jumps


def _title_rows(sheet: Sheet, rows: list[Row]) -> int:
    """Count the rows of a title: those above the headings, or lone cells above the first jump."""
    has_headings = any(_named_columns(sheet, row) for row in rows[:MOST_ABOVE])
    for index, (typed, row) in enumerate(zip(sheet.rows[:-1], rows, strict=False)):
        is_lone = len(typed) == 1 and (sheet.is_divided or is_set_off(row, rows[index + 1]))
        is_table = _is_number(row[0]) or _named_columns(sheet, row) or kind_of(typed[0].text)
        if is_table or not (is_lone or has_headings):
            return index
    return len(rows) - 1


def _check_no_column_selects(sheet: Sheet, headings: Row, rows: list[Row]) -> None:
    """Refuse a further column, such as `draft`, that differs from jump to jump."""
    columns = in_columns(cell for row in rows for cell in row)
    for heading in headings:
        cells = columns.get(heading.column, [])
        varies = len({cell.text.casefold() for cell in cells}) > 1 or 0 < len(cells) < len(rows)
        if varies and (
            SELECTING.search(heading.text) or all(SELECTING.match(c.text) for c in cells)
        ):
            problem = f"the column {heading} differs from row to row, and cannot be used"
            raise sheet.error(f"{problem}. {ONE_BOARD}")


def _check_one_table(sheet: Sheet, rows: list[Row], goes_up: list[bool]) -> None:
    """Refuse an empty row between two blocks that each have both ladders and chutes."""
    for index in range(1, len(rows)):
        is_gap = is_set_off(rows[index - 1], rows[index])
        if is_gap and len(set(goes_up[:index])) == len(set(goes_up[index:])) == 2:
            problem = "a second table may start here. If it does not, remove the gap above"
            raise sheet.error(f"{problem}. {ONE_BOARD}", rows[index])


def _divided(row: Row) -> Row:
    """Split a line such as `4 14`, `4: 14` or `4 -> 14` into cells."""
    texts = re.split(r" ?(?:[-=]?>|[→:|]) ?|(?<=\d) ?[-–] ?| ", row[0].text)
    return [row[0]._replace(column=n, text=text) for n, text in enumerate(filter(None, texts))]


def _is_number(cell: Cell) -> bool:
    """Whether a cell is meant as a number, as a mistyped `2O` or a spreadsheet's #REF! is."""
    return bool(re.match(r"[-+]?\d|#[A-Z]", cell.text))


def _named_columns(sheet: Sheet, row: Row) -> list[int]:
    """Return the columns of the start and the end, if this is a row of headings that names them."""
    for pair in HEADINGS if sum(map(_is_number, row)) < 2 else ():
        starts, ends = (
            [c.column for c in row if re.fullmatch(word, c.text, re.IGNORECASE)]
            or [
                c.column for c in row if re.search(rf"(?i)^({word})[\W_]|[\W_]({word})\W*$", c.text)
            ]
            for word in pair
        )
        if starts and ends and starts != ends:
            if len(starts + ends) > 2:
                problem = "has more than one column of starts or of ends"
                raise sheet.error(f"{problem}. Put all the jumps in two columns.", row)
            return starts + ends
    return []
