"""The design: what each stage's digest covers, and what it takes to add a game."""

import ast
import re
import shutil
import subprocess
import sys

import pytest

from project import ROOT, Project, copy_checkout
from riddlewalk.games import NAMES
from riddlewalk.pipeline import stages
from riddlewalk.source_code import PACKAGE, reached

# Prints the package's modules that a stage really runs code of, apart from importing them.
WATCHER = """
import sys
from in_process import game
from riddlewalk.chance.batches import play

def modules_run(step):
    found = set()
    def watch(frame, event, _):
        if frame.f_code.co_flags & 1:  # a function, and not the body of a module or a class
            found.add(frame.f_globals.get("__name__", ""))
    step()  # once for the imports, whose decorators are not the stage's own work
    sys.setprofile(watch)
    step()
    sys.setprofile(None)
    print(*(name.partition(".")[2] for name in found if name.startswith("riddlewalk.")))

played = game(sys.argv[1], **eval(sys.argv[2]))
kind, settings, pieces = type(played), played.settings(), played.pieces()
solved = [played.solve(piece) for piece in pieces]
modules_run(lambda: [kind.solve(piece) for piece in pieces])
modules_run(lambda: play(kind.from_settings(settings).counter(1, solved), range(9), 1))
"""


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("hot_potato", {"seating": "grid 2x3", "names": "a,b,c,d,e"}),
        ("board", {"die": "d4+1", "board_length": 20, "jumps": {3: 9}}),
    ],
)
def test_a_stages_digest_covers_all_the_code_that_it_runs(game, keys):
    command = [sys.executable, "-c", WATCHER, game, repr(keys)]
    lines = subprocess.check_output(command, cwd=ROOT / "tests", text=True).splitlines()
    for stage, line in zip(("solve", "simulate"), lines, strict=True):
        assert f"games.{game}.game" in line.split()
        assert set(line.split()) - reached(*stages.sources(stage, game)) == set()


@pytest.mark.parametrize("game", NAMES)
@pytest.mark.parametrize("stage", ["solve", "simulate"])
def test_no_sentence_or_figure_retires_a_piece_or_a_shard(stage, game):
    parts = {part for name in reached(*stages.sources(stage, game)) for part in name.split(".")}
    other = "simulate" if stage == "solve" else "exact"
    assert parts.isdisjoint({"figures", "report", "config", "answer", "tables", other})


def test_every_module_of_a_game_is_in_some_digest():
    covered = {n for s in stages.JOBS for g in NAMES for n in reached(*stages.sources(s, g))}
    for folder in ("games", "figures", "report", "chance"):
        for path in (PACKAGE / folder).rglob("*.py"):
            name = ".".join(path.relative_to(PACKAGE).with_suffix("").parts)
            assert name.removesuffix(".__init__") in covered


def codes(checkout):
    script = (
        "from riddlewalk.pipeline.stages import JOBS, guard; import json;"
        "print(json.dumps(guard(JOBS, ['board', 'pennies'])))"
    )
    return eval(subprocess.check_output([sys.executable, "-c", script], cwd=checkout / "workflow"))


@pytest.fixture
def with_pennies(tmp_path):
    package = copy_checkout(tmp_path) / "workflow/riddlewalk"
    shutil.copytree(ROOT / "tests/pipeline/tiny_game", package, dirs_exist_ok=True)
    names = package / "games/__init__.py"
    names.write_text(names.read_text().replace("(*PUZZLES,", '(*PUZZLES, "pennies",'))
    return package


def test_comments_and_docstrings_retire_nothing_and_a_solver_does(tmp_path, with_pennies):
    before = codes(tmp_path)
    for path in [*with_pennies.glob("games/board/**/*.py"), with_pennies / "chance/sfc64.py"]:
        path.write_text(
            "# New.\n\n" + re.sub(r'"""(?=\w)', '"""New. ', path.read_text()) + "# End.\n"
        )
    assert codes(tmp_path) == before
    game = with_pennies / "games/pennies/game.py"
    game.write_text(game.read_text().replace("/ 2**pennies", "/ 3**pennies"))
    after = codes(tmp_path)
    assert {name for name in after if after[name] != before[name]} == {
        f"{stage} pennies" for stage in stages.JOBS
    }


@pytest.mark.parametrize("game", NAMES)
def test_only_a_games_own_folders_import_it(game):
    for path in PACKAGE.rglob("*.py"):
        imports = [
            n for n in ast.walk(ast.parse(path.read_text())) if isinstance(n, ast.ImportFrom)
        ]
        if any(game in node.module.split(".") for node in imports):
            parts = path.relative_to(PACKAGE).with_suffix("").parts
            assert game in parts or (game == "hot_potato" and "class_files" in parts), path


def test_a_new_game_is_its_own_folders_and_a_line_in_a_list(tmp_path, with_pennies):
    project, sweep = (
        Project(tmp_path, tmp_path),
        "[{name: more, game: pennies, sweep: {pennies: 4..5}}]",
    )
    output = project.run(games="pennies", pennies=3, trials=1000, formats="png", scenarios=sweep)
    assert (
        "All heads: 0.125. The simulation agrees." in output and "agrees at 2 of 2 points" in output
    )
    assert {path.name for path in project.contents("*/*/figures/*")} == {"heads.png", "sweep.png"}
    assert "12.50%" in (project.results / "report.html").read_text()
