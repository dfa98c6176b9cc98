"""Sets of files with fixed names, and how Snakemake learns that one is stale.

riddlewalk judges a set by its manifest. Snakemake judges by dates, so each set's rule has a stale
flag among its inputs: a file dated 1970 if the set is current, and years ahead if it is not.
"""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from riddlewalk.digests import digest
from riddlewalk.pipeline.paths import STALE_FLAGS
from riddlewalk.store.records import intact_files, read_record

YEAR = 365 * 86_400


@dataclass(frozen=True)
class FileSet:
    """What one job publishes: a scenario's tables, its figures, the report, or a run's records."""

    root: Path  # the results folder
    name: str  # such as board/default
    key: str  # a digest of all the settings and code behind the files
    files: list[Path]
    manifest: Path
    possible: list[Path] = field(default_factory=list)  # the files that other settings could give
    inputs: list[Path] = field(default_factory=list)
    may_hold_names: bool = False  # of students, in old files that no manifest vouches for
    seconds: float = 0  # roughly, to make the files from their inputs

    @property
    def outputs(self) -> list[Path]:
        return [*self.files, self.manifest]

    @property
    def stale_flag(self) -> Path:
        return STALE_FLAGS / digest(str(self.manifest))

    def has_planned_key(self) -> bool:
        """Return whether the files were last made with the settings and code of this run."""
        return read_record(self.manifest).get("key") == self.key

    def is_current(self) -> bool:
        """Return whether the files are as this run would make them, with no stray beside them."""
        strays = set(self.possible) - set(self.files)
        if not self.has_planned_key() or any(path.exists() for path in strays):
            return False
        return intact_files(self.manifest) == set(self.files)

    @cached_property
    def was_current(self) -> bool:
        """Whether the set was current when the run started."""
        return self.is_current()

    @property
    def was_stale(self) -> bool:
        """Whether the set was there when the run started, but was not current."""
        return not self.was_current and any(path.exists() for path in self.outputs)


def set_stale_flag(flag: Path, is_stale: bool) -> None:
    if not is_stale and flag.exists() and flag.stat().st_mtime == 0:
        return
    # Only a file's owner may date it, so it is made anew. It gets new contents too, because
    # Snakemake forgives a newer input whose checksum it knows.
    flag.parent.mkdir(parents=True, exist_ok=True)
    fresh = flag.with_name(os.urandom(8).hex())
    fresh.write_text(fresh.name)
    date = time.time() + 5 * YEAR if is_stale else 0
    os.utime(fresh, (date, date))
    fresh.replace(flag)


def date_back(paths: Iterable[Path]) -> None:
    """Give today's date to files from the future, such as those in a zip from another time zone.

    Snakemake would fail any job that has one of them as an input.
    """
    now = time.time()
    for path in paths:
        with suppress(OSError):
            if path.stat().st_mtime > now:
                os.utime(path)
