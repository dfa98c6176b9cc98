"""Hold a table against the one that was made again."""

from math import isclose
from pathlib import Path
from typing import Any

import pyarrow as pa

from riddlewalk.digests import digest
from riddlewalk.store.parquet import read_parquet
from riddlewalk.store.tables import TOLERANCE
from riddlewalk.wording import as_typed, counted

SENTENCES = ("answer", "method")  # their wording may change
ROUNDING = 1e-13  # of a mean in the millions, whose last digit is coarser than the tolerance


def difference(path: Path, folder: Path) -> str | None:
    """The first thing in a table that its namesake in `folder` does not bear out."""
    old, described = read_parquet(path)
    new, wanted = read_parquet(_namesake(path, old, folder))
    is_earlier = "recipe" not in described  # a release before 1.2 wrote it
    if digest(described.get("points")) != digest(wanted["points"]):
        return "the settings in its metadata are not those of its recipe"
    if len(set(old.column_names)) < old.num_columns:
        return "two of its columns have one name"
    for name in old.column_names:
        if name not in new.column_names:
            return f"column `{as_typed(name)}` does not belong in it"
        if name in SENTENCES:
            continue
        rows = zip(old[name].to_pylist(), new[name].to_pylist(), strict=False)
        for row, (found, made) in enumerate(rows):
            if not _is_same(found, made) and not (is_earlier and _was_unknown(old, name, row)):
                return (
                    f"column `{name}` has {as_typed(found)} in row {row + 1:,}, and a new run gives"
                    f" {as_typed(made)}"
                )
    if old.num_rows != new.num_rows:
        return (
            f"column `{new.column_names[0]}` has {counted(old.num_rows, 'row')}, and a new run"
            f" gives {new.num_rows:,}"
        )
    missing = [name for name in new.column_names if name not in old.column_names]
    return f"column `{missing[0]}` is missing" if missing and not is_earlier else None


def _namesake(path: Path, table: pa.Table, folder: Path) -> Path:
    """A table that has been renamed is known by its columns."""
    if (folder / path.name).is_file():
        return folder / path.name
    columns = set(table.column_names)
    return min(
        sorted(folder.glob("*.parquet")),
        key=lambda other: len(columns.symmetric_difference(read_parquet(other)[0].column_names)),
    )


def _is_same(found: Any, made: Any) -> bool:
    if isinstance(made, float) and isinstance(found, int | float):
        return isclose(found, made, rel_tol=ROUNDING, abs_tol=TOLERANCE)
    return found == made


def _was_unknown(table: pa.Table, name: str, row: int) -> bool:
    """Whether an earlier release had no value there, or one that has since been corrected."""
    value = table[name][row].as_py()
    if name == "tallies_p_value" and "verdict" in table.column_names:
        # Without an exact answer, release 1.1 overlooked the simulation's own noise.
        return _was_unknown(table, "verdict", row)
    return value is None or (name == "verdict" and value == "no exact answer")
