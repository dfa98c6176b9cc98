"""A puzzle's fields as keys, its recipes, and who may have its code run."""

import hashlib
import shlex
from dataclasses import dataclass
from pathlib import Path

import pytest

import riddlewalk
from boxes import problems
from in_process import load, publish
from project import ROOT
from puzzles import Coins, Potato, puzzle, until_six
from riddlewalk import RiddlewalkError
from riddlewalk.config.scenarios import Config
from riddlewalk.errors import NotPermitted
from riddlewalk.games.puzzle.chain import listing
from riddlewalk.pipeline.command_line import Given
from riddlewalk.pipeline.session import sources

FILE = '''\
from __future__ import annotations
from dataclasses import dataclass
from fractions import Fraction
open("mark", "w").close()

@dataclass(frozen=True)
class Puzzle:
    """Is <b>this</b> $the$ end?

    Not this line."""
    students: int = 2
    heads: Fraction = Fraction(1, 3)
    run: float = 0.5
    die: str = "007"
    copy: bool = True
    sizes: tuple[Fraction, ...] = (1, 2)
    def start(self):
        assert [type(v) for v in vars(self).values()] == [int, Fraction, float, str, bool, tuple]
        return 0
    def moves(self, n):
        yield n + 1, self.heads
        yield -1, 1 - self.heads
    def outcome(self, n):
        return "=lost" if n < 0 else self.die if n == self.students else None
'''
DEFAULTS = {
    "students": 2,
    "heads": "1/3",
    "run": 0.5,
    "die": "007",
    "copy": True,
    "sizes": ["1", "2"],
}


@pytest.fixture(autouse=True)
def mine(here):
    Path("mine.py").write_text(FILE)
    Path("config").mkdir()


def run(*pairs, files=()):
    """The scenarios of a command, with the configs that it would find."""
    return Config(sources(Given(list(map(str, files)), list(pairs)))).scenarios


def fields(scenario):
    return scenario.points[0].run.game.fields


def test_a_puzzle_runs_alone_with_its_own_defaults():
    (scenario,) = run("puzzle=mine.py")
    assert (scenario.game.name, fields(scenario)) == ("puzzle", DEFAULTS)
    potato, own = run("puzzle=mine.py", "games=hot_potato,puzzle")
    assert (potato.points[0].run.game.room.students, fields(own)) == (30, DEFAULTS)


def test_fields_take_the_usual_spellings_and_values_that_other_games_would_refuse():
    typed = ["students=0", "heads=60%", "run=3/4", "die=no", "copy=no", "sizes=1/2,0.25"]
    expected = {"heads": "3/5", "run": 0.75, "die": "no", "copy": False, "sizes": ["1/2", "1/4"]}
    Path("mine.py").write_text(FILE.replace("n == self.students", "n > self.students"))
    assert fields(*run("puzzle=mine.py", *typed)) == {"students": 0, **expected}


def test_another_games_default_counts_only_where_it_is_meant():
    template = (ROOT / "config/config.yaml").read_text()
    for text, students in (
        (template, 2),
        (template.replace("s: 30", "s: 9"), 9),
        ("students: 30", 30),
    ):
        Path("config/config.yaml").write_text(f"{text}\npuzzle: mine.py")
        assert fields(*run()) == DEFAULTS | {"students": students}
    assert fields(*run("heads=1/2"))["heads"] == "1/2"


@pytest.mark.parametrize(
    ("pair", "words"),
    [
        ("size=3", "`sizes`"),
        ("xyz=3", "fields are students, heads"),
        ("students=1.5", "whole number"),
        ("run=[1, 2]", "sweep: {run"),
        ("scenarios=[{name: a, game: puzzle, student: 3}]", "`students`"),
        ("scenarios=[{name: a, game: puzzle, sweep: {runs: [1, 2]}}]", "`run`"),
        ("scenarios=[{name: a, game: puzzle, sweep: {puzzle: [a.py, b.py]}}]", "cannot be swept"),
    ],
)
def test_a_bad_setting_names_the_nearest_field(pair, words):
    with pytest.raises(RiddlewalkError, match=words):
        run("puzzle=mine.py", pair)


SCENARIOS = (
    "scenarios=[{name: a, game: puzzle, puzzle: mine.py, sizes: 3},"
    " {name: b, game: puzzle, sweep: {heads: [1/3, 1/2], copy: [yes, no], die: [1, 2]}},"
    " {name: c, game: puzzle, sweep: {version: {Short: {students: 1}, Long: {run: 1e-120}}}}]"
)


