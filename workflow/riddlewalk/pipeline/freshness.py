"""Sets of files with fixed names, and how Snakemake learns that one is stale.

riddlewalk judges a set by its stamp. Snakemake judges only by dates, so each set's rule has a
marker among its inputs, dated 1970 if the set is current and years ahead if it is not.
"""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from riddlewalk.digests import digest
from riddlewalk.errors import collected_notes
from riddlewalk.pipeline.orders import Replacing
from riddlewalk.pipeline.paths import MARKERS
from riddlewalk.store.records import is_intact, write_stamp

YEAR = 365 * 86_400


@dataclass(frozen=True)
class FileSet:
    """A scenario's tables, its figures, or the report."""

    name: str  # such as board/default
    key: str  # a digest of all the settings and code behind the files
    files: list[Path]
    stamp: Path
    inputs: list[Path]
    outdated: list[Path]  # what other settings or releases may have left in their place
    seconds: float = 0  # roughly, to make the files from their inputs

    @property
    def rule_name(self) -> str:
        return self.name.replace("/", "_")

    @property
    def outputs(self) -> list[Path]:
        return [*self.files, self.stamp]

    @property
    def marker(self) -> Path:
        return MARKERS / digest(str(self.stamp))

    def replacing(self) -> Replacing:
        return Replacing(
            name=self.name,
            key=self.key,
            files=[str(path) for path in self.files],
            stamp=str(self.stamp),
            marker=str(self.marker),
            outdated=[str(path) for path in self.outdated],
        )

    @cached_property
    def was_current(self) -> bool:
        """When the run started."""
        return is_current(self.replacing())

    @property
    def was_stale(self) -> bool:
        """A set that is wholly missing is not stale: Snakemake sees that for itself."""
        return not self.was_current and any(path.exists() for path in self.outputs)


def is_current(files: Replacing) -> bool:
    """A job that outlived its run may have left a file that no longer belongs in the set."""
    strays = set(files["outdated"]) - set(files["files"])
    if any(Path(path).exists() for path in strays):
        return False
    return is_intact(Path(files["stamp"]), files["key"], map(Path, files["files"]))


def set_marker(marker: Path, is_stale: bool) -> None:
    if not is_stale and marker.exists() and marker.stat().st_mtime == 0:
        return
    # Only a file's owner may date it, so it is made anew. It gets new contents too, because
    # Snakemake forgives a newer input whose checksum it knows.
    marker.parent.mkdir(parents=True, exist_ok=True)
    fresh = marker.with_name(os.urandom(8).hex())
    fresh.write_text(fresh.name)
    date = time.time() + 5 * YEAR if is_stale else 0
    os.utime(fresh, (date, date))
    fresh.replace(marker)


def date_back(paths: Iterable[Path]) -> None:
    """Snakemake fails a job whose input is from the future, as in a zip from another time zone."""
    now = time.time()
    for path in paths:
        with suppress(OSError):
            if path.stat().st_mtime > now:
                os.utime(path)


@contextmanager
def publishing(files: Replacing) -> Iterator[dict[str, Any]]:
    """Replace a set of files, then stamp it. What is put in the yielded dict goes in the stamp."""
    stamp = Path(files["stamp"])
    for path in [stamp, *map(Path, files["outdated"])]:
        path.unlink(missing_ok=True)
    extras: dict[str, Any] = {"name": files["name"]}
    with collected_notes() as notes:
        yield extras
    write_stamp(stamp, files["key"], map(Path, files["files"]), notes=list(notes), **extras)
    set_marker(Path(files["marker"]), is_stale=False)  # Snakemake refuses an input from the future
