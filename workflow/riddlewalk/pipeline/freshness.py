"""Sets of files with fixed names, and how Snakemake learns that one is stale.

riddlewalk judges a set by its stamp. Snakemake judges only by times, so each set's rule has a
marker among its inputs, dated 1970 if the set is current and far in the future if it is not.
"""

import os
import time
from dataclasses import dataclass
from pathlib import Path

from riddlewalk.digests import digest
from riddlewalk.pipeline.orders import Order
from riddlewalk.pipeline.paths import MARKERS
from riddlewalk.store.atomic import write_text
from riddlewalk.store.stamps import is_current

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
    details: Order

    @property
    def rule_name(self) -> str:
        return self.name.replace("/", "_")

    @property
    def outputs(self) -> list[Path]:
        return [*self.files, self.stamp]

    @property
    def marker(self) -> Path:
        return MARKERS / digest(str(self.stamp))

    @property
    def order_key(self) -> str:
        return digest(self.key, str(self.stamp), list(map(str, self.inputs)))

    def order(self) -> Order:
        names = ("name", "key", "files", "stamp", "marker", "outdated")
        return self.details | {name: getattr(self, name) for name in names}

    def is_current(self) -> bool:
        return is_current(self.stamp, self.key, self.files)

    def set_marker(self) -> None:
        if any(path.exists() for path in self.outputs) and not self.is_current():
            # New contents too, since Snakemake forgives a newer input whose checksum it knows.
            write_text(self.marker, os.urandom(8).hex())
            date = time.time() + 5 * YEAR
        else:  # current, or wholly missing, which Snakemake sees for itself
            if not self.marker.exists():
                write_text(self.marker, "")
            date = 0
        os.utime(self.marker, (date, date))
