"""Small JSON files that notice damage: solved pieces, and manifests.

A manifest vouches for files with fixed names. It holds a key, which is a digest of the settings and
code that they were made from, and the checksum of each file.
"""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from riddlewalk.digests import digest
from riddlewalk.store.atomic import write_text


def write_record(path: Path, record: dict[str, Any]) -> None:
    """Write a dict as JSON, with a checksum of its contents."""
    write_text(path, json.dumps({**record, "checksum": digest(record)}))


def read_record(path: Path) -> dict[str, Any]:
    """Return what `write_record` wrote, or an empty dict if the file is missing or damaged."""
    try:
        record = json.loads(path.read_bytes())
        return record if record.pop("checksum") == digest(record) else {}
    except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return {}


def write_manifest(manifest: Path, key: str, files: Iterable[Path], **extras: Any) -> None:
    """Write the manifest of some files that have just been written in or below its folder."""
    checksums = {path.relative_to(manifest.parent).as_posix(): checksum(path) for path in files}
    write_record(manifest, {"key": key, "files": checksums, **extras})


def listed_files(manifest: Path) -> dict[Path, str]:
    """Return the files that a manifest lists, with the checksums that they were written with.

    A manifest may have come from a stranger, so a name that leads out of its folder is left out.
    """
    names = {Path(name): old for name, old in read_record(manifest).get("files", {}).items()}
    return {
        manifest.parent / name: old
        for name, old in names.items()
        if not name.is_absolute() and ".." not in name.parts
    }


def intact_files(manifest: Path) -> set[Path]:
    """Return the files that are still as they were when the manifest was written."""
    return {path for path, old in listed_files(manifest).items() if checksum(path) == old}


def checksum(path: Path) -> str | None:
    """Return a file's SHA-256, or None if there is no such file."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
