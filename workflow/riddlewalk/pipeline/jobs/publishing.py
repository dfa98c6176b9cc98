"""What the jobs that write tables, figures and the report have in common."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from riddlewalk.errors import collected_notes
from riddlewalk.store.stamps import write_stamp


@contextmanager
def publishing(order: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Replace a set of files, then stamp it. What is put in the yielded dict goes in the stamp."""
    stamp = Path(order["stamp"])
    for path in [stamp, *map(Path, order["outdated"])]:
        path.unlink(missing_ok=True)
    extras: dict[str, Any] = {"name": order["name"]}
    with collected_notes() as notes:
        yield extras
    write_stamp(stamp, order["key"], map(Path, order["files"]), notes=list(notes), **extras)
    os.utime(order["marker"], (0, 0))  # Snakemake takes an input from the future for clock skew
