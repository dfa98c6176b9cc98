"""The Data Package is valid for every kind of table, and each column's meaning is written once."""

import hashlib
import json
import subprocess
import sys
import tarfile
from collections import defaultdict

import frictionless
import pytest

import riddlewalk
from project import ROOT
from riddlewalk.config.keys import game_keys
from riddlewalk.registry import NAMES, game_class
from riddlewalk.store.datapackage import package, resource
from riddlewalk.store.tables import write_table

VERSIONS = {"riddlewalk": "1.2.3", "numpy": "4.5.6"}


def write(root, game, scenario, tables):
    for name, table in tables.items():
        path = root / game / scenario / "tables" / f"{name}.parquet"
        write_table(path, table, tables["summary"].attrs)


def described(root):
    """The package of the tables under root, once frictionless has found no fault in it."""
    resources = []
    for path in root.glob("*/*/tables/*.csv"):
        swept = riddlewalk.read(path.with_suffix(".parquet")).attrs["points"][0]["labels"]
        resources.append(resource(path, root, path.parts[-4], swept))
    (file := root / "datapackage.json").write_text(package(resources, VERSIONS))
    assert faults(file) == []
    return frictionless.Package(file)


def faults(file):
    return frictionless.validate(file).flatten(["type", "note"])


def rows(found, name):
    return [row.to_dict() for row in found.get_resource(name).read_rows()]


@pytest.mark.parametrize("game", NAMES)
def test_every_column_of_every_game_has_a_type_and_a_meaning(game, tmp_path):
    few = {"trials": 100} if "trials" in game_keys(game).model_fields else {}
    puzzles = [ROOT / "config/puzzles" / name for name in ("craps.py", "broken_stick.py")]
    columns = defaultdict(set)
    for number, form in enumerate(puzzles if game == "puzzle" else [game]):
        write(tmp_path, game, str(number), tables := riddlewalk.simulate(form, **few))
        found = described(tmp_path)
        for name, table in tables.items():
            fields = found.get_resource(f"{game}.{number}.{name}").schema.fields
            assert [field.name for field in fields if field.description] == list(table)
            columns[name] |= set(table)
    assert columns.keys() == game_class(game).meanings.keys()
    for name, meaning in game_class(game).meanings.items():
        assert set(meaning.columns) <= columns[name]


def test_tables_of_every_kind_are_valid_and_read_as_written(tmp_path):
    with tarfile.open(ROOT / "tests/stored/release_2/results.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    found = described(tmp_path / "results")
    names = [row["name"] for row in rows(found, "hot_potato.own_class.win_probability")]
    assert names[:4] == ["Zoë", "NA", "Ash, Jr", "007"]
    assert rows(found, "board.unplayed.placements")[0]["placement"] == [7, 14]
    assert rows(found, "hot_potato.unplayed.sample_path") == []
    assert rows(found, "hot_potato.unplayed.summary")[0]["tallies_p_value"] is None
    ranking = found.get_resource("board.jumps.rankings").schema
    types = {field.name: field.type for field in ranking.fields}
    assert [types[name] for name in ("jumps", "rank", "exact", "tied", "placement")] == [
        "string",
        "integer",
        "number",
        "boolean",
        "array",
    ]
    assert "`jumps`" in ranking.fields[0].description


def test_names_that_look_like_csv_syntax_are_read_as_written(tmp_path):
    names = ["a;b;c", "d|e|f", '"g", h', "#i", "'j' 'k'", "null", "l\\"]
    write(tmp_path, "hot_potato", "odd", riddlewalk.exact("hot_potato", names=names))
    found = rows(described(tmp_path), "hot_potato.odd.win_probability")
    assert [row["name"] for row in found] == names


def test_scenarios_with_any_names_stay_apart(tmp_path):
    scenarios = ["a.b", "a-b", "a_b", "ab", "Period1", "круг", "ряд", "教室", "é", "è"]
    tables = riddlewalk.exact("coin_flips", row_length=2)
    for scenario in scenarios:
        write(tmp_path, "coin_flips", scenario, {"summary": tables["summary"]})
    paths = {each.path for each in described(tmp_path).resources}
    assert paths == {f"coin_flips/{scenario}/tables/summary.csv" for scenario in scenarios}


def test_a_run_without_scenarios_has_a_valid_package(tmp_path):
    assert described(tmp_path).resources == []


def test_the_package_is_the_same_anywhere_and_notices_an_edit(tmp_path):
    for folder in ("here", "there"):
        write(tmp_path / folder, "coin_flips", "default", riddlewalk.exact("coin_flips"))
        described(tmp_path / folder)
    file, csv = tmp_path / "here/datapackage.json", tmp_path / "here/coin_flips/default/tables"
    assert file.read_bytes() == (tmp_path / "there/datapackage.json").read_bytes()
    written, content = json.loads(file.read_text()), (csv / "coins.csv").read_bytes()
    assert written["versions"] == VERSIONS
    assert written["resources"][0]["hash"] == "sha256:" + hashlib.sha256(content).hexdigest()
    (csv / "coins.csv").write_bytes(content.replace(b"2,2,", b"2,3,"))
    assert [kind for kind, _ in faults(file)] == ["hash-count"]


def test_writing_the_package_imports_no_large_library():
    code = "import sys, riddlewalk.store.datapackage as d; d.package([], {}); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "json" in imported and not {"numpy", "pandas", "pyarrow"} & set(imported)
