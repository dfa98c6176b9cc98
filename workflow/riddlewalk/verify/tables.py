"""Compare a scenario's tables with those of the new run."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from math import isclose
from pathlib import Path
from typing import Any

import pyarrow as pa

from riddlewalk.about import __version__
from riddlewalk.errors import RiddlewalkError
from riddlewalk.registry import OWN
from riddlewalk.store.parquet import read_metadata, read_parquet
from riddlewalk.verify.claims import Claim, other_release
from riddlewalk.verify.csv_copy import check_csv
from riddlewalk.verify.findings import ALIKE, Findings
from riddlewalk.verify.redrawn import Redrawn
from riddlewalk.wording import as_typed, counted

TOLERANCE = 1e-9  # the relative error that is allowed in a decimal, however small the decimal is
SENTENCES = ("answer", "method")  # the columns that each release words in its own way
UNKNOWN = (None, "no exact answer")

NUMBERS_ONLY = "and their numbers agree. Sentences, and what it left out, were not compared"
ROUNDED = "These have a sentence that rounds another computer's last digits the other way"
OTHER_GENERATORS = (
    "These differ from new ones, but their counts are promised only for the same versions of"
    " Python, numpy and numba"
)


def check_tables(claim: Claim, new_folder: Path, findings: Findings) -> None:
    """Check a claim's parquet and CSV files, and set the tables that its figures are drawn from."""
    new = {path.stem: read_parquet(path)[0] for path in sorted(new_folder.glob("tables/*.parquet"))}
    if claim.generators != read_metadata(new_folder / "tables/summary.parquet").get("versions"):
        claim.other_generators = OTHER_GENERATORS
    is_complete = _check_presence(claim, new, findings)
    pairs: dict[Path, tuple[pa.Table, pa.Table]] = {}
    for path in claim.tables:
        try:
            old, _ = read_parquet(path)
            name = _table_name(path, old, new, claim)
        except RiddlewalkError as error:
            findings.fail(path, error)
            continue
        if problem := next(_differences(old, new[name], claim), None):
            findings.fail(path, problem, claim.other_generators)
        else:
            pairs[path] = old, new[name]
        if (csv := path.with_suffix(".csv")).is_file() and csv != path:
            check_csv(csv, old, new_folder / "tables" / f"{name}.csv", findings)

    claim.sources = [Redrawn(new_folder)]
    if reason := other_release(claim.release, NUMBERS_ONLY):
        for path in pairs:
            findings.leave_unchecked(path, reason)
            findings.agree("the numbers in [table]", path, path.with_suffix(".csv"))
        return
    has_other_digits = any(not _numbers(a).equals(_numbers(b)) for a, b in pairs.values())
    for path, (old, made) in pairs.items():
        for problem, is_rounding in _sentence_differences(old, made):
            findings.fail(path, problem, ROUNDED if has_other_digits and is_rounding else None)
        if claim.other_generators:
            findings.leave_unchecked(path, ALIKE)
        findings.agree("[table]", path, path.with_suffix(".csv"))
    is_sound = is_complete and len(pairs) == len(new) and findings.problems.keys().isdisjoint(pairs)
    if claim.folder and is_sound and has_other_digits:
        claim.sources.append(Redrawn(claim.folder))


def _check_presence(claim: Claim, new: Mapping[str, pa.Table], findings: Findings) -> bool:
    """Return whether no file is missing. Another release may not have written every table."""
    missing = []
    for name in new if claim.folder else ():
        pair = [Path(f"{claim.folder}/tables/{name}.{kind}") for kind in ("parquet", "csv")]
        if claim.release == __version__ or any(file.is_file() for file in pair):
            missing += [file for file in pair if not file.is_file()]
    for file in missing:
        findings.fail(file, "is missing")
    return not missing


def _table_name(path: Path, table: pa.Table, new: Mapping[str, pa.Table], claim: Claim) -> str:
    """Return which table a file holds. One that was sent under another name has its columns."""
    if path.stem in new:
        return path.stem
    if claim.folder:
        raise RiddlewalkError("is not a table that its settings give.")
    columns = set(table.column_names)
    return min(new, key=lambda name: len(columns ^ set(new[name].column_names)))


def _numbers(table: pa.Table) -> pa.Table:
    """Return a table without its sentences."""
    return table.select([name for name in table.column_names if name not in SENTENCES])


