"""What the jobs that write tables, figures and the report have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from riddlewalk.errors import collected_notes
from riddlewalk.pipeline.freshness import set_marker
from riddlewalk.pipeline.orders import Replacing
from riddlewalk.store.records import write_stamp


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
