"""Compare a CSV file with the parquet table of which it is a copy.

A spreadsheet that saves the file again rounds its numbers, writes TRUE for True, and in many
countries puts semicolons between cells and commas in decimals. None of that is a difference.
"""

import csv
import io
from collections.abc import Iterator
from decimal import Decimal
from math import isclose
from pathlib import Path

import pandas as pd
import pyarrow as pa

from riddlewalk.store.tables import csv_text
from riddlewalk.verify.findings import Findings
from riddlewalk.wording import as_typed, counted

COARSEST = 1e-4  # the relative error of a number that a spreadsheet has cut to five digits
RESAVED = "A program such as a spreadsheet has saved these again. Their numbers still agree"

Rows = list[list[str]]

csv.field_size_limit(2**31 - 1)  # a swept list of links is one long cell


def with_unix_line_ends(data: bytes) -> bytes:
    """Undo what git does to a text file on Windows."""
    return data.replace(b"\r\n", b"\n")


def check_csv(file: Path, table: pa.Table, new_file: Path, findings: Findings) -> None:
    """Check a CSV file against its own table, unless it is the same as the new run's file."""
    findings.compared.add(file)
    data = with_unix_line_ends(file.read_bytes())
    if data == new_file.read_bytes():
        return
    text = csv_text(pd.DataFrame(table.to_pydict(), dtype=object))
    if data in (text.encode(), text.removeprefix("\N{BOM}").encode()):
        return
    try:
        found, wanted = _rows(data.decode(errors="replace")), _rows(text)
    except csv.Error:
        return findings.fail(file, "is not a CSV file")
    if list(map(len, found)) != list(map(len, wanted)):
        size = f"{counted(len(table), 'row')} and {counted(table.num_columns, 'column')}"
        findings.fail(file, f"does not have the {size} of its table")
    elif problem := next(_differences(found, wanted, table.schema, numbers=True), None):
        findings.fail(file, f"{problem}. Its numbers do not agree")
    elif problem := next(_differences(found, wanted, table.schema, numbers=False), None):
        findings.fail(file, f"{problem}. Its numbers still agree, so a spreadsheet may be to blame")
    else:
        findings.leave_unchecked(RESAVED, file)


def _rows(text: str) -> Rows:
    """Return the rows of a CSV text. An empty line is no row."""
    lines = io.StringIO(text.removeprefix("\N{BOM}"), newline=None).readlines()
    delimiter = ";" if lines and ";" in lines[0] else ","
    return [row for row in csv.reader(lines, delimiter=delimiter, strict=True) if row]


def _differences(found: Rows, wanted: Rows, schema: pa.Schema, numbers: bool) -> Iterator[str]:
    """Yield the differences in the columns of numbers, or else in all the other columns."""
    for index, column in enumerate(schema):
        if numbers != (pa.types.is_floating(column.type) or pa.types.is_integer(column.type)):
            continue
        for number, (row, true_row) in enumerate(zip(found, wanted, strict=True)):
            cell, true = row[index], true_row[index]
            is_same = cell == true or (true in ("True", "False") and cell == true.upper())
            if not (is_same or (numbers and _is_rounded(cell, true))):
                yield (
                    f"column `{as_typed(column.name)}` has `{as_typed(cell, 40)}` in line"
                    f" {number + 1:,}, but its table has `{as_typed(true, 40)}`"
                )


def _is_rounded(cell: str, true: str) -> bool:
    """Return whether a cell is the true number, rounded to the digits that the cell shows."""
    try:
        shown, exact = Decimal(cell.replace(",", ".")), Decimal(true)
        last_digit = Decimal(10) ** int(shown.as_tuple().exponent)
        is_rounded = abs(shown - exact) <= last_digit / 2 + abs(exact) / 10**14
    except (ArithmeticError, ValueError):
        return False
    return is_rounded and isclose(shown, exact, rel_tol=COARSEST)
