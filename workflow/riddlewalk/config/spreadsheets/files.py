"""Turn a file's bytes into a Sheet, however it was saved."""

import csv
import io
import re
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from riddlewalk.config.sources import decoded, read_bytes
from riddlewalk.config.spreadsheets.cells import (
    STRUCK,
    Cell,
    Sheet,
    covered_by,
    in_rows,
    is_blank,
    tidied,
)
from riddlewalk.errors import RiddlewalkError, collected_notes, note

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
OTHER_SUFFIXES = (".xls", ".xlsm", ".xlsb", ".ods", ".numbers", ".pdf", ".docx", ".png", ".jpg")
MOST_CELLS = 300_000  # that are filled
# A line such as `#maths Ash` may be a link, so the readers of lists decide about those.
COMMENT = re.compile(r"^\s*(#(\s|#|$)|%(?!%MatrixMarket)).*|\s#\s.*")
STRIKES = re.compile(r"~~\w[^~]*~~|\N{COMBINING LONG STROKE OVERLAY}")  # in plain text

Answer = TypeVar("Answer")


class File(NamedTuple):
    """A file's contents and the part of them to read. Readings are cached by this value."""

    path: Path
    data: bytes
    sheet: str | None = None  # the sheet of a workbook that the user chose
    usual_sheet: str | None = None  # the sheet that is read among several, if none was chosen
    ignore: tuple[str, ...] = ()  # ranges to read as empty

    @classmethod
    def at(cls, path: Path, sheet: str | None = None, usual_sheet: str | None = None) -> "File":
        return cls(path, read_bytes(path), sheet, usual_sheet)

    @property
    def is_workbook(self) -> bool:
        return self.data.startswith(b"PK\x03\x04")

    def open(
        self,
        comments: bool = False,
        whole_lines: bool = False,
        zeros: bool = False,
        most: int = MOST_CELLS,
    ) -> Sheet:
        """Read the cells. A formula that gives 0 is an empty cell, unless `zeros` is set."""
        path, delimiter = self.path, None
        hidden: list[Cell] = []
        lines: list[str] = []
        if self.is_workbook:
            from riddlewalk.config.spreadsheets.workbook import read_cells  # openpyxl is slow

            cells, hidden = read_cells(path, self.data, self.sheet, self.usual_sheet, zeros, most)
        elif path.suffix.lower() in (".xlsx", *OTHER_SUFFIXES) or "\0" in (
            text := decoded(self.data, path)
        ):
            raise RiddlewalkError(
                f"{path}: is damaged, has a password, or is of a kind that cannot be read. Save it "
                "again as .xlsx or CSV UTF-8."
            )
        else:
            lines = re.split(r"\r*\n|\r", text)
            if comments:
                lines = [COMMENT.sub("", line) for line in lines]
            delimiter = None if whole_lines else _delimiter(lines, comments)
            cells = list(islice(_text_cells(path, lines, delimiter), MOST_CELLS + 1))
            if len(cells) > MOST_CELLS:
                raise RiddlewalkError(
                    f"{path}: has more than {MOST_CELLS:,} filled cells. Check that it is the"
                    " right file."
                )
        ignored = covered_by(self.ignore)
        cells = tidied(cells)
        blanks = {cell for cell in cells if cell.place in ignored or is_blank(cell)}
        if not (rows := in_rows(cell for cell in cells if cell not in blanks)):
            raise RiddlewalkError(f"{path}: is empty. Check that it was saved.")
        is_divided = self.is_workbook or delimiter is not None
        bare = {number for number, line in enumerate(lines) if (delimiter or "\0") not in line}
        return Sheet(path, rows, is_divided, bare, sorted(blanks), hidden)


def _delimiter(lines: list[str], comments: bool) -> str | None:
    """Return the delimiter that is in the most lines. A comma loses a tie: names may have one."""
    if declared := re.fullmatch(r'"?sep=([,;|\t])"?', lines[0].strip(" ")):  # Excel's own hint
        lines[0] = ""
        return declared[1]
    # Nothing in quotes or braces divides cells, and a tab beside another delimiter is padding.
    bare = [
        re.sub(r'"[^"]*"|\{[^{}]*\}|\t(?=[,;])|(?<=[,;])\t+', "", line[:10_000])
        for line in lines[:10_000]
        if not (comments and line.lstrip().startswith("#"))
    ]
    counts = {delimiter: sum(delimiter in line for line in bare) for delimiter in "\t;,"}
    likeliest = max(counts, key=counts.__getitem__)
    return likeliest if counts[likeliest] else None


def _text_cells(path: Path, lines: list[str], delimiter: str | None) -> Iterator[Cell]:
    reader = csv.reader(
        io.StringIO("\n".join(lines)), delimiter=delimiter or "\0", skipinitialspace=True
    )
    first_line = 1
    try:
        for row, cells in enumerate(reader):
            # One name may be wrapped in its cell. An open quote swallows all the lines below it.
            if any(
                "\n" in cell
                and (cell.count("\n") > 2 or cell.endswith("\n") or (delimiter or "\0") in cell)
                for cell in cells
            ):
                raise csv.Error
            for column, text in enumerate(cells):
                if text:
                    yield Cell(row, column, text, doubt=STRUCK if STRIKES.search(text) else "")
            first_line = reader.line_num + 1
    except csv.Error:
        raise RiddlewalkError(
            f'{path}, line {first_line}: a cell does not end. Close its quotes ("), or remove them.'
        ) from None


def remembered(work: Callable[..., Answer], *arguments: Hashable) -> Answer:
    """Return `work(*arguments)` from a cache that a sweep's points share, and repeat its notes."""
    answer, notes = _done(work, arguments)
    for text, is_warning in notes.items():
        note(text, warning=is_warning)
    return answer


@lru_cache(maxsize=32)
def _done(work: Callable[..., Any], arguments: tuple[Hashable, ...]) -> tuple[Any, dict[str, bool]]:
    with collected_notes() as notes:
        return work(*arguments), notes
