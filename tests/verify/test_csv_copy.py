"""A CSV file agrees with its table until a cell, a row or a heading changes."""

import csv
import io
import tarfile

import pandas as pd
import pytest

from project import ROOT
from riddlewalk.store.parquet import read_parquet
from riddlewalk.store.tables import write_table
from riddlewalk.verify.csv_copy import RESAVED, check_csv
from riddlewalk.verify.findings import Findings

TABLE = pd.DataFrame(
    {
        "wins": [10**12, 0, 3],
        "high": pd.array([2**62 + 1, None, 7], "Int64"),
        "exact": [0.25, float("nan"), 1e12],
        "tiny": [1 / 3, 1.23456789e-20, 0.0],
        "name": pd.array(["Zoë, Jr", None, "=NA"], "string"),
        "answer": ['Two\n"lines".', "007", "1.0"],
        "placement": [[4, 5], [6], [7, 8]],
        "tied": [True, False, True],
    }
)


def csv_difference(path, parquet):
    """Return the file's problem, or the reason why it was left unchecked, or None."""
    findings = Findings(path)
    check_csv(path, read_parquet(parquet)[0], parquet, findings)  # no new run's file is the same
    return findings.problems.get(path) or findings.unchecked.get(path)


@pytest.fixture
def edited(tmp_path):
    """Gives the difference that an edit of the CSV's text makes."""
    write_table(parquet := tmp_path / "t.parquet", TABLE, {})
    text = (path := tmp_path / "t.csv").read_bytes().decode()

    def difference(edit, encoding="utf-8"):
        path.write_bytes(edit(text).encode(encoding))
        return csv_difference(path, parquet)

    return difference


def with_cell(row, column, change):
    def edit(text):
        rows = list(csv.reader(io.StringIO(text.removeprefix("\N{BOM}"))))
        rows[row][column] = change(rows[row][column])
        csv.writer(out := io.StringIO()).writerows(rows)
        return out.getvalue()

    return edit


@pytest.mark.parametrize("release", ["release_1", "release_2"])
def test_released_files_agree(release, tmp_path):
    with tarfile.open(ROOT / "tests/stored" / release / "results.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    paths = list(tmp_path.glob("results/*/*/tables/*.csv"))
    assert len(paths) >= 48
    assert {csv_difference(path, path.with_suffix(".parquet")) for path in paths} == {None}


def test_the_line_ends_of_windows_do_not_matter(edited):
    assert edited(lambda text: text.replace("\n", "\r\n")) is None


@pytest.mark.parametrize(("delimiter", "point"), [(",", "."), (";", ",")])
@pytest.mark.parametrize("digits", [6, 15])
def test_a_file_that_a_spreadsheet_saved_is_told_by_its_numbers(edited, delimiter, point, digits):
    def saved(text):
        headings, *rows = csv.reader(io.StringIO(text.removeprefix("\N{BOM}")))
        for row in rows:
            row[:4] = [cell and f"{float(cell):.{digits}G}".replace(".", point) for cell in row[:4]]
            row[-1] = row[-1].upper()
        csv.writer(out := io.StringIO(), delimiter=delimiter).writerows([headings, *rows])
        return out.getvalue()

    assert edited(saved) == RESAVED
    assert "`exact`" in edited(lambda text: saved(text.replace("0.25", "0.26")))


def test_any_changed_cell_or_heading_is_named_by_its_column(edited):
    for column, name in enumerate(TABLE):
        for row in range(len(TABLE) + 1):
            for change in (lambda cell: "1" + cell, lambda cell: "" if cell else "nan"):
                assert f"column `{name}`" in edited(with_cell(row, column, change))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (
            "0.25",
            "0.25000001",
            "column `exact` has `0.25000001` in line 2, but its table has `0.25`",
        ),
        ("1000000000000.0", "1000000000001.0", "column `exact`"),
        (str(2**62 + 1), str(2**62 + 10**6), "column `high`"),
        ("007", "7", "column `answer`"),
        (",1.0,", ",1,", "column `answer`"),
        ("'=NA", "=NA", "column `name`"),
        ("wins,high", "high,wins", "column `wins`"),
        ("tied\n", "tied,more\n", "3 rows and 8 columns"),
        (",False\n", "\n", "3 rows and 8 columns"),
        (",False\n", ",False,\n", "3 rows and 8 columns"),
        ("0,,,1.23456789e-20,,007,[6],False\n", "", "3 rows and 8 columns"),
        ("False\n", "False\n,,,,,,\n", "3 rows and 8 columns"),
        ('8]",', "8],", "is not a CSV file"),
        ("1.23456789e-20", "1.23456789e-19", "column `tiny`"),
        ("1.23456789e-20", "0", "column `tiny`"),
        ("1.23456789e-20", "1.23458e-20", "column `tiny`"),
        ("0.25", "0.3", "Its numbers do not agree"),
        ("0.25", "nan", "Its numbers do not agree"),
        ("0.25", "1e999999999", "Its numbers do not agree"),
        ("Two", "Three", "Its numbers still agree"),
    ],
)
def test_other_changes_are_caught(edited, old, new, said):
    assert said in edited(lambda text: text.replace(old, new))


def test_an_emptied_file_and_another_encoding_are_caught(edited):
    assert "3 rows and 8 columns" in edited(lambda text: "")
    assert "column `name`" in edited(lambda text: text[1:], "cp1252")
