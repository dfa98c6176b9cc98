"""A board's jumps, in each form that a designer may keep them in."""

from pathlib import Path

import numpy as np
import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from in_process import game, load, publish
from riddlewalk import RiddlewalkError, exact, read
from riddlewalk.errors import collected_notes

JUMPS = {3: 22, 5: 8, 17: 4, 27: 1}
CLEAN = "3,22\n5,8\n17,4\n27,1\n"

pytestmark = pytest.mark.usefixtures("here")


def saved(text, name="board.csv"):
    Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.mark.parametrize("name", ["race", "board"])
@pytest.mark.parametrize(
    "jumps",
    [
        [[17, 4], [3, 22], ["5", "8"], [27, 1]],
        np.array(list(JUMPS.items())),
        {"ladders": {3: 22, 5: 8}, "snakes": {17: 4, 27: 1}},
        {"Ladders": [[3, 22], [5, 8]], "chutes": {17: 4}, "slides": [[27, 1]], "snakes": None},
        "board.csv",
        Path("board.csv"),
    ],
    ids=lambda each: str(each)[:30],
)
def test_every_form_gives_the_same_game(name, jumps):
    saved(CLEAN)
    assert game(name, board_length=30, jumps=jumps) == game(name, board_length=30, jumps=JUMPS)


@pytest.mark.parametrize(
    "text",
    [
        f"from,to\n{CLEAN}",
        f"\ufeffMy board\n\nvon;nach\n{CLEAN}".replace(",", ";"),
        f"Draft 2\nStart square,End square\n{CLEAN}",
        f"Draft 2\n\nfrom,to\n{CLEAN}".replace(",", " "),
        "to,from\n22,3\n8,5\n4,17\n1,27\n",
        "#,kind,End,Start\n0,ladder,22,3\n1,ladder,8.0,5.0\n2,snake,4,17\n# to do\n3,snake,1,27\n",
        "# Ladders\n3,22\n5,8\n\n# Snakes\n17,4\n27,1\n",
        "# my board\nfrom to\n3 22\n5: 8\n17 -> 4\n27-1  # ouch\n",
    ],
)
def test_a_file_may_be_laid_out_in_many_ways(text):
    with collected_notes() as notes:
        race = game("race", board_length=30, jumps=saved(text)).rules
    assert dict(race.jumps) == JUMPS
    assert notes["board.csv: read 2 ladders and 2 chutes."] is False and not any(notes.values())


def test_a_workbook():
    book = Workbook()
    for row in [("From", "To"), *JUMPS.items()]:
        book.active.append(row)
    book.create_sheet("Notes").append(["Too long?"])
    book.save("board.xlsx")
    with pytest.raises(RiddlewalkError, match=r"several.*Jumps"):
        game("race", board_length=30, jumps="board.xlsx")
    keys = {"board_length": 30, "jumps": "board.xlsx"}
    for name in ("race", "board"):
        assert game(name, **keys, sheet=1) == game(name, board_length=30, jumps=JUMPS)
    plan = publish("games=race", "trials=0", "board_length=30", "jumps=board.xlsx", "sheet=Sheet")
    assert load(["results/config.yaml"]) == list(plan.scenarios)
    book.active.title = "Jumps"
    book.save("board.xlsx")
    summary = exact("race", board_length=30, jumps="board.xlsx")["summary"]
    assert summary.exact_mean_turns[0] == pytest.approx(11.642254099, abs=1e-9)
    book.active["A4"].font = Font(strike=True)
    book.save("board.xlsx")
    with pytest.raises(RiddlewalkError, match=r"line 4: .*struck"):
        game("race", **keys)
    book.active.row_dimensions[3].hidden = True
    book.save("board.xlsx")
    with pytest.raises(RiddlewalkError, match="line 3: is hidden"):
        game("race", **keys)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3,2O\n5,8", "line 1: `3, 2O`.*whole numbers"),
        ("from,to\n3,22\n\nfive,eight", "line 4: "),
        ("Snakes\n4,17", "line 1: .*#"),
        ("from,to\n3,22\n5,", "line 3: .*two spaces"),
        ("1,3,22\n2,5,8", "line 1: .*`from` and `to`"),
        ("a,b,c\n1,3,22", "line 1: .*`from` and `to`"),
        ("space,move\n4,+6\n19,2", "line 1: .*`from` and `to`"),
        ("space move\n4 6\n19 2", "line 1: .*`from` and `to`"),
        ("space,miss turns\n4,1", "line 1: .*`from` and `to`"),
        ("from,spaces to move\n4,6", "line 1: .*`from` and `to`"),
        ("tail,head\n7,19", "line 1: .*`from` and `to`"),
        ("4,+6", "line 1: "),
        ("draft,from,to\n1,3,22\n2,5,8", "`draft` in cell A1"),
        ("from,to,try\n3,22,v1\n5,8,v2", "`try` in cell C1"),
        ("from,to\n3,22\n\nfrom,to\n5,8", "line 4: .*one table"),
        ("3,22\n17,4\n\n5,8\n27,1", "line 4: a second table"),
        ("from,to\n3,22\n\nDraft 2\n5,8", "line 4: "),
        ("type,from,to\nladder,4,tbd\nchute,19,7", "line 2: "),
        ("from,to\n1,3,22\n2,5,8", "line 2: .*more numbers than there are headings"),
        ("ladder from,ladder to,snake from,snake to\n3,22,17,4", "line 1: .*more than one"),
        ("3,22\n5,8\n3,9", "line 3: .*same space"),
        ("3,22\n22,8", "line 2: .*from 3 ends on 22, where another starts"),
        ("3,22\n5,5", "line 2: .*nowhere"),
        ("3,22\n5,31", "line 2: .*does not fit.*`board_length`"),
        ("3,22\n5,-8", "line 2: .*whole numbers"),
        ("3,22\n5.5,8", "line 2: .*whole numbers"),
        ("from,to,kind\n4,17,snake", "line 2: .*snake from 4 to 17 goes up"),
        ("#REF!,#REF!\n5,8", "line 1: .*whole numbers"),
        ("3,22\n#N/A,8", "line 2: .*whole numbers"),
        ("from,to\n", "has no jumps"),
    ],
)
def test_a_bad_row_is_refused_with_its_line(text, words):
    with pytest.raises(RiddlewalkError, match=f"board.csv.*{words}"):
        game("race", board_length=30, jumps=saved(text))


