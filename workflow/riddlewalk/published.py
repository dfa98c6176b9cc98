"""A scenario's tables as figures and the report read them.

They are numpy record arrays, with NaN for null: importing pandas would add a third to each job.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from riddlewalk.layout import TABLES
from riddlewalk.runs import Run
from riddlewalk.storage import read_parquet

# numpy's own annotations lose the columns as soon as rows are picked from a record array.
Table = Any


@dataclass(frozen=True)
class Result:
    """The tables of one point."""

    run: Run
    labels: dict[str, Any]
    tables: dict[str, Table]

    @property
    def summary(self) -> np.record:
        return self.tables["summary"][0]


def read_results(folder: Path) -> list[Result]:
    tables = {}
    for name in TABLES[folder.parent.name]:
        table, metadata = read_parquet(folder / "tables" / f"{name}.parquet")
        tables[name] = np.rec.fromarrays(list(map(_array, table.columns)), names=table.column_names)
    return [
        Result(
            Run.from_settings(point["settings"]),
            point["labels"],
            {name: _rows_of(point["labels"], table) for name, table in tables.items()},
        )
        for point in metadata["points"]
    ]


def _array(column: pa.ChunkedArray) -> np.ndarray:
    values = column.to_pylist()
    if pa.types.is_string(column.type) or pa.types.is_list(column.type):
        return np.fromiter(values, object, len(values))
    return np.array(values, float if column.null_count else None)


def _rows_of(labels: dict[str, Any], table: Table) -> Table:
    for key, value in labels.items():
        table = table[table[key] == value]
    return table
