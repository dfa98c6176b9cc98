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
from pathlib import Path
from typing import Any

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from openpyxl.xml.constants import REL_NS, SHEET_MAIN_NS

from riddlewalk.config.spreadsheets.cells import Cell, address, block, merged
from riddlewalk.errors import RiddlewalkError, note
from riddlewalk.wording import as_typed, listed

MOST_UNPACKED = 20_000_000  # bytes
LAST_COLUMN = 16_384
VALUE = re.compile(rb"[^>]</(\w+:)?[vf]>|</(\w+:)?is>")  # the end of a value, or of a formula
# Strict Open XML holds the same things under other names.
STRICT = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": SHEET_MAIN_NS.encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": REL_NS.encode(),
}


def read_cells(
    path: Path, data: bytes, sheet: str | None, usual: str | None, zeros: bool, most: int
) -> list[Cell]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it drops
            book = _Book(path, data)
            return book.cells(book.chosen(sheet, usual), zeros, most)
    except RiddlewalkError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        raise RiddlewalkError(
            f"{path}: is damaged, or is not an Excel workbook. Save it again as .xlsx or .csv."
        ) from None


class _Parser(WorkSheetParser):
    """It gives a cell's formula as well as the value that was saved with it."""

    def parse_cell(self, element: Any) -> dict[str, Any]:
        cell = super().parse_cell(element)
        if cell["value"] is None and element.get("t") == "str":  # a formula that gives ""
            cell["value"] = ""
        return cell | {"formula": element.findtext(FORMULA_TAG)}


