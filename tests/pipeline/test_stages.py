"""The design: what each stage's digest covers, and what it takes to add a game."""

import ast
import re
import shutil
import subprocess
import sys
from inspect import signature
from typing import get_args, get_type_hints

import pytest

from project import ROOT, Project, copy_checkout
from riddlewalk import work
from riddlewalk.config.keys import ChanceKeys, KeysModule, game_keys
from riddlewalk.drawing import FiguresModule
from riddlewalk.game import Game
from riddlewalk.pipeline import stages
from riddlewalk.registry import NAMES, GameModule, game_class, load_part
from riddlewalk.report import ReportModule
from riddlewalk.runs import AnswerModule
from riddlewalk.source_code import PACKAGE, PLUMBING, reached

# Prints the package's modules that a stage really runs code of, apart from importing them.
WATCHER = """
import sys
from in_process import game, solved
from riddlewalk.registry import load_part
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
solve = load_part(played.name, "exact.solution").solve
simulator, pieces = load_part(played.name, "simulate").simulator, played.pieces()
settings = played.shard_settings() | played.from_pieces(solved(played))
modules_run(lambda: [solve(piece.problem, piece.part, piece.parts) for piece in pieces])
modules_run(lambda: play(simulator(settings, 1), range(9), 1))
"""


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("hot_potato", {"seating": "grid 2x3", "names": "a,b,c,d,e"}),
        ("board", {"die": "d4+1", "board_length": 20, "jumps": {3: 9}}),
        ("puzzle", {"puzzle": str(ROOT / "config/puzzles/craps.py")}),
        ("race", {"die": "d4+1", "board_length": 20, "jumps": {3: 9}, "miss_turns": {5: 1}}),
    ],
)
@pytest.mark.slow
def test_a_stages_digest_covers_all_the_code_that_it_runs(game, keys):
    command = [sys.executable, "-c", WATCHER, game, repr(keys)]
    lines = subprocess.check_output(command, cwd=ROOT / "tests", text=True).splitlines()
    for stage, line in zip(("solve", "simulate"), lines, strict=True):
        assert f"games.{game}.{stages.COMPUTING[stage]}" in line
        ran = {name for name in line.split() if not name.endswith(PLUMBING)}
        assert ran - reached(stages.sources(stage, game), is_logic=True) == set()


@pytest.mark.parametrize("game", NAMES)
@pytest.mark.parametrize("stage", ["solve", "simulate"])
def test_no_sentence_or_figure_retires_a_piece_or_a_shard(stage, game):
    names = reached(stages.sources(stage, game), is_logic=True)
    parts = {part for name in names for part in name.split(".")}
    other = "simulate" if stage == "solve" else "exact"
    assert parts.isdisjoint({"game", "glossary", "drawing", "config", "store", "answer", other})


def test_every_module_of_a_game_is_in_some_digest():
    covered = {n for s in stages.NAMES for g in NAMES for n in reached(stages.sources(s, g))}
    for folder in ("games", "drawing", "report", "chance"):
        for path in (PACKAGE / folder).rglob("*.py"):
            name = ".".join(path.relative_to(PACKAGE).with_suffix("").parts)
            is_config = {"keys", "limits", "class_files", "permission"} & set(name.split("."))
            assert is_config or name.endswith("__init__") or name in covered


def codes(checkout):
    script = (
        "from riddlewalk.pipeline.stages import NAMES, codes; import json;"
        "print(json.dumps(codes(NAMES, ['hot_potato', 'board', 'race', 'puzzle', 'pennies'])))"
    )
    return eval(subprocess.check_output([sys.executable, "-c", script], cwd=checkout / "workflow"))


@pytest.fixture
def with_pennies(tmp_path):
    package = copy_checkout(tmp_path) / "workflow/riddlewalk"
    shutil.copytree(ROOT / "tests/pipeline/pennies", package / "games/pennies")
    names = package / "registry.py"
    names.write_text(names.read_text().replace("(*PUBLISHED,", '(*PUBLISHED, "pennies",'))
    return package


def test_comments_and_docstrings_retire_nothing_and_a_solver_does(tmp_path, with_pennies):
    before = codes(tmp_path)
    for path in [*with_pennies.glob("games/board/**/*.py"), with_pennies / "chance/sfc64.py"]:
        path.write_text(
            "# New.\n\n" + re.sub(r'"""(?=\w)', '"""New. ', path.read_text()) + "# End.\n"
        )
    assert codes(tmp_path) == before
    game = with_pennies / "games/pennies/exact/solution.py"
    game.write_text(game.read_text().replace("/ 2**pennies", "/ 3**pennies"))
    after = codes(tmp_path)
    changed = {name for name in after if after[name] != before[name]}
    assert changed == {"solve pennies", "tabulate pennies"}


def test_rewording_any_title_or_message_retires_no_piece_and_no_shard(tmp_path, with_pennies):
    class Rewording(ast.NodeTransformer):
        def visit_Constant(self, node):
            is_prose = isinstance(node.value, str) and re.search(r"\w\w \w\w", node.value)
            return ast.Constant(f"{node.value} (reworded)") if is_prose else node

    before = codes(tmp_path)
    for path in with_pennies.rglob("*.py"):
        path.write_text(ast.unparse(Rewording().visit(ast.parse(path.read_text()))))
    after = codes(tmp_path)
    assert {name.split()[0] for name in after if after[name] != before[name]} == set(
        stages.PUBLISHING
    )


PARTS = {
    "game": GameModule,
    "keys": KeysModule,
    "exact.solution": work.SolutionModule,
    "simulate": work.SimulateModule,
    "tables": work.TablesModule,
    "answer": AnswerModule,
    "figures": FiguresModule,
    "report": ReportModule,
}


@pytest.mark.parametrize("game", NAMES)
@pytest.mark.parametrize("part", PARTS)
def test_every_game_has_every_part(game, part):
    if part in ("exact.solution", "simulate") and not issubclass(game_keys(game), ChanceKeys):
        assert game_class(game).pieces is Game.pieces
        return
    module, protocol = load_part(game, part), PARTS[part]
    for name, kind in get_type_hints(protocol).items():
        value, bases = getattr(module, name), get_args(kind)
        assert issubclass(value, bases) if bases else isinstance(value, kind)
    for name, method in vars(protocol).items():
        if not name.startswith("_"):
            _, *wanted = signature(method).parameters
            assert list(signature(getattr(module, name)).parameters) == wanted


def test_only_a_games_own_folder_imports_it():
    pattern = rf"from riddlewalk\.games\.({'|'.join(NAMES)})\b"
    uses = {(p, game) for p in PACKAGE.rglob("*.py") for game in re.findall(pattern, p.read_text())}
    assert {game for _, game in uses} == set(NAMES)
    assert [path for path, game in uses if not path.is_relative_to(PACKAGE / "games" / game)] == []


@pytest.mark.slow
def test_a_new_game_is_its_own_folder_and_a_line_in_a_list(tmp_path, with_pennies):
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
