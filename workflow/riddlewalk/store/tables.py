"""Write a table as a parquet file, with a CSV copy beside it."""

from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from riddlewalk.store.atomic import write_text
from riddlewalk.store.parquet import write_parquet

FORMULA = r"^(?=[=+@\-\t\r])"  # a spreadsheet would run text that starts like this


def write_table(path: Path, table: pd.DataFrame, metadata: dict[str, Any]) -> None:
    """Write `path`, with the metadata in it, and the CSV file of the same name."""
    columns = {name: _column(values) for name, values in table.items()}
    write_parquet(path, pa.table(columns).combine_chunks(), metadata)
    write_text(path.with_suffix(".csv"), csv_text(table))


def csv_text(table: pd.DataFrame) -> str:
    """Return a table as CSV, with an apostrophe before any text that looks like a formula."""
    guarded = {
        name: values.astype(object).str.replace(FORMULA, "'", regex=True)
        for name, values in table.items()
        if pd.api.types.infer_dtype(values) == "string" and values.notna().any()
    }
    text = table.assign(**guarded).to_csv(index=False, lineterminator="\n")
    # Excel reads UTF-8 only after a byte-order mark. Plain ASCII needs none.
    return text if text.isascii() else "\N{BOM}" + text


def _column(values: pd.Series) -> pa.Array:
    """Return a column in the Arrow type that every version of pandas gives it alike."""
    column = pa.array(values)
    if column.type == pa.null():  # only a column of lists has no type of its own when empty
        return column.cast(pa.list_(pa.int64()))
    return column.cast(pa.string()) if column.type == pa.large_string() else column
