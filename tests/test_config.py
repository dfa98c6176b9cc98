from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import pytest

from riddlewalk import RiddlewalkError
from riddlewalk.config.scenarios import load
from riddlewalk.layout import shard_key
from riddlewalk.locations import DEFAULT_CONFIG
from riddlewalk.plan import Plan
from riddlewalk.sharding import split


@pytest.fixture
def written(tmp_path):
    def scenarios(text, *arguments, encoding="utf-8"):
        (tmp_path / "mine.yaml").write_bytes(text.encode(encoding))
        return load([tmp_path / "mine.yaml"], arguments)

    return scenarios


def runs(scenarios):
    return [point.run for scenario in scenarios for point in scenario.points]


@pytest.mark.parametrize(
    ("key", "spellings"),
    [
        (
            "trials",
            ["3000000", "3_000_000", "3,000,000", "3e6", '"3000000"', "3.0E+06", "3 000 000"],
        ),
        ("students", ["10", "010", "10.0", "+10"]),
        ("heads", ["0.6", "3/5", "60%", ".6", "6e-1", "60 %"]),
        ("die", ["d4", "D4", "1d4", "[4, 3, 2, 1]", "1,2,3,4", "{1: 2, 2: 2, 3: 2, 4: 2}"]),
        ("die", ["2d2", "[2, 3, 3, 4]", "{2:1, 3:2, 4:1}", "{2: 25%, 3: 0.5, 4: 1/4, 5: 0}"]),
        ("games", ["[board]", "Board", "[BOARD, board]"]),
        ("formats", ["[pdf, png]", "PNG,pdf"]),
        ("min_gaps", ["[3]", "3"]),
        ("placements", ["[[98, 99, 100]]", "[[98,99,100]]", "[100, 98, 99]"]),
        ("seating", ["grid 2x3", "Grid 2 X 3", "grid 2×3"]),
    ],
)
def test_spellings_agree_in_a_file_and_on_the_command_line(written, key, spellings):
    expected = written(f"{key}: {spellings[0]}")
    assert expected != load()
    for spelling in spellings:
        assert written(f"{key}: {spelling}") == expected
        assert load([], [f"{key}={spelling}"]) == expected


def test_heads_is_exact():
    (run, *_) = runs(load([], ["heads=0.1000000000000000000001"]))
    assert run.game.heads == Fraction(1, 10) + Fraction(1, 10**22)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(written, encoding):
    text = "# caf\xe9\r\nstudents:\xa012\r\n"
    assert written(text, encoding=encoding) == load([], ["students=12"])


def test_later_sources_replace_earlier_ones(written, tmp_path, monkeypatch):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/config.yaml").write_text("top: 3\ncoins: 2\ndie: {1: 1, 5: 1}")
    monkeypatch.chdir(tmp_path)
    board = runs(written("coins: 4\ndie: {2: 1}\nboard_length: 9", "board_length=50"))[1].game
    assert (board.top, board.coins, board.die.faces, board.length) == (3, 4, (2,), 50)


def scenario(text):
    return f"scenarios: [{{name: a, {text}}}]"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("studnets: 12", ["studnets", "`students`"]),
        ("students: 0", ["students: 0", "1 to 10,000"]),
        ("students: 10001", ["students: 10001", "1 to 10,000"]),
        ("students: yes", ["students: yes"]),
        ("students:", ["students: an empty value"]),
        ("trials: -5", ["trials: -5"]),
        ("trials: 2.5", ["trials: 2.5", "whole number"]),
        ("trials: 20.000", ["20 or 20000"]),
        ("trials: 1e13", ["1,000,000,000,000"]),
        ("trials: 1e999999999", ["trials"]),
        ("trials: .inf", ["trials"]),
        ("heads: 0,6", ["heads: 0,6", "0.6"]),
        ("heads: 1/0", ["heads"]),
        ("heads: 60", ["60%"]),
        ("top: 1\ntop: 2", ["line 2", "`top` is given twice"]),
        ("scenarios:\n\t- a", ["line 2", "tab"]),
        ("- students", ["students: 30"]),
        ("a: &a [*a]", ["not YAML"]),
        ("min_gaps: [1,000]", ["min_gaps", "1_000"]),
        ("placements: [[5, 1,500]]", ["1,500", "1_000"]),
        (scenario("game: board, trials: 2,000"), ["trials", "1_000"]),
        ("games: [bored]", ["`board`"]),
        ("formats: [jpg]", ["png, svg, pdf"]),
        ("die: [0, 1]", ["die", "1 to 1,000"]),
        ("die: {-1: 1}", ["die"]),
        ("die: {1: -1, 2: 1}", ["die", "0 or more"]),
        ("die: {1: 1, 01: 2}", ["twice"]),
        ("die: 6", ["d6"]),
        ("die: d0", ["die"]),
        ("board_length: 4", ["coins: 3", "5 spaces", "board_length is 4"]),
        ("placements: [[3, 3]]", ["different spaces"]),
        ("placements: [[3, 1001]]", ["[3, 1001]", "board_length"]),
        ("heads: 0.6\nseating: grid 3x3", ["heads", "contradicts", "grid 3x3"]),
        ("heads: 0.6\npasses: {1: 1, 2: 1}", ["heads", "contradicts", "passes"]),
        ("students: 12\nseating: grid 3x3", ["students: 12", "8 students"]),
        ("passes: {1: 1}\nseating: line", ["passes", "contradicts"]),
        ("students: 5\npasses: {2: 1, -2: 1}", ["seats 1, 3, 5"]),
        ("passes: {0: 1}", ["never reach"]),
        ("students: 10000\npasses: {0: 1000, 1: 1, -1: 1}", ["passes", "limit"]),
        ("seating: [[0, 1], [2, 3]]", ["seats 2, 3"]),
        ("seating: [[1, 1]]", ["different seats"]),
        ("seating: grid 1x1", ["2 to 10,001"]),
        (scenario("game: hot_potato, heads: 1/2, seating: line"), ["`a`", "contradicts"]),
        (scenario("game: board, students: 3"), ["students", "not a setting of board"]),
        (scenario("game: board, dice: d8"), ["`die`"]),
        (scenario("die: d8"), ["game", "hot_potato"]),
        (scenario("game: board, sweep: {coins: []}"), ["coins", "list"]),
        (scenario("game: board, sweep: {coins: [1, 0]}"), ["coins: 0"]),
        (scenario("game: board, coins: 2, sweep: {coins: [1]}"), ["both set and swept"]),
        (scenario("game: hot_potato, sweep: {heads: [0.5, 1/2]}"), ["repeats"]),
        (scenario(f"game: board, sweep: {{seed: {list(range(501))}}}"), ["limit of 500"]),
        (scenario("game: board, board_length: 1e6, sweep: {coins: [1, 2, 3]}"), ["rows"]),
        ("scenarios: [{name: Default, game: board}]", ["clashes", "`default`"]),
        ("scenarios: [{name: ../up, game: board}]", ["../up", "plain folder name"]),
        ("scenarios: [{name: $(id), game: board}]", ["plain folder name"]),
        ("scenarios: [{game: board}]", ["number 1", "name"]),
        ("scenarios: [board]", ["number 1", "game: board"]),
        ("trials: 1e9\nshard_size: 10", ["shard_size: 10", "20,000 jobs"]),
    ],
)
def test_bad_settings_are_refused_in_a_few_lines(written, text, words):
    with pytest.raises(RiddlewalkError) as refusal:
        Plan(written(text))
    message = str(refusal.value)
    assert all(word in message for word in words), message
    assert len(message) < 400


