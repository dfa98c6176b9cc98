"""Hold a scenario's tables against those of the new run."""

import re
from collections.abc import Iterator
from decimal import Decimal
from math import isclose
from pathlib import Path
from typing import Any

import pyarrow as pa

from riddlewalk.errors import RiddlewalkError
from riddlewalk.runs import Scenario
from riddlewalk.store.parquet import read_parquet
from riddlewalk.store.tables import TOLERANCE, csv_difference
from riddlewalk.verify.claims import Claim
from riddlewalk.verify.findings import Findings
from riddlewalk.verify.redrawn import Redrawn
from riddlewalk.verify.releases import Release
from riddlewalk.wording import as_typed, counted

SENTENCES = ("answer", "method")  # each release has its own wording
ROUNDING = 1e-13  # of a mean in the millions, whose last digit is coarser than the tolerance


def check_tables(claim: Claim, new_folder: Path, findings: Findings) -> None:
    check = _Check(claim, new_folder, findings)
    is_sound = check.run()
    claim.release, claim.sources = check.release, [Redrawn(new_folder)]
    if claim.folder and is_sound and check.has_other_digits and check.release.is_this:
        claim.sources.append(Redrawn(claim.folder))


class _Check:
    def __init__(self, claim: Claim, new_folder: Path, findings: Findings) -> None:
        self.claim, self.findings = claim, findings
        self.game, self.swept = claim.scenario.game.name, list(claim.scenario.points[0].labels)
        self.new = {
            name: read_parquet(new_folder / "tables" / f"{name}.parquet")[0]
            for name in claim.scenario.game.meanings
        }
        self.old: dict[Path, pa.Table] = {}
        for path in claim.tables:
            try:
                self.old[path] = read_parquet(path)[0]
            except RiddlewalkError as error:
                findings.fail(path, error)
        self.names = {path: self._name(path, table) for path, table in self.old.items()}
        self.release = claim.release if claim.has_recipe else self._early_release()
        # Whether some decimal has other last digits, as it may from another kind of computer.
        self.has_other_digits = False

    def run(self) -> bool:
        """Whether the scenario's parquet files are all there and all right."""
        findings, release, folder = self.findings, self.release, self.claim.folder
        wanted = [name for name in self.new if release.had(self.game, name)]
        files = [folder / "tables" / f"{name}.parquet" for name in wanted] if folder else []
        for file in [*files, *(file.with_suffix(".csv") for file in files)]:
            if not file.is_file():
                findings.fail(file, "is missing")
        for path, name in self.names.items():
            if name not in wanted:
                findings.fail(path, f"{release.name} wrote no such table for {self.game}")
            elif problem := next(self._differences(self.old[path], name), None):
                findings.fail(path, problem)
        for path in self.old:  # after all the decimals, whose last digits a sentence may round
            if path not in findings.problems:
                self._check_sentences(path)
            csv = path.with_suffix(".csv")
            if csv.is_file() and csv != path and (problem := csv_difference(csv, path)):
                findings.fail(csv, problem)
            findings.agree(
                "[table]" if release.is_this else f"[table] of {release.name}", path, csv
            )
        return findings.problems.keys().isdisjoint([*files, *self.claim.tables])

    def _name(self, path: Path, table: pa.Table) -> str:
        """A table that stands alone may have been renamed, and is then known by its columns."""
        if self.claim.folder or path.stem in self.new:
            return path.stem
        columns = set(table.column_names)
        return min(self.new, key=lambda name: len(columns ^ set(self.new[name].column_names)))

    def _early_release(self) -> Release:
        columns = {
            name: set(self.old[path].column_names) - set(self.swept)
            for path, name in self.names.items()
        }
        points = [point.run.settings() for point in self.claim.scenario.points]
        return Release.without_recipe(points, columns)

    def _differences(self, old: pa.Table, name: str) -> Iterator[str]:
        """Only the first is asked for, so each check may rest on those before it."""
        new, had = self.new[name], self.release.had
        columns = [c for c in new.column_names if c in self.swept or had(self.game, name, c)]
        for column in old.column_names:
            if column not in columns:
                yield f"column `{as_typed(column)}` is not one that {self.release.name} wrote there"
        for column in columns:
            if column not in old.column_names:
                yield f"column `{column}` is missing"
        if old.column_names != columns:
            yield "its columns are repeated or out of order"
        if name == "game_length" and not self.release.is_this:
            old, new = self._played(old), self._played(new)
        for column in columns:
            if column not in SENTENCES and not old[column].equals(new[column]):
                yield from self._cell_differences(old, new, column)
        if old.num_rows != new.num_rows:
            rows = counted(old.num_rows, "row")
            yield f"column `{columns[0]}` has {rows}, and a new run gives {new.num_rows:,}"

    def _cell_differences(self, old: pa.Table, new: pa.Table, column: str) -> Iterator[str]:
        unknown = _by_row(new, self.claim.scenario, self.release)
        cells = zip(old[column].to_pylist(), new[column].to_pylist(), strict=False)
        for row, (found, made) in enumerate(cells):
            if found == made or (found in (None, "no exact answer") and column in unknown[row]):
                continue
            if _are_close(found, made):
                self.has_other_digits = True
            elif column == self.release.corrected_column(new.slice(row, 1).to_pylist()[0]):
                self.findings.pass_over(f"[value] of `{column}`", "which 1.1 made too small")
            else:
                yield _mismatch(column, row, found, made)

    def _played(self, lengths: pa.Table) -> pa.Table:
        """Without exact chances, a table of lengths has fewer rows for those that no game had."""
        unknown = _by_row(lengths, self.claim.scenario, self.release)
        if not any("exact" in columns for columns in unknown):
            return lengths
        rows = zip(lengths["games"].to_pylist(), unknown, strict=True)
        return lengths.filter([games != 0 or "exact" not in columns for games, columns in rows])

    def _check_sentences(self, path: Path) -> None:
        old, new = self.old[path], self.new[self.names[path]]
        columns = [column for column in SENTENCES if column in old.column_names]
        if columns and not self.release.is_this:
            return self.findings.pass_over("the sentences in [table]", self.release.reason)
        for column in columns:
            cells = zip(old[column].to_pylist(), new[column].to_pylist(), strict=True)
            for row, (found, made) in enumerate(cells):
                if found != made and self.has_other_digits and _round_apart(str(found), made):
                    self.findings.pass_over(
                        "[sentence]", "which another computer rounded otherwise"
                    )
                elif found != made:
                    self.findings.fail(path, _mismatch(column, row, *_from_change(found, made)))


