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
from riddlewalk.config.spreadsheets.cells import Cell, Sheet, filled, in_rows
from riddlewalk.errors import RiddlewalkError, collected_notes, note

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
OTHER_SUFFIXES = (".xls", ".xlsm", ".xlsb", ".ods", ".numbers", ".pdf", ".docx", ".png", ".jpg")
MOST_CELLS = 300_000  # that are filled
# A line such as `#maths Ash` may be a link, so the readers of lists decide about those.
COMMENT = re.compile(r"^\s*(#(\s|#|$)|%(?!%MatrixMarket)).*|\s#\s.*")

Answer = TypeVar("Answer")


class File(NamedTuple):
    """Two are equal only if their contents are, so what was read from one can be remembered."""

    path: Path
    data: bytes
    sheet: str | None = None  # of a workbook
    usual_sheet: str | None = None  # is read among several, for a key that `sheet` is not for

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
        """With `zeros`, a formula that gives 0 means that number, and not an empty cell."""
        path, delimiter = self.path, None
        if self.is_workbook:
            from riddlewalk.config.spreadsheets.workbook import read_cells  # openpyxl is slow

            cells = read_cells(path, self.data, self.sheet, self.usual_sheet, zeros, most)
        elif path.suffix.lower() in (".xlsx", *OTHER_SUFFIXES) or "\0" in (
            text := decoded(self.data, path)
        ):
            raise RiddlewalkError(
                f"{path}: is damaged, has a password, or is of a kind that cannot be read. Save it "
                "again as .xlsx or .csv."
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
        if not (rows := in_rows(filled(cells))):
            raise RiddlewalkError(f"{path}: is empty. Check that it was saved.")
        return Sheet(path, rows, self.is_workbook or delimiter is not None)


def _delimiter(lines: list[str], comments: bool) -> str | None:
    """The one in the most lines. Names have commas in them more often than semicolons or tabs."""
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
            yield from (Cell(row, column, cell) for column, cell in enumerate(cells) if cell)
            first_line = reader.line_num + 1
    except csv.Error:
        raise RiddlewalkError(
            f'{path}, line {first_line}: a cell does not end. Close its quotes ("), or remove them.'
        ) from None


def remembered(work: Callable[..., Answer], *arguments: Hashable) -> Answer:
    """`work(*arguments)`, done once for all the points of a sweep. Each of them gets its notes."""
    answer, notes = _done(work, arguments)
    for text, is_warning in notes.items():
        note(text, warning=is_warning)
    return answer


@lru_cache(maxsize=32)
def _done(work: Callable[..., Any], arguments: tuple[Hashable, ...]) -> tuple[Any, dict[str, bool]]:
    with collected_notes() as notes:
        return work(*arguments), notes
