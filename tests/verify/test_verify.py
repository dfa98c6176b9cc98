"""`riddlewalk --verify` believes nothing that it finds, and catches each kind of tampering."""

import json
import shutil
import subprocess
from contextlib import chdir, contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import riddlewalk.verify as verifying
from in_process import publish
from project import SNAKEMAKE
from riddlewalk import RiddlewalkError
from riddlewalk.store.shards import read_shard, write_shard

SWEEP = "scenarios=[{name: b, game: hot_potato, sweep: {heads: [0, 0.6]}}]"
SETTINGS = ["games=hot_potato", "students=4", "trials=300", SWEEP]
SEATS = Path("results/hot_potato/default/tables/win_probability.parquet")


def command(*arguments):
    words = [SNAKEMAKE.with_name("riddlewalk"), "--cores", "2", "--verify", *arguments]
    return subprocess.run(words, capture_output=True, text=True)


def test_an_honest_folder_agrees_and_is_left_as_it_was(here):
    def state():
        return {path: path.stat().st_mtime_ns for path in here.rglob("*")}

    publish(*SETTINGS)
    before = state()
    with chdir("results"):
        done = command(".")
    assert done.returncode == 0 and "12 tables agree" in done.stdout, done
    assert "To simulate: 900 games" in done.stderr and "roughly" in done.stderr
    assert state() == before


def test_a_forgery_with_matching_shards_stamps_and_checksums_is_caught(here):
    publish("games=hot_potato", "students=4", "trials=300")
    (shard,) = here.glob("results/shards/*/*/*")
    counts, identity = read_shard(shard)
    counts["wins"][1:3] += [1, -1]
    write_shard(shard, counts, identity)
    publish("games=hot_potato", "students=4", "trials=300")
    done = command("results")
    assert done.returncode == 1 and f"{SEATS}: column `wins`" in done.stdout, done


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    with chdir(folder := tmp_path_factory.mktemp("honest")):
        publish(*SETTINGS)
    return folder / "results"


@pytest.fixture
def verify(honest, here, monkeypatch, capsys):
    """Of a copy of the honest folder, which stands in for the new run to save its time."""

    @contextmanager
    def remade(entries, *_):
        names = {table: "b" if "points" in entry else "default" for table, entry in entries.items()}
        yield {table: honest / "hot_potato" / name / "tables" for table, name in names.items()}

    monkeypatch.setattr(verifying, "remade", remade)
    shutil.copytree(honest, "results")
    return lambda path="results": (verifying.verify(Path(path), []), capsys.readouterr().out)


def rewrite(change):
    table = pq.read_table(SEATS)
    pq.write_table(change(table).replace_schema_metadata(table.schema.metadata), SEATS)


def with_cell(name, change):
    def changed(table):
        first, *others = table[name].to_pylist()
        column = pa.array([change(first), *others], table[name].type)
        return table.set_column(table.column_names.index(name), name, column)

    return changed


@pytest.mark.parametrize(
    ("change", "column"),
    [
        (with_cell("wins", lambda wins: wins + 1), "wins"),
        (with_cell("exact", lambda chance: chance + 1e-8), "exact"),
        (with_cell("exact", lambda chance: None), "exact"),
        (with_cell("exact", lambda chance: float("nan")), "exact"),
        (with_cell("exact_fraction", lambda text: "1/5"), "exact_fraction"),
        (with_cell("name", lambda name: "Ash"), "name"),
        (lambda table: table.slice(0, 3), "seat"),
        (lambda table: table.drop_columns("ci_low"), "ci_low"),
        (lambda table: table.append_column("luck", table["wins"]), "luck"),
    ],
)
def test_a_changed_table_is_named_with_its_first_differing_column(verify, change, column):
    SEATS.with_suffix(".csv").unlink()
    rewrite(change)
    agrees, said = verify(SEATS)
    assert not agrees and f"{SEATS}: column `{column}`" in said


def test_last_digits_and_sentences_may_differ(verify):
    rewrite(with_cell("exact", lambda chance: chance + 1e-10))
    assert verify()[0]
    shutil.copy(SEATS.with_name("summary.parquet"), SEATS)
    rewrite(with_cell("answer", lambda text: "Sit anywhere."))
    assert verify(shutil.move(SEATS, "any name"))[0]


def test_a_changed_csv_cell_is_caught(verify):
    csv = SEATS.with_suffix(".csv")
    csv.write_text(csv.read_text().replace("0.25", "0.26", 1))
    agrees, said = verify()
    assert not agrees and f"{csv}: column `exact`" in said and "11 of 12 tables" in said


@pytest.mark.parametrize("kinds", [[".csv"], [".parquet"], [".csv", ".parquet"]])
def test_a_missing_file_is_caught(verify, kinds):
    for kind in kinds:
        SEATS.with_suffix(kind).unlink()
    agrees, said = verify()
    assert not agrees and f"{SEATS.with_suffix(kinds[0])}: is missing" in said


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"trials": 300', '"trials": 3000', "not those of its recipe"),
        ("seating: circle", "seating: a.csv", "names the file a.csv"),
        ("students: 4", "students: 40000", "students: 40000 is not allowed"),
        ('"format_version": 1', '"format_version": 2', "newer"),
        ("{", "", "damaged"),
    ],
)
def test_changed_metadata_is_caught(verify, old, new, words):
    table = pq.read_table(SEATS)
    text = table.schema.metadata[b"riddlewalk"].decode().replace(old, new)
    pq.write_table(table.replace_schema_metadata({"riddlewalk": text}), SEATS)
    agrees, said = verify()
    assert not agrees and words in said.splitlines()[0]


def test_a_checksum_decides_nothing_but_a_damaged_package_is_named(verify):
    package = Path("results/datapackage.json")
    described = json.loads(package.read_text())
    described["resources"][0]["hash"] = "sha256:0"
    package.write_text(json.dumps(described))
    assert verify()[0]
    package.write_text("[]")
    assert verify()[1].startswith(f"{package}: is damaged")


@pytest.mark.parametrize("path", ["results/shards", "results/config.yaml", "nowhere"])
def test_a_path_without_a_table_is_an_error(verify, path):
    with pytest.raises(RiddlewalkError, match=f"no (table in )?{path}"):
        verify(path)
