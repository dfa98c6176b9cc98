"""Files that appear whole or not at all."""

import errno
import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from riddlewalk.errors import RiddlewalkError

PARTIAL = ".partial-"


@contextmanager
def atomic(path: Path) -> Iterator[BinaryIO]:
    """Yield a temporary file, which replaces `path` if the block ends without an error."""
    partial = path.with_name(PARTIAL + os.urandom(8).hex())
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("xb") as file:
            with suppress(OSError):  # some file systems have no locks
                fcntl.flock(file, fcntl.LOCK_EX)  # which shows that its writer is still alive
            yield file
            file.flush()
            os.fsync(file.fileno())
            partial.replace(path)
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        fix = "The disk or your quota is full. Free some space" if full else "Put that right"
        raise RiddlewalkError(
            f"Cannot write {path}: {error.strerror or error}. {fix} and run the same command "
            "again; finished shards are kept."
        ) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def abandoned(folder: Path) -> Iterator[Path]:
    """Yield the partial files in and below a folder that jobs left when they were killed."""
    for path in folder.rglob(PARTIAL + "[0-9a-f]" * 16):
        try:
            with path.open("rb") as file:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except OSError:
            continue
        yield path


def write_text(path: Path, text: str) -> None:
    with atomic(path) as file:
        file.write(text.encode())


def has_bytes(path: Path, data: bytes) -> bool:
    return path.is_file() and path.read_bytes() == data


def write_if_changed(path: Path, data: bytes) -> None:
    """Write a file, unless it has those contents already."""
    if not has_bytes(path, data):
        with atomic(path) as file:
            file.write(data)
