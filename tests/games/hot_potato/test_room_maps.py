"""The map of a room, and the worksheet."""

import re
from io import BytesIO
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from PIL import Image

import riddlewalk
from boxes import problems, words
from in_process import game
from project import ROOT
from riddlewalk.drawing.saving import save
from riddlewalk.games.hot_potato.figures.floor import Floor
from riddlewalk.games.hot_potato.figures.worksheet import how_to_choose

pytestmark = pytest.mark.filterwarnings("ignore:The potato can be thrown", "ignore:The exact")

ISLANDS = ROOT / "config/examples/islands.csv"
FURNISHED = {
    "rows": [
        ["", "[Whiteboard]"],
        ["[Windows]", "Teacher", "", "", "", "", "", "Ash"],
        ["", "Birch", "Cedar", "", "Elm"],
        ["", "Oak", "", "Pine", "", "", "Douglas Fir"],
    ],
    "merged": ["B1:F1", "A2:A4", "B2:D2", "G4:H5"],
}


def scattered(seed):
    chosen = np.random.default_rng(seed).random((14, 14)) < 0.2
    rows = [[f"S{r}x{c}" if chosen[r, c] else "" for c in range(14)] for r in range(14)]
    return {"seating": {"rows": [["Teacher"], *rows]}, "neighbours": 8}


@pytest.mark.parametrize(
    "keys",
    [
        {"seating": FURNISHED, "neighbours": 8},
        {"seating": ROOT / "config/examples/class.csv", "neighbours": 8},
        scattered(0),
        {"seating": nx.gnm_random_graph(25, 80, seed=1), "teacher": 0},
        {"seating": "complete", "students": 20},
    ],
    ids=range(5),
)
def test_each_link_joins_its_two_desks_and_touches_no_other(keys):
    floor = Floor.of(game("hot_potato", **keys))
    low, high = floor.outlines[:, 0], floor.outlines[:, 2]
    for link, line in zip(floor.links, floor.routes(floor.links), strict=True):
        points = np.vstack([np.linspace(a, b, 200) for a, b in pairwise(line)])[:, None]
        touched = ((low < points) & (points < high)).all(axis=2).any(axis=0)
        assert set(np.flatnonzero(touched)) == set(link)


@pytest.mark.parametrize(
    ("keys", "column"),
    [({"seating": ISLANDS}, "exact"), ({"seating": "grid 6x6", "exact_seconds": 0}, "simulated")],
)
def test_a_desk_shows_one_number_and_all_have_the_same_decimals(keys, column):
    tables = riddlewalk.simulate("hot_potato", trials=500, **keys)
    table = tables["win_probability"]
    labels = riddlewalk.draw(tables, "hot_potato").axes[0].texts[1 : len(table) + 1]
    shown = [label.get_text().split("\n")[1:] for label in labels]
    assert shown == [[f"{100 * chance:.1f}%"] for chance in table[column]]


def test_one_long_name_does_not_shrink_the_others():
    def sizes(last):
        rows = [["Teacher", *"ABC"], list("DEFG"), [*"HIJ", last]]
        tables = riddlewalk.exact("hot_potato", seating={"rows": rows})
        return [label.get_size() for label in riddlewalk.draw(tables).axes[0].texts]

    usual, with_long = sizes("K"), sizes("Featherstonehaugh-Smith")
    assert with_long[:-1] == usual[:-1] and with_long[-1] < usual[-1]


def test_a_plan_is_drawn_with_its_labels_and_also_without_its_names():
    named = game("hot_potato", seating=FURNISHED)
    nameless, _ = named.without_private_text({}, {"Whiteboard", "Windows"})
    for each, last in ((named, "Douglas Fir"), (nameless, "7")):
        tables = riddlewalk.exact("hot_potato", **each.settings())
        for name, width in (("hot_potato", 3.5), ("hot_potato", 13), ("worksheet", 7.2)):
            figure = riddlewalk.draw(tables, name, figure_width=width)
            assert problems(figure) == [] and {"Whiteboard", "Windows"} <= set(words(figure))
        assert last in words(figure)


