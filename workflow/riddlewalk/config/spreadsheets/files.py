"""Turn a file's bytes into a Sheet, however it was saved."""

import csv
import io
import os
import re
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from riddlewalk.config.sources import decoded, read_bytes
from riddlewalk.config.spreadsheets.cells import STRUCK, Cell, Sheet, covered_by, in_rows, tidied
from riddlewalk.errors import RiddlewalkError, collected_notes, note

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
OTHER_SUFFIXES = (".xls", ".xlsm", ".xlsb", ".ods", ".numbers", ".pdf", ".docx", ".png", ".jpg")
MOST_CELLS = 300_000  # that are filled
NO_DELIMITER = "\0"  # which no text has, so each line is one cell
DAMAGED = "is damaged, locked or not a spreadsheet. Save it again as .xlsx or CSV UTF-8."
# A line such as `#maths Ash` may be a link, so the readers of lists decide about those.
COMMENT = re.compile(r"^\s*(#(\s|#|$)|%(?!%MatrixMarket)).*|\s#\s.*")
MARKDOWN_RULE = re.compile(r"^ *\|? *:?-+:? *\|[-:| ]*\r?$", re.MULTILINE)  # | --- | --- |
STRIKES = re.compile(r"~~\w[^~]*~~|\N{COMBINING LONG STROKE OVERLAY}")  # in plain text

Answer = TypeVar("Answer")


def named_file(value: Any) -> Path | None:
    """Return the path in a setting, if it is a path or ends as the name of a file does."""
    if isinstance(value, str) and value.strip().lower().endswith(SUFFIXES + OTHER_SUFFIXES):
        return Path(value.strip())
    return Path(value) if isinstance(value, os.PathLike) else None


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
        path, bare = self.path, set[int]()
        hidden: list[Cell] = []
        if self.is_workbook:
            from riddlewalk.config.spreadsheets.workbook import read_cells  # openpyxl is slow

            try:
                cells, hidden = read_cells(self.data, self.sheet, self.usual_sheet, zeros, most)
            except RiddlewalkError as problem:
                raise RiddlewalkError(f"{path}: {problem}") from None
            except Exception:  # openpyxl has no error of its own for a damaged file
                raise RiddlewalkError(f"{path}: {DAMAGED}") from None
        else:
            is_binary = path.suffix.lower() in (".xlsx", *OTHER_SUFFIXES)
            if is_binary or "\0" in (text := decoded(self.data, path)):
                raise RiddlewalkError(f"{path}: {DAMAGED}")
            if MARKDOWN_RULE.search(text):
                fix = "Put commas in place of its bars, and delete the line of dashes"
                raise RiddlewalkError(f"{path}: is a Markdown table. {fix}.")
            lines = re.split(r"\r*\n|\r", text)
            if comments:  # a line of comment becomes a dash, so that it is no gap
                lines = [COMMENT.sub(lambda found: "" if found.start() else "-", x) for x in lines]
            delimiter = NO_DELIMITER if whole_lines else _delimiter(lines, comments)
            cells = list(islice(_text_cells(path, lines, delimiter), MOST_CELLS + 1))
            bare = {number for number, line in enumerate(lines) if delimiter not in line}
        if len(cells) > MOST_CELLS:
            raise RiddlewalkError(f"{path}: has over {MOST_CELLS:,} filled cells. Use fewer.")
        cells, ignored = tidied(cells), covered_by(self.ignore)
        blanks = {cell for cell in cells if cell.place in ignored or cell.is_blank}
        if not (rows := in_rows(cell for cell in cells if cell not in blanks)):
            raise RiddlewalkError(f"{path}: is empty. Check that it was saved.")
        return Sheet(path, rows, bare, sorted(blanks), hidden)


def _delimiter(lines: list[str], comments: bool) -> str:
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
    return likeliest if counts[likeliest] else NO_DELIMITER


def _text_cells(path: Path, lines: list[str], delimiter: str) -> Iterator[Cell]:
    reader = csv.reader(io.StringIO("\n".join(lines)), delimiter=delimiter, skipinitialspace=True)
    first_line = 1
    try:
        for row, cells in enumerate(reader):
            # One name may be wrapped in its cell. An open quote swallows all the lines below it.
            wrapped = [text for text in cells if "\n" in text]
            if any(t.count("\n") > 2 or t.endswith("\n") or delimiter in t for t in wrapped):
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
