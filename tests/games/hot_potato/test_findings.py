"""What hot potato's answer and figures say agrees with its tables, at the extremes too."""

import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import riddlewalk
from boxes import words
from riddlewalk.chance.mean_text import mean_text
from riddlewalk.games.hot_potato.answer import tallies_sentence
from riddlewalk.games.hot_potato.figures import facts
from riddlewalk.games.hot_potato.figures.convergence import closeness as convergence_finding
from riddlewalk.games.hot_potato.figures.game_length import finding as length_finding
from riddlewalk.games.hot_potato.figures.tallies import finding as tallies_finding
from riddlewalk.games.hot_potato.report import report_tables
from riddlewalk.games.hot_potato.rules import Room
from riddlewalk.runs import headline
from riddlewalk.store.results import frame_results
from sentences import numbers

pytestmark = pytest.mark.filterwarnings("ignore:The exact answer was not computed")
ROOMS = [
    *({"students": n, "heads": p} for n in (1, 2, 30) for p in (0, 0.5, 0.5000001, 0.6, 0.999999)),
    *({"seating": seating} for seating in ("line", "complete", "grid 2x3", "grid 3x3")),
    {"students": 6, "passes": {-2: 1, -1: 1, 1: 1, 2: 1}},
]


def simulated(**keys):
    return riddlewalk.simulate("hot_potato", **{"trials": 300} | keys)


def check_an_end(clause, seats, chance):
    """A clause names just the seats with that chance, or counts them, and then gives it."""
    tied = list(seats.seat[np.isclose(seats.exact, chance, rtol=1e-12, atol=0)])
    found = numbers(clause)
    if "<" in clause:
        assert 0 < 100 * chance < found.pop()
    else:
        assert found.pop() == pytest.approx(100 * chance, rel=0.05)
    assert found == ([len(tied)] if re.search(r"\d seats", clause) else tied)


@settings(max_examples=8)
@given(
    st.sampled_from(ROOMS),
    st.sampled_from([1, 2, 300]),
    st.sampled_from([1, 10**9]),
    st.sampled_from(["one_left", "everyone"]),
)
@example({"students": 900, "heads": 0.6}, 1, 1, "one_left")
def test_every_sentence_agrees_with_the_tables(room, trials, wins, until):
    tables = simulated(**room, trials=trials, tallies={1: wins}, until=until)
    (result,), seats = frame_results(tables), tables["win_probability"]
    finders = facts.finding, convergence_finding, length_finding, tallies_finding
    where, closeness, length, tallies = found = [finder(result) for finder in finders]
    answer = result.summary.answer
    assert not re.search(r"\de[-+]?\d|\bnan\b|\b1 (games|passes|seats)", " ".join([*found, answer]))

    if np.ptp(seats.exact) < 1e-14:
        assert numbers(where) == ([1, len(seats)] if len(seats) > 1 else [])
    else:
        for text in (where, re.sub(r" \(\d+/\d+\)", "", answer).split(". ")[0]):
            best, worst = text.removeprefix(f"Of {len(seats)} students").split(";")
            check_an_end(best, seats, seats.exact.max())
            check_an_end(worst, seats, seats.exact.min())

    games, *reach = numbers(closeness)
    error = 100 * (seats.simulated - seats.exact).abs().max()
    assert games == trials and error - 1e-10 <= sum(reach) <= 1.1 * error + 1e-10

    mean, *median = numbers(length)
    assert mean == pytest.approx(result.summary.exact_mean_passes, rel=5e-4, abs=0.0051)
    lengths = tables["game_length"]
    shares = lengths.simulated if "simulated" in length else lengths.exact
    for passes in median:
        assert shares[lengths.passes_high <= passes].sum() > 0.5 - 1e-9
        assert shares[lengths.passes_high < passes].sum() < 0.5

    assert answer.endswith(tallies)
    assert ("not surprising" in tallies) == (result.summary.tallies_p_value >= 0.05)


def test_each_figure_shows_its_finding():
    tables = simulated(tallies=dict.fromkeys(range(1, 6), 1))
    for name, said in {
        "hot_potato": [1, 30],
        "game_length": [435, 379],
        "convergence": [300],
        "tallies": [5, 100],
    }.items():
        figure = riddlewalk.draw(tables, name)
        assert numbers(figure.finding)[: len(said)] == said
        assert figure.finding in " ".join(words(figure))


