from fractions import Fraction

import pytest

from in_process import load
from project import ROOT
from riddlewalk import RiddlewalkError
from riddlewalk.config.keys import game_keys
from riddlewalk.config.scenarios import Config
from riddlewalk.errors import collected_notes
from riddlewalk.pipeline.command_line import Given
from riddlewalk.pipeline.plan import Plan
from riddlewalk.pipeline.session import sources

DEFAULT_CONFIG = ROOT / "config/config.yaml"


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
    assert run.game.room.heads == Fraction(1, 10) + Fraction(1, 10**22)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(written, encoding):
    text = "# caf\xe9\r\nstudents:\xa012\r\n"
    assert written(text, encoding=encoding) == load([], ["students=12"])


def test_later_sources_replace_earlier_ones(tmp_path, monkeypatch):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/config.yaml").write_text("top: 3\ncoins: 2\ndie: {1: 1, 5: 1}")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.yaml").write_text("coins: 4\ndie: {2: 1}\nboard_length: 9")
    config = Config(sources(Given(["mine.yaml"], ["board_length=50"])))
    board = runs(config.scenarios)[1].game.rules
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
        ("students: 1e4\ntrials: 1e12", ["trials", "too many moves"]),
        ("trials: .inf", ["trials"]),
        ("heads: 0,6", ["heads: 0,6", "0.6"]),
        ("heads: 1/0", ["heads"]),
        ("heads: 60", ["60%"]),
        ("dpi: 300", ["dpi: unknown key", "The keys are", "formats"]),
        ("observed: 3", ["observed: unknown key", "The keys are"]),
        ("hot_potato.students: 5", ["just `students`"]),
        ("seed: 2017-13-45", ["seed: 2017-13-45", "whole number"]),
        ("seating: [[1, 2], [2, 3]]", ["teacher", "seat 0"]),
        ("students: 10000\npasses: {1: 1, 10000: 1, 0: 100}", ["passes", "limit"]),
        ("students: 10000\npasses: {1: 1, -1: 1, 0: 100}", ["passes", "limit"]),
        pytest.param(
            f"a: &a {'x' * 99_000}\nb: &b [{'*a,' * 300}]\ndie: [{'*b,' * 300}]",
            ["aliases", "characters"],
            id="aliases",
        ),
        ("top: 1\ntop: 2", ["line 2", "`top` is given twice"]),
        ("scenarios:\n\t- a", ["line 2", "tab"]),
        ("- students", ["students: 30"]),
        ("a: &a [*a]", ["aliases"]),
        pytest.param("die: " + "[" * 99 + "]" * 99, ["deep"], id="nesting"),
        ("top: 1\n---\ntop: 2", ["line 2", "another document"]),
        ("min_gaps: [1,000]", ["min_gaps", "1_000"]),
        ("placements: [[5, 1,500]]", ["1,500", "1_000"]),
        (scenario("game: board, trials: 2,000"), ["trials", "1_000"]),
        ("games: [bored]", ["`board`"]),
        ("formats: [jpg]", ["png, svg, pdf"]),
        ("die: [1, 1001]", ["die", "0 to 1,000"]),
        ("figure_width: 20", ["figure_width: 20", "3.25 to 13"]),
        ("precision: 5", ["precision: 5", "0.1%"]),
        ("precision: 1%\ntrials: 100", ["precision", "`trials`", "Remove one"]),
        (scenario("game: board, sweep: {coins: 5..3}"), ["3..5"]),
        (scenario("game: board, sweep: {seed: 1..99999999999}"), ["limit of 500"]),
        ("die: {-1: 1}", ["die"]),
        ("die: {1: -1, 2: 1}", ["die", "0 or more"]),
        ("die: {1: 1, 01: 2}", ["twice"]),
        ("die: 6", ["d6"]),
        ("die: {1: 50%, 2: 30%, 3: 10%}", ["die", "90%", "relative weights"]),
        ("die: {1: 50%, 2: 49%}", ["die", "99%"]),
        ("die: {1: 0.3, 2: 0.3, 3: 0.3}", ["die", "90%"]),
        ("die: {1: 1/3, 2: 1/3, 3: 2/7}", ["die", "95.2"]),
        ("passes: {1: 0.5, -1: 0.6}", ["passes", "110%"]),
        (f"min_gaps: {list(range(1, 12))}", ["min_gaps", "1 to 10"]),
        ("die: d0", ["die"]),
        ("board_length: 4", ["coins: 3", "5 spaces", "board_length is 4"]),
        ("placements: [[3, 3]]", ["different spaces"]),
        ("placements: [[3, 1001]]", ["[3, 1001]", "board_length"]),
        ("heads: 0.6\nseating: grid 3x3", ["heads", "contradicts", "grid 3x3"]),
        ("heads: 0.6\npasses: {1: 1, 2: 1}", ["heads", "contradicts", "passes"]),
        ("students: 12\nseating: grid 3x3", ["students: 12", "8 students"]),
        ("passes: {1: 1}\nseating: line", ["passes", "contradicts"]),
        ("students: 5\npasses: {2: 1, -2: 1}", ["passes", "seat 1", "seat 3", "seat 5"]),
        ("passes: {0: 1}", ["never reach"]),
        ("students: 10000\npasses: {0: 1000, 1: 1, -1: 1}", ["passes", "limit"]),
        ("seating: [[0, 1], [2, 3]]", ["seating", "seat 2", "seat 3"]),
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
    assert len(message) < 450


