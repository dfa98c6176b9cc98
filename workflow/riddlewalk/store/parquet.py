"""Parquet files that say what they hold."""

import json
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from riddlewalk.errors import RiddlewalkError
from riddlewalk.store.atomic import atomic

FORMAT_VERSION = 1
KEY = b"riddlewalk"


def write_parquet(path: Path, table: pa.Table, metadata: dict[str, Any]) -> None:
    text = json.dumps({"format_version": FORMAT_VERSION, **metadata})
    with atomic(path) as file:
        pq.write_table(table.replace_schema_metadata({KEY: text}), file, compression="zstd")


def read_parquet(path: Path) -> tuple[pa.Table, dict[str, Any]]:
    with path.open("rb") as file:
        try:
            table = pq.ParquetFile(file).read(use_threads=False)
            metadata = json.loads(table.schema.metadata[KEY])
            newer = metadata["format_version"] > FORMAT_VERSION
        except (pa.ArrowException, OSError, KeyError, TypeError, ValueError):
            raise RiddlewalkError(f"{path} is damaged, or not a riddlewalk file.") from None
    if newer:
        raise RiddlewalkError(f"{path} was written by a newer riddlewalk. Upgrade to read it.")
    return table, metadata
