"""Links in rooms of any shape, absent students, and rooms written into a recipe."""

import json
from itertools import combinations, product
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from pytest import approx

import riddlewalk
from in_process import game, load
from riddlewalk import RiddlewalkError
from riddlewalk.config.origins import Origins, Place
from riddlewalk.config.spreadsheets.cells import Cell
from riddlewalk.config.spreadsheets.files import File
from riddlewalk.errors import collected_notes
from riddlewalk.games.hot_potato.class_files.desk_neighbours import link
from riddlewalk.games.hot_potato.keys import HotPotatoKeys

pytestmark = pytest.mark.usefixtures("here")

HORSESHOE = "A,,Teacher,,K\nB,,,,J\nC,,,,I\nD,E,F,G,H"
OPEN_CORNERS = ",,Teacher,,\nA,,,,K\nB,,,,J\nC,,,,I\n,E,F,G,"
ISLANDS = ",,,Teacher,,,\nA,B,,,,E,F\nC,D,,,,G,H\n,,,,,,\n,,I,J,K,,\n,,L,M,N,,"


def saved(text, name="class.csv"):
    Path(name).write_text(text)
    return name


def potato(**keys):
    return game("hot_potato", **keys)


@pytest.mark.filterwarnings("ignore:The potato can be thrown")
@pytest.mark.parametrize(
    ("text", "reach", "chances", "mean"),
    [
        (HORSESHOE, None, {"D": 0.155568308, "F": 0.021277814}, 37.793959051),
        (HORSESHOE, 1, dict.fromkeys("ABCDEFGHIJK", 1 / 11), 55),
        (OPEN_CORNERS, None, {"A": 0.272678980, "F": 0}, 28.206485536),
        (OPEN_CORNERS, 1, dict.fromkeys("ABCEFGIJK", 1 / 9), 36),
        (ISLANDS, None, {"L": 0.155564474, "D": 0.007252020}, 61.845682973),
        (ISLANDS, 1, {"L": 0.140241156, "D": 0.015837026}, 70.096068669),
    ],
)
def test_three_rooms_against_an_independent_calculation(text, reach, chances, mean):
    tables = riddlewalk.exact("hot_potato", seating=saved(text), reach=reach)
    found = tables["win_probability"].set_index("name").exact
    assert dict(found[list(chances)]) == approx(chances, abs=1e-9)
    assert tables["summary"].exact_mean_passes[0] == approx(mean, abs=1e-8)


def literal_links(desks, reach, diagonals):
    owner = {place: seat for seat, desk in enumerate(desks) for place in desk.covered}
    graph = nx.empty_graph(len(desks))
    for (row, column), (down, across) in product(owner, product((-1, 0, 1), repeat=2)):
        if diagonals or not (down and across):
            ray = [(row + n * down, column + n * across) for n in range(1, (reach or 30) + 1)]
            other = next((owner[place] for place in ray if place in owner), owner[row, column])
            if other != owner[row, column]:
                graph.add_edge(owner[row, column], other)

    def shortest(group):
        ways = [
            ((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2, owner[a], owner[b])
            for a, b in product(owner, owner)
            if owner[a] in group and owner[b] not in group
        ]
        least = min(ways)[0]
        return [(a, b) for length, a, b in ways if length == least]

    graph.add_edges_from([pair for seat in nx.isolates(graph) for pair in shortest({seat})])
    while not nx.is_connected(graph):
        groups = list(nx.connected_components(graph))
        graph.add_edges_from([pair for group in groups for pair in shortest(group)])
    return tuple(sorted((min(pair), max(pair)) for pair in graph.edges))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(*[st.integers(0, 12)] * 2, st.just(""), *[st.sampled_from([1, 1, 1, 2, 3])] * 2),
        min_size=1,
        max_size=25,
    ),
    st.sampled_from([None, 1, 2, 4]),
    st.booleans(),
)
def test_links_are_those_of_the_three_steps_done_literally(blocks, reach, diagonals):
    desks = [Cell(0, 0, ""), Cell(15, 7, "")]
    for cell in (Cell(*each) for each in blocks):
        if all(set(cell.covered).isdisjoint(desk.covered) for desk in desks):
            desks.append(cell)
    assert link(desks, reach, diagonals) == literal_links(desks, reach, diagonals)