def test_the_limits_themselves_are_allowed(written):
    plan = Plan(written("students: 1e3\ntrials: 1e12\nboard_length: 1e6\nrow_length: 1e6"))
    assert [run.trials for run in runs(plan.scenarios)] == [10**12, 10**12, 0]


def test_an_edited_copy_of_the_defaults_contradicts_nothing(written):
    text = DEFAULT_CONFIG.read_text().replace("seating: circle", "seating: grid 3x3")
    assert runs(written(text))[0].game.room.students == 8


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
    found = [(run.game.room.students, run.game.room.heads) for run in runs(scenarios)]
    assert found == [(3, None), (12, None), (12, None), (12, Fraction(3, 5))]


def test_a_sweep_is_the_product_of_its_lists(written):
    sweep = written(scenario("game: board, sweep: {die: [D4, [1, 1, 3]], coins: [1, 2]}"))[-1]
    labels = [tuple(point.labels.values()) for point in sweep.points]
    assert labels == [("d4", 1), ("d4", 2), ("[1, 1, 3]", 1), ("[1, 1, 3]", 2)]


def test_the_shipped_config_shows_the_defaults():
    assert load([DEFAULT_CONFIG]) == load()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["die={1: 0.33, 2: 0.33, 3: 0.33}", "passes={1: 66.7%, 2: 16.7%, 3: 16.7%}"], None),
        (["students=5", "students=6"], "students is given twice"),
        (["games=board", "students=5"], "students: no effect"),
        (["games=[]", "top=3", "scenarios=[{name: a, game: board, top: 4}]"], "top: no effect"),
        (
            [
                "games=[]",
                "tallies={1: 2}",
                "scenarios=[{name: a, game: hot_potato, seating: line}]",
            ],
            "tallies: no effect",
        ),
        (
            ["games=[]", "students=5", "scenarios=[{name: a, game: hot_potato, seating: line}]"],
            None,
        ),
        (["die={1: 25%, 2: 3/4}", "passes={1: 1, 2: 3}"], None),
    ],
)
def test_nothing_is_dropped_without_a_word(arguments, words):
    with collected_notes() as notes:
        load([], arguments)
    assert [words in note for note in notes] == ([True] if words else [])


def test_of_trials_and_precision_the_later_or_nearer_one_stands(written):
    def trials(text, *arguments):
        return runs(written(text, *arguments))[-1].trials

    text = "games: board\n"
    assert (
        trials(text + "trials: 50", "precision=10%")
        == trials(text + "trials: 2e6\nprecision: 0.1")
        == 110
    )
    assert trials(text + "precision: 0.1", "trials=50") == 50
    assert trials("precision: 0.1\n" + scenario("game: board, trials: 50")) == 50
    assert trials("trials: 50\n" + scenario("game: board, precision: 0.1")) == 110


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("precision: 1%", "trials: 2000000"),
        ("passes: {1: 1, 2: 1}", "heads: 1/2"),
        ("links: [[Teacher, Ash]]", "seating: circle"),
        ("names: [Ash, Elm]", "students: 30"),
        ("trials: 50", "precision: 1%"),
        ("heads: 0.6", "passes: {1: 1, 2: 1}"),
        ("students: 12\nheads: 0.6", "seating: grid 2x3"),
    ],
)
def test_of_two_settings_that_contradict_the_later_stands_even_at_its_default(here, earlier, later):
    (here / "a.yaml").write_text(earlier)
    (here / "b.yaml").write_text(later)
    with collected_notes() as notes:
        assert load(["a.yaml", "b.yaml"], ["games=hot_potato"]) == load(["b.yaml"])[:1]
    assert any(earlier.split(":")[0] in note and "no effect" in note for note in notes)


@pytest.mark.parametrize(
    "line",
    ["precision: 1%", "names: [Ash, Elm]", "links: [[Teacher, Ash]]", "seating: line", "top: 3"],
)
def test_a_copy_of_the_shipped_config_with_one_line_changed_works(written, line):
    shipped = DEFAULT_CONFIG.read_text().splitlines()
    others = [each for each in shipped if each.split(":")[0] != line.split(":")[0]]
    assert written("\n".join([*others, line])) == written(line) != load()


def test_every_point_passes_its_cheap_checks_before_any_game_is_made(written, monkeypatch):
    monkeypatch.setattr(game_keys("board"), "game", lambda *_: pytest.fail("a game was made"))
    with pytest.raises(RiddlewalkError, match="2,000 spaces"):
        written(scenario("game: board, jumps: {4: 14}, sweep: {board_length: 1999..2001}"))


def test_chances_that_a_recipe_holds_are_scaled_as_they_were(written):
    recipe = "die: {1: 50%, 2: 30%, 3: 10%}\nrecipe: {format: 1}"
    assert runs(written(recipe)) == runs(written("die: {1: 5, 2: 3, 3: 1}"))
    with pytest.raises(RiddlewalkError, match="die"):
        written(recipe, "die={1: 50%, 2: 30%}")


def test_a_name_that_a_data_package_cannot_hold_still_works_and_gets_a_note():
    with collected_notes() as notes:
        (scenario,) = load([], ["games=[]", "scenarios=[{name: v1..2, game: coin_flips}]"])
    assert scenario.name == "v1..2" and "Data Package" in "".join(notes)