@given(st.floats(0, 1), st.sampled_from([2, 10**9]))
@example(0.0, 2)
@example(1e-3, 2)
def test_the_sentence_on_tallies_claims_no_more_than_its_p_value(p_value, games):
    text = tallies_sentence(Room(3, "line"), games, p_value)
    played, *often = numbers(text)
    assert played == games and ("not surprising" in text) == (p_value >= 0.05)
    if p_value > 1e-3:
        assert often == [pytest.approx(100 * p_value, rel=0.05)]
    else:
        assert p_value <= 1 / often[0] if p_value else "impossible" in text


@pytest.mark.parametrize(
    ("mean", "games", "sd", "text"),
    [
        (366.1734, 6, 250, "400"),
        (366.1734, 300, 250, "370"),
        (366.1734, 2_000_000, 250, "366.2"),
        (366.1734, 1, np.nan, "400"),
        (29, 3, 0, "29"),
        (3, 2, 500, "3"),
        (0, 5, 0, "0"),
    ],
)
def test_a_simulated_mean_is_rounded_at_its_margin(mean, games, sd, text):
    assert mean_text(mean, games, sd) == text


def test_a_mean_of_few_games_has_few_digits_wherever_it_is_shown():
    tables = simulated(seating="grid 9x9", trials=30)
    (result,), figure = frame_results(tables), riddlewalk.draw(tables, "game_length")
    mean = round(result.summary.mean_passes, -1)
    assert mean != round(result.summary.mean_passes)
    assert mean in numbers(result.summary.answer) and numbers(figure.finding)[0] == mean
    assert [numbers(text) for text in words(figure) if re.match(r"mean \d", text)] == [[mean]]
    assert numbers(headline(result)["simulated passes"]) == [mean]
    assert all(n % 100 == 0 for row in report_tables(result)[0].rows for n in numbers(row[-1]))


@pytest.mark.parametrize(
    ("keys", "is_surprising"),
    [
        ({"heads": "0.57", "tallies": dict.fromkeys(range(8, 13), 1)}, True),
        ({"students": 11, "tallies": "seat 1,seat 2,seat 3,seat 4,seat 5"}, False),
        ({"tallies": {1: 2, 2: 1, 3: 1, 4: 1}}, False),
        ({"seating": "grid 9x9", "tallies": {1: 9}}, True),
    ],
)
def test_the_picture_of_the_tallies_bears_out_its_sentence(keys, is_surprising):
    tables = simulated(**keys)
    figure = riddlewalk.draw(tables, "tallies")
    assert ("not surprising" not in figure.finding) == is_surprising
    p_value, said = tables["summary"].tallies_p_value[0], numbers(figure.finding)[-1]
    assert said == pytest.approx(100 * p_value, rel=0.05) if p_value > 1e-3 else said <= 1 / p_value
    assert ("300 simulated" in " ".join(words(figure))) == ("seating" in keys)
    together = figure.axes[-1]
    bars = {patch.get_label(): patch.get_data() for patch in together.patches}
    assert sum(each.values.sum() for each in bars.values()) == pytest.approx(1)
    far = bars["at least as far"].values.sum() if "at least as far" in bars else 0
    assert far == pytest.approx(p_value, abs=1e-3)
    assert "nearer" not in bars or bars["nearer"].edges[-1] <= together.lines[0].get_xdata()[0]


def test_convergence_follows_seats_that_the_map_marks_and_names_nobody():
    tables = simulated(links=[["Teacher", "Ash"], ["Ash", "Elm"], ["Teacher", "Oak"]])
    shown = words(riddlewalk.draw(tables, "convergence"))
    ends = [numbers(text) for text in shown if text.startswith(("best", "worst"))]
    assert ends == [[66.7], [33.3]]
    assert not re.search(r"seat \d|Ash|Elm|Oak", " ".join(shown))


