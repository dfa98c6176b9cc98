"""Figures at small and large settings: nothing overlaps, and nothing is cut off."""

from io import BytesIO
from itertools import pairwise, product

import matplotlib as mpl
import numpy as np
import pytest
import yaml
from PIL import Image
from scipy.stats import binom

import riddlewalk
from boxes import problems, words
from in_process import publish
from project import ROOT
from riddlewalk.drawing.parts import usual_range
from riddlewalk.drawing.saving import save
from riddlewalk.runs import figure_names
from riddlewalk.store.results import frame_results

PLAN = ROOT / "config/examples/class.csv"
CHUTES = yaml.safe_load((ROOT / "config/examples/chutes_and_ladders.yaml").read_text())[
    "scenarios"
][0]["jumps"]
NAMES = [
    f"{first}{last}"
    for first, last in product(["Ash", "Sycamore", "Black Walnut", "Hornbeam"], "abcdefghi")
]
CASES = {
    "hot_potato": [
        {},
        {"students": 1},
        {"students": 2, "trials": 1},
        {"students": 1000},
        {"heads": "3/5", "title": "A title of many words, " * 8},
        {"heads": 0, "until": "everyone"},
        {"students": 6, "passes": {-2: 1, 0: 1, 1: 1}, "trials": 0},
        {"students": 200, "trials": 0, "tallies": {3: 1, 200: 4}},
        {"names": NAMES, "tallies": {"Asha": 5}},
        {"seating": PLAN, "tallies": {"Yew": 400, "Ash": 1}},
        {"seating": "grid 1x2"},
        {"seating": "grid 40x3", "tallies": {1: 5}},
        {"seating": "grid 9x9", "trials": 0},
        {"seating": "line"},
        {"seating": "complete"},
        {
            "seating": [
                ["Teacher", NAMES[0]],
                *pairwise(NAMES[:13]),
                ["Teacher", NAMES[6]],
            ]
        },
        {"seating": [[seat // 3, seat] for seat in range(1, 400)]},
        {"sweep": {"students": "5..30"}, "trials": 0},
        {"sweep": {"students": [5, 10, 19, 30, 60], "heads": [0.5, 0.51, 0.55, 0.6]}},
        {"students": 28, "sweep": {"trials": [0, 10, 100, 10_000]}},
        {"sweep": {"seating": ["circle", "grid 9x9"], "until": ["one_left", "everyone"]}},
        {"sweep": {"students": "2..4", "seed": "1..15"}},
    ],
    "board": [
        {},
        {"board_length": 1, "coins": 1, "min_gaps": 1},
        {"coins": 12, "top": 30, "min_gaps": [50]},
        {"die": [2, 4, 6], "placements": [[1], [5, 6, 11], [2, 1000]], "min_gaps": 1, "trials": 0},
        {"die": "d300", "coins": 2, "top": 2},
        {"board_length": 100, "jumps": CHUTES, "overshoot": "bounce", "need": "all", "min_gaps": 1},
        {"top": 1, "sweep": {"die": ["d4", "d6+d8", [1, 1, 1, 5, 7, 9, 20, 21]]}},
        {"top": 1, "min_gaps": 2, "sweep": {"coins": [1, 9]}},
    ],
    "coin_flips": [{"row_length": 1}, {"row_length": 50_000}, {"sweep": {"row_length": [1, 500]}}],
}


def simulated(game="hot_potato", **keys):
    has_trials = game == "coin_flips" or "trials" in keys.get("sweep", ())
    return riddlewalk.simulate(game, **(keys if has_trials else {"trials": 300} | keys))


def case(game, keys):
    """A plan or a web of links takes seconds to solve or to lay out."""
    is_slow = keys.get("seating") in (PLAN, "grid 40x3") or isinstance(keys.get("seating"), list)
    return pytest.param(game, keys, marks=[pytest.mark.slow] * is_slow, id=f"{game} {keys}"[:60])


no_warnings = pytest.mark.filterwarnings(
    "error", "ignore:The exact answer was not computed", "ignore:The potato can be thrown"
)
every_case = pytest.mark.parametrize(
    ("game", "keys"), [case(game, keys) for game in CASES for keys in CASES[game]]
)


@no_warnings
@every_case
def test_nothing_overlaps_or_is_cut_off_at_the_narrowest(game, keys):
    """The main figure of every case, and all the figures of the default settings."""
    tables = simulated(game, **keys)
    names = figure_names(frame_results(tables)[0])
    for name in [name for name in names if name in (names[0], "tallies") or not keys]:
        assert problems(riddlewalk.draw(tables, name, figure_width=3.25)) == [], name


@pytest.mark.slow
@no_warnings
@every_case
def test_nothing_overlaps_or_is_cut_off_in_any_figure(game, keys):
    tables = simulated(game, **keys)
    widths = [3.25, (7.2, 13)[CASES[game].index(keys) % 2]] if keys else [5.9, 6.5, 7.2, 13]
    for name, width in product(figure_names(frame_results(tables)[0]), widths):
        figure = riddlewalk.draw(tables, name, figure_width=width)
        assert figure.get_figwidth() == (7.2 if name == "worksheet" else width)
        assert problems(figure) == [], (name, width)


def test_the_check_of_the_layout_can_fail():
    figure = riddlewalk.draw(simulated("board", top=2), "landing_probability")
    figure.axes[0].set_ylim(0, 0.2)
    figure.text(0.02, 0.95, "over the title")
    figure.text(0.99, 0.5, "past the edge")
    found = " ".join(problems(figure))
    assert all(kind in found for kind in ("cut off", "overlaps", "off the page"))


def test_panels_stack_when_narrow():
    tables = simulated()
    wide, narrow = (riddlewalk.draw(tables, "hot_potato", figure_width=w).axes for w in (7.2, 3.25))
    assert wide[0].bbox.x1 < wide[1].bbox.x0 and narrow[0].bbox.y0 > narrow[-1].bbox.y1


def test_a_large_room_is_drawn_with_all_its_links():
    figure = riddlewalk.draw(simulated(seating="grid 60x60", trials=1), "hot_potato")
    (line,) = figure.axes[0].collections[0].get_paths()  # with a break after each link
    assert np.isnan(line.vertices[:, 0]).sum() == 2 * 60 * 59


def test_a_class_of_36_is_drawn_as_it_sits_with_every_name_and_chance_readable(here):
    rows = [
        ",".join([*NAMES[n : n + 2], "", *NAMES[n + 2 : n + 4], "", *NAMES[n + 4 : n + 6]])
        for n in range(0, 36, 6)
    ]
    (here / "plan.csv").write_text("\n".join([",,Teacher", *rows]))
    labels = (
        riddlewalk.draw(simulated(seating="plan.csv", exact_seconds=0), "hot_potato")
        .axes[0]
        .texts[1:]
    )
    assert [" ".join(label.get_text().split()[:-1]) for label in labels] == NAMES
    assert all(label.get_text().endswith("%") and label.get_size() >= 7 for label in labels)
    x, y = np.transpose([label.get_position() for label in labels])
    assert x[2] - x[1] > x[1] - x[0] > 0 and y[0] == y[5] > y[6]


def test_the_figure_of_landings_shows_each_jump():
    figure = riddlewalk.draw(
        simulated("board", board_length=30, jumps={3: 20, 25: 4}), "landing_probability"
    )
    arcs = {
        line.get_label(): line.get_xdata()[[0, -2]].tolist()
        for line in figure.axes[1].lines
        if line.get_label()[0] != "_"
    }
    assert arcs == {"ladder (forward)": [3, 20], "chute (back)": [25, 4]}


def test_a_sweep_draws_every_point_against_its_key():
    tables = simulated(sweep={"students": [30, 5, 10, 19, 60], "heads": [0.5, 0.55]})
    figure, seats = riddlewalk.draw(tables, "sweep"), tables["win_probability"]
    for axes, (heads, rows) in zip(figure.axes, seats.groupby("heads"), strict=False):
        exact, fair, _, dots, _ = axes.lines
        assert list(fair.get_ydata()) == [1 / n for n in (5, 10, 19, 30, 60)]
        highest = rows.loc[rows.groupby("students").exact.idxmax()]
        assert list(exact.get_xdata()) == list(dots.get_xdata()) == [5, 10, 19, 30, 60]
        assert list(exact.get_ydata()) == list(highest.exact)
        assert list(dots.get_ydata()) == list(highest.simulated)
        assert ("a fair coin" if heads == 0.5 else f"{heads:.0%} heads") in words(figure)


def test_a_legend_names_only_what_is_drawn():
    for name in ("hot_potato", "game_length"):
        assert "simulated" not in " ".join(
            words(riddlewalk.draw(riddlewalk.exact("hot_potato"), name))
        )
    unsolved = simulated(sweep={"seating": ["grid 9x9", "grid 9x10"]})
    assert "exact" not in words(riddlewalk.draw(unsolved, "sweep"))


@pytest.mark.parametrize(
    ("games", "chance"), [(5, 1 / 30), (10, 0.9), (2000, 0.01), (10**7, 0.2), (9, 1)]
)
def test_the_band_is_what_chance_allows(games, chance):
    assert usual_range(games, chance) == pytest.approx(
        binom.ppf([0.025, 0.975], games, chance), rel=1e-6
    )


def test_names_and_titles_stay_text_and_the_callers_style_is_left_alone():
    with mpl.rc_context({"font.size": 30, "svg.fonttype": "path", "xtick.labelsize": 30}):
        before = dict(mpl.rcParams)
        tables = simulated(names=["$x^2$", r"$\oops", "<b>"], title="Costs $5 & $6")
        figure = riddlewalk.draw(tables, "hot_potato")
        figure.savefig(svg := BytesIO(), format="svg")
        assert (
            problems(riddlewalk.draw(tables, "game_length")) == [] and dict(mpl.rcParams) == before
        )
    for text in ("$x^2$", r"$\oops", "&lt;b&gt;", "Costs $5 &amp; $6"):
        assert f">{text}</text>" in svg.getvalue().decode()


def test_a_folder_is_drawn_with_its_own_look_unless_another_is_given(here):
    publish("games=coin_flips", "title=Lockers: #1", "figure_width=4", "formats=png", report=True)
    folder, files = here / "results/coin_flips/default", set(here.rglob("*"))
    figure = riddlewalk.draw(folder, "coins")
    save(figure, png := BytesIO(), "png")
    assert Image.open(png).tobytes() == Image.open(folder / "figures/coins.png").tobytes()
    assert words(figure)[0] == "Lockers: #1" and set(here.rglob("*")) == files
    assert words(riddlewalk.draw(str(folder), "coins", title="Doors"))[0] == "Doors"
    with pytest.raises(riddlewalk.RiddlewalkError, match=r"no `rankings`\. They give coins"):
        riddlewalk.draw(folder, "rankings")
    with pytest.raises(riddlewalk.RiddlewalkError, match="figure_width: 2 is not allowed"):
        riddlewalk.draw(folder, "coins", figure_width=2)


@pytest.mark.filterwarnings("ignore:The potato can be thrown")
@pytest.mark.parametrize(
    "keys",
    [
        {"students": 1},
        {"students": 4},
        pytest.param({"seating": PLAN, "until": "everyone"}, marks=pytest.mark.slow),
        pytest.param({"students": 800}, marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_a_game_of_any_length_makes_a_short_small_gif_that_ends_with_its_winner(keys):
    tables = simulated(trials=1, exact_seconds=0, **keys)
    figure = riddlewalk.draw(tables, "one_game")
    assert problems(figure) == []
    save(figure, gif := BytesIO(), "gif")
    film, milliseconds = Image.open(gif), 0
    for frame in range(film.n_frames):
        film.seek(frame)
        milliseconds += film.info["duration"]
    assert film.n_frames == min(170, len(tables["sample_path"]))
    assert milliseconds <= 20_000 and len(gif.getvalue()) < 3e6
    winner = tables["win_probability"].query("wins == 1").iloc[0]
    name = winner["name"] if "seating" in keys else f"seat {winner.seat}"
    assert any(text.endswith(f", {name} wins") for text in words(figure))
