"""Small JSON files that notice damage: solved pieces, and stamps.

A stamp vouches for files with fixed names: what they were made from, and their bytes.
"""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from riddlewalk.digests import digest
from riddlewalk.store.atomic import write_text


def write_record(path: Path, record: dict[str, Any]) -> None:
    write_text(path, json.dumps({**record, "checksum": digest(record)}))


def read_record(path: Path) -> dict[str, Any]:
    """Empty if the file is missing or damaged."""
    try:
        record = json.loads(path.read_bytes())
        return record if record.pop("checksum") == digest(record) else {}
    except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return {}


def write_stamp(stamp: Path, key: str, files: Iterable[Path], **extras: Any) -> None:
    """To be written after the files."""
    checksums = {path.relative_to(stamp.parent).as_posix(): checksum(path) for path in files}
    write_record(stamp, {"key": key, "files": checksums, **extras})


def intact_files(stamp: Path) -> set[Path]:
    """The files that are still as they were when the stamp was written."""
    checksums = {
        stamp.parent / name: old for name, old in read_record(stamp).get("files", {}).items()
    }
    return {path for path, old in checksums.items() if checksum(path) == old}


def is_intact(stamp: Path, key: str, files: Iterable[Path]) -> bool:
    return read_record(stamp).get("key") == key and intact_files(stamp) == set(files)


def checksum(path: Path) -> str | None:
    """None if there is no such file."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
