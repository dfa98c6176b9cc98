"""Write and read parquet files, with riddlewalk's own metadata in them as JSON."""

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


def read_parquet(path: Path, columns: list[str] | None = None) -> tuple[pa.Table, dict[str, Any]]:
    """Return a file's table, with all its columns unless some are named, and its metadata."""
    with path.open("rb") as raw:
        try:
            file = pq.ParquetFile(raw)
            metadata = json.loads(file.schema_arrow.metadata[KEY])
            if metadata["format_version"] <= FORMAT_VERSION:
                return file.read(columns, use_threads=False), metadata
        except (pa.ArrowException, OSError, KeyError, TypeError, ValueError, RecursionError):
            raise RiddlewalkError(f"{path} is damaged, or not a riddlewalk file.") from None
    raise RiddlewalkError(f"{path} was written by a newer riddlewalk. Upgrade to read it.")


def read_metadata(path: Path) -> dict[str, Any]:
    return read_parquet(path, columns=[])[1]
