"""The whole pipeline on the lowest versions of its dependencies. Only `make test-oldest` runs this.

The room and the board are those of the stored release, so their numbers are known.
"""

import csv
import shutil
import subprocess
import tarfile
import tomllib
from importlib.metadata import version

import pandas as pd
import pytest
import yaml
from openpyxl import Workbook
from packaging.requirements import Requirement
from packaging.version import Version

import riddlewalk
from project import ROOT, SNAKEMAKE, Project
from puzzles import Potato

RELEASE = ROOT / "tests/stored/release_2"


def test_every_dependency_is_at_its_lower_bound():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    needs = list(map(Requirement, listed))
    lowest = {n.name: Version(s.version) for n in needs for s in n.specifier if s.operator == ">="}
    assert {need.name: Version(version(need.name)) for need in needs} == lowest


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("oldest"))
    book = Workbook()
    for row, names in enumerate(csv.reader((RELEASE / "plan.csv").read_text().splitlines()), 1):
        for column, name in enumerate(names, 1):
            book.active.cell(row, column, name).data_type = "s"  # =Elm is no formula
    book.save(project.folder / "plan.xlsx")
    links = "Teacher,Zoë\nTeacher,René\nZoë,Björn\nRené,Björn\n"
    (project.folder / "links.csv").write_text(links, encoding="cp1252")
    config = yaml.safe_load((RELEASE / "config.yaml").read_text())
    stored = {scenario["name"]: scenario for scenario in config["scenarios"]}
    config["games"] = ["hot_potato", "board", "coin_flips", "puzzle"]
    config["scenarios"] = [
        stored["own_class"] | {"seating": "plan.xlsx", "formats": ["png", "svg", "pdf"]},
        stored["ladders"],
        stored["need"],
        {"name": "links", "game": "hot_potato", "links": "links.csv", "animate": True},
        {"name": "large", "game": "hot_potato", "seating": "grid 4x5"},
        {"name": "race", "game": "race", "board_length": 30, "jumps": {3: 11, 17: 4}},
    ]
    (project.folder / "mine.yaml").write_text(yaml.safe_dump(config))
    project.run(
        "--configfile", project.folder / "mine.yaml", puzzle=ROOT / "config/puzzles/craps.py"
    )
    return project


def test_the_run_gives_the_released_numbers(project, tmp_path):
    with tarfile.open(RELEASE / "results.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    for folder in ("hot_potato/default", "hot_potato/own_class", "board/ladders", "board/need"):
        paths = list((tmp_path / "results" / folder).glob("tables/*.parquet"))
        assert len(paths) >= 4
        for path in paths:
            old = riddlewalk.read(path).drop(columns=["answer", "method"], errors="ignore")
            new = riddlewalk.read(project.folder / path.relative_to(tmp_path))
            pd.testing.assert_frame_equal(new[old.columns], old, rtol=0, atol=1e-9)


def test_the_report_has_every_scenario_and_no_disagreement(project):
    summaries = list(project.results.glob("*/*/tables/summary.parquet"))
    verdicts = pd.concat(map(riddlewalk.read, summaries)).verdict.dropna()
    assert (len(summaries), set(verdicts)) == (10, {"agrees"})
    assert "Björn" in (project.results / "report.html").read_text()


def test_a_pdf_is_made_again_from_its_recipe(project, tmp_path):
    figure = "results/hot_potato/own_class/figures/hot_potato.pdf"
    shutil.copy(project.folder / figure, tmp_path / "sent.pdf")
    command = [SNAKEMAKE.with_name("riddlewalk"), "--cores", "2", "--configfile", "sent.pdf"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert (tmp_path / figure).read_bytes() == (tmp_path / "sent.pdf").read_bytes()


def test_the_python_interface_works():
    assert riddlewalk.exact("board")["rankings"].exact_fraction[0] == "343/432"
    assert riddlewalk.exact(Potato)["summary"].exact_mean_steps[0] == pytest.approx(435)
