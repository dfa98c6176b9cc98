"""The cells of an .xlsx workbook, as they look in the spreadsheet.

This takes the steps of openpyxl's `load_workbook` one by one, because neither of its modes will do.
The read-only one knows nothing of hidden or merged cells. The full one builds every cell of every
sheet before any limit applies, merged ones included: one merged column, in a file of 5 kB, takes it
400 MB. And each gives a cell's formula or its saved value, never both.
"""

import datetime
import io
import re
import warnings
import zipfile
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from openpyxl.xml.constants import REL_NS, SHEET_MAIN_NS

from riddlewalk.config.spreadsheets.cells import STRUCK, Cell, block, merged
from riddlewalk.errors import RiddlewalkError, refused_in
from riddlewalk.wording import as_typed, listed

MOST_UNPACKED = 20_000_000  # bytes
LAST_COLUMN = 16_384
TRUE = ("1", "true")
VALUE = re.compile(rb"[^>]</(\w+:)?[vf]>|</(\w+:)?is>")  # the end of a value, or of a formula
# Strict Open XML holds the same things under other names.
STRICT = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": SHEET_MAIN_NS.encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": REL_NS.encode(),
}


def read_cells(
    data: bytes, sheet: str | None, usual: str | None, zeros: bool, most: int
) -> tuple[list[Cell], list[Cell]]:
    """Return a sheet's filled cells: those that can be seen, and those that are hidden.

    The message of a refusal is worded to follow the file's name.
    """
    with warnings.catch_warnings(action="ignore"):  # of styles and extensions that openpyxl drops
        book = _Book(data)
        name = book.usual(usual) if sheet is None else book.chosen(sheet)
        if (size := len(VALUE.findall(book.xml[name]))) > most:
            raise RiddlewalkError(f"has about {size:,} filled cells. Check the file and the sheet.")
        parser, found = book.parsed(name)
        ranges = parser.merged_cells.mergeCell if parser.merged_cells else []
        with refused_in("its merged cells"):
            cells = merged((Cell(*place, "") for place in found), [each.ref for each in ranges])
        shown = [book.read(cell, found, zeros) for cell in _without_hidden(cells, parser)]
    if [book.style(found[cell.place]).font.b for cell in shown[:3]] == [True, False, False]:
        shown[0] = shown[0]._replace(doubt=shown[0].doubt or "is in bold, like a title")
    seen = {cell.place for cell in shown}
    return shown, [cell for cell in cells if cell.place not in seen]


class _Parser(WorkSheetParser):
    """A parser that gives a cell's formula as well as the value that was saved with it."""

    def parse_cell(self, element: Any) -> dict[str, Any] | None:
        """Return the cell, or None if it is blank or its formula gives no text."""
        cell = super().parse_cell(element) | {"formula": element.findtext(FORMULA_TAG)}
        if cell["value"] is None:
            return cell if cell["formula"] is not None and element.get("t") != "str" else None
        return cell if str(cell["value"]).strip() else None