class _Book:
    def __init__(self, path: Path, data: bytes) -> None:
        self.path = path
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise RiddlewalkError(
                f"{path}: is too large a workbook. Copy just the names into a new one."
            )
        with zipfile.ZipFile(ordinary := io.BytesIO(), "w") as copy:
            for name in archive.namelist():
                part = archive.read(name)
                for strict, usual in STRICT.items():
                    part = part.replace(strict, usual)
                copy.writestr(name, part)
        self.reader = ExcelReader(ordinary, data_only=True, keep_links=False)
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

    def chosen(self, sheet: str | None, usual: str | None) -> str:
        """A name comes before a number, and numbers count the tabs that can be seen."""
        if sheet is None:
            names = [name for name in self.visible if self._is_filled(name)] or self.visible[:1]
            names = [
                n for n in names if usual and n.strip().casefold() == usual.casefold()
            ] or names
            if len(names) > 1:
                fix = f"Choose one with `sheet`, as in sheet={self.visible.index(names[0]) + 1}"
                if usual:
                    fix = f"Call the one that you need `{usual}`"
                raise RiddlewalkError(
                    f"{self.path}: has several filled sheets: {_tabs(names)}. {fix}, or save it as"
                    " .csv."
                )
            return names[0]
        by_number = {str(number): name for number, name in enumerate(self.visible, 1)}
        by_name = {" ".join(name.casefold().split()): name for name in self.xml}
        if not (name := (by_number | by_name).get(sheet.casefold())):
            raise RiddlewalkError(
                f"sheet: {self.path} has no sheet `{sheet}`. It has {_tabs(self.visible)}. Give"
                " one's name, or its number from 1."
            )
        return name

    def cells(self, name: str, zeros: bool, most: int) -> list[Cell]:
        if (size := len(VALUE.findall(self.xml[name]))) > most:
            raise RiddlewalkError(
                f"{self.path}: has about {size:,} filled cells, which is too many for a class."
                " Check that it is the right file and sheet."
            )
        parser, found = self._parsed(name)
        ranges = parser.merged_cells.mergeCell if parser.merged_cells else []
        try:
            cells = merged(
                (Cell(row, column, "") for row, column in found), [block(r.ref) for r in ranges]
            )
        except ValueError as error:
            raise RiddlewalkError(f"{self.path}: {error}.") from None
        shown = []
        for cell in self._without_hidden(cells, parser):
            assert cell.true_place
            text = self._text(found[cell.true_place], found, zeros)
            shown.append(cell._replace(text=text))
        return shown

    def _is_filled(self, name: str) -> bool:
        """A few values may all be blank, so those are looked at."""
        size = len(VALUE.findall(self.xml[name]))
        return size > 20 or (size > 0 and bool(self._parsed(name)[1]))

    def _parsed(self, name: str) -> tuple[_Parser, dict[tuple[int, int], dict[str, Any]]]:
        if not self.reader.shared_strings:
            self.reader.read_strings()
        book, strings = self.reader.wb, self.reader.shared_strings
        parser = _Parser(io.BytesIO(self.xml[name]), strings, True, book.epoch, book._date_formats)
        return parser, {
            (cell["row"] - 1, cell["column"] - 1): cell
            for _, row in parser.parse()
            for cell in row
            if (
                cell["formula"] is not None if cell["value"] is None else str(cell["value"]).strip()
            )
        }

    def _without_hidden(self, cells: list[Cell], parser: _Parser) -> list[Cell]:
        """What is left closes up, as it does on the screen."""
        rows = sorted(int(row) - 1 for row, of in parser.row_dimensions.items() if _is_hidden(of))
        columns = sorted(
            {
                column
                for of in filter(_is_hidden, parser.column_dimensions.values())
                for column in range(int(of["min"]) - 1, min(int(of["max"]), LAST_COLUMN))
            }
        )
        shown = []
        for cell in cells:
            top, height = _closed_up(cell.row, cell.height, rows)
            left, width = _closed_up(cell.column, cell.width, columns)
            if height and width:
                shown.append(Cell(top, left, "", height, width, (cell.row, cell.column)))
        # Hidden rows and columns beyond the last filled cell change nothing.
        last_row = max((cell.row for cell in cells), default=-1)
        last_column = max((cell.column for cell in cells), default=-1)
        hidden = [f"row {row + 1}" for row in rows if row <= last_row]
        hidden += [f"column {address(0, c)[:-1]}" for c in columns if c <= last_column]
        if hidden:
            note(f"{self.path.name}: left out what is hidden: {listed(hidden, 6)}.")
        return shown

    def _text(self, cell: dict[str, Any], found: dict[tuple[int, int], Any], zeros: bool) -> str:
        value, formula = cell["value"], cell["formula"]
        where = address(cell["row"] - 1, cell["column"] - 1)
        if formula is not None and value == 0 and self.is_uncalculated:
            value = None  # a program that cannot calculate saves 0 for every formula
        if value is None and re.fullmatch(r"\$?[A-Z]{1,3}\$?[1-9]\d{0,6}", formula):
            source = block(formula.replace("$", ""))
            value = None if (source.row, source.column) in found else 0
        if value is None or cell["data_type"] == "e":
            raise RiddlewalkError(
                f"{self.path}: the formula in cell {where} has no value. Open the file in a"
                " spreadsheet program, recalculate or correct it, and save it. Or type the value."
            )
        if isinstance(value, bool):
            return str(value).upper()
        if formula is not None and value == 0 and not zeros:
            note(f"{self.path.name}: a formula that gives 0 counts as an empty cell.")
            return ""
        if isinstance(value, datetime.datetime) and value.time() == datetime.time():
            return value.date().isoformat()
        if isinstance(value, int | float) and float(value).is_integer():
            styled = ReadOnlyCell(self.styled_sheet, 1, 1, value, "n", cell["style_id"])
            padded = re.fullmatch("0+", styled.number_format or "")  # 7 is shown as 007
            return str(int(value)).zfill(len(padded[0]) if padded else 0)
        return unescape(str(value))  # Windows saves a line break as _x000D_


def _is_hidden(dimension: dict[str, str]) -> bool:
    return dimension.get("hidden") in ("1", "true")


def _closed_up(start: int, length: int, hidden: list[int]) -> tuple[int, int]:
    before = bisect_left(hidden, start)
    return start - before, length - (bisect_left(hidden, start + length) - before)


def _tabs(names: list[str]) -> str:
    return listed([f"`{as_typed(name)}`" for name in names], 30)