@pytest.mark.parametrize(
    ("jumps", "words"),
    [
        ({"ladders": {22: 3}}, "ladder from 22 to 3 goes down"),
        ({"chutes": {3: 22}}, "chute from 3 to 22 goes up"),
        ({"ladders": {3: 22}, "snakes": {3: 1}}, "same space"),
        ({"ladders": {3: 22}, "eels": {9: 1}}, "ladders: {4: 14}"),
        ([3, 22], "pairs, such as"),
        ([[3, 22, 5]], "pairs, such as"),
        ("missing.csv", "there is no file"),
    ],
)
def test_other_mistakes_are_refused_with_their_cause(jumps, words):
    with pytest.raises(RiddlewalkError, match=f"jumps: .*{words}"):
        game("race", board_length=30, jumps=jumps)


@pytest.mark.parametrize(("name", "length"), [("race", 10_001), ("board", 2001)])
def test_a_file_is_held_to_its_games_limits(name, length):
    with pytest.raises(RiddlewalkError, match=f"{length - 1:,} spaces"):
        game(name, board_length=length, jumps=saved(CLEAN))


@pytest.mark.parametrize("typed", ["jumps={3: 22}", "miss_turns={3: 1}"])
def test_a_race_with_a_board_of_its_own_needs_its_length(typed):
    shipped = Path(__file__).parents[3] / "config/config.yaml"
    with pytest.raises(RiddlewalkError, match="board_length: "):
        load([shipped], ["games=race", typed])
    mine = saved("games: race\nboard_length: 1000", "mine.yaml")
    assert load([shipped, mine], [typed])[0].points[0].run.game.rules.length == 1000


def test_the_board_game_needs_a_length_for_a_file_or_where_the_end_matters():
    for keys in ({"jumps": saved(CLEAN)}, {"jumps": JUMPS, "overshoot": "bounce"}):
        with pytest.raises(RiddlewalkError, match="board_length: "):
            game("board", coins=1, **keys)
    assert game("board", coins=1, jumps=JUMPS).rules.length == 1000


def test_a_recipe_of_an_earlier_release_still_runs():
    recipe = """
        games: []
        board_length: 1000
        scenarios: [{name: a, game: race, jumps: {19: 7}, miss_turns: {19: 2}}]
        recipe: {format: 1, riddlewalk: 1.3.0}
    """
    assert load([saved(recipe, "old.yaml")])[0].points[0].run.game.rules.miss_turns == ((19, 2),)


@pytest.mark.parametrize(
    "config",
    [
        "games: [race, board]\njumps: a.csv",
        "games: []\nscenarios: [{name: s, game: race, jumps: a.csv, sweep: {players: [2, 3]}}]",
        "games: []\nscenarios: [{name: s, game: race, sweep: {jumps: [a.csv, b.csv, {4: 9}]}}]",
    ],
)
def test_a_recipe_needs_none_of_the_files(config):
    Path("mine").mkdir()
    files = [saved(CLEAN, "mine/a.csv"), saved("4,14", "mine/b.csv")]
    mine = saved(f"board_length: 30\ntrials: 0\n{config}", "mine/config.yaml")
    plan = publish(files=[mine])
    for file in files:
        Path(file).unlink()
    assert load(["results/config.yaml"]) == list(plan.scenarios)
    table = next(Path().glob("results/race/*/**/summary.parquet"))
    assert load([table])[0].points == plan.scenarios[0].points
    assert read(table).attrs["points"][0]["settings"]["jumps"]["17"] == 4


@pytest.mark.parametrize(
    ("config", "form"),
    [("Snakes: {17: 4}", "jumps: {ladders:"), ("{3: 22, 17: 4}", "--config jumps=board.csv")],
)
def test_a_board_in_the_place_of_a_config_is_shown_its_form(config, form):
    with pytest.raises(RiddlewalkError, match=form):
        load([saved(config, "mine.yaml")])
