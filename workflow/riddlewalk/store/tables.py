"""Write a table as parquet with CSV beside it, and hold the two against each other."""

import csv
import io
from itertools import zip_longest
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from riddlewalk.store.atomic import write_text
from riddlewalk.store.parquet import read_parquet, write_parquet
from riddlewalk.wording import counted, shortened

FORMULA = r"^(?=[=+@\-\t\r])"  # a spreadsheet would run text that starts like this

TOLERANCE = 1e-9


def write_table(path: Path, table: pd.DataFrame, metadata: dict[str, Any]) -> None:
    columns = {name: _column(values) for name, values in table.items()}
    write_parquet(path, pa.table(columns).combine_chunks(), metadata)
    write_text(path.with_suffix(".csv"), csv_text(table))


def csv_text(table: pd.DataFrame) -> str:
    guarded = {
        name: values.astype(object).str.replace(FORMULA, "'", regex=True)
        for name, values in table.items()
        if pd.api.types.infer_dtype(values) == "string" and values.notna().any()
    }
    text = table.assign(**guarded).to_csv(index=False, lineterminator="\n")
    # Excel reads UTF-8 only after a byte-order mark. Plain ASCII needs none.
    return text if text.isascii() else "\N{BOM}" + text


def _column(values: pd.Series) -> pa.Array:
    column = pa.array(values)
    if column.type == pa.null():  # only a column of lists has no type of its own when empty
        return column.cast(pa.list_(pa.int64()))
    return column.cast(pa.string()) if column.type == pa.large_string() else column


csv.field_size_limit(2**31 - 1)  # a swept list of links is one long cell


def csv_difference(csv_path: Path, parquet_path: Path) -> str | None:
    """None if they agree. Otherwise a phrase that names the first column that differs."""
    table, _ = read_parquet(parquet_path)
    text = csv_text(pd.DataFrame(table.to_pydict(), dtype=object))
    content = csv_path.read_bytes()
    if content == text.encode():
        return None
    headings, *wanted = _rows(text)
    try:
        found_headings, *found = _rows(content.decode()) or [[]]
    except (UnicodeDecodeError, csv.Error):
        return "it is not CSV in UTF-8"
    for heading, found_heading in zip_longest(headings, found_headings):
        if heading is None:
            return f"column {_shown(found_heading)} is not in its table"
        if heading != found_heading:
            return f"column `{heading}` is missing, renamed or out of place"
    if len(found) != len(wanted):
        return f"it has {counted(len(found), 'row')}, but its table has {len(wanted):,}"
    for number, row in enumerate(found, 1):
        if len(row) != len(headings):
            return f"row {number:,} has {counted(len(row), 'cell')} in place of {len(headings)}"
    for index, column in enumerate(table.schema):
        is_float = pa.types.is_floating(column.type)
        for number, (row, wanted_row) in enumerate(zip(found, wanted, strict=True), 1):
            cell, wanted_cell = row[index], wanted_row[index]
            if cell != wanted_cell and not (is_float and _are_close(cell, wanted_cell)):
                return (
                    f"column `{column.name}` has {_shown(cell)} in row {number:,}, but its table "
                    f"has {_shown(wanted_cell)}"
                )
    return None


def _rows(text: str) -> list[list[str]]:
    """Line ends of any kind become the same, inside a cell too. An empty line is no row."""
    lines = io.StringIO(text.removeprefix("\N{BOM}"), newline=None)
    return [row for row in csv.reader(lines, strict=True) if row]


def _are_close(a: str, b: str) -> bool:
    try:
        return abs(float(a) - float(b)) <= TOLERANCE
    except ValueError:
        return False


def _shown(cell: str) -> str:
    return f"`{shortened(' '.join(cell.splitlines()), 40)}`" if cell else "nothing"