def _differences(old: pa.Table, new: pa.Table, claim: Claim) -> Iterator[str]:
    """Yield the differences outside sentences. Only the first is taken, so later ones rely on it.

    Another release's table is compared in the columns that it has.
    """
    is_older = claim.release != __version__
    columns = list(dict.fromkeys(old.column_names)) if is_older else new.column_names
    for column in [*old.column_names, *columns]:
        if column not in new.column_names:
            yield f"column `{as_typed(column)}` is not one that riddlewalk writes there"
        if column not in old.column_names:
            yield f"column `{column}` is missing"
    if old.column_names != columns:
        yield "its columns are repeated or out of order"
    if is_older and old.num_rows != new.num_rows:
        old, new = _rows_that_occur(old), _rows_that_occur(new)
    for column in columns:
        if column in SENTENCES or old[column].equals(new[column]):
            continue
        cells = zip(old[column].to_pylist(), new[column].to_pylist(), strict=False)
        for row, (found, made) in enumerate(cells):
            if not _are_close(found, made) and not (
                is_older and _has_improved(column, found, new.slice(row, 1).to_pylist()[0], claim)
            ):
                yield _mismatch(column, row, found, made)
    if old.num_rows != new.num_rows:
        rows = counted(old.num_rows, "row")
        yield f"column `{new.column_names[0]}` has {rows}, and a new run gives {new.num_rows:,}"


def _rows_that_occur(table: pa.Table) -> pa.Table:
    """Drop the rows in which no game fell, or without games those that have next to no chance.

    Which of those rows a table lists depends on how far its release got with the exact answer.
    """
    for column in ("games", "wins", "exact"):
        if column in table.column_names and len(table):
            cells = table[column].to_pylist()
            return table.filter([not _are_close(cell, 0.0, TOLERANCE) for cell in cells])
    return table


def _has_improved(column: str, found: Any, new_row: Mapping[str, Any], claim: Claim) -> bool:
    """Return whether a better exact answer explains why an older release's cell differs.

    Later releases solve more games. A puzzle's chances were once right only to nine decimals, and
    its means and p-value, which add up many chances, to about six.
    Without an exact answer, the test of tallies once ignored the noise of the simulation.
    """
    if column == "tallies_p_value":
        return new_row.get("verdict") == "no exact answer"
    if "exact" not in column and column not in ("p_value", "verdict", "states"):
        return False
    made, is_puzzle = new_row[column], claim.scenario.game.name == OWN
    is_near = made in UNKNOWN or _are_close(found, made, 1e-9 if column == "exact" else 1e-6)
    return found in UNKNOWN or (is_puzzle and is_near)


def _are_close(found: Any, made: Any, slack: float = 0) -> bool:
    """Return whether two cells are equal, or are decimals within the tolerance or the `slack`."""
    if isinstance(made, float) and isinstance(found, int | float):
        return isclose(found, made, rel_tol=TOLERANCE, abs_tol=slack)
    return found == made


def _sentence_differences(old: pa.Table, new: pa.Table) -> Iterator[tuple[str, bool]]:
    """Yield each difference in a sentence, and whether it is only one of rounding."""
    for column in (name for name in SENTENCES if name in old.column_names):
        cells = zip(old[column].to_pylist(), new[column].to_pylist(), strict=True)
        for row, (found, made) in enumerate(cells):
            if found != made:
                texts = str(found), str(made)
                yield _mismatch(column, row, *_from_change(*texts)), _round_apart(*texts)


def _round_apart(found: str, made: str) -> bool:
    """Return whether two sentences differ only as 15.62% and 15.63% do, for a true 15.625%."""
    a, b = (re.split(r"(\d+\.\d+)", text) for text in (found, made))
    return a[::2] == b[::2] and all(
        abs(Decimal(x) - Decimal(y)) <= Decimal(10) ** -len(y.partition(".")[2])
        for x, y in zip(a[1::2], b[1::2], strict=True)
    )


def _from_change(found: str, made: str) -> tuple[str, str]:
    """Return two sentences in quotes, from the first word in which they differ."""
    a, b = found.split(" "), made.split(" ")
    start = next((n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), 0)
    return f"“{as_typed(' '.join(a[start:]), 40)}”", f"“{as_typed(' '.join(b[start:]), 40)}”"


def _mismatch(column: str, row: int, found: Any, made: Any) -> str:
    return (
        f"column `{column}` has {as_typed(found)} in row {row + 1:,}, and a new run gives"
        f" {as_typed(made)}"
    )
