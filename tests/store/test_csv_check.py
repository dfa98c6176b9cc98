"""A CSV file agrees with its table until a cell, a row or a heading changes."""

import csv
import io
import tarfile

import pandas as pd
import pytest

from project import ROOT
from riddlewalk.store.tables import csv_difference, write_table

TABLE = pd.DataFrame(
    {
        "wins": [10**12, 0, 3],
        "high": pd.array([2**62 + 1, None, 7], "Int64"),
        "exact": [0.25, float("nan"), 1e12],
        "name": pd.array(["Zoë, Jr", None, "=NA"], "string"),
        "answer": ['Two\n"lines".', "007", "1.0"],
        "placement": [[4, 5], [6], [7, 8]],
        "tied": [True, False, True],
    }
)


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


def test_line_ends_a_byte_order_mark_and_last_digits_do_not_matter(edited):
    assert edited(lambda text: text.replace("\n", "\r\n")) is None
    assert edited(lambda text: text.replace("\n", "\r")) is None
    assert edited(lambda text: text.removeprefix("\N{BOM}").rstrip()) is None
    assert edited(lambda text: text.replace("0.25", "0.2500000001")) is None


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
            "column `exact` has `0.25000001` in row 1, but its table has `0.25`",
        ),
        ("1000000000000.0", "1000000000001.0", "column `exact`"),
        (str(2**62 + 1), str(2**62), "column `high`"),
        ("007", "7", "column `answer`"),
        (",1.0,", ",1,", "column `answer`"),
        ("'=NA", "=NA", "column `name`"),
        ("wins,high", "high,wins", "column `wins` is missing, renamed or out of place"),
        ("tied\n", "tied,more\n", "column `more` is not in its table"),
        (",False\n", "\n", "row 2 has 6 cells in place of 7"),
        (",False\n", ",False,\n", "row 2 has 8 cells in place of 7"),
        ("0,,,,007,[6],False\n", "", "it has 2 rows, but its table has 3"),
        ("False\n", "False\n,,,,,,\n", "it has 4 rows, but its table has 3"),
        ('8]",', "8],", "it is not CSV in UTF-8"),
    ],
)
def test_other_changes_are_caught(edited, old, new, said):
    assert said in edited(lambda text: text.replace(old, new))


def test_an_emptied_file_and_another_encoding_are_caught(edited):
    assert "column `wins` is missing" in edited(lambda text: "")
    assert edited(lambda text: text[1:], "cp1252") == "it is not CSV in UTF-8"
