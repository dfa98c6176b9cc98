"""Shards: the counts from a range of games."""

from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from riddlewalk.chance.batches import Counts
from riddlewalk.digests import digest
from riddlewalk.errors import RiddlewalkError
from riddlewalk.store.parquet import read_parquet, write_parquet


def write_shard(path: Path, counts: Counts, identity: dict[str, Any]) -> None:
    """Write a shard, with a row for each count above 0 and its identity in the metadata."""
    indexes = {name: np.flatnonzero(values) for name, values in counts.items()}
    names = [name for name, found in indexes.items() for _ in found]
    index = np.concatenate(list(indexes.values()))
    count = np.concatenate([counts[name][found] for name, found in indexes.items()])
    # Built from buffers because pa.array imports pandas, which takes longer than a small shard.
    offsets = np.cumsum([0, *map(len, names)], dtype=np.int32)
    columns = [
        _column(pa.string(), len(names), offsets, "".join(names).encode()),
        _column(pa.int64(), len(names), index),
        _column(pa.int64(), len(names), count),
    ]
    table = pa.RecordBatch.from_arrays(columns, ["counter", "index", "count"])
    metadata = {**identity, "sizes": {name: len(values) for name, values in counts.items()}}
    metadata["checksum"] = digest(metadata["sizes"], table.to_pydict())
    write_parquet(path, pa.Table.from_batches([table]), metadata)


def _column(kind: pa.DataType, length: int, *buffers: Any) -> pa.Array:
    return pa.Array.from_buffers(kind, length, [None, *map(pa.py_buffer, buffers)])


def checked_counts(path: Path, identity: dict[str, Any]) -> Counts | None:
    """Return a shard's counts, or None if it is missing, damaged, or has another identity."""
    try:
        table, metadata = read_parquet(path)
        rows = table.to_pydict()
        expected = identity | {"checksum": digest(metadata["sizes"], rows)}
    except (RiddlewalkError, FileNotFoundError, KeyError, TypeError, ValueError):
        return None
    if digest({key: metadata.get(key) for key in expected}) != digest(expected):
        return None
    counts = {name: np.zeros(size, np.int64) for name, size in metadata["sizes"].items()}
    for name, index, count in zip(rows["counter"], rows["index"], rows["count"], strict=True):
        counts[name][index] = count
    return counts