@pytest.mark.parametrize(("rows", "columns", "width"), [(1, 1, 13), (5, 4, 3.5), (40, 2, 7.2)])
def test_the_worksheet_is_one_grey_page_with_every_name_and_no_answer(rows, columns, width):
    names = [[f"Ash {row}{'abcdef'[n]}" for n in range(columns)] for row in range(rows)]
    tables = riddlewalk.exact("hot_potato", seating={"rows": [["Teacher"], *names]})
    figure = riddlewalk.draw(tables, "worksheet", "A long title, " * 14, width)
    across, up = figure.get_size_inches()
    assert across <= 8.27 - 1 and up <= 11 - 1  # the narrower paper and the shorter, with margins
    assert problems(figure) == []
    text = " ".join(words(figure))
    assert not re.search(r"%|best seat|worst", text)
    assert rows == 40 or all(name in text for row in names for name in row)
    pixels = np.asarray(figure.canvas.buffer_rgba())[..., :3]
    assert (pixels.min(axis=2) == pixels.max(axis=2)).all()


def test_only_a_plan_or_a_circle_with_names_has_a_worksheet():
    for keys in ({"seating": "grid 2x2"}, {}):
        with pytest.raises(riddlewalk.RiddlewalkError, match="no `worksheet`"):
            riddlewalk.draw(riddlewalk.exact("hot_potato", **keys), "worksheet")


@pytest.mark.parametrize(
    ("students", "keys", "rule"),
    [
        (1, {}, "toss a coin. Heads: pass to your left. Tails: pass to your right."),
        (48, {"heads": "3/5"}, "die. 1–3: pass to your left. 4–5: pass to your right. Otherwise"),
        (
            60,
            {"heads": "51%"},
            "from 1 to 100. 1–51: pass to your left. 52–100: pass to your right",
        ),
        (5, {"heads": 0, "until": "everyone"}, "Always pass to your right"),
        (6, {"passes": {-2: 2, 0: 1}}, "die. 1–4: pass 2 places to your left. 5–6: keep it."),
        (48, {"passes": dict.fromkeys(range(1, 40), 1)}, "7: pass 7 places to your right. Ask"),
        (3, {"seating": "grid 2x2", "absent": "Ash 1"}, "number your lines from 1, and roll a die"),
        (8, {"seating": "grid 3x3", "absent": "Ash 1", "neighbours": 8}, "calculator"),
    ],
)
def test_a_worksheet_says_how_to_choose_a_pass(students, keys, rule):
    names = [f"Ash {n}" for n in range(1, students + 1)]
    assert rule in how_to_choose(game("hot_potato", names=names, **keys).room)


@pytest.mark.parametrize(
    ("students", "keys"), [(1, {}), (48, {"passes": dict.fromkeys(range(1, 40), 1)}), (60, {})]
)
def test_the_worksheet_of_a_circle_fits_its_rules_and_its_names(students, keys):
    names = [f"Ash {n}" for n in range(1, students + 1)]
    rule = how_to_choose(game("hot_potato", names=names, **keys).room)
    tables = riddlewalk.exact("hot_potato", names=names, exact_seconds=0, **keys)
    figure = riddlewalk.draw(tables, "worksheet")
    assert rule in " ".join(words(figure)) and problems(figure) == []
    assert figure.get_figheight() <= 10 and not re.search("%|best seat", " ".join(words(figure)))
    shown = [text.strip() for text in words(figure)]
    assert students > 48 or shown.count(names[-1]) == 2  # in the picture and in the table
    pixels = np.asarray(figure.canvas.buffer_rgba())[..., :3]
    assert (pixels.min(axis=2) == pixels.max(axis=2)).all()


def test_no_desk_reads_like_the_best_or_the_worst_unless_it_is():
    rows = [["A", "", "B", "Teacher"], ["C", "", "D", "E"], list("FGHI")]
    tables = riddlewalk.exact("hot_potato", seating={"rows": rows}, neighbours=8)
    exact = tables["win_probability"].exact
    second, best = sorted(exact)[-2:]
    assert f"{second:.1%}" == f"{best:.1%}" and best - second > 1e-6
    labels = riddlewalk.draw(tables, "hot_potato").axes[0].texts[1:]
    shown = [label.get_text().split("\n")[-1] for label in labels]
    assert shown.count(shown[exact.argmax()]) == 1
    assert [float(text[:-1]) for text in shown] == pytest.approx(list(100 * exact), abs=0.005)


def test_a_film_shows_the_names_over_the_desks():
    tables = riddlewalk.simulate("hot_potato", names=["WWWW"], trials=1)
    figure = riddlewalk.draw(tables, "one_game")
    save(figure, gif := BytesIO(), "gif")
    film = Image.open(gif).convert("L")
    left, bottom, right, top = figure.axes[0].texts[1].get_window_extent().extents
    patch = np.asarray(film.crop((left, film.height - top, right, film.height - bottom)))
    assert patch.min() < 60 and patch.max() > 110