def test_the_limits_themselves_are_allowed(written):
    plan = Plan(written("students: 1e4\ntrials: 1e12\nboard_length: 1e6\nrow_length: 1e6"))
    assert [run.trials for run in runs(plan.scenarios)] == [10**12, 10**12, 0]


def test_an_edited_copy_of_the_defaults_contradicts_nothing(written):
    text = DEFAULT_CONFIG.read_text().replace("seating: circle", "seating: grid 3x3")
    assert runs(written(text))[0].game.students == 8


def test_a_scenario_with_its_own_seating_or_passes_leaves_the_top_levels_behind(written):
    text = """
        heads: 0.6
        students: 12
        games: []
        scenarios:
          - &rows {name: no, game: hot_potato, seating: grid 2x2}
          - {<<: *rows, name: 007, seating: line}
          - {name: jumps, game: hot_potato, passes: {1: 1, 2: 1}}
          - {name: same, game: hot_potato}
    """
    scenarios = written(text)
    assert [s.name for s in scenarios] == ["no", "007", "jumps", "same"]
    found = [(run.game.students, run.game.heads) for run in runs(scenarios)]
    assert found == [(3, None), (12, None), (12, None), (12, Fraction(3, 5))]


def test_a_sweep_is_the_product_of_its_lists(written):
    sweep = written(scenario("game: board, sweep: {die: [D4, [1, 1, 3]], coins: [1, 2]}"))[-1]
    labels = [tuple(point.labels.values()) for point in sweep.points]
    assert labels == [("d4", 1), ("d4", 2), ("[1, 1, 3]", 1), ("[1, 1, 3]", 2)]


def test_only_a_games_own_settings_and_the_seed_name_its_shards():
    def keys(*arguments):
        return [shard_key(run) for run in runs(load([], arguments))[:2]]

    potato, board = keys()
    assert keys("trials=5", "shard_size=2", "formats=pdf", "row_length=3") == [potato, board]
    assert keys("top=3")[0] == potato != keys("students=3")[0]
    assert keys("students=3")[1] == board != keys("die=d8")[1]
    assert {potato, board}.isdisjoint(keys("seed=1"))


@pytest.mark.parametrize(
    ("trials", "least", "most"), [("1", 1, 1), ("2e6", 2, 4), ("1e10", 10, 200), ("1e12", 50, 400)]
)
def test_automatic_shards_cover_the_games_in_a_sensible_number_of_jobs(trials, least, most):
    for run, more in zip(
        *(runs(load([], [f"trials={t}"]))[:2] for t in (trials, "1e12")), strict=True
    ):
        shards = list(split(run, None))
        assert least <= len(shards) <= most
        assert (shards[0].start, shards[-1].stop) == (0, run.trials)
        assert all(a.stop == b.start for a, b in pairwise(shards))
        assert set(shards[:-1]) <= set(split(more, None))


def test_every_class_size_can_be_split():
    (run,) = runs(load([], ["games=hot_potato", "trials=1e10"]))
    for students in [*range(1, 200), 1000, 10_000]:
        resized = replace(run, game=replace(run.game, students=students))
        assert 3 <= len(list(split(resized, None))) <= 500