def test_recipes_hold_the_digest_and_need_the_file_to_be_named():
    pairs = ["games=coin_flips,puzzle", "trials=50", "formats=svg", "heads=2/5", SCENARIOS]
    plan = publish("puzzle=mine.py", *pairs, report=True)
    copy = Path("results/puzzle/default/puzzle.py")
    assert copy.read_text() == FILE
    recipe = plan.paths.recipe.read_text()
    assert hashlib.sha256(FILE.encode()).hexdigest() in recipe and "yield" not in recipe
    page = plan.paths.report.read_text()
    assert "Is &lt;b&gt;this" in page and "Not this" not in page and "first steps" in page
    Path("mine.py").unlink()
    assert run(f"puzzle={copy}", files=[plan.paths.recipe]) == plan.scenarios
    for scenario, tables, figures in list(
        zip(plan.scenarios, plan.tables, plan.figures, strict=True)
    )[1:]:
        for file in (tables.files[0], figures.files[0]):
            assert run(f"puzzle={copy}", files=[file])[0].points == scenario.points

    Path("mark").unlink()
    assert problems(riddlewalk.draw("results/puzzle/b")) == []
    Path("config/config.yaml").write_text(f"puzzle: {copy}")  # beside a recipe, this does not count
    Path("edited.py").write_text(FILE + "# edited")
    for file in (plan.paths.recipe, plan.tables[1].files[0], plan.figures[1].files[0]):
        with pytest.raises(NotPermitted, match=f"--config puzzle={copy}"):
            run(files=[file])
        with pytest.raises(NotPermitted, match="SHA-256"):
            run("puzzle=edited.py", files=[file])
    Path("config/config.yaml").unlink()
    publish("games=coin_flips")  # it reads the last run's recipe, for the history
    assert not Path("mark").exists()


@pytest.mark.parametrize(
    "text",
    [
        "puzzle: mine.py",
        "games: []\nscenarios: [{name: a, game: puzzle, puzzle: mine.py}]",
        "scenarios: {name: a, game: puzzle, puzzle: ./mine.py}",
        "puzzle: mine.py\nrecipe: {format: 1}\ngames: puzzle",
    ],
)
def test_a_strangers_config_runs_no_code_until_the_file_is_named(text):
    Path("theirs.yaml").write_text(text)
    Path("other.py").write_text(FILE.replace('"mark"', '"other"'))
    for pairs in ([], ["puzzle=other.py"]):
        with pytest.raises(NotPermitted) as refusal:
            run(*pairs, files=["theirs.yaml"])
    assert not Path("mark").exists()
    *_, words = shlex.split(str(refusal.value))
    assert fields(run(words, files=["theirs.yaml"])[-1]) == DEFAULTS


def test_an_edit_makes_everything_again_and_the_history_keeps_the_old_code():
    first = publish("puzzle=mine.py", "trials=50")
    Path("mine.py").write_bytes(FILE.replace("\n", "\r\n").encode())
    assert load([], ["puzzle=mine.py", "trials=50"]) == first.scenarios
    Path("mine.py").write_text(FILE.replace("=lost", "gone"))
    second = publish("puzzle=mine.py", "trials=50")
    assert set(first.computation.efforts).isdisjoint(second.computation.efforts)
    assert "gone" in second.tables[0].files[1].read_text()
    _, kept, _, pair = shlex.split(second.replaced[second.tables[0].manifest].way_back)
    assert run(pair, files=[kept])[0].points == first.scenarios[0].points


def test_a_sweep_may_give_outcomes_of_different_kinds():
    Path("mine.py").write_text(
        FILE.replace('"=lost" if n < 0 else self.die', "n if n < 0 else self.copy or n")
    )
    plan = publish("games=[]", "trials=9", "puzzle=mine.py", SCENARIOS)
    assert set(riddlewalk.read(plan.tables[1].files[0]).outcome) == {"-1", "2", "True"}


def pick(outcomes):
    return puzzle(
        lambda: -1,
        lambda _: [(n, 1 + n % 7) for n in range(len(outcomes))],
        lambda n: [*outcomes, None][n],
    )


@pytest.mark.filterwarnings("ignore:There is no exact")
@pytest.mark.parametrize("width", ["85mm", pytest.param(7.2, marks=pytest.mark.slow)])
def test_the_figures_fit(monkeypatch, width):
    monkeypatch.setattr(listing, "MOST_STATES", 1500)
    for rules, keys in (
        (Coins, {}),
        (puzzle(), {"trials": 0}),
        (until_six(), {}),
        (Potato, {"students": 19, "trials": 20}),
        (Potato, {"students": 19, "trials": 0}),
        (pick([n**0.5 - 9 for n in range(900)]), {}),
        (pick([f"a long outcome, number {n} " * 3 for n in range(40)]), {"trials": 0}),
    ):
        tables = riddlewalk.simulate(rules, **{"trials": 300} | keys)
        for name in ("puzzle", "game_length")[: 2 if rules is Potato else 1]:
            assert problems(riddlewalk.draw(tables, name, figure_width=width)) == [], (rules, name)


@dataclass
class Bet:
    """What is a bet worth?"""

    stake: int = 1
    odds: int = 1

    def start(self):
        return "placed"

    def moves(self, state):
        return [(-self.stake, 5), (self.odds * self.stake, 1)]

    def outcome(self, state):
        return None if state == "placed" else state


@pytest.mark.parametrize(
    ("sweep", "words"),
    [
        ({"stake": [3, 6, 12]}, "−8 (stake = 12)"),
        ({"version": {"Mean": {"stake": 6}, "Fair": {"odds": 5}}}, "−4 (Mean)"),
        ({"odds": "1..9", "stake": "1..9"}, "−6 (odds = 1"),
    ],
)
def test_a_sweep_shows_means_below_0(sweep, words):
    figure = riddlewalk.draw(riddlewalk.exact(Bet, sweep=sweep))
    assert words in figure.finding and problems(figure) == []
    assert any("Bet" in text.get_text() for text in figure.texts)
