"""Replace or remove a set of files without losing a byte that a user has written.

A file is deleted or overwritten only if its manifest shows that riddlewalk wrote it and that it has
not changed since. Any other file that is in the way is first moved to a safe place.
"""

import fcntl
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from riddlewalk.pipeline.freshness import FileSet, set_stale_flag
from riddlewalk.pipeline.jobs import NOTICE
from riddlewalk.pipeline.paths import RECORDS_MANIFEST, Paths
from riddlewalk.store.atomic import has_bytes, write_if_changed
from riddlewalk.store.records import checksum, listed_files, write_manifest


def publish(files: FileSet, contents: Mapping[Path, bytes], **extras: Any) -> None:
    """Write a set's new contents and then its manifest, which also holds the `extras`."""
    with _one_job_at_a_time(files.root):
        for path in keep_edits(files, contents) - contents.keys():
            path.unlink()
        for path, data in contents.items():
            write_if_changed(path, data)
        write_manifest(files.manifest, files.key, contents, name=files.name, **extras)
    set_stale_flag(files.stale_flag, is_stale=False)  # Snakemake refuses an input from the future


def withdraw_outdated(*sets: FileSet) -> None:
    """Remove those of some sets that were made with other settings, since they would mislead."""
    for files in sets:
        if not files.has_planned_key():
            withdraw(files)


def withdraw(files: FileSet) -> None:
    """Remove a set of files and its manifest."""
    with _one_job_at_a_time(files.root):
        for path in keep_edits(files):
            path.unlink()
        files.manifest.unlink(missing_ok=True)


def keep_edits(files: FileSet, contents: Mapping[Path, bytes] = {}) -> set[Path]:
    """Move aside each file that may be the user's work, and return the files that are left.

    A file that already has the `contents` that are about to be written can stay.
    """
    listed, paths = listed_files(files.manifest), Paths(files.root)
    # results/edited is sent on with the results, so the names of a replaced class stay out of it.
    is_private = files.manifest.name == RECORDS_MANIFEST or (files.may_hold_names and not listed)
    folder, replaceable = paths.history if is_private else paths.edited, set()
    for path in filter(Path.is_file, sorted({*listed, *files.files, *files.possible})):
        is_as_planned = path in contents and has_bytes(path, contents[path])
        if is_as_planned or checksum(path) == listed.get(path):
            replaceable.add(path)
            continue
        kept = _move(path, folder / path.relative_to(files.root))
        why = "has been changed" if path in listed else "has no checksum, so it may be yours"
        print(f"{NOTICE}{path} {why}. It is now {kept}.", flush=True)
    return replaceable


def _move(path: Path, place: Path) -> Path:
    """Move a file to `place`, and return its new path. If that name is taken, it gets a number."""
    data, numbers, free = path.read_bytes(), count(2), place
    while os.path.lexists(free) and not has_bytes(free, data):
        free = place.with_stem(f"{place.stem}.{next(numbers)}")
    if free.exists():
        path.unlink()
    else:
        free.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(path, free)
    return free


@contextmanager
def _one_job_at_a_time(root: Path) -> Iterator[None]:
    """Lock the results folder, because the jobs of two scenarios may both withdraw the report."""
    root.mkdir(parents=True, exist_ok=True)
    folder = os.open(root, os.O_RDONLY)
    try:
        with suppress(OSError):  # some file systems have no locks
            fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)
