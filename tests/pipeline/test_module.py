"""Another workflow imports this one."""

import shutil
import subprocess

import pandas as pd
import pytest

from project import ROOT, SNAKEMAKE, jobs

HOST = """
import riddlewalk

STICK = {"name": "stick", "game": "puzzle", "puzzle": "broken_stick.py"}
CRAPS = {"puzzle": "craps.py", "trials": 100, "scenarios": [STICK]}

rule mine:
    input:
        "copy.csv",
        expand("second/results/{s}/tables/summary.csv", s=["puzzle/default", "coin_flips/default"]),
        "second/results/puzzle/stick/tables/summary.csv",

module first:
    snakefile: riddlewalk.SNAKEFILE
    config: config["puzzles"]
    prefix: "puzzles/first"

use rule * from first as first_*

module second:
    snakefile: riddlewalk.SNAKEFILE
    config: {"games": ["coin_flips", "puzzle"], "row_length": config["samples"], **CRAPS}
    prefix: "second"

use rule * from second as second_*

rule copy:
    input: "puzzles/first/results/board/a/tables/rankings.csv"
    output: "copy.csv"
    shell: "cp {input} {output}"
"""
CONFIG = """
students: the host's own key
puzzles:
  games: []
  trials: 200
  scenarios: [{name: a, game: board, board_length: 20, die: %s}]
"""


@pytest.mark.slow
def test_a_host_imports_it_twice_beside_its_own_keys(tmp_path):
    def run(die, *options, status=0):
        (tmp_path / "host.yaml").write_text(CONFIG % die)
        command = [SNAKEMAKE, "-c2", *options, "--configfile", "host.yaml", "--config", "samples=9"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return jobs(done.stderr), pd.read_csv(tmp_path / "copy.csv").placement[0]

    (tmp_path / "Snakefile").write_text(HOST)
    for name in ("craps.py", "broken_stick.py"):
        shutil.copy(ROOT / "config/puzzles" / name, tmp_path)
    ran, best = run("d6")
    assert "244/495" in (tmp_path / "second/results/puzzle/default/tables/summary.csv").read_text()
    assert (
        pd.read_csv(tmp_path / "second/results/puzzle/stick/tables/summary.csv").formula[0] == 0.25
    )
    assert best == "[4, 5, 6]" and {"first_simulate_shard", "second_simulate_shard"} < set(ran)
    summary = tmp_path / "second/results/coin_flips/default/tables/summary.csv"
    assert "Of 9 coins" in summary.read_text()
    assert not (tmp_path / "results").exists()
    assert run("d6") == ([], "[4, 5, 6]")
    for only in (["first_tables", "--allowed-rules", "first_tables"], ["--allowed-rules", "mine"]):
        assert run("d8", *only, status=1) == ([], "[4, 5, 6]")
    assert run("d8", "first_tables", "mine")[1] == "[6, 7, 8]"
    assert "die: d8" in (tmp_path / "puzzles/first/results/config.yaml").read_text()
    ran, best = run("d6")
    assert best == "[4, 5, 6]" and "first_merge_tables_board_a" in ran
    assert not [rule for rule in ran if "simulate" in rule or "solve" in rule]
