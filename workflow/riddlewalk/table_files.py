"""Write a table as parquet, with CSV beside it."""

from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from riddlewalk.atomic import atomic
from riddlewalk.storage import write_parquet


def write_table(path: Path, table: pd.DataFrame, metadata: dict[str, Any]) -> None:
    columns = {}
    for name, values in table.items():
        column = pa.array(values, pa.list_(pa.int64()) if name == "placement" else None)
        columns[name] = column.cast(pa.string()) if column.type == pa.large_string() else column
    write_parquet(path, pa.table(columns).combine_chunks(), metadata)
    with atomic(path.with_suffix(".csv")) as file:
        table.to_csv(file, index=False, lineterminator="\n", encoding="utf-8")
