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
from riddlewalk.games.hot_potato.figures import facts
from riddlewalk.games.hot_potato.figures.convergence import closeness as convergence_finding
from riddlewalk.games.hot_potato.figures.game_length import finding as length_finding
from riddlewalk.games.hot_potato.figures.tallies import finding as tallies_finding
from riddlewalk.store.results import frame_results

pytestmark = pytest.mark.filterwarnings("ignore:The exact answer was not computed")
ROOMS = [
    *({"students": n, "heads": p} for n in (1, 2, 30) for p in (0, 0.5, 0.5000001, 0.6, 0.999999)),
    *({"seating": seating} for seating in ("line", "complete", "grid 2x3", "grid 3x3")),
    {"students": 6, "passes": {-2: 1, -1: 1, 1: 1, 2: 1}},
]


def simulated(**keys):
    return riddlewalk.simulate("hot_potato", **{"trials": 300} | keys)


def numbers(text):
    return [float(digits.replace(",", "")) for digits in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


def check_an_end(clause, seats, chance):
    """A clause names just the seats with that chance, or counts them, and then gives it."""
    tied = list(seats.seat[np.isclose(seats.exact, chance, rtol=1e-12, atol=0)])
    found = numbers(clause)
    if "cannot win" in clause:
        assert chance == 0
    elif "<" in clause:
        assert 0 < 100 * chance < found.pop()
    else:
        assert found.pop() == pytest.approx(100 * chance, rel=0.05)
    assert found == ([len(tied)] if re.match(r" ?\d+ seats", clause) else tied)


@settings(max_examples=30)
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
        every = f"Every seat wins 1 game in {len(seats)}."
        assert where == (every if len(seats) > 1 else "The only student always wins.")
    else:
        for best, worst, *_ in (where.split(";"), re.sub(r" \(\d+/\d+\)", "", answer).split(". ")):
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
    for name, start in {
        "hot_potato": "Every seat wins 1 game in 30.",
        "game_length": "A game lasts 435 passes on average. Half of all games are over by pass 379",
        "convergence": "After 300 games, every seat is within",
        "tallies": "The class's own 5 games are not surprising: luck alone nearly always",
    }.items():
        figure = riddlewalk.draw(tables, name)
        assert figure.finding.startswith(start) and figure.finding in " ".join(words(figure))


@pytest.mark.parametrize(
    ("keys", "is_surprising"),
    [
        ({"heads": "0.57", "tallies": "8,9,10,11,12"}, True),
        ({"students": 11, "tallies": "seat 1,seat 2,seat 3,seat 4,seat 5"}, False),
        ({"tallies": {1: 2, 2: 1, 3: 1, 4: 1}}, False),
        ({"seating": "grid 9x9", "tallies": {1: 9}}, True),
    ],
)
@pytest.mark.filterwarnings("ignore:tallies. took each number")
def test_the_picture_of_the_tallies_bears_out_its_sentence(keys, is_surprising):
    tables = simulated(**keys)
    figure = riddlewalk.draw(tables, "tallies")
    assert ("not surprising" not in figure.finding) == is_surprising
    assert "hardly ever" not in figure.finding
    together = figure.axes[-1]
    bars = {patch.get_label(): patch.get_data() for patch in together.patches}
    assert sum(each.values.sum() for each in bars.values()) == pytest.approx(1)
    far = bars["at least as far"].values.sum() if "at least as far" in bars else 0
    assert far == pytest.approx(tables["summary"].tallies_p_value[0], abs=1e-3)
    assert "nearer" not in bars or bars["nearer"].edges[-1] <= together.lines[0].get_xdata()[0]


def test_convergence_follows_seats_that_the_map_marks_and_names_nobody():
    tables = simulated(links=[["Teacher", "Ash"], ["Ash", "Elm"], ["Teacher", "Oak"]])
    shown = words(riddlewalk.draw(tables, "convergence"))
    assert {"best seat, 66.7%", "worst seat that can win, 33.3%"} <= set(shown)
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


def test_a_chance_too_small_for_a_float_is_not_called_impossible():
    tables = riddlewalk.exact("hot_potato", students=3000, heads=0.4, tallies={1: 1})
    assert tables["win_probability"].exact[1] == 0
    said = f"{tables['summary'].answer[0]} {facts.finding(*frame_results(tables))}"
    assert "Seat 1 is the worst" in said and "seat 1 is worst" in said and "cannot" not in said


@pytest.mark.parametrize(
    ("corners", "best", "worst"), [([[5, 17]], [17], [5]), ([[5, 17], [6, 18]], [17, 18], [5, 6])]
)
def test_without_an_exact_answer_only_clear_ends_are_named(corners, best, worst):
    """Everyone passes to everyone, but a corner is reached through one seat, which cannot win."""
    room = {"seating": [*combinations(range(17), 2), *corners], "exact_seconds": 0}
    (result,) = frame_results(simulated(**room, trials=2))
    assert "too close to tell" in facts.finding(result) and np.isnan(result.summary.worst_seat)
    (result,) = frame_results(simulated(**room, trials=20_000))
    assert [end.seats for end in facts.best_and_worst(result)] == [best, worst]
    share = result.tables["win_probability"].simulated[16:].mean()
    assert numbers(facts.finding(result)) == [*best, pytest.approx(100 * share, abs=0.5)]
    named = re.findall(r"Seats? ([\d and]+) (?:is the|are tied)", result.summary.answer)
    assert list(map(numbers, named)) == [best, worst]


def test_a_finding_that_names_nobody_is_the_same_with_names():
    names = [f"Student {letter}" for letter in "ABCDEFGH"]
    (named,) = frame_results(simulated(names=names, heads=1))
    assert facts.finding(named).endswith(
        "has the best seat, winning 100% of games; 7 seats cannot win."
    )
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
    assert marks == (["best: seat 1, 33%", "worst: seat 30, 0.00026%"] if "heads" in keys else [])
    assert "Magnified: simulated minus exact" in shown
    dots = magnified.lines[2].get_ydata()
    assert dots == pytest.approx(100 * (seats.simulated - seats.exact).to_numpy())
    assert f"after {seats.trials[0]:,} games" in " ".join(shown)
    assert f"One game: {tables['sample_path'].step.iloc[-1]:,} pass" in " ".join(shown)