@pytest.mark.slow
def test_ten_thousand_desks_that_see_no_other_are_joined():
    desks = [Cell(n * 100, n, "") for n in range(10_001)]
    assert link(desks, None, False) == tuple((n, n + 1) for n in range(10_000))


def test_a_throw_across_the_room_gets_a_caution():
    for text, reach, is_noted in [
        (HORSESHOE, None, True),
        (HORSESHOE, 4, False),
        ("Teacher,,,B\nA,,,J", None, False),
    ]:
        with collected_notes() as notes:
            potato(seating=saved(text), reach=reach)
        cautions = " ".join(text for text, is_warning in notes.items() if is_warning)
        assert ("between B and J, over 3 empty cells. Set reach=1" in cautions) == is_noted


def test_an_absent_students_desk_is_empty_and_a_circle_closes_up():
    emptied = potato(seating=saved(HORSESHOE.replace("B", "").replace("F", "(F)")), reach=1)
    assert potato(seating=saved(HORSESHOE), absent="b, F", reach=1) == emptied
    for seating in ("circle", "line", "complete"):
        assert potato(seating=seating, names="A,B,C,D", absent=["b"]) == potato(
            seating=seating, names="A,C,D"
        )
    grid = potato(seating="grid 2x3", names="A,B,C,D,E", absent="A")
    assert grid == potato(seating=saved("teacher,,B\nC,D,E"))
    everyone = potato(links=list(combinations(["Teacher", "A", "B", "C"], 2)), absent="B")
    assert everyone == potato(links=list(combinations(["Teacher", "A", "C"], 2)))
    keys = {"names": ["Oak, Red", "Ash", "Elm"], "tallies": {"oak, red": 0, "Elm": 2}}
    assert potato(absent="Oak, Red", **keys).classroom.tallies == (0, 0, 2)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"names": "Ash,Birch,Elm", "absent": "Brich"}, "`Brich`. The nearest names are `Birch`"),
        ({"names": "Red Oak,Ash", "absent": "red"}, "The nearest name is `Red Oak`"),
        ({"names": "Ash,Elm", "absent": "TEACHER"}, "starts with the potato"),
        ({"names": "Ash,Elm", "absent": "Elm,Ash"}, "leaves no student"),
        ({"names": "Ash,Ash,Elm", "absent": "Ash"}, "2 students are called `Ash`"),
        ({"absent": "Ash"}, "seats have no names"),
        ({"links": [["Teacher", "A"], ["A", "B"]], "absent": "A"}, "with A absent.*never reach B"),
        ({"names": "Ash,Elm", "absent": "Ash", "tallies": {"Ash": 1}}, "cannot have won"),
        ({"reach": 0}, "reach: 0 is not allowed"),
        ({"seating": {"rows": ["Teacher"]}}, "each row as a list"),
        ({"seating": {"rows": [["Teacher", "A" * 61]]}}, "1 to 60 characters"),
        ({"seating": {"rows": [["Teacher"] + ["A"] * 10_001]}}, "to 10,000"),
        ({"seating": {"cells": {"A1": "Teacher", "1B": "A"}}}, "Write a cell as C3"),
        ({"seating": {"cells": {"A1": "Teacher"}, "merged": ["A1:ZZ99999"]}}, "1,000,000 cells"),
        ({"seating": {"pairs": [[0, 1]], "desks": [[0, 0], [0, 0]]}}, "a desk of its own"),
    ],
    ids=lambda each: str(each)[:40],
)
def test_refusals(keys, words):
    with pytest.raises(RiddlewalkError, match=words):
        potato(**keys)


