"""Read a board's jumps from a file, and refuse a file that could describe another board."""

import re

from riddlewalk.config.spreadsheets.cells import Row, Sheet, in_blocks, in_columns, shown
from riddlewalk.config.spreadsheets.files import File
from riddlewalk.config.spreadsheets.tables import headed, headings_and_records, read_table
from riddlewalk.errors import refused_in
from riddlewalk.games.track.keys.jumps import JumpList, kind_of
from riddlewalk.games.track.rules import Jumps

ONE_BOARD = "Give each board its own file or sheet, with only its jumps and no gaps."
BETWEEN = re.compile(r" ?(?:[-=]?>|[→:|]) ?|(?<=\d) ?[-–] ?| ")  # `4 14`, `4: 14` or `4 -> 14`
# Words that head the start and the end of a jump. The earlier pairs are preferred.
HEADINGS = (
    ("from", "to"),
    ("start|begin|source|origin|from", "end|finish|target|destination|to"),
    ("space|square", "destination|to"),
    ("von|de|da|desde|van|départ", "nach|à|a|hasta|naar|arrivée"),
)
# A column with such a heading, or such values, may say which rows belong to which board.
SELECTING = re.compile(
    r"\b(draft|version|variant|revision|edition|board|layout|option|level|status|active|enabled"
    r"|used?|include|keep|miss|turns|chance|probability)\b|^(v ?\d+|[a-d]|yes|no|true|false)$",
    re.IGNORECASE,
)


def read_jumps(file: File, last: int) -> Jumps:
    """Read one table with a jump in each row, for a board whose last space is `last`."""
    sheet = read_table(file, BETWEEN.split)
    headings, rows = headings_and_records(sheet, lambda row: bool(_ends(row)), _is_record)
    if not any(map(_has_space, rows)):
        raise sheet.error("has no jumps. Give each a row with its start and end, such as 4,14.")
    if len(ends := _ends(headings)) > 2:
        raise sheet.error("has more than one column of starts or of ends. Use two.", headings)
    jumps = JumpList(last)
    for row in rows:
        kind = next(filter(None, (kind_of(cell.text) for cell in row)), "")
        with refused_in(f"{sheet.line_of(row)}: `{shown(row)}` is not allowed"):
            jumps.add(*_spaces(row, headings, ends), kind)
    _check_no_column_selects(sheet, [c for c in headings if c.column not in ends], rows)
    _check_one_table(sheet, rows, [end > start for start, end in jumps.ends.items()])
    return jumps.sorted()


def _spaces(row: Row, headings: Row, ends: list[int]) -> tuple[str, str]:
    """Return the start and the end in a row. A ValueError says why it has none."""
    texts = {cell.column: cell.text for cell in row}
    spaces = [texts[column] for column in ends or texts if column in texts]
    if ends and _has_space([cell for cell in row if cell.column > headings[-1].column]):
        raise ValueError("It has more numbers than there are headings")
    if len(spaces) != 2 or not _has_space(row) or spaces[1].startswith("+"):
        raise ValueError(
            "Give one table, with each jump's two spaces under the headings `from` and `to`. Start"
            " any other line with #"
        )
    return spaces[0], spaces[1]


def _check_no_column_selects(sheet: Sheet, headings: Row, rows: list[Row]) -> None:
    """Refuse a further column, such as `draft`, that differs from jump to jump."""
    columns = in_columns(cell for row in rows for cell in row)
    for heading in headings:
        texts = [cell.folded for cell in columns.get(heading.column, [])]
        varies = len(set(texts)) > 1 or 0 < len(texts) < len(rows)
        if varies and (SELECTING.search(heading.text) or all(map(SELECTING.match, texts))):
            raise sheet.error(f"the column {heading} differs from row to row. {ONE_BOARD}")


def _check_one_table(sheet: Sheet, rows: list[Row], goes_up: list[bool]) -> None:
    """Refuse an empty row between two blocks that each have both ladders and chutes."""
    for index in range(1, len(rows)):
        is_gap = len(in_blocks(rows[index - 1] + rows[index])) > 1
        if is_gap and len(set(goes_up[:index])) == len(set(goes_up[index:])) == 2:
            raise sheet.error(f"a second table may start here. {ONE_BOARD}", rows[index])


def _is_record(row: Row) -> bool:
    """Whether a row starts with a number or has two, which a title such as `Draft 2` does not.

    A lone word such as `Snakes` is no title either, since it says which way the jumps go.
    """
    return _has_space(row[:1]) or sum(_has_space([c]) for c in row) > 1 or bool(kind_of(shown(row)))


def _has_space(row: Row) -> bool:
    """Whether a cell is meant as a space's number, as a mistyped `2O` or a #REF! is."""
    return any(re.fullmatch(r"[-+]?\d\S*|#[A-Z].*", cell.text) for cell in row)


def _ends(row: Row) -> list[int]:
    """Return the columns of the start and the end, if this is a row of headings that names them."""
    for pair in HEADINGS:
        starts, ends = (
            headed(row, word) or headed(row, rf"({word})[\W_].*|.*[\W_]({word})\W*")
            for word in pair
        )
        if starts and ends and starts != ends and not _has_space(row):
            return starts + ends
    return []
