"""A rule that a user adds to the Snakefile behaves as in any workflow."""

import re

import pytest

from project import ROOT, Project, copy_checkout, jobs

COINS = {"games": "coin_flips", "row_length": "1e1"}
MINE = """
rule mine:
    input:
        "results/config.yaml",
        "results/datapackage.json",
    output:
        "mine.txt",
    params:
        word="first",
    run:
        Path(output[0]).write_text(f"{params.word} {config['students']} {config['row_length']!r}")
"""


def clone_with(folder, rules):
    with (copy_checkout(folder) / "Snakefile").open("a") as file:
        file.write(rules)
    return Project(folder, folder)


def test_it_sees_the_settings_takes_the_records_and_alone_reruns_when_edited(tmp_path):
    project, snakefile = clone_with(tmp_path, MINE), tmp_path / "Snakefile"
    assert "only a part" not in project.run("mine", **COINS)
    assert (tmp_path / "mine.txt").read_text() == "first 30 10"
    snakefile.write_text(snakefile.read_text().replace('"first"', '"second"'))
    assert jobs(project.run("mine", "-n", **COINS)) == ["mine"]


@pytest.mark.slow
def test_it_reruns_when_its_code_its_inputs_or_the_settings_change(tmp_path):
    project, snakefile = clone_with(tmp_path, MINE), tmp_path / "Snakefile"
    project.run("mine", **COINS)
    assert project.ran("mine", **COINS) == []
    recoded = MINE.replace("word}", "word}!")
    for rules in (recoded, recoded.replace('"results/datapackage.json",', "")):
        snakefile.write_text((ROOT / "Snakefile").read_text() + rules)
        assert project.ran("mine", **COINS) == ["mine"]
    project.run("mine", games="coin_flips", row_length=7)
    assert (tmp_path / "mine.txt").read_text() == "first! 30 7"
    assert "row_length: 7" in (project.results / "config.yaml").read_text()


@pytest.mark.parametrize(
    "body",
    [
        "shell: 'echo my own trouble >&2; exit 3'",
        pytest.param(
            "run:\n        raise ValueError('my own ' + 'trouble')", marks=pytest.mark.slow
        ),
        pytest.param(
            "log: 'mine.log'\n    shell: 'echo my own $(echo trouble) >{log}; exit 3'",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_it_fails_with_its_own_error(tmp_path, body):
    project = clone_with(tmp_path, f"rule mine:\n    output: 'mine.txt'\n    {body}\n")
    output = project.run("mine", succeeds=False, **COINS)
    assert "my own trouble" in output.splitlines() and "Error in rule mine" in output
    assert "disk" not in output


@pytest.mark.slow
def test_the_example_in_the_docs_draws_its_plot(tmp_path):
    section = (ROOT / "docs/pipeline.md").read_text().partition("## A rule of your own")[2]
    project = clone_with(tmp_path, re.search(r"```python\n(.*?)```", section, re.DOTALL)[1])
    project.run("my_plot", students=12, trials=100)
    assert "with 12 students" in (tmp_path / "plots/seats.svg").read_text()