class _Book:
    def __init__(self, data: bytes) -> None:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise RiddlewalkError("is too large a workbook. Copy just the names into a new one.")
        with zipfile.ZipFile(ordinary := io.BytesIO(), "w") as copy:
            for name in archive.namelist():
                part = archive.read(name)
                for strict, usual in STRICT.items():
                    part = part.replace(strict, usual)
                copy.writestr(name, part)
        self.reader = ExcelReader(ordinary, data_only=True, keep_links=False, rich_text=True)
        self.reader.read_manifest()
        self.reader.read_workbook()
        apply_stylesheet(self.reader.archive, self.reader.wb)
        # openpyxl's own record of this flag is true when a file leaves it out.
        settings = self.reader.archive.read(self.reader.parser.workbook_part_name)
        self.is_uncalculated = bool(re.search(rb"fullCalcOnLoad=.(1|true)", settings))
        self.styled_sheet = self.reader.wb.create_sheet()  # a cell finds its format through one
        tabs = list(self.reader.parser.find_sheets())
        self.xml = {tab.name: self.reader.archive.read(link.target) for tab, link in tabs}
        self.visible = [tab.name for tab, _ in tabs if tab.state == "visible"]

    def usual(self, usual: str | None) -> str:
        """Return the name of the only filled sheet, or of the one that is called `usual`."""
        names = list(filter(self._is_filled, self.visible)) or self.visible[:1]
        names = [name for name in names if _plain(name) == _plain(usual or "")] or names
        if len(names) > 1:
            fix = f"Call the one that you need `{usual}`, or save it as .csv. " if usual else ""
            raise RiddlewalkError(
                f"has several filled sheets: {_tabs(names)}. {fix}For a class or a board, choose"
                f" one with `sheet`, as in sheet={self.visible.index(names[0]) + 1}."
            )
        return names[0]

    def chosen(self, sheet: str) -> str:
        """Return the name of the sheet with that name or number. Hidden tabs have no number."""
        names = {str(number): name for number, name in enumerate(self.visible, 1)}
        names |= {_plain(name): name for name in self.xml}
        if _plain(sheet) not in names:
            fix = "Set `sheet` to one's name, or to its number from 1"
            raise RiddlewalkError(f"has no sheet `{sheet}`. It has {_tabs(self.visible)}. {fix}.")
        return names[_plain(sheet)]

    def _is_filled(self, name: str) -> bool:
        """Whether a sheet has any text. One with few values is parsed, since all may be blank."""
        size = len(VALUE.findall(self.xml[name]))
        return size > 20 or (size > 0 and bool(self.parsed(name)[1]))

    def parsed(self, name: str) -> tuple[_Parser, dict[tuple[int, int], dict[str, Any]]]:
        if not self.reader.shared_strings:
            self.reader.read_strings()
        book, strings = self.reader.wb, self.reader.shared_strings
        source = io.BytesIO(self.xml[name])
        parser = _Parser(source, strings, True, book.epoch, book._date_formats, rich_text=True)
        cells = (cell for _, row in parser.parse() for cell in row if cell)
        return parser, {(cell["row"] - 1, cell["column"] - 1): cell for cell in cells}

    def style(self, saved: dict[str, Any]) -> ReadOnlyCell:
        return ReadOnlyCell(self.styled_sheet, 1, 1, None, "n", saved["style_id"])

    def read(self, cell: Cell, found: dict[tuple[int, int], Any], zeros: bool) -> Cell:
        """Return the cell with the text that it shows, and a doubt if any of that is struck."""
        saved = found[cell.place]
        value, formula = saved["value"], saved["formula"]
        if formula is not None and value == 0 and self.is_uncalculated:
            value = None  # a program that cannot calculate saves 0 for every formula
        if value is None and re.fullmatch(r"\$?[A-Z]{1,3}\$?[1-9]\d{0,6}", formula):
            value = None if block(formula.replace("$", "")).place in found else 0
        if value is None or saved["data_type"] == "e":
            raise RiddlewalkError(
                f"the formula in cell {cell.address} has no value. Open the file in a spreadsheet"
                " program, recalculate or correct it, and save it. Or type the value."
            )
        style = self.style(saved)
        runs = value if isinstance(value, CellRichText) else []
        fonts = [style.font, *(run.font for run in runs if isinstance(run, TextBlock))]
        text = _text(value, style.number_format)
        if formula is not None and value == 0 and value is not False and not zeros:
            return cell._replace(text="-")  # a spreadsheet shows a reference to an empty cell as 0
        return cell._replace(text=text, doubt=STRUCK if any(f.strike for f in fonts) else "")


def _text(value: Any, number_format: str | None) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, int | float) and float(value).is_integer():
        padded = re.fullmatch("0+", number_format or "")  # 7 is shown as 007
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    return unescape(str(value))  # Windows saves a line break as _x000D_


def _without_hidden(cells: list[Cell], parser: _Parser) -> Iterator[Cell]:
    """Drop hidden rows and columns, and close up the rest, as the screen does."""
    rows = sorted(int(n) - 1 for n, of in parser.row_dimensions.items() if of.get("hidden") in TRUE)
    spans = (of for of in parser.column_dimensions.values() if of.get("hidden") in TRUE)
    ranges = (range(int(of["min"]) - 1, min(int(of["max"]), LAST_COLUMN)) for of in spans)
    columns = sorted(set().union(*ranges))
    for cell in cells:
        top, height = _closed_up(cell.row, cell.height, rows)
        left, width = _closed_up(cell.column, cell.width, columns)
        if height and width:
            yield Cell(top, left, "", height, width, cell.place)


def _closed_up(start: int, length: int, hidden: list[int]) -> tuple[int, int]:
    """Return the start and length of a run of rows or columns, without the hidden ones."""
    before = bisect_left(hidden, start)
    return start - before, length - (bisect_left(hidden, start + length) - before)


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())


def _tabs(names: list[str]) -> str:
    return listed([f"`{as_typed(name)}`" for name in names], 30)