@pytest.mark.parametrize(
    ("sweep", "has_curves"),
    [
        ({"students": [3, 4]}, True),
        ({"seating": ["grid 2x2", "grid 2x3"]}, False),
        ({"seating": ["circle", "line"]}, False),
    ],
)
def test_a_sweep_has_curves_by_seat_only_where_a_number_is_a_place(sweep, has_curves):
    figure = riddlewalk.draw(riddlewalk.exact("hot_potato", sweep=sweep), "sweep")
    assert ("seat" in words(figure)) == has_curves


def test_a_point_of_a_sweep_that_plays_no_games_has_no_simulated_cells():
    sweep = {"trials": [0, 50], "seating": ["grid 2x2", "grid 9x9"]}
    for result in frame_results(riddlewalk.simulate("hot_potato", sweep=sweep)):
        assert ("simulated passes" in headline(result)) == (result.run.trials > 0)


def test_a_chance_too_small_for_a_float_is_not_called_impossible():
    tables = riddlewalk.exact("hot_potato", students=3000, heads=0.4, tallies={1: 1})
    assert tables["win_probability"].exact[1] == 0
    for said in (tables["summary"].answer[0], facts.finding(*frame_results(tables))):
        assert re.search(r"seat 1 .*<0\.0001%", said) and not re.search(" 0%|impossible", said)


@pytest.mark.parametrize(
    ("corners", "best", "worst"), [([[5, 17]], [17], [5]), ([[5, 17], [6, 18]], [17, 18], [5, 6])]
)
def test_without_an_exact_answer_only_clear_ends_are_named(corners, best, worst):
    """Everyone passes to everyone, but a corner is reached through one seat, which cannot win."""
    room = {"seating": [*combinations(range(17), 2), *corners], "exact_seconds": 0}
    (result,) = frame_results(simulated(**room, trials=2))
    assert not facts.marked_ends(result) and np.isnan(result.summary.worst_seat)
    (result,) = frame_results(simulated(**room, trials=20_000))
    assert [end.seats for end, _ in facts.marked_ends(result)] == [best, worst]
    share = result.tables["win_probability"].simulated[16:].mean()
    said = [16 + len(corners), *best, pytest.approx(100 * share, abs=0.5), *worst, 0]
    assert numbers(facts.finding(result)) == numbers(result.summary.answer)[: len(said)] == said


def test_a_finding_that_names_nobody_is_the_same_with_names():
    names = [f"Student {letter}" for letter in "ABCDEFGH"]
    (named,) = frame_results(simulated(names=names, heads=1))
    assert re.findall("Student .", facts.finding(named)) == ["Student A"]
    bare, tables = named.run.game.without_private_text(named.tables, ())
    nameless = replace(named, run=replace(named.run, game=bare), tables=tables)
    assert length_finding(named) == length_finding(nameless)


@pytest.mark.parametrize("keys", [{}, {"heads": 0.6}, {"students": 2, "trials": 3}])
def test_the_polar_plot_is_drawn_from_zero_and_marks_only_true_ends(keys):
    tables = simulated(**keys)
    figure, seats = riddlewalk.draw(tables, "hot_potato"), tables["win_probability"]
    chances, _, magnified = figure.axes
    low, high = chances.get_ylim()
    assert low == 0 and high > max(seats.ci_high.max(), seats.exact.max())

    # On the page, each bar is as long as its chance, and all are equally wide.
    figure.draw_without_rendering()
    paths = chances.collections[0].get_paths()
    corners = np.array([chances.transData.transform(path.vertices[:3]) for path in paths])
    lengths, widths = np.linalg.norm(np.diff(corners, axis=1), axis=2).T
    assert lengths / lengths.sum() == pytest.approx(seats.exact.to_numpy(), abs=1e-9)
    assert widths == pytest.approx(widths[0])
    teacher = chances.transData.transform((0, high))
    assert teacher == pytest.approx((chances.bbox.intervalx.mean(), chances.bbox.y0))

    shown = words(figure)
    marks = [text for text in shown if text.startswith(("best", "worst"))]
    assert list(map(numbers, marks)) == ([[1, 33], [30, 0.00026]] if "heads" in keys else [])
    dots = magnified.lines[2].get_ydata()
    assert dots == pytest.approx(100 * (seats.simulated - seats.exact).to_numpy())
    assert f"after {seats.trials[0]:,} games" in " ".join(shown)
    assert f"One game: {tables['sample_path'].step.iloc[-1]:,} pass" in " ".join(shown)
