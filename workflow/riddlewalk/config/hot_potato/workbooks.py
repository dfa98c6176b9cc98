"""The cells of an .xlsx workbook, as they look in the spreadsheet."""

import datetime
import io
import re
import warnings
import zipfile
from pathlib import Path
from typing import Any

from openpyxl import load_workbook

from riddlewalk.errors import RiddlewalkError
from riddlewalk.wording import as_typed, listed

MOST_UNPACKED = 20_000_000  # bytes
MOST_SPANNED = 5_000_000  # cells, empty or not, up to the last in each row


def workbook_cells(path: Path, data: bytes) -> list[tuple[int, int, str]]:
    try:
        if (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
            > MOST_UNPACKED
        ):
            raise _too_big(path)
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it drops
            written, shown = (_sheets(path, data, values) for values in (False, True))
    except RiddlewalkError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        raise RiddlewalkError(
            f"{path}: is damaged, or is not an Excel workbook. Save it again as .xlsx or .csv."
        ) from None
    if len(written) > 1:
        raise RiddlewalkError(
            f"{path}: has several filled sheets:"
            f" {listed([f'`{as_typed(name)}`' for name in written])}. Hide or delete all but one,"
            " or save that one as .csv."
        )
    cells = []
    for name, sheet in written.items():
        for address in sheet:
            cell = shown.get(name, {}).get(address)
            if cell is None or cell.data_type == "e":
                raise RiddlewalkError(
                    f"{path}: the formula in cell {address} has no value. Correct it and save the "
                    "file in a spreadsheet program, or type the name."
                )
            cells.append((cell.row - 1, cell.column - 1, _text(cell)))
    return cells


def _sheets(path: Path, data: bytes, values: bool) -> dict[str, dict[str, Any]]:
    """The filled cells of each visible sheet that has any: formulas, or else their values."""
    sheets, spanned = {}, 0
    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=values).worksheets:
        sheet.reset_dimensions()  # some programs record them wrongly
        cells: dict[str, Any] = {}
        for row in sheet.iter_rows() if sheet.sheet_state == "visible" else ():
            if (spanned := spanned + len(row) + 1) > MOST_SPANNED:
                raise _too_big(path)
            # A formula whose value is empty text has the type `str`.
            cells |= {
                c.coordinate: c
                for c in row
                if str(c.value or "").strip() or c.value == 0 or c.data_type == "str"
            }
        if cells:
            sheets[sheet.title] = cells
    return sheets


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, int | float) and float(value).is_integer():
        padded = re.fullmatch("0+", cell.number_format or "")  # 7 is shown as 007
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    return "" if value is None else str(value)


def _too_big(path: Path) -> RiddlewalkError:
    return RiddlewalkError(f"{path}: is too large a workbook. Copy just the names into a new one.")