def _by_row(table: pa.Table, scenario: Scenario, release: Release) -> list[set[str]]:
    """For each row, the columns that the release did not know."""
    unknown = {
        tuple(point.labels.values()): release.unknown_columns(point.run.settings())
        for point in scenario.points
    }
    labels = [table[key].to_pylist() for key in scenario.points[0].labels]
    rows = zip(*labels, strict=True) if labels else [()] * table.num_rows
    return [unknown.get(row, set()) for row in rows]


def _are_close(found: Any, made: Any) -> bool:
    are_numbers = isinstance(made, float) and isinstance(found, int | float)
    return are_numbers and isclose(found, made, rel_tol=ROUNDING, abs_tol=TOLERANCE)


def _round_apart(found: str, made: str) -> bool:
    """Whether they differ only as 15.62% and 15.63% do, which may both stand for 15.625%."""
    a, b = (re.split(r"(\d+\.\d+)", text) for text in (found, made))
    return a[::2] == b[::2] and all(
        abs(Decimal(x) - Decimal(y)) <= Decimal(10) ** -len(y.partition(".")[2])
        for x, y in zip(a[1::2], b[1::2], strict=True)
    )


def _from_change(found: Any, made: str) -> tuple[str, str]:
    """Two sentences, from the first word in which they differ."""
    a, b = str(found).split(" "), made.split(" ")
    start = next((n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), 0)
    return f"“{as_typed(' '.join(a[start:]), 40)}”", f"“{as_typed(' '.join(b[start:]), 40)}”"


def _mismatch(column: str, row: int, found: Any, made: Any) -> str:
    return (
        f"column `{column}` has {as_typed(found)} in row {row + 1:,}, and a new run gives"
        f" {as_typed(made)}"
    )
