"""Write and read parquet files, with riddlewalk's own metadata in them as JSON."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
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
    with _opened(path) as (file, metadata):
        return file.read(use_threads=False), metadata


def read_metadata(path: Path) -> dict[str, Any]:
    with _opened(path) as (_, metadata):
        return metadata


@contextmanager
def _opened(path: Path) -> Iterator[tuple[pq.ParquetFile, dict[str, Any]]]:
    """Yield a file and its metadata. An error in reading it, in the block too, names the file."""
    with path.open("rb") as raw:
        try:
            file = pq.ParquetFile(raw)
            metadata = json.loads(file.schema_arrow.metadata[KEY])
            if metadata["format_version"] <= FORMAT_VERSION:
                yield file, metadata
                return
        except (pa.ArrowException, OSError, KeyError, TypeError, ValueError, RecursionError):
            raise RiddlewalkError(f"{path} is damaged, or not a riddlewalk file.") from None
    raise RiddlewalkError(f"{path} was written by a newer riddlewalk. Upgrade to read it.")