def test_top_level_keys_reach_each_scenario_that_they_fit():
    saved(HORSESHOE, "a.csv"), saved("Teacher,Ash,Elm", "b.csv")
    scenarios = [
        "{name: a, game: hot_potato, seating: a.csv}",
        "{name: b, game: hot_potato, seating: b.csv}",
        "{name: c, game: hot_potato, students: 4}",
        "{name: d, game: hot_potato, seating: a.csv, sweep: {absent: [none, [A, K]], reach: [2]}}",
    ]
    a, b, c, d = load([], ["games=[]", "absent=b", "reach=1", f"scenarios=[{','.join(scenarios)}]"])
    assert a.points[0].run.game == potato(seating="a.csv", absent="B", reach=1)
    assert [each.points[0].run.game.room.students for each in (b, c)] == [2, 4]
    assert not a.notes + b.notes + c.notes
    assert [(p.labels["absent"], p.run.game.room.students) for p in d.points] == [
        ("none", 11),
        ("[A, K]", 9),
    ]


def test_a_sweep_opens_its_file_once_and_an_edit_is_seen(monkeypatch):
    opened, usual = [], File.open
    monkeypatch.setattr(File, "open", lambda file, **how: opened.append(file) or usual(file, **how))
    potato(seating=saved("Teacher,Ash,Swept"), sweep={"seed": "1..20"})
    assert len(opened) == 1
    assert potato(seating=saved("Teacher,Elm,Swept")).classroom.names[1] == "Elm"


def written_in(**keys):
    """Checks that the written values, and the game's own settings, give the game again."""
    places = dict.fromkeys(keys, Place((1,), Path(), False, True))
    parsed, origins = HotPotatoKeys.parse(keys), Origins(places)
    original = parsed.game(origins)
    written = json.loads(json.dumps(parsed.written_in(origins)))
    for path in Path().glob("*.*"):
        path.unlink()
    assert potato(**keys | written) == original
    for each in (original, original.without_private_text({}, ())[0]):
        stored = json.loads(json.dumps(each.settings()))
        assert potato(**stored) == each == type(each).from_settings(stored)
    assert not original.without_private_text({}, ())[0].classroom.names
    return written


def test_a_plan_is_written_in_as_it_looks():
    book = Workbook()
    for row in [["Class 4B"], [], ["[Board]"], ["Ms Yew", None, "(Fir is ill)"], ["A", "B", "C"]]:
        book.active.append([None, *row])
    book.active.merge_cells("B4:C4")
    book.save("class.xlsx")
    keys = {"teacher": "ms yew", "absent": "B", "reach": 1, "neighbours": 8, "sheet": 1}
    assert written_in(seating="class.xlsx", tallies=saved("A,2\nC,\n"), **keys) == {
        "seating": {"rows": [["[Board]"], ["Ms Yew"], ["A", "B", "C"]], "merged": ["A2:B2"]},
        "sheet": None,
        "tallies": {"A": 2, "C": 0},
    }
    sparse = saved("Teacher,A" + "\n" * 500 + "," * 27 + "B")
    assert written_in(seating=sparse) == {
        "seating": {"cells": {"A1": "Teacher", "B1": "A", "AB501": "B"}}
    }


def test_lists_and_graphs_are_written_in():
    assert written_in(names=saved("Name\nAsh\nElm"), absent="Elm") == {"names": ["Ash", "Elm"]}
    assert written_in(links=saved("2 1\n1 3"), teacher=1) == {"links": [["2", "1"], ["1", "3"]]}
    assert written_in(seating=nx.Graph([("Teacher", "Ash")])) == {"seating": [["Teacher", "Ash"]]}
    assert written_in(seating=nx.petersen_graph(), teacher=3)["seating"]["names"][-1] == "9"
    assert written_in(students=5, tallies={1: 2}) == {}


def test_a_plan_that_came_with_its_links_needs_its_reach_to_lose_a_student():
    stored = potato(seating=saved(HORSESHOE), reach=1).settings()
    with pytest.raises(RiddlewalkError, match="`reach`"):
        potato(**stored, absent="B")
    assert potato(**stored, absent="B", reach=1) == potato(seating="class.csv", absent="B", reach=1)


def test_a_typed_label_needs_no_quotes():
    typed = "seating={rows: [[[Door], Teacher], [null, Ash]]}"
    assert load([], ["games=hot_potato", typed])[0].points[0].run.game == potato(
        seating=saved("[Door],Teacher\n,Ash")
    )
