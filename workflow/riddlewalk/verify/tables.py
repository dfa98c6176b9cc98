"""Compare a scenario's tables with those of the new run."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import zip_longest
from math import isclose
from pathlib import Path
from typing import Any

import pyarrow as pa

from riddlewalk.about import __version__
from riddlewalk.errors import RiddlewalkError
from riddlewalk.pipeline.paths import table_files
from riddlewalk.registry import OWN
from riddlewalk.store.parquet import read_metadata, read_parquet
from riddlewalk.verify.claims import Claim, other_release
from riddlewalk.verify.csv_copy import check_csv, with_unix_line_ends
from riddlewalk.verify.findings import ALIKE, Findings
from riddlewalk.verify.redrawn import Redrawn
from riddlewalk.wording import as_typed, counted

TOLERANCE = 1e-9  # the relative error that is allowed in a decimal, however small the decimal is
SENTENCES = ("answer", "method")  # the columns that each release words in its own way
LONGEST_CELL = 500  # characters that are quoted
UNKNOWN = (None, "no exact answer")

NUMBERS_ONLY = "and their numbers agree. Sentences, and what it left out, were not compared"
ROUNDED = "These have a sentence that rounds another computer's last digits the other way"
OTHER_GENERATORS = (
    "These differ from new ones, but their counts are promised only for the same versions of"
    " Python, numpy and numba"
)


def check_tables(claim: Claim, new_folder: Path, findings: Findings) -> Redrawn:
    """Check a claim's parquet and CSV files, and return the source of its new figures.

    That is the new run's tables, or the claim's own if they differ only in their last digits.
    """
    new = {path.stem: read_parquet(path)[0] for path in sorted(new_folder.glob("tables/*.parquet"))}
    generators = read_metadata(new_folder / "tables/summary.parquet").get("versions")
    if any(read_metadata(path).get("versions") != generators for path in claim.tables):
        claim.other_generators = OTHER_GENERATORS
    if claim.folder:
        _check_folder(claim.folder, claim, findings)
    pairs: dict[Path, tuple[pa.Table, pa.Table]] = {}
    for path in claim.tables:
        try:
            old, _ = read_parquet(path)
        except RiddlewalkError as error:
            findings.fail(path, error)
            continue
        name = path.stem if path.stem in new else _nearest_table(old, new)
        pairs[path] = old, new[name]
        if (csv := path.with_suffix(".csv")).is_file() and csv != path:
            check_csv(csv, old, new_folder / "tables" / f"{name}.csv", findings)

    has_other_digits = any(not _numbers(a).equals(_numbers(b)) for a, b in pairs.values())
    other = other_release(claim.release, NUMBERS_ONLY)
    for path, (old, made) in pairs.items():
        for problem, is_rounding in _differences(old, made, claim):
            if not (is_rounding and has_other_digits):
                findings.fail(path, problem, claim.other_generators)
                break
            findings.leave_unchecked(ROUNDED, path)
        else:
            thing = "the numbers in [table]" if other else "[table]"
            findings.agree(thing, path, path.with_suffix(".csv"))
    if other or claim.other_generators:
        findings.leave_unchecked(other or ALIKE, *pairs)
    is_sound = not other and new.keys() <= {path.stem for path in findings.compared & pairs.keys()}
    return Redrawn(claim.folder if claim.folder and is_sound and has_other_digits else new_folder)


def _check_folder(folder: Path, claim: Claim, findings: Findings) -> None:
    """Check that no table is missing, and that a puzzle's files are those that were run.

    Another release may not have written every file, but it wrote no table without its CSV file.
    """
    game, is_ours = claim.scenario.points[0].run.game, claim.release == __version__
    for file in table_files(folder, type(game)):
        if not file.is_file() and (is_ours or any(file.parent.glob(f"{file.stem}.*"))):
            findings.fail(file, "is missing")
    for name, data in game.attachments().items():
        if not (file := folder / name).is_file():
            findings.fail(file, "is missing", other_release(claim.release))
        elif with_unix_line_ends(file.read_bytes()) != with_unix_line_ends(data):
            findings.fail(file, "is not the file that the tables beside it were made with")
        else:
            findings.agree("[puzzle file]", file)


def _nearest_table(table: pa.Table, new: Mapping[str, pa.Table]) -> str:
    """Return the name of a table that was sent under another name, by its columns."""
    return min(new, key=lambda name: len({*table.column_names} ^ {*new[name].column_names}))


def _numbers(table: pa.Table) -> pa.Table:
    """Return a table without its sentences."""
    return table.select([i for i, name in enumerate(table.column_names) if name not in SENTENCES])


def _differences(old: pa.Table, new: pa.Table, claim: Claim) -> Iterator[tuple[str, bool]]:
    """Yield each difference, and whether it is only a number in a sentence that is rounded apart.

    The caller stops at any other difference, so the cells are compared only if the columns fit.
    Another release's table is compared in the columns that it has, apart from its sentences.
    """
    is_older = claim.release != __version__
    shared = [name for name in dict.fromkeys(old.column_names) if name in new.column_names]
    for found, wanted in zip_longest(old.column_names, shared if is_older else new.column_names):
        if found != wanted:
            name = wanted if wanted and found in shared else found or wanted
            yield f"column `{as_typed(name)}` is missing, out of place or unknown", False
    if is_older and len(old) != len(new):
        old, new = _rows_that_occur(old), _rows_that_occur(new)
    if len(old) != len(new):
        yield f"it has {counted(len(old), 'row')}, and a new run gives {len(new):,}", False
    for name in _numbers(old).column_names if is_older else shared:
        if old[name].equals(new[name]):
            continue
        cells = zip(old[name].to_pylist(), new[name].to_pylist(), strict=True)
        for row, (found, made) in enumerate(cells):
            if _are_close(found, made) or (
                is_older and _has_improved(name, found, new, row, claim)
            ):
                continue
            theirs, ours = as_typed(found, LONGEST_CELL), as_typed(made, LONGEST_CELL)
            problem = f"column `{name}` has {theirs} in row {row + 1:,}, and a new run gives {ours}"
            yield problem, name in SENTENCES and _round_apart(str(found), str(made))


def _rows_that_occur(table: pa.Table) -> pa.Table:
    """Drop the rows in which no game fell, or without games those that have next to no chance.

    Which of those rows a table lists depends on how far its release got with the exact answer.
    """
    for column in ("games", "wins", "exact"):
        if column in table.column_names and len(table):
            cells = table[column].to_pylist()
            return table.filter([not _are_close(cell, 0.0, TOLERANCE) for cell in cells])
    return table


def _has_improved(column: str, found: Any, new: pa.Table, row: int, claim: Claim) -> bool:
    """Return whether a better exact answer explains why an older release's cell differs.

    Later releases solve more games. A puzzle's chances were once right only to nine decimals, and
    its means and p-value, which add up many chances, to about six.
    Without an exact answer, the test of tallies once ignored the noise of the simulation.
    """
    if column == "tallies_p_value" and "verdict" in new.column_names:
        return new["verdict"][row].as_py() == "no exact answer"
    if "exact" not in column and column not in ("p_value", "verdict", "states"):
        return False
    made, is_puzzle = new[column][row].as_py(), claim.scenario.game.name == OWN
    is_near = made in UNKNOWN or _are_close(found, made, 1e-9 if column == "exact" else 1e-6)
    return found in UNKNOWN or (is_puzzle and is_near)


def _are_close(found: Any, made: Any, slack: float = 0) -> bool:
    """Return whether two cells are equal, or are decimals within the tolerance or the `slack`."""
    if isinstance(made, float) and isinstance(found, int | float):
        return isclose(found, made, rel_tol=TOLERANCE, abs_tol=slack)
    return found == made


def _round_apart(found: str, made: str) -> bool:
    """Return whether two sentences differ only as 15.62% and 15.63% do, for a true 15.625%."""
    a, b = (re.split(r"(\d+\.\d+)", text) for text in (found, made))
    return a[::2] == b[::2] and all(
        abs(Decimal(x) - Decimal(y)) <= Decimal(10) ** -len(y.partition(".")[2])
        for x, y in zip(a[1::2], b[1::2], strict=True)
    )
