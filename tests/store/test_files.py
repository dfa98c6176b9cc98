"""Stored files open in every release, and the random streams stay as they are."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest

import riddlewalk
from riddlewalk.store.atomic import atomic
from riddlewalk.store.shards import checked_counts, write_shard
from riddlewalk.store.tables import write_table

STORED = Path(__file__).parents[1] / "stored/format_1"
PINNED = {"seed": 1, "trials": 70_000}  # into the second block


@pytest.mark.parametrize(
    ("game", "keys", "table", "expected"),
    [
        ("hot_potato", {"students": 4}, "win_probability", [17443, 17496, 17352, 17709]),
        (
            "hot_potato",
            {"students": 4, "heads": 0.51},
            "win_probability",
            [18742, 17681, 17236, 16341],
        ),
        (
            "hot_potato",
            {"seating": "grid 2x3"},
            "win_probability",
            [6342, 21482, 15286, 4823, 22067],
        ),
        ("board", {"board_length": 5}, "landing_probability", [11652, 13637, 15927, 18441, 21706]),
    ],
)
def test_the_counts_for_one_seed_are_pinned(game, keys, table, expected):
    shares = riddlewalk.simulate(game, **PINNED, **keys)[table].simulated
    assert list((shares * PINNED["trials"]).round()) == expected


@pytest.mark.parametrize("path", sorted(STORED.glob("*.table.parquet")), ids=lambda path: path.stem)
def test_stored_tables_open_whole(path):
    stored = riddlewalk.read(path)
    (point,) = stored.attrs["points"]
    again = riddlewalk.simulate(**point["settings"])[path.name.split(".")[1]]
    numbers = stored.columns.difference(["answer", "method"])  # sentences may be reworded
    assert stored[numbers].to_json() == again[numbers].to_json()


@pytest.mark.parametrize(("game", "counter"), [("hot_potato", "wins"), ("board", "landings")])
def test_stored_shards_open_whole(game, counter):
    metadata = riddlewalk.read(shard := STORED / f"{game}.shard.parquet").attrs
    counts = checked_counts(shard, {"stop": metadata["stop"]})
    (table,) = STORED.glob(f"{game}.*_probability.table.parquet")
    assert list(counts[counter][1:] / metadata["stop"]) == list(riddlewalk.read(table).simulated)
    assert checked_counts(shard, {"stop": metadata["stop"] + 1}) is None


def test_no_damage_to_a_shard_changes_its_counts_unnoticed(tmp_path):
    path, identity = tmp_path / "shard.parquet", {"first": 0, "stop": 9}
    write_shard(path, {"wins": np.array([0, 4, 5])}, identity)
    whole, refused = path.read_bytes(), 0
    for position in range(len(whole)):
        damaged = bytearray(whole)
        damaged[position] ^= 1
        path.write_bytes(damaged)
        counts = checked_counts(path, identity)
        assert counts is None or list(counts["wins"]) == [0, 4, 5]
        refused += counts is None
    assert refused > 100


def test_a_file_from_a_later_format_says_so(tmp_path):
    table = pq.read_table(STORED / "board.shard.parquet")
    later = table.replace_schema_metadata({"riddlewalk": '{"format_version": 99}'})
    pq.write_table(later, tmp_path / "later.parquet")
    with pytest.raises(riddlewalk.RiddlewalkError, match="Upgrade"):
        riddlewalk.read(tmp_path / "later.parquet")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (path := tmp_path / "table.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "old")]


def test_a_csv_opens_as_written_in_excel_and_runs_no_formula(tmp_path):
    words = ["±1", "=1+1", "@home", "-x", "+x", "a=b", None]
    write_table(tmp_path / "t.parquet", pd.DataFrame({"n": -1, "word": words}), {})
    assert (tmp_path / "t.csv").read_bytes().startswith(b"\xef\xbb\xbfn,word\n")
    csv = pd.read_csv(tmp_path / "t.csv")
    assert list(csv.word[:6]) == ["±1", "'=1+1", "'@home", "'-x", "'+x", "a=b"]
    assert set(csv.n) == {-1}
    assert list(riddlewalk.read(tmp_path / "t.parquet").word[:6]) == words[:6]
    write_table(tmp_path / "t.parquet", pd.DataFrame({"n": [1]}), {})
    assert (tmp_path / "t.csv").read_bytes() == b"n\n1\n"
